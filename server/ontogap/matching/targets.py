"""The names that phrases are scored against."""

from collections.abc import Iterable
from typing import NamedTuple

from ontogap.errors import InputError
from ontogap.matching.search import Best
from ontogap.ontology.model import Ontology
from ontogap.run import Run

Owners = dict[str, str]
"""Each distinct name with the first IRI that has it, ordered by that IRI and then by name."""


class BestName(NamedTuple):
    score: float
    lexical: float
    semantic: float
    iri: str
    name: str


def owners_of(ontology: Ontology, run: Run) -> Owners:
    """The labels and synonyms of the live classes, in the order in which ties are broken."""

    def collect() -> Owners:
        owners: Owners = {}
        for iri, entry in ontology.live.items():
            for name in sorted(entry.names):
                owners.setdefault(name.text, iri)
        return owners

    if owners := run.cache.hold("name owners", ontology.digest, collect):
        return owners
    raise InputError(
        f"{ontology.source}: no class in use has an English or untagged name. Give the classes rdfs:labels."
    )


def best_names_among(owners: Owners, found: Iterable[Best]) -> list[BestName]:
    names = list(owners)
    return [
        BestName(score, lexical, semantic, owners[names[target]], names[target])
        for score, lexical, semantic, target in found
    ]
