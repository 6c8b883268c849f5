"""An ontology's names, looked up by key."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ontogap.corpus.normalise import normalise
from ontogap.matching.name_words import NameWords, lower, name_words, normal_forms
from ontogap.matching.word_rows import Flags, Lookup, Numbers, WordRows, code_of, first_of_each, is_new
from ontogap.ontology.model import Individual, Name, Ontology, OntologyClass, Property
from ontogap.run import Run

_LONGEST_ACRONYM = 5
_QUALIFIED = re.compile(r"([^()]+) \(([^()]+)\)")


class Naming(NamedTuple):
    iri: str
    text: str
    how: str
    """One of: label, synonym, unqualified (a label less its bracket), replaced (an obsolete class's)."""


class _Other(NamedTuple):
    """A naming that is not a live class's name as it is written."""

    after: int
    """The row of the name that it follows."""
    bearer: int
    text: str
    how: str


class NameIndex:
    """Labels and exact synonyms only: a broad, narrow or related synonym may well be a missing class.

    Keys are in lower case throughout, so whoever cares about acronyms compares the spellings.
    """

    def __init__(self, ontology: Ontology, run: Run) -> None:
        # It outlives the job that built it, whose progress callback may since have cancelled that job.
        self._ontology, self._run = ontology, Run(run.cache)
        self._names = names = name_words(ontology, run)
        as_written, altered = _spellings(names)
        self._others = [*altered, *_unqualified_labels(ontology, names), *_replaced_names(ontology, names)]
        texts = [other.text for other in self._others]
        after, bearers = np.array([other[:2] for other in self._others], np.int32).reshape(-1, 2).T
        order = np.argsort(np.concatenate([as_written, after]), kind="stable")
        self._rows = np.concatenate([as_written, len(names.texts) + np.arange(len(texts))])[order]
        """The row of each naming among the names, which go on into the others."""
        self.bearers = np.concatenate([names.owners[as_written], bearers])[order]
        """The place of each naming's class among the live ones."""
        other_keys = normal_forms("other spellings", texts, ontology, run).changed(lower)
        self.naming_keys = (names.keys + other_keys).take(self._rows)
        codes = self.naming_keys.codes()
        self.by_key = Lookup(codes)
        firsts = first_of_each(codes)
        self.firsts = firsts[self.naming_keys.sizes[firsts] > 0]
        """For each of the `keys`, the place of its first naming."""
        self.keys = self.naming_keys.take(self.firsts)
        """Each key once."""

    def namings(self, key: str) -> list[Naming]:
        """Those of live classes in IRI order, and then those of obsolete ones."""
        return list(map(self._naming, self.by_key.find(code_of(key.split())))) if key else []

    def _naming(self, place: int) -> Naming:
        names, row = self._names, self._rows[place]
        iri = names.classes[self.bearers[place]].iri
        if row < len(names.texts):
            return Naming(iri, names.texts[row], _how(names.names[row]))
        return Naming(iri, *self._others[row - len(names.texts)][2:])

    def first_texts(self) -> list[str]:
        """The first spelling of each of the `keys`."""
        texts = self._names.texts + [other.text for other in self._others]
        return list(map(texts.__getitem__, self._rows[self.firsts].data))

    def first_class(self, row: int) -> OntologyClass:
        """The first class that has one of the `keys`."""
        entry: OntologyClass = self._names.classes[self.bearers[self.firsts[row]]]
        return entry

    def classes_ending_in(self, word: str) -> set[str]:
        """The first class of each longer key whose last word this is."""
        positions = self.keys.positions(word)
        rows = self.keys.rows_at(positions)
        closes = (positions + 1 == self.keys.starts[rows + 1]) & (positions > self.keys.starts[rows])
        return {
            self._names.classes[bearer].iri for bearer in self.bearers[self.firsts[rows[closes]]].tolist()
        }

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


def _spellings(names: NameWords) -> tuple[Numbers, list[_Other]]:
    """The rows of the names that count as they are written, and the names that count once altered."""
    counts, keys, in_capitals = names.is_exact.copy(), names.keys, _is_in_capitals(names.classes)
    lengths = np.fromiter(map(len, names.texts), np.intp, len(counts))
    for row in np.flatnonzero(counts & (lengths <= _LONGEST_ACRONYM)).tolist():
        counts[row] = _is_spelling(names.names[row], names.classes[names.owners[row]].names)
    with_article = keys.rows_at(np.flatnonzero(keys.flags("the".__eq__)[keys.numbers] & (keys.before() == 0)))
    altered = []
    for row in range(len(counts)) if in_capitals else with_article.tolist():
        name = names.names[row]
        text = (name.text.lower() if in_capitals else name.text).removeprefix("the ")
        if counts[row] and text != name.text:
            counts[row] = False
            altered.append(_Other(row, names.owners[row], text, _how(name)))
    return np.flatnonzero(counts), altered


def _unqualified_labels(ontology: Ontology, names: NameWords) -> Iterator[_Other]:
    labels = np.flatnonzero(is_new(names.owners)).tolist()
    for row, following in pairwise([*labels, len(names.texts)]):
        if names.texts[row].endswith(")"):
            bearer = names.owners[row]
            if bare := _unqualified(names.classes[bearer], ontology):
                yield _Other(following - 1, bearer, bare, "unqualified")


def _replaced_names(ontology: Ontology, names: NameWords) -> Iterator[_Other]:
    for entry in _not_live(ontology):
        if len(entry.replaced_by) == 1 and entry.replaced_by[0] in ontology.live:
            bearer = bisect_left(names.classes, entry.replaced_by[0], key=attrgetter("iri"))
            yield from (
                _Other(len(names.texts), bearer, text, "replaced") for text in _former_spellings(entry)
            )


def _how(name: Name) -> str:
    return "label" if name.scope == "label" else "synonym"


def _not_live(ontology: Ontology) -> list[OntologyClass]:
    return [entry for entry in ontology.classes.values() if entry.deprecated or entry.candidate]


def _is_in_capitals(classes: Sequence[OntologyClass]) -> bool:
    """Some vocabularies write every label in capitals, and then capitals do not mark acronyms."""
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
