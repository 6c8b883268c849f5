import math

import numpy as np
import pytest
from scipy.stats import ranksums

from ontogap.api.coverage import coverage
from ontogap.api.matches import matches
from ontogap.corpus.loading import load_corpus
from ontogap.corpus.model import Document
from ontogap.errors import InputError
from ontogap.measurement.comparison import holm
from ontogap.measurement.figures import measure
from ontogap.measurement.unrelated import unrelated_phrases, unrelated_scores
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.model import Ontology, OntologyClass
from ontogap_client.records.coverage import PhraseCount
from ontogap_client.records.scoring import Scoring


def test_the_three_figures(ponds, texts, run):
    [result] = coverage(ponds, texts).ontologies
    scores = [match.score for match in matches(ponds, texts).text2class]
    ontology = load_ontology(ponds, run)
    assert (result.source, result.classes, result.phrases, result.mentions) == (ponds, 6, 6, 10)
    assert result.covered == 0.7
    assert (result.score, result.deviation) == pytest.approx((np.mean(scores), np.std(scores)), abs=1e-5)
    assert result.fit == pytest.approx(
        result.score - unrelated_scores(ontology, Scoring(), run).mean(), abs=1e-5
    )
    assert (sum(result.histogram), sum(result.unrelated_histogram)) == (6, len(unrelated_phrases()))
    assert vars(measure(ontology, load_corpus(texts, run), Scoring(), run)).items() <= vars(result).items()


def test_the_intervals(ponds, texts):
    [result] = coverage(ponds, texts).ontologies
    assert result.score_interval.high - result.score == pytest.approx(
        1.96 * result.deviation / 5**0.5, abs=1e-4
    )
    assert result.fit - result.fit_interval.low > result.score - result.score_interval.low
    # Wilson's, for 70% of 100/22 independent mentions.
    assert vars(result.covered_interval) == pytest.approx({"low": 0.285, "high": 0.932}, abs=1e-3)


def test_a_single_phrase_has_wide_but_finite_intervals(ponds, engines):
    report = coverage([ponds, ponds, engines], [Document("a", "The pond froze.")])
    best = report.ontologies[0]
    assert (best.covered, best.score, best.deviation) == (1, pytest.approx(1), 0)
    assert 0 <= best.score_interval.low < 0.1
    assert len({ontology.source for ontology in report.ontologies}) == 3
    assert all(0 <= test.p <= test.adjusted_p <= 1 for test in report.tests)


def test_a_cached_run_equals_a_cold_one(ponds, edited_ponds, texts):
    options = {"details": True, "previous": edited_ponds}
    cold = coverage(ponds, texts, cache=False, **options)
    assert coverage(ponds, texts, **options) == coverage(ponds, texts, **options) == cold


def test_the_weights_change_the_score(ponds, texts):
    for match in matches(ponds, texts, scoring=Scoring(alpha=3, beta=1)).text2class:
        assert match.score == pytest.approx((3 * match.lexical + match.semantic) / 4, abs=1e-5)


def test_ontologies_are_ranked_by_fit_and_tested(ponds, engines, texts):
    report = coverage([engines, ponds], texts)
    assert [ontology.source for ontology in report.ontologies] == [ponds, engines]
    assert [(t.first, t.second, t.figure) for t in report.tests] == [
        (ponds, engines, f) for f in ("fit", "score")
    ]
    first, second = ([match.score for match in matches(o, texts).text2class] for o in (ponds, engines))
    signs = [np.sign(a - b) for a in first for b in second]
    assert report.tests[1].effect == pytest.approx(np.mean(signs), abs=0.06)
    assert report.tests[1].p == pytest.approx(ranksums(first, second).pvalue, abs=0.08)


def test_holms_correction():
    assert holm(np.array([0.04, 0.01, 0.03, 0.6])).tolist() == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_the_best_combination_leaves_out_what_adds_nothing(ponds, engines, write_ontology, texts):
    frogs = write_ontology("frogs", {"Frog": ("frog", None)})
    combination = coverage([frogs, engines, ponds], texts).combination
    assert [(member.source, member.covered) for member in combination.members] == [
        (ponds, 0.7),
        (engines, 0.1),
    ]
    assert combination.covered == 0.8
    assert combination.score == pytest.approx(sum(member.score for member in combination.members), abs=1e-5)


def test_the_best_combination_need_not_hold_the_best_ontology(write_ontology, texts):
    groups = ["frog pond", "frog toad", "pond newt", "pump invoice"]
    paths = [write_ontology(g.replace(" ", ""), {word: (word, None) for word in g.split()}) for g in groups]
    combination = coverage(paths, texts).combination
    assert ({member.source for member in combination.members}, combination.covered) == (set(paths[1:]), 1)


def test_details(ponds, texts):
    details = coverage(ponds, texts, details=True).ontologies[0].details
    animal, habitat = details.branches
    assert (animal.label, animal.classes, animal.mentioned_classes) == ("animal", 3, 2)
    assert (animal.covered_mentions, animal.covered) == (4, 0.8)
    assert animal.uncovered == [PhraseCount(phrase="toad", count=1)]
    assert (habitat.label, habitat.covered_mentions, habitat.uncovered) == ("habitat", 3, [])
    assert [(d.document, d.mentions, d.covered) for d in details.documents] == [
        ("repairs.txt", 3, 0.333333),
        ("spring.txt", 7, 0.857143),
    ]
    assert [entry.label for entry in details.unmentioned] == ["animal", "habitat", "marsh"]


def test_every_class_is_in_one_branch_despite_cycles_and_depth(write_ontology, texts):
    chain = {f"C{n}": (f"pond {n % 3}", f"C{n - 1}" if n else None) for n in range(1200)}
    cycle = {"Frog": ("frog", "Toad"), "Toad": ("toad", "Frog"), "Newt": ("newt", None)}
    [result] = coverage(write_ontology("tangled", chain | cycle), texts, details=True).ontologies
    branches = result.details.branches
    assert sum(branch.classes for branch in branches) == 1203
    assert sum(branch.covered_mentions for branch in branches) == round(result.covered * result.mentions)
    assert {branch.parent for branch in branches} <= {None, *(branch.iri for branch in branches)}
    assert len(branches) < 100


def test_the_difference_between_versions(ponds, edited_ponds, texts):
    change = coverage(edited_ponds, texts, previous=ponds).change
    assert (change.previous.covered, change.covered) == (0.7, -0.2)
    assert ([c.label for c in change.added], [c.label for c in change.removed]) == (["toad"], ["frog"])
    assert change.gained == [PhraseCount(phrase="toad", count=1)]
    assert change.lost == [PhraseCount(phrase="frog", count=3)]


def test_several_corpora_are_measured_together_and_singly(ponds, engines, texts):
    workshop = [Document("a", "The piston moves. The valves leak.")]
    report = coverage([ponds, engines], {"field": texts, "workshop": workshop})
    assert report.ontologies[0].mentions == 12
    assert [(c.corpus, c.ontologies[0].source) for c in report.corpora] == [
        ("field", ponds),
        ("workshop", engines),
    ]
    assert report.corpora[0].ontologies == coverage([ponds, engines], texts).ontologies


@pytest.mark.parametrize(
    "fields",
    [
        {"alpha": 0, "beta": 0},
        {"alpha": -1},
        {"beta": math.nan},
        {"alpha": math.inf},
        {"k": 2},
        {"method": "x"},
    ],
)
def test_a_scoring_that_means_nothing_is_refused(ponds, texts, fields):
    with pytest.raises(InputError, match=next(iter(fields)).replace("k", "K")):
        coverage(ponds, texts, scoring=Scoring(**fields))


def test_an_ontology_without_names_is_refused(texts):
    with pytest.raises(InputError, match="bare: no class in use has an English or untagged name"):
        coverage(Ontology("bare", "bare", {"urn:1": OntologyClass("urn:1")}), texts)


@pytest.mark.torch
@pytest.mark.parametrize("method", ["direct", "ocalm"])
def test_another_encoder_changes_only_the_semantic_score(ponds, texts, method):
    usual, other = (
        coverage(ponds, texts, scoring=Scoring(method=method, encoder=encoder)).ontologies[0]
        for encoder in (None, "sentence-transformers/paraphrase-MiniLM-L3-v2")
    )
    assert other.covered == usual.covered
    assert 0 < abs(other.score - usual.score) < 0.2
