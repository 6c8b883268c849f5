"""Suggestions cut down to what the list shows. The page fetches each one's evidence when it is selected."""

from dataclasses import dataclass

from ontogap.web.review.classes import Target
from ontogap_client.records.suggestions import Kind, Reuse, Suggestion, SynonymScope


@dataclass(frozen=True, kw_only=True)
class Row:
    """All that accepting a suggestion needs, so that a key press never waits for the server."""

    key: str
    kind: Kind
    label: str
    phrase: str
    confidence: float
    count: int
    variants: list[str]
    abbreviations: list[str]
    parents: list[Target]
    """Best first, as far as the first that exists."""
    synonym_of: Target | None
    """For a suggested class, the nearest one, in case the author makes it a synonym."""
    scope: SynonymScope
    reuse: Reuse | None


def row_of(key: str, suggestion: Suggestion) -> Row:
    parents = []
    for parent in suggestion.parents:
        parents.append(Target(parent.iri, parent.label))
        if parent.iri:
            break
    nearest = suggestion.synonym_of or next(iter(suggestion.nearest), None)
    return Row(
        key=key,
        kind=suggestion.kind,
        label=suggestion.label,
        phrase=suggestion.phrase,
        confidence=suggestion.confidence,
        count=suggestion.count,
        variants=suggestion.variants,
        abbreviations=suggestion.abbreviations,
        parents=parents,
        synonym_of=Target(nearest.iri, nearest.label) if nearest else None,
        scope=suggestion.scope or "exact",
        reuse=suggestion.reuse,
    )
