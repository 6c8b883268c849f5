"""Unit vectors at one byte for each number, and their cosines."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontogap.cache import code_digest
from ontogap.graphs import Graph, kept_session

Vectors = NDArray[np.float32]
Codes = NDArray[np.uint8]
Rows = NDArray[np.intp]

_ZERO = 90
"""Codes run from 0 to twice this. With more, sums would overflow on processors that have only AVX2."""
_ROWS_PER_STEP = 4096


def unit(vectors: Vectors) -> Vectors:
    """The rows at length one. A row of zeros stays as it is."""
    lengths: Vectors = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, np.float32(1e-12)), np.float32)


def codes_of(vectors: Vectors) -> Codes:
    """Each row's direction. Coding a row that came from codes gives the same codes."""
    steps = np.maximum(np.abs(vectors).max(axis=1, keepdims=True, initial=0), 1e-12) / _ZERO
    codes: Codes = (np.rint(vectors / steps) + _ZERO).astype(np.uint8)
    return codes


@dataclass(frozen=True, eq=False)
class VectorTable:
    """Indexing it gives float rows. A cosine is a sum of whole numbers, so no batching can change it."""

    codes: Codes
    scales: Vectors
    """What brings each row of codes to length one."""
    rows: Rows
    """The rows of the codes that belong to this table, which lets a part share them with the whole."""

    @classmethod
    def of(cls, vectors: Vectors) -> "VectorTable":
        return cls.of_codes(codes_of(vectors))

    @classmethod
    def of_codes(cls, codes: Codes) -> "VectorTable":
        squares = np.empty(len(codes), np.float32)
        for start in range(0, len(codes), _ROWS_PER_STEP):
            numbers = codes[start : start + _ROWS_PER_STEP] - np.float32(_ZERO)
            squares[start : start + _ROWS_PER_STEP] = np.einsum("ij,ij->i", numbers, numbers)
        return cls(codes, np.reciprocal(np.sqrt(np.maximum(squares, 1))), np.arange(len(codes)))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return int(self.codes.shape[1])

    def __getitem__(self, index: Any) -> Vectors:
        rows = self.rows[index]
        vectors: Vectors = self.codes[rows] - np.float32(_ZERO)
        vectors *= self.scales[rows, None]
        return vectors

    def part(self, index: Any) -> "VectorTable":
        return VectorTable(self.codes, self.scales, self.rows[index])

    def cosines(self, queries: "VectorTable") -> Vectors:
        """A row for each of these vectors and a column for each query, computed on the caller's thread."""
        inputs = {"codes": self.codes.take(self.rows, axis=0), "scales": self.scales[self.rows, None]}
        cosines: Vectors = _product().run(None, inputs | queries._as_columns)[0]
        return cosines

    @cached_property
    def _as_columns(self) -> dict[str, NDArray[Any]]:
        signed = (self.codes[self.rows] - np.uint8(_ZERO)).view(np.int8)
        return {"columns": np.ascontiguousarray(signed.T), "column_scales": self.scales[self.rows]}


@cache
def _product() -> Any:
    def build() -> bytes:
        graph = Graph(codes=np.uint8, scales=np.float32, columns=np.int8, column_scales=np.float32)
        one, zero = np.float32(1), np.uint8(_ZERO)
        product = graph("MatMulIntegerToFloat", "codes", "columns", one, "column_scales", zero)
        return graph.model(graph("Mul", product, "scales"))

    return kept_session(code_digest("matching/table.py"), build)
