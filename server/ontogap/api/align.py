"""The classes and properties that mean the same in two ontologies."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias, get_args

from ontogap.alignment.aligning import align_ontologies
from ontogap.alignment.pair_files import IriPair, agreement, read_pairs, resolve_examples, resolve_reference
from ontogap.alignment.repair import check_coherence
from ontogap.cache import Cache
from ontogap.errors import InputError
from ontogap.files import PathLike
from ontogap.matching.encoders import Encoder
from ontogap.ontology.loading import OntologyInput, load_ontology
from ontogap.ontology.lookup import resolve_class
from ontogap.run import Progress, Run
from ontogap_client.records.alignment import Alignment, Method

PairsInput: TypeAlias = PathLike | Sequence[IriPair]


def align(
    first: OntologyInput,
    second: OntologyInput,
    *,
    method: Method = "learned",
    background: "OntologyInput | None" = None,
    examples: PairsInput = (),
    gold: PairsInput = (),
    similar_to: str | None = None,
    check: bool = False,
    encoder: str | None = None,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Alignment:
    """Equivalent classes and properties, one to one, each pair with a confidence and a reason.

    `background` lends its synonyms to both. `examples` are pairs known to be right, and `gold` is what the
    result is scored against; each is a file or a list of pairs. `similar_to` is a class of the first
    ontology whose likeliest partners are ranked. `check` has HermiT look for unsatisfiable classes.
    """
    run = Run.start(cache, progress)
    if method not in get_args(Method):
        raise InputError(f'"{method}" is not a method. Choose one of {", ".join(get_args(Method))}.')
    ours, theirs = load_ontology(first, run), load_ontology(second, run)
    third = None if background is None else load_ontology(background, run)
    warnings = [warning for each in (ours, theirs, third) if each for warning in each.warnings]
    warnings += [*check_coherence(ours), *check_coherence(theirs)]
    if shared := len(ours.live.keys() & theirs.live.keys()):
        warnings.append(
            f"Classes with the same IRI in both ontologies need no pair, and get none: {shared:,}."
        )
    name = os.fspath(examples) if isinstance(examples, str | os.PathLike) else "examples"
    known = resolve_examples(_pairs(examples), ours, theirs, name)
    expected = resolve_reference(_pairs(gold), ours, theirs)
    asked = resolve_class(ours, similar_to) if similar_to else None
    reasoner = None
    if check or method == "alion":
        from ontogap.alignment.hermit import Reasoner

        reasoner = Reasoner((first, second), ours, theirs, run)

    aligned = align_ontologies(
        ours,
        theirs,
        Encoder(run, encoder),
        run,
        method=method,
        examples=known,
        background=third,
        similar_to=asked,
        reasoner=reasoner,
    )
    found = {(pair.first, pair.second) for pair in aligned.pairs}
    warnings += [
        f"The example {a} = {b} was left out: it clashes with another pair, or joins unlike entities."
        for a, b in known
        if a != b and (a, b) not in found
    ]
    return Alignment(
        first=ours.source,
        second=theirs.source,
        first_iri=ours.iri,
        second_iri=theirs.iri,
        method=method,
        weights={signal: round(float(weight), 3) for signal, weight in aligned.weights.items()},
        pairs=list(aligned.pairs),
        removed=list(aligned.removed),
        similar=aligned.similar,
        agreement=agreement(found, expected) if expected else None,
        unsatisfiable=sorted(reasoner.unsatisfiable(aligned.pairs)) if reasoner and check else None,
        warnings=list(dict.fromkeys(warnings)),
    )


def _pairs(given: PairsInput) -> Sequence[IriPair]:
    return read_pairs(Path(given)) if isinstance(given, str | os.PathLike) else given
