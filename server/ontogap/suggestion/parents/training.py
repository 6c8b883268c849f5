"""The ontology as its own teacher: classes are hidden, and the network learns to find their parents again."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from ontogap.matching.vectors import nearest
from ontogap.run import Run
from ontogap.suggestion.parents.features import blocks, shortlists
from ontogap.suggestion.parents.hierarchy import Hierarchy
from ontogap.suggestion.parents.network import Example, Network
from ontogap.suggestion.parents.wording import Rows, Wording

_STAGE = "Learning from the ontology's edges"
_MAX_EXAMPLES = 2400
_MIN_EXAMPLES = 300
_COMPARISONS = 60_000_000
"""Each example is compared with every class, so a huge ontology gets fewer."""
_HIDDEN_SHARE = 0.15
_MAX_ROUNDS = 14
_MAX_FAMILY = 11


def train(wording: Wording, hierarchy: Hierarchy, run: Run) -> Network:
    any_label, nothing = wording.labels.select(np.arange(1)), np.zeros((1, len(wording.texts)), bool)
    feature_names = shortlists(any_label, wording, hierarchy, nothing).names
    rounds = _classes_to_hide(wording, hierarchy)
    examples: list[Example] = []
    for hidden in rounds:
        for found in _examples(hidden, wording, Hierarchy(wording, hierarchy.parents, hidden)):
            examples += found
            run.progress(_STAGE, len(examples), sum(map(len, rounds)))
    run.progress(_STAGE, 1, 1)
    return Network.fit(feature_names, examples)


def _examples(hidden: list[int], wording: Wording, rest: Hierarchy) -> Iterator[list[Example]]:
    answerable = np.array([row for row in hidden if rest.parents[row]], np.intp)
    for block in blocks(len(answerable), wording):
        rows = answerable[block]
        barred = np.zeros((len(rows), len(wording.texts)), bool)
        barred[:, hidden] = True
        lists = shortlists(wording.labels.select(rows), wording, rest, barred)
        yield [
            Example(lists.features[pairs], np.isin(lists.classes[pairs], rest.parents[row]))
            for row, pairs in zip(rows, lists.by_label(), strict=True)
        ]


def _classes_to_hide(wording: Wording, hierarchy: Hierarchy) -> list[list[int]]:
    """Rounds of a few classes each. Half go with their look-alikes: a new class seldom has a twin."""
    random, size = np.random.default_rng(0), len(wording.texts)
    pool = np.flatnonzero((np.diff(hierarchy.up.indptr) > 0) & (wording.lengths > 0))
    wanted = min(2 * len(pool), _MAX_EXAMPLES, max(_MIN_EXAMPLES, _COMPARISONS // size))
    if not wanted:
        return []

    def families(count: int) -> list[int]:
        seeds, members = random.choice(pool, ceil(count / 4)), []
        alike, _ = nearest(wording.vectors[seeds], wording.vectors[pool], _MAX_FAMILY)
        for seed, near in zip(seeds, alike, strict=True):
            family: Rows = pool[near[: random.integers(2, _MAX_FAMILY + 1)]]
            members += family[~np.isin(family, hierarchy.ancestors[[seed]].indices)].tolist()
        return members[:count]

    rounds = min(_MAX_ROUNDS, ceil(wanted / max(1, _HIDDEN_SHARE * size)))
    alone = np.array_split(random.permutation(pool)[: wanted // 2], rounds)
    return [sorted({*rows.tolist(), *families(len(rows))}) for rows in alone if len(rows)]
