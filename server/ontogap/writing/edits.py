"""Changes to spans of a text, and their diff."""

import difflib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_CONTEXT = 3
_HUNK_START = re.compile(r"(?<=[-+])\d+")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def in_order(edits: Sequence[Edit]) -> list[Edit]:
    """By position. Insertions at the same place keep the order in which they were made."""
    return sorted(edits, key=lambda edit: edit[:2])


def edited(text: str, edits: Sequence[Edit], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with the edits made."""
    pieces = []
    for edit in in_order(edits):
        pieces += [text[start : edit.start], edit.text]
        start = edit.end
    return "".join([*pieces, text[start:end]])


def unified_diff(text: str, edits: Sequence[Edit], name: str) -> str:
    """Only the lines around the edits are compared, so the size of the file hardly matters."""
    diff, counted, line, shift = [], 0, 0, 0
    for start, end, nearby in _windows(text, edits):
        line, counted = line + text.count("\n", counted, start), start
        old, new = _lines(text[start:end]), _lines(edited(text, nearby, start, end))
        for row in list(difflib.unified_diff(old, new, n=_CONTEXT))[2:]:
            if row.startswith("@@"):
                old_start, new_start = map(int, _HUNK_START.findall(row))
                row = _HUNK_START.sub("{}", row).format(old_start + line, new_start + line + shift)
            diff.append(row if row.endswith("\n") else f"{row}\n\\ No newline at end of file\n")
        shift += len(new) - len(old)
    return "".join([f"--- {name}\n+++ {name}\n", *diff]) if diff else ""


def _windows(text: str, edits: Sequence[Edit]) -> Iterator[tuple[int, int, list[Edit]]]:
    """Runs of whole lines that hold one or more edits and their context."""
    start, end, nearby = 0, 0, list[Edit]()
    for edit in in_order(edits):
        before, after = edit.start + 1, edit.end
        for _ in range(2 * _CONTEXT):
            before = text.rfind("\n", 0, max(before - 1, 0)) + 1
            after = text.find("\n", after) + 1 or len(text)
        if nearby and before > end:
            yield start, end, nearby
            nearby = []
        start, end = start if nearby else before, after
        nearby.append(edit)
    if nearby:
        yield start, end, nearby


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)
