"""`ontogap withdraw`"""

from typing import Any

import click

from ontogap.cli.options import cache_option, ontology_argument
from ontogap.cli.terminal import progress_bars
from ontogap.cli.writing import candidate_arguments, destination_options, named_candidates, report_changes


@click.command()
@ontology_argument
@candidate_arguments
@destination_options
@cache_option
def withdraw(ontology: str, candidates: tuple[str, ...], everything: bool, **options: Any) -> None:
    """Remove candidates that `suggest --write` added.

    CANDIDATES are labels, IDs or IRIs. Withdrawing them all restores the file as it was.
    """
    from ontogap.api.withdraw import withdraw

    with progress_bars() as progress:
        changes = withdraw(ontology, named_candidates(candidates, everything), progress=progress, **options)
    report_changes(changes, options["dry_run"])
