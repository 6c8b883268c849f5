"""What speaks for a candidate being a class of this ontology. For every signal, more is better.

A covered candidate is measured as if its own class were missing, so that it looks like a real gap.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np

from ontogap.corpus.general_english import zipf
from ontogap.corpus.terms import Terms, head_word
from ontogap.matching.learning import Numbers
from ontogap.matching.names import name_key
from ontogap.matching.word_rows import WordRows
from ontogap.ontology.model import Ontology
from ontogap.suggestion.candidates import Candidates, says_what_kind
from ontogap.suggestion.usage import Usage

Signals = dict[str, Numbers]

_SUFFIX_LENGTHS = (3, 4, 5)
_RAREST_ZIPF = 2.0


def wording(candidates: Candidates, ontology: Ontology, usage: Usage) -> Signals:
    """From the words of the ontology's names and definitions."""
    keys = [key.lower() for key in candidates.keys]
    ending, rows = _EndingOdds(usage.heads, {key for key in keys if " " not in key}), []
    for key, iris in zip(keys, candidates.named, strict=True):
        head, words = head_word(key), _content_words(key)
        in_names, in_definitions = usage.terms_in_names.get(key, 0), usage.terms_in_definitions.get(key, 0)
        as_head, as_word = usage.heads.get(head, 0), usage.words.get(head, 0)
        uses = [usage.words.get(word, 0) for word in words]
        for entry in map(ontology.classes.__getitem__, iris):
            own = [name_key(name.text) for name in entry.names]
            own_words = {word for name in own for word in name.split()}
            in_names -= any(f" {key} " in f" {name} " for name in own)
            in_definitions -= f" {key} " in f" {name_key(entry.definition)} "
            as_head -= head in map(head_word, own)
            as_word -= head in own_words
            uses = [count - (word in own_words) for word, count in zip(words, uses, strict=True)]
        rows.append(
            {
                "inside a name": in_names > 0,
                "inside a definition": in_definitions > 0,
                "has a usual head": (as_head + 0.2) / (as_word + 1),
                "has usual words": min(uses) > 0,
                "has a usual ending": 0.0 if " " in key else ending.of(key),
            }
        )
    return _columns(rows)


def termhood(candidates: Candidates, terms: Terms) -> Signals:
    """From the corpus alone: whether the words make a term of this field."""
    totals, counts, chosen, keys = terms.totals, terms.words, candidates.terms, candidates.keys
    content, heads, total = (
        WordRows.of(map(_content_words, keys)),
        list(map(head_word, keys)),
        totals.all[chosen],
    )
    seen = np.array([counts.by_key[word] + 1 for word in content.words], float)
    general = np.array(list(map(zipf, content.words)), float)
    special = np.log10(seen * 1e9 / counts.by_key.total()) - np.maximum(general, _RAREST_ZIPF)

    def least(of_each_word: Numbers) -> Numbers:
        return np.minimum.reduceat(of_each_word[content.numbers], content.starts[:-1])

    return {
        "has no everyday word": least(-general),
        "is special to the corpus": least(special),
        "ends in a noun": np.array([(counts.as_noun[h] + 0.5) / (counts.by_key[h] + 1) for h in heads]),
        "says what kind": np.array(list(map(says_what_kind, keys)), float),
        "is short": -content.sizes.astype(float),
        "is one noun group": np.array([" of " not in key for key in keys], float),
        "holds together": np.minimum(np.log(total / least(seen)), 0) * (content.sizes > 1),
        "stands alone": np.log1p(totals.alone[chosen]),
        "needs no modifier": (totals.opening[chosen] + 0.5) / (total + 1),
        "has a plural": (totals.plural[chosen] + 0.3) / (total + 1),
    }


def _content_words(key: str) -> list[str]:
    return [word for word in key.split() if word not in ("of", "the")] or [key]


def _columns(rows: list[dict[str, float]]) -> Signals:
    return {name: np.array([row[name] for row in rows], float) for name in rows[0]}


class _EndingOdds:
    """Whether a word ends as the ontology's head words do: in -itis among diseases, in -ase among enzymes."""

    def __init__(self, heads: Collection[str], others: Iterable[str]) -> None:
        self._heads = heads
        self._of_heads = self._counted(heads)
        self._of_all = self._of_heads + self._counted([word for word in others if word not in heads])
        self._usual = (self._of_heads.total() + 1) / (self._of_all.total() + 1)

    def of(self, word: str) -> float:
        own = word in self._heads
        return sum(
            math.log(((self._of_heads[ending] - own) / self._usual + 3) / (self._of_all[ending] - 1 + 3))
            for ending in self._endings(word)
        )

    @staticmethod
    def _counted(words: Collection[str]) -> Counter[str]:
        return Counter(word[-length:] for length in _SUFFIX_LENGTHS for word in words if len(word) > length)

    @staticmethod
    def _endings(word: str) -> list[str]:
        return [word[-length:] for length in _SUFFIX_LENGTHS if len(word) > length]
