"""The log of an author's decisions: JSON Lines, only ever appended to."""

import dataclasses
import json
import os
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ontogap.errors import InputError, WriteError
from ontogap.files import PathLike, read_text
from ontogap.matching.names import name_key
from ontogap_client.records.suggestions import DECISIONS_VERSION, Decision

_DECISION = TypeAdapter(Decision)


def default_log(ontology: PathLike) -> Path:
    return Path(f"{os.fspath(ontology)}.decisions.jsonl")


def read_log(path: Path) -> list[Decision]:
    """Every line, oldest first. A log that does not exist yet is empty."""
    return parse_log(read_text(path), str(path)) if path.exists() else []


def parse_log(text: str, name: str) -> list[Decision]:
    lines = enumerate(text.split("\n"), 1)
    return [_parse_line(line, f"{name}, line {number}") for number, line in lines if line.strip()]


def append_to_log(path: Path, decisions: Iterable[Decision]) -> None:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    lines = "".join(_format_line(dataclasses.replace(d, time=d.time or now)) for d in decisions).encode()
    try:
        # One unbuffered write in append mode, so that several programs can share the log.
        with path.open("a+b", buffering=0) as log:
            if size := log.tell():
                log.seek(size - 1)
                lines = lines if log.read(1) == b"\n" else b"\n" + lines
            if log.write(lines) != len(lines):
                log.truncate(size)
                raise WriteError(f"{path}: the disk is full, so the decision was not saved. Free some space.")
            os.fsync(log.fileno())
    except OSError as error:
        raise WriteError(
            f"{path}: {error.strerror}, so the decision was not saved. Choose another log with --decisions."
        ) from error


def standing(decisions: Iterable[Decision]) -> dict[str, Decision]:
    """The decisions that hold now, keyed by each phrase's normal form."""
    last = {name_key(decision.phrase): decision for decision in decisions}
    return {key: decision for key, decision in last.items() if decision.decision != "undecided"}


def _format_line(decision: Decision) -> str:
    return json.dumps({name: value for name, value in dataclasses.asdict(decision).items() if value}) + "\n"


def _parse_line(line: str, place: str) -> Decision:
    try:
        decision = _DECISION.validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = " ".join([*map(str, fault["loc"]), fault["msg"].lower()])
        raise InputError(f"{place} is not a decision ({cause}). Mend or delete that line.") from error
    if decision.version > DECISIONS_VERSION:
        raise InputError(f"{place} was written by a newer ontogap. Upgrade ontogap to read it.")
    return decision
