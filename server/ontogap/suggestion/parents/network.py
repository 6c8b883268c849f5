"""A small network that shares out each label's probability among its possible parents, and "none of them"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.matching.table import Vectors
from ontogap.suggestion.parents.arrays import Rows

PRIOR = {
    "likeness": 4.0,
    "likeness, best child": 1.0,
    "centroid": 3.0,
    "likeness, wide votes": 3.0,
    "meaning, close votes": 1.0,
    "longest head": 2.0,
    "head": 1.0,
    "analogy": 2.0,
    "leaf": -0.5,
    "children": 0.3,
    "words kept, all": -3.0,
    "only modifies": -4.0,
}
"""Common sense, as weights. Training starts here, and the fewer edges there are, the nearer it stays."""
_PRIOR_BIAS = -4.5

_UNITS = 24
_EPOCHS = 6
_MIN_STEPS = 40
_LABELS_PER_STEP = 64
_DROPPED = 0.2
_RATE = 0.01
_PULL = 10.0
"""The pull towards the prior, as a number of examples."""


class Example(NamedTuple):
    """The shortlist of one hidden class."""

    features: Vectors
    is_parent: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Network:
    """A linear model, plus one hidden layer for what depends on several features together."""

    centre: Vectors
    scale: Vectors
    linear: Vectors
    inner: Vectors
    outer: Vectors

    def probabilities(self, features: Vectors) -> Vectors:
        """For one shortlist."""
        inputs = self._inputs(np.ascontiguousarray(features))
        return _shares(self._forward(inputs)[0], np.array([len(features)]))

    def _inputs(self, features: Vectors) -> Vectors:
        return np.column_stack([(features - self.centre) / self.scale, np.ones(len(features), np.float32)])

    def _forward(self, inputs: Vectors) -> tuple[Vectors, Vectors]:
        units = np.maximum(inputs @ self.inner, 0)
        return inputs @ self.linear + units @ self.outer, units

    @classmethod
    def fit(cls, names: Sequence[str], examples: Sequence[Example]) -> "Network":
        random = np.random.default_rng(0)
        seen = np.concatenate([e.features for e in examples] or [np.zeros((1, len(names)), np.float32)])
        centre, scale = seen.mean(axis=0), seen.std(axis=0) + np.float32(0.1)
        prior = np.array([PRIOR.get(name, 0) for name in names])
        linear = np.append(prior * scale, _PRIOR_BIAS + prior @ centre).astype(np.float32)
        inner = random.standard_normal((len(linear), _UNITS), np.float32) / len(linear) ** 0.5
        network = cls(centre, scale, linear, inner, np.zeros(_UNITS, np.float32))
        if examples:
            network._train([examples[at] for at in random.permutation(len(examples))], random)
        return network

    def _train(self, examples: Sequence[Example], random: np.random.Generator) -> None:
        """Adam on the cross-entropy of each shortlist."""
        count = max(1, len(examples) // _LABELS_PER_STEP)
        batches = [self._batch(examples[start::count]) for start in range(count)]
        weights = (self.linear, self.inner, self.outer)
        anchors = (self.linear.copy(), np.zeros_like(self.inner), np.zeros_like(self.outer))
        means, squares = [np.zeros_like(w) for w in weights], [np.zeros_like(w) for w in weights]
        steps = max(_MIN_STEPS, _EPOCHS * count)
        for step in range(1, steps + 1):
            rate = _RATE * min(1, 2 - 2 * step / (steps + 1))
            inputs, wanted, sizes = batches[step % count]
            # New labels differ from hidden ones, so the network must not lean on any one feature.
            kept = (random.random((len(sizes), inputs.shape[1]), np.float32) >= _DROPPED) / np.float32(
                1 - _DROPPED
            )
            kept[:, -1] = 1
            slopes = self._gradients(inputs * np.repeat(kept, sizes, axis=0), wanted, sizes)
            for weight, anchor, slope, mean, square in zip(
                weights, anchors, slopes, means, squares, strict=True
            ):
                pulled = slope + _PULL / len(examples) * (weight - anchor)
                mean += 0.1 * (pulled - mean)
                square += 0.01 * (pulled * pulled - square)
                weight -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)

    def _batch(self, examples: Sequence[Example]) -> tuple[Vectors, Vectors, Rows]:
        inputs = self._inputs(np.concatenate([e.features for e in examples]))
        wanted = np.concatenate([e.is_parent / max(e.is_parent.sum(), 1) for e in examples])
        return inputs, wanted.astype(np.float32), np.array([len(e.features) for e in examples])

    def _gradients(self, inputs: Vectors, wanted: Vectors, sizes: Rows) -> tuple[Vectors, Vectors, Vectors]:
        scores, units = self._forward(inputs)
        errors = (_shares(scores, sizes) - wanted) / len(sizes)
        return errors @ inputs, inputs.T @ (errors[:, None] * self.outer * (units > 0)), errors @ units


def _shares(scores: Vectors, sizes: Rows) -> Vectors:
    """A softmax over each shortlist and one more option, which scores zero."""
    label = np.repeat(np.arange(len(sizes)), sizes)
    odds = np.exp(np.minimum(scores, 50))
    return np.asarray(odds / (1 + np.bincount(label, odds))[label], np.float32)
