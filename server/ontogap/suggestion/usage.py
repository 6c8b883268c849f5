"""How an ontology's own names and definitions use the words and terms of a corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ontogap.corpus.terms import head_word
from ontogap.matching.names import name_key
from ontogap.ontology.model import OntologyClass


@dataclass(frozen=True)
class Usage:
    """Each count is a number of classes. Keys are in lower case."""

    heads: Counter[str] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)
    terms_in_names: Counter[str] = field(default_factory=Counter)
    terms_in_definitions: Counter[str] = field(default_factory=Counter)
    loose_names: set[str] = field(default_factory=set)
    """The broad, narrow and related synonyms."""


class UsageCounter:
    def __init__(self, term_keys: Iterable[str]) -> None:
        # A trie of words, in which None leads to the key of the term that ends there.
        self._trie: dict[str | None, Any] = {}
        for key in map(str.lower, term_keys):
            node = self._trie
            for word in key.split():
                node = node.setdefault(word, {})
            node[None] = key

    def count(self, classes: Iterable[OntologyClass]) -> Usage:
        usage = Usage()
        for entry in classes:
            keys = [name_key(name.text) for name in entry.names]
            usage.loose_names.update(
                name_key(n.text) for n in entry.names if n.scope not in ("label", "exact")
            )
            usage.heads.update(set(map(head_word, keys)))
            usage.words.update({word for key in keys for word in key.split()})
            usage.terms_in_names.update({term for key in keys for term in self._terms_in(key)})
            usage.terms_in_definitions.update(set(self._terms_in(name_key(entry.definition))))
        return usage

    def _terms_in(self, key: str) -> Iterator[str]:
        words = key.split()
        for end, word in enumerate(words, 1):
            node = self._trie.get(word)
            while node:
                if None in node:
                    yield node[None]
                node = node.get(words[end]) if end < len(words) else None
                end += 1
