"""Lists of lists as flat arrays, so that a million classes cost no Python objects."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Rows = NDArray[np.integer[Any]]
Weights = NDArray[np.floating[Any]]


def steps(count: int, size: int) -> Iterator[slice]:
    return (slice(start, min(count, start + size)) for start in range(0, count, size))


def runs(starts: Rows | int, sizes: Rows) -> tuple[Rows, Rows]:
    """Each position in each run of consecutive positions, after the number of its run."""
    run = np.repeat(np.arange(len(sizes)), sizes)
    return run, np.arange(len(run)) + np.repeat(starts - np.cumsum(sizes) + sizes, sizes)


def follow(matrix: csr_array, rows: Rows) -> tuple[Rows, Rows]:
    """Each stored column of each of these rows, after the row's position among them."""
    starts = matrix.indptr[rows]
    which, at = runs(starts, matrix.indptr[rows + 1] - starts)
    return which, matrix.indices[at]


def incidence(rows: Rows, columns: Rows, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), bool), (rows.astype(np.int32), columns.astype(np.int32))), shape)


def ranks(groups: Rows) -> Rows:
    """Each item's position in its group, if the groups are sorted."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def matches(ordered: Rows, wanted: Rows) -> tuple[Rows, Rows]:
    """Each position in `ordered` that holds a wanted value, after the position of that value."""
    starts = np.searchsorted(ordered, wanted)
    return runs(starts, np.searchsorted(ordered, wanted, "right") - starts)
