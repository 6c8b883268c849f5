"""An ontology's edges, and everything that is derived from them."""

import numpy as np
from scipy.sparse import csr_array

from ontogap.matching.word_rows import Flags
from ontogap.ontology.model import Ontology
from ontogap.suggestion.parents.arrays import Rows, incidence
from ontogap.suggestion.parents.meanings import Meanings
from ontogap.suggestion.parents.rewrites import Rewrites
from ontogap.suggestion.parents.wording import Wording

_LEVELS = 12
"""How far up ancestors are followed."""


def stated_edges(ontology: Ontology) -> csr_array:
    """A row for each live class, with a mark for each of its parents."""
    rows = {iri: row for row, iri in enumerate(ontology.live)}
    edges = ((row, rows[parent]) for iri, row in rows.items() for parent in ontology.parents(iri))
    child, parent = np.fromiter(edges, np.dtype((np.int32, 2))).T
    return incidence(child, parent, (len(rows), len(rows)))


class Hierarchy:
    """The classes less the `hidden` ones, whose children move up. A hidden class leaves no trace here."""

    def __init__(self, stated: csr_array, wording: Wording, meanings: Meanings, hidden: Rows) -> None:
        self.visible: Flags = np.ones(stated.shape[0], bool)
        self.visible[hidden] = False
        stated = _bypassed(stated, self.visible)
        self.ancestors = ancestors(stated, stated)
        # The classes of a cycle are not above one another.
        self.ancestors = self.ancestors > self.ancestors.T
        # An edge that others imply, such as the genus of a logical definition, would teach vague parents.
        self.up = stated > (stated @ self.ancestors)
        self.answers = self.up[hidden]
        """The parents that the ranker should find for each hidden class."""
        for matrix in (self.up, self.ancestors):
            matrix.data &= np.repeat(self.visible, np.diff(matrix.indptr))
            matrix.eliminate_zeros()
        self.down = self.up.T.tocsr()
        self.descendants = np.ones(len(self.visible), np.float32) @ self.ancestors
        """How many each class has."""

        lengths, products = meanings.families(self.down)
        sizes = np.diff(self.down.indptr)
        weights = np.repeat(1 / np.maximum(lengths, np.float32(1e-6)), sizes)
        self.centroids = csr_array((weights, self.down.indices, self.down.indptr), self.down.shape)
        """Turns the cosines with the classes into those with the mean of each one's children."""
        self.spread = products / np.maximum(sizes, 1, dtype=np.float32)
        """The mean cosine between a class and its children."""

        child, parent = self.up.nonzero()
        self.rewrites = Rewrites(wording.labels, child, parent)
        words = wording.words.uses.tocsr()
        below, above = words[child], words[parent]
        uses = (below.sum(axis=0) + 1).astype(np.float32)
        self.keeps = ((below * above).sum(axis=0) + 0.4).astype(np.float32) / uses
        """For each word, how often it passes from a label to its parent's."""
        self.implies = below.T.tocsr() @ (above > below).astype(np.float32)
        """For each word in a label, how often each other word appears in the parent's."""
        self.implies.data /= np.repeat(uses, np.diff(self.implies.indptr))


def ancestors(parents: csr_array, up: csr_array) -> csr_array:
    """Each row's parents, and the classes above those."""
    found = level = parents
    for _ in range(_LEVELS):
        level = level @ up
        if not level.nnz:
            break
        found = found + level
    return found


def _bypassed(stated: csr_array, visible: Flags) -> csr_array:
    """The edges, with each that ends at a hidden class carried on to the nearest visible ones."""
    hidden = np.flatnonzero(~visible)
    reached = new = stated
    while new.nnz:
        new = (new[:, hidden] @ stated[hidden]) > reached
        reached = reached + new
    child, parent = reached.nonzero()
    kept = visible[parent] & (child != parent)
    return incidence(child[kept], parent[kept], stated.shape)
