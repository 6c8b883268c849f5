"""Sets and ranges as arrays, so that many pairs are compared at once."""

from collections.abc import Collection, Iterable
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Positions = NDArray[np.intp]
Sparse = Any
"""One of scipy's arrays of compressed rows."""


def bounds_of(groups: Iterable[Collection[object]]) -> Positions:
    """Where each group starts when they are joined, and where the last ends."""
    return np.cumsum([0, *map(len, groups)])


def sets_of(groups: Collection[Collection[int]], width: int) -> Sparse:
    """A row for each group, which is true in the columns that it lists."""
    columns = np.fromiter(chain.from_iterable(groups), np.intp)
    sets = csr_array((np.ones(len(columns), bool), columns, bounds_of(groups)), (len(groups), width))
    sets.sum_duplicates()
    return sets


def crossed(ours: Positions, theirs: Positions) -> tuple[Positions, Positions, Positions]:
    """For pairs of groups of these sizes, every pair of their members: its groups, and a place in each."""
    sizes = ours * theirs
    groups = np.repeat(np.arange(len(sizes)), sizes)
    first, second = np.divmod(np.arange(len(groups)) - (np.cumsum(sizes) - sizes)[groups], theirs[groups])
    return groups, first, second
