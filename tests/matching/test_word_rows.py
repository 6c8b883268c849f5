"""The arrays that stand for an ontology's words must answer as plain lists of strings would."""

import pickle
from collections import Counter
from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ontogap.annotation.finder import find_mentions, finder_for
from ontogap.annotation.lexicon import in_compound_order, rows_in_compound_order
from ontogap.cache import Cache
from ontogap.corpus.model import Corpus, Document
from ontogap.corpus.normalise import normalise
from ontogap.corpus.terms import head_word
from ontogap.matching.name_words import name_words
from ontogap.matching.names import name_key
from ontogap.matching.word_rows import Lookup, WordRows, bag_code_of, code_of
from ontogap.ontology.model import Name, Ontology, OntologyClass, Relation
from ontogap.run import Run
from ontogap.suggestion.habits import habits_of
from ontogap.suggestion.rewording import Difference, words_of
from ontogap.suggestion.usage import usage_of

WORDS = st.sampled_from(["of", "the", "a", "2", "leaf", "Leaves", "stem", "floral", "flora", "PH", "ph", ","])
ROWS = st.lists(st.lists(WORDS, max_size=6), max_size=8)
TEXTS = st.lists(WORDS, min_size=1, max_size=4).map(" ".join)
NAMES = st.lists(st.builds(Name, TEXTS, st.sampled_from(["label", "exact", "broad"])), max_size=4).map(tuple)
IRIS = st.sampled_from("ABCDEF")
CLASSES = st.lists(
    st.builds(OntologyClass, IRIS, NAMES, definition=TEXTS, deprecated=st.sampled_from([False, False, True])),
    min_size=1,
    max_size=6,
)


def ontology_of(classes):
    return Ontology("test", repr(classes), {entry.iri: entry for entry in sorted(classes)})


def as_lists(rows):
    return [rows.row(row) for row in range(len(rows))]


@given(ROWS, ROWS, st.lists(WORDS, min_size=1, max_size=3))
def test_rows_behave_as_lists(first, second, phrase):
    rows, lists = WordRows.of(first) + WordRows.of(second), first + second
    assert as_lists(rows) == lists
    assert as_lists(rows.take(np.arange(len(lists))[::-2]).renumbered()) == lists[::-2]
    assert as_lists(rows.where(rows.after() > 0)) == [row[:-1] for row in lists]
    assert rows.changed(str.lower).texts() == [" ".join(row).lower() for row in lists]
    assert rows.codes().tolist() == list(map(code_of, lists))
    assert rows.bag_codes().tolist() == [bag_code_of(reversed(row)) for row in lists]
    assert rows.rows_at(rows.occurrences(phrase)).tolist() == [
        number for number, row in enumerate(lists) for at in range(6) if row[at : at + len(phrase)] == phrase
    ]
    assert as_lists(rows_in_compound_order(rows)) == [in_compound_order(" ".join(row)) for row in lists]


@given(*[st.lists(st.sampled_from([0, 1, 2, 2**63, 2**64 - 2, 2**64 - 1]) | st.integers(0, 2**64 - 1))] * 2)
def test_a_lookup_finds_every_place(codes, others):
    lookup, wanted = Lookup(np.array(codes, np.uint64)), codes + others
    for code, place in zip(wanted, lookup.find_any(np.array(wanted, np.uint64)), strict=True):
        places = [at for at, each in enumerate(codes) if each == code]
        assert lookup.find(code) == places
        assert place in (places or [-1])


@settings(max_examples=60)
@given(CLASSES, st.lists(TEXTS, max_size=8))
def test_usage_counts_classes(classes, phrases):
    ontology, terms = ontology_of(classes), set(filter(None, map(name_key, phrases)))
    usage = usage_of(ontology, terms, Run(Cache(None)))
    keys = [[name_key(name.text) for name in entry.names] for entry in ontology.live.values()]
    definitions = [[name_key(entry.definition)] for entry in ontology.live.values()]
    assert usage.heads == Counter(head for own in keys for head in set(map(head_word, filter(None, own))))
    assert usage.words == Counter(word for own in keys for word in set(" ".join(own).split()))
    for counts, texts in (usage.terms_in_names, keys), (usage.terms_in_definitions, definitions):
        assert counts == Counter(
            term for own in texts for term in terms if any(f" {term} " in f" {text} " for text in own)
        )


@settings(max_examples=60)
@given(CLASSES)
def test_habits_count_what_names_and_labels_differ_by(classes):
    ontology = ontology_of(classes)
    habits = habits_of(ontology, Run(Cache(None)))
    bags = [
        [frozenset(words_of(name.text)) for name in entry.names if name.scope != "broad"]
        for entry in ontology.live.values()
    ]
    labels = [own[0] for own in bags if own]
    for one, other in combinations({bag for own in bags for bag in own}, 2):
        added, dropped = one - other, other - one
        change = Difference(tuple(added), tuple(dropped))
        kept = sum(any((a - b, b - a) == (added, dropped) for a in own for b in own) for own in bags)
        assert habits.keeps(change) == (kept if change.size <= 4 else 0)
        parted = {a & b for a in labels for b in labels if a & b and (a - b, b - a) == (added, dropped)}
        assert habits.parts(change) == (len(parted) if max(len(added), len(dropped)) == 1 else 0)
        frame = one & other
        alike = sum(frame <= label and len(label - frame) <= 1 for label in labels)
        assert habits.siblings(list(other), change) == (alike if frame else 0)


def answers(ontology, phrases, run):
    finder, habits = finder_for(ontology, run), habits_of(ontology, run)
    forms = name_words(ontology, run).forms
    assert forms.texts() == [normalise(name.text) for entry in ontology.live.values() for name in entry.names]
    assert finder.recognise_all(phrases, run) == list(map(finder.recognise, phrases))
    corpus = Corpus(repr(phrases), [Document("text", " and ".join(phrases))])
    return (
        (forms.words, forms.numbers.tolist()),
        [
            (finder.read(each), finder.is_taken(each), list(habits.rewordings(words_of(each))))
            for each in phrases
        ],
        find_mentions(ontology, corpus, run, 0),
        usage_of(ontology, filter(None, map(name_key, phrases)), run),
    )


@settings(max_examples=40)
@given(CLASSES, st.lists(st.tuples(CLASSES, IRIS), min_size=1, max_size=2), st.lists(TEXTS, max_size=4))
def test_edits_equal_a_fresh_run(classes, edits, phrases):
    run = Run(Cache(None))
    for added, removed in [([], ""), *edits]:
        classes = [entry for entry in classes if entry.iri != removed] + added[:2]
        ontology, said = ontology_of(classes), phrases + [name.text for c in classes for name in c.names]
        assert answers(ontology, said, run) == answers(ontology, said, Run(Cache(None)))


def test_a_later_process_reads_no_name_again(tmp_path):
    ontology, stages = ontology_of([OntologyClass("A", (Name("Raised beds"),))]), [[], []]
    for seen in stages:
        run = Run(Cache(tmp_path), lambda stage, *_, seen=seen: seen.append(stage))
        assert name_words(ontology, run).forms.texts() == ["raised bed"]
    assert list(map(set, stages)) == [{"Reading names"}, set()]


@settings(max_examples=20)
@given(CLASSES, st.lists(st.builds(Relation, IRIS, IRIS), max_size=2))
def test_an_ontology_survives_pickling(classes, relations):
    ontology = ontology_of([*classes, OntologyClass("C", relations=tuple(relations))])
    assert repr(pickle.loads(pickle.dumps(ontology))) == repr(ontology)
