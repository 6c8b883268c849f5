"""TF-IDF over any kind of term, to compare a few texts with very many."""

import numpy as np
from scipy.sparse import csc_array, csr_array

from ontogap.matching.table import Vectors
from ontogap.matching.word_rows import Codes, is_new
from ontogap.suggestion.parents.arrays import Rows, Weights, matches

_HIGH_BITS = np.uint64(2**64 - 2**32)


class Bags:
    """Which terms each of many texts holds, and their TF-IDF weights. The last column is for unseen terms."""

    def __init__(self, text: Rows, term: Codes, count: int) -> None:
        # Half of a code is enough here, and the other half of each number then holds the text.
        uses = term & _HIGH_BITS
        uses |= text.astype(np.uint32)
        uses.sort()
        uses = uses[is_new(uses)]
        text = uses.astype(np.int32)
        uses >>= 32
        starts = np.flatnonzero(is_new(uses))
        self._terms = uses[starts].astype(np.uint32)
        starts = np.append(starts, [len(text)] * 2).astype(np.int32)
        self.uses = csc_array((np.ones(len(text), bool), text, starts), (count, len(starts) - 1))
        self.rarity = rarity(np.diff(starts), count)
        self.totals = totals(self.uses, self.rarity)

    def columns(self, terms: Codes) -> Rows:
        columns = np.full(len(terms), len(self._terms))
        seen, column = matches(self._terms, (terms >> 32).astype(np.uint32))
        columns[seen] = column
        return columns

    def select(self, text: Rows, term: Codes, count: int) -> csr_array:
        """A row for each of some other texts, with a one for each of its terms."""
        shape = (count, len(self.rarity))
        bags = csr_array((np.ones(len(text), np.float32), (text, self.columns(term))), shape)
        bags.data[bags.indices < len(self._terms)] = 1
        return bags

    def products(self, weights: csr_array) -> Vectors:
        """`uses @ weights.T`. Common words make it dense, and then a dense factor is several times faster."""
        used, column = np.unique(weights.indices, return_inverse=True)
        dense = csr_array((weights.data, column, weights.indptr), (weights.shape[0], len(used))).T.toarray(
            "C"
        )
        return np.asarray(self.uses[:, used] @ dense)

    def shares(self, weights: csr_array) -> Vectors:
        """How much of each text's weight these terms make up."""
        shares = self.products(weighted(weights, self.rarity))
        shares /= self.totals[:, None]
        return shares

    def cosines(self, text: Rows, term: Codes, count: int) -> Vectors:
        cosines = self.products(weighted(self.select(text, term, count), self.rarity, 0.5))
        cosines /= np.sqrt(self.totals)[:, None]
        return cosines


def weighted(bags: csr_array, weights: Weights, power: float = 0) -> csr_array:
    """Each term times its weight, and each row over this power of its sum."""
    data = bags.data * weights[bags.indices] / np.repeat((bags @ weights) ** power, np.diff(bags.indptr))
    return csr_array((data.astype(np.float32), bags.indices, bags.indptr), bags.shape)


def rarity(uses: Rows, count: int) -> Vectors:
    """The square of the inverse document frequency."""
    return np.asarray(np.log((count + 2) / (np.minimum(uses, count) + 1)) ** 2, np.float32)


def totals(uses: csc_array, weights: Vectors) -> Vectors:
    return np.asarray(np.maximum(uses @ weights, 1e-9), np.float32)
