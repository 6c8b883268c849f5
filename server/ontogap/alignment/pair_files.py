"""Pairs from a file: examples to learn from, or a reference to be scored against."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from ontogap.errors import InputError
from ontogap.files import read_text
from ontogap.ontology.lookup import resolve_class
from ontogap.ontology.model import Ontology
from ontogap.tables import read_table, unguard_formula
from ontogap.xmltext import parse_xml, plain_xml
from ontogap_client.records.alignment import Agreement

IriPair = tuple[str, str]

_FIRST, _SECOND = ("subject_id", "first"), ("object_id", "second")
_EQUIVALENCE = re.compile(r"|.*(exactMatch|equivalentClass|equivalentProperty)")
_METADATA = re.compile(r"(?:#.*\n)*")
_PREFIX = re.compile(r"""^#\s+["']?([\w.-]+)["']?:\s+["']?([^\s"']+)""", re.MULTILINE)


def read_pairs(path: Path) -> list[IriPair]:
    return parse_pairs(str(path), read_text(path))


def parse_pairs(name: str, text: str) -> list[IriPair]:
    """The equivalences in the Alignment format, in SSSOM, or in a table headed "first" and "second"."""
    pairs = _cells(text, name) if text.lstrip().startswith("<") else _rows(text, name)
    if not pairs:
        raise InputError(f"{name} holds no equivalences. Give an Alignment file, SSSOM or a table of pairs.")
    return pairs


def resolve_examples(pairs: Iterable[IriPair], first: Ontology, second: Ontology, name: str) -> list[IriPair]:
    """Each end may be an IRI, an ID or a label, and must name something."""
    try:
        return [(_entity(first, a), _entity(second, b)) for a, b in pairs]
    except InputError as error:
        raise InputError(f"{name}: an example pair cannot be used. {error}") from error


def resolve_reference(pairs: Iterable[IriPair], first: Ontology, second: Ontology) -> set[IriPair]:
    """A pair about something unknown stays as it is, and counts as missed. Either order will do."""

    def known(ontology: Ontology, reference: str) -> str:
        try:
            return reference if "://" in reference else _entity(ontology, reference)
        except InputError:
            return reference

    ours = first.classes.keys() | first.properties.keys()
    ordered = ((b, a) if b in ours and a not in ours else (a, b) for a, b in pairs)
    return {(known(first, a), known(second, b)) for a, b in ordered}


def agreement(found: Collection[IriPair], expected: set[IriPair]) -> Agreement:
    right = len(expected.intersection(found))
    return Agreement(
        expected=len(expected),
        found=len(found),
        right=right,
        precision=right / max(len(found), 1),
        recall=right / max(len(expected), 1),
        f1=2 * right / max(len(found) + len(expected), 1),
    )


def _entity(ontology: Ontology, reference: str) -> str:
    return reference if reference in ontology.properties else resolve_class(ontology, reference)


def _cells(text: str, name: str) -> list[IriPair]:
    pairs = []
    for cell in parse_xml(name, plain_xml(name, text.encode())).iterfind(".//{*}Cell"):
        ends = [str(iri) for end in cell.iterchildren("{*}entity1", "{*}entity2") for iri in end.values()]
        if len(ends) == 2 and cell.findtext("{*}relation", "=").strip() == "=":
            pairs.append((ends[0], ends[1]))
    return pairs


def _rows(text: str, name: str) -> list[IriPair]:
    metadata = _METADATA.findall(text)[0]
    prefixes = dict(_PREFIX.findall(metadata))
    table = read_table(text.removeprefix(metadata), name, _FIRST, _SECOND)
    return [
        (_cell(cells, _FIRST, prefixes), _cell(cells, _SECOND, prefixes))
        for _, cells in table.rows
        if _EQUIVALENCE.fullmatch(cells.get("predicate_id", "")) and not cells.get("predicate_modifier")
    ]


def _cell(cells: Mapping[str, str], headings: Iterable[str], prefixes: Mapping[str, str]) -> str:
    cell = unguard_formula(next(cells[heading] for heading in headings if heading in cells))
    prefix, colon, rest = cell.partition(":")
    return prefixes[prefix] + rest if colon and prefix in prefixes else cell
