"""An ontology's names as vectors, and the classes nearest to a phrase."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontogap.matching.encoders import Encoder, Vectors
from ontogap.ontology.model import Name, Ontology
from ontogap.run import Run

CELLS_PER_BLOCK = 2**24
"""How many cosines are in memory at once."""


@dataclass(frozen=True, eq=False)
class NameVectors:
    """One row for each name of each live class, in IRI order."""

    iris: list[str]
    names: list[Name]
    vectors: Vectors

    def labels(self) -> tuple[list[str], Vectors]:
        """Each named class, and the vector of its preferred label."""
        rows = [row for row, iri in enumerate(self.iris) if row == 0 or iri != self.iris[row - 1]]
        return [self.iris[row] for row in rows], self.vectors[rows]


def name_vectors(ontology: Ontology, encoder: Encoder, run: Run) -> NameVectors:
    def encode() -> NameVectors:
        iris = [iri for iri, c in ontology.live.items() for _ in c.names]
        names = [name for c in ontology.live.values() for name in c.names]
        return NameVectors(iris, names, encoder.encode([name.text for name in names], "Encoding names"))

    return run.cache.hold("name vectors", f"{ontology.digest} {encoder.key}", encode)


def nearest(
    queries: Vectors, targets: Vectors, count: int, tick: Callable[[], None] = lambda: None
) -> tuple[NDArray[np.intp], Vectors]:
    """For each query, the rows of its `count` nearest targets and their cosines, nearest first.

    `tick` is called for each block, so that a long search can be cancelled.
    """
    count = min(count, len(targets))
    rows = np.empty((len(queries), count), np.intp)
    cosines = np.empty((len(queries), count), np.float32)
    step = max(1, CELLS_PER_BLOCK // max(len(targets), 1))
    for start in range(0, len(queries) if count else 0, step):
        tick()
        block = queries[start : start + step] @ targets.T
        # The best of each of `count` groups gives a floor that few cosines reach, so that few are sorted.
        groups = max(count, min(len(targets), 4 * count))
        maxima = np.maximum.reduceat(block, np.arange(groups) * len(targets) // groups, axis=1)
        floor = np.partition(maxima, groups - count, axis=1)[:, groups - count]
        query, target = np.divmod(np.flatnonzero(block >= floor[:, None]), len(targets))
        values = block[query, target]
        order = np.lexsort((-values, query))  # Stable, so ties go to the earlier target.
        best = order[np.searchsorted(query, np.arange(len(block)))[:, None] + np.arange(count)]
        rows[start : start + step], cosines[start : start + step] = target[best], values[best]
    return rows, cosines
