import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontogap.corpus.mapping import parse_texts
from ontogap.corpus.model import Corpus, Document
from ontogap.corpus.normalise import normalise
from ontogap.corpus.phrases import noun_phrases
from ontogap.corpus.terms import terms_of
from ontogap.run import Run


def corpus_of(text):
    return Corpus("notes", [Document("notes.txt", text)])


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("The mature apple trees were pruned.", "apple tree"),
        ("The mature apple trees were pruned.", "tree"),
        ("We studied the rotation of crops.", "rotation of crops"),
        ("The root-knot nematode is common.", "root knot nematode"),
        ("The plants caught leaf rust type 3 in May.", "leaf rust type 3"),
        ("They lack vitamin K in winter.", "vitamin K"),
        ("We dug the sandy and chalky soils.", "sandy soil"),
        ("The rod and cone cells were counted.", "rod cell"),
        ("We pulled up shepherd's purse by hand.", "shepherd's purse"),
        ("It is a disease of the leaves that we know as powdery\nmildew in this country.", "powdery mildew"),
    ],
)
def test_a_term(text, term, run):
    assert normalise(term) in terms_of(corpus_of(text), run).keys


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The yield fell (Figure 2A and Table 1).", "figure"),
        ("The yield fell (Figure 2A and Table 1).", "table"),
        ("The yield fell, as Gardener et al. (2004) found.", "gardener"),
        ("Add 20 ml of feed and 3 teaspoons of salt.", "ml"),
        ("Add 20 ml of feed and 3 teaspoons of salt.", "teaspoon"),
        ("Sow courgettes, pumpkins and beans indoors.", "sow"),
        ("Yields are low in relation to the work.", "relation"),
        ("We grow several different beans.", "different"),
    ],
)
def test_no_term(text, word, run):
    assert not [key for key in terms_of(corpus_of(text), run).keys if word in key.split()]


def test_a_heading_does_not_run_into_its_paragraph(run):
    keys = terms_of(corpus_of("Garden pests\nSlug damage is worst in spring."), run).keys
    assert {"garden pest", "slug damage"} <= set(keys)
    assert not [key for key in keys if "pest slug" in key]


def test_noun_phrases_lose_their_determiners_and_merge_their_plurals(run):
    text = "The two raised beds are full. A raised bed drains well."
    (phrase,) = noun_phrases(corpus_of(text), run)
    assert phrase == ("raised bed", "raised beds", 2)


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from(["kale", "🌱", "é", " ", "\u00a0", "\r\n", "\n\n", ".", "-", "'s", " of ", "2"])
        | st.text(max_size=3)
    ).map("".join)
)
def test_tokens_hold_all_the_text_but_its_white_space(text):
    run = Run.start(cache=False)
    (parsed,) = parse_texts([text], run)
    assert "".join(parsed.words(text)) == "".join(text.split())
    assert all(
        0 <= start < end <= len(text)
        for uses in terms_of(corpus_of(text), run).blocks
        for start, end in uses[["start", "end"]].tolist()
    )


def test_line_ends_change_nothing_but_offsets(examples, run):
    text = (examples / "texts" / "pests.txt").read_text("utf-8")
    unix, windows = (terms_of(corpus_of(variant), run) for variant in (text, text.replace("\n", "\r\n")))
    assert (unix.keys, unix.totals.all.tolist()) == (windows.keys, windows.totals.all.tolist())
