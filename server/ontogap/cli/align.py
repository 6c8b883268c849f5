"""`ontogap align`"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from ontogap.cli import options
from ontogap.cli.outputs import check_results
from ontogap_client.records.alignment import Alignment, Method

FORMATS = ("table", "sssom", "tsv", "rdf", "owl", "ttl", "json")


@click.command()
@click.argument("first")
@click.argument("second")
@click.option(
    "--method",
    type=click.Choice(get_args(Method)),
    default="learned",
    help="The default, or one of three published methods. alion needs Java.",
)
@click.option("--background", metavar="ONTOLOGY", help="A third ontology, whose synonyms bridge the two.")
@click.option("--examples", type=options.FILE, help="Pairs that are known to be right.")
@click.option("--gold", type=options.FILE, help="Score the result against these pairs.")
@click.option("--similar-to", metavar="CLASS", help="Rank the likeliest partners of this class of FIRST.")
@click.option("--check", is_flag=True, help="Have HermiT look for unsatisfiable classes (needs Java).")
@options.encoder_option
@options.format_option(*FORMATS)
@options.output_option
@options.cache_option
def align(
    first: str,
    second: str,
    examples: Path | None,
    gold: Path | None,
    format_name: str | None,
    output: Path | None,
    **choices: Any,
) -> None:
    """Pair the equivalent classes and properties of two ontologies.

    The formats are SSSOM (sssom or tsv), the Alignment format (rdf), and OWL axioms (owl or ttl).
    """
    from ontogap.api.align import align as find
    from ontogap.cli import terminal
    from ontogap.outputs import alignment as formats
    from ontogap.outputs.tables import to_json

    check_results([output], [first, second, examples, gold, choices["background"]])
    format_name = options.chosen_format(format_name, output, *FORMATS)
    if choices["similar_to"] and format_name not in ("table", "json"):
        raise click.UsageError("--similar-to gives a ranking, not equivalences. Use --format table or json.")
    with terminal.progress_bars() as progress:
        result = find(first, second, examples=examples or (), gold=gold or (), progress=progress, **choices)

    terminal.warn(result.warnings)
    render: dict[str, Callable[[Alignment], Any]] = {
        "table": formats.alignment_table,
        "sssom": formats.alignment_sssom,
        "tsv": formats.alignment_sssom,
        "rdf": formats.alignment_rdf,
        "owl": formats.alignment_owl,
        "ttl": formats.alignment_turtle,
        "json": to_json,
    }
    terminal.emit(render[format_name](result), output)
    click.echo("\n".join(formats.describe(result)), err=True)
