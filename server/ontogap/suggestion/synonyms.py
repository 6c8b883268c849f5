"""Whether a phrase is another wording of a name, and not a new class."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ontogap.matching.encoders import Encoder
from ontogap.matching.vectors import name_vectors, nearest
from ontogap.ontology.model import Name, Ontology, OntologyClass
from ontogap.run import Run
from ontogap.suggestion.rewording import Difference, Habits, difference, is_reversed, words_of

_NAMES_READ = 20
_CLASSES_COMPARED = 5
_LONG_LEAD = 0.15

# Log odds for each unit of each clue. `python -m benchmarks.synonyms --fit` derives them.
WEIGHTS = {
    "always": -5.4,
    "cosine": 2.4,
    "lead over other classes": 8.0,
    "same letters": 2.8,
    "same words": 0.1,
    "only adds words": -0.2,
    "only drops words": -0.0,
    "words changed": -0.3,
    "last word changed": -0.2,
    "change keeps a class": 1.1,
    "change parts classes": -0.9,
    "siblings": -0.4,
    "inside other names": -0.7,
    "added words in its names": 2.2,
    "added words in its definition": 1.1,
    "loose name": -1.1,
}


class Comparison(NamedTuple):
    """A phrase beside a class."""

    iri: str
    cosine: float
    """To the nearest of its names."""
    name: Name
    """The one that is worded most like the phrase."""
    change: Difference
    clues: dict[str, float]
    """Empty where the two cannot be synonyms."""

    @property
    def chance(self) -> float:
        log_odds = sum(WEIGHTS[clue] * value for clue, value in self.clues.items())
        return 1 / (1 + math.exp(-log_odds)) if self.clues else 0.0


def habits_of(ontology: Ontology, run: Run) -> Habits:
    return run.cache.hold("habits", ontology.digest, lambda: Habits(ontology))


def compare_with_classes(
    phrases: Sequence[str], ontology: Ontology, encoder: Encoder, run: Run
) -> list[list[Comparison]]:
    """Each phrase beside its nearest classes, nearest first."""
    names, habits = name_vectors(ontology, encoder, run), habits_of(ontology, run)
    found, cosines = nearest(encoder.encode(phrases), names.vectors, _NAMES_READ)
    compared = []
    for phrase, rows, alike in zip(phrases, found.tolist(), cosines.tolist(), strict=True):
        near: dict[str, float] = {}
        for row, cosine in zip(rows, alike, strict=True):
            near.setdefault(names.iris[row], cosine)
        compared.append(
            _compare(phrase, [(ontology.live[iri], cosine) for iri, cosine in near.items()], habits)
        )
    return compared


def _compare(phrase: str, near: list[tuple[OntologyClass, float]], habits: Habits) -> list[Comparison]:
    ours = words_of(phrase)
    inside = {
        entry.iri for entry, _ in near if any(set(ours) <= set(words_of(name.text)) for name in entry.names)
    }
    comparisons = []
    for entry, cosine in near[:_CLASSES_COMPARED]:
        changes = {name: difference(ours, words_of(name.text)) for name in entry.names}
        name = min(changes, key=lambda name: (changes[name].size, -_same_letters(phrase, name.text)))
        if clues := _wording_clues(phrase, name, changes[name], entry, habits):
            rival = next((other for neighbour, other in near if neighbour is not entry), 0.0)
            clues["cosine"], clues["lead over other classes"] = cosine, min(cosine - rival, _LONG_LEAD)
            clues["inside other names"] = math.log1p(len(inside - {entry.iri}))
        comparisons.append(Comparison(entry.iri, cosine, name, changes[name], clues))
    return comparisons


def _wording_clues(
    phrase: str, name: Name, change: Difference, entry: OntologyClass, habits: Habits
) -> dict[str, float]:
    ours, theirs = words_of(phrase), words_of(name.text)
    added, dropped = set(change.added), set(change.dropped)
    in_its_names = bool(added) and not added.difference(*(words_of(other.text) for other in entry.names))
    if not (ours and theirs) or change.tells_apart() or is_reversed(phrase, name.text):
        return {}
    # More words make a subclass and fewer a superclass, unless this ontology treats them as optional.
    if bool(added) != bool(dropped) and not (in_its_names or habits.is_usual(change)):
        return {}
    return {
        "always": 1,
        "same letters": _same_letters(phrase, name.text),
        "same words": not change.size,
        "only adds words": bool(added) and not dropped,
        "only drops words": bool(dropped) and not added,
        "words changed": change.size,
        "last word changed": ours[-1] in added or theirs[-1] in dropped,
        "change keeps a class": math.log1p(habits.keeps(change)),
        "change parts classes": math.log1p(habits.parts(change)),
        "siblings": math.log1p(habits.siblings(theirs, change)) if change.size else 0,
        "added words in its names": in_its_names,
        "added words in its definition": bool(added) and added.issubset(words_of(entry.definition)),
        "loose name": name.scope not in ("label", "exact"),
    }


def _same_letters(one: str, other: str) -> float:
    return Indel.normalized_similarity("".join(sorted(words_of(one))), "".join(sorted(words_of(other))))
