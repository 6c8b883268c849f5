"""The kinds of job. Each is one public call; its signature and docstring make its route's OpenAPI entry."""

import base64
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ontogap.api import align as aligning
from ontogap.api import annotate as annotating
from ontogap.api import apply as applying
from ontogap.api import coverage as covering
from ontogap.api import matches as matching
from ontogap.api import place as placing
from ontogap.api import suggest as suggesting
from ontogap.errors import InputError
from ontogap.outputs.saved import parse_saved
from ontogap.web import bodies
from ontogap.web.received import Received
from ontogap_client.records.alignment import Alignment
from ontogap_client.records.coverage import CoverageReport, Matches
from ontogap_client.records.mentions import Annotations
from ontogap_client.records.server import Applied, Wanted
from ontogap_client.records.suggestions import Placements, Suggestions

Task = Callable[[Any, Received], object]


def suggest(body: bodies.SuggestRequest, received: Received) -> Suggestions:
    """Rank the classes and synonyms that the ontology lacks."""
    return suggesting.suggest(
        received.ontology(body.ontology),
        received.corpus(body.corpus),
        top=body.top,
        scoring=received.scoring(body.scoring),
        under=body.under,
        ignore=body.ignore,
        reuse=[received.ontology(other) for other in body.reuse],
        decisions=received.decisions(body.decisions),
        model=received.model,
        scheduler=received.run.scheduler,
        **received.options,
    )


def coverage(body: bodies.CoverageRequest, received: Received) -> CoverageReport:
    """Measure how well ontologies cover a corpus, or several."""
    corpora = body.corpus if isinstance(body.corpus, list) else [body.corpus]
    if len({corpus.name for corpus in corpora}) < len(corpora):
        raise InputError("Two corpora have the same name. Give each its own.")
    return covering.coverage(
        [received.ontology(ontology) for ontology in body.ontologies],
        {corpus.name: received.corpus(corpus) for corpus in corpora},
        scoring=received.scoring(body.scoring),
        details=body.details,
        previous=received.ontology(body.previous) if body.previous else None,
        figure=body.figure,
        fail_under=body.fail_under,
        baseline=body.baseline,
        tolerance=body.tolerance,
        model=received.model,
        scheduler=received.run.scheduler,
        **received.options,
    )


def matches(body: bodies.MatchesRequest, received: Received) -> Matches:
    """List each phrase's best class, and each class's best phrase."""
    return matching.matches(
        received.ontology(body.ontology),
        received.corpus(body.corpus),
        scoring=received.scoring(body.scoring),
        class2text=body.class2text,
        model=received.model,
        scheduler=received.run.scheduler,
        **received.options,
    )


def annotate(body: bodies.AnnotateRequest, received: Received) -> Annotations:
    """Find where the corpus mentions the ontology's classes."""
    return annotating.annotate(
        received.ontology(body.ontology),
        received.corpus(body.corpus),
        gold=received.text(body.gold) if body.gold else None,
        min_confidence=body.min_confidence,
        model=received.model,
        scheduler=received.run.scheduler,
        **received.options,
    )


def place(body: bodies.PlaceRequest, received: Received) -> Placements:
    """Rank parents for new labels."""
    return placing.place(
        received.ontology(body.ontology),
        body.labels,
        corpus=received.corpus(body.corpus) if body.corpus else None,
        under=body.under,
        among_themselves=body.among_themselves,
        encoder=received.encoder,
        scheduler=received.run.scheduler,
        **received.options,
    )


def align(body: bodies.AlignRequest, received: Received) -> Alignment:
    """Pair the equivalent classes and properties of two ontologies."""
    sides = body.first, body.second
    # The reasoner needs the files themselves.
    first, second = (
        received.bundle(side) if isinstance(side, bodies.SentBundle) else received.ontology(side)
        for side in sides
    )
    found = aligning.align(
        first,
        second,
        method=body.method,
        background=received.ontology(body.background) if body.background else None,
        examples=received.pairs(body.examples),
        gold=received.pairs(body.gold),
        similar_to=body.similar_to,
        check=body.check,
        encoder=received.encoder,
        **received.options,
    )
    return replace(found, first=body.first.name or found.first, second=body.second.name or found.second)


def apply(body: bodies.ApplyRequest, received: Received) -> Applied:
    """Add the accepted suggestions to a copy of the ontology's file."""
    if body.suggestions and body.decisions:
        raise InputError("Both suggestions and decisions were sent. Send one of them.")
    records = body.suggestions or received.decisions(body.decisions)
    if isinstance(records, bodies.File):
        records = parse_saved(received.uploads[records.digest], records.name)
    content, changes = applying.apply_to_bundle(
        received.bundle(body.ontology),
        records,
        authoring=body.authoring,
        check=body.check,
        **received.options,
    )
    return Applied(content_base64=base64.b64encode(content).decode(), **vars(changes))


def imports(body: bodies.ImportsRequest, received: Received) -> Wanted:
    """Name the files that a bundle still needs, for a client that cannot parse its imports."""
    return received.wanted(body.ontology)


TASKS: tuple[Task, ...] = (suggest, coverage, matches, annotate, place, align, apply, imports)
