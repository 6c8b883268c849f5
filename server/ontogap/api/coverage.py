"""How well ontologies cover a corpus."""

import dataclasses
from collections.abc import Sequence

from ontogap.annotation.taught import ModelInput, load_model, taught
from ontogap.cache import Cache
from ontogap.errors import InputError
from ontogap.files import PathLike
from ontogap.measurement.checks import Requirements, read_baseline
from ontogap.measurement.comparison import best_combination, rank_sum_tests
from ontogap.measurement.corpora import CorporaInput, load_corpora
from ontogap.measurement.figures import check_scoring
from ontogap.measurement.ranking import ranked
from ontogap.measurement.versions import change_between
from ontogap.ontology.loading import OntologyInput, load_ontologies, load_ontology
from ontogap.ontology.model import Ontology
from ontogap.run import Progress, Run
from ontogap_client.records.coverage import CorpusCoverage, CoverageReport, Figure
from ontogap_client.records.scoring import Scoring


def coverage(
    ontologies: "OntologyInput | Sequence[OntologyInput]",
    corpus: CorporaInput,
    *,
    scoring: Scoring = Scoring(),
    model: ModelInput = None,
    field: str | None = None,
    details: bool = False,
    previous: "OntologyInput | None" = None,
    figure: Figure = "covered",
    fail_under: float | None = None,
    baseline: PathLike | CoverageReport | None = None,
    tolerance: float = 0.0,
    scheduler: str | None = None,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> CoverageReport:
    """Measure one ontology or rank several, on one corpus or on a mapping of names to corpora.

    `details` adds branches, documents and unmentioned classes. `previous` is an earlier version of the one
    ontology. `fail_under` and `baseline` (a saved result, from which `figure` may drop by `tolerance`) raise
    nothing when they are missed: their outcomes are the report's `checks`. `model` is a file that `train`
    wrote: the wordings that it has learned count as covered.
    """
    run = Run.start(cache, progress, scheduler)
    check_scoring(scoring)
    saved = baseline if baseline is None or isinstance(baseline, CoverageReport) else read_baseline(baseline)
    requirements = Requirements(figure, fail_under, saved, tolerance)
    requirements.validate(scoring)

    trained = load_model(model)
    loaded = [taught(ontology, trained) for ontology in _load_ontologies(ontologies, run)]
    if previous is not None and len(loaded) > 1:
        raise InputError(f"A previous version goes with one ontology, not {len(loaded)}. Give just that one.")
    earlier = [] if previous is None else [taught(load_ontology(previous, run), trained)]
    whole, parts = load_corpora(corpus, run, field)

    before = ranked(earlier, whole, scoring, run)
    entrants = ranked(loaded, whole, scoring, run, details)
    results = [entrant.coverage for entrant in entrants]
    warnings = [warning for source in (*loaded, *earlier) for warning in source.warnings]
    return CoverageReport(
        corpus=whole.source,
        corpus_digest=whole.digest,
        scoring=scoring,
        ontologies=results,
        tests=rank_sum_tests(entrants),
        combination=best_combination([e.assessment for e in entrants]) if len(entrants) > 1 else None,
        corpora=[
            CorpusCoverage(corpus=name, ontologies=[e.coverage for e in ranked(loaded, part, scoring, run)])
            for name, part in parts.items()
        ],
        change=change_between(before[0], entrants[0]) if before else None,
        checks=list(requirements.checks(results)),
        warnings=list(dict.fromkeys([*warnings, *whole.warnings, *requirements.warnings(whole.digest)])),
    )


def _load_ontologies(sources: "OntologyInput | Sequence[OntologyInput]", run: Run) -> list[Ontology]:
    """Each under a source of its own, since results refer to it by that."""
    loaded: dict[str, Ontology] = {}
    for ontology in load_ontologies(sources, run):
        while ontology.source in loaded:
            ontology = dataclasses.replace(ontology, source=f"{ontology.source} ({len(loaded) + 1})")
        loaded[ontology.source] = ontology
    if not loaded:
        raise InputError("No ontology was given. Give at least one.")
    return list(loaded.values())
