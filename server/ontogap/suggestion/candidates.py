"""The terms of a corpus that are worth ranking against an ontology, covered ones included."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ontogap.annotation.english import is_adjective
from ontogap.annotation.finder import Finder
from ontogap.corpus.general_english import is_gradable
from ontogap.corpus.inventory import Numbering, WordCounts
from ontogap.corpus.terms import Terms, head_word
from ontogap.suggestion.labels import natural_spelling
from ontogap.suggestion.usage import Usage

MAX_CANDIDATES = 20_000


@dataclass(frozen=True, eq=False)
class Candidates:
    terms: NDArray[np.intp]
    """Each one's number among the corpus's terms."""
    keys: list[str]
    phrases: list[str]
    named: list[list[str]]
    """The classes that each one names. Those that name one are covered, and teach the ranker."""
    taken: NDArray[np.bool_]
    """Whether the ontology has the name already, for anything, or it only occurs inside one."""
    free_uses: NDArray[np.float64]
    """Those that are not part of a longer name: "pepper" owes nothing to "sweet pepper"."""
    loose: NDArray[np.bool_]
    """Whether it is a broad, narrow or related synonym. The author knows it, but it may deserve a class."""

    @property
    def covered(self) -> NDArray[np.bool_]:
        return np.array(list(map(bool, self.named)), np.bool_)


def choose_candidates(
    terms: Terms, usage: Usage, finder: Finder, names: Iterable[list[tuple[int, int]]]
) -> Candidates:
    """Noun terms. If there are too many, the frequent ones and those in the ontology's own words."""
    keys, heads = list(map(str.lower, terms.keys)), Numbering[str]()
    head_of = np.fromiter(map(heads.__getitem__, map(head_word, terms.keys)), np.intp)
    in_texts = usage.terms_in_names.keys() | usage.terms_in_definitions.keys()
    quoted = np.fromiter(map(in_texts.__contains__, keys), bool)
    known_head = np.array([head.lower() in usage.heads for head in heads], bool)[head_of]
    is_noun = np.array([_is_noun(head, terms.words) for head in heads], bool)[head_of]
    counts, stands_last, stands_alone = terms.totals.all, terms.totals.closing > 0, terms.totals.alone > 0

    eligible = np.flatnonzero(is_noun & (stands_last | (quoted & (counts > 1))))
    priority = counts * np.where(quoted, 4, 1) * np.where(known_head, 1.5, 1) + 0.25 * stands_alone
    chosen = np.sort(eligible[np.argsort(-priority[eligible], kind="stable")[:MAX_CANDIDATES]])
    phrases = [natural_spelling(terms, term) for term in chosen.tolist()]
    named = list(map(finder.recognise, phrases))
    taken = [bool(iris) or finder.is_reserved(phrase) for iris, phrase in zip(named, phrases, strict=True)]
    free_uses = _free_uses(terms, names)[chosen]
    return Candidates(
        chosen,
        [terms.keys[term] for term in chosen],
        phrases,
        named,
        np.array(taken, bool) | (free_uses == 0),
        free_uses,
        np.array([keys[term] in usage.loose_names for term in chosen], bool),
    )


def _free_uses(terms: Terms, names: Iterable[list[tuple[int, int]]]) -> NDArray[np.float64]:
    """Each term's uses outside longer names. `names` gives their places, one document after another."""
    free, documents = terms.totals.all.astype(np.float64), enumerate(names)
    for uses in terms.blocks:
        spans = [(-1, -1)]
        for document, found in documents:
            spans += [(document << 32 | start, document << 32 | end) for start, end in found]
            if document == uses["document"][-1]:
                break
        starts, ends = np.array(sorted(spans), np.int64).T
        reach = np.maximum.accumulate(ends)
        start, end = (uses["document"].astype(np.int64) << 32 | uses[edge] for edge in ("start", "end"))
        starts_earlier = reach[np.searchsorted(starts, start, "left") - 1] >= end
        ends_later = reach[np.searchsorted(starts, start, "right") - 1] > end
        np.subtract.at(free, uses["term"][starts_earlier | ends_later], 1.0)
    deque(documents, maxlen=0)  # So that their progress ends.
    return free


def _is_noun(word: str, counts: WordCounts) -> bool:
    as_noun = counts.as_noun[word]
    return (
        len(word) > 1 and 2 * as_noun >= counts.as_modifier[word] and (as_noun > 0 or not is_adjective(word))
    )


def says_what_kind(key: str) -> bool:
    """Whether it opens with no word of degree or state, such as "small" or "washed"."""
    first, space, _ = key.partition(" ")
    return not (space and _tells_degree_or_state(first))


@lru_cache(maxsize=1 << 14)
def _tells_degree_or_state(word: str) -> bool:
    return (word.endswith("ed") and not word.endswith("eed")) or is_gradable(word)


def nested_in(candidates: Candidates) -> Iterator[tuple[int, int]]:
    """The rows of each candidate that opens or closes another, and of that other."""
    row_of = {key: row for row, key in enumerate(candidates.keys)}
    for row, words in enumerate(map(str.split, candidates.keys)):
        for cut in range(1, len(words)):
            parts = (" ".join(words[cut:]), " ".join(words[:cut]))
            yield from ((row_of[part], row) for part in parts if part in row_of)
