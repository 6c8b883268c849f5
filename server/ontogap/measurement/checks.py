"""Figures held against a minimum and against a saved result, for continuous integration."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from ontogap.errors import InputError
from ontogap.files import PathLike, read_text
from ontogap.measurement.figures import rounded
from ontogap_client.records.coverage import COVERAGE_VERSION, Check, CoverageReport, Figure, OntologyCoverage
from ontogap_client.records.scoring import Scoring

_SAVE_AGAIN = "Save it again with `ontogap coverage --format json`."


@dataclass(frozen=True)
class Requirements:
    figure: Figure
    minimum: float | None
    baseline: CoverageReport | None
    tolerance: float

    def validate(self, scoring: Scoring) -> None:
        """Refuse, before any work is done, what could not be checked after it."""
        if self.figure not in get_args(Figure):
            raise InputError(f"There is no figure {self.figure!r}. Choose covered, score or fit.")
        if self.figure == "fit" and scoring.method == "ocalm":
            raise InputError(
                "The method ocalm has no fit. Check covered or score, or use the default method."
            )
        for name, value in (("minimum", self.minimum or 0), ("tolerance", self.tolerance)):
            if not 0 <= value <= 1:
                raise InputError(f"The {name} is {value}. Give a number from 0 to 1, such as 0.25 for 25%.")
        if self.baseline and self.baseline.scoring != scoring:
            raise InputError(
                f"The baseline was measured with {self.baseline.scoring}, and this run with {scoring}. "
                "Use the same options, or save the baseline again."
            )

    def checks(self, ontologies: Sequence[OntologyCoverage]) -> Iterator[Check]:
        for ontology in ontologies:
            source, figure, value = ontology.source, self.figure, getattr(ontology, self.figure)
            if (least := self.minimum) is not None:
                passed = value >= least
                yield Check(
                    source=source,
                    figure=figure,
                    value=value,
                    against="minimum",
                    expected=least,
                    passed=passed,
                )
            if self.baseline:
                saved = getattr(_counterpart(source, len(ontologies), self.baseline), figure)
                passed = rounded(saved - value) <= self.tolerance
                yield Check(
                    source=source,
                    figure=figure,
                    value=value,
                    against="baseline",
                    expected=saved,
                    passed=passed,
                )

    def warnings(self, corpus_digest: str) -> list[str]:
        if self.baseline and self.baseline.corpus_digest != corpus_digest:
            return ["The baseline was measured on other texts, so a change may not be the ontology's doing."]
        return []


def read_baseline(path: PathLike) -> CoverageReport:
    from pydantic import TypeAdapter

    text, name = read_text(Path(path)), os.fspath(path)
    try:
        version = json.loads(text)["version"]
        if version != COVERAGE_VERSION:
            raise InputError(
                f"{name}: its format has version {version}, not {COVERAGE_VERSION}. {_SAVE_AGAIN}"
            )
        report = TypeAdapter(CoverageReport).validate_json(text)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(f"{name}: this is not a saved coverage result. {_SAVE_AGAIN}") from error
    if report.scoring.method == "direct" and any(ontology.fit is None for ontology in report.ontologies):
        raise InputError(f"{name}: an ontology in this result has no fit. {_SAVE_AGAIN}")
    return report


def _counterpart(source: str, count: int, baseline: CoverageReport) -> OntologyCoverage:
    if count == len(baseline.ontologies) == 1:
        return baseline.ontologies[0]
    for saved in baseline.ontologies:
        if Path(saved.source) == Path(source):
            return saved
    known = ", ".join(saved.source for saved in baseline.ontologies)
    raise InputError(
        f"{source} is not in the baseline, which has {known}. Use the same paths, or save it again."
    )
