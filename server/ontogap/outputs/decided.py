"""Suggestions with their decisions, whether they come from a saved file, from records or from the log."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ontogap.errors import InputError, OntogapError
from ontogap.files import PathLike, read_bytes
from ontogap.outputs.review_table import FORMAT_MARK
from ontogap.outputs.saved import read_saved
from ontogap.suggestion.decisions import append_to_log, default_log, read_log, standing
from ontogap_client.records.changes import Changes
from ontogap_client.records.suggestions import Decision, Neighbour, Parent, Suggestion, Suggestions

SuggestionRecords: TypeAlias = Suggestions | Sequence[Suggestion] | Sequence[Decision]
SuggestionsInput: TypeAlias = PathLike | SuggestionRecords

NONE_ACCEPTED = 'No suggestion is accepted. Set the decision of those that you want to "accept".'
_NOT_LOGGED = "The decisions were not logged, so rejected phrases may be suggested again."


class Decided(NamedTuple):
    suggestions: list[Suggestion]
    from_log: bool

    def that_are(self, *decisions: str | None) -> list[Suggestion]:
        return [each for each in self.suggestions if each.decision in decisions]


def load_decided(source: SuggestionsInput | None, ontology: PathLike, log: PathLike | None) -> Decided:
    if source is None:
        source = Path(log or default_log(ontology))
        if not source.exists():
            raise InputError(
                f"{ontology} has no decisions yet ({source} does not exist). Make some with "
                "`ontogap review` or `ontogap decide`, or name a file of suggestions."
            )
    return as_decided(read_saved(Path(source)) if isinstance(source, str | os.PathLike) else source)


def as_decided(records: SuggestionRecords) -> Decided:
    given = records.suggestions if isinstance(records, Suggestions) else records
    logged = standing(each for each in given if isinstance(each, Decision)).values()
    saved = [each for each in given if isinstance(each, Suggestion)]
    return Decided(saved + [_as_suggestion(each) for each in logged], from_log=not saved)


def log_decisions(suggestions: Sequence[Suggestion], changes: Changes, log: Path) -> list[str]:
    """Append what the log does not say yet. The ontology is saved by now, so a failure is a warning."""
    # A new class may have gone to a copy of the ontology, so the log refers to it by its label.
    new = {
        change.iri: change.label
        for change in changes.changes
        if change.action == "added" and change.kind == "class"
    }
    targets = {change.phrase: new.get(change.target, change.target) for change in changes.changes}
    present = {change.phrase for change in changes.changes if change.action == "present"}
    wanted = standing(
        _as_decision(each, targets.get(each.phrase, "")) for each in suggestions if each.decision
    )
    try:
        known = standing(read_log(log))
        fresh = [
            each
            for key, each in wanted.items()
            if key not in known or not _agree(known[key], each, each.phrase in present)
        ]
        if fresh:
            append_to_log(log, fresh)
    except OntogapError as error:
        return [f"{_NOT_LOGGED} {error}"]
    return []


def unlogged_decisions(saved: Path, log: Path) -> int:
    """How many of a saved file's decisions the log lacks. A file of another kind has none."""
    try:
        rows = as_decided(read_saved(saved)).that_are("accept", "reject")
    except InputError:  # A table of ours that no longer reads has been edited.
        return int(FORMAT_MARK.encode() in read_bytes(saved))
    known = standing(read_log(log))
    made = standing(_as_decision(row, "") for row in rows)
    return sum(key not in known or known[key].decision != each.decision for key, each in made.items())


def carry_rejections(log: Path, copy: Path) -> list[str]:
    """Give a copy of the ontology the original's rejections, so that they do not return with it."""
    try:
        known = standing(read_log(default_log(copy)))
        rejected = [
            d for key, d in standing(read_log(log)).items() if d.decision == "reject" and key not in known
        ]
        if rejected:
            append_to_log(default_log(copy), rejected)
    except OntogapError as error:
        return [f"{_NOT_LOGGED} {error}"]
    return []


def _agree(logged: Decision, given: Decision, is_settled: bool) -> bool:
    """The details of a rejection do not matter, nor do those of a term that was in the ontology already."""
    if given.decision == "reject" or is_settled:
        return logged.decision == given.decision
    return replace(logged, time="") == given


def _as_suggestion(decision: Decision) -> Suggestion:
    parent = Parent(iri=None, label=decision.parent, confidence=1, reason="")
    return Suggestion(
        kind=decision.kind,
        label=decision.label or decision.phrase,
        phrase=decision.phrase,
        confidence=1,
        decision="accept" if decision.decision == "accept" else "reject",
        parents=[parent] if decision.parent else [],
        synonym_of=Neighbour(iri="", label=decision.synonym_of, similarity=1)
        if decision.synonym_of
        else None,
        scope=decision.scope,
        definition=decision.definition,
        definition_source=decision.definition_source,
        abbreviations=decision.abbreviations,
        reuse=decision.reuse,
    )


def _as_decision(suggestion: Suggestion, target: str) -> Decision:
    rejection = Decision(phrase=suggestion.phrase, decision="reject", kind=suggestion.kind)
    if suggestion.decision != "accept":
        return rejection
    return replace(
        rejection,
        decision="accept",
        label="" if suggestion.label == suggestion.phrase else suggestion.label,
        parent=target if suggestion.kind == "class" else "",
        synonym_of=target if suggestion.kind == "synonym" else "",
        scope=suggestion.scope,
        definition=suggestion.definition,
        definition_source=suggestion.definition_source,
        abbreviations=suggestion.abbreviations,
        reuse=suggestion.reuse,
    )
