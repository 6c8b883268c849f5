"""What one file says, whatever its syntax. Nothing is yet sorted, chosen or checked."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress, filterfalse
from operator import ne, not_
from typing import Any, Literal

from ontogap.ontology.marks import CANDIDATE_CONFIDENCE, CANDIDATE_SYNONYMS
from ontogap.ontology.model import Name, Relation
from ontogap.ontology.reading.obo_ids import iri_like
from ontogap.ontology.vocabulary import (
    ALTERNATIVE_ID,
    COMMENTS,
    DEFINED_BY,
    DEFINITIONS,
    DEPRECATED,
    IMPORTED_FROM,
    NAME_SCOPES,
    REPLACEMENTS,
    SUPERSEDED_BY,
)

MAX_DISJOINT_GROUP = 1_000
"""A larger group is left out, since its pairs grow with the square of its size."""

PropertyKind = Literal["object", "data", "annotation"]

ANNOTATIONS = (
    *NAME_SCOPES,
    *DEFINITIONS,
    *COMMENTS,
    DEPRECATED,
    *REPLACEMENTS,
    ALTERNATIVE_ID,
    IMPORTED_FROM,
    DEFINED_BY,
    CANDIDATE_CONFIDENCE,
    *CANDIDATE_SYNONYMS,
)
"""The properties that `Facts.annotate` has a use for."""


Text = tuple[str, str, str]
"""A definition or a comment, its language and its property."""


def _table() -> Any:
    return defaultdict(list)


@dataclass
class Facts:
    """Each table is keyed by the IRI of an entity."""

    iri: str = ""
    version_iri: str = ""
    imports: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    classes: set[str] = field(default_factory=set)
    properties: dict[str, PropertyKind] = field(default_factory=dict)
    individuals: set[str] = field(default_factory=set)
    imported: set[str] = field(default_factory=set)
    borrowed: set[str] = field(default_factory=set)
    deprecated: set[str] = field(default_factory=set)
    candidates: set[str] = field(default_factory=set)
    retired: set[str] = field(default_factory=set)

    names: defaultdict[str, list[Name]] = field(default_factory=_table)
    candidate_synonyms: defaultdict[str, list[Name]] = field(default_factory=_table)
    definitions: defaultdict[str, list[Text]] = field(default_factory=_table)
    comments: defaultdict[str, list[Text]] = field(default_factory=_table)
    parents: defaultdict[str, list[str]] = field(default_factory=_table)
    unions: defaultdict[str, list[str]] = field(default_factory=_table)
    """The classes that are defined as a union with this one in it."""
    relations: defaultdict[str, list[Relation]] = field(default_factory=_table)
    disjoint: defaultdict[str, list[str]] = field(default_factory=_table)
    replaced_by: defaultdict[str, list[str]] = field(default_factory=_table)
    defined_by: defaultdict[str, list[str]] = field(default_factory=_table)
    superproperties: defaultdict[str, list[str]] = field(default_factory=_table)
    domains: defaultdict[str, list[str]] = field(default_factory=_table)
    ranges: defaultdict[str, list[str]] = field(default_factory=_table)
    types: defaultdict[str, list[str]] = field(default_factory=_table)

    def annotate(self, property: str, rows: Iterable[tuple[str, str, str | None]]) -> None:
        """Take in uses of one property: each an entity, a text or an IRI, and a language."""
        if scope := NAME_SCOPES.get(property) or CANDIDATE_SYNONYMS.get(property):
            names = self.names if property in NAME_SCOPES else self.candidate_synonyms
            for iri, text, language in rows:
                names[iri].append(tuple.__new__(Name, (text, scope, language or "", property)))
        elif property in DEFINITIONS or property in COMMENTS:
            texts = self.definitions if property in DEFINITIONS else self.comments
            for iri, text, language in rows:
                texts[iri].append((text, language or "", property))
        elif property == DEPRECATED:
            self.deprecated.update(iri for iri, flag, _ in rows if flag.strip().lower() in ("true", "1"))
        elif property in REPLACEMENTS:
            for iri, successor, _ in rows:
                self.replaced_by[iri].append(iri_like(iri, successor))
                if property in SUPERSEDED_BY:
                    self.deprecated.add(iri)
        elif property == ALTERNATIVE_ID:
            self.retired.update(iri_like(iri, identifier) for iri, identifier, _ in rows)
        elif property == IMPORTED_FROM:
            self.borrowed.update(iri for iri, _, _ in rows)
        elif property == DEFINED_BY:
            for iri, source, _ in rows:
                self.defined_by[iri].append(source)
        elif property == CANDIDATE_CONFIDENCE:
            self.candidates.update(iri for iri, _, _ in rows)

    def add_disjoint(self, classes: list[str]) -> None:
        for iri in classes if len(classes) <= MAX_DISJOINT_GROUP else ():
            self.disjoint[iri] += (other for other in classes if other != iri)

    def absorb(self, imported: "Facts") -> None:
        """Add what an imported file says. The IRI and the imports stay this file's."""
        self.warnings += imported.warnings
        for name, theirs in vars(imported).items():
            ours = getattr(self, name)
            if isinstance(theirs, defaultdict):
                # The lists are shared, so none may change from here on.
                both = {iri: ours[iri] + theirs[iri] for iri in ours.keys() & theirs.keys()}
                ours.update(theirs)
                ours.update(both)
            elif isinstance(theirs, set | dict):
                ours.update(theirs)

    def differences(self, other: "Facts") -> set[str]:
        """The entities of which the two say different things."""
        iris: set[str] = set()
        for ours, theirs in zip(vars(self).values(), vars(other).values(), strict=True):
            if isinstance(ours, dict):
                iris.update(compress(ours, map(ne, ours.values(), map(theirs.get, ours))))
                iris.update(filterfalse(ours.__contains__, theirs))
            elif isinstance(ours, set):
                iris |= ours ^ theirs
        return iris

    def referring_to(self, classes: set[str]) -> set[str]:
        """The entities that have one of these as a parent, a relation's target or a disjoint class."""
        found = {iri for iri, own in self.relations.items() for _, target in own if target in classes}
        for table in (self.parents, self.unions, self.disjoint):
            found.update(compress(table, map(not_, map(classes.isdisjoint, table.values()))))
        return found
