"""An ontology's names, looked up by key."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ontogap.corpus.normalise import normalise
from ontogap.ontology.model import Name, Ontology

_QUALIFIER = re.compile(r"^obsolete[ :]+|\s+(?:\([^()]*\)|\[[^\[\]]*\])$")


class Naming(NamedTuple):
    iri: str
    text: str
    how: str
    """One of: label, synonym, unqualified (less its closing brackets), replaced (an obsolete class's)."""


class NameIndex:
    """Labels and exact synonyms only: a broad, narrow or related synonym may well be a missing class.

    Keys are in lower case throughout, so whoever cares about acronyms compares the spellings.
    """

    def __init__(self, ontology: Ontology) -> None:
        named: defaultdict[str, list[Naming]] = defaultdict(list)
        in_capitals = _is_in_capitals(ontology)
        for iri, entry in ontology.live.items():
            for spelling, how in _spellings(entry.names):
                text = spelling.lower() if in_capitals else spelling
                named[name_key(text)].append(Naming(iri, text, how))
        others = [entry for iri, entry in ontology.classes.items() if iri not in ontology.live]
        for entry in others:
            if len(entry.replaced_by) == 1 and entry.replaced_by[0] in ontology.live:
                for text, _ in _spellings(entry.names):
                    named[name_key(text)].append(Naming(entry.replaced_by[0], text, "replaced"))
        named.pop("", None)

        self.named = dict(named)
        """The namings of live classes, in IRI order."""
        self._reserved = {
            normalise(text)
            for group in (others, ontology.properties.values(), ontology.individuals.values())
            for entry in group
            for text, _ in _spellings(entry.names)
        }

    def is_reserved(self, phrase: str) -> bool:
        """Whether it names an obsolete class, an unreviewed candidate, a property or an individual."""
        key = normalise(phrase)
        return key in self._reserved or key.lower() in self._reserved

    @cached_property
    def containing(self) -> dict[str, list[str]]:
        """The keys in which each word occurs."""
        keys = defaultdict(list)
        for key in self.named:
            for word in key.split():
                keys[word].append(key)
        return dict(keys)


@lru_cache(maxsize=1 << 18)  # An edit leaves nearly every name as it was.
def name_key(text: str) -> str:
    return normalise(text).lower()


def _is_in_capitals(ontology: Ontology) -> bool:
    """Some vocabularies write every label in capitals, and then capitals do not mark acronyms."""
    labels = [entry.label for entry in ontology.live.values() if entry.names]
    return all(map(str.isupper, labels)) and any(len(label) > 5 for label in labels)


def _spellings(names: Iterable[Name]) -> Iterator[tuple[str, str]]:
    for text, scope, _, _ in names:
        if scope in ("label", "exact"):
            yield text, "label" if scope == "label" else "synonym"
            if scope == "label" and (text.endswith((")", "]")) or text.startswith("obsolete")):
                yield _QUALIFIER.sub("", text), "unqualified"
