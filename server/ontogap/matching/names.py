"""An ontology's names, looked up by key."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ontogap.corpus.normalise import normalise
from ontogap.matching.name_words import in_steps, lower, name_words, normal_forms
from ontogap.matching.word_rows import Flags, Lookup, Numbers, WordRows, code_of, first_of_each
from ontogap.ontology.model import Individual, Name, Ontology, OntologyClass, Property
from ontogap.run import Run

_LONGEST_ACRONYM = 5
_STAGE = "Indexing names"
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
        self._ontology, self._run = ontology, run
        self.iris: list[str] = []
        """Of the namings: those of live classes in IRI order, and then those of obsolete ones."""
        self.texts: list[str] = []
        self._hows: list[str] = []
        for iri, text, how in _namings(ontology, run):
            self.iris.append(iri)
            self.texts.append(text)
            self._hows.append(how)
        keys = normal_forms("spellings", self.texts, ontology, run, name_words(ontology, run)).changed(lower)
        self.naming_keys, codes = keys, keys.codes()
        self.by_key = Lookup(codes)
        firsts = first_of_each(codes)
        self.firsts = firsts[keys.sizes[firsts] > 0]
        """For each of the `keys`, the place of its first naming."""
        self.keys = keys.take(self.firsts)
        """Each key once."""

    def namings(self, key: str) -> list[Naming]:
        places = self.by_key.find(code_of(key.split())) if key else []
        return [Naming(self.iris[at], self.texts[at], self._hows[at]) for at in places]

    def first_class(self, row: int) -> OntologyClass:
        """The first class that has one of the `keys`."""
        return self._ontology.classes[self.iris[self.firsts[row]]]

    def first_class_numbers(self) -> Numbers:
        """For each of the `keys`, a number that stands for its first class."""
        return np.fromiter(map(hash, self.iris), np.int64, len(self.iris))[self.firsts]

    def classes_ending_in(self, word: str) -> set[str]:
        """The first class of each longer key whose last word this is."""
        positions = self.keys.positions(word)
        rows = self.keys.rows_at(positions)
        closes = (positions + 1 == self.keys.starts[rows + 1]) & (positions > self.keys.starts[rows])
        return {self.iris[first] for first in self.firsts[rows[closes]].tolist()}

    def has_spelling(self, phrase: str) -> bool:
        return any(naming.text == phrase for naming in self.namings(name_key(phrase)))

    def is_reserved(self, phrase: str) -> bool:
        """Whether it names an obsolete class, an unreviewed candidate, a property or an individual."""
        forms, by_key = self._reserved
        key = name_key(phrase)
        return any(forms.text(row) in (key, normalise(phrase)) for row in by_key.find(code_of(key.split())))

    @cached_property
    def _reserved(self) -> tuple[WordRows, Lookup]:
        ontology = self._ontology
        groups = _not_live(ontology), ontology.properties.values(), ontology.individuals.values()
        texts = [text for group in groups for entry in group for text in _former_spellings(entry)]
        texts += [name.text for entry in ontology.live.values() for name in entry.candidate_synonyms]
        forms = normal_forms("reserved names", texts, ontology, self._run)
        return forms, Lookup(forms.changed(lower).codes())


@lru_cache(maxsize=1 << 18)  # An edit leaves the phrases as they were.
def name_key(text: str) -> str:
    return normalise(text).lower()


def breaks_at_of(keys: WordRows) -> Flags:
    """The positions at which `key.split(" of ")` would cut."""
    is_break: Flags = keys.flags("of".__eq__)[keys.numbers] & (keys.before() > 0) & (keys.after() > 0)
    for at in np.flatnonzero(is_break[1:] & is_break[:-1]).tolist():
        is_break[at + 1] = not is_break[at]
    return is_break


def _namings(ontology: Ontology, run: Run) -> Iterator[tuple[str, str, str]]:
    in_capitals = _is_in_capitals(ontology)
    for entry in in_steps(ontology.live.values(), _STAGE, run):
        iri, names = entry.iri, entry.names
        for name in names:
            if _is_spelling(name, names):
                text = (name.text.lower() if in_capitals else name.text).removeprefix("the ")
                yield iri, text, "label" if name.scope == "label" else "synonym"
        if entry.label.endswith(")") and (bare := _unqualified(entry, ontology)):
            yield iri, bare, "unqualified"
    for entry in _not_live(ontology):
        if len(entry.replaced_by) == 1 and entry.replaced_by[0] in ontology.live:
            for text in _former_spellings(entry):
                yield entry.replaced_by[0], text, "replaced"


def _not_live(ontology: Ontology) -> list[OntologyClass]:
    return [entry for entry in ontology.classes.values() if entry.deprecated or entry.candidate]


def _is_in_capitals(ontology: Ontology) -> bool:
    """Some vocabularies write every label in capitals, and then capitals do not mark acronyms."""
    classes = ontology.live.values()
    return all(c.label.isupper() for c in classes if c.names) and any(len(c.label) > 5 for c in classes)


def _is_spelling(name: Name, names: Sequence[Name]) -> bool:
    """Some ontologies repeat each acronym in lower case, which would make "cold" mean "COLD"."""
    text, scope, _, _ = name
    if scope != "exact" or len(text) > _LONGEST_ACRONYM:
        return scope in ("label", "exact")
    return not any(other.text.isupper() and other.text.lower() == text for other in names)


def _former_spellings(entry: OntologyClass | Property | Individual) -> list[str]:
    return [name.text.removeprefix("obsolete ") for name in entry.names if _is_spelling(name, entry.names)]


def _unqualified(entry: OntologyClass, ontology: Ontology) -> str | None:
    """The label less a bracket that only names its parent: "lime (fruit)", but not "fig (dried)"."""
    if not (match := _QUALIFIED.fullmatch(entry.label)):
        return None
    kinds = (ontology.classes[parent].label.partition("(")[0] for parent in ontology.parents(entry.iri))
    names_a_parent = any(f" {name_key(kind)}".endswith(f" {name_key(match[2])}") for kind in kinds)
    return match[1] if names_a_parent else None
