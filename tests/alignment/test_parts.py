"""The solvers and the repair, each against a plainer way to the same answer."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import LinearConstraint, minimize

from ontogap import align
from ontogap.alignment import oscar
from ontogap.alignment.arrays import crossed
from ontogap.alignment.repair import Merger
from ontogap.alignment.sides import class_side
from ontogap.alignment.transr import Embedding
from ontogap.alignment.verdicts import plateau
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.model import Ontology, OntologyClass


@pytest.mark.parametrize(("l1", "l2"), [(0.5, 0), (0.5, 1), (8, 3)])
def test_oscar_equals_a_general_convex_solver(l1, l2):
    chance, size = np.random.default_rng(1), 5
    features = chance.normal(size=(30, size))
    features[:, 1] = features[:, 0] + 0.05 * features[:, 1]
    targets = features @ [1, 1, -2, 0, 0] + 0.1 * chance.normal(size=30)
    # One more variable bounds each magnitude, and one each pair's greater magnitude.
    groups = [*combinations(range(size), 1), *combinations(range(size), 2)]
    unit, prices = np.eye(size + len(groups)), np.array([l1 if len(g) == 1 else l2 for g in groups])
    bounds = [unit[size + n] + sign * unit[i] for n, g in enumerate(groups) for i in g for sign in (1, -1)]
    general = minimize(
        lambda x: np.sum((features @ x[:size] - targets) ** 2) / 2 + prices @ x[size:],
        np.zeros(len(unit)),
        constraints=LinearConstraint(np.array(bounds), lb=0),
        options={"ftol": 1e-12, "maxiter": 1000},
    )
    weights = oscar.solve(features, targets, l1, l2, epsilon=1e-9)
    assert weights == pytest.approx(general.x[:size], abs=1e-3)
    if l2 == 3:
        assert weights[0] == pytest.approx(weights[1]) and weights[4] == 0


def test_the_threshold_is_where_the_count_levels_off():
    scores = np.concatenate([np.linspace(0.2, 0.595, 300), np.linspace(0.8, 1, 100)])
    assert plateau(scores) == pytest.approx(0.6)


def test_embeddings_pair_classes_by_their_seeded_neighbours(ontology, run):
    classes = ", ".join(f"Top{n}, " + ", ".join(f"Low{n}x{m} < Top{n}" for m in range(6)) for n in range(5))
    first, second = (class_side(load_ontology(ontology(name, classes), run)) for name in "ab")
    tops = [n for n, iri in enumerate(first.iris) if "Top" in iri]
    embedding = Embedding(first, second)
    embedding.train([(n, n) for n in range(len(first.iris)) if n not in tops], [], 100, run)
    cosines = embedding.cosines(np.array([(a, b) for a in tops for b in tops]).T).reshape(5, 5)
    assert cosines.argmax(axis=1).tolist() == [0, 1, 2, 3, 4]


NODES = st.integers(0, 5)
EDGES = st.lists(st.tuples(NODES, NODES), max_size=6)


def made(name, parents, disjoint):
    disjoint = {pair for a, b in disjoint if a != b for pair in ((a, b), (b, a))}
    classes = [
        OntologyClass(
            f"{name}{n}",
            parents=tuple(f"{name}{b}" for a, b in parents if a == n and b < a),
            disjoint_with=tuple(f"{name}{b}" for a, b in disjoint if a == n),
        )
        for n in range(6)
    ]
    return Ontology(name, name, {entry.iri: entry for entry in classes})


def clashes(classes, pairs):
    found = set()
    for iri in classes:
        above = [iri]
        for node in above:
            equal = [b for pair in pairs for a, b in (pair, pair[::-1]) if a == node]
            above += [up for up in {*classes[node].parents, *equal} if up not in above]
        found |= {(iri, node) for node in above if set(classes[node].disjoint_with) & set(above)}
    return found


@given(EDGES, EDGES, EDGES, EDGES, EDGES)
def test_a_pair_is_refused_just_when_it_adds_a_clash(parents, disjoint, other_parents, other_disjoint, pairs):
    first, second = made("a", parents, disjoint[:2]), made("b", other_parents, other_disjoint[:2])
    merger, classes, joined = Merger(first, second), {**first.classes, **second.classes}, []
    for a, b in pairs:
        pair = f"a{a}", f"b{b}"
        is_harmless = clashes(classes, [*joined, pair]) == clashes(classes, joined)
        assert (merger.join(*pair, are_classes=True) is None) == is_harmless
        joined += [pair] * is_harmless


@given(st.lists(st.tuples(NODES, NODES)))
def test_crossing_groups_gives_every_pair_of_their_members(sizes):
    found = crossed(*np.array(sizes, np.intp).reshape(-1, 2).T)
    expected = [(n, a, b) for n, size in enumerate(sizes) for a in range(size[0]) for b in range(size[1])]
    assert list(zip(*found, strict=True)) == expected


def test_a_class_lies_above_another_by_its_shortest_path_of_up_to_three_steps(ontology, run):
    side = class_side(load_ontology(ontology("a", "A, B < A, C < B, D < C, E < D"), run))
    side.broader[3].append(0)
    assert side.above.toarray()[3:].tolist() == [[1, 2, 1, 0, 0], [2, 3, 2, 1, 0]]


def test_a_cached_alignment_heeds_every_option(ontology, tmp_path):
    first, second = ontology("a", "Kale, Leek, Crop"), ontology("b", "Kale, Porrum, Crop")
    third = tmp_path / "third.obo"
    third.write_text('[Term]\nid: T:1\nname: leek\nsynonym: "porrum" EXACT []\n')
    choices = [{}, {"method": "sparse"}, {"similar_to": "kale"}, {"background": third}]
    for options in 2 * [*choices, {"examples": [("leek", "crop")]}]:
        assert align(first, second, **options) == align(first, second, **options, cache=False)
