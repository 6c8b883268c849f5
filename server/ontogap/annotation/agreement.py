"""Agreement with labelled mentions word by word, with credit for a class that is near the right one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import TypeVar

from ontogap.ontology.model import Ontology
from ontogap_client.records.mentions import TokenAccuracy

Word = TypeVar("Word")
Similarity = Callable[[str, str], float]

NO_CLASS = ""


def jaccard(ontology: Ontology) -> Similarity:
    """The share of two classes' subsumers that they have in common. A class subsumes itself."""
    subsumers = cache(lambda iri: frozenset([iri, *ontology.ancestors(iri)]))

    def similarity(one: str, other: str) -> float:
        shared = len(subsumers(one) & subsumers(other))
        return shared / (len(subsumers(one)) + len(subsumers(other)) - shared)

    return similarity


def token_accuracy(
    labelled: Mapping[Word, Collection[str]], guessed: Mapping[Word, Sequence[str]], similarity: Similarity
) -> TokenAccuracy:
    """Each word counts by its best guess, which may be NO_CLASS. One rightly left out does not count."""
    right, found, credit = 0, 0, 0.0
    for word, truths in labelled.items():
        if guesses := [iri for iri in guessed.get(word, ()) if iri]:
            is_right = any(iri in truths for iri in guesses)
            right += is_right
            found += is_right or guessed[word][0] != NO_CLASS  # A wrong second guess does no harm.
            credit += max(similarity(iri, truth) for iri in guesses for truth in truths)
    spurious = sum(word not in labelled and all(guesses) for word, guesses in guessed.items())
    return TokenAccuracy(
        f1=2 * right / max(len(labelled) + found + spurious, 1),
        jaccard=credit / max(len(labelled) + spurious, 1),
    )
