"""Accepted suggestions in the formats of other tools."""

from dataclasses import replace
from pathlib import Path
from typing import get_args

from ontogap.cache import Cache
from ontogap.errors import InputError
from ontogap.files import PathLike
from ontogap.outputs.decided import NONE_ACCEPTED, SuggestionsInput, load_decided
from ontogap.outputs.kgcl import to_kgcl
from ontogap.outputs.requests import to_requests
from ontogap.outputs.robot import to_robot_template
from ontogap.run import Progress, Run
from ontogap.writing.changing import plan
from ontogap.writing.planning import plan_terms
from ontogap.writing.workspace import Workspace
from ontogap_client.records.changes import ANONYMOUS, Authoring, Export, ExportFormat


def export(
    ontology: PathLike,
    suggestions: SuggestionsInput | None = None,
    *,
    format: ExportFormat = "robot",
    undecided: bool = False,
    sentences: bool = False,
    authoring: Authoring = ANONYMOUS,
    decisions: PathLike | None = None,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Export:
    """The terms that `apply` would add, as a ROBOT template, KGCL commands or requests in Markdown.

    `suggestions` and `decisions` are as for `apply`, but no log is changed. `undecided` takes those in too.
    `sentences` quotes the corpus in the requests.
    """
    if format not in get_args(ExportFormat):
        raise InputError(
            f'"{format}" is not an export format. Choose from {", ".join(get_args(ExportFormat))}.'
        )
    decided = load_decided(suggestions, ontology, decisions)
    chosen = decided.that_are("accept", None) if undecided else decided.that_are("accept")
    if not chosen:
        raise InputError(NONE_ACCEPTED)
    workspace = Workspace(Path(ontology), Run.start(cache, progress))
    accepted = [replace(each, decision="accept") for each in chosen]
    from_log = decided.from_log or undecided
    if format == "requests":  # The maintainers choose the IDs.
        planned = plan_terms(accepted, workspace.ontology, lambda label: f"new:{label}", from_log=from_log)
    else:
        planned = plan(workspace, accepted, authoring, from_log)
    warnings = [*workspace.ontology.warnings, *planned.warnings]
    warnings += [f'"{term.label}" is in the ontology already.' for term in planned.present]
    warnings += [
        f'"{term.label}" is a candidate in the ontology. Withdraw it before you use this export.'
        for term in planned.terms
        if term.confirms
    ]
    if format == "requests":
        quotes = {each.phrase: [one.sentence for one in each.examples] for each in chosen if sentences}
        return Export(text=to_requests(planned.terms, authoring.contributor, quotes), warnings=warnings)
    style = workspace.style({term.target for term in planned.terms}, authoring)
    if format == "kgcl":
        text, remarks = to_kgcl(planned.terms, style.language)
        return Export(text=text, warnings=warnings + remarks)
    frames = [style.frame(term) for term in planned.terms]
    return Export(text=to_robot_template(frames, "," if format == "robot-csv" else "\t"), warnings=warnings)
