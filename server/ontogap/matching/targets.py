"""The names that phrases are scored against: the labels and synonyms of the live classes."""

from collections.abc import Iterable
from typing import NamedTuple

from ontogap.errors import InputError
from ontogap.matching.name_words import name_words
from ontogap.matching.search import Best
from ontogap.ontology.model import Ontology
from ontogap.run import Run


class BestName(NamedTuple):
    score: float
    lexical: float
    semantic: float
    iri: str
    name: str


class Targets(NamedTuple):
    """Each name, and its class."""

    iris: list[str]
    texts: list[str]

    def rank(self, row: int) -> tuple[str, str]:
        """What breaks ties. No edit elsewhere in the ontology can change it."""
        return self.iris[row], self.texts[row]

    def named(self, found: Iterable[Best]) -> list[BestName]:
        return [BestName(*best[:3], *self.rank(best.target)) for best in found]


def targets_of(ontology: Ontology, run: Run) -> Targets:
    """In the order of `name_words`."""
    names = name_words(ontology, run)
    if not names.texts:
        raise InputError(
            f"{ontology.source}: no class in use has an English or untagged name. "
            "Give the classes rdfs:labels."
        )
    return Targets(names.iris, names.texts)
