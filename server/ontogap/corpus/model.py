"""A corpus as plain text. Nothing that uses it knows a file format."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ontogap.cache import digest


class Document(NamedTuple):
    name: str
    """Unique within its corpus."""
    text: str
    """Every offset counts code points of this string."""


@dataclass(frozen=True, eq=False)
class Corpus:
    source: str
    """What messages call it."""
    documents: Sequence[Document]
    warnings: tuple[str, ...] = ()

    @property
    def names(self) -> Sequence[str]:
        return [document.name for document in self.documents]

    @property
    def texts(self) -> Sequence[str]:
        return [document.text for document in self.documents]

    @cached_property
    def digest(self) -> str:
        return digest(*(part for document in self.documents for part in document))
