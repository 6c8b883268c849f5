"""`ontogap annotate`"""

from pathlib import Path

import click

from ontogap.cli import options
from ontogap.cli.outputs import check_results

FORMATS = ("tsv", "json", "html")


@click.command()
@options.ontology_argument
@options.corpus_argument
@options.model_option
@options.field_option
@options.format_option(*FORMATS)
@options.output_option
@click.option("--gold", type=options.FILE, help="Score the result against this table of labelled mentions.")
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=0.5,
    help="Leave out less certain mentions. Without a model, 0.9 keeps only labels and exact synonyms.",
)
@options.scheduler_option
@options.cache_option
def annotate(
    ontology: str,
    corpus: tuple[str, ...],
    model: Path | None,
    field: str | None,
    format_name: str | None,
    output: Path | None,
    gold: Path | None,
    min_confidence: float,
    scheduler: str | None,
    cache: bool,
) -> None:
    """Find where texts mention the ontology's classes."""
    from ontogap.api.annotate import annotate as find
    from ontogap.cli import terminal
    from ontogap.corpus.loading import load_corpus
    from ontogap.outputs.mentions.plain import describe, mentions_table
    from ontogap.outputs.tables import to_json
    from ontogap.run import Run

    check_results([output], [ontology, *corpus, gold, model])
    format_name = options.chosen_format(format_name, output, *FORMATS)
    with terminal.progress_bars() as progress:
        run = Run.start(cache, progress)
        texts = load_corpus(corpus, run, field)
        result = find(
            ontology,
            texts,
            model=model,
            gold=gold,
            min_confidence=min_confidence,
            scheduler=scheduler,
            cache=run.cache,
            progress=progress,
        )

    terminal.warn(result.warnings)
    if format_name == "html":
        from ontogap.outputs.mentions.page import mentions_page

        terminal.emit(mentions_page(result, texts), output)
    else:
        terminal.emit(to_json(result) if format_name == "json" else mentions_table(result), output)
    click.echo("\n".join(describe(result)), err=True)
