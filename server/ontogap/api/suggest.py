"""The main job: coverage, and what the ontology is missing."""

import dataclasses
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ontogap.annotation.taught import ModelInput, taught
from ontogap.cache import Cache, code_digest, digest
from ontogap.corpus.loading import CorpusInput, load_corpus
from ontogap.corpus.spacy_model import model_identity
from ontogap.errors import InputError
from ontogap.files import PathLike
from ontogap.matching.encoders import Encoder
from ontogap.measurement.figures import check_scoring, measure
from ontogap.ontology.loading import OntologyInput, load_ontologies, load_ontology
from ontogap.ontology.lookup import resolve_class
from ontogap.run import Progress, Run
from ontogap.suggestion.analysis import Analysis
from ontogap.suggestion.decisions import default_log, read_log
from ontogap.suggestion.reuse import Lender, with_offers
from ontogap.suggestion.steering import steer
from ontogap.suggestion.suggesting import suggestions
from ontogap_client.records.scoring import Scoring
from ontogap_client.records.suggestions import Decision, Suggestions


def suggest(
    ontology: OntologyInput,
    corpus: CorpusInput,
    *,
    top: int = 50,
    scoring: Scoring = Scoring(),
    under: str | None = None,
    ignore: Iterable[str] = (),
    reuse: "OntologyInput | Sequence[OntologyInput]" = (),
    decisions: PathLike | Sequence[Decision] | None = None,
    model: ModelInput = None,
    field: str | None = None,
    scheduler: str | None = None,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Suggestions:
    """How well the ontology covers the corpus, and up to `top` missing classes and as many synonyms.

    `under` is a class, by IRI, CURIE or label, to whose branch the search is limited. `ignore` holds phrases
    never to suggest. `decisions` is a log or its lines; by default, the log beside the ontology's file.
    `reuse` holds other ontologies: a missing class that one of them has is offered with its IRI.
    `model` is a file that `train` wrote: the wordings that it has learned count as covered.
    """
    run = Run.start(cache, progress, scheduler)
    check_scoring(scoring)
    if top < 0:
        raise InputError(f"top is {top}. Ask for 0 or more suggestions.")
    decided = _decisions(decisions, ontology)
    is_absent = isinstance(decisions, str | os.PathLike) and not Path(decisions).exists()
    warnings = [f"{decisions} does not exist yet, so no decision was heeded."] if is_absent else []
    loaded = taught(load_ontology(ontology, run), model)
    branch = resolve_class(loaded, under) if under else None
    others = load_ontologies(reuse, run)
    texts = load_corpus(corpus, run, field)
    warnings += [*loaded.warnings, *texts.warnings, *(w for other in others for w in other.warnings)]
    encoder, ignored = Encoder(run, scoring.encoder), [ignore] if isinstance(ignore, str) else list(ignore)

    def find() -> Suggestions:
        coverage = measure(loaded, texts, scoring, run)
        analysis = Analysis.of(loaded, texts, encoder, run)
        rows = suggestions(analysis, steer(analysis, decided, ignored, branch), top, branch)
        lenders = [Lender(other, loaded, encoder, run) for other in others]
        return Suggestions(coverage=coverage, suggestions=with_offers(rows, lenders, loaded, branch))

    inputs = [(each.source, each.digest) for each in (loaded, *others)], texts.digest
    settings = top, scoring, branch, ignored, list(decided), model_identity(), encoder.key
    key = digest(repr((inputs, settings)), code_digest("."))
    return dataclasses.replace(run.cache.stored("suggestions", key, find), warnings=warnings)


def _decisions(given: PathLike | Sequence[Decision] | None, ontology: OntologyInput) -> Sequence[Decision]:
    if isinstance(given, str | os.PathLike):
        return read_log(Path(given))
    if given is None and isinstance(ontology, str | os.PathLike):
        return read_log(default_log(ontology))
    return given or ()
