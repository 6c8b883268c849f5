"""`ontogap confirm`"""

from typing import Any

import click

from ontogap.cli.options import cache_option, ontology_argument
from ontogap.cli.terminal import progress_bars
from ontogap.cli.writing import (
    candidate_arguments,
    check_option,
    credit_options,
    destination_options,
    named_candidates,
    report_changes,
)
from ontogap_client.records.changes import Authoring


@click.command()
@ontology_argument
@candidate_arguments
@destination_options
@credit_options
@check_option
@cache_option
def confirm(
    ontology: str, candidates: tuple[str, ...], everything: bool, contributor: str, date: str, **options: Any
) -> None:
    """Keep candidates that `suggest --write` added.

    CANDIDATES are labels, IDs or IRIs. Each becomes a plain class or synonym, and keeps its IRI.
    """
    from ontogap.api.confirm import confirm

    chosen = named_candidates(candidates, everything)
    authoring = Authoring(contributor=contributor, date=date)
    with progress_bars() as progress:
        changes = confirm(ontology, chosen, authoring=authoring, progress=progress, **options)
    report_changes(changes, options["dry_run"])
