"""An ontology's edges, and everything that is derived from them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ontogap.matching.encoders import unit
from ontogap.suggestion.parents.wording import Rows, Wording, Words, incidence

_LEVELS = 12
"""How far up ancestors are followed."""
_REWRITES_KEPT = 20


class Hierarchy:
    """The classes less the `hidden` ones, whose children move up. A hidden class leaves no trace here."""

    def __init__(self, wording: Wording, parents: Sequence[list[int]], hidden: Sequence[int] = ()) -> None:
        self.hidden = frozenset(hidden)
        size = len(parents)
        stated = incidence([self._visible_parents(row, parents) for row in range(size)], size)
        above = _ancestors(stated)
        # An edge that others imply, such as the genus of a logical definition, would teach vague parents.
        direct = stated > (stated @ above)
        columns = direct.indices.tolist()
        self.parents = [columns[start:end] for start, end in pairwise(direct.indptr.tolist())]
        """A hidden class's row holds the answer that the ranker should find for it."""

        visible = np.ones((size, 1), np.float32)
        visible[list(hidden)] = 0
        self.up = _scale_rows(direct, visible)
        self.down = self.up.T.tocsr()
        self.ancestors = _scale_rows(above, visible)
        self.descendants = self.ancestors.T.tocsr()

        child, parent = self.up.nonzero()
        sums = self.down @ wording.vectors
        self.centroids = unit(sums)
        self.spread = np.einsum("ij,ij->i", sums, wording.vectors) / np.maximum(np.diff(self.down.indptr), 1)
        """The mean cosine between a class and its children."""

        self.rewrites = _rewrites(wording.labels.words, child, parent)
        words = wording.word_uses.tocsr()
        kept = words[child] * words[parent]
        uses = words[child].sum(axis=0) + 1
        self.keeps = (kept.sum(axis=0) + 0.4) / uses
        """For each word, how often it passes from a label to its parent's."""
        self.implies = _scale_rows(words[child].T @ (words[parent] - kept), 1 / uses[:, None])
        """For each word in a label, how often each other word appears in the parent's."""

    def _visible_parents(self, row: int, parents: Sequence[list[int]]) -> list[int]:
        if self.hidden.isdisjoint(parents[row]):
            return parents[row]
        found, seen = list(parents[row]), set(parents[row])
        for parent in found:
            if parent in self.hidden:
                found += [above for above in parents[parent] if above not in seen]
                seen.update(parents[parent])
        return [parent for parent in found if parent not in self.hidden and parent != row]


def _scale_rows(matrix: csr_array, row_weights: np.typing.ArrayLike) -> csr_array:
    weighted = csr_array(matrix * row_weights, dtype=np.float32)
    weighted.eliminate_zeros()
    return weighted


def _ancestors(up: csr_array) -> csr_array:
    found = level = up
    for _ in range(_LEVELS):
        level = level @ up
        if not level.nnz:
            break
        found = found + level
    found = found > 0
    return (found > found.T).astype(np.float32)  # The classes of a cycle are not above one another.


def _rewrites(words: Sequence[Words], children: Rows, parents: Rows) -> Mapping[Words, Mapping[Words, int]]:
    """How often each run of words is replaced by another, or dropped, between a label and its parent's."""
    counts: defaultdict[Words, Counter[Words]] = defaultdict(Counter)
    for child, parent in zip(children.tolist(), parents.tolist(), strict=True):
        old, new = words[child], words[parent]
        while old and new and old[0] == new[0]:
            old, new = old[1:], new[1:]
        while old and new and old[-1] == new[-1]:
            old, new = old[:-1], new[:-1]
        if 0 < len(old) < len(words[child]):
            counts[old][new] += 1
    return {
        old: new if len(new) < _REWRITES_KEPT else dict(new.most_common(_REWRITES_KEPT))
        for old, new in counts.items()
    }
