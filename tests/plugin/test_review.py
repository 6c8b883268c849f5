"""An author's review in the real Protégé. No test depends on which phrases rank first."""

import shutil

import pytest
from rdflib import OWL, SKOS

from ontogap.api.apply import apply, write_candidates
from ontogap.suggestion.decisions import append_to_log, default_log, read_log, standing
from ontogap_client import Client
from ontogap_client.records.suggestions import Decision, Parent, Suggestion

pytestmark = pytest.mark.java

GARDEN = "https://example.org/garden"
CROP, SOIL = f"{GARDEN}#Crop", f"{GARDEN}#Soil"
CANDIDATE = "sea kale"


@pytest.fixture(scope="module")
def ontology(desk):
    parents = [Parent(iri=CROP, label="crop", confidence=1, reason="")]
    candidate = Suggestion(kind="class", label=CANDIDATE, phrase=CANDIDATE, confidence=0.7, parents=parents)
    write_candidates(desk.folder / "garden.ttl", [candidate], in_place=True)
    return desk.folder / "garden.ttl"


@pytest.fixture(scope="module")
def client(desk):
    desk.start_server()
    return Client(desk.server()["url"], desk.server()["token"])


@pytest.fixture(scope="module")
def from_file(client, ontology, desk):
    """What the same server suggests for the ontology's file."""
    return client.suggest(ontology, desk.folder / "texts", top=200, decisions=[])


@pytest.fixture(scope="module")
def unused(from_file):
    """Each test takes classes of its own, since what it changes in a row outlives an analysis."""
    return (each for each in from_file.suggestions if each.kind == "class" and each.parents[0].iri)


@pytest.fixture(scope="module")
def window(desk, ontology, client):
    protege = desk.start_protege(ontology)
    protege.open_tab()
    protege.choose_corpus(desk.folder / "texts")
    protege.original = protege.axiom_set()
    return protege


@pytest.fixture
def protege(window, ontology, desk):
    """Freshly analysed, with no decisions and no edits."""
    default_log(ontology).unlink(missing_ok=True)
    window.analyse()
    assert window.notice() == ""
    yield window
    while window.canUndo():
        window.choose("Undo")
    assert desk.faults() == []


def added(protege):
    return protege.axiom_set() - protege.original


def logged(ontology):
    return [(line.decision, line.phrase) for line in read_log(default_log(ontology))]


def class_axioms(iri, label, parent):
    return {
        f"Declaration(Class(<{iri}>))",
        f'AnnotationAssertion(rdfs:label <{iri}> "{label}"@en)',
        f"SubClassOf(<{iri}> <{parent}>)",
    }


def test_the_editors_ontology_gives_what_its_file_gives(protege, from_file):
    assert list(protege.table()) == [CANDIDATE, *(each.label for each in from_file.suggestions)]
    assert protege.read("covered") == f"{from_file.coverage.covered:.1%}"
    assert protege.read("score") == f"{from_file.coverage.score:.3f}"
    assert protege.read("classes") == str(from_file.coverage.classes)


def test_reusing_and_mapping_another_ontologys_classes(protege, ontology, examples, tmp_path):
    other = "https://example.org/horticulture"
    # The classes are two imports away: one is found by its file's name, and one by the IRI inside it.
    importing = "<{0}> a <{2}Ontology> ; <{2}imports> <{1}> .".format
    (tmp_path / "all.ttl").write_text(importing(f"{other}/all", "https://example.org/part.ttl", OWL))
    (tmp_path / "imports").mkdir()
    (tmp_path / "imports" / "part.ttl").write_text(importing("https://example.org/part.ttl", other, OWL))
    shutil.copy(examples / "horticulture.ttl", tmp_path / "imports" / "renamed.ttl")
    protege.choose_file("reuse", tmp_path / "all.ttl")
    protege.until(lambda: protege.read("reuse") == "Stop reusing")
    protege.settle()
    protege.selectRows("eggplant")
    assert f"{other}#H07" in protege.read("evidence")
    protege.click("accept")
    protege.selectRows("dibber")
    protege.follow("Exists elsewhere", "Mint and map")
    protege.click("accept")
    protege.until(lambda: len(logged(ontology)) == 2)
    assert added(protege) >= {
        *class_axioms(f"{other}#H07", "eggplant", f"{GARDEN}#FruitingVegetable"),
        f"AnnotationAssertion(<http://purl.obolibrary.org/obo/IAO_0000412> <{other}#H07> <{other}/all>)",
        f"AnnotationAssertion(<{SKOS.exactMatch}> <{GARDEN}#Dibber> <{other}#H13>)",
    }
    changes = apply(ontology, default_log(ontology), dry_run=True).changes
    assert {change.iri for change in changes} == {f"{other}#H07", f"{GARDEN}#Dibber"}
    protege.click("reuse")
    protege.until(lambda: protege.read("reuse") == "Reuse from…")
    protege.settle()


def test_accept_then_undo_then_redo(protege, unused, ontology):
    new, labels = next(unused), list(protege.table())
    protege.selectRows(new.label)
    protege.click("accept")
    accepted = added(protege)
    assert accepted >= class_axioms(protege.selectedClass(), new.label, new.parents[0].iri)
    assert len(accepted) == 3 + len(new.abbreviations)
    assert protege.table()[new.label].status == "Accepted"
    assert protege.selectedRow() == labels[labels.index(new.label) + 1]

    # The command line reads the same log, and would write the same class.
    [change] = apply(ontology, default_log(ontology), dry_run=True).changes
    assert (change.iri, change.label, change.target) == (
        protege.selectedClass(),
        new.label,
        new.parents[0].iri,
    )

    protege.choose("Undo")
    assert protege.axiom_set() == protege.original
    assert protege.table()[new.label].status == ""
    assert standing(read_log(default_log(ontology))) == {}
    protege.choose("Redo")
    assert added(protege) == accepted
    assert [verdict for verdict, _ in logged(ontology)] == ["accept", "undecided", "accept"]


def test_several_rows_are_one_undo_step_with_the_preferred_ids(protege, unused):
    first, second = next(unused), next(unused)
    protege.preferNumericIds("G_")
    protege.key("A", first.label, second.label)
    protege.preferNumericIds("")
    assert added(protege) >= class_axioms(f"{GARDEN}#G_0001", first.label, first.parents[0].iri)
    assert added(protege) >= class_axioms(f"{GARDEN}#G_0002", second.label, second.parents[0].iri)
    assert sum("rdfs:label" in axiom for axiom in added(protege)) == 2
    protege.choose("Undo")
    assert protege.axiom_set() == protege.original


def test_a_rejection_holds_until_it_is_taken_back(protege, unused, ontology):
    wrong = next(unused)
    protege.key("R", wrong.label)
    protege.press("suggestions", "U")
    protege.press("suggestions", "R")
    assert logged(ontology) == [(verdict, wrong.phrase) for verdict in ("reject", "undecided", "reject")]
    protege.analyse()
    assert wrong.label not in protege.table()
    protege.pick("show", "Rejected")
    protege.key("U", wrong.phrase)
    protege.analyse()
    assert wrong.label in protege.table()
    assert not protege.canUndo()


def test_a_synonym_of_a_near_class(protege, unused, ontology):
    name = next(unused)
    protege.key("S", name.label)
    protege.choose(f"1  {name.nearest[0].label}")
    synonym = "<http://www.geneontology.org/formats/oboInOwl#hasExactSynonym>"
    assert added(protege) == {f'AnnotationAssertion({synonym} <{name.nearest[0].iri}> "{name.label}"@en)'}
    [line] = read_log(default_log(ontology))
    assert (line.kind, line.synonym_of, line.scope) == ("synonym", name.nearest[0].iri, "exact")


def test_an_edited_label_and_another_parent(protege, unused):
    label = next(unused).label
    protege.key("E", label)
    assert protege.read("label") == label
    protege.type("label", "Soil")
    protege.press("label", "ENTER")
    protege.press("suggestions", "A")
    assert f"already the label of {SOIL}" in protege.notice()
    assert added(protege) == set()

    protege.press("suggestions", "E")
    protege.type("label", "<html>peat & grit")
    protege.press("label", "ENTER")
    protege.selectClass(SOIL)
    protege.press("suggestions", "P")
    protege.choose("Selected class: soil")
    assert protege.table()["<html>peat & grit"].place == "subclass of soil"
    assert "<html>peat & grit" in protege.read("evidence")
    protege.press("suggestions", "A")
    assert added(protege) >= class_axioms(f"{GARDEN}#HtmlPeatGrit", "<html>peat & grit", SOIL)
    assert protege.notice() == ""


def test_the_evidence_and_its_links(protege, unused):
    shown = next(unused)
    protege.selectRows(shown.label)
    evidence = protege.read("evidence")
    assert " ".join(shown.examples[0].sentence.split()) in evidence
    assert shown.parents[0].reason in evidence
    protege.follow("Nearest classes", shown.nearest[0].label)
    assert protege.selectedClass() == shown.nearest[0].iri
    place = protege.table()[shown.label].place
    protege.follow("Parents", "Use")
    assert protege.table()[shown.label].place != place


def test_sorting_and_filtering(protege, unused):
    wanted = next(unused)
    protege.sortBy("Mentions")
    protege.type("filter", wanted.label[1:].upper())
    rows = protege.table().values()
    assert all(wanted.label[1:].lower() in f"{row.label} {row.place}".lower() for row in rows)
    protege.key("R", wanted.label)
    assert protege.table()[wanted.label].status == "Rejected"
    protege.type("filter", "")
    counts = [int(row.mentions) for row in protege.table().values() if row.label != CANDIDATE]
    assert counts == sorted(counts)
    protege.pick("show", "Undecided")
    assert wanted.label not in protege.table()
    protege.pick("show", "All suggestions")
    protege.sortBy("")


def test_suggest_subclasses(protege, client, ontology, desk):
    protege.selectClass(SOIL)
    protege.choose("Suggest subclasses (ontogap)")
    protege.settle()
    expected = client.suggest(ontology, desk.folder / "texts", top=200, under=SOIL).suggestions
    assert list(protege.table()) == [each.label for each in expected] != []
    assert "under “soil”" in protege.read("summary")


def test_coverage_follows_an_edit_and_its_undo(protege, from_file):
    before = protege.read("covered")
    commonest = max(from_file.suggestions, key=lambda each: each.count)
    protege.addClass(f"{GARDEN}#ByHand", commonest.phrase)
    protege.until(lambda: protege.read("classes") == str(from_file.coverage.classes + 1))
    assert float(protege.read("covered")[:-1]) > float(before[:-1])
    protege.choose("Undo")
    protege.until(lambda: protege.read("covered") == before)


def test_a_candidate_from_the_command_line_is_confirmed_or_removed(protege):
    assert protege.table()[CANDIDATE].status == "Unreviewed"
    protege.key("A", CANDIDATE)
    about = {axiom for axiom in protege.axiom_set() if "#SeaKale>" in axiom}
    assert about == class_axioms(f"{GARDEN}#SeaKale", CANDIDATE, CROP)
    protege.choose("Undo")
    protege.key("R", CANDIDATE)
    assert not any("#SeaKale>" in axiom for axiom in protege.axiom_set())


def test_what_was_accepted_elsewhere_can_be_added(protege, unused, ontology):
    decision = Decision(
        phrase=next(unused).phrase,
        decision="accept",
        label="new land",
        parent=SOIL,
        definition="Soil never dug.",
    )
    append_to_log(default_log(ontology), [decision])
    protege.analyse()
    assert protege.table()["new land"].status == "Not added"
    protege.key("A", "new land")
    assert added(protege) >= class_axioms(f"{GARDEN}#NewLand", "new land", SOIL)
    assert any("core#definition" in axiom and "never dug" in axiom for axiom in added(protege))


def test_an_ontology_that_was_never_saved(protege, desk):
    rows = protege.table()
    protege.newOntology("https://example.org/new")
    protege.open_tab()
    assert protege.read("corpus") == "Choose corpus…"
    for label in ("vegetable", "carrot", "onion", "cabbage", "potato"):
        protege.addClass(f"https://example.org/new#{label}", label)
    protege.choose_corpus(desk.folder / "texts")
    protege.analyse()
    protege.click("reject")
    assert "no file yet" in protege.notice()
    protege.saveAs(desk.folder / "new.owl")
    assert [verdict for verdict, _ in logged(desk.folder / "new.owl")] == ["reject"]
    assert protege.notice() == ""
    protege.activate(GARDEN)
    assert protege.table() == rows


def test_the_configured_proxy_is_not_used(protege, desk):
    assert protege.proxyFor(desk.server()["url"]) == "HTTP"
    assert [request for request in desk.proxied if "/api/" in request] == []
