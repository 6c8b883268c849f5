"""What holds in every editable syntax."""

import codecs
import gzip
from dataclasses import replace

import pytest
import rdflib
from hypothesis import example, given, settings

from ontogap.api.apply import apply, write_candidates
from ontogap.api.confirm import confirm
from ontogap.api.withdraw import withdraw
from ontogap.errors import WriteError
from ontogap_client.records.changes import Authoring

from .helpers import (
    CONTAINER,
    EVERY_TRAP,
    HOSTILE_TEXT,
    SYNTAXES,
    TOOL,
    TRAY,
    added_lines,
    by_label,
    copy_sample,
    load,
    new_class,
    new_synonym,
    shed,
    three_terms,
)

pytestmark = pytest.mark.parametrize("syntax", SYNTAXES)

SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "no last line end": lambda text: text.rstrip().encode(),
    "empty lines at the end": lambda text: f"{text}\n  \n\n".encode(),
}


def test_terms_are_added_as_new_lines_and_only_once(tmp_path, syntax):
    path = copy_sample(tmp_path, syntax, lambda text: text.replace("\n", "\r\n"))
    before = path.read_bytes()

    apply(path, three_terms(), in_place=True)

    after = path.read_bytes()
    assert all(line.endswith(b"\r\n") for line in added_lines(before, after))
    classes = by_label(path)
    assert classes["seed tray"].parents == (TRAY,)
    assert classes["plug tray"].parents == (classes["seed tray"].iri,)
    assert {classes["plug tray"].iri, classes["seed tray"].iri} == {shed(5), shed(6)}
    assert [name[:2] for name in classes["seed tray"].names[1:]] == [("ST", "exact")]
    assert [name[:2] for name in classes["tool"].names[1:]] == [("implement", "related")]

    again = apply(path, three_terms(), in_place=True)
    assert [change.action for change in again.changes] == ["present"] * 3
    assert (again.written, again.diff, path.read_bytes()) == (None, "", after)


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_the_file_keeps_its_form_and_withdrawing_restores_it(tmp_path, syntax, saved_as):
    path = copy_sample(tmp_path, syntax)
    original = SAVED_AS[saved_as](path.read_text())
    path.write_bytes(original)

    write_candidates(path, three_terms(None)[1:], in_place=True)
    write_candidates(path, three_terms(None), in_place=True)

    assert path.read_bytes()[:4] == original[:4]
    assert sorted(label for label, found in by_label(path).items() if found.candidate) == [
        "plug tray",
        "seed tray",
    ]
    withdraw(path, ["implement"], in_place=True)
    withdraw(path, in_place=True)
    assert path.read_bytes() == original


def test_candidates_do_not_count_until_they_are_confirmed(tmp_path, syntax):
    path, direct = copy_sample(tmp_path, syntax), tmp_path / f"direct.{syntax}"
    apply(path, three_terms(), output=direct)
    before = load(path).live

    write_candidates(path, three_terms(None), in_place=True)
    assert {iri: found.names for iri, found in load(path).live.items()} == {
        iri: found.names for iri, found in before.items()
    }
    assert write_candidates(path, three_terms(None), in_place=True).diff == ""

    confirm(path, in_place=True)
    assert load(path).classes == load(direct).classes
    assert b"ontogap" not in path.read_bytes()


def test_a_gzipped_file_stays_gzipped_unless_the_output_is_not(tmp_path, syntax):
    plain, packed = copy_sample(tmp_path, syntax), tmp_path / f"packed.{syntax}.gz"
    packed.write_bytes(gzip.compress(plain.read_bytes()))

    apply(packed, three_terms(), output=plain)
    apply(packed, three_terms(), in_place=True)

    assert gzip.decompress(packed.read_bytes()) == plain.read_bytes()


def test_a_term_carries_its_definition_source_and_credit(tmp_path, syntax):
    path = copy_sample(tmp_path, syntax)
    term = new_class(
        "seed tray", TRAY, definition="A tray for seedlings.", definition_source="PMID:1, PMID:2"
    )
    authoring = Authoring(contributor="0000-0000-0000-0001", date="2026-03-01")

    diff = apply(path, [term], in_place=True, authoring=authoring).diff

    assert by_label(path)["seed tray"].definition == "A tray for seedlings."
    assert all(
        text in diff for text in ("PMID:1", "PMID:2", "https://orcid.org/0000-0000-0000-0001", "2026-03-01")
    )


def test_a_character_that_no_ontology_can_hold_is_refused(tmp_path, syntax):
    with pytest.raises(WriteError, match=r"U\+0007"):
        apply(copy_sample(tmp_path, syntax), [new_class("bell\a jar", CONTAINER)], dry_run=True)


@settings(max_examples=15)
@given(label=HOSTILE_TEXT)
@example(label=EVERY_TRAP)
def test_any_text_survives(tmp_path_factory, syntax, label):
    path = copy_sample(tmp_path_factory.mktemp("hostile"), syntax)
    original = path.read_bytes()
    write_candidates(
        path, [new_class(label, TRAY, decision=None), new_synonym(label, TOOL, None)], in_place=True
    )
    withdraw(path, in_place=True)
    assert path.read_bytes() == original

    terms = [
        new_class(label, TRAY, definition=label),
        new_class("child of it", label),
        new_synonym(label, TOOL),
    ]
    terms[1] = replace(terms[1], parents=[replace(terms[1].parents[0], iri=None)])
    apply(path, terms, in_place=True)

    if syntax in ("ttl", "nt", "rdf"):
        graph = rdflib.Graph().parse(path, format={"rdf": "xml"}.get(syntax, syntax))
        assert len(set(graph.subject_predicates(rdflib.Literal(label)))) == 3
    classes, tidy = load(path).classes, " ".join(label.split())
    assert (classes[shed(5)].label, classes[shed(5)].definition) == (tidy, label)
    assert classes[TOOL].names[1].text == tidy
    assert apply(path, terms, dry_run=True).diff == ""
