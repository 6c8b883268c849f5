"""A vector for each class: its label's, drawn towards those of its synonyms."""

import numpy as np
from scipy.sparse import csr_array

from ontogap.matching.table import Vectors, VectorTable, codes_of
from ontogap.ontology.model import Ontology
from ontogap.suggestion.parents.arrays import Rows, follow, incidence, matches, runs, steps

_STEP = 2048


class Meanings:
    """A class with one name keeps its row in the table of `names`, so only the others take memory."""

    def __init__(self, ontology: Ontology, names: VectorTable) -> None:
        sizes = np.fromiter((len(c.names) for c in ontology.live.values()), np.int32)
        self._names, self._starts = names, np.cumsum(sizes) - sizes
        plain, blended = np.flatnonzero(sizes == 1), np.flatnonzero(sizes != 1)
        codes = np.empty((len(blended), names.width), np.uint8)
        for step in steps(len(blended), _STEP // 4):
            codes[step] = codes_of(_blend(names, self._starts[blended[step]], sizes[blended[step]]))
        self._parts = (plain, names.part(self._starts[plain])), (blended, VectorTable.of_codes(codes))
        """Some rows, and their vectors."""

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, rows: Rows) -> Vectors:
        vectors = np.empty((len(rows), self._names.width), np.float32)
        for members, table in self._parts:
            which, at = matches(members, rows)
            vectors[which] = table[at]
        return vectors

    def of_labels(self, rows: Rows) -> Vectors:
        """Without the synonyms, as for a new label."""
        return self._names[self._starts[rows]]

    def cosines(self, vectors: Vectors) -> Vectors:
        """A row for each class, and a column for each vector."""
        queries, cosines = VectorTable.of(vectors), np.empty((len(self), len(vectors)), np.float32)
        for members, table in self._parts:
            for step in steps(len(members), _STEP):
                cosines[members[step]] = table.part(step).cosines(queries)
        return cosines

    def families(self, down: csr_array) -> tuple[Vectors, Vectors]:
        """For each class, the length of the sum of its children's vectors, and that sum times its own."""
        lengths, products = np.zeros((2, len(self)), np.float32)
        parents = np.flatnonzero(np.diff(down.indptr))
        for step in steps(len(parents), _STEP // 4):
            parent, child = follow(down, parents[step])
            own = self[parents[step]]
            sums = np.zeros_like(own)
            for some in steps(len(child), _STEP):
                count = len(child[some])
                sums += incidence(parent[some], np.arange(count), (len(own), count)) @ self[child[some]]
            lengths[parents[step]] = np.sqrt(np.vecdot(sums, sums))
            products[parents[step]] = np.vecdot(sums, own)
        return lengths, products


def _blend(names: VectorTable, starts: Rows, sizes: Rows) -> Vectors:
    owner, name = runs(starts, sizes)
    weights = (1 / np.maximum(sizes, 3)[owner] + (name == starts[owner])).astype(np.float32)
    return np.asarray(
        csr_array((weights, (owner, np.arange(len(name)))), (len(sizes), len(name))) @ names[name]
    )
