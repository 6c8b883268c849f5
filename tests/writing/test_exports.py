"""ROBOT templates, KGCL, SSSOM and new-term requests."""

import csv
import html
import io
import json
import re
from dataclasses import asdict

import pytest
from hypothesis import example, given, settings
from markdown_it import MarkdownIt

from ontogap.api.export import export
from ontogap.outputs.sssom import PhraseMatch, to_sssom
from ontogap.tables import unguard_formula
from ontogap_client.records.suggestions import Example

from .helpers import (
    CONTAINER,
    EVERY_TRAP,
    HOSTILE_TEXT,
    SAMPLES,
    TOOL,
    TRAY,
    new_class,
    new_synonym,
    shed,
)

SHED = SAMPLES / "shed.ttl"
MANTLES = [new_class("lady's mantle", TOOL), new_class("dwarf lady's mantle", "lady's mantle")]


def rows_of(text):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter="\t"))


def test_the_template_names_parents_by_id_and_keeps_labels_whole():
    assert rows_of(export(SHED, MANTLES).text)[1:] == [
        ["ID", "TYPE", "LABEL", "SC %"],
        [shed(5), "owl:Class", "lady's mantle", TOOL],
        [shed(6), "owl:Class", "dwarf lady's mantle", shed(5)],
    ]


def test_kgcl_is_escaped_for_java_with_a_warning():
    result = export(SHED, [*MANTLES, new_synonym("flat", TRAY)], format="kgcl")
    assert result.text.splitlines() == [
        r"create class SHED:0000005 'lady\'s mantle'",
        "create edge SHED:0000005 rdfs:subClassOf SHED:0000003",
        r"create class SHED:0000006 'dwarf lady\'s mantle'",
        "create edge SHED:0000006 rdfs:subClassOf SHED:0000005",
        "create exact synonym 'flat' for SHED:0000002",
    ]
    assert "Python KGCL grammar cannot" in result.warnings[0]


@pytest.mark.parametrize("name", ["out.tsv", "out.csv", "out.kgcl", "out.md"])
def test_no_sentence_is_exported_unless_asked(tmp_path, cli, name):
    sentence = Example(document="notes", start=0, end=3, sentence="Pot for patient 12.", sentence_start=0)
    saved, out = tmp_path / "saved.json", tmp_path / name
    saved.write_text(json.dumps([asdict(new_class("pot", CONTAINER, decision=None, examples=[sentence]))]))

    assert "No suggestion is accepted" in cli("export", SHED, saved).stderr
    cli("export", SHED, saved, "--undecided", "-o", out)
    assert "pot" in out.read_text() and "patient" not in out.read_text()
    cli("export", SHED, saved, "--undecided", "--sentences", "-o", out)
    assert ("patient" in out.read_text()) == (name == "out.md")


def test_sssom_confidences_are_finite_and_within_bounds():
    scores = [1.04, -0.2, float("nan"), float("inf"), 0.5]
    text = to_sssom(
        PhraseMatch(f"phrase {number}", TRAY, "tray", score) for number, score in enumerate(scores)
    )
    assert text.startswith('#curie_map:\n#  "SHED": "http://purl.obolibrary.org/obo/SHED_"\n')
    header, *rows = rows_of(text[text.index("subject_label") :])
    assert [row[header.index("confidence")] for row in rows] == ["1.0", "0.0", "", "1.0", "0.5"]


def test_sssom_gives_each_namespace_a_prefix_of_its_own():
    iris = ["http://a.example/garden#Pot", "http://b.example/garden.owl#Pot", "http://c.example/skos/Pot"]
    text = to_sssom(PhraseMatch("pot", iri, "pot", 1) for iri in iris)
    assert re.findall(r"\w+:Pot", text) == ["garden:Pot", "garden2:Pot", "skos2:Pot"]


@settings(max_examples=40)
@given(label=HOSTILE_TEXT)
@example(label=EVERY_TRAP)
def test_any_label_survives_every_export(label):
    terms = [new_class(label, TRAY)]

    cell = rows_of(export(SHED, terms).text)[2][2]
    assert re.sub(r"\\(.)", r"\1", cell) == label and cell[0] not in "=+-@"

    quoted = re.match(r"create class \S+ '((?:[^'\\]|\\['\\])*)'\n", export(SHED, terms, format="kgcl").text)
    assert re.sub(r"\\(.)", r"\1", quoted[1]) == label

    page = MarkdownIt().render(export(SHED, terms, format="requests").text)
    shown = re.search("Label:</strong> (.*?)</li>", page, re.DOTALL)[1].replace("<!---->", "")
    assert "<" not in shown.replace("<br>", "") and html.unescape(shown.replace("<br>", "\n")) == label

    table = to_sssom([PhraseMatch(label, TRAY, "tray", 1)])
    cell = rows_of(table[table.index("subject_label") :])[1][0]
    assert unguard_formula(cell) == label and cell[0] not in "=+-@"
