"""Faults that users have reported of other tools that match text to classes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogap.annotation.finder import finder_for
from ontogap.corpus.normalise import normalise
from ontogap.ontology.model import Name, OntologyClass


@pytest.mark.parametrize(("replaced_by", "expected"), [(("frame",), [("frame", "replaced")]), ((), [])])
def test_an_obsolete_class_gives_way_to_its_replacement(ontology_of, mentions_in, run, replaced_by, expected):
    names = (Name("obsolete warm bed"), Name("hotbed", "exact"))
    ontology = ontology_of("frame", OntologyClass("old", names, deprecated=True, replaced_by=replaced_by))
    assert [(found.iri, found.how) for found in mentions_in(ontology, "a hotbed")] == expected
    assert finder_for(ontology, run).is_taken("hotbed")
    assert finder_for(ontology, run).is_taken("warm beds")


def test_nothing_matches_inside_a_word(marked):
    assert marked(["ash", "pea", "NPK"], "Wash the pears, pea2, 3ash and NPK-20.") == []


@pytest.mark.parametrize("gap", [" ", "-", "\u2011", "\u2013"])
def test_hyphens_are_spaces(marked, gap):
    text = f"root{gap}knot nematode"
    assert marked(["root-knot nematode", "root"], text) == [(text, "root-knot nematode", "label")]


@pytest.mark.parametrize("gap", ["  ", "\u00a0", "\n", "\r\n"])
def test_any_space_joins_words(marked, gap):
    assert marked(["seed tray"], f"A seed{gap}tray.") == [(f"seed{gap}tray", "seed tray", "label")]


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", ". ", ", ", " (", " - "])
def test_punctuation_and_blank_lines_part_words(marked, gap):
    assert marked(["seed tray"], f"A seed{gap}tray.") == []


def test_plurals(marked):
    labels = ["vase", "moss", "leaf", "larva"]
    assert [iri for _, iri, _ in marked(labels, "vases, mosses, leaves, larvae")] == labels


def test_an_acronym_needs_its_capitals(ontology_of, mentions_in):
    found = mentions_in(ontology_of("calcium ammonium nitrate|CAN"), "You can spread CAN.")
    assert [(start, end) for start, end, *_ in found] == [(15, 18)]


def test_numbered_terms(marked):
    labels = ["leaf rust type 1", "leaf rust type 2"]
    assert marked(labels, "leaf rust type II") == [("leaf rust type II", "leaf rust type 2", "label")]
    assert marked(labels, "leaf rust type 3") == []


@pytest.mark.parametrize("text", ["shepherd’s purse", "shepherds purse"])
def test_apostrophes(marked, text):
    assert marked(["shepherd's purse"], text) == [(text, "shepherd's purse", "label")]


def test_only_what_matches_is_kept_from_suggestion(ontology_of, run):
    labels = ["root-knot nematode", "moss", "larva", "leaf rust type 2", "shepherd's purse"]
    finder = finder_for(ontology_of(*labels), run)
    phrases = ["root\u2013knot nematode", "mosses", "larvae", "leaf rust type II", "shepherds purse"]
    assert all(map(finder.is_taken, phrases))
    assert not finder.is_taken("leaf rust type 3")


@pytest.mark.parametrize(
    ("text", "span"),
    [("Ça va. 🌱 A fern grows.", (11, 15)), ("Rain fell.  \r\n\r\nA fern grew.", (18, 22))],
)
def test_offsets_count_code_points_from_the_start(ontology_of, mentions_in, text, span):
    assert [found[:2] for found in mentions_in(ontology_of("fern"), text)] == [span]


def test_a_long_line_loses_and_doubles_nothing(ontology_of, mentions_in):
    sentence = "A seed tray is here. "
    found = mentions_in(ontology_of("seed tray"), sentence * 60_000)
    assert [mention[:2] for mention in found] == [
        (at + 2, at + 11) for at in range(0, 1_260_000, len(sentence))
    ]


def test_offsets_hold_over_ten_million_characters(ontology_of, mentions_in):
    passage = "🌱 Sow it in a seed\r\ntray." + " Chrysanthemums overwinter unpredictably." * 24 + "\r\n"
    text = passage * 10_000
    found = mentions_in(ontology_of("seed tray"), text)
    assert len(text) > 10_000_000
    assert [text[start:end] for start, end, *_ in found] == ["seed\r\ntray"] * 10_000


PLANTED = {"fern": "fern", "Seed\r\ntrays": "seed tray", "Cafe\u0301s": "café", "β-carotene": "beta carotene"}
NOISE = st.text(
    st.sampled_from("🌱👩\u200d🌾İßﬁ漢x9'’-()\r\n\t \u00a0\u0301\u2028") | st.characters(), max_size=12
)


@given(st.lists(st.tuples(NOISE, st.sampled_from(sorted(PLANTED))), max_size=8))
def test_the_span_is_always_the_mention(ontology_of, mentions_in, pieces):
    text, planted = "", set()
    for noise, words in pieces:
        text += f"{noise}; "
        planted.add((len(text), len(text) + len(words), PLANTED[words]))
        text += f"{words} ;"
    found = mentions_in(ontology_of(*PLANTED.values()), text)
    assert planted <= {mention[:3] for mention in found}
    assert all(normalise(text[start:end]) == normalise(iri) for start, end, iri, _, _ in found)
