"""New terms as a ROBOT template."""

import re
from collections.abc import Sequence

from rdflib import RDFS, Literal

from ontogap.export.tables import to_tsv
from ontogap.ontology.lookup import local_name
from ontogap.ontology.writing.frames import Fact, Frame
from ontogap.tables import guard_formula

_HEADINGS = {"label": "Label", "IAO_0000115": "Definition", "hasDbXref": "Source"}

Column = tuple[tuple[str, ...], int]
"""The template strings of a statement and its annotations, and which use of them in a row this is."""


def to_robot_template(frames: Sequence[Frame], separator: str) -> str:
    """IRIs are written in full, and no cell is split, so the template needs no prefix and no escape."""
    rows = [_cells(frame) for frame in frames]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    templates = [template for column, _ in columns for template in column]
    body = [
        [str(frame.subject), _type(frame)]
        + [cell for column in columns for cell in row.get(column, [""] * len(column[0]))]
        for frame, row in zip(frames, rows, strict=True)
    ]
    return to_tsv(["ID", "Type", *map(_heading, templates)], [["ID", "TYPE", *templates], *body], separator)


def _type(frame: Frame) -> str:
    return "owl:Class" if frame.type.endswith("#Class") else str(frame.type)


def _cells(frame: Frame) -> dict[Column, list[str]]:
    cells: dict[Column, list[str]] = {}
    for fact in frame.facts:
        templates = (_template(fact), *(f">{_template(note)}" for note in fact.notes))
        use = sum(column == templates for column, _ in cells)
        cells[templates, use] = [_cell(each.value) for each in (fact, *fact.notes)]
    return cells


def _template(fact: Fact) -> str:
    if fact.predicate == RDFS.subClassOf:
        return "SC %"
    if not isinstance(fact.value, Literal):
        return f"AI <{fact.predicate}>"
    if fact.value.language:
        return f"AL <{fact.predicate}>@{fact.value.language}"
    if fact.value.datatype:
        return f"AT <{fact.predicate}>^^<{fact.value.datatype}>"
    return f"A <{fact.predicate}>"


def _heading(template: str) -> str:
    predicate = re.search("<(.*?)>", template)
    return _HEADINGS.get(name := local_name(predicate[1]) if predicate else "Parent", name)


def _cell(value: str) -> str:
    """ROBOT would keep a guarding apostrophe, but it drops a space, which guards as well."""
    text = str(value)
    return text if guard_formula(text) == text else f" {text}"
