import json
from pathlib import Path

import pytest
import rdflib

from ontogap import Decision, InputError
from ontogap.suggestion.decisions import append_to_log, read_log


def labels(rows):
    return [row.label for row in rows if not row.decision]


def confidence(rows, label):
    return next(row.confidence for row in rows if row.label == label)


def test_a_rejected_phrase_never_returns_in_any_spelling(on_garden):
    rows = on_garden(top=2000, decisions=[Decision(phrase="Runner-Beans", decision="reject")])
    assert "runner bean" in labels(on_garden())
    assert "runner bean" not in [row.label for row in rows]


def test_the_last_decision_wins(on_garden):
    decisions = [Decision(phrase="leek", decision="reject"), Decision(phrase="leeks", decision="undecided")]
    assert on_garden(decisions=decisions) == on_garden()


def test_decisions_move_the_rows_that_are_like_them(on_garden):
    def after(verdict):
        decisions = [
            Decision(phrase=phrase, decision=verdict) for phrase in ("wireworm", "flea beetle", "snail")
        ]
        return confidence(on_garden(top=500, decisions=decisions), "cutworm")

    assert after("reject") < confidence(on_garden(), "cutworm") < after("accept")


def test_an_accepted_row_keeps_the_authors_choices(on_garden):
    parent = "https://example.org/garden#Crop"
    chosen = Decision(
        phrase="leek", decision="accept", label="garden leek", parent=parent, definition="Ours."
    )
    rows = on_garden(top=5, decisions=[chosen])
    (leek,) = [row for row in rows if row.decision]
    assert (leek.label, leek.phrase, leek.parents[0].iri, leek.definition) == (
        "garden leek",
        "leek",
        parent,
        "Ours.",
    )
    assert sum(row.kind == "class" for row in rows) == 6


def test_ignored_phrases_are_left_out(on_garden):
    assert not {"leek", "parsnip"} & set(labels(on_garden(ignore=["Leeks", "parsnip"])))


def test_a_branch_limits_the_search(on_garden):
    rows = on_garden(top=10, under="pest")
    assert "wireworm" in labels(rows)
    assert not {"runner bean", "sandy soil", "polytunnel"} & set(labels(rows))


def test_deciding_then_applying(cli, garden, examples):
    assert (
        cli("decide", garden, "--accept", "leek", "--parent", "crop", "--reject", "vegetable").exit_code == 0
    )
    assert cli("decide", garden, "--accept", "glasshouse", "--synonym-of", "greenhouse").exit_code == 0
    assert 'accepted "runner bean" under "bean"' in cli("decide", garden, "--accept", "runner bean").stdout
    cli("apply", garden, "--in-place")
    written = {str(value) for value in rdflib.Graph().parse(garden).objects()}
    assert {"leek", "glasshouse", "runner bean"} <= written
    rows = json.loads(cli("suggest", garden, examples / "texts", "--format", "json").stdout)["suggestions"]
    assert not {"leek", "glasshouse", "runner bean", "vegetable"} & {row["label"] for row in rows}


def test_the_corpus_chooses_the_parent_that_wording_alone_cannot(cli, garden, tmp_path):
    (tmp_path / "notes.txt").write_text("The zorbel is a brassica. We net brassicas such as zorbels.")
    assert "is a guess" in cli("decide", garden, "--accept", "zorbel").stderr
    told = cli("decide", garden, "--accept", "zorbel", "--corpus", tmp_path / "notes.txt")
    assert 'under "brassica"' in told.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "A phrase is missing"),
        (("--accept", "leek", "--reject", "leeks"), "named twice"),
        (("--reject", "leek", "--parent", "crop"), "only with a phrase to accept"),
        (("--accept", "leek", "--parent", "no such class"), "no such class"),
    ],
)
def test_a_muddled_decision_is_not_logged(arguments, cause, cli, garden):
    result = cli("decide", garden, *arguments)
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert not Path(f"{garden}.decisions.jsonl").exists()


def test_a_log_that_an_editor_saved_is_still_appended_to(tmp_path):
    log = tmp_path / "log.jsonl"
    log.write_bytes(
        b'\xef\xbb\xbf{"phrase": "kale", "decision": "accept"}\r\n\r\n{"phrase": "pea", "decision": "reject"}'
    )
    append_to_log(log, [Decision(phrase="line\nbreak \u2028 🌱", decision="reject")])
    assert [decision.phrase for decision in read_log(log)] == ["kale", "pea", "line\nbreak \u2028 🌱"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"phrase": "kale"', "line 1 is not a decision"),
        ('{"phrase": "kale", "decision": "maybe"}', "line 1 is not a decision"),
        ('{"version": 2, "phrase": "kale", "decision": "accept"}', "newer ontogap"),
    ],
)
def test_a_bad_line_of_the_log_is_named(line, cause, tmp_path):
    (tmp_path / "log.jsonl").write_text(line)
    with pytest.raises(InputError, match=cause):
        read_log(tmp_path / "log.jsonl")


def test_a_mistyped_log_is_named(cli, garden, examples, tmp_path):
    result = cli("suggest", garden, examples / "texts", "--decisions", tmp_path / "typo.jsonl")
    assert "typo.jsonl does not exist" in result.stderr
