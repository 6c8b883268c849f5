"""Matches of phrases to classes, as an SSSOM table."""

import json
import math
from collections.abc import Iterable
from typing import Literal, NamedTuple
from uuid import NAMESPACE_URL, uuid5

from ontogap.outputs.curies import Curies
from ontogap.outputs.tables import to_tsv

_COLUMNS = (
    "subject_label",
    "subject_type",
    "predicate_id",
    "object_id",
    "object_label",
    "mapping_justification",
    "confidence",
)


class PhraseMatch(NamedTuple):
    phrase: str
    iri: str
    label: str
    confidence: float
    predicate: Literal["exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch"] = "exactMatch"
    """With broadMatch, the class is broader than the phrase."""
    justification: Literal["LexicalMatching", "CompositeMatching"] = "LexicalMatching"


def to_sssom(matches: Iterable[PhraseMatch]) -> str:
    """One row for each distinct match, in the order given."""
    distinct = list(dict.fromkeys(matches))
    curies = Curies(match.iri for match in distinct)
    table = to_tsv(_COLUMNS, (_row(match, curies) for match in distinct))
    return with_metadata(table, curies)


def with_metadata(table: str, curies: Curies) -> str:
    # A JSON string is also a YAML string.
    prefixes = [f"  {json.dumps(prefix)}: {json.dumps(iri)}" for prefix, iri in curies.used.items()]
    metadata = [
        *(["curie_map:", *prefixes] if prefixes else []),
        f"mapping_set_id: {uuid5(NAMESPACE_URL, table).urn}",
        "license: https://w3id.org/sssom/license/unspecified",
        "mapping_tool: ontogap",
    ]
    return "".join(f"#{line}\n" for line in metadata) + table


def _row(match: PhraseMatch, curies: Curies) -> tuple[object, ...]:
    return (
        match.phrase,
        "rdfs literal",
        f"skos:{match.predicate}",
        curies[match.iri],
        match.label,
        f"semapv:{match.justification}",
        "" if math.isnan(match.confidence) else round(min(max(0.0, match.confidence), 1.0), 4),
    )
