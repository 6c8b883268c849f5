import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontogap.cache import Cache, digest
from ontogap.matching.direct import best_names
from ontogap.ontology.model import Name, Ontology, OntologyClass
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring

NAMES = ["pond", "ponds", "Pond", "pond weed", "weed", "lake", "reed bed", "bed reed", "frog", "?"]
PHRASES = ["pond", "garden pond", "weeds", "reed beds", "toad", "bed of reeds"]


def ontology(names, iri="urn:ponds"):
    classes = {key: OntologyClass(key, tuple(map(Name, names[key]))) for key in sorted(names)}
    return Ontology("ponds", digest(repr(classes)), classes, iri=iri)


versions = st.dictionaries(
    st.sampled_from("abcde"), st.lists(st.sampled_from(NAMES), min_size=1, max_size=2), min_size=1
)
phrases = st.lists(st.sampled_from(PHRASES), min_size=1, unique=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("edits")


@settings(max_examples=20)
@given(st.lists(st.tuples(versions, phrases), min_size=2, max_size=4), st.sampled_from([0.0, 1.0]))
def test_after_any_edits_the_result_is_a_fresh_runs(folder, steps, beta):
    scoring, session = Scoring(beta=beta), Run.start(False)
    for names, some in steps:
        fresh = best_names(some, ontology(names), scoring, Run.start(False))
        assert best_names(some, ontology(names), scoring, Run(Cache(folder))) == fresh
        assert best_names(some, ontology(names), scoring, session) == fresh


def test_a_tie_goes_to_the_first_iri_whichever_came_first():
    run, lexical = Run.start(False), Scoring(beta=0)
    for names, winner in [
        ({"b": ["pond"]}, "b"),
        ({"b": ["pond"], "c": ["Pond"]}, "b"),
        ({"a": ["ponds"], "b": ["pond"]}, "a"),
    ]:
        assert best_names(["pond"], ontology(names), lexical, run)[0].iri == winner


@pytest.mark.parametrize(
    ("names", "searches"),
    [
        ({"a": ["pond"], "b": ["reed bed"], "c": ["?"]}, 0),
        ({"a": ["pond"], "b": ["reed bed"]}, 0),
        ({"a": ["pond"], "b": ["reed bed"], "d": ["frog"]}, 1),
        ({"a": ["pond"], "d": ["frog"]}, 2),
    ],
    ids=["unchanged", "a loser removed", "one added", "a winner replaced"],
)
def test_a_later_process_searches_only_what_changed(tmp_path, names, searches):
    some, started = ["pond", "reed beds"], []
    best_names(
        some, ontology({"a": ["pond"], "b": ["reed bed"], "c": ["?"]}), Scoring(), Run(Cache(tmp_path))
    )
    best_names(some, ontology(names), Scoring(), Run(Cache(tmp_path), lambda *step: started.append(step[:2])))
    assert started.count(("Scoring phrases", 0)) == searches
