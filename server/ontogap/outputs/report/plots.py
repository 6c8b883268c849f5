"""The numbers behind the report's plots. The templates draw them."""

from collections.abc import Sequence
from typing import NamedTuple

from ontogap_client.records.coverage import CoverageReport, Figure, OntologyCoverage


class Span(NamedTuple):
    """A figure and its interval, as percentages of an axis that all the ontologies share."""

    zero: float
    value: float
    low: float
    high: float


class Cell(NamedTuple):
    value: float
    covered: float
    heat: float
    """From 0 for the map's lowest value, or any below zero, to 1 for its highest."""
    is_best: bool
    """Whether no ontology does better on this corpus."""


def spans(ontologies: Sequence[OntologyCoverage], figure: Figure) -> list[Span]:
    intervals = [getattr(ontology, f"{figure}_interval") for ontology in ontologies]
    start = min(0.0, *(interval.low for interval in intervals))
    length = max(0.0, *(interval.high for interval in intervals)) - start or 1.0
    return [
        Span(*(round(100 * (at - start) / length, 1) for at in (0, getattr(entry, figure), i.low, i.high)))
        for entry, i in zip(ontologies, intervals, strict=True)
    ]


def heat_map(report: CoverageReport, figure: Figure) -> dict[str, list[Cell]]:
    """A row for each ontology, ordered by the corpus that suits it best, so that matches form a diagonal."""
    columns = [{entry.source: entry for entry in corpus.ontologies} for corpus in report.corpora]
    values = {source: [getattr(column[source], figure) for column in columns] for source in columns[0]}
    lowest, highest = max(0, min(map(min, values.values()))), max(map(max, values.values()))
    bests = [max(column) for column in zip(*values.values(), strict=True)]
    rows = sorted(values.items(), key=lambda row: (row[1].index(max(row[1])), -max(row[1])))
    return {
        source: [
            Cell(value, column[source].covered, _between(value, lowest, highest), value == best)
            for value, column, best in zip(row, columns, bests, strict=True)
        ]
        for source, row in rows
    }


def _between(value: float, lowest: float, highest: float) -> float:
    return (value - lowest) / (highest - lowest) if value > lowest else 0.0


def shares(histogram: Sequence[int]) -> list[float]:
    total = sum(histogram) or 1
    return [count / total for count in histogram]


def axis_top(ontologies: Sequence[OntologyCoverage]) -> float:
    """A round share, above every bar of every histogram."""
    histograms = [counts for o in ontologies for counts in (o.histogram, o.unrelated_histogram) if counts]
    tallest = max(max(shares(counts)) for counts in histograms)
    return next(tenths / 10 for tenths in range(1, 11) if tenths / 10 >= tallest)
