"""Checks by programs in Java: ROBOT reads what is written, and HermiT reasons over it."""

import pytest
import rdflib

from ontogap.api.apply import apply, write_candidates
from ontogap.api.export import export
from ontogap.errors import WriteError
from ontogap_client.records.changes import Authoring

from .helpers import (
    EVERY_TRAP,
    SYNTAXES,
    TOOL,
    TRAY,
    copy_sample,
    new_class,
    new_synonym,
    three_terms,
)
from .robot import robot

pytestmark = pytest.mark.java

AUTHORING = Authoring(contributor="0000-0000-0000-0001", date="2026-03-01")
HOSTILE = [
    new_class(
        EVERY_TRAP, TRAY, definition=EVERY_TRAP, definition_source="PMID:1 PMID:2", abbreviations=["A|B", "C"]
    ),
    new_class("-ve tray", EVERY_TRAP),
    new_synonym(EVERY_TRAP, TOOL),
    *(new_class(label, TRAY) for label in ("\\a", '"a"', 'a\\"', "'a", 'a","b', "@a\\\\b", "a\n\nb", "#a")),
]


def texts(path):
    graph = rdflib.Graph().parse(path)
    named = ((s, p, o) for s, p, o in graph if isinstance(s, rdflib.URIRef) and "SHED_" in s)
    return {
        (str(s), "date" if p.endswith("date") else str(p), str(o))
        for s, p, o in named
        if not p.endswith("#id")
    }


def as_robot_reads(path):
    robot("convert", "--strict", "-i", path, "-o", converted := path.with_name("converted.ttl"))
    return texts(converted)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    def extend(folder, syntax):
        path = copy_sample(folder, syntax)
        apply(path, HOSTILE, in_place=True, authoring=AUTHORING)
        write_candidates(path, three_terms(None), in_place=True)
        return path

    return extend, texts(extend(tmp_path_factory.mktemp("turtle"), "ttl"))


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_robot_reads_the_same_from_every_syntax(tmp_path, expected, syntax):
    extend, statements = expected
    assert as_robot_reads(extend(tmp_path, syntax)) == statements


@pytest.mark.parametrize(("form", "name"), [("robot", "new.tsv"), ("robot-csv", "new.csv")])
def test_the_template_adds_what_apply_adds(tmp_path, form, name):
    path, template, merged = copy_sample(tmp_path), tmp_path / name, tmp_path / "merged.ttl"
    template.write_bytes(export(path, HOSTILE, format=form, authoring=AUTHORING).text.encode())

    robot("template", "--merge-before", "-i", path, "--template", template, "-o", merged)

    apply(path, HOSTILE, in_place=True, authoring=AUTHORING)
    assert texts(merged) == texts(path)


CLASH = {
    "ttl": lambda text: (
        text + "obo:SHED_0000002 rdfs:subClassOf obo:SHED_0000003 .\n"
        "obo:SHED_0000001 owl:disjointWith obo:SHED_0000003 .\n"
        "obo:shed.owl owl:imports <https://example.invalid/soil.owl> .\n"
    ),
    "obo": lambda text: text.replace("name: tray\n", "name: tray\nxref: a (b)\nis_a: SHED:0000003\n").replace(
        "name: tool\n", "name: tool\ndisjoint_from: SHED:0000001\n"
    ),
}


@pytest.mark.parametrize("syntax", CLASH)
def test_the_check_refuses_an_unsatisfiable_class_by_name(tmp_path, syntax):
    path = copy_sample(tmp_path, syntax, CLASH[syntax])
    before = path.read_text()

    with pytest.raises(WriteError, match=r'"seed tray" \(under "tray"\) would be unsatisfiable'):
        apply(path, [new_class("seed tray", TRAY)], in_place=True, check=True)
    assert path.read_text() == before

    result = apply(path, [new_class("trowel", TOOL)], in_place=True, check=True)
    assert result.written and result.warnings[-1] == "These classes were unsatisfiable already: tray."
