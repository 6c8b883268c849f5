"""Accepting and rejecting phrases by name."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ontogap.cache import Cache
from ontogap.corpus.loading import CorpusInput, load_corpus
from ontogap.errors import InputError
from ontogap.files import PathLike
from ontogap.matching.encoders import Encoder
from ontogap.matching.names import name_key
from ontogap.ontology.loading import OntologyInput, load_ontologies, load_ontology
from ontogap.ontology.lookup import resolve_class
from ontogap.ontology.model import Ontology
from ontogap.outputs.placements import is_guess
from ontogap.run import Progress, Run
from ontogap.suggestion.decisions import append_to_log, default_log, read_log, standing
from ontogap.suggestion.labels import label_style
from ontogap.suggestion.parents.placing import place_labels
from ontogap.suggestion.reuse import Lender, first_offer, with_parent
from ontogap_client.records.suggestions import Decision, Logged, Parent


def decide(
    ontology: PathLike,
    *,
    accept: Sequence[str] = (),
    reject: Sequence[str] = (),
    undo: Sequence[str] = (),
    parent: str | None = None,
    synonym_of: str | None = None,
    corpus: CorpusInput | None = None,
    field: str | None = None,
    reuse: "OntologyInput | Sequence[OntologyInput]" = (),
    mint: bool = False,
    decisions: PathLike | None = None,
    scheduler: str | None = None,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Logged:
    """Append decisions to the log, which steers `suggest` and which `apply` writes into the ontology.

    Accepted phrases become synonyms of `synonym_of`, or else classes under `parent` or the likeliest parent,
    for which what the `corpus` says counts too.
    With `reuse`, each takes the IRI that one of those ontologies has for it, or with `mint` is mapped to it.
    """
    run, log = Run.start(cache, progress, scheduler), Path(decisions or default_log(ontology))
    _check([*accept, *reject, *undo], bool(accept), parent, synonym_of)
    holding = standing(read_log(log))
    accepted = [d.label or d.phrase for d in holding.values() if d.decision == "accept" and d.kind == "class"]
    model = load_ontology(ontology, run)
    lenders = [Lender(other, model, Encoder(run), run) for other in load_ontologies(reuse, run)]
    if (mint and not lenders) or (lenders and (synonym_of or not accept)):
        raise InputError(
            "Reuse applies to phrases that are accepted as classes, and minting only with reuse."
        )
    styled, warnings = label_style(model), list(model.warnings)
    if synonym_of:
        iri = resolve_class(model, synonym_of)
        made = [
            Decision(
                phrase=p, decision="accept", kind="synonym", label=styled(p), synonym_of=iri, scope="exact"
            )
            for p in accept
        ]
    else:
        chosen = _parent(parent, accepted, model) if parent else ""
        made = []
        placed: list[list[Parent]] = [[]] * len(accept)
        if accept and not chosen:
            texts = load_corpus(corpus, run, field) if corpus else None
            placed = place_labels(accept, model, Encoder(run), run, corpus=texts)
            warnings += texts.warnings if texts else ()
        for phrase, ranked in zip(accept, placed, strict=True):
            decision = Decision(phrase=phrase, decision="accept", label=styled(phrase))
            if lenders:
                decision, aligned = _reusing(decision, lenders, mint)
                ranked = with_parent(ranked, aligned, model)
            made.append(replace(decision, parent=chosen or next((p.iri for p in ranked if p.iri), "")))
            if not chosen and ranked and is_guess(ranked[0]):
                remedy = "--parent" if corpus else "--parent or --corpus"
                warnings.append(
                    f'The parent of "{phrase}" is a guess. If it is wrong, accept it with {remedy}.'
                )
    made += [Decision(phrase=phrase, decision="reject") for phrase in reject]
    made += [Decision(phrase=phrase, decision="undecided") for phrase in undo]
    for phrase in undo:
        if name_key(phrase) not in holding:
            raise InputError(f'{log} holds no decision about "{phrase}". Check its spelling.')
    append_to_log(log, made)
    labels = {
        iri: model.live[iri].label for d in made for iri in (d.parent, d.synonym_of) if iri in model.live
    }
    return Logged(decisions=made, labels=labels, log=str(log), warnings=warnings)


def _check(phrases: list[str], accepts: bool, parent: str | None, synonym_of: str | None) -> None:
    keys = list(map(name_key, phrases))
    if not keys or not all(keys):
        raise InputError(
            "A phrase is missing. Name at least one to accept, reject or undo, each with a word in it."
        )
    if len(set(keys)) < len(keys):
        raise InputError("The same phrase is named twice. Make one decision about each.")
    if (parent and synonym_of) or ((parent or synonym_of) and not accepts):
        raise InputError(
            "Give a parent or a class to be a synonym of, not both, and only with a phrase to accept."
        )


def _parent(reference: str, accepted: list[str], ontology: Ontology) -> str:
    """A class that is accepted, but not written yet, goes by its label."""
    try:
        return resolve_class(ontology, reference)
    except InputError:
        for label in accepted:
            if name_key(label) == name_key(reference):
                return label
        raise


def _reusing(decision: Decision, lenders: list[Lender], mint: bool) -> tuple[Decision, Parent | None]:
    if not (found := first_offer(decision.phrase, lenders)):
        raise InputError(
            f'"{decision.phrase}" cannot be reused: the other ontologies have no class of that name, '
            "or yours has its equivalent already. Accept it without --reuse."
        )
    offer, parent = found
    if mint:
        return replace(decision, reuse=replace(offer, how="mapping")), parent
    return replace(decision, reuse=offer, label=offer.label), parent
