"""The classes and properties that mean the same in two ontologies."""

from dataclasses import dataclass
from typing import Literal

Method = Literal["learned", "oaann", "alion", "sparse"]
EntityKind = Literal["class", "object property", "data property"]


@dataclass(frozen=True, kw_only=True)
class Pair:
    """An entity of the first ontology, and its equivalent in the second."""

    kind: EntityKind
    first: str
    first_label: str
    second: str
    second_label: str
    confidence: float
    reason: str


@dataclass(frozen=True, kw_only=True)
class Agreement:
    """How the pairs compare with a reference alignment."""

    expected: int
    found: int
    right: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, kw_only=True)
class Alignment:
    version: int = 1
    first: str
    second: str
    """What the ontologies are called: their paths, as given."""
    first_iri: str
    second_iri: str
    method: Method
    weights: dict[str, float]
    """What the method learned from these two ontologies."""
    pairs: list[Pair]
    """Surest first. No entity is in two of them."""
    removed: list[Pair]
    """Left out to keep classes satisfiable. Each one's reason names the clash."""
    similar: list[Pair] | None = None
    """Present when a class was named: its likeliest partners, best first."""
    agreement: Agreement | None = None
    """Present when a reference was given."""
    unsatisfiable: list[str] | None = None
    """Present after a check: the classes that HermiT finds unsatisfiable only once the pairs are added."""
    warnings: list[str]
