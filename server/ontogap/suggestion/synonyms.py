"""Whether a phrase is another wording of a name, and not a new class."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ontogap.matching.encoders import Encoder
from ontogap.matching.vectors import name_vectors, nearest
from ontogap.ontology.model import Name, Ontology
from ontogap.run import Run
from ontogap.suggestion.rewording import Habits, difference, words_of

NAMES_COMPARED = 12

# Log odds for each unit of each clue. `python -m benchmarks.synonyms --fit` derives them.
WEIGHTS = {
    "always": -5.0,
    "cosine": 1.3,
    "lead over other classes": 8.3,
    "same letters": 2.6,
    "same words": -0.1,
    "only adds words": -0.3,
    "only drops words": -0.2,
    "words changed": 0.1,
    "last word changed": -0.4,
    "change keeps a class": 1.0,
    "change parts classes": -0.8,
    "siblings": -0.4,
    "added words in its names": 2.9,
    "added words in its definition": 0.7,
    "loose name": -0.4,
}


class Comparison(NamedTuple):
    """A phrase beside one name of a class."""

    iri: str
    name: Name
    cosine: float
    clues: dict[str, float] | None
    """None where the two cannot be synonyms."""

    @property
    def chance(self) -> float:
        return chance_of(self.clues)


def chance_of(clues: dict[str, float] | None) -> float:
    return 1 / (1 + math.exp(-sum(WEIGHTS[clue] * value for clue, value in clues.items()))) if clues else 0.0


def habits_of(ontology: Ontology, run: Run) -> Habits:
    return run.cache.hold("habits", ontology.digest, lambda: Habits(ontology))


def compare_with_names(
    phrases: Sequence[str], ontology: Ontology, encoder: Encoder, run: Run
) -> list[list[Comparison]]:
    """Each phrase beside its nearest names, nearest first."""
    names, habits = name_vectors(ontology, encoder, run), habits_of(ontology, run)
    found, cosines = nearest(encoder.encode(phrases), names.vectors, NAMES_COMPARED)
    compared = []
    for phrase, rows, alike in zip(phrases, found.tolist(), cosines.tolist(), strict=True):
        near = [(names.iris[row], names.names[row], cosine) for row, cosine in zip(rows, alike, strict=True)]
        comparisons = []
        for iri, name, cosine in near:
            clues = wording_clues(phrase, name.text, cosine, habits)
            if clues:
                entry = ontology.live[iri]
                unknown = set(words_of(phrase)).difference(words_of(name.text))
                clues |= {
                    "lead over other classes": cosine - next((c for i, _, c in near if i != iri), alike[-1]),
                    "added words in its names": bool(unknown)
                    and not unknown.difference(*(words_of(n.text) for n in entry.names)),
                    "added words in its definition": bool(unknown)
                    and unknown.issubset(words_of(entry.definition)),
                    "loose name": name.scope not in ("label", "exact"),
                }
            comparisons.append(Comparison(iri, name, cosine, clues))
        compared.append(comparisons)
    return compared


def wording_clues(phrase: str, name: str, cosine: float, habits: Habits) -> dict[str, float] | None:
    """What two wordings alone say about being synonyms."""
    ours, theirs = words_of(phrase), words_of(name)
    change = difference(ours, theirs)
    if not (ours and theirs) or change.tells_apart():
        return None
    return {
        "always": 1,
        "cosine": cosine,
        "same letters": Indel.normalized_similarity("".join(sorted(ours)), "".join(sorted(theirs))),
        "same words": not any(change),
        "only adds words": bool(change.added) and not change.dropped,
        "only drops words": bool(change.dropped) and not change.added,
        "words changed": len(change.added) + len(change.dropped),
        "last word changed": ours[-1] in change.added or theirs[-1] in change.dropped,
        "change keeps a class": math.log1p(habits.keeps(change)) if any(change) else 0,
        "change parts classes": math.log1p(habits.parts(change)),
        "siblings": math.log1p(habits.siblings(theirs, change)) if any(change) else 0,
    }
