"""Why a class is offered as a parent, in plain words."""

from collections.abc import Sequence

import numpy as np

from ontogap.suggestion.parents.arrays import Rows, follow
from ontogap.suggestion.parents.features import Shortlists
from ontogap.suggestion.parents.hierarchy import Hierarchy

_CLEAREST_FIRST = ("head", "analogy", "shortened", "rewrite", "compound", "parent of head")
_ALIKE = 0.25
"""Below this likeness, two labels only share a field."""


class Reasons:
    def __init__(self, lists: Shortlists, hierarchy: Hierarchy, texts: Sequence[str]) -> None:
        self._lists, self._hierarchy, self._texts = lists, hierarchy, texts
        self._clues: dict[tuple[int, int], str] = {}
        by_kind = {clues.kind: clues for clues in lists.clues}
        for _, links, reason in map(by_kind.__getitem__, _CLEAREST_FIRST):
            for at in np.argsort(-links.weight, kind="stable").tolist():
                if reason and (text := reason(at)):
                    self._clues.setdefault((int(links.label[at]), int(links.row[at])), text)

    def of(self, label: int, row: int) -> str:
        if clue := self._clues.get((label, row)):
            return clue
        likeness, down = self._lists.likeness[:, label], self._hierarchy.down
        children = down.indices[down.indptr[row] : down.indptr[row + 1]]
        likest = children[np.argsort(-likeness[children], kind="stable")[:2]]
        if similar := self._quoted(likest[likeness[likest] >= max(_ALIKE, likeness[row] - 0.1)]):
            return f"It is the parent of the similar {' and '.join(similar)}."
        if likeness[row] >= _ALIKE:
            return "Its name is similar."
        near = self._lists.likest
        alike = near.row[(near.label == label) & (near.weight >= _ALIKE)]
        lower, ancestor = follow(self._hierarchy.ancestors, alike)
        if similar := self._quoted(alike[lower[ancestor == row][:1]]):
            return f"It is above the similar {similar[0]}."
        if nearest := self._quoted(likest[likeness[likest] >= 0]):
            return f"A guess: its nearest child is {nearest[0]}."
        return "A guess: its name is only faintly similar."

    def _quoted(self, rows: Rows) -> list[str]:
        return [f"“{self._texts[row]}”" for row in rows.tolist()]
