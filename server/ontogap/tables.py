"""Reading tables as spreadsheets save them: any separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from ontogap.errors import InputError

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_SEPARATORS = "\t,;|"
_LINES_ABOVE_HEADER = 50

# The module's default of 128 kB is less than one long document in a cell.
csv.field_size_limit(2**31 - 1)


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """One stripped cell for each column, keyed by `column_key`."""


class Table(NamedTuple):
    columns: list[str]
    rows: list[Row]


def column_key(heading: str) -> str:
    """The same for "Synonym of", "synonym-of" and " SYNONYM_OF "."""
    return re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")


def guard_formula(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if _could_run(cell) else cell


def unguard_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _could_run(cell) else cell


def _could_run(cell: str) -> bool:
    return cell.lstrip("'").startswith(FORMULA_STARTS)


def read_table(text: str, name: str, *required: str | Collection[str]) -> Table:
    """The rows below the first line that has the required headings. Each may be a choice of several."""
    columns, rows = stream_table(io.StringIO(text, newline=""), name, *required)
    return Table(columns, list(rows))


def stream_table(
    stream: Iterator[str], name: str, *required: str | Collection[str]
) -> tuple[list[str], Iterator[Row]]:
    """The same for lines with their ends, of which only the header is read at once."""
    choices = [[choice] if isinstance(choice, str) else list(choice) for choice in required]
    header_line, separator, columns = _find_header(stream, name, choices)
    named = [column for column in columns if column]
    if repeated := next((column for column in named if named.count(column) > 1), None):
        raise InputError(f'{name} has two columns headed "{repeated}". Rename or delete one.')

    def rows() -> Iterator[Row]:
        for line, cells in _records(stream, separator, name, header_line):
            if any(cells[len(columns) :]):
                raise InputError(
                    f"{name}, line {line} has more cells than the header has columns. "
                    f"Put quotes around any cell that holds {separator!r}, or give the column a heading."
                )
            if any(cells) and not _repeats_header(cells, columns):
                filled = dict.fromkeys(named, "") | dict(zip(columns, cells, strict=False))
                filled.pop("", None)
                yield Row(line, filled)

    return named, rows()


def _find_header(stream: Iterator[str], name: str, choices: list[list[str]]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(stream, _LINES_ABOVE_HEADER), 1):
        readings = {mark: [column_key(cell) for cell in _cells(line, mark)] for mark in _SEPARATORS}
        for separator, columns in sorted(readings.items(), key=lambda reading: -len(reading[1])):
            if all(any(column_key(heading) in columns for heading in choice) for choice in choices):
                return number, separator, columns
    wanted = ", ".join(" or ".join(f'"{heading}"' for heading in choice) for choice in choices)
    raise InputError(f"{name}: no header row was found. Start the table with a row that has {wanted}.")


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _records(stream: Iterator[str], separator: str, name: str, above: int) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {line}: a cell opens with a quotation mark but does not end with one. "
            "Put the whole cell in quotes, and double the quotes inside it."
        ) from error


def _repeats_header(cells: list[str], columns: list[str]) -> bool:
    pairs = zip(cells, columns, strict=False)
    return len(cells) >= len(columns) > 1 and all(
        len(cell) < 100 and column_key(cell) == column for cell, column in pairs
    )
