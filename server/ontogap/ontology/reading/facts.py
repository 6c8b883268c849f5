"""What one file says, whatever its syntax. Nothing is yet sorted, chosen or checked."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ontogap.ontology.marks import CANDIDATE_CONFIDENCE, CANDIDATE_SYNONYMS
from ontogap.ontology.model import Name, Relation
from ontogap.ontology.reading.obo_ids import iri_like
from ontogap.ontology.vocabulary import (
    ALTERNATIVE_ID,
    COMMENTS,
    DEFINITIONS,
    DEPRECATED,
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
    CANDIDATE_CONFIDENCE,
    *CANDIDATE_SYNONYMS,
)
"""The properties that `Facts.annotate` has a use for."""


class Text(NamedTuple):
    text: str
    language: str = ""
    property: str = ""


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
    deprecated: set[str] = field(default_factory=set)
    candidates: set[str] = field(default_factory=set)
    retired: set[str] = field(default_factory=set)

    names: defaultdict[str, list[Name]] = field(default_factory=_table)
    candidate_synonyms: defaultdict[str, list[Name]] = field(default_factory=_table)
    definitions: defaultdict[str, list[Text]] = field(default_factory=_table)
    comments: defaultdict[str, list[Text]] = field(default_factory=_table)
    parents: defaultdict[str, list[str]] = field(default_factory=_table)
    relations: defaultdict[str, list[Relation]] = field(default_factory=_table)
    disjoint: defaultdict[str, list[str]] = field(default_factory=_table)
    replaced_by: defaultdict[str, list[str]] = field(default_factory=_table)
    superproperties: defaultdict[str, list[str]] = field(default_factory=_table)
    domains: defaultdict[str, list[str]] = field(default_factory=_table)
    ranges: defaultdict[str, list[str]] = field(default_factory=_table)
    types: defaultdict[str, list[str]] = field(default_factory=_table)

    def annotate(self, iri: str, property: str, value: str, language: str = "") -> None:
        """Take in one annotation, whose value is text or an IRI, or drop it if it is of no use."""
        if property in NAME_SCOPES:
            self.names[iri].append(Name(value, NAME_SCOPES[property], language, property))
        elif property in DEFINITIONS:
            self.definitions[iri].append(Text(value, language, property))
        elif property in COMMENTS:
            self.comments[iri].append(Text(value, language, property))
        elif property == DEPRECATED and value.strip().lower() in ("true", "1"):
            self.deprecated.add(iri)
        elif property in REPLACEMENTS:
            self.replaced_by[iri].append(iri_like(iri, value))
            if property in SUPERSEDED_BY:
                self.deprecated.add(iri)
        elif property == ALTERNATIVE_ID:
            self.retired.add(iri_like(iri, value))
        elif property == CANDIDATE_CONFIDENCE:
            self.candidates.add(iri)
        elif property in CANDIDATE_SYNONYMS:
            self.candidate_synonyms[iri].append(Name(value, CANDIDATE_SYNONYMS[property], language, property))

    def add_disjoint(self, classes: list[str]) -> None:
        for iri in classes if len(classes) <= MAX_DISJOINT_GROUP else ():
            self.disjoint[iri] += (other for other in classes if other != iri)

    def absorb(self, imported: "Facts") -> None:
        """Add what an imported file says. The IRI and the imports stay this file's."""
        self.warnings += imported.warnings
        for name, theirs in vars(imported).items():
            ours = getattr(self, name)
            if isinstance(theirs, defaultdict):
                for iri, values in theirs.items():
                    ours[iri] += values
            elif isinstance(theirs, set | dict):
                ours.update(theirs)
