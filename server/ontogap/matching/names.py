"""An ontology's names, looked up by key."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from ontogap.corpus.normalise import normalise
from ontogap.ontology.model import Individual, Name, Ontology, OntologyClass, Property
from ontogap.run import Run

T = TypeVar("T")

_STEP = 20_000
_QUALIFIED = re.compile(r"([^()]+) \(([^()]+)\)")


class Naming(NamedTuple):
    iri: str
    text: str
    how: str
    """One of: label, synonym, unqualified (a label less its bracket), replaced (an obsolete class's)."""


class NameIndex:
    """Labels and exact synonyms only: a broad, narrow or related synonym may well be a missing class.

    Keys are in lower case throughout, so whoever cares about acronyms compares the spellings.
    """

    def __init__(self, ontology: Ontology, run: Run) -> None:
        named: defaultdict[str, list[Naming]] = defaultdict(list)
        in_capitals = _is_in_capitals(ontology)
        for iri, entry in in_steps(ontology.live.items(), "Indexing names", run):
            for name in _spellings(entry.names):
                text = (name.text.lower() if in_capitals else name.text).removeprefix("the ")
                how = "label" if name.scope == "label" else "synonym"
                named[name_key(text)].append(Naming(iri, text, how))
            if entry.label.endswith(")") and (bare := _unqualified(entry, ontology)):
                named[name_key(bare)].append(Naming(iri, bare, "unqualified"))
        others = [entry for iri, entry in ontology.classes.items() if iri not in ontology.live]
        for entry in others:
            if len(entry.replaced_by) == 1 and entry.replaced_by[0] in ontology.live:
                for text in _former_spellings(entry):
                    named[name_key(text)].append(Naming(entry.replaced_by[0], text, "replaced"))
        named.pop("", None)

        self.named = dict(named)
        """The namings of live classes, in IRI order."""
        self._reserved = {
            normalise(text)
            for group in (others, ontology.properties.values(), ontology.individuals.values())
            for entry in group
            for text in _former_spellings(entry)
        }
        self._reserved |= {
            normalise(n.text) for entry in ontology.live.values() for n in entry.candidate_synonyms
        }

    def is_reserved(self, phrase: str) -> bool:
        """Whether it names an obsolete class, an unreviewed candidate, a property or an individual."""
        return name_key(phrase) in self._reserved or normalise(phrase) in self._reserved

    def has_spelling(self, phrase: str) -> bool:
        return any(naming.text == phrase for naming in self.named.get(name_key(phrase), ()))

    @cached_property
    def containing(self) -> dict[str, list[str]]:
        """The keys in which each word occurs."""
        keys = defaultdict(list)
        for key in self.named:
            for word in key.split():
                keys[word].append(key)
        return dict(keys)


@lru_cache(maxsize=1 << 19)  # An edit leaves the phrases, and nearly every name, as they were.
def name_key(text: str) -> str:
    return normalise(text).lower()


def in_steps(items: Collection[T], stage: str, run: Run) -> Iterator[T]:
    """The items, with progress reported for each block of them."""
    rest, starts = iter(items), range(0, len(items), _STEP)
    return chain.from_iterable(islice(rest, _STEP) for _ in run.track(starts, stage, len(starts)))


def _is_in_capitals(ontology: Ontology) -> bool:
    """Some vocabularies write every label in capitals, and then capitals do not mark acronyms."""
    classes = ontology.live.values()
    return all(c.label.isupper() for c in classes if c.names) and any(len(c.label) > 5 for c in classes)


def _spellings(names: Sequence[Name]) -> Sequence[Name]:
    """Some ontologies repeat each acronym in lower case, which would make "cold" mean "COLD"."""
    if len(names) == 1 and names[0].scope == "label":
        return names
    repeats = [name.text.lower() for name in names if len(name.text) < 6 and name.text.isupper()]
    return [n for n in names if n.scope == "label" or (n.scope == "exact" and n.text not in repeats)]


def _former_spellings(entry: OntologyClass | Property | Individual) -> list[str]:
    return [name.text.removeprefix("obsolete ") for name in _spellings(entry.names)]


def _unqualified(entry: OntologyClass, ontology: Ontology) -> str | None:
    """The label less a bracket that only names its parent: "lime (fruit)", but not "fig (dried)"."""
    if not (match := _QUALIFIED.fullmatch(entry.label)):
        return None
    kinds = (ontology.classes[parent].label.partition("(")[0] for parent in ontology.parents(entry.iri))
    names_a_parent = any(f" {name_key(kind)}".endswith(f" {name_key(match[2])}") for kind in kinds)
    return match[1] if names_a_parent else None
