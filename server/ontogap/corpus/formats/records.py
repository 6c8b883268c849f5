"""Tables and JSON: one document for each row or record."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from ontogap.corpus.formats.content import Text
from ontogap.corpus.model import Document
from ontogap.errors import InputError
from ontogap.limits import MAX_DEPTH, check_json_depth
from ontogap.tables import column_key, stream_table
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
_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
_key = lru_cache(1000)(column_key)


def table_documents(name: str, text: Text, field: str | None) -> Iterator[Document]:
    wanted = [field] if field else _TEXT_FIELDS
    has_literal_quotes = _has_literal_quotes(text.from_start())
    lines = map(_quoted, text.from_start()) if has_literal_quotes else text.from_start()
    try:
        columns, rows = stream_table(lines, name, wanted)
    except InputError as error:
        if "no header row" not in str(error):
            raise
        first_row = re.split(r"[\t,;|]", next(filter(None, map(str.strip, text.from_start()))))
        raise _no_field(name, field, [heading.strip(' "')[:30] for heading in first_row]) from error
    return _documents(name, (row.cells for row in rows), _chosen(name, field, columns))


def json_documents(name: str, text: Text, field: str | None) -> Iterable[Document]:
    def records() -> Iterator[dict[str, str]]:
        return (_flattened(r) if isinstance(r, dict) else {"text": _as_text(r)} for r in _records(name, text))

    fields: dict[str, str] = {}
    for record in records():
        fields |= record
        if _key(field or "text") in fields:  # No later field could be chosen instead.
            break
    return _documents(name, records(), _chosen(name, field, list(fields))) if fields else []


def _cells(line: str) -> list[str]:
    return line.rstrip("\r\n").split("\t")


def _has_literal_quotes(lines: Iterable[str]) -> bool:
    """Programs write tab-separated text without quoting, so there a quotation mark may be part of a cell."""
    widths, is_literal = set(), False
    for row in filter(any, map(_cells, lines)):
        widths.add(len(row))
        if len(widths) > 1 or widths == {1}:
            return False
        is_literal |= any(cell.startswith('"') and not _QUOTED.fullmatch(cell) for cell in row)
    return is_literal


def _quoted(line: str) -> str:
    return "\t".join('"' + cell.replace('"', '""') + '"' for cell in _cells(line)) + "\n"


def _records(name: str, text: Text) -> Iterable[Any]:
    with suppress(InputError):
        if len(list(islice(_lines(name, text), 2))) == 2:
            return _lines(name, text)
    with suppress(ValueError):
        whole = _value(name, text.whole())
        return whole if isinstance(whole, list) else [whole]
    return _lines(name, text)


def _lines(name: str, text: Text) -> Iterator[Any]:
    for number, line in enumerate(text.from_start(), 1):
        try:
            if not line.isspace():
                yield _value(name, line)
        except ValueError as error:
            raise InputError(f"{name}: line {number} is not valid JSON. Correct it, or delete it.") from error


def _value(name: str, text: str) -> Any:
    if text.count("{") + text.count("[") > MAX_DEPTH:
        check_json_depth(name, text.encode())
    return json.loads(text, strict=False)


def _flattened(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """Nested fields are keyed as their dotted path is: `meta.abstract` as `meta_abstract`."""
    flat: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flattened(value, f"{prefix}{key}.")
        else:
            flat[_key(prefix + key)] = _as_text(value)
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


def _documents(name: str, records: Iterable[Mapping[str, str]], field: str) -> Iterator[Document]:
    for number, record in enumerate(records, 1):
        key = next(filter(None, map(record.get, _ID_FIELDS)), number)
        yield Document(f"{name}#{key}", record.get(field, ""))
