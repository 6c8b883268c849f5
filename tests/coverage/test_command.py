import csv
import json
from pathlib import Path

import pytest


@pytest.fixture
def coverage(cli, texts):
    return lambda *arguments: cli("coverage", "--corpus", texts, *arguments)


def rows_of(text):
    return list(csv.DictReader((line for line in text.splitlines() if line[0] != "#"), delimiter="\t"))


def test_json_and_tsv_hold_the_same_figures_best_first(coverage, ponds, engines):
    saved = json.loads(coverage(engines, ponds, "--format", "json").stdout)
    rows = rows_of(coverage(engines, ponds, "--format", "tsv").stdout)
    assert [ontology["source"] for ontology in saved["ontologies"]] == [ponds, engines]
    for ontology, row in zip(saved["ontologies"], rows, strict=True):
        assert all(str(ontology[key]) == row[key] for key in ("source", "classes", "covered", "score", "fit"))


def test_the_table_shows_each_part(coverage, ponds, engines, edited_ponds, tmp_path):
    (tmp_path / "more.txt").write_text("The valve leaks.")
    shown = coverage(ponds, engines, "--details", "--corpus", tmp_path / "more.txt").stdout
    for part in (
        "63.6%",
        "Fit on each corpus",
        "Differences in fit",
        "Together",
        "toad (1)",
        "3 of 6 classes",
    ):
        assert part in shown
    shown = coverage(edited_ponds, "--previous", ponds).stdout
    assert "-20.00%" in shown
    assert "Phrases no longer covered\nfrog (3)" in shown


def test_html_has_the_details(coverage, ponds, tmp_path):
    assert coverage(ponds, "-o", tmp_path / "report.html").exit_code == 0
    assert "toad" in (tmp_path / "report.html").read_text("utf-8")


def test_markup_in_a_label_stays_text(coverage, ponds, write_ontology):
    marked = write_ontology("marked", {"A": ("[bold]x | <img> @someone", None)})
    assert "[bold]x | <img> @someone" in coverage(marked, "--previous", ponds).stdout
    markdown = coverage(marked, "--previous", ponds, "--format", "md").stdout
    assert r"\[bold\]x \| \<img\> @<!---->someone" in markdown
    assert "| Covered | 70.00% | 0.00% | -70.00% |" in markdown


def test_the_papers_tables_and_sssom(coverage, ponds, tmp_path):
    paths = {name: tmp_path / f"{name}.tsv" for name in ("text2class", "class2text", "sssom")}
    coverage(ponds, *(part for name, path in paths.items() for part in (f"--{name}", path)))
    text2class, class2text, sssom = (rows_of(path.read_text("utf-8")) for path in paths.values())
    columns = (
        "Noun_phrase Class_IRI Annotation_property Annotation_value Lexical_similarity Semantic_similarity "
        "Score Text_neighbors Ontology_neighbors"
    )
    assert list(text2class[0]) == list(class2text[0]) == columns.split()
    best = {row["Noun_phrase"]: row for row in text2class}
    assert len(best) == 6
    assert (best["pond"]["Class_IRI"], best["pond"]["Score"]) == ("https://example.org/ponds#Pond", "1.0")
    assert best["pond"]["Annotation_property"].endswith("#label")
    best = {row["Annotation_value"]: row["Noun_phrase"] for row in class2text}
    assert (len(best), best["newt"]) == (6, "newt")
    assert [(row["subject_label"], row["predicate_id"]) for row in sssom] == [
        (phrase, "skos:exactMatch") for phrase in ("frog", "newt", "pond")
    ]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["0.7"], 0),
        (["0.71"], 3),
        (["0.6", "--figure", "fit"], 3),
        (["70"], 2),
        (["nan"], 1),
        (["0.1", "--figure", "fit", "--method", "ocalm"], 1),
    ],
)
def test_fail_under(coverage, ponds, arguments, status):
    assert coverage(ponds, "--fail-under", *arguments).exit_code == status


@pytest.fixture
def baseline(coverage, ponds, tmp_path):
    coverage(ponds, "-o", tmp_path / "baseline.json")
    return tmp_path / "baseline.json"


def test_a_drop_fails_and_the_summary_is_still_written(coverage, ponds, edited_ponds, baseline, tmp_path):
    assert coverage(ponds, "--baseline", baseline).exit_code == 0
    assert coverage(edited_ponds, "--baseline", baseline, "--tolerance", 0.2).exit_code == 0
    result = coverage(edited_ponds, "--baseline", baseline, "-o", tmp_path / "summary.md")
    assert result.exit_code == 3
    assert "covered is 0.5, and the baseline is 0.7" in result.stderr
    assert "FAILED" in (tmp_path / "summary.md").read_text("utf-8")


def test_a_baseline_as_powershell_saves_it(coverage, ponds, baseline):
    baseline.write_bytes(baseline.read_text("utf-8").replace("\n", "\r\n").encode("utf-16"))
    assert coverage(ponds, "--baseline", baseline).exit_code == 0


def test_a_baseline_of_other_texts_gives_a_warning(coverage, ponds, baseline, texts):
    Path(texts, "more.txt").write_text("The pond froze.")
    assert "other texts" in coverage(ponds, "--baseline", baseline).stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a saved coverage result"),
        ("[1]", "not a saved coverage result"),
        ('{"version": 1, "suggestions": []}', "not a saved coverage result"),
        ('{"version": 99}', "version 99"),
    ],
)
def test_a_baseline_that_cannot_be_read(coverage, ponds, tmp_path, content, cause):
    (tmp_path / "old.json").write_text(content)
    result = coverage(ponds, "--baseline", tmp_path / "old.json")
    assert result.exit_code == 1
    assert "old.json" in result.stderr
    assert cause in result.stderr


def test_a_baseline_that_cannot_be_compared(coverage, ponds, engines, baseline):
    assert "Use the same options" in coverage(ponds, "--baseline", baseline, "--alpha", 2).stderr
    assert "is not in the baseline" in coverage(ponds, engines, "--baseline", baseline).stderr


def test_no_result_replaces_an_input_or_another_result(coverage, ponds, baseline, tmp_path):
    before = Path(ponds).read_bytes(), baseline.read_bytes()
    assert coverage(ponds, "--text2class", ponds).exit_code == 1
    assert coverage(ponds, "--baseline", baseline, "-o", baseline).exit_code == 1
    assert coverage(ponds, "--sssom", tmp_path / "a.tsv", "-o", tmp_path / "a.tsv").exit_code == 2
    assert (Path(ponds).read_bytes(), baseline.read_bytes()) == before


def test_options_for_one_ontology_refuse_several(coverage, ponds, engines, tmp_path):
    assert "one ontology" in coverage(ponds, engines, "--sssom", tmp_path / "a.tsv").stderr
    assert "one ontology" in coverage(ponds, engines, "--previous", ponds).stderr


def test_a_documents_name_cannot_steer_the_terminal(cli, ponds, tmp_path):
    notes = tmp_path / "notes.jsonl"
    notes.write_text(
        "\n".join(json.dumps({"id": name, "text": "The frog sings."}) for name in ("a", "b\x1b[2J"))
    )
    shown = cli("coverage", ponds, "--corpus", notes, "--details").stdout
    assert "notes.jsonl#b [2J" in shown
