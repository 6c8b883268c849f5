"""`ontogap decide`"""

from pathlib import Path
from typing import Any

import click

from ontogap.cli.options import (
    cache_option,
    corpus_option,
    decisions_option,
    field_option,
    ontology_argument,
    reuse_option,
    scheduler_option,
)
from ontogap.cli.terminal import progress_bars, warn


@click.command()
@ontology_argument
@click.option(
    "--accept", metavar="PHRASE", multiple=True, help="Add it as a class, or with --synonym-of a synonym."
)
@click.option("--reject", metavar="PHRASE", multiple=True, help="Never suggest it again.")
@click.option("--undo", metavar="PHRASE", multiple=True, help="Take back the decision about it.")
@click.option(
    "--parent",
    metavar="CLASS",
    help="The parent of what you accept.  [default: the first that `place` gives]",
)
@click.option("--synonym-of", metavar="CLASS", help="Accept the phrases as synonyms of this class.")
@corpus_option
@field_option
@reuse_option
@click.option("--mint", is_flag=True, help="With --reuse: mint a class, mapped to the other ontology's.")
@decisions_option
@scheduler_option
@cache_option
def decide(ontology: str, decisions: Path | None, **choices: Any) -> None:
    """Accept or reject phrases, in the decision log.

    The log re-ranks the next suggestions. ONTOLOGY itself changes only when you run `apply`.
    --accept, --reject and --undo can be repeated.
    """
    from ontogap.api.decide import decide

    with progress_bars() as progress:
        logged = decide(ontology, decisions=decisions, progress=progress, **choices)
    warn(logged.warnings)
    for made in logged.decisions:
        verb = {"accept": "accepted", "reject": "rejected", "undecided": "took back"}[made.decision]
        relation, target = ("as a synonym of", made.synonym_of) if made.synonym_of else ("under", made.parent)
        click.echo(
            f'{verb} "{made.phrase}"'
            + (f' {relation} "{logged.labels.get(target, target)}"' if target else "")
            + (f", {'as' if made.reuse.how == 'iri' else 'mapped to'} {made.reuse.iri}" if made.reuse else "")
        )
    click.echo(f"Saved {logged.log}.", err=True)
