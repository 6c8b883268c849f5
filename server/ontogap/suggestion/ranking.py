"""How likely each candidate is to be missing, learned from the ones that the ontology covers."""

from dataclasses import dataclass

import numpy as np

from ontogap.annotation.finder import finder_for
from ontogap.annotation.long_names import long_names_by_document
from ontogap.cache import code_digest, digest
from ontogap.corpus.model import Corpus
from ontogap.corpus.spacy_model import model_identity
from ontogap.corpus.terms import Terms, terms_of
from ontogap.matching.encoders import Encoder
from ontogap.matching.learning import Numbers, fit_logistic
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion import signals
from ontogap.suggestion.candidates import Candidates, choose_candidates
from ontogap.suggestion.company import company
from ontogap.suggestion.meaning import meaning
from ontogap.suggestion.usage import usage_of

# Every signal starts with the same weight, which it takes some dozens of covered terms to move.
_EQUAL_WEIGHT, _FIRMNESS = 0.25, 150.0
_WORDS_PER_CHANCE_MENTION = 120_000
_SHORT_CORPUS = 10_000
_RELATED_COSINE = 0.35
_STAGE = "Ranking"


@dataclass(frozen=True, eq=False)
class Ranking:
    candidates: Candidates
    signals: Numbers
    """A row for each candidate, in standard deviations."""
    log_odds: Numbers
    """That a candidate which the ontology does not cover belongs in it."""


def rank(ontology: Ontology, corpus: Corpus, encoder: Encoder, run: Run) -> Ranking:
    code = code_digest("corpus", "matching", "annotation", "suggestion")
    key = digest(ontology.digest, corpus.digest, model_identity(), encoder.key, code)
    return run.cache.remember("ranking", key, lambda: _rank(ontology, corpus, encoder, run))


def _rank(ontology: Ontology, corpus: Corpus, encoder: Encoder, run: Run) -> Ranking:
    terms = terms_of(corpus, run)
    run.progress(_STAGE, 0, 4)
    usage = usage_of(ontology, terms.keys, run)
    run.progress(_STAGE, 1, 4)
    candidates = choose_candidates(
        terms, usage, finder_for(ontology, run), long_names_by_document(ontology, corpus, run)
    )
    if not candidates.phrases:
        return Ranking(candidates, np.zeros((0, 0)), np.zeros(0))
    measured = meaning(candidates, ontology, encoder, run, _STAGE)
    run.progress(_STAGE, 3, 4)
    measured |= signals.wording(candidates, ontology, usage)
    measured |= signals.termhood(candidates, terms) | company(candidates, terms)
    table = np.column_stack(list(measured.values()))
    table = (table - table.mean(axis=0)) / (table.std(axis=0) + 1e-6)
    # Signals are relative to the other candidates, and in a short text all of those may be off topic.
    remoteness = np.maximum(_RELATED_COSINE - measured["near 3 labels"], 0)
    log_odds = _log_odds(table, candidates, terms) - 10 * remoteness
    run.progress(_STAGE, 4, 4)
    return Ranking(candidates, table, log_odds)


def _log_odds(table: Numbers, candidates: Candidates, terms: Terms) -> Numbers:
    covered, width = candidates.covered, table.shape[1]
    belief, firmness = np.r_[np.full(width, _EQUAL_WEIGHT), -5], np.r_[np.full(width, _FIRMNESS), 0.5]
    weights = fit_logistic(np.column_stack([table, np.ones(len(table))]), covered, belief, firmness)
    of_being_covered = table @ np.maximum(weights[:-1], 0) + weights[-1]
    # The best-looking candidates show how much of its domain the ontology has, and so how much it lacks.
    best = np.argsort(-of_being_covered, kind="stable")[: max(covered.sum() // 2, 10)]
    missing_for_each_covered = ((~covered[best]).sum() + 1) / (covered[best].sum() + 1)
    log_odds: Numbers = of_being_covered + np.log(missing_for_each_covered) - candidates.loose
    return log_odds + _prominence(candidates, terms)


def _prominence(candidates: Candidates, terms: Terms) -> Numbers:
    """What an author cares for, but covered terms cannot teach: that the corpus dwells on a term."""
    totals, size = terms.totals, terms.words.by_key.total()
    counts = totals.all[candidates.terms]
    free = (candidates.free_uses + 1) / (counts + 1)
    # One mention says more in a short corpus than in a long one.
    attested = counts / (counts + max(size / _WORDS_PER_CHANCE_MENTION, 0.5))
    for_each_thousand_words = totals.alone[candidates.terms] * 1000 / max(size, _SHORT_CORPUS)
    defined = totals.defined[candidates.terms]
    weight = attested * np.sqrt(free) * np.minimum(1 + for_each_thousand_words, 3)
    prominence: Numbers = np.log(weight) + np.maximum(defined - 2, 0)
    return prominence
