"""The merge of the documents' inventories, and the passes over its blocks of uses."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontogap.annotation.finder import finder_for
from ontogap.annotation.long_names import long_names_by_document
from ontogap.cache import Cache
from ontogap.corpus.inventory import inventories
from ontogap.corpus.model import Corpus, Document
from ontogap.corpus.phrases import noun_phrases
from ontogap.corpus.terms import merge_terms, terms_of
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run
from ontogap.suggestion.candidates import choose_candidates
from ontogap.suggestion.company import company
from ontogap.suggestion.evidence import evidence_for
from ontogap.suggestion.usage import usage_of

PARAGRAPHS = [
    "We gave the tomato plants a controlled-release fertiliser (CRF) in the spring.",
    "The CRF lasted all summer, and the tomatoes ripened early.",
    "Slugs, aphids and vine weevils attack the sweet peppers.",
    "A cloche is a small cover that protects young plants from the frost.",
    "Put a cloche over the pepper and a net over the raised bed.",
    "We dug the sandy and chalky soils of the raised beds.",
    "Why?",
]
PLAIN = "The rotation of crops keeps the soil healthy."
texts = st.lists(st.lists(st.sampled_from(PARAGRAPHS), min_size=1, max_size=3).map("\n\n".join), max_size=5)


def corpus_of(*texts):
    return Corpus("notes", [Document(f"{number}.txt", text) for number, text in enumerate(texts)])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


def totals_of(corpus, run):
    terms = terms_of(corpus, run)
    return (
        noun_phrases(corpus, run),
        terms.keys,
        [total.tolist() for total in terms.totals],
        vars(terms.words),
    )


def all_that_is_read(terms, corpus, ontology, run):
    names = long_names_by_document(ontology, corpus, run)
    candidates = choose_candidates(
        terms, usage_of(ontology, terms.keys, run), finder_for(ontology, run), names
    )
    signals = np.round(list(company(candidates, terms).values()), 9).tolist()
    evidence = evidence_for([(term,) for term in candidates.terms], terms, corpus)
    return candidates.phrases, candidates.free_uses.tolist(), signals, evidence


@settings(max_examples=15)
@given(texts, texts)
def test_adding_documents_gives_the_result_of_a_cold_run(folder, some, more):
    terms_of(corpus_of(PLAIN, *some), Run.start(Cache(folder)))
    whole = corpus_of(*more, PLAIN, *some)
    assert totals_of(whole, Run.start(Cache(folder))) == totals_of(whole, Run.start(cache=False))


@settings(max_examples=15)
@given(texts)
def test_splitting_documents_changes_no_total(folder, some):
    run = Run.start(Cache(folder))
    assert totals_of(corpus_of(PLAIN, *some), run) == totals_of(corpus_of("\n\n".join([PLAIN, *some])), run)


@settings(max_examples=15)
@given(texts, st.integers(1, 30))
def test_the_size_of_the_blocks_changes_nothing(folder, examples, some, size):
    run, corpus = Run.start(Cache(folder)), corpus_of(*some, PLAIN, *some)
    ontology = load_ontology(examples / "garden.ttl", run)
    in_blocks = merge_terms(inventories(corpus, run), block_size=size)
    assert all_that_is_read(in_blocks, corpus, ontology, run) == all_that_is_read(
        terms_of(corpus, run), corpus, ontology, run
    )


def test_an_abbreviation_keeps_its_meaning_in_other_documents(run):
    terms = terms_of(corpus_of(PARAGRAPHS[1], PARAGRAPHS[0]), run)
    term = terms.keys.index("controlled release fertilizer")
    assert (terms.totals.all[term], terms.totals.shortened[term], terms.abbreviations[term]) == (
        3,
        2,
        {"CRF"},
    )


def test_counts_are_exact_and_a_late_definition_is_found(run):
    corpus = corpus_of(*[PARAGRAPHS[4]] * 250, PARAGRAPHS[3])
    terms = merge_terms(inventories(corpus, run), block_size=100)
    cloche, bed = evidence_for([(terms.keys.index("cloche"),), (terms.keys.index("bed"),)], terms, corpus)
    assert (cloche.mentions, cloche.documents, bed.mentions, bed.documents) == (251, 251, 250, 250)
    assert cloche.defining_sentence.sentence == PARAGRAPHS[3]


def test_wordings_that_start_together_are_one_mention(run):
    corpus = corpus_of("The vine weevil larva eats roots.", "A vine weevil came.")
    terms = terms_of(corpus, run)
    (found,) = evidence_for([tuple(map(terms.keys.index, ["vine weevil", "vine"]))], terms, corpus)
    assert (found.mentions, found.documents, found.variants("vine weevil")) == (2, 2, ["vine"])
