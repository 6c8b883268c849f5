"""From judged candidates to pairs: one to one, surest first, and without a clash."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ontogap.alignment.candidates import Candidates, spellings
from ontogap.alignment.repair import Merger
from ontogap.alignment.verdicts import Verdicts
from ontogap_client.records.alignment import Pair


class Selection(NamedTuple):
    pairs: list[Pair]
    removed: list[Pair]


def select(
    candidates: Candidates, verdicts: Verdicts, merger: Merger, barred: Collection[tuple[str, str]] = ()
) -> Selection:
    """The pairs are added to `merger`. An entity whose best pair clashes may still take its second best."""
    first, second = candidates.first, candidates.second
    confidence = np.where(candidates.confirmed, 1.0, verdicts.confidence)
    order = np.lexsort((-candidates.wording, -confidence, ~candidates.confirmed))
    # An entity that both ontologies hold is its own partner.
    taken = first.position.keys() & second.position.keys()
    selection = Selection([], [])
    for row in order[confidence[order] >= verdicts.threshold].tolist():
        a, b = candidates.links[row]
        iris = first.iris[a], second.iris[b]
        if taken.isdisjoint(iris) and iris not in barred:
            clash = merger.join(*iris, are_classes=first.kinds[a] == "class")
            pair = _pair(candidates, row, confidence[row], clash or _reason(candidates, row))
            (selection.removed if clash else selection.pairs).append(pair)
            taken.update(() if clash else iris)
    return selection


def ranked_partners(iri: str, candidates: Candidates, verdicts: Verdicts) -> list[Pair]:
    """All the candidates of one class of the first ontology, best first."""
    rows = np.flatnonzero(candidates.ends[0] == candidates.first.position.get(iri, -1))
    rows = rows[np.lexsort((-candidates.wording[rows], -verdicts.confidence[rows]))]
    return [
        _pair(candidates, row, verdicts.confidence[row], _reason(candidates, row)) for row in rows.tolist()
    ]


def _pair(candidates: Candidates, row: int, confidence: float, reason: str) -> Pair:
    first, second, (a, b) = candidates.first, candidates.second, candidates.links[row]
    return Pair(
        kind=first.kinds[a],
        first=first.iris[a],
        first_label=first.label(a),
        second=second.iris[b],
        second_label=second.label(b),
        confidence=round(float(confidence), 3),
        reason=reason,
    )


def _reason(candidates: Candidates, row: int) -> str:
    a, b = candidates.links[row]
    if candidates.confirmed[row]:
        return "given as an example"
    if not candidates.same_name[row]:
        return f"alike in words ({candidates.words[row]:.2f}) and meaning ({candidates.meaning[row]:.2f})"
    ours, theirs = candidates.first.wordings[a], candidates.second.wordings[b]
    keys = {key: wording for wording in reversed(theirs) for key in spellings(wording)}
    shared = [(wording, keys[key]) for wording in ours for key in spellings(wording) if key in keys]
    one, other = max(shared, key=lambda pair: pair[0].trust * pair[1].trust)
    if one is ours[0] and other is theirs[0]:
        return "same label"
    return f'both are called "{one.text}"' + (", by the background" if one.borrowed or other.borrowed else "")
