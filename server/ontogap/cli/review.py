"""`ontogap review`"""

import threading
import webbrowser
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from ontogap.cli.options import (
    cache_option,
    corpus_argument,
    decisions_option,
    encoder_option,
    field_option,
    ignore_option,
    model_option,
    ontology_argument,
    reuse_option,
    scheduler_option,
    under_option,
)
from ontogap.cli.outputs import protect_inputs
from ontogap.cli.terminal import progress_bars
from ontogap.cli.writing import credit_options, id_options
from ontogap.files import read_list
from ontogap_client.records.changes import Authoring
from ontogap_client.records.scoring import Scoring


@click.command()
@ontology_argument
@corpus_argument
@click.option(
    "--top", type=click.IntRange(min=1), default=1000, help="At most this many classes, and as many synonyms."
)
@under_option
@ignore_option
@reuse_option
@decisions_option
@model_option
@field_option
@encoder_option
@id_options
@credit_options
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="0 takes any free port.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@scheduler_option
@cache_option
def review(
    ontology: str,
    corpus: tuple[str, ...],
    top: int,
    under: str | None,
    ignore: tuple[Path, ...],
    reuse: tuple[str, ...],
    decisions: Path | None,
    model: Path | None,
    field: str | None,
    encoder: str | None,
    port: int,
    no_browser: bool,
    scheduler: str | None,
    cache: bool,
    **authoring: str,
) -> None:
    """Accept and reject suggestions in the browser.

    Each decision goes to the log at once. ONTOLOGY changes only when you save, after you have seen the diff.
    """
    from ontogap.annotation.taught import load_model
    from ontogap.api.suggest import suggest
    from ontogap.corpus.loading import load_corpus
    from ontogap.ontology.loading import load_ontologies
    from ontogap.ontology.lookup import resolve_class
    from ontogap.run import Run
    from ontogap.suggestion.decisions import default_log
    from ontogap.web.app import new_secret
    from ontogap.web.jobs import Jobs
    from ontogap.web.listening import listen, serve_forever, url_of
    from ontogap.web.review.app import review_app
    from ontogap.web.review.review import Review

    log = decisions or default_log(ontology)
    # One worker, since each ranking starts from the last.
    with listen(port) as listener, closing(Jobs(workers=1)) as jobs:
        with progress_bars() as progress:
            run = Run.start(cache, progress)
            session = Review(Path(ontology), log, Authoring(**authoring), run)
            protect_inputs([log], [ontology, *corpus, *reuse, model])
            branch = resolve_class(session.classes.ontology, under) if under else None
            others = load_ontologies(reuse, run)
            texts = load_corpus(corpus, run, field)
        ignored = [phrase for path in ignore for phrase in read_list(path)]
        suggester = partial(
            suggest,
            corpus=texts,
            top=top,
            under=branch,
            ignore=ignored,
            reuse=others,
            model=load_model(model),
            scoring=Scoring(encoder=encoder),
            scheduler=scheduler,
        )
        token, ticket = new_secret(), new_secret()
        app = review_app(session, suggester, jobs, texts.source, token, ticket)
        click.echo(f"Review {ontology} at this link, which is for you alone. Ctrl-C stops it.", err=True)
        click.echo(f"{url_of(listener)}/#token={token}")
        if not no_browser:
            # Some browsers' commands do not return until the browser is closed.
            link = f"{url_of(listener)}/#ticket={ticket}"
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        serve_forever(app, listener)
