"""Suggestions laid out for a terminal."""

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from ontogap.outputs.placements import is_guess
from ontogap.outputs.terminal import plain, terminal_table
from ontogap_client.records.suggestions import Reuse, Suggestion, Suggestions

_CONTEXT = 22


def suggestion_table(result: Suggestions) -> RenderableType:
    coverage = result.coverage
    parts: list[RenderableType] = [
        Text.assemble((coverage.source, "bold"), f": {coverage.classes:,} classes"),
        Text.assemble(
            "Covered: ",
            (f"{coverage.covered:.1%}", "bold"),
            f" of {coverage.mentions:,} noun-phrase mentions name a class. ",
            f"Score: {coverage.score:.3f} (SD {coverage.deviation:.3f})",
        ),
    ]
    for kind, title, relation in (("class", "Missing class", "Parent"), ("synonym", "Missing synonym", "Of")):
        if rows := [row for row in result.suggestions if row.kind == kind]:
            parts += ["", _table(rows, title, relation)]
    if offers := [row.reuse for row in result.suggestions if row.reuse]:
        parts += ["", _reuse_table(offers)]
    return Group(*parts) if result.suggestions else Group(*parts, "", "Nothing to suggest.")


def _table(rows: list[Suggestion], title: str, relation: str) -> Table:
    table = terminal_table(
        Column("#", justify="right", style="dim", no_wrap=True),
        Column(title, style="bold", ratio=3, overflow="fold"),
        Column(relation, ratio=3, overflow="fold"),
        Column("Conf.", justify="right", no_wrap=True),
        Column("Mentions", justify="right", no_wrap=True),
        Column("In the text", ratio=6, no_wrap=True),
        expand=True,
    )
    for number, row in enumerate(rows, 1):
        mark = "✓" if row.decision == "accept" else str(number)
        label = f"{row.label} ({', '.join(row.abbreviations)})" if row.abbreviations else row.label
        table.add_row(
            mark, plain(label), plain(_target(row)), f"{row.confidence:.2f}", f"{row.count:,}", _quote(row)
        )
    return table


def _reuse_table(offers: list[Reuse]) -> Table:
    table = terminal_table(
        Column("Can be reused", style="bold", overflow="fold"),
        Column("IRI", overflow="fold"),
        Column("Definition", style="dim"),
    )
    for offer in offers:
        table.add_row(plain(offer.label), plain(offer.iri), plain(offer.definition))
    return table


def _target(row: Suggestion) -> str:
    if row.synonym_of:
        return row.synonym_of.label + ("" if row.scope == "exact" else f" ({row.scope})")
    if not row.parents:
        return ""
    best = row.parents[0]
    return best.label + ("" if best.iri else " (new)") + (" (guess)" if is_guess(best) else "")


def _quote(row: Suggestion) -> Text:
    if not row.examples:
        return Text()
    example = row.examples[0]
    start, end = example.start - example.sentence_start, example.end - example.sentence_start
    before, phrase, after = example.sentence[:start], example.sentence[start:end], example.sentence[end:]
    if len(before) > _CONTEXT:
        before = "…" + before[-_CONTEXT:].partition(" ")[2]
    return Text.assemble(plain(before, "dim"), plain(phrase), plain(after, "dim"))
