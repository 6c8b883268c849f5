"""A suggestion's text, made fit to write."""

import math
import re
from dataclasses import replace

from ontogap.errors import WriteError
from ontogap.ontology.lookup import local_name
from ontogap.writing.terms import Term, folded
from ontogap_client.records.suggestions import Reuse, Suggestion

IRI = re.compile(r"""(?:https?://|urn:|file:)[^\s<>"{}|^`\\]+""")
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    if found := _UNWRITABLE.search(text):
        raise WriteError(
            f"{text!a} holds the character U+{ord(found[0]):04X}, which an ontology cannot hold. Remove it."
        )
    return re.sub(r"\r\n?", "\n", text.strip())


def term_of(suggestion: Suggestion) -> Term:
    """Without an IRI or a place yet."""
    label = writable(suggestion.label)
    if suggestion.decision != "accept":  # `confirm` takes the label from the reader, which tidies it so.
        label = " ".join(label.replace("_", " ").split())
    if not folded(label):
        raise WriteError(f'The suggestion for "{suggestion.phrase}" has an empty label. Give it one.')
    abbreviations = {folded(text): writable(text) for text in suggestion.abbreviations}
    return Term(
        kind=suggestion.kind,
        label=label,
        iri="",
        phrase=suggestion.phrase,
        scope=suggestion.scope or "exact",
        abbreviations=tuple(text for key, text in abbreviations.items() if key not in ("", folded(label))),
        definition=writable(suggestion.definition),
        definition_source=writable(suggestion.definition_source),
        reuse=_reuse(suggestion),
        is_candidate=suggestion.decision != "accept",
        confidence=0.0 if math.isnan(suggestion.confidence) else min(max(0.0, suggestion.confidence), 1.0),
    )


def _reuse(suggestion: Suggestion) -> Reuse | None:
    reuse = suggestion.reuse
    if not reuse or reuse.how == "no" or suggestion.kind != "class":
        return None
    if not IRI.fullmatch(writable(reuse.iri)):
        raise WriteError(
            f'"{suggestion.label}" cannot reuse "{reuse.iri}", which is not a full IRI. Give one.'
        )
    iri, definition, source = map(writable, (reuse.iri, reuse.definition, reuse.source))
    # Without a note of its source, the class would later pass for one of the ontology's own.
    return replace(reuse, iri=iri, definition=definition, source=source or iri.removesuffix(local_name(iri)))
