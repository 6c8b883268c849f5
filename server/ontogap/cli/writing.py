"""The options and the report of the commands that change an ontology."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import click

from ontogap.cli.options import FILE, Command
from ontogap.cli.terminal import emit, warn
from ontogap.ontology.lookup import short_id
from ontogap_client.records.changes import Change, Changes


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


_text_option = partial(click.option, default="", show_default=False)

destination_options = _together(
    click.option("-o", "--output", type=FILE, help="Save the changed ontology here."),
    click.option("--in-place", is_flag=True, help="Change ONTOLOGY itself."),
    click.option("--dry-run", is_flag=True, help="Print the diff, and write nothing."),
)
id_options = _together(
    _text_option(
        "--editor",
        metavar="NAME",
        envvar="ONTOGAP_EDITOR",
        show_envvar=True,
        help="Take new IDs from this person's range in *-idranges.owl.",
    ),
    _text_option("--first-id", metavar="ID", help="Start the new IDs here."),
)
credit_options = _together(
    _text_option("--contributor", metavar="ORCID", help="Credit each new class to this ORCID or name."),
    _text_option("--date", metavar="DATE", help='Date each new class: YYYY-MM-DD, or "today".'),
)
check_option = click.option(
    "--check", is_flag=True, help="Refuse classes that HermiT finds unsatisfiable (needs Java)."
)
candidate_arguments = _together(
    click.argument("candidates", nargs=-1),
    click.option("--all", "everything", is_flag=True, help="Every candidate in the file."),
)


def named_candidates(candidates: Sequence[str], everything: bool) -> Sequence[str] | None:
    if bool(candidates) == everything:
        raise click.UsageError("Either name candidates by label, ID or IRI, or pass --all.")
    return candidates or None


def report_changes(changes: Changes, dry_run: bool) -> None:
    """A dry run prints only its diff to standard output, so that it can be piped."""
    warn(changes.warnings)
    made = [change for change in changes.changes if change.action != "present"]
    emit(changes.diff if dry_run else "".join(f"{_describe(change)}\n" for change in made), None)
    click.echo(summary(changes), err=True)


def summary(changes: Changes) -> str:
    counts = Counter(change.action.replace("present", "there already") for change in changes.changes)
    done = ", ".join(f"{count} {action}" for action, count in counts.items()) or "No change"
    return f"{done}. " + (f"Saved {changes.written}." if changes.written else "Nothing was written.")


def _describe(change: Change) -> str:
    relation = "under" if change.kind == "class" else "of"
    identifier = f" ({short_id(change.iri)})" if change.kind == "class" else ""
    target = f' {relation} "{change.target_label}"' if change.target else ""
    return f'{change.action} {change.kind} "{change.label}"{identifier}{target}'
