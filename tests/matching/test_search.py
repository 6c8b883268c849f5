import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontogap.matching import search as module
from ontogap.matching.lexical import lexical_score
from ontogap.matching.search import Best, Strings, score_pair, search
from ontogap.matching.table import VectorTable
from ontogap.matching.word_rows import WordRows
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("melitus", "mellitus", 0.93),
        ("diabetis", "diabetes", 0.88),
        ("melitus", "diabetes", 0.40),
        ("melitus diabetis", "diabetes mellitus", 0.79),
        ("diabetes type I", "diabetes mellitus", 0.39),
    ],
)
def test_the_papers_worked_examples(first, second, expected):
    assert lexical_score(first.split(), second.split(), 0.25) == pytest.approx(expected, abs=0.0051)


def test_breaks_in_order_are_divided_by_the_larger_count():
    assert lexical_score(["bed", "seed"], ["seed", "bed", "x", "y"], 0.25) == 2 / 4 * (1 - 0.25 / 4)


def test_a_word_in_between_breaks_the_order():
    assert lexical_score(["seed", "bed"], ["seed", "x", "bed"], 0.3) == pytest.approx(2 / 3 * 0.9)


forms = st.lists(st.text("abcé", min_size=1, max_size=4), max_size=5)
penalties = st.floats(0, 1)
weights = st.sampled_from([0.0, 1.0]) | st.floats(1e-3, 1e3)
scorings = st.builds(Scoring, alpha=weights, beta=weights, k=penalties).filter(lambda s: s.alpha + s.beta)


@given(forms, forms, penalties)
def test_the_lexical_score_is_symmetric_and_at_most_that_of_equal_phrases(first, second, k):
    first, second = first or [""], second or [""]
    assert 0 <= lexical_score(first, second, k) == lexical_score(second, first, k) <= 1
    assert lexical_score(first, first, k) == 1


@st.composite
def strings(draw, most):
    """With few distinct forms and vectors, so that ties are common."""
    chosen = draw(st.lists(forms, min_size=1, max_size=most))
    chosen += chosen[: draw(st.integers(0, 3))]
    pool = np.random.default_rng(draw(st.integers(0, 3))).normal(size=(draw(st.integers(1, 12)), 6))
    return Strings(WordRows.of(chosen), VectorTable.of(pool[np.arange(len(chosen)) % len(pool)]))


def all_pairs(queries, targets, scoring):
    for query, cosines in enumerate(targets.vectors.cosines(queries.vectors).T.tolist()):
        scored = (
            Best(*score_pair(queries.tokens(query), targets.tokens(row), cosine, scoring), row)
            for row, cosine in enumerate(cosines)
        )
        yield max(scored, key=lambda best: best.score)


@settings(max_examples=300)
@given(strings(12), strings(30), scorings, st.data())
def test_the_search_equals_all_pairs_scoring(queries, targets, scoring, data):
    with pytest.MonkeyPatch.context() as patch:
        for limit in (
            "_QUERIES_PER_BLOCK",
            "_TARGETS_PER_TILE",
            "_TARGETS_PER_SLAB",
            "_PAIRS_WAITING",
            "_SHORT",
        ):
            patch.setattr(module, limit, data.draw(st.sampled_from([1, 3, 100])))
        patch.setattr(module, "_PAIRS_BOUNDED_SINGLY", data.draw(st.sampled_from([0, 1])))
        expected = list(all_pairs(queries, targets, scoring))
        assert search(queries, targets, scoring, Run.start(False)) == expected
        assert search(queries, targets, scoring, Run.start(False), [b.score for b in expected]) == expected
