"""Results as JSON and as tab-separated tables."""

import csv
import dataclasses
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any

from ontogap.tables import guard_formula


def to_json(record: Any) -> str:
    return json.dumps(dataclasses.asdict(record), ensure_ascii=False, indent=2, allow_nan=False) + "\n"


def to_tsv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(
        _line([guard_formula(cell) if isinstance(cell, str) else cell for cell in row])
        for row in (header, *rows)
    )


def _line(cells: Sequence[object]) -> str:
    line = io.StringIO()
    # The writer quotes only the line ends that its terminator holds, and a cell may hold either.
    csv.writer(line, delimiter="\t", lineterminator="\r\n").writerow(cells)
    return line.getvalue()[:-2] + "\n"
