"""A coverage report in short, for people: as sections that the terminal and Markdown both lay out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.table import Column
from rich.text import Text

from ontogap.outputs.markdown import escape
from ontogap.outputs.report.render import short_names
from ontogap.outputs.terminal import plain, terminal_table
from ontogap_client.records.coverage import (
    Check,
    ClassLabel,
    Combination,
    CoverageReport,
    Details,
    Figure,
    Interval,
    OntologyCoverage,
    PhraseCount,
    VersionChange,
)

_ROWS_SHOWN = 10

Names = dict[str, str]
"""What each source is called for short."""


class Section(NamedTuple):
    title: str
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    numeric: range = range(0)
    """The columns to align on the right."""
    note: str = ""


def sections(report: CoverageReport) -> Iterator[Section]:
    ranked_by: Figure = "score" if report.ontologies[0].fit is None else "fit"
    names = short_names([ontology.source for ontology in report.ontologies])
    yield _figures(report, names, ranked_by)
    if report.corpora:
        yield _corpora(report, names, ranked_by)
    if report.tests:
        yield _tests(report, names, ranked_by)
    if report.combination:
        yield _combination(report.combination, names)
    for ontology in report.ontologies:
        if ontology.details:
            yield from _details(names[ontology.source], ontology.classes, ontology.details)
    if report.change:
        yield from _change(report.change, report.ontologies[0])
    if report.checks:
        rows = [["passed" if check.passed else "FAILED", describe_check(check)] for check in report.checks]
        yield Section("Checks", ["Result", "Check"], rows)


def describe_check(check: Check) -> str:
    return (
        f"{check.source}: {check.figure} is {check.value:g}, and the {check.against} is {check.expected:g}."
    )


def to_terminal(report: CoverageReport) -> RenderableType:
    parts: list[RenderableType] = []
    for section in sections(report):
        parts += [Text(), plain(section.title, "bold")]
        if section.rows:
            columns = (
                Column(plain(heading), justify="right", no_wrap=True)
                if number in section.numeric
                else Column(plain(heading), overflow="fold")
                for number, heading in enumerate(section.header)
            )
            parts.append(table := terminal_table(*columns))
            for row in section.rows:
                table.add_row(*map(plain, row))
        parts += [plain(line, "dim" if section.rows else "") for line in section.note.splitlines()]
    return Group(*parts[1:])


def to_markdown(report: CoverageReport) -> str:
    blocks = []
    for section in sections(report):
        blocks.append(f"### {escape(section.title)}")
        if section.rows:
            rule = ["---:" if column in section.numeric else "---" for column in range(len(section.header))]
            header, *rows = ([escape(cell) for cell in row] for row in (section.header, *section.rows))
            blocks.append("\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows)))
        if section.note:
            blocks.append(escape(section.note))
    blocks += [f"> Warning: {escape(warning)}" for warning in report.warnings]
    return "\n\n".join(blocks) + "\n"


def _figures(report: CoverageReport, names: Names, ranked_by: Figure) -> Section:
    header = ["Ontology", "Classes", "Covered", "Score", "SD", "Fit"]
    rows = [
        [
            names[o.source],
            f"{o.classes:,}",
            _with_interval("covered", o.covered, o.covered_interval),
            _with_interval("score", o.score, o.score_interval),
            f"{o.deviation:.3f}",
            *([_with_interval("fit", o.fit, o.fit_interval)] if o.fit is not None and o.fit_interval else []),
        ]
        for o in report.ontologies
    ]
    first = report.ontologies[0]
    note = (
        f"{first.phrases:,} noun phrases, mentioned {first.mentions:,} times. In brackets: 95% intervals.\n"
        "Covered: the mentions that name a class. Score: the phrases' mean best score."
    )
    if ranked_by == "fit":
        note += "\nFit: the score less that on unrelated phrases. Near 0 means off topic."
    return Section(f"Coverage of {report.corpus}", header[: len(rows[0])], rows, range(1, 6), note)


def _corpora(report: CoverageReport, names: Names, figure: Figure) -> Section:
    values = [{o.source: getattr(o, figure) for o in part.ontologies} for part in report.corpora]
    rows = [[names[o.source], *(f"{column[o.source]:.3f}" for column in values)] for o in report.ontologies]
    header = ["Ontology", *short_names([part.corpus for part in report.corpora]).values()]
    return Section(f"{figure.capitalize()} on each corpus", header, rows, range(1, len(header)))


def _tests(report: CoverageReport, names: Names, figure: Figure) -> Section:
    rows = [
        [
            names[t.first],
            names[t.second],
            f"{t.effect:+.2f}",
            "< 0.001" if t.adjusted_p < 0.001 else f"{t.adjusted_p:.3f}",
        ]
        for t in report.tests
        if t.figure == figure
    ]
    note = "Wilcoxon rank-sum tests, Holm-corrected. Effect: the rank-biserial correlation."
    return Section(f"Differences in {figure}", ["Higher", "Lower", "Effect", "p"], rows, range(2, 4), note)


def _combination(combination: Combination, names: Names) -> Section:
    rows = [[names[m.source], f"{m.covered:+.1%}", f"{m.score:+.3f}"] for m in combination.members]
    rows.append(["Together", f"{combination.covered:.1%}", f"{combination.score:.3f}"])
    return Section("The best combination", ["Ontology", "Covered", "Score"], rows, range(1, 3))


def _details(name: str, classes: int, details: Details) -> Iterator[Section]:
    rows = [
        [b.label, f"{b.classes:,}", f"{b.covered:.0%}", f"{b.uncovered_mentions:,}", _phrases(b.uncovered, 3)]
        for b in details.branches
        if b.covered is not None
    ]
    header = ["Branch", "Classes", "Covered", "Uncovered", "Most often"]
    note = "Uncovered: the mentions that name no class, and lie close to one in this branch. "
    title = f"Branches of {name}"
    yield Section(title, header, rows[:_ROWS_SHOWN], range(1, 4), note + _more(rows))
    rows = [[d.document, f"{d.mentions:,}", f"{d.covered:.1%}", f"{d.score:.3f}"] for d in details.documents]
    header = ["Document", "Mentions", "Covered", "Score"]
    yield Section("Documents, least covered first", header, rows[:_ROWS_SHOWN], range(1, 4), _more(rows))
    title = f"Never mentioned: {len(details.unmentioned):,} of {classes:,} classes"
    yield Section(title, note=_labels(details.unmentioned))


def _change(change: VersionChange, current: OntologyCoverage) -> Iterator[Section]:
    before = change.previous
    counts = (before.classes, current.classes)
    rows = [["Classes", *(f"{count:,}" for count in counts), f"{current.classes - before.classes:+,}"]]
    for figure, style in (("covered", ".2%"), ("score", ".4f"), ("fit", ".4f")):
        old, new, difference = (getattr(record, figure) for record in (before, current, change))
        if difference is not None:
            rows.append([figure.capitalize(), f"{old:{style}}", f"{new:{style}}", f"{difference:+{style}}"])
    yield Section(f"Since {before.source}", ["Figure", "Before", "Now", "Change"], rows, range(1, 4))
    lists = {
        "Classes added": _labels(change.added),
        "Classes removed": _labels(change.removed),
        "Phrases now covered": _phrases(change.gained, _ROWS_SHOWN),
        "Phrases no longer covered": _phrases(change.lost, _ROWS_SHOWN),
    }
    yield from (Section(title, note=listing) for title, listing in lists.items() if listing)


def _with_interval(figure: Figure, value: float, interval: Interval) -> str:
    if figure == "covered":
        return f"{value:.1%} ({interval.low * 100:.1f}–{interval.high * 100:.1f})"
    return f"{value:.3f} (±{max(interval.high - value, value - interval.low):.3f})"


def _phrases(phrases: Sequence[PhraseCount], shown: int) -> str:
    listing = ", ".join(f"{entry.phrase} ({entry.count:,})" for entry in phrases[:shown])
    return listing + (", …" if len(phrases) > shown else "")


def _labels(classes: Sequence[ClassLabel]) -> str:
    listing = ", ".join(entry.label for entry in classes[:_ROWS_SHOWN])
    return listing + (f" and {len(classes) - _ROWS_SHOWN:,} more" if len(classes) > _ROWS_SHOWN else "")


def _more(rows: Sequence[object]) -> str:
    return f"The JSON form has {len(rows) - _ROWS_SHOWN:,} more." if len(rows) > _ROWS_SHOWN else ""
