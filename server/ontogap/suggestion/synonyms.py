"""Whether a phrase is another wording of a name, and not a new class."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ontogap.matching.encoders import Encoder
from ontogap.matching.vectors import name_vectors, nearest
from ontogap.ontology.model import Name, Ontology, OntologyClass
from ontogap.run import Run
from ontogap.suggestion.rewording import Difference, Habits, difference, words_of

NAMES_COMPARED = 12
_LONG_LEAD = 0.15

# Log odds for each unit of each clue. `python -m benchmarks.synonyms --fit` derives them.
WEIGHTS = {
    "always": -4.0,
    "cosine": 2.1,
    "lead over other classes": 8.8,
    "same letters": 2.8,
    "same words": -1.3,
    "adds words without precedent": -1.9,
    "drops words without precedent": -2.1,
    "swaps words without precedent": -1.6,
    "swapped words alike": -2.8,
    "last word changed": -0.2,
    "change keeps a class": 0.6,
    "change parts classes": -0.9,
    "siblings": -0.4,
    "added words in its names": 1.9,
    "added words in its definition": 0.7,
    "loose name": -0.7,
}


class Comparison(NamedTuple):
    """A phrase beside one name of a class."""

    iri: str
    name: Name
    cosine: float
    clues: dict[str, float]
    """Empty where the two cannot be synonyms."""

    @property
    def chance(self) -> float:
        log_odds = sum(WEIGHTS[clue] * value for clue, value in self.clues.items())
        return 1 / (1 + math.exp(-log_odds)) if self.clues else 0.0


def habits_of(ontology: Ontology, run: Run) -> Habits:
    return run.cache.hold("habits", ontology.digest, lambda: Habits(ontology))


def compare_with_names(
    phrases: Sequence[str], ontology: Ontology, encoder: Encoder, run: Run
) -> list[list[Comparison]]:
    """Each phrase beside its nearest names, nearest first."""
    names, habits = name_vectors(ontology, encoder, run), habits_of(ontology, run)
    found, cosines = nearest(encoder.encode(phrases), names.vectors, NAMES_COMPARED)
    compared, swaps = [], []
    for phrase, rows, alike in zip(phrases, found.tolist(), cosines.tolist(), strict=True):
        near = [
            Comparison(names.iris[row], names.names[row], c, {}) for row, c in zip(rows, alike, strict=True)
        ]
        ours = words_of(phrase)
        for iri, name, cosine, clues in near:
            theirs = words_of(name.text)
            change = difference(ours, theirs)
            if ours and theirs and not change.tells_apart():
                rival = next((other.cosine for other in near if other.iri != iri), alike[-1])
                clues |= {"always": 1, "cosine": cosine, "loose name": name.scope not in ("label", "exact")}
                clues["lead over other classes"] = min(cosine - rival, _LONG_LEAD)
                clues |= _wording_clues(ours, theirs, change, ontology.live[iri], habits)
                if len(change.added) == len(change.dropped) == 1:
                    swaps.append((clues, *change.added, *change.dropped))
        compared.append(near)
    added, dropped = (encoder.encode([swap[side] for swap in swaps]) for side in (1, 2))
    for (clues, _, _), cosine in zip(swaps, (added * dropped).sum(axis=1).tolist(), strict=True):
        clues["swapped words alike"] = max(cosine - 0.5, 0)
    return compared


def _wording_clues(
    ours: list[str], theirs: list[str], change: Difference, entry: OntologyClass, habits: Habits
) -> dict[str, float]:
    added, dropped = set(change.added), set(change.dropped)
    in_its_names = bool(added) and not added.difference(*(words_of(name.text) for name in entry.names))
    keeps = habits.keeps(change) if any(change) else 0
    new = not (keeps or in_its_names)
    return {
        "same letters": Indel.normalized_similarity("".join(sorted(ours)), "".join(sorted(theirs))),
        "same words": not any(change),
        "adds words without precedent": new and bool(added) and not dropped,
        "drops words without precedent": new and bool(dropped) and not added,
        "swaps words without precedent": new and all(change),
        "last word changed": ours[-1] in added or theirs[-1] in dropped,
        "change keeps a class": math.log1p(keeps),
        "change parts classes": math.log1p(habits.parts(change)),
        "siblings": math.log1p(habits.siblings(theirs, change)) if any(change) else 0,
        "added words in its names": in_its_names,
        "added words in its definition": bool(added) and added.issubset(words_of(entry.definition)),
    }
