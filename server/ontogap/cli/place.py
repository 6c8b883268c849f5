"""`ontogap place`"""

from pathlib import Path

import click

from ontogap.cli import options
from ontogap.cli.outputs import check_results

FORMATS = ("table", "json", "tsv")


@click.command()
@options.ontology_argument
@click.argument("labels", nargs=-1, metavar="[LABEL]...")
@click.option(
    "--labels",
    "labels_file",
    type=options.FILE,
    help='A file with one label a line, or a table with a column headed "label".',
)
@options.corpus_option
@options.field_option
@options.under_option
@click.option("--among-themselves", is_flag=True, help="Let one label be the parent of another.")
@options.encoder_option
@options.format_option(*FORMATS)
@options.output_option
@options.scheduler_option
@options.cache_option
def place(
    ontology: str,
    labels: tuple[str, ...],
    labels_file: Path | None,
    corpus: tuple[str, ...],
    field: str | None,
    under: str | None,
    among_themselves: bool,
    encoder: str | None,
    format_name: str | None,
    output: Path | None,
    scheduler: str | None,
    cache: bool,
) -> None:
    """Rank parents for new labels."""
    from ontogap.api.place import place as rank
    from ontogap.cli import terminal
    from ontogap.outputs.placements import placements_table, placements_tsv
    from ontogap.outputs.tables import to_json
    from ontogap.suggestion.parents.label_files import read_labels

    if not (labels or labels_file):
        raise click.UsageError("Give labels as arguments, or a file of them with --labels.")
    if mistaken := next((x for x in labels if x.lower().endswith((".txt", ".csv", ".tsv"))), None):
        raise click.UsageError(f"{mistaken} looks like a file. Give it with --labels or --corpus.")
    check_results([output], [ontology, *corpus, labels_file])
    format_name = options.chosen_format(format_name, output, *FORMATS)
    with terminal.progress_bars() as progress:
        result = rank(
            ontology,
            [*labels, *(read_labels(labels_file) if labels_file else ())],
            corpus=corpus or None,
            under=under,
            among_themselves=among_themselves,
            encoder=encoder,
            field=field,
            scheduler=scheduler,
            cache=cache,
            progress=progress,
        )

    terminal.warn(result.warnings)
    match format_name:
        case "json":
            terminal.emit(to_json(result), output)
        case "tsv":
            terminal.emit(placements_tsv(result), output)
        case _:
            terminal.emit(placements_table(result), output)
