"""Small computations for onnxruntime, whose matrix products are fast and do not depend on the batch."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ontogap.cache import Cache, code_digest, models_folder

_RUNTIME_OPERATORS = {"Gelu": "com.microsoft", "MatMulIntegerToFloat": "com.microsoft"}


class Graph:
    """An ONNX graph, built an operator at a time. A string names a value, and all else is a constant."""

    def __init__(self, **inputs: type[np.generic]) -> None:
        self._inputs = inputs
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def __call__(self, operator: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        """The name of the operator's result."""
        from onnx import helper

        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result, domain = f"value {len(self._nodes)}", _RUNTIME_OPERATORS.get(operator)
        self._nodes.append(helper.make_node(operator, names, [result], domain=domain, **attributes))
        return result

    def model(self, *outputs: str) -> bytes:
        from onnx import TensorProto, helper

        inputs = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None)
            for name, kind in self._inputs.items()
        ]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "ontogap", inputs, results, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return bytes(helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString())

    def _constant(self, value: ArrayLike) -> str:
        from onnx import numpy_helper

        name = f"constant {len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def kept_session(key: str, build: Callable[[], bytes], on_gpu: bool = False) -> Any:
    """A session of a graph that is kept with the models, since importing onnx alone takes half a second.

    `key` holds a digest of the code that builds it.
    """
    kept = Cache(models_folder() / "graphs")
    return session_of(kept.remember(code_digest("graphs.py"), key, build), on_gpu)


def session_of(model: bytes, on_gpu: bool = False) -> Any:
    """It computes on the caller's thread: a batch for each core is faster than all cores on each batch."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    if on_gpu:
        with redirect_stdout(sys.stderr):  # It prints what it cannot find, and results go to standard output.
            onnxruntime.preload_dlls()
    providers = ["CUDAExecutionProvider"] * on_gpu + ["CPUExecutionProvider"]
    return onnxruntime.InferenceSession(model, options, providers=providers)
