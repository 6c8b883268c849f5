"""Suggested classes and synonyms, and the author's decisions about them."""

from dataclasses import dataclass, field
from typing import Literal

from ontogap_client.records.coverage import Coverage

SUGGESTIONS_VERSION = 1
DECISIONS_VERSION = 1

Kind = Literal["class", "synonym"]
SynonymScope = Literal["exact", "narrow", "broad", "related"]
ReuseWay = Literal["iri", "mapping", "no"]


@dataclass(frozen=True, kw_only=True)
class Reuse:
    """A class of another ontology that means the same as a suggested one."""

    iri: str
    label: str = ""
    definition: str = ""
    source: str = ""
    """That ontology's IRI, or else the name of its file."""
    how: ReuseWay = "iri"
    """What accepting does: take this IRI, mint a class that is mapped to it, or mint a plain class."""


@dataclass(frozen=True, kw_only=True)
class Neighbour:
    """An existing class, and how alike its nearest name is."""

    iri: str
    label: str
    similarity: float


@dataclass(frozen=True, kw_only=True)
class Parent:
    iri: str | None
    """None when the parent is itself a suggestion: `label` is then that suggestion's label."""
    label: str
    confidence: float
    reason: str


@dataclass(frozen=True, kw_only=True)
class Example:
    """A sentence of the corpus. Offsets count code points from the start of the document."""

    document: str
    start: int
    end: int
    sentence: str
    sentence_start: int
    """The phrase is `sentence[start - sentence_start : end - sentence_start]`."""


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    kind: Kind
    label: str
    """What will be written. The author may edit it."""
    phrase: str
    """The wording in the corpus. Decisions refer to it."""
    confidence: float
    decision: Literal["accept", "reject"] | None = None
    parents: list[Parent] = field(default_factory=list)
    """Best first. A class is written under the first one that exists or is written with it."""
    synonym_of: Neighbour | None = None
    scope: SynonymScope | None = None
    definition: str = ""
    """The author's own. It is never filled in from the corpus."""
    definition_source: str = ""
    count: int = 0
    documents: int = 0
    variants: list[str] = field(default_factory=list)
    """The other spellings in the corpus."""
    abbreviations: list[str] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    defining_sentence: Example | None = None
    nearest: list[Neighbour] = field(default_factory=list)
    reuse: Reuse | None = None


@dataclass(frozen=True, kw_only=True)
class Suggestions:
    """Classes, then synonyms, each best first. Those already accepted follow the undecided ones."""

    version: int = SUGGESTIONS_VERSION
    coverage: Coverage
    suggestions: list[Suggestion]
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Placement:
    label: str
    parents: list[Parent]


@dataclass(frozen=True, kw_only=True)
class Placements:
    placements: list[Placement]
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Decision:
    """One line of the decision log. The last line about a phrase wins, and "undecided" takes one back."""

    version: int = DECISIONS_VERSION
    phrase: str
    decision: Literal["accept", "reject", "undecided"]
    kind: Kind = "class"
    label: str = ""
    """What to write, if that is not the phrase."""
    parent: str = ""
    """An IRI, or the label of another accepted class."""
    synonym_of: str = ""
    """The IRI of the class that gets the synonym."""
    scope: SynonymScope | None = None
    definition: str = ""
    definition_source: str = ""
    abbreviations: list[str] = field(default_factory=list)
    """Written as synonyms of the new class."""
    reuse: Reuse | None = None
    time: str = ""
    """ISO 8601, in UTC."""


@dataclass(frozen=True, kw_only=True)
class Logged:
    """What was appended to a log."""

    decisions: list[Decision]
    labels: dict[str, str]
    """The label of each class that the decisions name, by IRI."""
    log: str
    warnings: list[str] = field(default_factory=list)
