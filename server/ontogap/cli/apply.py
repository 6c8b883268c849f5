"""`ontogap apply`"""

from pathlib import Path

import click

from ontogap.cli.options import FILE, cache_option, decisions_option, ontology_argument
from ontogap.cli.outputs import protect_inputs
from ontogap.cli.terminal import progress_bars
from ontogap.cli.writing import check_option, credit_options, destination_options, id_options, report_changes
from ontogap_client.records.changes import Authoring


@click.command()
@ontology_argument
@click.argument("suggestions", type=FILE, required=False)
@destination_options
@id_options
@credit_options
@check_option
@decisions_option
@cache_option
def apply(
    ontology: str,
    suggestions: Path | None,
    output: Path | None,
    in_place: bool,
    dry_run: bool,
    check: bool,
    decisions: Path | None,
    cache: bool,
    **authoring: str,
) -> None:
    """Write the accepted suggestions into ONTOLOGY.

    SUGGESTIONS is the JSON or the table that `suggest` saved, with "accept" as the decision of each one
    that you want. Its accepts and rejects are added to the decision log. Without it, that log is
    applied. Lines are only ever added, and applying twice changes nothing.
    """
    from ontogap.api.apply import apply
    from ontogap.suggestion.decisions import default_log

    log = decisions or default_log(ontology)
    protect_inputs([output], [log, suggestions])
    with progress_bars() as progress:
        changes = apply(
            ontology,
            suggestions,
            output=output,
            in_place=in_place,
            dry_run=dry_run,
            authoring=Authoring(**authoring),
            check=check,
            decisions=log,
            cache=cache,
            progress=progress,
        )
    report_changes(changes, dry_run)
