"""Where a corpus mentions an ontology's classes."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Mention:
    document: str
    start: int
    end: int
    """Offsets count code points from 0, with the end excluded and line ends untranslated."""
    text: str
    iri: str
    label: str
    confidence: float
    how: str
    """How the text matched, such as "label", "synonym" or "abbreviation"."""


@dataclass(frozen=True, kw_only=True)
class Accuracy:
    """Agreement with labelled mentions. A mention is right if its span and its class both are."""

    labelled: int
    found: int
    right: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, kw_only=True)
class Annotations:
    version: int = 1
    ontology: str
    corpus: str
    documents: int
    mentions: list[Mention]
    accuracy: Accuracy | None = None
    """Present when labelled mentions were given."""
    warnings: list[str]
