import json

import pytest
from rdflib import OWL, Graph, URIRef

from ontogap.alignment.pair_files import read_pairs

ONION = "https://example.org/garden#Onion", "https://example.org/horticulture#H03"


@pytest.mark.parametrize("name", ["pairs.rdf", "pairs.sssom.tsv"])
def test_what_is_saved_reads_back_as_a_reference(cli, garden, horticulture, tmp_path, name):
    assert cli("align", garden, horticulture, "-o", tmp_path / name).exit_code == 0
    assert ONION in read_pairs(tmp_path / name)
    for order in ((garden, horticulture), (horticulture, garden)):
        assert "F1 1.000" in cli("align", *order, "--gold", tmp_path / name).stderr


@pytest.mark.parametrize(("name", "syntax"), [("pairs.owl", "xml"), ("pairs.ttl", "turtle")])
def test_owl_axioms(cli, garden, horticulture, tmp_path, name, syntax):
    cli("align", garden, horticulture, "-o", tmp_path / name)
    pairs = set(Graph().parse(tmp_path / name, format=syntax).subject_objects(OWL.equivalentClass))
    assert len(pairs) == 8 and tuple(map(URIRef, ONION)) in pairs


def test_markup_in_labels_and_iris_stays_text(cli, ontology, tmp_path):
    odd = '<https://example.org/{}?x=1&y=2> a owl:Class ; rdfs:label "=rake <b> & \\"hoe\\"" .'
    paths = [ontology(name, "Tool", odd.format(name)) for name in "ab"]
    for name in ("pairs.rdf", "pairs.tsv"):
        cli("align", *paths, "-o", tmp_path / name)
        assert tuple(f"https://example.org/{n}?x=1&y=2" for n in "ab") in read_pairs(tmp_path / name)
    assert "\t\"'=rake" in (tmp_path / "pairs.tsv").read_text("utf-8")


def test_a_reference_from_a_spreadsheet(cli, garden, horticulture, tmp_path):
    table = tmp_path / "pairs.csv"
    table.write_text("Our pairs\r\n\r\nFirst;Second\r\nonion;onion\r\n;\r\nspade;dibber\r\n", "utf-8-sig")
    result = json.loads(cli("align", garden, horticulture, "--gold", table, "--format", "json").stdout)
    assert (result["agreement"]["right"], result["agreement"]["recall"]) == (1, 0.5)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<rdf:RDF><Cell>", "not well-formed XML"),
        ("<html></html>", "holds no equivalences"),
        ("onion\tonion\n", "no header row"),
        ("first\tsecond\nonion\tshallot\n", '"shallot" is not a class'),
    ],
)
def test_bad_examples_get_one_message(cli, garden, horticulture, tmp_path, content, message):
    (tmp_path / "examples.txt").write_text(content)
    result = cli("align", garden, horticulture, "--examples", tmp_path / "examples.txt")
    assert result.exit_code == 1 and "examples.txt" in result.stderr and message in result.stderr


def test_an_input_is_never_replaced(cli, ontology):
    first, second = ontology("a", "Tool"), ontology("b", "Tool")
    assert "is an input" in cli("align", first, second, "-o", second).stderr
