import pytest

import ontogap
from ontogap import Document
from ontogap.annotation.agreement import NO_CLASS, token_accuracy


def test_a_near_class_earns_jaccard_credit_only(plot):
    rows = [(0, 6, "potato"), (11, 15, "tomato"), (20, 24, "potato")]
    table = "document\tstart\tend\tiri\n" + "".join(f"a\t{a}\t{b}\t{label}\n" for a, b, label in rows)
    text = Document("a", "potato and leek and spud and crop")
    accuracy = ontogap.annotate(plot.ontology, [text], gold=Document("gold.tsv", table)).accuracy
    assert accuracy.tokens.f1 == pytest.approx(2 * 1 / (3 + 3))
    assert accuracy.tokens.jaccard == pytest.approx((1 + 1 / 3 + 0 + 0) / 4)
    assert accuracy.top_two is None


def test_the_better_of_two_guesses_counts():
    labelled = {1: {"a"}, 2: {"a"}, 3: {"a"}, 6: {"a"}}
    guessed = {1: ["b", "a"], 2: [NO_CLASS, "a"], 3: ["b", NO_CLASS], 4: ["a", NO_CLASS], 5: ["a", "b"]}
    guessed[6] = [NO_CLASS, "b"]
    figures = token_accuracy(labelled, guessed, lambda one, other: 1 if one == other else 0.5)
    assert figures.f1 == pytest.approx(2 * 2 / (4 + 4))
    assert figures.jaccard == pytest.approx((1 + 1 + 0.5 + 0 + 0.5) / 5)
