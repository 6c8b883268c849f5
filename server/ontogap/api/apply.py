"""Writing suggestions into an ontology."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ontogap.cache import Cache
from ontogap.files import PathLike
from ontogap.ontology.bundle import Bundle
from ontogap.outputs.decided import (
    NONE_ACCEPTED,
    Decided,
    SuggestionRecords,
    SuggestionsInput,
    as_decided,
    carry_rejections,
    load_decided,
    log_decisions,
)
from ontogap.run import Progress, Run
from ontogap.suggestion.decisions import default_log
from ontogap.writing.changing import make_changes, plan, save_changes
from ontogap.writing.document import file_bytes
from ontogap.writing.planning import Plan
from ontogap.writing.saving import Destination, changed_meanwhile
from ontogap.writing.terms import folded
from ontogap.writing.workspace import Workspace
from ontogap_client.records.changes import ANONYMOUS, Authoring, Changes
from ontogap_client.records.suggestions import Suggestion, Suggestions


def apply(
    ontology: PathLike,
    suggestions: SuggestionsInput | None = None,
    *,
    output: PathLike | None = None,
    in_place: bool = False,
    dry_run: bool = False,
    authoring: Authoring = ANONYMOUS,
    check: bool = False,
    fingerprint: str | None = None,
    decisions: PathLike | None = None,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Changes:
    """Add the accepted suggestions to the ontology, as new lines in its own file.

    `suggestions` is a file that `suggest` saved, a decision log, or the records of either. The default is
    the log `decisions`, or else the one beside the ontology. If `decisions` is given, the accepts and rejects
    that it lacks are appended to it. `check` runs HermiT first. With the `fingerprint` of a dry run, the
    write is refused if the file has changed since.
    """
    run = Run.start(cache, progress)
    destination = Destination.of(ontology, output, in_place, dry_run)
    decided = load_decided(suggestions, ontology, decisions)
    workspace = Workspace(destination.source, run, destination.module)
    if fingerprint not in (None, workspace.fingerprint):
        raise changed_meanwhile(destination.source)
    changes = save_changes(
        workspace, _plan_accepted(workspace, decided, authoring), destination, authoring, check
    )
    warnings = list(changes.warnings)
    if decisions and not dry_run:
        log = Path(decisions)
        if not decided.from_log:
            warnings += log_decisions(decided.suggestions, changes, log)
        if output and changes.written and not workspace.is_module and log == default_log(ontology):
            warnings += carry_rejections(log, Path(output))
    return replace(changes, warnings=warnings)


def apply_to_bundle(
    bundle: Bundle,
    suggestions: SuggestionRecords,
    *,
    authoring: Authoring = ANONYMOUS,
    check: bool = False,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> tuple[bytes, Changes]:
    """`apply` for content: the new bytes of the bundle's root. No file is read or written."""
    workspace = Workspace(bundle, Run.start(cache, progress))
    planned = _plan_accepted(workspace, as_decided(suggestions), authoring)
    file, changes = make_changes(workspace, planned, authoring, check)
    return file_bytes(file, file.gzipped) if changes.diff else workspace.data, changes


def write_candidates(
    ontology: PathLike,
    suggestions: Suggestions | Sequence[Suggestion],
    *,
    output: PathLike | None = None,
    in_place: bool = False,
    dry_run: bool = False,
    authoring: Authoring = ANONYMOUS,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Changes:
    """Add undecided suggestions as marked candidates, and accepted ones as plain terms."""
    destination = Destination.of(ontology, output, in_place, dry_run)
    workspace = Workspace(destination.source, Run.start(cache, progress), destination.module)
    wanted = [each for each in as_decided(suggestions).suggestions if each.decision != "reject"]
    return save_changes(workspace, plan(workspace, wanted, authoring, from_log=True), destination, authoring)


def _plan_accepted(workspace: Workspace, decided: Decided, authoring: Authoring) -> Plan:
    planned = plan(workspace, decided.that_are("accept"), authoring, decided.from_log)
    if not decided.that_are("accept"):
        planned.warnings.append(NONE_ACCEPTED)
    rejected = {folded(each.label) for each in decided.that_are("reject")}
    planned.warnings += [
        f'"{term.label}" was rejected, but is still a candidate in the file. `ontogap withdraw` takes it out.'
        for term in workspace.candidates
        if folded(term.label) in rejected
    ]
    return planned
