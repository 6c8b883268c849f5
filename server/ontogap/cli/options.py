"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

_FORMAT_EXTENSIONS = frozenset(
    {"csv", "html", "json", "md", "obo", "owl", "pdf", "rdf", "tsv", "ttl", "xls", "xlsx"}
)

FILE = click.Path(dir_okay=False, path_type=Path)

ontology_argument = click.argument("ontology")
corpus_argument = click.argument("corpus", nargs=-1, required=True)
corpus_option = click.option(
    "--corpus",
    multiple=True,
    metavar="PATH",
    help="Use what this file or folder of texts says too. Can be repeated.",
)
field_option = click.option(
    "--field",
    metavar="NAME",
    help="The column or field that holds the text in CSV, TSV and JSON Lines files.",
)
output_option = click.option("-o", "--output", type=FILE, help="Save the result here instead of printing it.")
cache_option = click.option(
    "--no-cache",
    "cache",
    flag_value=False,
    default=True,
    show_default=False,
    help="Neither read nor write cached results.",
)
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Send the texts to this Dask cluster to be parsed (needs the cluster extra).",
)
encoder_option = click.option(
    "--encoder",
    metavar="MODEL",
    help="A sentence-transformers model, by name or folder (needs the torch extra).",
)
model_option = click.option("--model", type=FILE, help="A model of your wording, from `ontogap train`.")
under_option = click.option(
    "--under", metavar="CLASS", help="Keep to this class's branch. Give its label, ID or IRI."
)
ignore_option = click.option(
    "--ignore",
    type=FILE,
    multiple=True,
    help="A file of phrases never to suggest, one a line. Can be repeated.",
)
decisions_option = click.option(
    "--decisions", type=FILE, help="The decision log.  [default: ONTOLOGY.decisions.jsonl]"
)
reuse_option = click.option(
    "--reuse",
    metavar="ONTOLOGY",
    multiple=True,
    help="Offer this ontology's own classes before minting new ones. Can be repeated.",
)


def format_option(*formats: str) -> Callable[[Command], Command]:
    return click.option(
        "--format",
        "format_name",
        type=click.Choice(formats, case_sensitive=False),
        help=f"[default: the extension of --output, or else {formats[0]}]",
    )


def scoring_options(command: Command) -> Command:
    """The fields of `Scoring`, as the parameters method, encoder, alpha, beta and k."""
    weight = click.FloatRange(min=0)
    options = [
        click.option(
            "--method",
            type=click.Choice(["direct", "ocalm"]),
            default="direct",
            help="Encode phrases and names directly, or train OCALM's two spaces.",
        ),
        encoder_option,
        click.option("--alpha", type=weight, default=1.0, help="The weight of the lexical score."),
        click.option("--beta", type=weight, default=1.0, help="The weight of the semantic score."),
        click.option(
            "--k", "-K", "k", type=click.FloatRange(0, 1), default=0.25, help="The word-order penalty."
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def chosen_format(format_name: str | None, output: Path | None, *formats: str) -> str:
    if format_name:
        return format_name
    refuse_other_formats(output, *formats)
    return _extension(output) if _extension(output) in formats else formats[0]


def refuse_other_formats(output: Path | None, *formats: str) -> None:
    """Refuse a file whose name promises a format that it would not have."""
    if (extension := _extension(output)) in _FORMAT_EXTENSIONS.difference(formats):
        raise click.UsageError(
            f"{output}: this command cannot write {extension}. Its formats are {', '.join(formats)}."
        )


def _extension(output: Path | None) -> str:
    return output.suffix[1:].lower() if output else ""
