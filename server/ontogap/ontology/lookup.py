"""From what a person types to a class, and from an IRI to what a person reads."""

import re
from collections.abc import Callable

from ontogap.errors import InputError
from ontogap.ontology.model import Ontology, OntologyClass

_OBO_STYLE_ID = re.compile(r"([A-Za-z][A-Za-z0-9]*(?:_[A-Za-z]+)*)_([A-Z]?\d+)")
_SHOWN = 5


def local_name(iri: str) -> str:
    """The end of an IRI, after its namespace."""
    trimmed = iri.rstrip("/#")
    cut = max(trimmed.rfind("#"), trimmed.rfind("/"))
    return trimmed[(cut if cut >= 0 else trimmed.rfind(":")) + 1 :]


def short_id(iri: str) -> str:
    """`GO:0005634` for an identifier in the OBO style, and otherwise the local name."""
    name = local_name(iri)
    match = _OBO_STYLE_ID.fullmatch(name)
    return f"{match[1]}:{match[2]}" if match else name or iri


def resolve_class(ontology: Ontology, reference: str) -> str:
    """The IRI of the live class that an IRI, a CURIE, a label or an exact synonym names."""
    wanted = reference.strip().removeprefix("<").removesuffix(">")
    found = _classes_called(ontology, wanted)
    live = [c for c in found if c.iri in ontology.live]
    if len(live) == 1:
        return live[0].iri
    if live:
        choices = ", ".join(c.iri for c in live[:_SHOWN])
        problem = f"names {len(live)} classes ({choices}). Give the IRI of the one that you mean."
    elif found and found[0].deprecated:
        successors = " or ".join(map(short_id, found[0].replaced_by))
        problem = f"is obsolete. Use {successors or 'a live class'} instead."
    elif found:
        problem = "is an unreviewed candidate. Confirm it first."
    else:
        problem = f"is not a class. {_hint(ontology, wanted)}"
    raise InputError(f'{ontology.source}: "{wanted}" {problem}')


def _classes_called(ontology: Ontology, wanted: str) -> list[OntologyClass]:
    if wanted in ontology.classes:
        return [ontology.classes[wanted]]
    folded = " ".join(wanted.replace("_", " ").casefold().split())
    as_local_name = wanted.replace(":", "_").casefold()
    after_prefix = wanted.partition(":")[2]
    tests: list[Callable[[OntologyClass], bool]] = [
        lambda c: c.label == wanted,
        lambda c: local_name(c.iri).casefold() == as_local_name,
        lambda c: c.label.casefold() == folded,
        lambda c: any(n.scope in ("label", "exact") and n.text.casefold() == folded for n in c.names),
        lambda c: local_name(c.iri) == after_prefix,
    ]
    unusable: list[OntologyClass] = []
    for test in tests:
        found = list(filter(test, ontology.classes.values()))
        if any(c.iri in ontology.live for c in found):
            return found
        unusable = unusable or found
    return unusable


def _hint(ontology: Ontology, wanted: str) -> str:
    from rapidfuzz import fuzz, process

    labels = [c.label for c in ontology.live.values()]
    nearest = process.extractOne(wanted, labels, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=75)
    return f'Did you mean "{nearest[0]}"?' if nearest else "Give the IRI, the ID or the label of one."
