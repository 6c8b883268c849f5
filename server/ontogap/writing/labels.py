"""The labels that are in use, which a new class must not repeat."""

import re
from collections import defaultdict
from functools import cached_property

from ontogap.corpus.normalise import normalise
from ontogap.ontology.model import Ontology
from ontogap.ontology.vocabulary import NAME_SCOPES
from ontogap.writing.terms import folded

_WORDS = re.compile(r"[\w\s'’-]+")
"""A label with any other sign may mean something by it."""


class Labels:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology

    def holders(self, label: str) -> list[str]:
        """The entities of any kind that have this label, in any letter case."""
        return self._by_label.get(folded(label), [])

    def respelt(self, label: str) -> str | None:
        """The live class whose label this is in some spelling, as "onions" is that of "onion"."""
        return self._by_spelling.get(key) if (key := spelling_key(label)) else None

    @cached_property
    def _by_label(self) -> dict[str, list[str]]:
        ontology, index = self._ontology, defaultdict(list)
        for entities in (ontology.classes, ontology.properties, ontology.individuals):
            for iri, entity in entities.items():
                for name in entity.names:
                    is_label = NAME_SCOPES.get(name.property) == "label"
                    if is_label or (not name.property and entities is ontology.classes):
                        index[folded(name.text)].append(iri)
        return dict(index)

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {normalise(entry.label): iri for iri, entry in self._ontology.live.items()}


def spelling_key(label: str) -> str:
    """The same for all spellings of a label. Empty for one that is never taken for another."""
    return normalise(label) if _WORDS.fullmatch(label) else ""
