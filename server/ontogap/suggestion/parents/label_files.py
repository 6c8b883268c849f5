"""Reading the labels to place from a list or a table."""

import csv
from pathlib import Path

from ontogap.errors import InputError
from ontogap.files import read_list, read_text
from ontogap.tables import column_key, read_table, unguard_formula

_HEADINGS = ("label", "labels", "term", "terms", "name", "phrase")


def read_labels(path: Path) -> list[str]:
    # A pipe can be read only once, so it is taken to hold a list.
    text = read_text(path) if path.is_file() else ""
    is_csv = path.suffix.lower() == ".csv"
    lines = [
        line.strip(",;\t " if is_csv else None) for line in text.splitlines() if not line.startswith("#")
    ]
    headed = any(column_key(line) in _HEADINGS[:2] for line in [*filter(None, lines)][:2])
    if headed or any("\t" in line for line in lines) or (is_csv and any(map(_has_columns, lines))):
        labels = _column(text, str(path))
    elif is_csv or path.suffix.lower() == ".tsv":
        labels = [next(csv.reader([line], delimiter="\t"))[0] for line in lines if line]
    else:
        labels = read_list(path)
    if not labels:
        raise InputError(f"{path} holds no labels. Write one on each line.")
    return labels


def _has_columns(line: str) -> bool:
    return any(len(next(csv.reader([line], delimiter=separator), ())) > 1 for separator in ",;")


def _column(text: str, name: str) -> list[str]:
    table = read_table(text, name, _HEADINGS)
    column = next(heading for heading in _HEADINGS if heading in table.columns)
    return [unguard_formula(row.cells[column]) for row in table.rows if row.cells[column]]
