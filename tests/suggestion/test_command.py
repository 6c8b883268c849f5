import difflib
import json
from pathlib import Path

import owlready2
import pytest
import rdflib


def suggested(cli, *arguments):
    return json.loads(cli("suggest", *arguments, "--format", "json").stdout)


def test_the_table_shows_coverage_and_ranked_rows(cli, garden, examples):
    printed = cli("suggest", garden, examples / "texts", "--top", 20).stdout
    assert "72 classes" in printed
    assert any("runner bean" in line and " bean " in line for line in printed.splitlines())


def test_the_table_marks_a_parent_that_is_a_guess(cli, garden, examples):
    rows = [
        row for row in suggested(cli, garden, examples / "texts")["suggestions"] if row["kind"] == "class"
    ]
    guesses = sum(row["parents"][0]["confidence"] < 0.4 for row in rows)
    assert 0 < guesses < len(rows)
    assert cli("suggest", garden, examples / "texts").stdout.count("(guess)") == guesses


def test_written_candidates_are_neither_covered_nor_offered_again(cli, garden, examples, tmp_path):
    before, out = Path(garden).read_text("utf-8"), tmp_path / "out.ttl"
    first = suggested(cli, garden, examples / "texts", "--top", 10, "--write", out)
    second = suggested(cli, out, examples / "texts", "--top", 10)
    written = {row["label"] for row in first["suggestions"]}

    assert Path(garden).read_text("utf-8") == before
    assert not [
        line
        for line in difflib.ndiff(before.splitlines(), out.read_text("utf-8").splitlines())
        if line[0] == "-"
    ]
    assert written <= {str(value) for value in rdflib.Graph().parse(out).objects()}
    assert second["coverage"] | {"source": ""} == first["coverage"] | {"source": ""}
    assert not written & {row["label"] for row in second["suggestions"]}


def test_owlready2_reads_what_was_written_into_rdf_xml(cli, garden, examples, tmp_path):
    rdflib.Graph().parse(garden).serialize(tmp_path / "garden.owl", format="pretty-xml")
    cli("suggest", tmp_path / "garden.owl", examples / "texts", "--top", 20, "--write", tmp_path / "out.owl")
    read = owlready2.World().get_ontology((tmp_path / "out.owl").as_uri()).load()
    assert "runner bean" in [str(label) for entry in read.classes() for label in entry.label]


@pytest.mark.parametrize("option", ["--write", "-o"])
def test_the_ontology_is_never_overwritten_unasked(option, cli, garden, examples):
    before = Path(garden).read_bytes()
    assert cli("suggest", garden, examples / "texts", option, garden).exit_code == 1
    assert Path(garden).read_bytes() == before


def test_ignore_takes_a_file(cli, garden, examples, tmp_path):
    (tmp_path / "ignore.txt").write_bytes(b"\xef\xbb\xbfRunner beans\r\n")
    rows = suggested(cli, garden, examples / "texts", "--ignore", tmp_path / "ignore.txt")["suggestions"]
    assert rows
    assert "runner bean" not in [row["label"] for row in rows]


@pytest.mark.parametrize(
    ("ontology", "text", "culprit"),
    [
        (None, "We grow leeks.", "draft.ttl"),
        ("", "We grow leeks.", "draft.ttl"),
        ("@prefix : <https://example.org/> . :a :b", "We grow leeks.", "draft.ttl"),
        ("@prefix : <https://example.org/> . :a :b :c .", "We grow leeks.", "draft.ttl"),
        ("<urn:a> a <http://www.w3.org/2002/07/owl#Class> .", None, "notes.txt"),
        ("<urn:a> a <http://www.w3.org/2002/07/owl#Class> .", "", "notes.txt"),
        ("<urn:a> a <http://www.w3.org/2002/07/owl#Class> .", "It is so. 1 2 3.", "notes.txt"),
    ],
)
def test_bad_input_gets_one_message(ontology, text, culprit, cli, tmp_path):
    for name, content in (("draft.ttl", ontology), ("notes.txt", text)):
        if content is not None:
            (tmp_path / name).write_text(content)
    result = cli("suggest", tmp_path / "draft.ttl", tmp_path / "notes.txt")
    (message,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout, culprit in message) == (1, "", True)


def test_part_of_a_mentioned_name_is_no_gap(on_text, ontology_of):
    ontology = ontology_of("pest", "root-knot nematode", "shepherd's purse")
    assert on_text("A root knot nematode. We saw shepherds purse.", ontology) == {}
