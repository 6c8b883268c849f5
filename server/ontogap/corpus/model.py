"""A corpus as plain text. Nothing that uses it knows a file format."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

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
    """Those that were loaded lie in a temporary file. Go through them, and keep no list of them."""
    warnings: tuple[str, ...] = ()

    @cached_property
    def names(self) -> Sequence[str]:
        return [document.name for document in self.documents]

    @property
    def texts(self) -> Sequence[str]:
        return _Texts(self.documents)

    @cached_property
    def digest(self) -> str:
        hasher = hashlib.sha256()
        for document in self.documents:
            hasher.update(digest(*document).encode())
        return hasher.hexdigest()


@dataclass(frozen=True)
class _Texts(Sequence[str]):
    documents: Sequence[Document]

    def __len__(self) -> int:
        return len(self.documents)

    def __getitem__(self, index: Any) -> Any:
        found = self.documents[index]
        return _Texts(found) if isinstance(index, slice) else found.text

    def __iter__(self) -> Iterator[str]:
        return (document.text for document in self.documents)
