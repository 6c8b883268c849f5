"""`ontogap coverage`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontogap.cli import options
from ontogap.cli.outputs import check_results

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ontogap_client.records.coverage import CoverageReport, Figure

FORMATS = ("table", "json", "tsv", "md", "html")
CHECK_FAILED = 3
_SHARE = click.FloatRange(0, 1)


@click.command()
@click.argument("ontologies", metavar="ONTOLOGY...", nargs=-1, required=True)
@click.option(
    "--corpus",
    "corpora",
    metavar="PATH",
    multiple=True,
    required=True,
    help="A file or folder of texts. Can be repeated, to measure several corpora together and singly.",
)
@options.model_option
@options.field_option
@options.format_option(*FORMATS)
@options.output_option
@click.option("--details", is_flag=True, help="Add branches, documents, and the classes never mentioned.")
@click.option("--previous", metavar="ONTOLOGY", help="An earlier version, to show what has changed.")
@click.option("--text2class", type=options.FILE, help="Save each phrase's best class, as a table.")
@click.option("--class2text", type=options.FILE, help="Save each class's best phrase, as a table.")
@click.option("--sssom", type=options.FILE, help="Save the exact and close matches as SSSOM.")
@click.option("--fail-under", type=_SHARE, help=f"Exit with {CHECK_FAILED} if the figure is below this.")
@click.option(
    "--baseline",
    type=options.FILE,
    help=f"Exit with {CHECK_FAILED} if the figure has dropped from this result, saved as JSON.",
)
@click.option("--tolerance", type=_SHARE, default=0.0, help="The drop from --baseline that still passes.")
@click.option(
    "--figure",
    type=click.Choice(["covered", "score", "fit"]),
    default="covered",
    help="What --fail-under and --baseline check.",
)
@options.scoring_options
@options.scheduler_option
@options.cache_option
def coverage(
    ontologies: tuple[str, ...],
    corpora: tuple[str, ...],
    model: Path | None,
    field: str | None,
    format_name: str | None,
    output: Path | None,
    details: bool,
    previous: str | None,
    text2class: Path | None,
    class2text: Path | None,
    sssom: Path | None,
    fail_under: float | None,
    baseline: Path | None,
    tolerance: float,
    figure: "Figure",
    scheduler: str | None,
    cache: bool,
    **scoring_fields: Any,
) -> None:
    """Measure how well ontologies cover a corpus, and rank them."""
    from ontogap.api.coverage import coverage as measure
    from ontogap.api.matches import matches
    from ontogap.cli import terminal
    from ontogap.outputs.coverage_summary import describe_check
    from ontogap.outputs.coverage_tables import matches_sssom, matches_table
    from ontogap.run import Run
    from ontogap_client.records.scoring import Scoring

    tables = [path for path in (text2class, class2text, sssom) if path]
    if tables and len(ontologies) > 1:
        raise click.UsageError("--text2class, --class2text and --sssom go with one ontology. Give just one.")
    outputs = [*tables, *filter(None, [output])]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise click.UsageError("Two results would be saved in the same file. Give each its own.")
    check_results(outputs, [*ontologies, *corpora, previous, baseline, model])
    format_name = options.chosen_format(format_name, output, *FORMATS)
    texts = {path: path for path in corpora}

    with terminal.progress_bars() as progress:
        shared: dict[str, Any] = {
            "scoring": Scoring(**scoring_fields),
            "model": model,
            "field": field,
            "scheduler": scheduler,
            "cache": Run.start(cache).cache,
            "progress": progress,
        }
        report = measure(
            ontologies,
            texts,
            details=details or format_name == "html",
            previous=previous,
            figure=figure,
            fail_under=fail_under,
            baseline=baseline,
            tolerance=tolerance,
            **shared,
        )
        found = matches(ontologies[0], texts, class2text=bool(class2text), **shared) if tables else None

    terminal.warn(report.warnings)
    if found and text2class:
        terminal.emit(matches_table(found.text2class), text2class)
    if found and class2text:
        terminal.emit(matches_table(found.class2text), class2text)
    if found and sssom:
        terminal.emit(matches_sssom(found), sssom)
    terminal.emit(_formatted(report, format_name), output)
    if failed := [check for check in report.checks if not check.passed]:
        click.echo("\n".join(f"Failed: {describe_check(check)}" for check in failed), err=True)
        raise SystemExit(CHECK_FAILED)


def _formatted(report: "CoverageReport", format_name: str) -> "RenderableType":
    from ontogap.outputs.coverage_summary import to_markdown, to_terminal
    from ontogap.outputs.coverage_tables import figures_table
    from ontogap.outputs.tables import to_json

    if format_name == "html":
        from ontogap.outputs.report.render import render_report

        return render_report(report)
    return {"json": to_json, "tsv": figures_table, "md": to_markdown, "table": to_terminal}[format_name](
        report
    )
