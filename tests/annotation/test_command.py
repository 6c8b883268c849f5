import csv
import io
import json
from html.parser import HTMLParser

import pytest

ONTOLOGY = """
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix ex: <http://purl.obolibrary.org/obo/EX_> .
ex:1 a owl:Class ; rdfs:label "fern" .
ex:2 a owl:Class ; rdfs:label "clay soil" .
ex:3 a owl:Class ; rdfs:label "peat soil" .
ex:4 a owl:Class ; rdfs:label "<b> \\"moss\\"" , "moss" .
"""
TEXT = "🌱 A fern\r\nlikes clay and peat\r\nsoils <script>alert(1)</script> & moss."
EX = "http://purl.obolibrary.org/obo/EX_"


@pytest.fixture
def annotate(cli, tmp_path):
    (tmp_path / "garden.ttl").write_text(ONTOLOGY)
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "a.txt").write_bytes(TEXT.encode())
    (tmp_path / "texts" / "b.txt").write_text("Another fern.")
    return lambda *options: cli("annotate", tmp_path / "garden.ttl", tmp_path / "texts", *options)


@pytest.fixture
def scored(annotate, tmp_path):
    def score(table):
        (tmp_path / "gold.tsv").write_bytes(table.encode())
        return annotate("--gold", tmp_path / "gold.tsv", "--format", "json")

    return score


def test_the_table_and_the_json_agree_with_the_text(annotate, tmp_path):
    annotate("-o", tmp_path / "out.tsv")
    table = io.StringIO((tmp_path / "out.tsv").read_bytes().decode(), newline="")
    rows = list(csv.DictReader(table, delimiter="\t"))
    mentions = json.loads(annotate("--format", "json").stdout)["mentions"]
    assert rows == [{field: str(value) for field, value in mention.items()} for mention in mentions]
    assert [(m["text"], m["iri"]) for m in mentions if TEXT[m["start"] : m["end"]] == m["text"]] == [
        ("fern", f"{EX}1"),
        ("clay and peat\r\nsoils", f"{EX}2"),
        ("peat\r\nsoils", f"{EX}3"),
        ("moss", f"{EX}4"),
    ]


def test_a_higher_confidence_keeps_fewer(annotate):
    mentions = json.loads(annotate("--format", "json", "--min-confidence", "0.9").stdout)["mentions"]
    assert [mention["how"] for mention in mentions] == ["label"] * 4


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.marks = [], "", []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.marks += [value for name, value in attributes if name == "data-about"]

    def handle_data(self, data):
        self.text += data


def test_the_page_shows_the_whole_text_as_text(annotate, tmp_path):
    annotate("-o", tmp_path / "out.html")
    page = Page((tmp_path / "out.html").read_bytes().decode())
    assert TEXT in page.text
    assert not {"script", "b"} & set(page.tags)
    assert len(page.marks) == 4
    assert "clay soil" in page.marks[1] and "peat soil" in page.marks[1]


def test_its_own_table_scores_perfectly(annotate, scored):
    assert json.loads(scored(annotate().stdout_bytes.decode()).stdout)["accuracy"]["f1"] == 1


@pytest.mark.parametrize(
    "table",
    [
        f"document\tstart\tend\tiri\na.txt\t4\t8\t{EX}1\na.txt\t10\t15\t{EX}2\n",
        "\ufeffLabels\r\nDocument;Start;End;IRI\r\n\r\ntexts\\a.txt;4;8;EX:1\r\na.txt;10.0;15;fern\r\n",
    ],
)
def test_scoring_counts_the_labelled_documents(scored, table):
    result = scored(table)
    expected = {"labelled": 2, "found": 4, "right": 1, "precision": 0.25, "recall": 0.5, "f1": 1 / 3}
    accuracy = json.loads(result.stdout)["accuracy"]
    assert {figure: accuracy[figure] for figure in expected} == pytest.approx(expected)
    assert "1 of the 2 documents" in result.stderr
    assert "F1 0.333" in result.stderr


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("c.txt\t4\t8\tEX:1", "is not in the corpus"),
        ("a.txt\t4\t800\tEX:1", "is not a span of a.txt"),
        ("a.txt\t8\t4\tEX:1", "is not a span of a.txt"),
        ("a.txt\tfour\t8\tEX:1", "whole numbers"),
        ("a.txt\t7\t11\tEX:1\tfern", "not bytes"),
        ("a.txt\t4\t8\tEX:9", '"EX:9" is not a class'),
        ("a.txt\t4\t8\t", "is not a class"),
    ],
)
def test_a_bad_row_is_named(scored, row, cause):
    result = scored(f"document\tstart\tend\tiri\ttext\na.txt\t16\t36\tEX:2\tclay ... soils\n{row}\n")
    assert result.exit_code == 1
    assert "gold.tsv, line 3" in result.stderr
    assert cause in result.stderr


def test_a_rare_misquotation_is_only_a_warning(scored):
    rows = "a.txt\t4\t8\tEX:1\tferns\n" + "a.txt\t4\t8\tEX:1\tfern\n" * 99
    result = scored(f"document\tstart\tend\tiri\ttext\n{rows}")
    assert result.exit_code == 0
    assert 'line 2: a.txt has "fern" at 4 to 8, not "ferns"' in result.stderr


def test_an_empty_gold_file_is_refused(scored):
    assert "no rows" in scored("document\tstart\tend\tiri\n").stderr
