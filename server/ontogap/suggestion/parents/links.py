"""Weighted links from a few labels to some of the classes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ontogap.matching.table import Vectors
from ontogap.matching.word_rows import Flags, is_new
from ontogap.suggestion.parents.arrays import Rows, Weights, follow, ranks

BARRED = -1.0
"""The score of a class that must be neither a parent nor a witness."""


class Links(NamedTuple):
    label: Rows
    row: Rows
    weight: Weights

    @classmethod
    def highest(cls, scores: Vectors, count: int) -> "Links":
        """The best classes in each label's column, best first, less any that are barred or tie at zero.

        The maxima of a few groups of classes give a floor, which is several times quicker than a partition.
        """
        size, labels = scores.shape
        groups = min(size, 20 * count)
        maxima = scores[: size - size % groups].reshape(-1, groups, labels).max(axis=0)
        floors = np.sort(maxima.T.copy())[:, -min(count, groups)]
        # Nearly every class ties at zero in a comparison of words.
        floors[floors == 0] = 1e-9
        row, label = np.divmod(np.flatnonzero(scores >= np.maximum(floors, BARRED + 0.001)), labels)
        return cls(label, row, scores[row, label]).best(count)

    @classmethod
    def joined(cls, parts: Iterable["Links"]) -> "Links":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, which: Rows | Flags) -> "Links":
        return Links(self.label[which], self.row[which], self.weight[which])

    def best(self, count: int) -> "Links":
        """Each label's weightiest, in order. A tie goes to the earlier link."""
        order = np.lexsort((-self.weight, self.label))
        return self.where(order[ranks(self.label[order]) < count])

    def along(self, edges: csr_array) -> "Links":
        which, row = follow(edges, self.row)
        return Links(self.label[which], row, self.weight[which])

    def merged(self) -> "Links":
        """One link for each label and class, in that order, with the sum of the weights."""
        links = self.where(np.argsort(self.label.astype(np.int64) << 32 | self.row, kind="stable"))
        firsts = np.flatnonzero(is_new(links.label) | is_new(links.row))
        return links.where(firsts)._replace(weight=np.add.reduceat(links.weight, firsts))

    def softmax(self, temperature: float) -> "Links":
        odds = np.exp(self.weight / temperature)
        return self._replace(weight=odds / np.bincount(self.label, odds)[self.label])
