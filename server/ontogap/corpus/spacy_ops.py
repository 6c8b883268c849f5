"""spaCy's matrix products, done by onnxruntime. They are most of the work of parsing.

onnxruntime is several times faster at them than the library that spaCy comes with. Unlike numpy's, its result
for a row does not depend on the other rows, so a text is parsed alike whatever shares its batch.
"""

from typing import Any

import numpy as np
import onnxruntime
from thinc.api import NumpyOps


class OnnxOps(NumpyOps):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(_product_model(), options, ["CPUExecutionProvider"])

    def gemm(self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False) -> Any:
        x, y = x.T if trans1 else x, y if trans2 else y.T
        rows = np.repeat(x, 2, axis=0) if len(x) == 1 else x  # A single row would be summed in another order.
        product = self._session.run(None, {"x": rows, "y": y})[0][: len(x)]
        if out is None:
            return product
        out[:] = product
        return out


def _product_model() -> bytes:
    """`z = x @ y.T` as an ONNX model, in protobuf. Importing onnx to build it would slow every start."""

    def field(number: int, value: int | bytes) -> bytes:
        if isinstance(value, int):
            return bytes([number << 3, value])
        return bytes([number << 3 | 2, len(value)]) + value

    def float_tensor(name: bytes) -> bytes:
        return field(1, name) + field(2, field(1, field(1, 1)))

    is_integer = b"\xa0\x01\x02"
    transposed = field(1, b"transB") + field(3, 1) + is_integer
    node = field(1, b"x") + field(1, b"y") + field(2, b"z") + field(4, b"Gemm") + field(5, transposed)
    inputs = field(11, float_tensor(b"x")) + field(11, float_tensor(b"y"))
    graph = field(1, node) + field(2, b"product") + inputs + field(12, float_tensor(b"z"))
    format_version, operator_set = field(1, 8), field(8, field(2, 17))
    return format_version + field(7, graph) + operator_set
