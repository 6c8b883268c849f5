"""Wordings that name a class, and look-alikes that do not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogap.annotation.finder import finder_for
from ontogap.ontology.model import Individual, Name, OntologyClass, Property
from ontogap.run import Run

GARDEN = [
    "embryo",
    "fungus",
    "fin",
    "germination",
    "root development",
    "seedbed",
    "leaf mould",
    "tea cup",
    "whipped cream",
    "rust type 2",
    "blight, early",
    "fruit",
    "lime (fruit) < fruit",
    "fig (dried) < fruit",
    "powdery mildew|~mildew",
    "calcium ammonium nitrate|CAN|can",
    "raised bed|RB",
    "A frame",
    "vitamin A",
]
NAMED = [
    ("embryonic", "embryo", "derived"),
    ("fungal", "fungus", "derived"),
    ("germinated", "germination", "derived"),
    ("development of the roots", "root development", "reworded"),
    ("seed bed", "seedbed", "label"),
    ("leafmold", "leaf mould", "label"),
    ("type II rust", "rust type 2", "reworded"),
    ("early blight", "blight, early", "reworded"),
    ("limes", "lime (fruit)", "unqualified"),
    ("CAN", "calcium ammonium nitrate", "synonym"),
    ("FRUIT", "fruit", "label"),
]
UNNAMED = [
    "final",
    "cup of tea",
    "whipping cream",
    "fig",
    "mildew",
    "can",
    "FIN",
    "a frame",
    "vitamin",
    "bed",
]


@pytest.mark.parametrize(("phrase", "iri", "how"), NAMED)
def test_a_phrase_that_is_recognised_is_also_marked(ontology_of, marked, run, phrase, iri, how):
    assert finder_for(ontology_of(*GARDEN), run).recognise(phrase) == [iri]
    assert marked(GARDEN, f"Look: {phrase}.") == [(phrase, iri, how)]


@pytest.mark.parametrize("phrase", UNNAMED)
def test_a_look_alike_is_neither_taken_nor_marked(ontology_of, marked, run, phrase):
    assert not finder_for(ontology_of(*GARDEN), run).is_taken(phrase)
    assert marked(GARDEN, f"Look: {phrase}.") == []


@given(
    st.lists(st.sampled_from(" ".join([*GARDEN, "of the and ( )"]).replace("|", " ").split()), max_size=25)
)
def test_whatever_matches_by_wording_is_recognised(ontology_of, mentions_in, words):
    ontology, text = ontology_of(*GARDEN), " ".join(words)
    finder = finder_for(ontology, Run.start(cache=False))
    for start, end, iri, confidence, how in mentions_in(ontology, text):
        assert 0.5 <= confidence <= 1
        if how in ("label", "synonym", "reworded"):
            assert iri in finder.recognise(text[start:end])


@pytest.mark.parametrize(
    "label",
    [
        "control of loss of water",
        "late summer hard pruning of roses",
        "rot of garlic",
        "I beam",
        "C++",
        "2,4-D",
    ],
)
def test_a_label_is_found_as_it_is_written(marked, label):
    assert marked([label], f"See the {label} here.") == [(label, label, "label")]


def test_the_very_spelling_settles_a_tie(marked):
    assert [iri for _, iri, _ in marked(["phenol", "phenols"], "phenols, phenol")] == ["phenols", "phenol"]


def test_an_article_is_no_part_of_a_name(marked):
    assert [iri for _, iri, _ in marked(["soil|the soil", "soil test"], "the soil test")] == ["soil test"]


def test_a_heading_in_capitals(marked):
    assert marked(["seed tray"], "SEED TRAYS") == [("SEED TRAYS", "seed tray", "label")]


def test_other_entities_take_a_phrase_without_covering_it(ontology_of, run):
    ontology = ontology_of(
        OntologyClass("kale", (Name("kale"),), candidate=True),
        properties={"p": Property("p", "data", (Name("sowing depth"),))},
        individuals={"i": Individual("i", (Name("Kew"),))},
    )
    finder = finder_for(ontology, run)
    for phrase in ("kale", "sowing depths", "kew"):
        assert finder.is_taken(phrase)
        assert finder.recognise(phrase) == []


def test_a_label_comes_before_a_synonym(ontology_of, run):
    assert finder_for(ontology_of("calcium oxide|lime", "lime"), run).recognise("lime") == [
        "lime",
        "calcium oxide",
    ]


def test_an_ambiguous_name_goes_to_the_class_whose_kin_are_mentioned(marked):
    classes = ["additive", "calcium oxide|lime < additive", "citrus", "key lime|lime < citrus"]
    assert marked(classes, "Lime is a citrus.")[0][1] == "key lime"
    assert marked(classes, "Lime is an additive.")[0][1] == "calcium oxide"


def test_an_ontology_in_capitals_has_no_acronyms(marked):
    assert [iri for _, iri, _ in marked(["PEA", "SEED TRAY"], "peas in a seed tray")] == ["PEA", "SEED TRAY"]


def test_synonyms_teach_which_adjective_goes_with_a_noun(marked):
    classes = ["moon", *(f"moon {thing}|lunar {thing}" for thing in ("crater", "rock", "dust"))]
    assert marked(classes, "It is lunar.") == [("lunar", "moon", "derived")]
    assert marked(["moon"], "It is lunar.") == []


def test_an_everyday_adjective_needs_the_ontology_to_vouch_for_it(marked):
    assert marked(["nucleus: The seat of nuclear matter."], "nuclear") == [("nuclear", "nucleus", "derived")]
    assert marked(["nucleus"], "nuclear") == []


def test_an_adjective_takes_in_the_noun_for_its_kind(marked):
    assert marked(["tree", "conifer < tree"], "coniferous trees") == [
        ("coniferous trees", "conifer", "derived")
    ]


def test_a_possessive_is_left_out_and_a_bracket_is_closed(marked):
    assert [words for words, _, _ in marked(["fern", "iron(II)"], "a fern's iron(II)")] == [
        "fern",
        "iron(II)",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can fill a can, or two cans.", ["can", "cans"]),
        ("You should water with rain water.", ["water"]),
        ("On the other hand, use a hand.", ["hand"]),
        ("A perennial problem for a perennial.", ["perennial"]),
    ],
)
def test_a_common_word_is_not_marked_in_another_sense(marked, text, expected):
    found = marked(["can", "water", "hand", "perennial plant|perennial"], text)
    assert [words for words, _, _ in found] == expected


def test_doubtful_mentions_appear_at_a_lower_confidence(marked):
    assert marked(["can"], "You can.", min_confidence=0.3) == [("can", "can", "label")]


class TestAbbreviations:
    def test_one_that_the_document_defines(self, marked):
        found = marked(["blossom end rot"], "Blossom end rot (BER) spreads. BER is ugly.")
        assert [(words, how) for words, _, how in found] == [
            ("Blossom end rot", "label"),
            ("BER", "abbreviation"),
            ("BER", "abbreviation"),
        ]

    def test_one_inside_a_name(self, marked):
        found = marked(["slow release fertiliser"], "Slow release (SR) fertiliser lasts. Buy SR fertilizers.")
        assert [words for words, _, _ in found] == ["Slow release (SR) fertiliser", "SR fertilizers"]

    def test_another_document_can_define_it_unless_it_has_two_letters(self, marked):
        classes, first = ["farmyard manure", "bone meal"], "Use farmyard manure (FYM) and bone meal (BM)."
        assert marked(classes, first, "FYM or BM") == [("FYM", "farmyard manure", "abbreviation")]

    def test_the_documents_own_meaning_wins(self, marked):
        assert marked(["calcium ammonium nitrate|CAN"], "The controller area network (CAN) is a bus.") == []

    def test_a_two_letter_synonym_needs_its_class_in_the_document(self, marked):
        assert marked(["raised bed|RB"], "See RB.") == []
        assert marked(["raised bed|RB"], "A raised bed. See RB.")[1] == ("RB", "raised bed", "abbreviation")


class TestCoordination:
    def test_a_shared_head(self, marked):
        found = marked(["clay soil", "peat soil", "chalk soil"], "clay, peat and chalk soils")
        assert [(words, iri) for words, iri, _ in found] == [
            ("clay, peat and chalk soils", "clay soil"),
            ("peat and chalk soils", "peat soil"),
            ("chalk soils", "chalk soil"),
        ]

    def test_a_shared_beginning(self, marked):
        found = marked(["rust type 1", "rust type 2"], "rust types 1 and 2.")
        assert found[1] == ("rust types 1 and 2", "rust type 2", "coordinated")

    def test_a_conjunct_that_is_whole_by_itself(self, marked):
        found = marked(["butter", "butter oil", "olive oil"], "butter and olive oil")
        assert [iri for _, iri, _ in found] == ["butter", "olive oil"]


class TestShortForms:
    def test_a_noun_refers_back_to_its_full_name(self, marked):
        found = marked(["garden fork"], "A fork. Take a garden fork. Clean the fork, not the tuning fork.")
        assert [(words, how) for words, _, how in found] == [("garden fork", "label"), ("fork", "shortened")]

    def test_not_if_the_ontology_has_other_kinds(self, marked):
        assert len(marked(["garden fork", "hay fork"], "Take a garden fork. Clean the fork.")) == 1

    def test_not_if_the_corpus_has_other_kinds(self, marked):
        text = "A garden fork, a hay fork and another hay fork. Clean the fork."
        assert len(marked(["garden fork"], text)) == 1

    def test_a_longer_one_needs_the_missing_word_nearby(self, marked):
        assert marked(["tomato leaf curl"], "Tomatoes get leaf curl.") == [
            ("leaf curl", "tomato leaf curl", "shortened")
        ]
        assert marked(["tomato leaf curl"], "Peaches get leaf curl.") == []

    def test_a_head_that_the_ontologys_synonyms_drop(self, marked):
        taught = [f"{name} plant|{name}" for name in ("dahlia", "fuchsia", "salvia")]
        text = "Divide hostas. A hosta plant likes shade."
        assert marked([*taught, "hosta plant"], text)[0] == ("hostas", "hosta plant", "shortened")
        assert len(marked(["hosta plant"], text)) == 1

    def test_a_noun_of_action_that_the_ontology_uses_of_one_branch(self, marked):
        kinds = [f"{plant} propagation < plant propagation" for plant in ("fern", "rose", "vine", "moss")]
        found = marked(["plant propagation", *kinds], "Plant propagation. " * 3, "We propagated it.")
        assert found == [("propagated", "plant propagation", "shortened")]

    def test_a_participle_left_out(self, marked):
        assert marked(["peat-based compost"], "peat compost") == [
            ("peat compost", "peat-based compost", "shortened")
        ]

    def test_the_word_that_a_definition_uses(self, marked):
        taught = [f"{name} bird|{name}" for name in ("wren", "robin", "finch")]
        classes = [*taught, "tropical swift bird: Swifts are fast."]
        assert marked(classes, "Tropical skies have swifts.") == [
            ("swifts", "tropical swift bird", "shortened")
        ]
        assert marked(classes, "Our skies have swifts.") == []
