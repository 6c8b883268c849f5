"""Boosted trees that correct a first guess, so that few examples change it little. They are plain numbers."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.matching.learning import Numbers, probability
from ontogap.run import Run

_TREES = 120
_DEPTH = 5
_RATE = 0.12
_SMALLEST_LEAF = 20
_CAUTION = 3.0


class Tree(NamedTuple):
    """Each list has an entry for each node. A leaf is its own child."""

    signal: list[int]
    threshold: list[float]
    below: list[int]
    above: list[int]
    value: list[float]

    def leaves(self, signals: NDArray[np.float32]) -> NDArray[np.intp]:
        signal, threshold, below, above = map(np.array, self[:4])
        rows, nodes = np.arange(len(signals)), np.zeros(len(signals), np.intp)
        for _ in range(_DEPTH):
            nodes = np.where(signals[rows, signal[nodes]] <= threshold[nodes], below[nodes], above[nodes])
        return nodes

    def is_whole(self, signals: int) -> bool:
        nodes = set(range(len(self.value)))
        in_range = {0, *self.below, *self.above} <= nodes and set(self.signal) <= set(range(signals))
        return in_range and all(len(column) == len(nodes) for column in self)


def corrected(guess: Numbers, signals: NDArray[np.float32], trees: Iterable[Tree]) -> Numbers:
    return sum((np.array(tree.value)[tree.leaves(signals)] for tree in trees), guess)


def fit_trees(
    guess: Numbers,
    signals: NDArray[np.float32],
    right: NDArray[np.bool_],
    weights: Numbers,
    seed: int,
    run: Run,
) -> list[Tree]:
    """Each tree is one Newton step on the log odds."""
    from sklearn.tree import DecisionTreeRegressor

    trees, random = [], np.random.RandomState(seed)
    for _ in run.track(range(_TREES), "Learning what to trust", _TREES):
        chance = probability(guess)
        slope, curve = weights * (right - chance), weights * np.maximum(chance * (1 - chance), 1e-3)
        learner = DecisionTreeRegressor(
            max_depth=_DEPTH, min_samples_leaf=_SMALLEST_LEAF, max_features=0.25, random_state=random
        )
        grown = learner.fit(signals, slope / curve, curve).tree_
        leaves, nodes = grown.apply(signals), np.arange(grown.node_count)
        value = np.bincount(leaves, slope, len(nodes)) / (np.bincount(leaves, curve, len(nodes)) + _CAUTION)
        below, above = (
            np.where(side < 0, nodes, side) for side in (grown.children_left, grown.children_right)
        )
        columns = (grown.feature.clip(0), grown.threshold, below, above, _RATE * value)
        trees.append(Tree(*(column.tolist() for column in columns)))
        guess = guess + _RATE * value[leaves]
    return trees
