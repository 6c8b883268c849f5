from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ontogap.cache import Cache
from ontogap.corpus.model import Corpus, Document
from ontogap.matching.word_rows import WordRows
from ontogap.run import Run
from ontogap.suggestion.parents.bags import Bags
from ontogap.suggestion.parents.labels import Labels
from ontogap.suggestion.parents.links import BARRED, Links
from ontogap.suggestion.parents.rewrites import Rewrites
from ontogap.suggestion.parents.sayings import sayings_in
from ontogap.suggestion.parents.texts import Texts

WORDS = st.lists(st.sampled_from(["red", "tea", "cup", "cake"]), max_size=5)


def texts(*rows):
    return Texts(WordRows.of(rows))


def phrases(*rows):
    return texts(*rows).whole(np.arange(len(rows)))


@given(WORDS, WORDS, WORDS)
def test_joined_phrases_have_the_code_of_their_words_and_of_no_others(before, after, other):
    joined = phrases(before) + phrases(after)
    same, different = phrases(before + after, other).codes
    assert joined.codes[0] == same
    assert (same == different) == (before + after == other)


@given(st.lists(WORDS, min_size=1, max_size=6), st.sets(st.sampled_from(["red", "tea", "new"]), min_size=1))
def test_cosines_are_those_of_tf_idf(rows, query):
    uses = Counter(word for row in rows for word in set(row))

    def weight(words):
        return sum(np.log((len(rows) + 2) / (uses[word] + 1)) ** 2 for word in set(words))

    cosines = Bags(*texts(*rows).words(), len(rows)).cosines(*texts(query).words(), 1)
    expected = [weight(query & set(row)) / (weight(query) * weight(row) or 1) ** 0.5 for row in rows]
    assert cosines[:, 0] == pytest.approx(expected, abs=1e-5)


SCORES = st.sampled_from([BARRED, -0.5, 0.25, 0.5, 0.75])


@given(arrays(np.float32, st.tuples(st.integers(1, 90), st.just(2)), elements=SCORES), st.integers(1, 3))
def test_the_highest_are_those_of_a_full_sort(scores, count):
    links = Links.highest(scores, count)
    for label, column in enumerate(scores.T):
        best = [row for row in np.argsort(-column, kind="stable")[:count] if column[row] > BARRED]
        assert links.row[links.label == label].tolist() == best


@pytest.mark.parametrize(
    ("label", "heads"),
    [
        ("cream", []),
        ("very sour creams", ["sour cream", "cream"]),
        ("basal cell of skin", ["cell of skin", "basal cell", "cell"]),
        ("hair cell type 2", ["cell type 2", "hair cell", "cell"]),
        ("lime (fruit)", ["lime"]),
        ("", []),
    ],
)
def test_heads(label, heads):
    assert Labels.of(["first", label, "last"]).keys_of_heads() == [[], heads, []]


def test_rewrites_are_counted_along_edges():
    names = ["fat synthesis", "fat metabolism", "wax synthesis", "wax metabolism", "wax synthesis site"]
    rewrites = Rewrites(texts(*map(str.split, names)), np.array([0, 2, 4]), np.array([1, 3, 2]))
    which, new, counts = rewrites.of(phrases(["synthesis"], ["fat"], ["site"]))
    assert (which.tolist(), counts.tolist()) == ([0, 2], [2, 1])
    assert np.array_equal(new.codes, phrases(["metabolism"], []).codes)


def test_what_is_said_again_takes_no_more_room():
    text = "Kale is a brassica. Sow onions, garlic and leeks."
    corpus = Corpus("test", [Document(str(number), f"{text} {number}") for number in range(20)])
    statements, lists = sayings_in(corpus, Run(Cache(None)))
    assert len(statements["kale"]["brassica"]) == 3
    assert lists == {("sow onion", "garlic", "leek"): 20}
