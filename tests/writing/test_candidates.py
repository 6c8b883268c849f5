"""Confirming and withdrawing what `suggest --write` added, in a file or in a module beside JSON."""

import json

import pytest
import rdflib

from ontogap.api.apply import apply, write_candidates
from ontogap.api.confirm import confirm
from ontogap.api.withdraw import withdraw
from ontogap.errors import InputError, WriteError

from .helpers import (
    CONTAINER,
    OBSOLETE_CRATE,
    SAMPLES,
    TOOL,
    TRAY,
    by_label,
    copy_sample,
    new_class,
    new_synonym,
    shed,
    three_terms,
)


def proposed(folder, syntax="ttl"):
    path = copy_sample(folder, syntax)
    write_candidates(path, three_terms(None), in_place=True)
    return path


def test_the_commands_take_labels_ids_or_all(tmp_path, cli):
    path = proposed(tmp_path)

    confirmed = cli("confirm", path, "SHED:0000006", "--in-place")
    withdrawn = cli("withdraw", path, "Plug Tray", "--in-place")

    assert confirmed.stdout == 'confirmed class "seed tray" (SHED:0000006) under "tray"\n'
    assert withdrawn.stdout == 'withdrawn class "plug tray" (SHED:0000005) under "seed tray"\n'
    assert cli("withdraw", path, "--in-place").exit_code == 2
    assert cli("withdraw", path, "--all", "--in-place").stdout == 'withdrawn synonym "implement" of "tool"\n'
    assert "ontogap" not in path.read_text()
    assert "seed tray" in by_label(path)


def test_accepting_a_candidate_confirms_it_as_edited(tmp_path):
    path = proposed(tmp_path)
    edited = new_class("seedling tray", CONTAINER, phrase="seed tray")

    result = apply(path, [edited, three_terms()[2], new_class("plug tray", decision="reject")], in_place=True)

    assert [change.action for change in result.changes] == ["confirmed", "confirmed"]
    assert "ontogap withdraw" in result.warnings[0]
    found = by_label(path)["seedling tray"]
    assert (found.iri, found.parents, found.candidate) == (shed(6), (CONTAINER,), False)
    assert [name.text for name in found.names] == ["seedling tray", "ST"]


def test_two_suggestions_cannot_both_take_over_one_candidate(tmp_path):
    terms = [new_class("seedling tray", TRAY, phrase="seed tray"), new_class("seed tray", TOOL)]
    changes = apply(proposed(tmp_path), terms, in_place=True).changes
    assert [(each.action, each.iri) for each in changes] == [("confirmed", shed(6)), ("added", shed(7))]


def test_a_parent_and_its_child_go_together(tmp_path):
    path = proposed(tmp_path)
    with pytest.raises(WriteError, match="still a candidate"):
        confirm(path, ["plug tray"], in_place=True)
    with pytest.raises(WriteError, match='"plug tray" refers to it'):
        withdraw(path, ["seed tray"], in_place=True)
    with pytest.raises(InputError, match='no candidate "tray"'):
        withdraw(path, ["tray"], in_place=True)


def test_a_candidate_with_a_fault_does_not_stop_the_others(tmp_path):
    path = copy_sample(tmp_path)
    terms = [
        new_class("pot", OBSOLETE_CRATE, CONTAINER, decision=None),
        new_class("tool", TRAY, decision=None),
    ]
    changes = write_candidates(path, [*terms, new_synonym("urn", shed(99), None)], in_place=True).changes
    assert [(each.action, each.target) for each in changes] == [("proposed", CONTAINER), ("present", "")]


@pytest.mark.parametrize("command", [confirm, withdraw])
def test_a_file_that_an_editor_saved_again_is_left_alone(tmp_path, command):
    path = proposed(tmp_path)
    path.write_text(saved := rdflib.Graph().parse(path).serialize())

    with pytest.raises(WriteError, match="re-saved by an editor"):
        command(path, in_place=True)

    assert write_candidates(path, three_terms(None), in_place=True).diff == ""
    assert path.read_text() == saved


@pytest.mark.parametrize(
    ("syntax", "old", "new"),
    [
        ("ttl", '"plug tray" ;', '"plug tray" ; rdfs:comment "mine" ;'),
        ("ttl", "# Out of", 'obo:SHED_0000005 rdfs:comment "mine" .\n# Out of'),
        ("obo", "\n\n[Typedef]", "\nxref: MINE:1\n\n[Typedef]"),
    ],
)
def test_the_authors_additions_are_never_withdrawn_or_orphaned(tmp_path, syntax, old, new):
    path = proposed(tmp_path, syntax)
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(WriteError, match="edited by hand"):
        withdraw(path, in_place=True)


def test_edits_elsewhere_and_new_line_ends_do_not_matter(tmp_path):
    def edit(path):
        return path.read_text().replace('"container"', '"vessel"').replace("\n", "\r\n").encode()

    path = proposed(tmp_path)
    path.write_bytes(edit(path))
    withdraw(path, in_place=True)
    assert path.read_bytes() == edit(SAMPLES / path.name)


def test_the_candidates_of_an_import_are_not_this_files(tmp_path):
    proposed(tmp_path, "obo")
    path = tmp_path / "garden.obo"
    path.write_text(original := "format-version: 1.2\nimport: shed.obo\n\n[Term]\nid: G:001\nname: bed\n")

    write_candidates(path, [new_class("raised bed", "bed", decision=None)], in_place=True)

    assert [change.label for change in withdraw(path, in_place=True).changes] == ["raised bed"]
    assert path.read_text() == original


def in_json(folder, form):
    path = folder / "shed.json"
    nodes = [{"id": iri, "lbl": label, "type": "CLASS"} for iri, label in ((TRAY, "tray"), (TOOL, "tool"))]
    graphs = json.dumps({"graphs": [{"id": "http://purl.obolibrary.org/obo/shed.owl", "nodes": nodes}]})
    json_ld = rdflib.Graph().parse(SAMPLES / "shed.ttl").serialize(format="json-ld")
    path.write_text(graphs if form == "OBO Graphs" else json_ld)
    return path


@pytest.mark.parametrize("form", ["OBO Graphs", "JSON-LD"])
@pytest.mark.parametrize("name", ["more.ttl", "more.owl"])
def test_json_gets_a_module_that_later_runs_extend(tmp_path, form, name):
    path, module = in_json(tmp_path, form), tmp_path / name

    write_candidates(path, three_terms(None), output=module)
    confirm(path, output=module)
    apply(path, [*three_terms(), new_class("trowel", TOOL)], output=module)

    graph = rdflib.Graph().parse(module)
    assert sorted(map(str, graph.objects(None, rdflib.RDFS.label))) == ["plug tray", "seed tray", "trowel"]
    assert len(set(graph.subjects(rdflib.RDFS.subClassOf))) == 3
    assert module.read_text().count("implement") == 1


def test_json_is_never_edited_and_a_module_replaces_nothing(tmp_path):
    path = in_json(tmp_path, "JSON-LD")
    with pytest.raises(WriteError, match="not edited in place"):
        apply(path, three_terms(), in_place=True)
    with pytest.raises(WriteError, match=r"\.ttl or \.owl"):
        apply(path, three_terms(), output=tmp_path / "out.json")
    with pytest.raises(WriteError, match="not a module that ontogap wrote"):
        apply(path, three_terms(), output=copy_sample(tmp_path))
