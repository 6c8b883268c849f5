"""Reading decided suggestions back: the JSON of `suggest`, the review table or the decision log."""

import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ValidationError, model_validator

from ontogap.errors import InputError
from ontogap.files import decode, read_bytes
from ontogap.outputs.review_table import read_review_table
from ontogap.suggestion.decisions import parse_log
from ontogap_client.records.suggestions import (
    SUGGESTIONS_VERSION,
    Decision,
    Example,
    Kind,
    Neighbour,
    Parent,
    Reuse,
    Suggestion,
    SynonymScope,
)

_YES = ("accept", "accepted", "yes", "y", "x", "true", "1", "1.0", "ok", "✓", "✔")
_NO = ("reject", "rejected", "no", "n")
# An unticked box is saved as FALSE, which is not a decision to reject.
_UNDECIDED = ("", "undecided", "?", "maybe", "false", "0", "0.0")
_MEANINGS = dict.fromkeys(_YES, "accept") | dict.fromkeys(_NO, "reject") | dict.fromkeys(_UNDECIDED)


def _decision(given: object) -> str | None:
    word = str(given).strip().lower()
    if word not in _MEANINGS:
        raise ValueError(f'"{given}" is not understood; write accept or reject, or leave it empty')
    return _MEANINGS[word]


def _keyword(given: object) -> object:
    return given.strip().lower() if isinstance(given, str) else given


def _confidence(given: Any) -> object:
    """Nothing that is accepted depends on it, so a spreadsheet's way with numbers is no fault."""
    return given if isinstance(given, int | float) else 0.0


class _Edited(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: object) -> object:
        if isinstance(given, str):
            return {"label": given}
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value not in (None, "")}
        return given


class _Target(_Edited):
    iri: str | None = None
    label: str = ""


class _Entry(_Edited):
    """The fields of a suggestion that writing needs."""

    label: str = ""
    kind: Annotated[Kind, BeforeValidator(_keyword)] = "class"
    phrase: str = ""
    decision: Annotated[Literal["accept", "reject"] | None, BeforeValidator(_decision)] = None
    confidence: Annotated[float, BeforeValidator(_confidence)] = 0.0
    parents: list[_Target] = []
    synonym_of: _Target | None = None
    scope: Annotated[SynonymScope | None, BeforeValidator(_keyword)] = None
    definition: str = ""
    definition_source: str = ""
    abbreviations: list[str] = []
    examples: list[Example] = []
    reuse: Reuse | None = None

    def suggestion(self) -> Suggestion:
        owner = self.synonym_of
        return Suggestion(
            **self.model_dump(exclude={"phrase", "parents", "synonym_of", "examples", "reuse"}),
            phrase=self.phrase or self.label,
            parents=[
                Parent(iri=each.iri, label=each.label, confidence=1, reason="") for each in self.parents
            ],
            synonym_of=Neighbour(iri=owner.iri or "", label=owner.label, similarity=1) if owner else None,
            examples=self.examples,
            reuse=self.reuse,
        )


def read_saved(path: Path) -> list[Suggestion] | list[Decision]:
    return parse_saved(read_bytes(path), str(path))


def parse_saved(data: bytes, name: str) -> list[Suggestion] | list[Decision]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{name} is a workbook. Save its sheet as CSV or as tab-separated text.")
    text = decode(data, name)
    if name.lower().endswith(".jsonl") or _is_log(text):
        return parse_log(text, name)
    if not text.strip():
        raise InputError(f"{name} is empty. Save suggestions with `ontogap suggest -o`, and decide them.")
    is_json = re.match(r'\s*(\{|\[\s*[{"\]])', text) or name.lower().endswith(".json")
    entries = _json_entries(text, name) if is_json else read_review_table(text, name)
    suggestions = (_suggestion(entry, place) for place, entry in entries.items())
    return _with_own_phrases([each for each in suggestions if each.phrase])


def _with_own_phrases(rows: list[Suggestion]) -> list[Suggestion]:
    """A row that was copied and given a new label is a decision of its own."""
    uses = Counter(row.phrase for row in rows)
    return [replace(row, phrase=row.label) if uses[row.phrase] > 1 and row.label else row for row in rows]


def _is_log(text: str) -> bool:
    try:
        first = json.loads(text.lstrip().partition("\n")[0])
    except (ValueError, RecursionError):
        return False
    return isinstance(first, dict) and "phrase" in first and "parents" not in first


def _json_entries(text: str, name: str) -> dict[str, Any]:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON ({error}). Mend it.") from error
    saved = content if isinstance(content, dict) else {"suggestions": content}
    if saved.get("version", SUGGESTIONS_VERSION) != SUGGESTIONS_VERSION:
        raise InputError(
            f"{name} has version {saved['version']}, which this ontogap cannot read. Upgrade ontogap."
        )
    if not isinstance(entries := saved.get("suggestions"), list):
        raise InputError(f'{name} has no list of "suggestions". Give the JSON that `ontogap suggest` saved.')
    return {f"{name}, suggestion {number}": entry for number, entry in enumerate(entries, 1)}


def _suggestion(entry: Any, place: str) -> Suggestion:
    try:
        suggestion = _Entry.model_validate(entry).suggestion()
    except ValidationError as error:
        fault = error.errors()[0]
        cause = " ".join(map(str, fault["loc"])) + ": " + fault["msg"].removeprefix("Value error, ")
        raise InputError(f"{place}, {cause}.") from error
    if suggestion.decision and not suggestion.phrase.strip():
        raise InputError(f"{place} has a decision but no label. Give it one.")
    return suggestion
