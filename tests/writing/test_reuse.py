"""Classes that take another ontology's IRI, or are mapped to it."""

from dataclasses import replace

import pytest

from ontogap.api.apply import apply
from ontogap.api.export import export
from ontogap.errors import WriteError
from ontogap.ontology.vocabulary import DEFINED_BY, OBO
from ontogap_client.records.suggestions import Reuse

from .helpers import SYNTAXES, TOOL, TRAY, added_lines, by_label, copy_sample, new_class

OWL = "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
HOME, OURS = "https://example.org/shed", "https://example.org/terms#"
SOURCE = "https://example.org/pots"
POT = Reuse(iri=f"{SOURCE}#Pot", label="pot", definition="A round container.", source=SOURCE)


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_reuse_and_mapping_in_each_syntax(tmp_path, syntax):
    path = copy_sample(tmp_path, syntax)
    before = path.read_text()
    mapped = Reuse(iri="https://example.org/tools#Rake", how="mapping")
    accepted = [
        new_class("pot", TRAY, reuse=POT),
        new_class("clay pot", "pot"),
        new_class("rake", TOOL, reuse=mapped),
    ]
    apply(path, accepted, in_place=True)

    classes, added = by_label(path), "".join(added_lines(before, path.read_text()))
    pot = classes["pot"]
    assert (pot.iri, pot.parents, pot.definition) == (POT.iri, (TRAY,), POT.definition)
    assert classes["clay pot"].parents == (POT.iri,) and "SHED_" in classes["rake"].iri
    assert all(text in added for text in ("0000412", "exactMatch", mapped.iri))
    assert apply(path, accepted, in_place=True).diff == ""
    assert "SHED_" in apply(path, [new_class("pan", TRAY)], in_place=True).changes[0].iri


def test_outside_obo_the_source_is_what_defines_it(tmp_path):
    path = tmp_path / "plain.ttl"
    path.write_text("<https://example.org/g#Tray> a <http://www.w3.org/2002/07/owl#Class> .\n")
    assert f"isDefinedBy> <{SOURCE}>" in apply(path, [new_class("pot", reuse=POT)], in_place=True).diff


@pytest.mark.parametrize(
    ("iri", "message"), [("pots:Pot> a <x", "not a full IRI"), (TOOL, "is there already")]
)
def test_an_unusable_iri_stops_the_write(tmp_path, iri, message):
    with pytest.raises(WriteError, match=message):
        apply(copy_sample(tmp_path), [new_class("pot", TRAY, reuse=replace(POT, iri=iri))], in_place=True)


def test_exports_keep_the_iri_and_say_what_they_cannot_keep(tmp_path):
    path, accepted = copy_sample(tmp_path), [new_class("pot", TRAY, reuse=POT)]
    assert all(text in export(path, accepted).text for text in (POT.iri, "AI IAO:0000412"))
    commands = export(path, accepted, format="kgcl")
    assert POT.iri in commands.text and "leave out the source" in commands.warnings[0]


@pytest.mark.parametrize(
    ("name", "text", "namespace"),
    [
        ("bare.ttl", f"{OWL}<{OURS}Tray> a owl:Class .\n", OURS),
        ("apart.ttl", f"{OWL}<{HOME}> a owl:Ontology .\n<{OURS}Tray> a owl:Class .\n", OURS),
        ("bare.obo", "format-version: 1.2\n\n[Term]\nid: SHED:1\nname: tray\n", f"{OBO}SHED_"),
    ],
)
def test_reused_classes_never_lend_their_namespace_or_source(tmp_path, name, text, namespace):
    path = tmp_path / name
    path.write_text(text)
    reused = [new_class(x, reuse=Reuse(iri=f"{SOURCE}#{x}")) for x in ("pot", "urn", "tub")]
    apply(path, reused, in_place=True)
    result = apply(path, [new_class("pan")], in_place=True)
    assert result.changes[0].iri.startswith(namespace)
    assert not any(SOURCE in line for line in result.diff.splitlines() if line.startswith("+"))


@pytest.mark.parametrize("header", ["", f"<{HOME}.owl> a owl:Ontology .\n"])
def test_a_class_that_its_own_ontology_defines_is_not_borrowed(tmp_path, header):
    path = tmp_path / "own.ttl"
    path.write_text(f"{OWL}{header}<{OURS}Tray> a owl:Class ; <{DEFINED_BY}> <{HOME}/> .\n")
    result = apply(path, [new_class("pan")], in_place=True)
    assert result.changes[0].iri == f"{OURS}Pan" and result.diff.count(f"<{HOME}/>") == 2
