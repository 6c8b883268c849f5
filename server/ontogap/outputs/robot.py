"""New terms as a ROBOT template."""

import re
from collections.abc import Sequence

from rdflib import RDFS, SKOS, XSD, Literal

from ontogap.ontology.vocabulary import OBO, OBO_IN_OWL
from ontogap.tables import guard_formula
from ontogap.writing.frames import Fact, Frame

_KNOWN = {
    str(RDFS): "rdfs:",
    str(SKOS): "skos:",
    str(XSD): "xsd:",
    OBO_IN_OWL: "oboInOwl:",
    f"{OBO}IAO_": "IAO:",
}
"""Prefixes that ROBOT has built in."""
_HEADINGS = {
    "LABEL": "Label",
    "SC %": "Parent",
    "0000115": "Definition",
    "0000118": "Synonym",
    "hasDbXref": "Source",
}

Column = tuple[tuple[str, ...], int]
"""The template strings of a statement and its annotations, and which use of them in a row this is."""


def to_robot_template(frames: Sequence[Frame], separator: str) -> str:
    """IRIs are in full, so no prefix need be declared. No cell is split, so a label may hold anything."""
    rows = [_cells(frame) for frame in frames]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    templates = [template for column, _ in columns for template in column]
    body = [
        [str(frame.subject), _type(frame)]
        + [cell for column in columns for cell in row.get(column, [""] * len(column[0]))]
        for frame, row in zip(frames, rows, strict=True)
    ]
    table = [["ID", "Type", *map(_heading, templates)], ["ID", "TYPE", *templates], *body]
    return "".join(separator.join(map(_cell, row)) + "\n" for row in table)


def _type(frame: Frame) -> str:
    return "owl:Class" if frame.type.endswith("#Class") else str(frame.type)


def _cells(frame: Frame) -> dict[Column, list[str]]:
    cells: dict[Column, list[str]] = {}
    for fact in frame.facts:
        templates = (_template(fact), *(f">{_template(note)}" for note in fact.notes))
        use = sum(column == templates for column, _ in cells)
        cells[templates, use] = [str(each.value) for each in (fact, *fact.notes)]
    return cells


def _template(fact: Fact) -> str:
    name, value = _short(fact.predicate), fact.value
    if fact.predicate == RDFS.subClassOf:
        return "SC %"
    if not isinstance(value, Literal):
        return f"AI {name}"
    if value.language:
        return f"AL {name}@{value.language}"
    if value.datatype and value.datatype != XSD.string:
        return f"AT {name}^^{_short(value.datatype)}"
    return "LABEL" if fact.predicate == RDFS.label else f"A {name}"


def _short(iri: str) -> str:
    iri = str(iri)
    return next((iri.replace(full, short) for full, short in _KNOWN.items() if iri.startswith(full)), iri)


def _heading(template: str) -> str:
    name = re.sub(r"^>?A\w? .*[:/#]|@.*", "", template.partition("^^")[0])
    return _HEADINGS.get(name, name)


def _cell(text: str) -> str:
    """ROBOT takes a backslash for an escape and drops it, so one also serves to guard against a formula."""
    escaped = ("" if guard_formula(text) == text else "\\") + text.replace("\\", "\\\\")
    return '"' + escaped.replace('"', '""') + '"' if re.search(r'[\\",\t\n]', escaped) else escaped
