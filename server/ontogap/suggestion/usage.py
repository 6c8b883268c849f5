"""How an ontology's own names and definitions use the words and terms of a corpus."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ontogap.matching.name_words import definition_words, name_words
from ontogap.matching.names import breaks_at_of
from ontogap.matching.word_rows import BASE, Lookup, Numbers, WordRows, first_of_each, is_new
from ontogap.ontology.model import Ontology
from ontogap.run import Run

_WORDS_AT_ONCE = 1 << 16


@dataclass(frozen=True)
class Usage:
    """Each count is a number of classes. Keys are in lower case."""

    heads: Counter[str]
    words: Counter[str]
    terms_in_names: Counter[str]
    terms_in_definitions: Counter[str]
    loose_names: set[str]
    """The broad, narrow and related synonyms."""


def usage_of(ontology: Ontology, term_keys: Iterable[str], run: Run) -> Usage:
    names, terms = name_words(ontology, run), _Terms(term_keys)
    keys, definitions = names.keys, definition_words(ontology, run)
    owners, heads = keys.for_each_word(names.owners), _heads(keys)
    return Usage(
        _classes_with(keys.words, keys.numbers[heads], owners[heads]),
        _classes_with(keys.words, keys.numbers, owners),
        terms.count_in(keys, names.owners),
        terms.count_in(definitions, np.arange(len(definitions), dtype=np.int32)),
        set(keys.take(np.flatnonzero(~names.is_exact)).texts()),
    )


def _heads(keys: WordRows) -> Numbers:
    """The position of each key's `head_word`."""
    breaks = np.cumsum(breaks_at_of(keys), dtype=np.int32)
    is_early = breaks == breaks[keys.for_each_word(keys.starts[:-1])]
    is_index = keys.flags(lambda word: len(word) == 1 or word.isdigit())[keys.numbers]
    possible = np.flatnonzero(is_early & (~is_index | (keys.before() == 0)))
    return possible[np.roll(is_new(keys.rows_at(possible)), -1)]


def _classes_with(texts: Sequence[str], numbers: Numbers, owners: Numbers) -> Counter[str]:
    """For each text, how many distinct owners stand beside its number."""
    pairs = numbers.astype(np.int64) << 32
    pairs |= owners
    pairs.sort()
    counts = np.bincount(pairs[is_new(pairs)] >> 32)
    found = np.flatnonzero(counts)
    return Counter(dict(zip(map(texts.__getitem__, found.data), counts[found].tolist(), strict=True)))


class _Terms:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = list(dict.fromkeys(map(str.lower, keys)))
        terms = WordRows.of(map(str.split, self._keys))
        whole, hashes, sizes = Lookup(terms.codes()), terms.hashes(), terms.sizes
        self._beginnings: list[tuple[Lookup, Numbers]] = []
        """For each length: the terms' first words, and the term that just those make, or -1."""
        rows, codes = np.arange(len(terms)), np.zeros(len(terms), np.uint64)
        for at in range(sizes.max(initial=0)):
            rows, codes = rows[sizes[rows] > at], codes[sizes[rows] > at]
            codes = codes * np.uint64(BASE) + hashes[terms.numbers[terms.starts[rows] + at]]
            distinct = codes[first_of_each(codes)]
            self._beginnings.append((Lookup(distinct), whole.find_any(distinct)))

    def count_in(self, texts: WordRows, owners: Numbers) -> Counter[str]:
        """All runs of words grow together, a word at a time, for as long as they begin a term."""
        hashes, goes_on, owners = texts.hashes(), texts.after() > 0, texts.for_each_word(owners)
        terms, users = [owners[:0]], [owners[:0]]
        for start in range(0, len(owners), _WORDS_AT_ONCE):
            lasts = np.arange(start, min(start + _WORDS_AT_ONCE, len(owners)))
            codes = np.zeros(len(lasts), np.uint64)
            for beginnings, whole in self._beginnings:
                codes = codes * np.uint64(BASE) + hashes.take(texts.numbers[lasts])
                found = beginnings.find_any(codes)
                begun = np.flatnonzero(found >= 0)
                lasts, codes, term = lasts[begun], codes[begun], whole.take(found[begun])
                is_whole, grows = np.flatnonzero(term >= 0), np.flatnonzero(goes_on[lasts])
                terms.append(term[is_whole])
                users.append(owners[lasts[is_whole]])
                lasts, codes = lasts[grows] + 1, codes[grows]
        return _classes_with(self._keys, np.concatenate(terms), np.concatenate(users))
