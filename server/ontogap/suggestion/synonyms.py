"""Whether a phrase is another wording of a name, and not a new class."""

import math
import pickle
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ontogap.cache import code_digest, digest
from ontogap.matching.encoders import Encoder
from ontogap.matching.name_words import name_words
from ontogap.matching.names import name_key
from ontogap.matching.vectors import name_vectors, nearest
from ontogap.ontology.model import Name, Ontology, OntologyClass
from ontogap.run import Run
from ontogap.suggestion.habits import Habits, habits_of
from ontogap.suggestion.rewording import Difference, difference, is_reversed, words_of

_NAMES_READ = 20
_CLASSES_COMPARED = 5
_STAGE = "Looking for synonyms"
_LONG_LEAD = 0.15

# Log odds for each unit of each clue. `python -m benchmarks.synonyms --fit` derives them.
WEIGHTS = {
    "always": -5.3,
    "cosine": 2.2,
    "lead over other classes": 6.3,
    "same letters": 2.9,
    "same words": 0.2,
    "only adds words": -0.5,
    "only drops words": -0.4,
    "words changed": -0.3,
    "last word changed": -0.2,
    "change keeps a class": 1.3,
    "change parts classes": -1.1,
    "siblings": -0.4,
    "inside other names": -1.2,
    "added words in its names": 2.3,
    "added words in its definition": 1.2,
    "inside the names of its kinds and parts": 0.8,
    "drops only a closing qualifier": 1.4,
    "loose name": -1.1,
}
IDLE_ENDING = "the name only adds an idle ending"
"""As in "cheese food product". That settles it, so it has no fitted weight."""
_SETTLED = 0.9
_MAX_EXPONENT = 700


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
        if IDLE_ENDING in self.clues:
            return _SETTLED
        log_odds = sum(WEIGHTS[clue] * value for clue, value in self.clues.items())
        return 1 / (1 + math.exp(min(-log_odds, _MAX_EXPONENT))) if self.clues else 0.0


def compare_with_classes(
    phrases: Sequence[str], ontology: Ontology, encoder: Encoder, run: Run
) -> list[list[Comparison]]:
    """Each phrase beside its nearest classes, nearest first. No corpus changes them, so they are stored."""
    code = code_digest("suggestion", "matching", "corpus")
    kind = digest("comparisons", ontology.digest, encoder.key, code)

    def compare(new: list[int]) -> Iterable[bytes]:
        return map(pickle.dumps, _compare_each([phrases[at] for at in new], ontology, encoder, run))

    return list(map(pickle.loads, run.cache.rows(kind, phrases, compare)))


def _compare_each(
    phrases: Sequence[str], ontology: Ontology, encoder: Encoder, run: Run
) -> list[list[Comparison]]:
    names, iris = name_vectors(ontology, encoder, run), name_words(ontology, run).iris
    habits = habits_of(ontology, run)
    vectors = encoder.encode(phrases)
    compared: list[list[Comparison]] = []
    found, cosines = nearest(vectors, names, _NAMES_READ)
    for phrase, vector, rows, alike in zip(phrases, vectors, found.tolist(), cosines.tolist(), strict=True):
        if len(compared) % 100 == 0:
            run.progress(_STAGE, len(compared), len(phrases))
        near: dict[str, float] = {}
        for row, cosine in zip(rows, alike, strict=True):
            near.setdefault(iris[row], cosine)
        rivals = list(near)
        for iri in (reworded := list(islice(habits.rewordings(words_of(phrase)), _CLASSES_COMPARED))):
            own = names[bisect_left(iris, iri) : bisect_right(iris, iri)]
            near.setdefault(iri, float((own @ vector).max()))
        chosen = list(dict.fromkeys(rivals[:_CLASSES_COMPARED] + reworded))
        compared.append(_compare(phrase, chosen, near, ontology, habits))
    run.progress(_STAGE, len(phrases), len(phrases))
    return compared


def _compare(
    phrase: str, chosen: list[str], near: dict[str, float], ontology: Ontology, habits: Habits
) -> list[Comparison]:
    ours, classes = words_of(phrase), ontology.live
    bag = set(ours)
    # "skeletal muscle fibre" is near "muscle fibre", but is a kind of whatever that is, and no rival.
    narrower = {iri for iri in near if any(bag < set(words_of(name.text)) for name in classes[iri].names)}
    linked = {
        iri: {*classes[iri].parents, *(relation.target for relation in classes[iri].relations)}
        for iri in narrower
    }
    comparisons = []
    for iri in chosen:
        changes = {name: difference(ours, words_of(name.text)) for name in classes[iri].names}
        name = min(changes, key=lambda name: (changes[name].size, -_same_letters(phrase, name.text)))
        if padded := [other for other in changes if _adds_nothing(phrase, other, habits)]:
            name, clues = padded[0], {IDLE_ENDING: 1.0}
        elif clues := _wording_clues(phrase, name, changes[name], classes[iri], habits):
            rival = max((near[other] for other in near.keys() - narrower - {iri}), default=min(near.values()))
            below = sum(iri in above for above in linked.values())
            clues["cosine"], clues["lead over other classes"] = near[iri], min(near[iri] - rival, _LONG_LEAD)
            clues["inside the names of its kinds and parts"] = math.log1p(below)
            clues["inside other names"] = math.log1p(max(len(narrower - {iri}) - below, 0))
        comparisons.append(Comparison(iri, near[iri], name, changes[name], clues))
    return comparisons


def _adds_nothing(phrase: str, name: Name, habits: Habits) -> bool:
    key, longer = name_key(phrase), name_key(name.text)
    extends = name.scope in ("label", "exact") and longer.startswith(f"{key} ") and "(" not in name.text
    return extends and habits.is_idle_ending(longer[len(key) :])


def _wording_clues(
    phrase: str, name: Name, change: Difference, entry: OntologyClass, habits: Habits
) -> dict[str, float]:
    ours, theirs = words_of(phrase), words_of(name.text)
    added, dropped = set(change.added), set(change.dropped)
    in_its_names = bool(added) and not added.difference(*(words_of(other.text) for other in entry.names))
    qualified = name_key(name.text).startswith(f"{name_key(phrase)} of ")
    if not (ours and theirs) or change.tells_apart() or is_reversed(phrase, name.text):
        return {}
    # More words make a subclass and fewer a superclass, unless this ontology treats them as optional.
    if bool(added) != bool(dropped) and not (in_its_names or qualified or habits.is_usual(change)):
        return {}
    return {
        "always": 1,
        "same letters": _same_letters(phrase, name.text),
        "same words": not change.size,
        "only adds words": bool(added) and not dropped,
        "only drops words": bool(dropped) and not added,
        "drops only a closing qualifier": qualified,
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
