"""Each query's best target, exactly as if every pair had been scored.

All cosines are computed, a tile at a time. Tokens are assigned only where the cosine and ever tighter
bounds on the lexical score can still win.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz
from rapidfuzz.process import cdist

from ontogap.cores import in_threads
from ontogap.matching.lexical import lexical_score
from ontogap.matching.table import Rows, Vectors, VectorTable
from ontogap.matching.word_rows import WordRows
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring

Percents = NDArray[np.uint8]

_QUERIES_PER_BLOCK = 256
_TARGETS_PER_TILE = 1024
_SHORT = 6
"""In tokens."""
_TARGETS_PER_SLAB = 2**17
_PAIRS_BOUNDED_SINGLY = 0.02
"""As a share of a tile. Beyond it, bounding the whole tile is quicker."""
_PAIRS_WAITING = 64
"""For each query."""
_SLACK = 1e-4
"""More than single precision can lose, so that rounding never prunes a winner or a tie."""


class _Group(NamedTuple):
    """Strings with the same number of tokens."""

    rows: Rows
    words: Rows
    """By position and string, each token's place in a vocabulary."""
    vectors: VectorTable


class _Slab(NamedTuple):
    """As many targets as have a vocabulary that fits in memory beside a block's."""

    vocabulary: list[str]
    tiles: list[_Group]


class _Pairs(NamedTuple):
    queries: Rows
    """Places in a block."""
    targets: Rows
    cosines: Vectors
    bounds: Vectors

    def where(self, kept: NDArray[np.bool_]) -> "_Pairs":
        places = np.flatnonzero(kept)
        return _Pairs._make(values.take(places) for values in self)


@dataclass(frozen=True, eq=False)
class Strings:
    """One side of a search: normal forms, and a unit vector for each."""

    forms: WordRows
    vectors: VectorTable
    rank: Callable[[int], Any] = int
    """Of two rows that tie, the one for which this is lower wins."""

    def tokens(self, row: int) -> list[str]:
        """There is always at least one."""
        return self.forms.row(row) or [""]

    def groups(self, rows: Rows, most: int) -> tuple[list[str], list[_Group]]:
        """The vocabulary of these rows, and the rows in groups of at `most` so many, or fewer long ones."""
        forms = self.forms.take(rows).renumbered()
        numbers, sizes = np.append(forms.numbers, len(forms.words)), forms.sizes
        firsts = np.where(sizes, forms.starts[:-1], len(forms.numbers))
        lengths, groups = np.maximum(sizes, 1), []
        for length in np.unique(lengths).tolist():
            some = np.flatnonzero(lengths == length)
            words = numbers[firsts[some] + np.arange(length)[:, None]].astype(np.intp)
            size = max(1, min(most, most * _SHORT // length))
            # Sorted, a group has fewer distinct words to compare.
            for part in np.array_split(np.lexsort(words), math.ceil(len(some) / size)):
                chosen = rows[some[part]]
                groups.append(_Group(chosen, words.take(part, axis=1), self.vectors.part(chosen)))
        return [*forms.words, ""], groups

    @cached_property
    def blocks(self) -> tuple[list[str], list[_Group]]:
        return self.groups(np.arange(len(self.forms)), _QUERIES_PER_BLOCK)

    @cached_property
    def slabs(self) -> list[_Slab]:
        parts = np.array_split(np.arange(len(self.forms)), math.ceil(len(self.forms) / _TARGETS_PER_SLAB))
        return [_Slab(*self.groups(rows, _TARGETS_PER_TILE)) for rows in parts]


class Best(NamedTuple):
    score: float
    lexical: float
    semantic: float
    target: int
    """A row of the targets."""


def score_pair(
    query: Sequence[str], target: Sequence[str], cosine: float, scoring: Scoring
) -> tuple[float, float, float]:
    """The score of two lists of tokens, and its lexical and semantic parts."""
    lexical = lexical_score(query, target, scoring.k)
    semantic = min(max(round(cosine, 6), 0.0), 1.0)  # Rounded, equal vectors give exactly 1.
    score = (scoring.alpha * lexical + scoring.beta * semantic) / (scoring.alpha + scoring.beta)
    return round(score, 9), lexical, semantic


def search(
    queries: Strings, targets: Strings, scoring: Scoring, run: Run, to_beat: Sequence[float] | None = None
) -> list[Best]:
    """For each query, the target with the highest score.

    With a score `to_beat` for each query, one whose best is lower may get any lower result.
    """
    state = _Search(queries, targets, scoring)
    if to_beat is not None:
        state.floor[:] = np.array(to_beat) - _SLACK
    # One slab after another, so that no two threads ever work on one query.
    steps = (in_threads(partial(state.search_block, slab), state.blocks) for slab in targets.slabs)
    for _ in run.track(chain.from_iterable(steps), "Scoring phrases", len(targets.slabs) * len(state.blocks)):
        pass
    return state.best


class _Search:
    def __init__(self, queries: Strings, targets: Strings, scoring: Scoring) -> None:
        self.queries, self.targets, self.scoring = queries, targets, scoring
        self.lexical_weight = scoring.alpha / (scoring.alpha + scoring.beta)
        self.semantic_weight = 1 - self.lexical_weight
        self.vocabulary, self.blocks = queries.blocks
        self.best = [Best(-1.0, 0.0, 0.0, -1)] * len(queries.forms)
        self.floor = np.full(len(queries.forms), -1.0, np.float32)
        """For each query, what a bound must reach."""

    def search_block(self, slab: _Slab, block: _Group) -> None:
        rows, length = block.rows, len(block.words)
        vectors = self.queries.vectors.part(rows)  # Not the block's own, which would keep its columns.
        likeness = self._likeness(slab.vocabulary, block.words)
        # By number of tokens and query, the most that so many of its tokens could add up to.
        ceilings = np.sort(likeness.max(axis=0), axis=0)[::-1].cumsum(axis=0, dtype=np.float32)
        waiting: list[_Pairs] = []
        # Targets of a like length come first: they raise the floors soonest.
        for tile in sorted(slab.tiles, key=lambda tile: abs(math.log(len(tile.words) / length))):
            shorter, longer = sorted((length, len(tile.words)))
            lacking = self.floor[rows] - self.lexical_weight / 100 / longer * ceilings[shorter - 1]
            if lacking.min() <= self.semantic_weight:
                needed = np.where(lacking > 0, lacking / max(self.semantic_weight, 1e-30), -np.inf)
                waiting.append(self._contenders(tile, vectors, likeness, needed, self.floor[rows]))
            # The longer pairs wait, the fewer are scored only to be beaten, but the lower the floors stay.
            if sum(len(pairs.bounds) for pairs in waiting) > _PAIRS_WAITING * len(rows):
                self._settle(rows, waiting)
                waiting.clear()
        if waiting:
            self._settle(rows, waiting)

    def _contenders(
        self, tile: _Group, queries: VectorTable, likeness: Percents, needed: Vectors, floors: Vectors
    ) -> _Pairs:
        """The pairs whose bound reaches their query's floor. None with a cosine below `needed` can."""
        cosines, (length, width) = tile.vectors.cosines(queries), likeness.shape[1:]
        weight = self.lexical_weight / 100 / max(length, len(tile.words))
        hopeful = cosines >= needed
        if np.count_nonzero(hopeful) > _PAIRS_BOUNDED_SINGLY * hopeful.size:
            hopeful = self._weighed(_loose_bounds(likeness, tile.words), weight, cosines) >= floors
        target, query = np.divmod(cells := np.flatnonzero(hopeful), width)
        columns = query + width * np.arange(length)[:, None]
        percents = likeness.take(tile.words.take(target, axis=1)[:, None] * likeness[0].size + columns)
        cosines = cosines.take(cells)
        bounds = self._weighed(_tight_bounds(percents, self.scoring.k), weight, cosines)
        return _Pairs(query, tile.rows[target], cosines, bounds).where(bounds >= floors[query])

    def _weighed(self, percents: NDArray[Any], weight: float, cosines: Vectors) -> Vectors:
        bounds = np.maximum(cosines, 0)
        bounds *= self.semantic_weight
        bounds += np.multiply(percents, weight, dtype=np.float32)
        return bounds

    def _settle(self, rows: Rows, waiting: list[_Pairs]) -> None:
        """Score the most promising pair of each query, until no pair can reach its query's floor."""
        pairs = _Pairs(*map(np.concatenate, zip(*waiting, strict=True)))
        while len(pairs.bounds):
            highest = np.full(len(rows), -1, np.float32)
            np.maximum.at(highest, pairs.queries, pairs.bounds)
            top = pairs.where(is_top := pairs.bounds == highest[pairs.queries])
            columns = (values.tolist() for values in (rows[top.queries], top.targets, top.cosines))
            for pair in zip(*columns, strict=True):
                self._score(*pair)
            pairs = pairs.where(~is_top & (pairs.bounds >= self.floor[rows][pairs.queries]))

    def _score(self, query: int, target: int, cosine: float) -> None:
        scores = score_pair(self.queries.tokens(query), self.targets.tokens(target), cosine, self.scoring)
        best, rank = self.best[query], self.targets.rank
        if scores[0] > best.score or (scores[0] == best.score and rank(target) < rank(best.target)):
            self.best[query] = Best(*scores, target)
            self.floor[query] = max(self.floor[query], scores[0] - _SLACK)

    def _likeness(self, vocabulary: list[str], words: Rows) -> Percents:
        """Token similarities in percent, rounded up, by vocabulary word, position in the query and query."""
        used, places = np.unique(words, return_inverse=True)
        ours = [self.vocabulary[word] for word in used.tolist()]
        percent = cdist(vocabulary, ours, scorer=fuzz.ratio, dtype=np.uint8)
        likeness: Percents = np.take(percent + 1, places.reshape(words.shape), axis=1)
        return likeness


def _loose_bounds(likeness: Percents, words: Rows) -> NDArray[Any]:
    """By target and query, the sum of percents if each of the query's tokens has its best partner."""
    best = likeness.take(words[0], axis=0)
    for position in words[1:]:
        np.maximum(best, likeness.take(position, axis=0), out=best)
    total: NDArray[Any] = best[:, 0].astype(np.min_scalar_type(101 * best.shape[1]))
    for position in range(1, best.shape[1]):
        total += best[:, position]
    return np.minimum(total, 100 * len(words)) if len(words) < best.shape[1] else total


def _tight_bounds(percents: Percents, k: float) -> Vectors:
    """From the likeness of each token to each token, by pair. A pairing is unbroken, or it is penalised."""
    if percents.shape[0] > percents.shape[1]:
        percents = percents.swapaxes(0, 1)
    shorter, longer = percents.shape[:2]
    unbroken = percents[0, : longer - shorter + 1].astype(np.float32)
    for token in range(1, shorter):
        unbroken += percents[token, token : token + len(unbroken)]
    any_order = np.minimum(*(percents.max(axis=side).sum(axis=0, dtype=np.float32) for side in (0, 1)))
    bounds: Vectors = np.maximum(unbroken.max(axis=0), any_order * (1 - k / longer))
    return bounds
