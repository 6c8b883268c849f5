"""Suggestions as a table, to be decided in a spreadsheet and read back."""

import re
from collections.abc import Iterable
from typing import Any

from ontogap.errors import InputError
from ontogap.outputs.tables import to_tsv
from ontogap.tables import read_table, unguard_formula
from ontogap.writing.terms import folded
from ontogap_client.records.suggestions import Neighbour, Parent, Reuse, Suggestion, Suggestions

TABLE_VERSION = 1
FORMAT_MARK = "ontogap-review-"

_COLUMNS = (
    "decision",
    "kind",
    "label",
    "parent",
    "synonym_of",
    "scope",
    "definition",
    "definition_source",
    "abbreviations",
    "confidence",
    "count",
    "documents",
    "other_parents",
    "example",
    "phrase",
    "format",  # In every row, because a line above the header would not survive sorting.
)
_REUSE_COLUMNS = ("reuse", "existing", "existing_definition", "existing_source")
_VERSION = re.compile(rf"{FORMAT_MARK}(\d{{1,9}})", re.IGNORECASE)
_LIST_SEPARATOR = " | "
_IRI_IN_BRACKETS = re.compile(r"<([^<>\s]+:[^<>\s]+)>")
_LABEL_AND_IRI = re.compile(rf"(.*?){_IRI_IN_BRACKETS.pattern}", re.DOTALL)


def to_review_table(suggestions: Suggestions | Iterable[Suggestion]) -> str:
    rows = suggestions.suggestions if isinstance(suggestions, Suggestions) else list(suggestions)
    if any(row.reuse for row in rows):
        return to_tsv(_COLUMNS + _REUSE_COLUMNS, (_row(row) + _reuse_cells(row.reuse) for row in rows))
    return to_tsv(_COLUMNS, map(_row, rows))


def read_review_table(text: str, name: str) -> dict[str, dict[str, Any]]:
    """Each row in the shape of a suggestion in JSON, keyed by where it stands."""
    table = read_table(text, name, "decision", "label")
    if not {"parent", "synonym_of"} & set(table.columns):
        raise InputError(f'{name} has no "parent" column. Add one, and leave it empty for a top-level class.')
    rows = {
        f"{name}, line {line}": {column: unguard_formula(cell) for column, cell in cells.items()}
        for line, cells in table.rows
    }
    if len(_VERSION.findall(text)) > len(rows) and "format" in table.columns:
        raise InputError(f"{name} has suggestions above its header row. Move the header back to the top.")
    wordings = {folded(row.get(column, "")) for row in rows.values() for column in ("label", "phrase")} - {""}
    return {place: _entry(row, wordings, place) for place, row in rows.items()}


def _row(suggestion: Suggestion) -> tuple[object, ...]:
    parents = [_reference(parent) for parent in suggestion.parents]
    return (
        suggestion.decision or "",
        suggestion.kind,
        suggestion.label,
        parents[0] if parents else "",
        _reference(suggestion.synonym_of) if suggestion.synonym_of else "",
        suggestion.scope or "",
        suggestion.definition,
        suggestion.definition_source,
        _LIST_SEPARATOR.join(suggestion.abbreviations),
        round(suggestion.confidence, 3),
        suggestion.count,
        suggestion.documents,
        _LIST_SEPARATOR.join(parents[1:]),
        " ".join(suggestion.examples[0].sentence.split()) if suggestion.examples else "",
        suggestion.phrase,
        f"{FORMAT_MARK}{TABLE_VERSION}",
    )


def _reuse_cells(reuse: Reuse | None) -> tuple[str, ...]:
    return (reuse.how, _reference(reuse), reuse.definition, reuse.source) if reuse else ("", "", "", "")


def _reference(target: Parent | Neighbour | Reuse) -> str:
    return f"{target.label} <{target.iri}>" if target.iri else target.label


def _entry(row: dict[str, str], wordings: set[str], place: str) -> dict[str, Any]:
    version = _VERSION.fullmatch(row.get("format", ""))
    if version and int(version[1]) > TABLE_VERSION:
        raise InputError(f"{place} was written by a newer ontogap. Upgrade ontogap to read it.")
    if any(len(_IRI_IN_BRACKETS.findall(row.get(column, ""))) > 1 for column in ("parent", "synonym_of")):
        raise InputError(
            f"{place} names more than one class in a cell. Keep one, and add the others in your editor."
        )
    parents = [row["parent"]] if row.get("parent") else []
    # A parent that is another row may go unaccepted. One that was mistyped must stop the write.
    if parents and folded(parents[0]) in wordings:
        parents += _items(row.get("other_parents", ""))
    return row | {
        "parents": [_target(cell) for cell in parents],
        "synonym_of": _target(row["synonym_of"]) if row.get("synonym_of") else None,
        "abbreviations": _items(row.get("abbreviations", "")),
        "reuse": _reuse(row) if row.get("existing") else None,
    }


def _reuse(row: dict[str, str]) -> dict[str, str]:
    return {
        "iri": row["existing"],
        **_target(row["existing"]),
        "definition": row.get("existing_definition", ""),
        "source": row.get("existing_source", ""),
        "how": row.get("reuse", "").lower() or "no",
    }


def _items(cell: str) -> list[str]:
    return [item.strip() for item in cell.split(_LIST_SEPARATOR.strip()) if item.strip()]


def _target(cell: str) -> dict[str, str]:
    both = _LABEL_AND_IRI.fullmatch(cell)
    return {"label": both[1].strip(), "iri": both[2]} if both else {"label": cell}
