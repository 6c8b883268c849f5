"""A shortlist of possible parents for each label, and the evidence for each as numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontogap.matching.table import Vectors
from ontogap.matching.word_rows import Flags
from ontogap.suggestion.parents.arrays import Rows, Weights, follow, ranks, steps
from ontogap.suggestion.parents.bags import weighted
from ontogap.suggestion.parents.clues import ClueFinder, Clues
from ontogap.suggestion.parents.hierarchy import Hierarchy
from ontogap.suggestion.parents.labels import Labels
from ontogap.suggestion.parents.links import BARRED, Links
from ontogap.suggestion.parents.meanings import Meanings
from ontogap.suggestion.parents.wording import Wording

Features = Iterator[tuple[str, NDArray[Any]]]

_CELLS_PER_BLOCK = 2**21
_MAX_LABELS_PER_BLOCK = 256
_MIN_LABELS_PER_PASS = 12
"""A pass over the vectors of a huge ontology costs as much as the products for this many labels."""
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

    count: int
    """Of the labels. One may have no pair."""
    labels: Rows
    classes: Rows
    names: list[str]
    features: Vectors
    clues: list[Clues]
    likeness: Vectors
    """Of each class to each label."""
    likest: Links
    """The highest of those."""

    def by_label(self) -> list[slice]:
        starts = np.searchsorted(self.labels, np.arange(self.count + 1)).tolist()
        return list(map(slice, starts[:-1], starts[1:]))


def blocks(vectors: Vectors, meanings: Meanings) -> Iterator[tuple[slice, Vectors]]:
    """Groups of labels that can be compared with every class at once, and their cosines with the classes."""
    size = min(_MAX_LABELS_PER_BLOCK, max(1, _CELLS_PER_BLOCK // len(meanings)))
    for some in steps(len(vectors), max(size, _MIN_LABELS_PER_PASS)):
        cosines = meanings.cosines(vectors[some])
        for block in steps(cosines.shape[1], size):
            yield (
                slice(some.start + block.start, some.start + block.stop),
                np.ascontiguousarray(cosines[:, block]),
            )
        del cosines  # Or two passes would be in memory at once.


def shortlists(
    labels: Labels,
    meaning: Vectors,
    barred: Flags,
    wording: Wording,
    hierarchy: Hierarchy,
    texts: Sequence[str],
) -> Shortlists:
    """`barred` marks, in each label's column, the classes that must be neither parents nor witnesses."""
    scores, cells = _scores(labels, meaning, wording, hierarchy), np.flatnonzero(barred)
    for score in scores.values():
        score.put(cells, BARRED)
    clues = ClueFinder(wording, hierarchy, texts).find(labels)

    highest = {name: Links.highest(scores[name], _VOTERS) for name in _NEAREST}
    highest["centroid"] = Links.highest(scores["centroid"], _FAMILIES)
    listed = [highest["centroid"], *(found.links for found in clues)]
    votes: dict[str, Links] = {}
    for name, count in _NEAREST.items():
        nearest = highest[name].where(ranks(highest[name].label) < count)
        listed += [nearest, nearest.along(hierarchy.up)]
        for reach, temperature in _TEMPERATURES.items():
            votes[f"{name}, {reach} votes"] = highest[name].softmax(temperature).along(hierarchy.up)
        votes[f"{name}, votes of grandchildren"] = votes[f"{name}, wide votes"].along(hierarchy.up)
    listed += [votes[name].merged().best(count) for name, count in _MOST_VOTED.items()]
    # Classes without names are like nothing, but one of them is better than no parent.
    lost = np.setdiff1d(np.arange(len(labels)), highest["meaning"].label)
    listed.append(Links(lost, barred[:, lost].argmin(axis=0), np.zeros(len(lost))))
    links = Links.joined(listed).merged()

    pairs = _Pairs(links.where(~barred[links.row, links.label]), len(labels), hierarchy)
    features = dict(pairs.of_scores(scores, highest))
    features |= {name: np.sqrt(pairs.combine(np.add, links)) for name, links in votes.items()}
    features |= pairs.of_shapes(labels, wording)
    features |= pairs.of_clues(clues, features["words held, all"])
    return Shortlists(
        count=len(labels),
        labels=pairs.label,
        classes=pairs.parent,
        names=list(features),
        features=np.array(list(features.values()), np.float32).T,
        clues=clues,
        likeness=scores["likeness"],
        likest=highest["likeness"],
    )


def _scores(labels: Labels, meaning: Vectors, wording: Wording, hierarchy: Hierarchy) -> dict[str, Vectors]:
    """Ways to compare each class with each label."""
    likeness = wording.spelling(labels)
    likeness *= 0.5
    likeness += meaning
    likeness *= 0.5
    bags = wording.bags(labels)
    implied = wording.words.shares(bags.maximum((bags @ hierarchy.implies).minimum(1).sqrt()))
    kept = wording.words.products(weighted(bags, hierarchy.keeps, 1))
    generalises = kept + meaning
    generalises *= implied
    generalises *= implied
    generalises *= 0.5
    return {
        "meaning": meaning,
        "likeness": likeness,
        "description": wording.description(labels),
        "centroid": hierarchy.centroids @ meaning,
        # The shares of the class's words that the label holds or implies, and of the label's that it keeps.
        "words held": wording.words.shares(bags),
        "words implied": implied,
        "words kept": kept,
        "generalises": generalises,
    }


class _Pairs:
    """Each `of_` method yields named features, with one value for each pair."""

    def __init__(self, links: Links, labels: int, hierarchy: Hierarchy) -> None:
        self.label, self.parent, self._labels, self._hierarchy = links.label, links.row, labels, hierarchy
        pair, self._child = follow(hierarchy.down, self.parent)
        self._child_label, self._sizes = self.label[pair], np.bincount(pair, minlength=len(self.label))
        self._starts = (np.cumsum(self._sizes) - self._sizes)[self._sizes > 0]
        self._numbers = np.zeros((len(hierarchy.visible), labels), np.int32)
        """Each pair's, counted from one."""
        self._numbers[self.parent, self.label] = np.arange(len(self.label)) + 1

    def combine(self, combine: np.ufunc, links: Links) -> Weights:
        """The weights of the links that each pair has, or zero."""
        combined = np.zeros(len(self.label) + 1, links.weight.dtype)
        combine.at(combined, self._numbers[links.row, links.label], links.weight)
        return combined[1:]

    def _over_children(self, combine: np.ufunc, values: NDArray[Any]) -> Vectors:
        combined = np.zeros(len(self.label), np.float32)
        combined[self._sizes > 0] = combine.reduceat(values, self._starts, dtype=np.float32)
        return combined

    def of_scores(self, scores: dict[str, Vectors], highest: dict[str, Links]) -> Features:
        cells = self._child.astype(np.intp) * self._labels + self._child_label
        for name, score in scores.items():
            own, children = score[self.parent, self.label], score.take(cells)
            best_child = self._over_children(np.maximum, children)
            yield name, own
            yield f"{name}, best child", best_child
            if name in highest:
                best = np.zeros(self._labels, np.float32)
                np.maximum.at(best, highest[name].label, highest[name].weight)
                yield f"{name}, short of the best", own - best[self.label]
                yield f"{name}, child short of the best", (best_child - best[self.label]) * (self._sizes > 0)
            else:
                yield f"{name}, all", own > _ALL
                yield f"{name}, all for a child", best_child > _ALL
        meaning = scores["meaning"][self.parent, self.label]
        yield "nearer than its children", (meaning - self._hierarchy.spread[self.parent]) * (self._sizes > 0)

    def of_shapes(self, labels: Labels, wording: Wording) -> Features:
        same = {}
        for name, marks in labels.marks().items():
            theirs = wording.marks[name]
            sharing = self._over_children(np.add, marks[self._child_label] == theirs.take(self._child))
            same[name] = marks[self.label] == theirs[self.parent]
            yield f"same {name}", same[name]
            yield f"same {name}, share of children", sharing / (self._sizes + 1)
            yield f"same {name}, children", np.log1p(sharing)
        length, their_length = labels.lengths[self.label], wording.labels.lengths[self.parent]
        yield "length", np.log1p(length)
        yield "length ratio", np.log1p(their_length) - np.log1p(length)
        yield "no shorter", their_length >= length
        # As "leaf" does in "leafy vegetable".
        yield "only modifies", same["first letters"] & ~same["head noun"] & (their_length > length)
        yield "children", np.log1p(self._sizes)
        yield "leaf", self._sizes == 0
        yield "descendants", np.log1p(self._hierarchy.descendants[self.parent])
        starts = self._hierarchy.ancestors.indptr
        yield "depth", np.log1p(starts[self.parent + 1] - starts[self.parent])

    def of_clues(self, clues: list[Clues], all_words: Flags) -> Features:
        strengths = {kind: self.combine(np.maximum, links) for kind, links, _ in clues}
        yield from strengths.items()
        # Of the classes that the words lead to, the lowest is the direct parent.
        led_to = all_words | (
            sum(strengths[kind] for kind in ("head", "analogy", "shortened", "rewrite")) > 0
        )
        lower, ancestor = follow(self._hierarchy.ancestors, self.parent)
        upper = self._numbers[ancestor, self.label[lower]] - 1
        lower, upper = lower[upper >= 0], upper[upper >= 0]
        for name, flags in (("head", strengths["head"] > 0), ("clue", led_to)):
            yield f"above a {name}", np.bincount(upper[flags[lower]], minlength=len(flags)) > 0
            yield f"below a {name}", np.bincount(lower[flags[upper]], minlength=len(flags)) > 0
            yield (
                f"label has a {name}",
                np.bincount(self.label[flags], minlength=self._labels)[self.label] > 0,
            )
