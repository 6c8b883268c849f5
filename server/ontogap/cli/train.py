"""`ontogap train`"""

from pathlib import Path
from typing import Any

import click

from ontogap.cli import options
from ontogap.cli.outputs import check_results


@click.command()
@options.ontology_argument
@options.corpus_argument
@click.option("--gold", type=options.FILE, required=True, help="The table of labelled mentions.")
@click.option("-o", "--output", type=options.FILE, required=True, help="Save the model here.")
@click.option(
    "--soft-targets",
    type=click.FloatRange(0, 1),
    default=0.0,
    help="The credit that the tagger gets for a class near the labelled one: the paper's beta.",
)
@click.option("--epochs", type=click.IntRange(min=1), default=12, help="At most this many passes.")
@click.option("--seed", type=click.IntRange(min=0), default=0, help="Decides every random draw.")
@options.field_option
@options.scheduler_option
@options.cache_option
def train(ontology: str, corpus: tuple[str, ...], gold: Path, output: Path, **settings: Any) -> None:
    """Learn your wording from labelled texts (needs the torch extra).

    Give the model to annotate, suggest, review, coverage or serve with --model.
    """
    from ontogap.api.train import train as learn
    from ontogap.cli import terminal
    from ontogap.outputs.mentions.plain import describe_training

    check_results([output], [ontology, *corpus, gold])
    with terminal.progress_bars() as progress:
        result = learn(ontology, corpus, gold=gold, output=output, progress=progress, **settings)
    terminal.warn(result.warnings)
    click.echo("\n".join(describe_training(result)))
