"""Suggestions cut down to what the list shows. The page fetches each one's evidence when it is selected."""

from dataclasses import dataclass

from ontogap.web.review.classes import Target
from ontogap_client.records.suggestions import Kind, Suggestion, SynonymScope


@dataclass(frozen=True, kw_only=True)
class Row:
    """All that accepting a suggestion needs, so that a key press never waits for the server."""

    key: str
    kind: Kind
    label: str
    phrase: str
    confidence: float
    count: int
    spellings: list[str]
    parents: list[Target]
    """Best first, as far as the first that exists."""
    synonym_of: Target | None
    """For a suggested class, the nearest one, in case the author makes it a synonym."""
    scope: SynonymScope


def row_of(key: str, suggestion: Suggestion) -> Row:
    parents = []
    for parent in suggestion.parents:
        parents.append(Target(parent.iri, parent.label))
        if parent.iri:
            break
    nearest = suggestion.synonym_of or next(iter(suggestion.nearest), None)
    twin = Target(nearest.iri, nearest.label) if nearest else None
    if twin and not parents and suggestion.kind == "synonym":
        parents = [twin]  # What is not quite a synonym of a class is most often a kind of it.
    return Row(
        key=key,
        kind=suggestion.kind,
        label=suggestion.label,
        phrase=suggestion.phrase,
        confidence=suggestion.confidence,
        count=suggestion.count,
        spellings=[*suggestion.variants, *suggestion.abbreviations],
        parents=parents,
        synonym_of=twin,
        scope=suggestion.scope or "exact",
    )
