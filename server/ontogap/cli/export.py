"""`ontogap export`"""

from pathlib import Path

import click

from ontogap.cli.options import (
    FILE,
    cache_option,
    decisions_option,
    ontology_argument,
    output_option,
    refuse_other_formats,
)
from ontogap.cli.outputs import check_results, protect_decisions
from ontogap.cli.terminal import emit, progress_bars, warn
from ontogap.cli.writing import credit_options, id_options
from ontogap_client.records.changes import Authoring, ExportFormat

_BY_EXTENSION: dict[str, ExportFormat] = {
    ".tsv": "robot",
    ".csv": "robot-csv",
    ".kgcl": "kgcl",
    ".md": "requests",
}


@click.command()
@ontology_argument
@click.argument("suggestions", type=FILE, required=False)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(_BY_EXTENSION.values()), case_sensitive=False),
    help="[default: by the extension of --output (.tsv, .csv, .kgcl, .md), or else robot]",
)
@output_option
@click.option("--undecided", is_flag=True, help="Export the undecided suggestions too.")
@click.option("--sentences", is_flag=True, help="Quote sentences of the corpus in the requests.")
@id_options
@credit_options
@decisions_option
@cache_option
def export(
    ontology: str,
    suggestions: Path | None,
    format_name: ExportFormat | None,
    output: Path | None,
    undecided: bool,
    sentences: bool,
    decisions: Path | None,
    cache: bool,
    **authoring: str,
) -> None:
    """Export the accepted suggestions for other tools.

    The result is a ROBOT template, KGCL commands, or new-term requests in Markdown. SUGGESTIONS is as for
    `apply`. ONTOLOGY is not changed.
    """
    from ontogap.api.export import export
    from ontogap.suggestion.decisions import default_log

    log = decisions or default_log(ontology)
    check_results([output], [ontology, log, suggestions])
    protect_decisions(output, log)
    if not format_name:
        refuse_other_formats(output, *(extension[1:] for extension in _BY_EXTENSION))
    implied = _BY_EXTENSION.get(output.suffix.lower() if output else "", "robot")
    # ROBOT goes by the extension, so a template must too.
    if (format_name, implied) == ("robot", "robot-csv"):
        format_name = implied
    with progress_bars() as progress:
        result = export(
            ontology,
            suggestions,
            format=format_name or implied,
            undecided=undecided,
            sentences=sentences,
            authoring=Authoring(**authoring),
            decisions=decisions,
            cache=cache,
            progress=progress,
        )
    warn(result.warnings)
    emit(result.text, output)
