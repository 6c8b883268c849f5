"""`ontogap suggest`"""

from pathlib import Path
from typing import Any

import click

from ontogap.cli import options
from ontogap.cli.outputs import check_results, protect_decisions, protect_inputs
from ontogap.cli.terminal import emit, progress_bars, warn
from ontogap.cli.writing import credit_options, id_options, summary
from ontogap.files import read_list
from ontogap_client.records.changes import Authoring
from ontogap_client.records.scoring import Scoring

_FORMATS = ("table", "json", "tsv")


@click.command()
@options.ontology_argument
@options.corpus_argument
@click.option(
    "--top", type=click.IntRange(min=0), default=50, help="At most this many classes, and as many synonyms."
)
@options.under_option
@options.ignore_option
@options.reuse_option
@options.decisions_option
@options.format_option(*_FORMATS)
@options.output_option
@click.option(
    "--write",
    type=options.FILE,
    help="Also save the ontology here, with the suggestions as marked candidates.",
)
@click.option("--in-place", is_flag=True, help="Like --write, but into ONTOLOGY itself.")
@id_options
@credit_options
@options.model_option
@options.field_option
@options.scoring_options
@options.scheduler_option
@options.cache_option
def suggest(
    ontology: str,
    corpus: tuple[str, ...],
    top: int,
    under: str | None,
    ignore: tuple[Path, ...],
    reuse: tuple[str, ...],
    decisions: Path | None,
    format_name: str | None,
    output: Path | None,
    write: Path | None,
    in_place: bool,
    editor: str,
    first_id: str,
    contributor: str,
    date: str,
    model: Path | None,
    field: str | None,
    scheduler: str | None,
    cache: bool,
    **scoring: Any,
) -> None:
    """Rank the classes and synonyms that ONTOLOGY is missing.

    CORPUS is one or more files or folders of texts from its domain. To review the suggestions, save them
    as JSON or TSV, set the decision of those you want to "accept", and give the file to `apply`.
    """
    from ontogap.api.suggest import suggest
    from ontogap.outputs.review_table import to_review_table
    from ontogap.outputs.suggestion_table import suggestion_table
    from ontogap.outputs.tables import to_json
    from ontogap.run import Run
    from ontogap.suggestion.decisions import default_log

    log = decisions or default_log(ontology)
    others: list[str | Path | None] = [*corpus, *ignore, *reuse, model, log]
    check_results([output], [ontology, *others])
    protect_inputs([write], others)
    protect_decisions(output, log)
    format_name = options.chosen_format(format_name, output, *_FORMATS)
    if write and output and write.resolve() == output.resolve():
        raise click.UsageError("--write and --output name the same file. Give each its own.")
    if writing := bool(write or in_place):
        from ontogap.api.apply import write_candidates
        from ontogap.writing.saving import Destination

        Destination.of(ontology, write, in_place, False)

    shared = Run.start(cache).cache
    with progress_bars() as progress:
        result = suggest(
            ontology,
            corpus,
            top=top,
            scoring=Scoring(**scoring),
            under=under,
            ignore=[phrase for path in ignore for phrase in read_list(path)],
            reuse=reuse,
            decisions=decisions,
            model=model,
            field=field,
            scheduler=scheduler,
            cache=shared,
            progress=progress,
        )
    warn(result.warnings)
    render = {"table": suggestion_table, "json": to_json, "tsv": to_review_table}
    emit(render[format_name](result), output)
    if writing:
        with progress_bars() as progress:
            authoring = Authoring(editor=editor, first_id=first_id, contributor=contributor, date=date)
            changes = write_candidates(
                ontology,
                result,
                output=write,
                in_place=in_place,
                authoring=authoring,
                cache=shared,
                progress=progress,
            )
        warn(warning for warning in changes.warnings if warning not in result.warnings)
        click.echo(f"Candidates: {summary(changes)}", err=True)
