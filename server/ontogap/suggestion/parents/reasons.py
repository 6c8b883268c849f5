"""Why a class is offered as a parent, in plain words."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from ontogap.matching.encoders import Vectors
from ontogap.suggestion.parents.clues import Clue
from ontogap.suggestion.parents.hierarchy import Hierarchy
from ontogap.suggestion.parents.wording import Wording

_CLEAREST_FIRST = ("head", "analogy", "shortened", "rewrite", "compound", "parent of head")
_ALIKE = 0.25
"""Below this likeness, two labels only share a field."""


def reason_for(
    clues: Mapping[int, Mapping[str, Clue]],
    likeness: Vectors,
    wording: Wording,
    hierarchy: Hierarchy,
    row: int,
) -> str:
    found = clues.get(row, {})
    for kind in _CLEAREST_FIRST:
        if kind in found and found[kind].reason:
            return found[kind].reason

    def likest(relatives: csr_array, floor: float) -> list[str]:
        rows = relatives.indices[relatives.indptr[row] : relatives.indptr[row + 1]]
        rows = rows[likeness[rows] >= floor]
        return [f"“{wording.texts[best]}”" for best in rows[np.lexsort((rows, -likeness[rows]))[:2]]]

    if children := likest(hierarchy.down, max(_ALIKE, likeness[row] - 0.1)):
        return f"It is the parent of the similar {' and '.join(children)}."
    if likeness[row] >= _ALIKE:
        return "Its name is similar."
    if descendants := likest(hierarchy.descendants, _ALIKE):
        return f"It is above the similar {descendants[0]}."
    if children := likest(hierarchy.down, 0):
        return f"A guess: its nearest child is {children[0]}."
    return "A guess: its name is only faintly similar."
