"""Many short texts as arrays of word numbers, so that a million take little memory and no loop in Python.

A row is found by its code: a 64-bit number made from its words' hashes. Hashes differ from one process to
the next, so codes are never stored, and nothing may depend on their order.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, count, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint64]
Flags = NDArray[np.bool_]
Numbers = NDArray[np.signedinteger[Any]]

BASE = 0x9E3779B97F4A7C15
"""A row's code is a polynomial in this odd number."""
_MASK = 2**64 - 1
_MOST_BUCKET_BITS = 21


def code_of(words: Iterable[str]) -> int:
    code = 0
    for word in words:
        code = (code * BASE + hash(word)) & _MASK
    return code


def bag_code_of(words: Iterable[str]) -> int:
    """A code in which the order of the words counts for nothing."""
    return sum(map(hash, words)) & _MASK


def within(codes: Codes, groups: Numbers) -> Codes:
    """Codes that are equal only within a group."""
    grouped: Codes = codes * np.uint64(BASE) + groups.astype(np.uint64)
    return grouped


@dataclass(frozen=True, eq=False)
class WordRows:
    words: list[str]
    """The vocabulary. It may hold words that no row has."""
    numbers: NDArray[np.int32]
    """The words of all rows, one after the other. A place in this array is a word's position."""
    starts: Numbers
    """The position at which each row starts, and the end of the last."""

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]]) -> "WordRows":
        vocabulary: defaultdict[str, int] = defaultdict(count().__next__)
        numbers, starts, number_of = array("i"), array("q", [0]), vocabulary.__getitem__
        for row in rows:
            numbers.extend(map(number_of, row))
            starts.append(len(numbers))
        return cls(list(vocabulary), np.array(numbers, np.int32), np.array(starts, np.int64))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __add__(self, other: "WordRows") -> "WordRows":
        words, theirs = self.words, other.numbers
        if other.words is not words:
            words, numbers = _vocabulary([*words, *other.words])
            theirs = numbers[len(self.words) :][theirs]
        starts = np.concatenate([self.starts, other.starts[1:] + len(self.numbers)])
        return WordRows(words, np.concatenate([self.numbers, theirs]), starts)

    def row(self, row: int) -> list[str]:
        numbers = self.numbers[self.starts[row] : self.starts[row + 1]]
        return list(map(self.words.__getitem__, numbers.tolist()))

    def text(self, row: int) -> str:
        return " ".join(self.row(row))

    def texts(self) -> list[str]:
        words = list(map(self.words.__getitem__, self.numbers.data))
        return [" ".join(words[start:stop]) for start, stop in pairwise(self.starts.data)]

    @property
    def sizes(self) -> Numbers:
        return np.diff(self.starts)

    def for_each_word(self, values: NDArray[Any]) -> NDArray[Any]:
        """Each row's value, at each of its positions."""
        return np.repeat(values, self.sizes)

    def before(self) -> Numbers:
        """For each position, how many words of its row come before it."""
        starts = self.for_each_word(self.starts[:-1].astype(np.int32))
        counts: Numbers = np.arange(len(self.numbers), dtype=np.int32) - starts
        return counts

    def after(self) -> Numbers:
        """For each position, how many words of its row come after it."""
        stops = self.for_each_word(self.starts[1:].astype(np.int32))
        counts: Numbers = stops - np.arange(1, len(self.numbers) + 1, dtype=np.int32)
        return counts

    def rows_at(self, positions: Numbers) -> Numbers:
        return np.searchsorted(self.starts, positions, "right") - 1

    def flags(self, test: Callable[[str], object]) -> Flags:
        """Whether each word of the vocabulary passes."""
        return np.fromiter(map(test, self.words), np.bool_, len(self.words))

    def take(self, rows: Numbers) -> "WordRows":
        firsts = self.starts[rows]
        sizes = self.starts[1:][rows] - firsts
        starts = np.concatenate([[0], np.cumsum(sizes)])
        positions = np.repeat(firsts - starts[:-1], sizes)
        positions += np.arange(len(positions))
        return WordRows(self.words, self.numbers[positions], starts)

    def where(self, kept: Flags) -> "WordRows":
        """The same rows, with only the words at these positions."""
        return WordRows(self.words, self.numbers[kept], _running_totals(kept, np.int64)[self.starts])

    def changed(self, change: Callable[[str], str]) -> "WordRows":
        """The same rows, with each word changed."""
        words, numbers = _vocabulary(list(map(change, self.words)))
        return WordRows(words, numbers[self.numbers], self.starts)

    def renumbered(self) -> "WordRows":
        """As `of` would number them: by first use."""
        size = len(self.numbers)
        firsts = np.full(len(self.words), size)
        np.minimum.at(firsts, self.numbers, np.arange(size))
        used = self.numbers[np.sort(firsts[firsts < size])]
        numbers = np.zeros(len(self.words), np.int32)
        numbers[used] = np.arange(len(used))
        return WordRows(list(map(self.words.__getitem__, used.data)), numbers[self.numbers], self.starts)

    def hashes(self) -> Codes:
        """The code of each word of the vocabulary."""
        return np.fromiter(map(hash, self.words), np.int64, len(self.words)).view(np.uint64)

    def codes(self) -> Codes:
        """`code_of` each row."""
        powers = accumulate(
            range(self.sizes.max(initial=0)), lambda power, _: power * BASE & _MASK, initial=1
        )
        terms = self.hashes()[self.numbers]
        terms *= np.fromiter(powers, np.uint64)[self.after()]
        return self._sums(terms)

    def bag_codes(self) -> Codes:
        """`bag_code_of` each row."""
        return self._sums(self.hashes()[self.numbers])

    def _sums(self, terms: Codes) -> Codes:
        return np.diff(_running_totals(terms, np.uint64)[self.starts])

    @cached_property
    def uses(self) -> dict[str, int]:
        """How often each word occurs, if it does."""
        counts = np.bincount(self.numbers, minlength=len(self.words)).tolist()
        return {word: times for word, times in zip(self.words, counts, strict=True) if times}

    def positions(self, word: str) -> Numbers:
        """Where it occurs, in order."""
        vocabulary, positions, starts = self._concordance
        found = vocabulary.find(code_of([word]))
        return positions[starts[found[0]] : starts[found[0] + 1]] if found else positions[:0]

    def occurrences(self, words: Sequence[str]) -> Numbers:
        """The positions at which these words start to follow one another within a row, in order."""
        places = list(map(self.positions, words))
        rarest = min(range(len(words)), key=lambda at: len(places[at]))
        firsts = places[rarest] - rarest
        if len(words) > 1:
            firsts = firsts[self.rows_at(firsts) == self.rows_at(firsts + len(words) - 1)]
            for at, positions in enumerate(places):
                firsts = firsts[self.numbers[firsts + at] == self.numbers[positions[:1]]]
        return firsts

    @cached_property
    def _concordance(self) -> tuple["Lookup", Numbers, Numbers]:
        cells = self.numbers.astype(np.int64) << 32
        cells |= np.arange(len(cells))
        cells.sort()
        starts = np.searchsorted(cells, np.arange(len(self.words) + 1) << 32)
        return Lookup(self.hashes()), cells.astype(np.int32), starts


class Lookup:
    """The places in an array of codes at which each code stands."""

    def __init__(self, codes: Codes) -> None:
        order = np.argsort(codes)
        # A last entry, which no code exceeds, spares every search a check of its bounds.
        self._codes = np.append(codes[order], np.uint64(_MASK)).data
        self._places = np.append(order, -1).astype(np.int32).data
        self._shift = 64 - min(len(codes).bit_length() + 1, _MOST_BUCKET_BITS)
        sizes = np.bincount((codes >> self._shift).view(np.int64), minlength=1 << 64 - self._shift)
        self._buckets = _running_totals(sizes, np.int32).data
        """Where the codes with the same leading bits start. Most buckets hold one code or none."""

    def find(self, code: int) -> list[int]:
        """In rising order."""
        bucket = code >> self._shift
        first, stop = self._buckets[bucket], self._buckets[bucket + 1]
        if first == stop:
            return []
        first = bisect_left(self._codes, code, first, stop)
        return sorted(self._places[first : bisect_right(self._codes, code, first, stop)])

    def find_any(self, codes: Codes) -> Numbers:
        """For each code, one of its places, or -1."""
        known = np.asarray(self._codes)
        at = np.asarray(self._buckets).take((codes >> self._shift).view(np.int64))
        behind = np.flatnonzero(known.take(at) < codes)
        at[behind] = np.searchsorted(known, codes[behind])
        return np.where(known.take(at) == codes, np.asarray(self._places).take(at), -1)


def first_of_each(values: Codes) -> Numbers:
    """The place at which each distinct value first stands, in rising order."""
    order = np.argsort(values)  # Several times quicker than the stable sort of `np.unique`.
    return np.sort(np.minimum.reduceat(order, np.flatnonzero(is_new(values[order]))))


def is_new(values: NDArray[Any]) -> Flags:
    """Whether each value differs from the one before it."""
    flags = np.ones(len(values), np.bool_)
    flags[1:] = values[1:] != values[:-1]
    return flags


def _running_totals(values: NDArray[Any], kind: type) -> NDArray[Any]:
    totals: NDArray[Any] = np.zeros(len(values) + 1, kind)
    np.cumsum(values, out=totals[1:])
    return totals


def _vocabulary(words: list[str]) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct words, and each word's number among them."""
    vocabulary: defaultdict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(vocabulary.__getitem__, words), np.int32, len(words))
    return list(vocabulary), numbers
