"""Several ontologies on one corpus: whether they differ, and which of them go best together."""

from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from ontogap.measurement.figures import Assessment, Values, rounded
from ontogap.measurement.ranking import Entrant
from ontogap_client.records.coverage import Combination, Contribution, Figure, RankSumTest

_MOST_COMBINED = 3


def rank_sum_tests(entrants: Sequence[Entrant]) -> list[RankSumTest]:
    """Two-sided tests of each pair: first of the figure that they are ranked by, then the paper's."""
    scores = {coverage.source: assessment.scores for assessment, _, coverage in entrants}
    fits = {
        coverage.source: assessment.scores - unrelated.mean()
        for assessment, unrelated, coverage in entrants
        if unrelated is not None
    }
    return _test_pairs(fits, "fit") + _test_pairs(scores, "score")


def _test_pairs(samples: dict[str, Values], figure: Figure) -> list[RankSumTest]:
    if len(samples) < 2:
        return []
    from scipy.stats import mannwhitneyu

    pairs = list(combinations(samples, 2))
    results = [mannwhitneyu(samples[first], samples[second], method="asymptotic") for first, second in pairs]
    # Two samples of one and the same value have no variance, and no difference.
    p_values = np.nan_to_num([result.pvalue for result in results], nan=1.0)
    return [
        RankSumTest(
            first=first,
            second=second,
            figure=figure,
            effect=rounded(2 * result.statistic / len(samples[first]) / len(samples[second]) - 1),
            p=float(f"{p:.4g}"),
            adjusted_p=float(f"{adjusted:.4g}"),
        )
        for (first, second), result, p, adjusted in zip(pairs, results, p_values, holm(p_values), strict=True)
    ]


def holm(p_values: Values) -> Values:
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def best_combination(assessments: Sequence[Assessment]) -> Combination:
    """Of all sets of up to three, the one that covers most; then the smallest; then the highest scoring."""

    def merit(members: Sequence[Assessment]) -> tuple[float, int, float]:
        covered, score = _together(members)
        return covered, -len(members), score

    sets = (some for size in range(1, _MOST_COMBINED + 1) for some in combinations(assessments, size))
    waiting = list(max(sets, key=merit))
    members: list[Assessment] = []
    totals = [(0.0, 0.0)]
    while waiting:
        members.append(max(waiting, key=lambda member: merit([*members, member])))
        waiting.remove(members[-1])
        totals.append(_together(members))
    contributions = [
        Contribution(
            source=member.ontology.source,
            covered=rounded(after[0] - before[0]),
            score=rounded(after[1] - before[1]),
        )
        for member, (before, after) in zip(members, pairwise(totals), strict=True)
    ]
    return Combination(covered=rounded(totals[-1][0]), score=rounded(totals[-1][1]), members=contributions)


def _together(members: Sequence[Assessment]) -> tuple[float, float]:
    """`covered` and `score`, as if the ontologies were one."""
    is_covered = np.any([member.is_covered for member in members], axis=0)
    scores = np.max([member.scores for member in members], axis=0)
    return float(np.average(is_covered, weights=members[0].counts)), float(scores.mean())
