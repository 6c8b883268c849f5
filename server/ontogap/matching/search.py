"""Each query's best target, exactly as if every pair had been scored.

Pairs are bounded a tile at a time, and tokens are assigned only where the bound can still win.
The lexical bound lets every token of the query take its best partner, taken or not. The semantic bound is
the cosine along the targets' main axes, plus the most that the other axes could add.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz
from rapidfuzz.process import cdist

from ontogap.matching.encoders import Vectors
from ontogap.matching.lexical import lexical_score, tokens_of
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring

Rows = NDArray[np.intp]

_QUERIES_PER_BLOCK = 256
_SIMILARITIES_PER_BLOCK = 2**27
_TARGETS_PER_TILE = 2048
_PAIRS_PER_STEP = 1024
_AXES = 191
_AXIS_SAMPLE = 8192
_SLACK = 1e-4
"""More than single precision can lose, so that rounding never prunes a winner or a tie."""


@dataclass(frozen=True, eq=False)
class Strings:
    """One side of a search: normal forms, and a unit vector for each."""

    forms: Sequence[str]
    vectors: Vectors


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
    lexical, semantic = lexical_score(query, target, scoring.k), min(max(cosine, 0.0), 1.0)
    score = (scoring.alpha * lexical + scoring.beta * semantic) / (scoring.alpha + scoring.beta)
    return round(score, 9), lexical, semantic


def cosines(first: Vectors, second: Vectors) -> NDArray[np.float64]:
    """Row by row. Unlike a matrix product's, each value is the same whatever is computed along with it."""
    return np.asarray((first * second).sum(axis=-1), np.float64)


def search(
    queries: Strings, targets: Strings, scoring: Scoring, run: Run, to_beat: Sequence[float] | None = None
) -> list[Best]:
    """For each query, the target with the highest score. A tie goes to the earlier target.

    With a score `to_beat` for each query, one whose best is lower may get any lower result.
    """
    state = _Search(queries, targets, scoring)
    if to_beat is not None:
        state.floor[:] = np.array(to_beat) - _SLACK
    widest = max(len(state.vocabulary), _TARGETS_PER_TILE)
    blocks = list(_of_equal_length(state.query_tokens, _QUERIES_PER_BLOCK, _SIMILARITIES_PER_BLOCK // widest))
    for block in run.track(blocks, "Scoring phrases", len(blocks)):
        state.search_block(block)
    return state.best


class _Tile(NamedTuple):
    """Targets with the same number of tokens."""

    rows: Rows
    words: Rows
    sketches: Vectors


class _Search:
    def __init__(self, queries: Strings, targets: Strings, scoring: Scoring) -> None:
        self.queries, self.targets, self.scoring = queries, targets, scoring
        self.lexical_weight = scoring.alpha / (scoring.alpha + scoring.beta)
        self.semantic_weight = 1 - self.lexical_weight
        self.query_tokens = [tokens_of(form) for form in queries.forms]
        self.target_tokens = [tokens_of(form) for form in targets.forms]
        self.axes = _main_axes(targets.vectors)
        places: dict[str, int] = {}
        self.tiles = []
        for rows in _of_equal_length(self.target_tokens, _TARGETS_PER_TILE):
            words = _numbered(self.target_tokens, rows, places)
            self.tiles.append(_Tile(rows, words, self._sketch(targets.vectors[rows])))
        self.vocabulary = list(places)
        self.best = [Best(-1.0, 0.0, 0.0, -1)] * len(queries.forms)
        self.floor = np.full(len(queries.forms), -1.0, np.float32)
        """For each query, what a bound must reach."""

    def search_block(self, block: Rows) -> None:
        length = len(self.query_tokens[block[0]])
        likeness = self._likeness(block)
        sketches = self._sketch(self.queries.vectors[block]) * np.float32(self.semantic_weight)

        def ratio(tile: _Tile) -> float:
            return min(length, len(tile.words)) / max(length, len(tile.words))

        # Targets of a like length come first: they raise the floors soonest.
        for tile in sorted(self.tiles, key=ratio, reverse=True):
            ceiling = self.lexical_weight * ratio(tile) + self.semantic_weight
            hopeful = self.floor[block] <= ceiling
            if hopeful.sum() < 0.75 * len(block):  # Dropping queries costs a copy, so wait for several.
                block, sketches = block[hopeful], sketches[hopeful]
                likeness = likeness.compress(hopeful, axis=2)
            if not len(block):
                return
            self._search_tile(block, tile, self._lexical_bounds(likeness, tile), tile.sketches @ sketches.T)

    def _search_tile(self, block: Rows, tile: _Tile, lexical: Vectors, bounds: Vectors) -> None:
        np.maximum(bounds, 0, out=bounds)
        bounds += lexical
        columns = np.flatnonzero(bounds.max(axis=0) >= self.floor[block])
        bounds = bounds.T[columns]
        # Each query's most promising target goes first, so that few others reach the floor.
        top = bounds.argmax(axis=1)
        self._settle(block[columns], tile.rows[top], lexical[top, columns])
        bounds[np.arange(len(columns)), top] = -np.inf
        some, others = np.divmod(np.flatnonzero(bounds >= self.floor[block[columns], None]), len(tile.rows))
        for start in range(0, len(some), _PAIRS_PER_STEP):
            column, row = (
                columns[some[start : start + _PAIRS_PER_STEP]],
                others[start : start + _PAIRS_PER_STEP],
            )
            self._settle(block[column], tile.rows[row], lexical[row, column])

    def _settle(self, queries: Rows, targets: Rows, lexical_bounds: Vectors) -> None:
        """Score those pairs that can still win once their true cosine is known, the most promising first."""
        exact = cosines(self.queries.vectors[queries], self.targets.vectors[targets])
        bounds = lexical_bounds + self.semantic_weight * np.maximum(exact, 0)
        pairs = np.flatnonzero(bounds >= self.floor[queries])
        pairs = pairs[np.argsort(-bounds[pairs])]
        columns = (values[pairs].tolist() for values in (queries, targets, exact, bounds))
        for query, target, cosine, bound in zip(*columns, strict=True):
            best = self.best[query]
            if bound < best.score - _SLACK:
                continue
            scores = score_pair(self.query_tokens[query], self.target_tokens[target], cosine, self.scoring)
            if (scores[0], -target) > (best.score, -best.target):
                self.best[query] = Best(*scores, target)
                self.floor[query] = max(self.floor[query], scores[0] - _SLACK)

    def _likeness(self, block: Rows) -> NDArray[np.uint8]:
        """Token similarities in percent, rounded up, by vocabulary word, position in the query and query."""
        places: dict[str, int] = {}
        words = _numbered(self.query_tokens, block, places)
        percent = cdist(self.vocabulary, list(places), scorer=fuzz.ratio, dtype=np.uint8, workers=-1)
        likeness: NDArray[np.uint8] = np.take(percent + 1, words, axis=1)
        return likeness

    def _lexical_bounds(self, likeness: NDArray[np.uint8], tile: _Tile) -> Vectors:
        """Weighted, by target and query."""
        best = likeness.take(tile.words[0], axis=0)
        for words in tile.words[1:]:
            np.maximum(best, likeness.take(words, axis=0), out=best)
        query_length, target_length = likeness.shape[1], len(tile.words)
        total: Vectors = best.sum(axis=1, dtype=np.float32)
        if query_length > target_length:
            np.minimum(total, 100 * target_length, out=total)
        total *= self.lexical_weight / 100 / max(query_length, target_length)
        return total

    def _sketch(self, vectors: Vectors) -> Vectors:
        """Short rows whose dot product is at least the cosine, by the Cauchy-Schwarz inequality."""
        along = vectors @ self.axes
        rest = np.einsum("ij,ij->i", vectors, vectors) - np.einsum("ij,ij->i", along, along)
        return np.column_stack([along, np.sqrt(np.abs(rest) + _SLACK)])


def _main_axes(vectors: Vectors) -> Vectors:
    sample = vectors[:: len(vectors) // _AXIS_SAMPLE + 1]
    _, axes = np.linalg.eigh((sample.T @ sample).astype(np.float64))
    return axes[:, -min(_AXES, len(sample)) :].astype(np.float32)


def _numbered(tokens: Sequence[list[str]], rows: Rows, places: dict[str, int]) -> Rows:
    """By position and row, each token's place in a vocabulary, which grows as needed."""
    numbers = [places.setdefault(token, len(places)) for row in rows.tolist() for token in tokens[row]]
    return np.array(numbers).reshape(len(rows), -1).T.copy()


def _of_equal_length(tokens: Sequence[list[str]], most_rows: int, most_tokens: int = 2**31) -> Iterator[Rows]:
    """The rows in groups, each with one number of tokens."""
    by_length = defaultdict(list)
    for row, words in enumerate(tokens):
        by_length[len(words)].append(row)
    for length, rows in by_length.items():
        size = max(1, min(most_rows, most_tokens // length))
        yield from np.array_split(np.array(rows), -(-len(rows) // size))
