import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogap.corpus.abbreviations import defined_abbreviations
from ontogap.corpus.normalise import normalise, singular


@pytest.mark.parametrize(
    "spellings",
    [
        ["seed tray", "Seed-trays", "seed\u00a0tray", "SEED TRAYS", "seed_tray", "seed\r\n tray"],
        ["shepherd's purse", "shepherd’s purse", "shepherds purse", "Shepherds' purses"],
        ["rust type 2", "rust type II", "rust type ii", "rust type2"],
        ["type 1", "Type I", "type i"],
        ["class 5", "class V"],
        ["2nd early", "second early"],
        ["leaf mould", "leaf mold"],
        ["fertiliser colour", "fertilizer color"],
        ["haem sulphate fibres", "hem sulfate fiber"],
        ["labelled", "labeled"],
        ["café", "cafe", "cafe\u0301"],
        ["β-carotene", "beta carotene"],
        ["non-native", "nonnative", "non\u2011native"],
        ["polytunnel", "poly\u00adtunnel"],
        ["LED", "LEDs", "LED's"],
        ["leaf", "LEAVES"],
    ],
)
def test_spellings_share_a_key(spellings):
    assert len(set(map(normalise, spellings))) == 1


@pytest.mark.parametrize(
    "terms",
    [
        ["type I", "type II", "type"],
        ["vitamin A", "vitamin B", "vitamin"],
        ["CAN", "can"],
        ["C", "C++", "C#"],
        ["(+)-menthol", "(-)-menthol", "menthol"],
        ["chromosome X", "chromosome 10"],
        ["plant pot", "pot plant"],
        ["flour", "flor"],
        ["goods", "good"],
        ["embryo", "embryonic"],
    ],
)
def test_different_terms_keep_different_keys(terms):
    assert len(set(map(normalise, terms))) == len(terms)


@pytest.mark.parametrize(
    "pair",
    """leaves>leaf Leaves>Leaf larvae>larva vases>vase mosses>moss knives>knife olives>olive berries>berry
    cookies>cookie pies>pie tomatoes>tomato hoes>hoe cloches>cloche beeches>beech headaches>headache boxes>box
    radishes>radish viruses>virus houses>house diseases>disease analyses>analysis doses>dose lenses>lens
    fungi>fungus nuclei>nucleus bacteria>bacterium cortices>cortex Mice>Mouse women>woman children>child
    feet>foot mRNAs>mRNA LEDs>LED plateaus>plateau""".split(),  # noqa: SIM905
)
def test_singular_is_a_real_spelling(pair):
    plural, one = pair.split(">")
    assert singular(plural) == one
    assert singular(one) == one


@pytest.mark.parametrize(
    "word",
    ["data", "species", "diabetes", "pancreas", "asparagus", "iris", "begonia", "broccoli", "AIDS", ""],
)
def test_what_is_no_plural_stays(word):
    assert singular(word) == word


@given(st.text())
def test_a_key_is_words_with_single_spaces(text):
    key = normalise(text)
    assert key == " ".join(key.split())
    assert normalise(f" {text}\n") == key


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Try integrated pest management (IPM) first.", [("IPM", "integrated pest management")]),
        ("Spread some farmyard manure (FYM; see below).", [("FYM", "farmyard manure")]),
        ("Use light-emitting diodes (LEDs).", [("LEDs", "light-emitting diodes")]),
        ("It has blossom end\r\nrot (BER).", [("BER", "blossom end\r\nrot")]),
        ("Sow in spring (March) or later (2024).", []),
        ("It is bad. End rot (BER) follows.", []),
    ],
)
def test_abbreviations_are_read_with_their_offsets(text, expected):
    found = defined_abbreviations(text)
    assert [(short, long) for short, long, _, _ in found] == expected
    assert all(text[start:end] == long for _, long, start, end in found)


@pytest.mark.parametrize(
    ("british", "american"), [("tyres", "tire"), ("Plough", "plow"), ("yoghurt", "yogurt")]
)
def test_irregular_british_spellings(british, american):
    assert normalise(british) == normalise(american)
