"""A shortlist of possible parents for each label, and the evidence for each as numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ontogap.matching.encoders import Vectors
from ontogap.suggestion.parents.clues import CLUES, Clue, ClueFinder
from ontogap.suggestion.parents.hierarchy import Hierarchy
from ontogap.suggestion.parents.wording import (
    Labels,
    Rows,
    Wording,
    incidence,
    products,
    rows_as_shares,
    word_bags,
)

Features = Iterator[tuple[str, NDArray[np.generic]]]

_CELLS_PER_BLOCK = 2**21
_VOTERS = 50
_TEMPERATURES = {"close": 0.04, "wide": 0.15}
"""How fast a neighbour's vote fades as its likeness falls short of the best."""
_NEAREST = {"likeness": 15, "meaning": 8, "generalises": 8, "description": 3}
_FAMILIES = 12
_MOST_VOTED = {"likeness, wide votes": 20, "meaning, wide votes": 15, "likeness, votes of grandchildren": 10}
_ALL = 0.999


@dataclass(frozen=True, eq=False)
class Shortlists:
    """One row for each pair of a label and a possible parent, label after label."""

    sizes: Rows
    classes: Rows
    names: list[str]
    features: Vectors
    clues: list[dict[int, dict[str, Clue]]]
    likeness: Vectors
    """Of each label to each class: -1 for one that cannot be its parent."""

    def by_label(self) -> list[Rows]:
        return np.split(np.arange(len(self.classes)), np.cumsum(self.sizes)[:-1])


def blocks(count: int, wording: Wording) -> list[Rows]:
    """The positions of so many labels, in groups that can be compared with every class at once."""
    step = min(256, max(4, _CELLS_PER_BLOCK // len(wording.texts)))
    return [np.arange(start, min(count, start + step)) for start in range(0, count, step)]


def shortlists(
    labels: Labels, wording: Wording, hierarchy: Hierarchy, barred: NDArray[np.bool_]
) -> Shortlists:
    """`barred` marks, for each label, the classes that must be neither parents nor witnesses."""
    scores = _scores(labels, wording, hierarchy)
    for score in scores.values():
        score[barred] = -1
    finder = ClueFinder(wording, hierarchy)
    clues = list(map(finder.find, labels.words, labels.cores))

    listed = incidence([list(found) for found in clues], barred.shape[1])
    listed += _highest(_contenders(scores["centroid"], _FAMILIES), _FAMILIES)
    votes: dict[str, csr_array] = {}
    for name, count in _NEAREST.items():
        voters = _highest(_contenders(scores[name], _VOTERS), _VOTERS)
        nearest = _highest(voters, count)
        listed += nearest + nearest @ hierarchy.up
        for reach, temperature in _TEMPERATURES.items():
            votes[f"{name}, {reach} votes"] = _softmax(voters, temperature) @ hierarchy.up
        votes[f"{name}, votes of grandchildren"] = votes[f"{name}, wide votes"] @ hierarchy.up
    for name, count in _MOST_VOTED.items():
        listed += _highest(votes[name], count)
    # Classes without names are like nothing, but one of them is better than no parent.
    fallbacks = [[] if size else [int(barred[at].argmin())] for at, size in enumerate(np.diff(listed.indptr))]
    listed += incidence(fallbacks, barred.shape[1])
    listed.sum_duplicates()
    label, parent = listed.nonzero()
    allowed = ~barred[label, parent]

    pairs = _Pairs(label[allowed], parent[allowed], barred.shape, hierarchy)
    features = dict(pairs.of_scores(scores))
    features |= {name: np.sqrt(pairs.values(matrix)) for name, matrix in votes.items()}
    features |= pairs.of_shapes(labels, wording)
    features |= pairs.of_clues(clues, scores["words held"][pairs.label, pairs.parent] > _ALL)
    return Shortlists(
        sizes=np.bincount(pairs.label, minlength=len(barred)),
        classes=pairs.parent,
        names=list(features),
        features=np.array(list(features.values()), np.float32).T,
        clues=clues,
        likeness=scores["likeness"],
    )


def _scores(labels: Labels, wording: Wording, hierarchy: Hierarchy) -> dict[str, Vectors]:
    """Ways to compare each label with each class."""
    meaning = labels.vectors @ wording.vectors.T
    spelling = wording.pairs.cosines(labels.words) + wording.letters.cosines(labels.words)
    bags = word_bags(labels.words)
    implied = products(bags.maximum((bags @ hierarchy.implies).minimum(1).sqrt()), wording.word_shares)
    lasting = bags.copy()
    lasting.data = hierarchy.keeps[bags.indices].astype(np.float32)
    kept = products(rows_as_shares(lasting), wording.word_uses)
    return {
        "meaning": meaning,
        "likeness": meaning / 2 + spelling / 4,
        "description": wording.descriptions.cosines(labels.words),
        "centroid": labels.vectors @ hierarchy.centroids.T,
        # The shares of the class's words that the label holds or implies, and of the label's that it keeps.
        "words held": products(bags, wording.word_shares),
        "words implied": implied,
        "words kept": kept,
        "generalises": implied * implied * (kept + meaning) / 2,
    }


class _Pairs:
    """Each method yields named features, with one value for each pair."""

    def __init__(self, label: Rows, parent: Rows, shape: tuple[int, ...], hierarchy: Hierarchy) -> None:
        self.label, self.parent, self._shape, self._hierarchy = label, parent, shape, hierarchy
        family = hierarchy.down[parent]
        self._sizes = np.diff(family.indptr)
        self._starts = family.indptr[:-1][self._sizes > 0]
        self._child, self._child_label = family.indices, np.repeat(label, self._sizes)

    def values(self, matrix: csr_array) -> Vectors:
        matrix.sort_indices()
        return np.asarray(matrix[self.label, self.parent]) if len(self.label) else np.zeros(0, np.float32)

    def _over_children(self, combine: np.ufunc, values: NDArray[np.generic]) -> Vectors:
        combined = np.zeros(len(self.label), np.float32)
        combined[self._sizes > 0] = combine.reduceat(values.astype(np.float32), self._starts)
        return combined

    def of_scores(self, scores: dict[str, Vectors]) -> Features:
        for name, score in scores.items():
            own, children = score[self.label, self.parent], score[self._child_label, self._child]
            best_child = self._over_children(np.maximum, children)
            yield name, own
            yield f"{name}, best child", best_child
            if name.startswith("words"):
                yield f"{name}, all", own > _ALL
                yield f"{name}, all for a child", best_child > _ALL
            else:
                best = score.max(axis=1)[self.label]
                yield f"{name}, short of the best", own - best
                yield f"{name}, child short of the best", (best_child - best) * (self._sizes > 0)
                yield (
                    f"{name}, mean child",
                    self._over_children(np.add, children) / np.maximum(self._sizes, 1),
                )
        meaning = scores["meaning"][self.label, self.parent]
        yield "nearer than its children", (meaning - self._hierarchy.spread[self.parent]) * (self._sizes > 0)

    def of_shapes(self, labels: Labels, wording: Wording) -> Features:
        for name, marks in labels.marks().items():
            sharing = self._over_children(
                np.add, marks[self._child_label] == wording.marks[name][self._child]
            )
            yield f"same {name}", marks[self.label] == wording.marks[name][self.parent]
            yield f"same {name}, share of children", sharing / (self._sizes + 1)
            yield f"same {name}, children", np.log1p(sharing)
        length = np.array(list(map(len, labels.words)))[self.label]
        yield "length", np.log1p(length)
        yield "length ratio", np.log1p(wording.lengths[self.parent]) - np.log1p(length)
        yield "no shorter", wording.lengths[self.parent] >= length
        yield "children", np.log1p(self._sizes)
        yield "leaf", self._sizes == 0
        yield "descendants", np.log1p(np.diff(self._hierarchy.descendants.indptr)[self.parent])
        yield "depth", np.log1p(np.diff(self._hierarchy.ancestors.indptr)[self.parent])

    def of_clues(self, clues: list[dict[int, dict[str, Clue]]], all_words: NDArray[np.bool_]) -> Features:
        strengths = {kind: np.zeros(len(self.label), np.float32) for kind in CLUES}
        for pair, (label, parent) in enumerate(zip(self.label.tolist(), self.parent.tolist(), strict=True)):
            for kind, clue in clues[label].get(parent, {}).items():
                strengths[kind][pair] = clue.strength
        yield from strengths.items()
        # Of the classes that the words lead to, the lowest is the direct parent.
        led_to = all_words | (
            sum(strengths[kind] for kind in ("head", "analogy", "shortened", "rewrite")) > 0
        )
        for name, flags in (("head", strengths["head"] > 0), ("clue", led_to)):
            marked = csr_array((np.ones(flags.sum()), (self.label[flags], self.parent[flags])), self._shape)
            yield f"above a {name}", self.values(marked @ self._hierarchy.ancestors) > 0
            yield f"below a {name}", self.values(marked @ self._hierarchy.descendants) > 0
            yield f"label has a {name}", np.diff(marked.indptr)[self.label] > 0


def _contenders(scores: Vectors, count: int) -> csr_array:
    """Each row's `count` highest scores and a few more, raised by one, so that no barred class is stored.

    The maxima of a few groups of columns give a floor, which is several times quicker than a partition.
    """
    size = scores.shape[1]
    groups = min(size, 4 * count)
    maxima = np.maximum.reduceat(scores, np.arange(groups) * size // groups, axis=1)
    floors = np.sort(maxima, axis=1)[:, -min(count, groups), None]
    # Nearly every class ties at zero in a comparison of words.
    floors[floors == 0] = 1e-9
    label, column = np.divmod(np.flatnonzero(scores >= np.maximum(floors, -_ALL)), size)
    return csr_array((scores[label, column] + 1, (label, column)), scores.shape)


def _highest(matrix: csr_array, count: int) -> csr_array:
    label = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    order = np.lexsort((matrix.indices, -matrix.data, label))
    best = order[np.arange(len(order)) - matrix.indptr[label] < count]
    return csr_array((matrix.data[best], (label[best], matrix.indices[best])), matrix.shape)


def _softmax(matrix: csr_array, temperature: float) -> csr_array:
    weights = matrix.copy()
    weights.data = np.exp((matrix.data - 1) / temperature)
    return rows_as_shares(weights)
