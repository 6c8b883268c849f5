"""Ranked parents as a table for the terminal, and as one for other programs."""

from rich.table import Column, Table

from ontogap.outputs.curies import telling_id
from ontogap.outputs.tables import to_tsv
from ontogap.outputs.terminal import plain, terminal_table
from ontogap_client.records.suggestions import Parent, Placements

_LEAST_SHOWN = 0.03
_GUESS_BELOW = 0.4


def is_guess(parent: Parent) -> bool:
    return parent.confidence < _GUESS_BELOW


def placements_table(result: Placements) -> Table:
    """Each label's best parent, and those of the others that have a chance."""
    table = terminal_table(
        Column("Label", style="bold", overflow="fold"),
        Column("Parent", overflow="fold"),
        Column("Conf.", justify="right", no_wrap=True),
        Column("Why", style="dim", overflow="fold"),
    )
    for placement in result.placements:
        if not placement.parents:
            table.add_row(
                plain(placement.label), "none", "", "Every class on offer is this one, or lies below it."
            )
        for rank, parent in enumerate(placement.parents):
            if not rank or parent.confidence >= _LEAST_SHOWN:
                label = "" if rank else placement.label
                table.add_row(
                    plain(label), plain(_name(parent)), f"{parent.confidence:.2f}", plain(parent.reason)
                )
    return table


def _name(parent: Parent) -> str:
    identifier = telling_id(parent.iri, parent.label) if parent.iri else "new"
    return f"{parent.label} ({identifier})" if identifier else parent.label


def placements_tsv(result: Placements) -> str:
    """One row for each parent."""
    rows: list[tuple[object, ...]] = []
    for placement in result.placements:
        ranked = enumerate(placement.parents, 1)
        found = [(placement.label, rank, p.iri or "", p.label, p.confidence, p.reason) for rank, p in ranked]
        rows += found or [(placement.label, "", "", "", "", "")]
    return to_tsv(("label", "rank", "parent_iri", "parent_label", "confidence", "reason"), rows)
