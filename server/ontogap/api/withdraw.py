"""Taking candidates out again."""

from collections.abc import Sequence

from ontogap.cache import Cache
from ontogap.files import PathLike
from ontogap.run import Progress, Run
from ontogap.writing.candidates import check_nothing_depends_on, choose_candidates
from ontogap.writing.changing import save_changes
from ontogap.writing.planning import Plan
from ontogap.writing.saving import Destination
from ontogap.writing.workspace import Workspace
from ontogap_client.records.changes import ANONYMOUS, Changes


def withdraw(
    ontology: PathLike,
    candidates: Sequence[str] | None = None,
    *,
    output: PathLike | None = None,
    in_place: bool = False,
    dry_run: bool = False,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Changes:
    """Remove the candidates with these labels, IDs or IRIs, or all, which restores the file as it was."""
    destination = Destination.of(ontology, output, in_place, dry_run)
    workspace = Workspace(destination.source, Run.start(cache, progress), destination.module)
    chosen = choose_candidates(workspace.candidates, candidates, workspace.document.name)
    check_nothing_depends_on(chosen, workspace.ontology)
    return save_changes(workspace, Plan(withdrawn=chosen), destination, ANONYMOUS)
