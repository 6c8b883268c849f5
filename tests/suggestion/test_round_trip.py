"""From `suggest` through a spreadsheet to `apply` and back, with nothing lost on the way."""

import csv
import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def texts(examples, tmp_path):
    return shutil.copytree(examples / "texts", tmp_path / "texts")


@pytest.fixture
def review(cli, garden, texts, tmp_path):
    """Saves a table that holds one row for each of these changes to the row of a phrase."""
    table = tmp_path / "review.tsv"
    cli("suggest", garden, texts, "-o", table)
    with table.open(encoding="utf-8", newline="") as file:
        rows = {row["phrase"]: row for row in csv.DictReader(file, delimiter="\t")}

    def edit(*changes):
        with table.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows["leek"]), delimiter="\t")
            writer.writeheader()
            writer.writerows(rows[change["phrase"]] | change for change in changes)
        return table

    return edit


@pytest.mark.parametrize("decision", ["accept", "reject", "a note to self"])
def test_a_table_with_decisions_is_not_replaced(decision, review, cli, garden, texts):
    table = review({"phrase": "leek", "decision": decision})
    before = table.read_bytes()
    assert "would be lost" in cli("suggest", garden, texts, "-o", table).stderr
    assert table.read_bytes() == before


def test_a_table_that_was_applied_is_replaced(review, cli, garden, texts):
    table = review({"phrase": "leek", "decision": "accept"}, {"phrase": "leaf", "decision": "reject"})
    cli("apply", garden, table, "--in-place")
    assert cli("suggest", garden, texts, "-o", table).exit_code == 0


def test_a_rejection_follows_a_copy_of_the_ontology(review, cli, garden, texts, tmp_path):
    table = review({"phrase": "leek", "decision": "accept"}, {"phrase": "leaf", "decision": "reject"})
    cli("apply", garden, table, "-o", tmp_path / "copy.ttl")
    rows = json.loads(cli("suggest", tmp_path / "copy.ttl", texts, "--format", "json").stdout)["suggestions"]
    assert rows
    assert not {"leek", "leaf"} & {row["label"] for row in rows}


def test_a_copied_row_is_a_decision_of_its_own(review, cli, garden, tmp_path):
    leek = {"phrase": "leek", "decision": "accept"}
    cli(
        "apply",
        garden,
        review(leek, leek | {"label": "baby leek", "parent": "leek"}),
        "-o",
        tmp_path / "copy.ttl",
    )
    diff = cli("apply", garden, "--dry-run").stdout
    assert '"leek"' in diff
    assert '"baby leek"' in diff


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"label": "onions"}, 'another spelling of "onion"'),
        ({"label": "Raised-Bed"}, 'another spelling of "raised bed"'),
        (
            {"parent": "a <https://example.org/garden#Allium> | b <https://example.org/garden#Crop>"},
            "more than one",
        ),
    ],
)
def test_a_doubtful_row_stops_the_write(change, cause, review, cli, garden):
    before = Path(garden).read_bytes()
    result = cli("apply", garden, review({"phrase": "leek", "decision": "accept"} | change), "--in-place")
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert Path(garden).read_bytes() == before


def test_a_result_replaces_neither_a_text_nor_an_import(cli, garden, texts, tmp_path):
    main = tmp_path / "main.ttl"
    main.write_text("<urn:main> <http://www.w3.org/2002/07/owl#imports> <https://example.org/garden> .")
    for victim, cause in ((texts / "pests.txt", "is an input"), (Path(garden), "is an ontology")):
        before = victim.read_bytes()
        assert cause in cli("annotate", main, texts, "--format", "tsv", "-o", victim).stderr
        assert victim.read_bytes() == before


@pytest.mark.parametrize("name", ["mentions.html", "mentions.tsv"])
def test_a_result_among_the_texts_is_not_read_as_one(name, cli, garden, texts):
    before = cli("annotate", garden, texts).stdout
    assert [cli("annotate", garden, texts, "-o", texts / name).exit_code for _ in range(2)] == [0, 0]
    assert cli("annotate", garden, texts).stdout == before


def test_a_format_that_the_command_lacks_is_refused(cli, garden, texts, tmp_path):
    assert "cannot write xlsx" in cli("suggest", garden, texts, "-o", tmp_path / "review.xlsx").stderr
