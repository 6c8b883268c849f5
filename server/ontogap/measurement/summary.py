"""An ontology's figures with `fit`, their confidence intervals and the spread of its scores."""

import dataclasses
import math

import numpy as np

from ontogap.measurement.figures import Assessment, Values, figures, rounded
from ontogap_client.records.coverage import Details, Interval, OntologyCoverage

_BINS = 20
_Z = 1.959964


def summarise(
    assessment: Assessment, unrelated: Values | None, details: Details | None = None
) -> OntologyCoverage:
    basic, scores = figures(assessment), assessment.scores
    fit = fit_interval = None
    if unrelated is not None:
        fit = rounded(scores.mean() - unrelated.mean())
        fit_interval = _around(fit, _variance_of_mean(scores) + _variance_of_mean(unrelated), lowest=-1)
    return OntologyCoverage(
        **dataclasses.asdict(basic),
        fit=fit,
        covered_interval=_wilson(basic.covered, assessment.counts.astype(np.float64)),
        score_interval=_around(basic.score, _variance_of_mean(scores), lowest=0),
        fit_interval=fit_interval,
        histogram=_histogram(scores),
        unrelated_histogram=None if unrelated is None else _histogram(unrelated),
        details=details,
    )


def _variance_of_mean(scores: Values) -> float:
    """For a single score, the most that values from 0 to 1 can have."""
    return float(scores.var(ddof=1)) / len(scores) if len(scores) > 1 else 0.25


def _around(mean: float, variance: float, lowest: float) -> Interval:
    margin = _Z * math.sqrt(variance)
    return Interval(low=rounded(max(mean - margin, lowest)), high=rounded(min(mean + margin, 1)))


def _wilson(share: float, counts: Values) -> Interval:
    """A phrase's mentions are covered or not together, so they count as fewer: Kish's effective size."""
    spread = _Z**2 * (counts**2).sum() / counts.sum() ** 2
    centre, margin = share + spread / 2, math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    return Interval(
        low=rounded((centre - margin) / (1 + spread)), high=rounded((centre + margin) / (1 + spread))
    )


def _histogram(scores: Values) -> list[int]:
    counts: list[int] = np.histogram(scores, _BINS, (0, 1))[0].tolist()
    return counts
