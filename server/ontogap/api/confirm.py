"""Turning candidates into plain terms."""

from collections.abc import Sequence

from ontogap.cache import Cache
from ontogap.files import PathLike
from ontogap.run import Progress, Run
from ontogap.writing.candidates import choose_candidates, confirmations
from ontogap.writing.changing import save_changes
from ontogap.writing.planning import Plan
from ontogap.writing.saving import Destination
from ontogap.writing.workspace import Workspace
from ontogap_client.records.changes import ANONYMOUS, Authoring, Changes


def confirm(
    ontology: PathLike,
    candidates: Sequence[str] | None = None,
    *,
    output: PathLike | None = None,
    in_place: bool = False,
    dry_run: bool = False,
    authoring: Authoring = ANONYMOUS,
    check: bool = False,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Changes:
    """Take the marks off the candidates with these labels or IRIs, or off all. They keep their IRIs."""
    destination = Destination.of(ontology, output, in_place, dry_run)
    workspace = Workspace(destination.source, Run.start(cache, progress), destination.module)
    chosen = choose_candidates(workspace.candidates, candidates, workspace.document.name)
    terms = confirmations(chosen, workspace.ontology)
    return save_changes(workspace, Plan(terms=terms), destination, authoring, check)
