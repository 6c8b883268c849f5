import os
import subprocess
import sys
from graphlib import TopologicalSorter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontogap.annotation.finder import finder_for
from ontogap.cache import Cache
from ontogap.corpus.model import Corpus, Document
from ontogap.matching.encoders import Encoder
from ontogap.matching.vectors import name_vectors
from ontogap.ontology.model import Name, Ontology, OntologyClass
from ontogap.run import Run
from ontogap.suggestion.parents.features import shortlists
from ontogap.suggestion.parents.hierarchy import Hierarchy, stated_edges
from ontogap.suggestion.parents.labels import Labels
from ontogap.suggestion.parents.meanings import Meanings
from ontogap.suggestion.parents.placing import place_labels
from ontogap.suggestion.parents.wording import Wording


def texts(text):
    return Corpus("test", [Document("text", text)])


def iris(parents):
    return [parent.iri for parent in parents]


@pytest.mark.parametrize(
    ("label", "parent", "reason"),
    [
        ("sour cream", "cream", "Its name is the head of the label."),
        ("Cheeses of France", "cheese", "Its name is the head of the label."),
        ("pear juice", "fruit juice", "By analogy: “pear” is a kind of “fruit”."),
        ("yogurt", "dairy product", "It is the parent of the similar"),
    ],
)
def test_a_small_draft_places_with_reasons(place, pantry, label, parent, reason):
    [[best, *others]] = place([label], pantry)
    assert best.iri == parent
    assert best.reason.startswith(reason)
    assert len(others) == 4


def test_it_learns_the_habits_of_the_ontology(place, make):
    """Here a toy animal is no animal, although "animal" would be its head."""
    animals = [
        "horse",
        "bear",
        "rabbit",
        "duck",
        "dog",
        "cat",
        "lion",
        "tiger",
        "frog",
        "sheep",
        "pig",
        "cow",
    ]
    edges = {"animal": [], "plaything": []} | {name: ["animal"] for name in [*animals, "goat"]}
    as_toys = make(edges | {f"wooden {name}": ["plaything"] for name in animals})
    as_animals = make(edges | {f"wooden {name}": [name] for name in animals})
    assert place(["wooden goat"], as_toys)[0][0].iri == "plaything"
    assert place(["wooden goat"], as_animals)[0][0].iri == "goat"


def test_a_flat_list_offers_the_head_or_else_the_root(place, make, pantry_edges):
    flat = make({label: ["food"] if parents else [] for label, parents in pantry_edges.items()})
    sour_cream, lentil = place(["sour cream", "lentil"], flat)
    assert iris(sour_cream)[:2] == ["cream", "food"]
    assert lentil[0].iri == "food"


def test_without_edges_only_a_head_is_confident(place, make, pantry_edges):
    sour_cream, piano = place(["sour cream", "piano"], make(dict.fromkeys(pantry_edges, ())))
    assert sour_cream[0].iri == "cream"
    assert sour_cream[0].confidence > 0.6 > 0.2 > piano[0].confidence


def test_nothing_to_place_or_nowhere_to_place_it(place, make, pantry):
    assert place([], pantry) == []
    assert place(["cream"], make({})) == [[]]
    assert place(["foods"], pantry) == [[]]


def test_classes_without_names(place):
    classes = {"a": OntologyClass("a"), "b": OntologyClass("b", (Name("cream"),), ("a",))}
    assert place(["butter"], Ontology("test", "one name", classes))[0][0].iri == "a"
    assert iris(place(["butter"], Ontology("test", "no name", {"a": classes["a"]}))[0]) == ["a"]


def test_obsolete_classes_and_candidates_are_never_parents(place, make, pantry_edges):
    ontology = make(pantry_edges, deprecated=["cream"], candidate=["butter"])
    corpus = texts("Sour cream is a cream. Salted butter is a butter.")
    for parents in place(["sour cream", "salted butter"], ontology, corpus=corpus):
        assert parents
        assert not {"cream", "butter"} & set(iris(parents))


def test_a_narrower_class_is_no_parent(place, pantry):
    assert not {"fruit juice", "apple juice"} & set(iris(place(["juice"], pantry)[0]))


def test_a_class_that_the_label_only_modifies_is_no_confident_parent(place, make, pantry_edges):
    ontology = make(pantry_edges | {"leafy vegetable": ["vegetable"], "lettuce": ["leafy vegetable"]})
    assert all(p.confidence < 0.3 for p in place(["leaf"], ontology)[0] if p.iri == "leafy vegetable")


def test_what_the_corpus_states_counts(place, pantry):
    corpus = texts("We sell many cheeses such as tomme, morbier and vacherin.")
    [[best, *_]] = place(["morbier"], pantry, corpus=corpus)
    assert (best.iri, best.reason) == ("cheese", "The corpus says “cheeses such as tomme, morbier”.")


def test_a_vague_statement_leaves_a_better_parent_first(place, pantry):
    assert place(["sour cream"], pantry, corpus=texts("Sour cream is a food."))[0][0].iri == "cream"


def test_lists_point_to_siblings(place, pantry):
    corpus = texts("Roast the carrots, salsify and onions. Take potatoes, cabbages, onions and salsify.")
    [[best, *_]] = place(["salsify"], pantry, corpus=corpus)
    assert best.iri == "vegetable"
    assert best.reason.endswith("which the corpus lists with the label.")


def test_labels_can_be_parents_of_one_another(place, pantry):
    labels = ["frozen yogurt", "yogurt"]
    frozen, plain = place(labels, pantry, among_themselves=True)
    assert (frozen[0].iri, frozen[0].label) == (None, "yogurt")
    assert plain[0].iri == "dairy product"
    assert all(iris(place(labels, pantry)[0]))


def test_a_hidden_class_leaves_no_trace_in_the_edges(make, pantry_edges, run):
    def features(edges):
        ontology = make(edges)
        meanings = Meanings(ontology, name_vectors(ontology, Encoder(run), run))
        wording = Wording(ontology, finder_for(ontology, run).lexicon.index, run)
        names = list(ontology.live)
        hidden = np.array([names.index("goat cheese")])
        rest = Hierarchy(stated_edges(ontology), wording, meanings, hidden)
        meaning = meanings.cosines(meanings.of_labels(hidden))
        return shortlists(
            Labels.of(["goat cheese"]), meaning, ~rest.visible[:, None], wording, rest, names
        ).features

    assert np.array_equal(features(pantry_edges), features(pantry_edges | {"goat cheese": ["drink"]}))


def test_an_implied_edge_teaches_nothing(place, make, pantry, pantry_edges):
    redundant = make({label: [*up, "food"] if up else [] for label, up in pantry_edges.items()})
    assert place(["yogurt", "leek"], redundant) == place(["yogurt", "leek"], pantry)


def test_cached_and_cold_agree_and_only_new_labels_cost_work(pantry, tmp_path):
    stages = []

    def placed(labels, cache):
        stages.clear()
        run = Run(cache, lambda stage, done, total: stages.append(stage))
        return place_labels(labels, pantry, Encoder(run), run)

    cache = Cache(tmp_path)
    cold = placed(["leek", "sour cream"], Cache(None))
    assert placed(["leek"], cache) == cold[:1]
    assert placed(["leek", "sour cream"], cache) == cold
    assert set(stages) == {"Encoding", "Placing"}
    assert placed(["leek", "sour cream"], Cache(tmp_path)) == cold
    assert "Placing" not in stages


def test_after_an_edit_it_places_as_a_fresh_run_does(make, pantry, pantry_edges):
    def placed(ontology, cache):
        return place_labels(["leek", "sour milk", "quince juice"], ontology, Encoder(Run(cache)), Run(cache))

    edited, cache = make(pantry_edges | {"ayran": ["drink"]}), Cache(None)
    placed(make(pantry_edges | {"quince": ["fruit"]}), cache)
    assert placed(edited, cache) == placed(edited, Cache(None)) != placed(pantry, cache)


def test_neither_the_other_labels_nor_the_size_of_a_block_matter(pantry, monkeypatch):
    def placed(labels):
        run = Run(Cache(None))
        return place_labels(labels, pantry, Encoder(run), run)

    labels = ["leek", "sour cream", "pear juice", "cheese", "buttermilk", "tea cake of the day"]
    together = placed(labels)
    assert [placed([label])[0] for label in labels] == together
    # One label at a time, as for an ontology of millions.
    monkeypatch.setattr("ontogap.suggestion.parents.features._CELLS_PER_BLOCK", 1)
    monkeypatch.setattr("ontogap.suggestion.parents.meanings._STEP", 4)
    assert placed(labels) == together


def test_two_classes_are_enough(place, make):
    [[best, _]] = place(["sour cream"], make({"food": [], "cream": ["food"]}))
    assert best.iri == "cream"
    assert best.confidence > 0.6


def test_every_process_gives_the_same(examples):
    command = [sys.executable, "-m", "ontogap", "place", examples / "garden.ttl", "leek", "kale", "dibber"]
    command += ["--corpus", examples / "texts", "--no-cache", "--format", "json"]
    first, second = (subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": n}) for n in "12")
    assert first == second


TERMS = st.lists(st.sampled_from(["red", "tea", "cup", "cakes"]), min_size=1, max_size=3).map(" ".join)


@settings(max_examples=40)
@given(st.data())
def test_any_graph_gives_lawful_parents(make, data):
    names = data.draw(st.lists(TERMS, min_size=1, max_size=8, unique=True))
    ontology = make({name: data.draw(st.lists(st.sampled_from(names), max_size=2)) for name in names})
    labels = data.draw(st.lists(TERMS, min_size=1, max_size=6))
    said = data.draw(
        st.lists(st.tuples(st.sampled_from(labels), st.sampled_from(labels + names)), max_size=8)
    )
    corpus = texts(" ".join(f"The {narrower} is a {broader}." for narrower, broader in said))
    under = data.draw(st.none() | st.sampled_from(names))
    run = Run.start()

    placed = place_labels(
        labels, ontology, Encoder(run), run, corpus=corpus, under=under, among_themselves=True
    )

    for label, parents in zip(labels, placed, strict=True):
        existing = set(iris(parents)) - {None}
        confidences = [parent.confidence for parent in parents]
        assert existing or label in names or finder_for(ontology, run).recognise(label)
        assert confidences == sorted(confidences, reverse=True)
        assert all(0 <= confidence <= 1 for confidence in confidences)
        assert sum(confidences) <= 1.005
        assert all(parent.reason for parent in parents)
        if under:
            assert existing <= {under, *ontology.descendants(under)}
        if label in names:
            assert not existing & {label, *ontology.descendants(label)}
    new_parents = {
        label: [p.label for p in ps if not p.iri] for label, ps in zip(labels, placed, strict=True)
    }
    TopologicalSorter(new_parents).prepare()
