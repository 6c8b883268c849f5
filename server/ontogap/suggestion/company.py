"""The signals from the contexts that a candidate shares with covered ones."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from ontogap.corpus.inventory import Uses
from ontogap.corpus.terms import Terms
from ontogap.matching.learning import Numbers
from ontogap.suggestion.candidates import Candidates

_Pairs = tuple[NDArray[np.int64], NDArray[np.int64]]
"""Each distinct pair, as context * number of candidates + row, and how often it occurs."""


def company(candidates: Candidates, terms: Terms) -> dict[str, Numbers]:
    covered, row_of = candidates.covered, np.full(len(terms.keys), -1)
    row_of[candidates.terms] = np.arange(len(covered))

    def closing() -> Iterator[Uses]:
        return (uses[uses["closes"] & (row_of[uses["term"]] >= 0)] for uses in terms.blocks)

    def pairs(contexts: NDArray[np.integer], uses: Uses) -> _Pairs:
        return np.unique(contexts.astype(np.int64) * len(covered) + row_of[uses["term"]], return_counts=True)

    governed = _summed(pairs(uses["governor"], uses) for uses in closing())
    whole = (uses[uses["opens"]] for uses in closing())
    listed = (
        pairs(_numbered(uses["document"].astype(np.int64) << 32 | uses["series"]), uses) for uses in whole
    )
    return {
        "governed like covered terms": _lift([governed], covered, 10),
        "listed with covered terms": _lift(listed, covered, 1),
    }


def _numbered(values: NDArray[np.int64]) -> NDArray[np.intp]:
    return np.unique(values, return_inverse=True)[1]


def _summed(parts: Iterable[_Pairs]) -> _Pairs:
    """Sums up whenever the parts that wait outweigh the sum so far, which keeps time and memory in step."""

    def total(some: list[_Pairs]) -> _Pairs:
        pairs, counts = map(np.concatenate, zip(*some, strict=True))
        distinct, places = np.unique(pairs, return_inverse=True)
        return distinct, np.bincount(places, counts).astype(np.int64)

    held: list[_Pairs] = [(np.zeros(0, np.int64), np.zeros(0, np.int64))]
    for part in parts:
        held.append(part)
        if sum(len(pairs) for pairs, _ in held[1:]) > len(held[0][0]):
            held = [total(held)]
    return total(held)


def _lift(parts: Iterable[_Pairs], covered: NDArray[np.bool_], smoothing: float) -> Numbers:
    """The log of how much oftener than chance the other terms in a candidate's contexts are covered.

    No context may be in two of the parts. Chance is known only after the last, so it is applied then.
    """
    seen, prior, weights = sums = np.zeros((3, len(covered)))
    covered_pairs = all_pairs = 0
    for pairs, counts in parts:
        contexts, row = np.divmod(pairs, len(covered))
        context, own, weight = _numbered(contexts), covered[row], np.log1p(counts)
        others_covered, others = np.bincount(context, own)[context] - own, np.bincount(context)[context] - 1
        share = weight / (others + smoothing)
        for total, values in zip(sums, (share * others_covered, share * smoothing, weight), strict=True):
            total += np.bincount(row, values, len(covered))
        covered_pairs, all_pairs = covered_pairs + own.sum(), all_pairs + len(own)
    if not covered_pairs:
        return np.zeros(len(covered))
    lift: Numbers = np.log((seen * all_pairs / covered_pairs + prior + 1) / (weights + 1))
    return lift
