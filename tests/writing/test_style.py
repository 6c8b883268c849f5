"""New terms look like their neighbours."""

import pytest
import rdflib

from ontogap.api.apply import apply, write_candidates
from ontogap.api.withdraw import withdraw
from ontogap.errors import WriteError

from .helpers import (
    TRAY,
    added_lines,
    copy_sample,
    new_class,
    new_synonym,
)

PREFIXES = """\
@prefix : <http://example.org/g#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
XML_ROOT = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
 xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#" """


def written(tmp_path, text, *terms):
    path = tmp_path / "garden.owl"
    path.write_text(text)
    apply(path, terms or [new_class("seed tray", "tray")], in_place=True)
    return "".join(added_lines(text, path.read_text())).strip("\n")


@pytest.mark.parametrize(
    ("neighbour", "expected"),
    [
        (
            ':Tray rdf:type owl:Class ;\n      rdfs:label "tray"^^xsd:string .\n',
            ':SeedTray rdf:type owl:Class ;\n          rdfs:label "seed tray"^^xsd:string ;\n'
            "          rdfs:subClassOf :Tray .",
        ),
        (
            ':tray\n\ta rdfs:Class;\n\trdfs:label "tray"@en-GB, "Kiste"@de;\n\t.\n:a_pot a rdfs:Class .\n',
            ':seed_tray\n\ta rdfs:Class;\n\trdfs:label "seed tray"@en-GB;\n\trdfs:subClassOf :tray;\n\t.',
        ),
        (
            ':c7 a skos:Concept ;\n  skos:prefLabel "tray"@en ;\n  skos:inScheme :shed .\n',
            ':c8 a skos:Concept ;\n  skos:prefLabel "seed tray"@en ;\n  skos:inScheme :shed ;\n'
            "  skos:broader :c7 .",
        ),
        (
            ':Tray a owl:Class ;\n  rdfs:label "Kiste"@de .\n@prefix : <http://example.org/other#> .\n',
            '<http://example.org/g#SeedTray> a owl:Class ;\n  rdfs:label "seed tray"@en ;\n'
            "  rdfs:subClassOf <http://example.org/g#Tray> .",
        ),
    ],
    ids=["aligned and typed", "RDFS", "SKOS", "another language, and a prefix declared again"],
)
def test_turtle(tmp_path, neighbour, expected):
    assert written(tmp_path, PREFIXES + neighbour) == expected


@pytest.mark.parametrize(
    ("neighbour", "minted"),
    [
        ("ColdFrame", "LadysMantleIPM"),
        ("coldFrame", "ladysMantleIPM"),
        ("Cold_frame", "Ladys_mantle_IPM"),
        ("cold-frame", "ladys-mantle-IPM"),
        ("G_000099", "G_000100"),
        ("999", "1000"),
    ],
)
def test_the_iri_follows_the_pattern(tmp_path, neighbour, minted):
    text = PREFIXES + f':{neighbour} a owl:Class ; rdfs:label "frame" .\n'
    assert f"{minted}" in written(tmp_path, text, new_class("lady's mantle (IPM)", "frame")).split()[0]


def test_borrowed_classes_do_not_set_the_pattern(tmp_path):
    borrowed = "".join(f"<http://other.example/X_00{n}> a owl:Class .\n" for n in range(5))
    text = PREFIXES + "<http://example.org/g> a owl:Ontology .\n:Tray a owl:Class .\n" + borrowed
    assert written(tmp_path, text).startswith(":SeedTray ")


def test_an_iri_in_use_is_not_minted_again(tmp_path):
    text = PREFIXES + ':Tray a owl:Class .\n:SeedTray a owl:Class ; rdfs:label "flat" .\n'
    assert written(tmp_path, text).startswith(":SeedTray2 ")


def test_the_files_synonym_property_is_used(tmp_path):
    alternative = "<http://purl.obolibrary.org/obo/IAO_0000118>"
    text = PREFIXES + f':Tray a owl:Class ; {alternative} "flat" .\n'
    assert (
        written(tmp_path, text, new_synonym("pan", "http://example.org/g#Tray"))
        == f':Tray {alternative} "pan" .'
    )


def test_relative_iris_stay_relative_under_another_name(tmp_path):
    source, copy = tmp_path / "garden.ttl", tmp_path / "copy.ttl"
    source.write_text(PREFIXES + "<#Tray> a owl:Class .\n")

    write_candidates(source, [new_class("seed tray", "tray", decision=None)], output=copy)

    assert "<#SeedTray> a owl:Class" in copy.read_text()
    withdraw(copy, in_place=True)
    assert copy.read_text() == source.read_text()


def test_obo_terms_go_in_id_order_with_their_parents_namespace(tmp_path):
    text = (
        "format-version: 1.2\n\n[Term]\nid: G:0001\nname: tray\nnamespace: things\nxref: guide (page 12)\n\n"
        "[Term]\nid: G:0002\nname: sowing\nnamespace: acts\nstray words\n\n"
        "[Term]\nid: X:0001\nname: pot\nnamespace: acts\n"
    )
    terms = [new_class("seed tray", "tray"), new_class("plug tray", "seed tray")]
    written(tmp_path, text, *terms, new_synonym("flat", "http://purl.obolibrary.org/obo/G_0001"))

    assert (tmp_path / "garden.owl").read_text() == text.replace(
        "things\n", 'things\nsynonym: "flat" EXACT []\n'
    ).replace(
        "[Term]\nid: X",
        "[Term]\nid: G:0003\nname: seed tray\nnamespace: things\nis_a: G:0001 ! tray\n\n"
        "[Term]\nid: G:0004\nname: plug tray\nnamespace: things\nis_a: G:0003 ! seed tray\n\n[Term]\nid: X",
    )


def test_xml_keeps_its_encoding_and_its_root_language_to_itself(tmp_path):
    path = tmp_path / "garden.rdf"
    path.write_bytes(
        f"""<?xml version="1.0" encoding="ISO-8859-1"?>\n{XML_ROOT}
 xml:base="http://example.org/g" xml:lang="fr">
<owl:Class rdf:about="#Tray"><rdfs:label xml:lang="">café tray</rdfs:label></owl:Class>\n</rdf:RDF>""".encode(
            "latin-1"
        )
    )

    apply(path, [new_class("α tray é", "café tray")], in_place=True)

    assert b"&#945; tray \xe9<" in path.read_bytes()
    label = rdflib.Graph().parse(path).value(rdflib.URIRef("http://example.org/g#ΑTrayE"), rdflib.RDFS.label)
    assert (str(label), label.language) == ("α tray é", None)


def test_a_label_that_the_encoding_cannot_hold_is_refused(tmp_path):
    path = copy_sample(tmp_path, "obo")
    path.write_bytes(path.read_text().replace("name: tool", "name: café tool").encode("cp1252"))
    with pytest.raises(WriteError, match="Save it as UTF-8"):
        apply(path, [new_class("🌱 tray", TRAY)], in_place=True)


def test_functional_syntax_on_one_line_stays_functional(tmp_path):
    path = tmp_path / "garden.owl"
    path.write_text(original := "Prefix(:=<http://example.org/g#>) Ontology(Declaration(Class(:Fern)))")

    write_candidates(path, [new_class("tree fern", "fern", decision=None)], in_place=True)

    assert "SubClassOf(:TreeFern :Fern))" in path.read_text()
    withdraw(path, in_place=True)
    assert path.read_text() == original


def test_skos_in_an_owl_syntax_gets_an_individual(tmp_path):
    text = """Prefix(:=<http://example.org/g#>)
Prefix(skos:=<http://www.w3.org/2004/02/skos/core#>)\nOntology(
Declaration(ObjectProperty(skos:broader))\nClassAssertion(skos:Concept :Tray)
AnnotationAssertion(skos:prefLabel :Tray "tray")\n)\n"""
    assert written(tmp_path, text).splitlines() == [
        "Declaration(NamedIndividual(:SeedTray))",
        "ClassAssertion(skos:Concept :SeedTray)",
        'AnnotationAssertion(skos:prefLabel :SeedTray "seed tray")',
        "ObjectPropertyAssertion(skos:broader :SeedTray :Tray)",
    ]


def test_punning_and_a_dead_import_survive(tmp_path):
    text = PREFIXES + (
        "<http://example.org/g> a owl:Ontology ; owl:imports <https://example.invalid/soil.owl> .\n"
        ':Yield a owl:Class, owl:AnnotationProperty ; rdfs:label "yield" .\n'
    )
    assert "subClassOf :Yield" in written(tmp_path, text, new_class("grain yield", "yield"))
