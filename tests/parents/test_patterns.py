import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogap.corpus.patterns import defining_sentence, enumerations, statements


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Pests such as slugs and vine weevils eat roots.", [("slugs", "Pests"), ("vine weevils", "Pests")]),
        ("We grow herbs (e.g., thyme).", [("thyme", "grow herbs")]),
        ("Slugs, snails and other pests hide.", [("snails", "pests"), ("Slugs", "pests")]),
        ("A cloche is a small cover used in spring.", [("cloche", "small cover")]),
        ("Vitamin A is a nutrient.", [("Vitamin A", "nutrient")]),
        ("Blossom end rot (BER) is a disorder.", [("Blossom end rot", "disorder")]),
        ("Try the mooli, a kind of radish.", [("mooli", "radish")]),
        ("Leeks are a type of allium.", [("Leeks", "allium")]),
        ("‘tenant’ means a person occupied in gardening;", [("tenant", "person")]),
        ("The skin of a grape is a membrane.", []),
        ("Kale is not a root crop.", []),
        ("Pests\n\nsuch as slugs", []),
    ],
)
def test_statements(text, pairs):
    assert [(found.narrower, found.broader) for found in statements(text)] == pairs


def test_including_may_name_a_part():
    found = statements("The flower, including petals. Tools such as hoes.")
    assert [statement.may_be_part for statement in found] == [True, False]


def test_enumerations():
    text = "Of the onions, garlic, and spring leeks grow best. Rain fell, and we left. Salt and pepper."
    assert list(enumerations(text)) == [["onions", "garlic", "spring leeks"]]


@pytest.mark.parametrize(
    ("before", "sentence", "term", "strength"),
    [
        ("(3) It ends;\n", "‘plot holder’ means any tenant;", "plot holder", 4),
        ("It froze. ", "Tilth is defined as crumbly soil, e.g. Loam.", "Tilth", 4),
        ("Covers\n", "A cloche (or bell) is a small\ncover.", "cloche", 3),
        ("", "The mooli, a kind of radish, is long.", "mooli", 2),
        ("Look! ", "The pale stem is called the shank.", "shank", 1),
    ],
)
def test_defining_sentences(before, sentence, term, strength):
    text = f"{before}{sentence}\nMore follows."
    start = text.index(term)
    found = defining_sentence(text, start, start + len(term))
    assert (found.strength, text[found.start : found.end]) == (strength, sentence)


@pytest.mark.parametrize(
    "text",
    [
        "The skin of the grape is a membrane.",
        "The seedless grape is a sport.",
        "‘seedless grape’ means a sport.",
        "The grape is a great snack.",
        "It is called grape juice.",
    ],
)
def test_sentences_that_define_something_else(text):
    assert defining_sentence(text, text.index("grape"), text.index("grape") + 5) is None


PIECES = [
    "a ",
    "A ",
    "kale",
    " is a ",
    " such as ",
    ", ",
    " and ",
    "other ",
    ". ",
    "\n",
    "(",
    ")",
    "’ means ",
    "‘",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_quotes_and_sentences_come_from_the_text(text):
    for statement in statements(text):
        assert statement.quote in " ".join(text.split())
    assert all(len(phrases) > 2 for phrases in enumerations(text))
    if (start := text.find("kale")) >= 0 and (found := defining_sentence(text, start, start + 4)):
        assert found.start <= start < start + 4 <= found.end <= len(text)
