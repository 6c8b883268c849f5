import codecs
import gzip
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontogap.errors import InputError
from ontogap.ontology.bundle import Bundle
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.syntax import open_ontology_file
from ontogap.run import Run

EX = "http://purl.obolibrary.org/obo/EX_"
HAS_PART = "http://purl.obolibrary.org/obo/BFO_0000051"
SYNTAXES = {
    "fern.json": "OBO Graphs JSON",
    "fern.jsonld": "JSON-LD",
    "fern.nt": "N-Triples",
    "fern.obo": "OBO",
    "fern.ofn": "functional syntax",
    "fern.omn": "Manchester syntax",
    "fern.owx": "OWL/XML",
    "fern.rdf": "RDF/XML",
    "fern.ttl": "Turtle",
}


def declaring(encoding, text):
    return text.replace('version="1.0"', f'version="1.0" encoding="{encoding}"')


SAVED_AS = {
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: declaring("UTF-16", text).encode("utf-16"),
    "utf-16 still declared as utf-8": lambda text: declaring("UTF-8", text).encode("utf-16"),
    "latin-1": lambda text: declaring("ISO-8859-1", text).encode("latin-1"),
    "windows": lambda text: text.encode("cp1252"),
    "blank lines first": lambda text: f"\n\n{text}".encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("name", SYNTAXES)
def test_every_syntax_is_told_by_content_and_says_the_same(name, samples, load):
    assert open_ontology_file("garden.owl", samples[name]).syntax == SYNTAXES[name]
    ontology = load(samples[name], "garden.owl")
    plant, fern, _, brake, tree_fern = ontology.classes.values()
    assert [c.label for c in ontology.live.values()] == ["plant", "fern", "frond"]
    assert [n[:2] for n in fern.names] == [
        ("fern", "label"),
        ("true fern", "exact"),
        ("pteridophyte", "broad"),
    ]
    assert fern.definition == 'A plant with "fronds", à la Linné.'
    assert (fern.parents, fern.relations) == ((f"{EX}1",), ((HAS_PART, f"{EX}3"),))
    assert plant.disjoint_with == (() if name == "fern.json" else (f"{EX}3",))  # OBO Graphs cannot say it.
    assert (brake.deprecated, brake.replaced_by) == (True, (fern.iri,))
    assert (tree_fern.candidate, tree_fern.parents) == (True, (fern.iri,))
    assert [n.text for n in tree_fern.names] == ["tree fern"]
    assert [n[:2] for n in tree_fern.candidate_synonyms] == [("fern tree", "exact")]
    assert ontology.properties[HAS_PART].names[0].text == "has part"
    assert ontology.properties[HAS_PART].domains == (plant.iri,)
    assert ontology.retired_iris == {f"{EX}9"}
    assert (ontology.iri, ontology.warnings) == ("http://purl.obolibrary.org/obo/ex.owl", ())


@pytest.mark.parametrize("name", SYNTAXES)
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_saved_another_way_reads_the_same_and_its_bytes_can_be_restored(name, way, samples, load):
    data = SAVED_AS[way](samples[name].decode())
    assert load(data, name).classes == load(samples[name], name).classes
    file = open_ontology_file(name, data)
    assert file.syntax == SYNTAXES[name]
    assert file.bom + file.text.encode(file.encoding) == (gzip.decompress(data) if file.gzipped else data)


@pytest.mark.parametrize(
    "content",
    [
        "Prefix(:=<http://example.org/g#>) Ontology(Declaration(Class(:Fern)))",
        "Ontology(<http://example.org/g> Declaration(Class(:Fern)))",
        "Prefix: :=<http://example.org/g#>\nClass: Fern # no line end follows",
        '<Ontology xmlns="http://www.w3.org/2002/07/owl#" xmlns:g="http://example.org/jardín#" '
        'xml:base="http://example.org/x"><Declaration><Class IRI="g#Fern"/></Declaration></Ontology>',
        "BASE <http://example.org/g>\n<#Fern> a <http://www.w3.org/2000/01/rdf-schema#Class> .",
    ],
)
def test_files_written_by_hand(content, load):
    assert list(load(content, "garden.owl").classes) == ["http://example.org/g#Fern"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"<!DOCTYPE html><html><body>Sign in</body></html>", "web page.*Download the raw file"),
        (b'<?xml version="1.0"?>\n<!-- saved -->\n<html lang="en"></html>', "web page"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "Git LFS pointer"),
        (b"Ferns grow in shade.", "not an ontology in a known syntax"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b'<?xml version="1.0"?><article/>', "not RDF/XML or OWL/XML"),
        (b'<?xml version="1.0" encoding="klingon"?><a/>', "not valid klingon"),
        (gzip.compress(b"format-version: 1.4\n")[:-9], "gzip file is damaged"),
        (b"format-version: 1.4\n", "it has no classes"),
        (b"@prefix : <http://example.org/> .\n\n:Fern a owl:Class .", "not valid Turtle .at line 3"),
        (b"Ontology(\nDeclaration(Class(ex:Fern)))", "undefined prefix on line 2: ex:Fern"),
        (b"Ontology: <http://example.org/g>\nClass: Fern\n  SubClassOf: (", "Manchester syntax .* line 3"),
        (b'{"@context": "https://example.invalid/c"}', "context is elsewhere"),
        (b'{"graphs": [{"nodes": [{"lbl": "fern"}]}]}', "the field 'id' is missing"),
    ],
)
def test_bad_files_get_one_message_that_names_them(content, message, load):
    with pytest.raises(InputError, match=rf"garden\.owl: .*{message}"):
        load(content, "garden.owl")


@pytest.mark.parametrize("name", ["fern.json", "fern.jsonld", "fern.ofn", "fern.owx", "fern.rdf"])
def test_a_file_cut_short_is_refused(name, samples, load):
    with pytest.raises(InputError, match=r"not (valid|well-formed)"):
        load(b"".join(samples[name].splitlines(keepends=True)[:-1]), name)


def test_a_bad_obo_line_is_named_and_the_rest_is_read(load):
    terms = "[Term]\nid: EX:1\nname: a\n\n[Term]\nid: EX:2\nxref: field guide (page 12)\nname: b\n"
    ontology = load(f"format-version: 1.2\n\n{terms}\n[Term]\nid: EX:3\nname: c", "garden.obo")
    assert [c.label for c in ontology.classes.values()] == ["a", "b", "c"]
    assert ontology.warnings == ("garden.obo: not valid OBO on line 9. All other lines were read.",)


def test_a_lost_stanza_heading_does_not_merge_two_terms(load):
    ontology = load("[Term]\nid: EX:1\nname: moss\n\nid: EX:2\nname: ivy\n[Term]\nname: no id", "garden.obo")
    assert [name.text for c in ontology.classes.values() for name in c.names] == ["moss"]
    assert "lines 5, 6, 7, 8." in ontology.warnings[0]


def test_obo_escapes_id_spaces_and_old_tags(load):
    text = r"""
        idspace: G http://example.org/g#
        [Term]
        id: G:1
        name: forget\! me \{not\} a\\b {source="x"} ! comment
        exact_synonym: "old \"style\"" []
        synonym: "no scope" [ISBN:1]
    """
    (term,) = load(re.sub(r"(?m)^ +", "", text), "garden.obo").classes.values()
    assert term.iri == "http://example.org/g#1"
    assert [n[:2] for n in term.names] == [
        (r"forget! me {not} a\b", "label"),
        ('old "style"', "exact"),
        ("no scope", "related"),
    ]


def test_objects_of_rdflib_and_owlready2(samples, load, run):
    import owlready2
    import rdflib

    expected = load(samples["fern.ttl"]).classes
    assert load_ontology(rdflib.Graph().parse(data=samples["fern.ttl"]), run).classes == expected

    world = owlready2.World()
    ferns = world.get_ontology("http://purl.obolibrary.org/obo/ex.owl#").load(
        fileobj=io.BytesIO(samples["fern.nt"])
    )
    garden = world.get_ontology("http://example.org/g#")
    garden.imported_ontologies.append(ferns)
    loaded = load_ontology(garden, run)
    assert (loaded.classes, loaded.iri, loaded.warnings) == (expected, "http://example.org/g", ())

    with pytest.raises(InputError, match="is not an ontology"):
        load_ontology(42, run)


@pytest.mark.parametrize("name", SYNTAXES)
@settings(max_examples=60)
@given(data=st.data())
def test_a_damaged_file_loads_or_gets_a_message(name, samples, data):
    content = samples[name]
    pieces = st.sampled_from([b"", *re.findall(rb"\w+|\W", content)]) | st.binary(max_size=3)
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(content)))
        content = content[:start] + data.draw(pieces) + content[start + data.draw(st.integers(0, 20)) :]
    try:
        ontology = load_ontology(Bundle(name, {name: content}), Run.start(False))
    except InputError as error:
        assert str(error).startswith(name)
    else:
        assert all(parent in ontology.classes for c in ontology.classes.values() for parent in c.parents)


@pytest.mark.parametrize("label", ["5 μm filter", "±", "× hybrid ° ½"])
def test_utf_8_is_never_taken_for_windows_1252(label, tmp_path, run):
    (tmp_path / "mesh.obo").write_bytes(f"format-version: 1.2\n\n[Term]\nid: M:1\nname: {label}\n".encode())
    assert [entry.label for entry in load_ontology(tmp_path / "mesh.obo", run).live.values()] == [label]
