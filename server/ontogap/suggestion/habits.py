"""Which changes of wording keep a class the same in an ontology, and which lead to another class.

A name is a bag of words here, whose code is the sum of its words' hashes: to change a word is to add and
subtract. Each table is built when it is first needed.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ontogap.matching.name_words import NameWords, name_words
from ontogap.matching.names import name_key
from ontogap.matching.word_rows import (
    BASE,
    Codes,
    Lookup,
    Numbers,
    WordRows,
    bag_code_of,
    first_of_each,
    is_new,
    within,
)
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.rewording import FILLERS, Difference

_NAMES_PAIRED = 6
_LARGEST_SWAP = 4
_IDLE_SHARE = 0.25
_REPLACEMENTS_TRIED = 30


class _Swaps(NamedTuple):
    """The ways in which two names of one class differ, each way in both directions, the commonest first."""

    by_both: Lookup
    by_dropped: Lookup
    added: WordRows
    classes: Numbers


class Habits:
    def __init__(self, ontology: Ontology, names: NameWords) -> None:
        self._ontology, self._names = ontology, names
        exact = np.flatnonzero(names.is_exact)
        self._owners, self._bags = names.owners[exact], _as_bags(names.keys.take(exact))
        self._idle_endings: dict[str, bool] = {}
        self._replacements: dict[tuple[str, ...], list[list[str]]] = {}

    def rewordings(self, words: list[str]) -> Iterator[str]:
        """The classes that the words would name after one of the ontology's own changes of wording."""
        bag = frozenset(words)
        parts = (part for size in range(4) for part in combinations(sorted(bag), size))
        codes = [
            bag_code_of(bag.difference(part).union(new)) for part in parts for new in self._swapped_for(part)
        ]
        for at in np.flatnonzero(self._named.find_any(np.array(codes, np.uint64)) >= 0).tolist():
            yield self._names.classes[self._owners[self._named.find(codes[at])[-1]]].iri

    def _swapped_for(self, part: tuple[str, ...]) -> list[list[str]]:
        if part not in self._replacements:
            commonest = self._swaps.by_dropped.find(bag_code_of(part))[:_REPLACEMENTS_TRIED]
            self._replacements[part] = list(map(self._swaps.added.row, commonest))
        return self._replacements[part]

    def is_idle_ending(self, ending: str) -> bool:
        """Whether the children of classes with this ending go without it: "cheddar cheese", under "cheese
        food product". It is not so with " cell" or " disease"."""
        if ending not in self._idle_endings:
            self._idle_endings[ending] = not ending.startswith(" of ") and self._is_dropped(ending)
        return self._idle_endings[ending]

    def _is_dropped(self, ending: str) -> bool:
        ontology, keys, owners, words = self._ontology, self._names.keys, self._names.owners, ending.split()
        firsts = keys.occurrences(words)
        rows = keys.rows_at(firsts)
        is_label = np.searchsorted(owners, owners[rows]) == rows
        rows = rows[is_label & (firsts > keys.starts[rows]) & (firsts + len(words) == keys.starts[rows + 1])]
        bare = []
        for row, owner in zip(rows.tolist(), owners[rows].tolist(), strict=True):
            if children := ontology.children(self._names.classes[owner].iri):
                stem = f" {keys.text(row).removesuffix(ending)}"
                labels = (ontology.live[child].label.partition(" (")[0] for child in children)
                heads = (name_key(label).partition(" of ")[0] for label in labels)  # Not "skin of the head".
                bare.append(any(f" {head}".endswith(stem) for head in heads))
        return sum(bare) > max(2, _IDLE_SHARE * len(bare))

    def keeps(self, change: Difference) -> int:
        """How many classes have two names that differ just so."""
        code = (bag_code_of(change.dropped) * BASE + bag_code_of(change.added)) % 2**64
        return sum(self._swaps.classes[self._swaps.by_both.find(code)].tolist())

    def is_usual(self, change: Difference) -> bool:
        return self.keeps(change) > 1 + 2 * self.parts(change)

    def parts(self, change: Difference) -> int:
        """How many pairs of classes have labels that differ just so."""
        if len(change.added) > 1 or len(change.dropped) > 1 or not change.size:
            return 0
        labels, codes, known = self._distinct_labels
        one, other = sorted(
            change, key=lambda side: len(labels.positions(*side)) if side else len(labels) + 1
        )
        frames = codes[labels.rows_at(labels.positions(*one))] - np.uint64(bag_code_of(one))
        return int((known.find_any(frames[frames != 0] + np.uint64(bag_code_of(other))) >= 0).sum())

    def siblings(self, name: list[str], change: Difference) -> int:
        """How many labels have another word where this change would put one."""
        frame = np.uint64(bag_code_of(frozenset(name).difference(change.dropped)))
        return (
            int(self._frames.searchsorted(frame, "right") - self._frames.searchsorted(frame)) if frame else 0
        )

    @cached_property
    def _named(self) -> Lookup:
        return Lookup(self._bags.bag_codes())

    @cached_property
    def _labels(self) -> WordRows:
        return self._bags.take(np.flatnonzero(is_new(self._owners)))

    @cached_property
    def _distinct_labels(self) -> tuple[WordRows, Codes, Lookup]:
        codes = self._labels.bag_codes()
        rows = first_of_each(codes)
        return self._labels.take(rows), codes[rows], Lookup(codes[rows])

    @cached_property
    def _frames(self) -> Codes:
        """Each label, whole and less each of its words, sorted."""
        labels, codes = self._labels, self._labels.bag_codes()
        frames = np.concatenate([codes, labels.for_each_word(codes) - labels.hashes()[labels.numbers]])
        frames.sort()
        return frames

    @cached_property
    def _swaps(self) -> _Swaps:
        ones, others = _pairs(self._owners)
        left, right = _without_shared(self._bags.take(ones), self._bags.take(others))
        sizes = left.sizes + right.sizes
        pairs = np.flatnonzero((sizes > 0) & (sizes <= _LARGEST_SWAP))
        sides = left + right
        dropped, added = (np.add.outer(pairs, ends).ravel() for ends in ([0, len(left)], [len(left), 0]))
        codes = sides.bag_codes()
        both = codes[dropped] * np.uint64(BASE) + codes[added]
        once_a_class = first_of_each(within(both, self._owners[ones[pairs]].repeat(2)))
        _, firsts, classes = np.unique(both[once_a_class], return_index=True, return_counts=True)
        order = np.lexsort((firsts, -classes))
        chosen = once_a_class[firsts[order]]
        return _Swaps(
            Lookup(both[chosen]), Lookup(codes[dropped[chosen]]), sides.take(added[chosen]), classes[order]
        )


def habits_of(ontology: Ontology, run: Run) -> Habits:
    return run.cache.hold("habits", ontology.digest, lambda: Habits(ontology, name_words(ontology, run)))


def _cells(rows: WordRows) -> Numbers:
    """For each position, one number that holds its row and its word."""
    cells: Numbers = rows.for_each_word(np.arange(len(rows), dtype=np.int64) << 32)
    cells |= rows.numbers
    return cells


def _as_bags(keys: WordRows) -> WordRows:
    """Each row's distinct words but for fillers, in the order of their numbers."""
    cells = _cells(keys)
    cells.sort()
    ordered = WordRows(keys.words, cells.astype(np.int32), keys.starts)
    return ordered.where(is_new(cells) & ~keys.flags(FILLERS.__contains__)[ordered.numbers])


def _pairs(owners: Numbers) -> tuple[Numbers, Numbers]:
    """The rows of each two of a class's first names."""
    firsts = np.flatnonzero(is_new(owners))
    sizes = np.diff(firsts, append=len(owners))
    firsts, sizes = firsts[sizes > 1], sizes[sizes > 1]
    ones, others = np.triu_indices(_NAMES_PAIRED, 1)
    classes, pairs = np.nonzero(others < sizes[:, None])
    return firsts[classes] + ones[pairs], firsts[classes] + others[pairs]


def _without_shared(left: WordRows, right: WordRows) -> tuple[WordRows, WordRows]:
    """Each bag, less the words of the other's bag in the same row."""
    ours, theirs = _cells(left), _cells(right)
    partners = np.searchsorted(theirs, ours)
    is_shared = np.append(theirs, -1)[partners] == ours
    is_theirs_alone = np.ones(len(theirs), np.bool_)
    is_theirs_alone[partners[is_shared]] = False
    return left.where(~is_shared), right.where(is_theirs_alone)
