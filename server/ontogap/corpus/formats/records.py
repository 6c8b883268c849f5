"""Tables and JSON: one document for each row or record."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ontogap.corpus.model import Document
from ontogap.errors import InputError
from ontogap.limits import check_json_depth
from ontogap.tables import column_key, read_table
from ontogap.wording import listed

_TEXT_FIELDS = (
    "text",
    "abstract",
    "body",
    "content",
    "contents",
    "description",
    "note",
    "review",
    "sentence",
)
_ID_FIELDS = ("id", "pmid")


def table_documents(name: str, text: str, field: str | None) -> list[Document]:
    wanted = [field] if field else _TEXT_FIELDS
    try:
        table = read_table(_with_literal_quotes(text), name, wanted)
    except InputError as error:
        if "no header row" not in str(error):
            raise
        first_row = re.split(r"[\t,;|]", text.strip().splitlines()[0])
        raise _no_field(name, field, [heading.strip(' "')[:30] for heading in first_row]) from error
    return _documents(name, [row.cells for row in table.rows], _chosen(name, field, table.columns))


def json_documents(name: str, text: str, field: str | None) -> list[Document]:
    check_json_depth(name, text.encode())
    records = [_flattened(r) if isinstance(r, dict) else {"text": _as_text(r)} for r in _records(name, text)]
    fields = dict.fromkeys(key for record in records for key in record)
    return _documents(name, records, _chosen(name, field, list(fields))) if records else []


def _with_literal_quotes(text: str) -> str:
    """Programs write tab-separated text without quoting, so there a quotation mark may be part of a cell."""
    rows = [line.split("\t") for line in re.split(r"\r?\n", text)]
    widths = {len(row) for row in rows if any(row)}
    quoted = (cell for row in rows for cell in row if cell.startswith('"'))
    if len(widths) > 1 or widths == {1} or all(re.fullmatch(r'"(?:[^"]++|"")*+"', cell) for cell in quoted):
        return text
    return "\n".join("\t".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in rows)


def _records(name: str, text: str) -> list[Any]:
    with suppress(ValueError):
        whole = json.loads(text, strict=False)
        return whole if isinstance(whole, list) else [whole]
    records = []
    # Not splitlines: JSON allows a bare U+2028 inside a string.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            records += [json.loads(line, strict=False)] if line.strip() else []
        except ValueError as error:
            raise InputError(f"{name}: line {number} is not valid JSON. Correct it, or delete it.") from error
    return records


def _flattened(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """Nested fields are keyed as their dotted path is: `meta.abstract` as `meta_abstract`."""
    flat: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flattened(value, f"{prefix}{key}.")
        else:
            flat[column_key(prefix + key)] = _as_text(value)
    return flat


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return "\n\n".join(item for item in value if isinstance(item, str))
    return "" if value is None else str(value)


def _chosen(name: str, field: str | None, fields: list[str]) -> str:
    if field:
        usable = [key for key in fields if key == column_key(field)]
    else:
        usable = ["text"] if "text" in fields else [key for key in fields if key in _TEXT_FIELDS]
    if len(usable) != 1:
        raise _no_field(name, field, fields)
    return usable[0]


def _no_field(name: str, field: str | None, fields: list[str]) -> InputError:
    problem = f'it has no column or field "{field}"' if field else "it is not clear where its text is"
    return InputError(f"{name}: {problem}. With --field, choose one of: {listed(fields, 20)}.")


def _documents(name: str, records: Iterable[Mapping[str, str]], field: str) -> list[Document]:
    return [
        Document(f"{name}#{next(filter(None, map(record.get, _ID_FIELDS)), number)}", record.get(field, ""))
        for number, record in enumerate(records, 1)
    ]
