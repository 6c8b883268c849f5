"""One write from start to finish, for each call that changes an ontology."""

from collections.abc import Sequence
from dataclasses import replace

from ontogap.errors import WriteError
from ontogap.ontology.lookup import short_id
from ontogap.ontology.reading.imports import import_closure
from ontogap.ontology.syntax import OntologyFile, open_ontology_file
from ontogap.wording import listed
from ontogap.writing.planning import Plan, plan_terms
from ontogap.writing.rewriting import rewrite
from ontogap.writing.saving import Destination
from ontogap.writing.terms import Term
from ontogap.writing.workspace import Workspace
from ontogap_client.records.changes import Action, Authoring, Change, Changes
from ontogap_client.records.suggestions import Suggestion


def plan(
    workspace: Workspace, suggestions: Sequence[Suggestion], authoring: Authoring, from_log: bool = False
) -> Plan:
    """ID ranges are read only if there is a class to number, so that a fault in them stops nothing else."""
    minter = None

    def mint(label: str) -> str:
        nonlocal minter
        minter = minter or workspace.minter(authoring)
        return minter.mint(label)

    planned = plan_terms(suggestions, workspace.ontology, mint, from_log=from_log)
    planned.warnings += minter.warnings if minter else []
    return planned


def make_changes(
    workspace: Workspace, planned: Plan, authoring: Authoring, check: bool = False
) -> tuple[OntologyFile, Changes]:
    file, diff = rewrite(workspace, planned.terms, planned.withdrawn, authoring)
    warnings = [*workspace.ontology.warnings, *planned.warnings]
    if check and planned.terms:
        warnings += _check_with_reasoner(workspace, file, planned.terms)
    changes = [
        *(
            _change(t, "proposed" if t.is_candidate else "confirmed" if t.confirms else "added")
            for t in planned.terms
        ),
        *(_change(term, "withdrawn") for term in planned.withdrawn),
        *(_change(term, "present") for term in planned.present),
    ]
    return file, Changes(changes=changes, diff=diff, fingerprint=workspace.fingerprint, warnings=warnings)


def save_changes(
    workspace: Workspace, planned: Plan, destination: Destination, authoring: Authoring, check: bool = False
) -> Changes:
    file, changes = make_changes(workspace, planned, authoring, check)
    written, warnings = destination.save(workspace, file)
    return replace(changes, written=written, warnings=changes.warnings + warnings)


def _change(term: Term, action: Action) -> Change:
    return Change(
        action=action,
        kind=term.kind,
        label=term.label,
        phrase=term.phrase or term.label,
        iri=term.iri,
        target=term.target,
        target_label=term.target_label,
    )


def _check_with_reasoner(workspace: Workspace, file: OntologyFile, terms: Sequence[Term]) -> list[str]:
    from ontogap.writing.reasoning import ReasonerError, unsatisfiable_classes

    folder, ontology = workspace.folder, workspace.ontology
    modules = import_closure(folder, workspace.run).modules[0 if workspace.is_module else 1 :]
    others = [open_ontology_file(module.shown, folder.read(module.name)) for module in modules]
    workspace.run.progress("Reasoning", 0, 1)
    try:
        unsatisfiable = unsatisfiable_classes([file, *others], ontology)
    except ReasonerError as error:
        raise WriteError(f"{error} Nothing was written; to write unchecked, leave out --check.") from error
    workspace.run.progress("Reasoning", 1, 1)
    if clashes := [term for term in terms if term.kind == "class" and term.iri in unsatisfiable]:
        named = ", ".join(f'"{term.label}" (under "{term.target_label}")' for term in clashes)
        raise WriteError(
            f"HermiT finds that {named} would be unsatisfiable, so nothing was written. "
            "Choose another parent, or mend the parent's axioms."
        )
    old = [
        ontology.classes[iri].label if iri in ontology.classes else short_id(iri)
        for iri in sorted(unsatisfiable)
    ]
    return [f"These classes were unsatisfiable already: {listed(old)}."] if old else []
