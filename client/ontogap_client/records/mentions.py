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
class TokenAccuracy:
    """Agreement word by word, over the words that are labelled or were given a class."""

    f1: float
    jaccard: float
    """The mean Jaccard similarity of the subsumers of a word's class and of its labelled class."""


@dataclass(frozen=True, kw_only=True)
class Accuracy:
    """Agreement with labelled mentions. A mention is right if its span and its class both are."""

    labelled: int
    found: int
    right: int
    precision: float
    recall: float
    f1: float
    tokens: TokenAccuracy | None = None
    top_two: TokenAccuracy | None = None
    """The same, with the better of each word's two best guesses. Only a model makes a second guess."""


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


@dataclass(frozen=True, kw_only=True)
class Training:
    version: int = 1
    model: str
    """The file that was written."""
    documents: int
    mentions: int
    classes: int
    held_back: list[str]
    """The documents that the network never learned from, on which the two accuracies were measured."""
    untrained: Accuracy
    trained: Accuracy
    epochs: int
    device: str
    warnings: list[str]
