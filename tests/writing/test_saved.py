"""`ontogap apply` with what people and their spreadsheets hand it."""

import csv
import io
import json
from dataclasses import asdict, replace

import pytest
from hypothesis import example, given

from ontogap.api.apply import apply
from ontogap.outputs.review_table import to_review_table
from ontogap.outputs.saved import read_saved
from ontogap.suggestion.decisions import append_to_log, default_log, read_log
from ontogap_client.records.suggestions import Decision

from .helpers import (
    CONTAINER,
    HOSTILE_TEXT,
    TOOL,
    TRAY,
    by_label,
    copy_sample,
    new_class,
    three_terms,
)

DECIDED = [
    *three_terms(),
    new_class("wet day", TOOL, decision="reject"),
    new_class("pot", TOOL, decision=None),
]


def table(separator=",", above=(), accept="accept", arrange=lambda rows: rows):
    header, *rows = csv.reader(io.StringIO(to_review_table(DECIDED)), delimiter="\t")
    rows = [[accept if cell == "accept" else cell.replace("0.8", "0,8") for cell in row] for row in rows]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([*above, *arrange([header, *rows])])
    return text.getvalue()


MINIMAL = [
    {"kind": "class", "label": "plug tray", "parents": ["seed tray"], "decision": "accept"},
    {"label": "seed tray", "parents": [{"iri": TRAY}], "decision": "Yes", "abbreviations": ["ST"]},
    {
        "kind": "synonym",
        "label": "implement",
        "parents": ["SHED:0000003"],
        "scope": "related",
        "decision": True,
    },
    {"label": "wet day", "decision": "reject"},
    {"label": "pot", "decision": None},
]
SAVED = {
    "JSON": json.dumps({"version": 1, "suggestions": [asdict(each) for each in DECIDED]}).encode(),
    "minimal JSON": json.dumps({"suggestions": MINIMAL}, indent=1).encode(),
    "table": to_review_table(DECIDED).encode(),
    "semicolons and a BOM": table(";", accept="Yes").encode("utf-8-sig"),
    "UTF-16": table("\t", accept=" X ").encode("utf-16"),
    "a title": table(above=[["Shed review, March"], []]).encode(),
    "other headings and empty rows": table(
        arrange=lambda rows: [[cell.title().replace("_", " ") for cell in rows[0]], [""] * 16, *rows[1:], []]
    ).encode(),
    "columns reversed": table(arrange=lambda rows: [row[::-1] for row in rows]).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_applies_alike_and_is_logged_once(tmp_path, cli, form):
    path, saved = copy_sample(tmp_path), tmp_path / "saved"
    saved.write_bytes(SAVED[form])
    expected, out, replayed = (tmp_path / f"{name}.ttl" for name in ("expected", "out", "replayed"))
    apply(path, three_terms(), output=expected)

    for _ in range(2):
        assert cli("apply", path, saved, "-o", out).exit_code == 0
    cli("apply", path, "-o", replayed)

    assert out.read_text() == expected.read_text()
    assert [line.decision for line in read_log(default_log(path))] == ["accept"] * 3 + ["reject"]
    assert replayed.read_text() == expected.read_text()


def test_the_log_follows_a_change_of_mind_but_not_a_second_run(tmp_path):
    path, log = copy_sample(tmp_path), tmp_path / "log.jsonl"
    apply(path, [new_class("pot", TOOL)], output=tmp_path / "trial.ttl", decisions=log)
    for _ in range(2):
        apply(path, [new_class("pot", CONTAINER), new_class("urn", "pot")], in_place=True, decisions=log)
    assert [line.parent for line in read_log(log)] == [TOOL, CONTAINER, "pot"]


def test_sorted_rows_give_the_same_hierarchy(tmp_path):
    path, saved = copy_sample(tmp_path), tmp_path / "saved.csv"
    saved.write_text(table(arrange=lambda rows: [rows[0], *rows[:0:-1]]))
    apply(path, saved, in_place=True)
    classes = by_label(path)
    assert classes["plug tray"].parents == (classes["seed tray"].iri,)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ('{"suggestions": [', "not valid JSON"),
        ('{"version": 2, "suggestions": []}', "Upgrade ontogap"),
        ('{"placements": []}', 'no list of "suggestions"'),
        ('[{"label": "pot", "kind": "property"}]', "suggestion 1, kind"),
        ("decision,label,parent\nacept,pot,tray\n", 'line 2, decision: "acept" is not understood'),
        ("decision,label,parent\nyes,,tray\n", "line 2 has a decision but no label"),
        ("decision,label,parent\nyes,pot,tray,big\n", "line 2 has more cells"),
        (
            'decision,label,parent\nyes,"pot,tray\nyes,urn,tray\n',
            "line 2: a cell opens with a quotation mark",
        ),
        ("decision,label,parent,Label\nyes,pot,tray,urn\n", 'two columns headed "label"'),
        ("decision,label\nyes,pot\n", 'no "parent" column'),
        ("decision,label,parent,other_parents\nyes,pot,trey,tool\n", 'parent "trey" is not a class'),
        ("decision,label,parent,format\nyes,pot,tray,ontogap-review-2\n", "Upgrade ontogap"),
        (table(arrange=sorted), "above its header row"),
        ("label,parent\npot,tray\n", "no header row"),
        ("PK\x03\x04", "is a workbook"),
    ],
)
def test_a_bad_file_gets_one_message(tmp_path, cli, content, message):
    path, saved = copy_sample(tmp_path), tmp_path / "saved"
    saved.write_text(content)
    result = cli("apply", path, saved, "--in-place")
    assert result.exit_code == 1 and message in result.stderr
    assert sorted(tmp_path.iterdir()) == [saved, path]


def test_a_dry_run_prints_the_diff_and_writes_nothing(tmp_path, cli):
    path, saved = copy_sample(tmp_path), tmp_path / "saved.json"
    saved.write_bytes(SAVED["JSON"])
    result = cli("apply", path, saved, "--dry-run")
    assert result.stdout.startswith("--- ") and '+  rdfs:label "seed tray" ;\n' in result.stdout
    assert sorted(tmp_path.iterdir()) == [saved, path]


def test_a_log_that_cannot_be_written_is_a_warning(tmp_path, cli):
    path, saved = copy_sample(tmp_path), tmp_path / "saved.json"
    saved.write_bytes(SAVED["JSON"])
    result = cli("apply", path, saved, "--in-place", "--decisions", tmp_path / "nowhere" / "log.jsonl")
    assert result.exit_code == 0 and "were not logged" in result.stderr
    assert "seed tray" in by_label(path)


def test_the_log_outlives_later_edits_of_the_ontology(tmp_path):
    path = copy_sample(tmp_path)
    append_to_log(
        default_log(path),
        [
            Decision(phrase="tray", decision="accept", parent=TOOL),
            Decision(phrase="crate", decision="accept", parent=CONTAINER),
            Decision(phrase="urns", decision="accept", parent=CONTAINER),
            Decision(phrase="urn", decision="undecided"),
            Decision(phrase="pots", decision="accept", label="pot", parent=CONTAINER),
        ],
    )
    result = apply(path, in_place=True)
    assert [change.label for change in result.changes if change.action == "added"] == ["pot"]
    assert len(result.warnings) == 2


@given(label=HOSTILE_TEXT)
@example(label="'=1+1")
def test_any_label_comes_back_from_the_table_and_no_cell_is_a_formula(tmp_path_factory, label):
    saved, term = tmp_path_factory.mktemp("table") / "saved.tsv", new_class(label, TRAY, definition=label)
    saved.write_bytes(
        to_review_table([replace(term, parents=[replace(term.parents[0], label=label)])]).encode()
    )

    (read,) = read_saved(saved)

    assert (read.label, read.definition, read.parents[0].iri) == (label, label, TRAY)
    with saved.open(newline="", encoding="utf-8") as file:
        assert not any(
            cell.startswith(tuple("=+-@")) for row in csv.reader(file, delimiter="\t") for cell in row
        )
