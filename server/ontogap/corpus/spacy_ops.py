"""spaCy's matrix products, done by onnxruntime. They are most of the work of parsing.

onnxruntime is several times faster at them than the library that spaCy comes with. Unlike numpy's, its result
for a row does not depend on the other rows, so a text is parsed alike whatever shares its batch.
"""

from typing import Any

import numpy as np
from thinc.api import NumpyOps

from ontogap.cache import code_digest
from ontogap.graphs import Graph, kept_session


class OnnxOps(NumpyOps):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._session = kept_session(code_digest("corpus/spacy_ops.py"), _product)

    def gemm(self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False) -> Any:
        x, y = x.T if trans1 else x, y if trans2 else y.T
        rows = np.repeat(x, 2, axis=0) if len(x) == 1 else x  # A single row would be summed in another order.
        product = self._session.run(None, {"x": rows, "y": y})[0][: len(x)]
        if out is None:
            return product
        out[:] = product
        return out


def _product() -> bytes:
    graph = Graph(x=np.float32, y=np.float32)
    return graph.model(graph("Gemm", "x", "y", transB=1))
