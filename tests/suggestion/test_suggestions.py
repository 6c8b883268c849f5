import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ontogap import Document, annotate
from ontogap.matching.vectors import nearest
from ontogap.suggestion.rewording import difference, words_of


def test_the_example_shows_its_real_gaps_and_nothing_that_it_has(on_garden):
    labels = [row.label for row in on_garden(top=50) if row.kind == "class"]
    assert {"runner bean", "parsnip", "leek", "flea beetle", "polytunnel", "sandy soil"} <= set(labels)
    assert not {"carrot", "tomato", "greenhouse", "muck"} & set(labels)
    assert len(set(labels)) == len(labels) == 50


def test_no_suggestion_is_a_whole_mention_of_a_class(on_garden, examples):
    labels = [Document(row.label, row.label) for row in on_garden()]
    mentions = annotate(examples / "garden.ttl", labels).mentions
    assert mentions
    assert not [mention for mention in mentions if mention.text == mention.document]


def test_confidences_fall_within_0_and_1(on_garden):
    confidences = [row.confidence for row in on_garden() if row.kind == "class"]
    assert confidences == sorted(confidences, reverse=True)
    assert 0 <= confidences[-1] < confidences[0] <= 1


def test_evidence_points_into_the_documents(on_garden, examples):
    for row in on_garden():
        assert row.count >= row.documents >= 1
        assert row.examples and row.nearest and row.parents
        for example in filter(None, [*row.examples, row.defining_sentence]):
            text = (examples / "texts" / example.document).read_bytes().decode()
            assert text[example.sentence_start :].startswith(example.sentence)
            assert (
                example.sentence_start
                <= example.start
                < example.end
                <= example.sentence_start + len(example.sentence)
            )


def test_a_defining_sentence_is_found(on_garden):
    (dibber,) = [row for row in on_garden() if row.label == "dibber"]
    assert dibber.defining_sentence.sentence.startswith("A dibber is a pointed tool")
    assert dibber.definition == ""


def test_variants_plurals_and_abbreviations_are_one_suggestion(on_text):
    found = on_text(
        "We saw tomato mosaic virus (TMV) on two plants. We know that TMV spreads on tools. "
        "Tomato mosaic viruses are hard to kill. The tomato-mosaic virus lives for years."
    )
    row = found["tomato mosaic virus"]
    assert (row.abbreviations, row.count) == (["TMV"], 5)
    assert "Tomato mosaic viruses" in row.variants
    assert not {"TMV", "mosaic virus", "tomato-mosaic virus"} & found.keys()


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Vine weevils eat roots. We trap the vine weevils at night.", "vine weevil"),
        ("We found the sawfly larvae on a bush.", "sawfly larva"),
        ("We sharpen the secateurs in winter.", "secateurs"),
        ("We keep soil data in a book.", "soil data"),
        ("We grow Swiss chard in the border.", "Swiss chard"),
    ],
)
def test_a_label_is_a_spelling_that_people_use(text, label, on_text):
    assert label in on_text(text)


@pytest.mark.parametrize(
    ("classes", "label"),
    [
        (("garden tool", "hand fork", "watering can"), "pruning knife"),
        (("Garden tool", "Hand fork", "Watering can"), "Pruning knife"),
        (("Garden Tool", "Hand Trowel", "Lawn Mower"), "Pruning Knife"),
    ],
)
def test_a_label_takes_the_ontologys_capitals(classes, label, on_text, ontology_of):
    assert label in on_text("The pruning knives are in the shed.", ontology_of(*classes))


def test_people_and_places_are_no_classes(on_text):
    found = on_text(
        "We read that Charles Darwin studied earthworms in England. He sent the seeds to New York."
    )
    assert "earthworm" in found
    assert not [label for label in found if label.endswith(("Darwin", "England", "York"))]


def test_a_wording_that_the_ontology_uses_elsewhere_is_a_synonym(on_text, ontology_of):
    ontology = ontology_of(
        "plant disease",
        *(f"{crop} leaf spot|{crop} foliar spot" for crop in ("celery", "beet", "pea", "rose", "currant")),
        "strawberry leaf spot",
    )
    row = on_text("The beds have strawberry foliar spot. We spray against strawberry foliar spot.", ontology)[
        "strawberry foliar spot"
    ]
    assert (row.kind, row.synonym_of.label, row.scope) == ("synonym", "strawberry leaf spot", "exact")


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("leaf rust type 2", "leaf rust type 3"),
        ("anterior spiracle", "posterior spiracle"),
        ("organic mulch", "inorganic mulch"),
        ("preemergence herbicide", "postemergence herbicide"),
        ("greenhouse", "lean-to greenhouse"),
        ("chocolate milk", "milk chocolate"),
    ],
)
def test_siblings_opposites_and_subclasses_are_no_synonyms(name, phrase, on_text, ontology_of):
    found = on_text(
        f"We noticed the {phrase} in May. Then we saw {phrase} in June.", ontology_of("thing", name, "shed")
    )
    assert found[phrase].kind == "class"


def test_forms_of_one_word_make_no_difference():
    assert difference(words_of("fungal disease of roots"), words_of("root fungus disease")).size == 0
    assert difference(words_of("root rot"), words_of("stem rot")) == (("root",), ("stem",))


def test_one_class_and_one_sentence_are_enough(on_text, ontology_of):
    assert on_text("Leeks like rich soil.", ontology_of("vegetable"))["leek"].parents[0].label == "vegetable"


def test_a_text_that_is_wholly_covered_gets_no_suggestion(on_text):
    assert on_text("We grow carrots and tomatoes.") == {}


@given(
    *[arrays(np.float32, st.tuples(st.integers(1, 40), st.just(3)), elements=st.integers(-2, 2))] * 2,
    st.integers(1, 50),
)
def test_nearest_equals_a_full_sort(queries, targets, count):
    rows, _ = nearest(queries, targets, count)
    assert np.array_equal(rows, np.argsort(-(queries @ targets.T), axis=1, kind="stable")[:, :count])


def test_a_bare_word_in_a_definition_leads_to_the_class_that_it_heads(on_garden):
    (dibber,) = [row for row in on_garden() if row.label == "dibber"]
    assert dibber.parents[0].label == "garden tool"


def test_a_legal_definition_gives_the_parent(on_text, ontology_of):
    text = "‘Keeper’ means the natural or legal person that holds the register. The keeper shall sign it."
    found = on_text(text, ontology_of("thing", "legal person", "register", "signature"))
    assert found["keeper"].parents[0].label == "legal person"


def test_a_name_of_thousands_of_words_is_no_synonym(on_text, ontology_of):
    found = on_text("The slug is a pest. We found a slug.", ontology_of("plant", "word " * 3000))
    assert found["slug"].kind == "class"
