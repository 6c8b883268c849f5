"""What the classes are called, indexed so that a few labels can be compared with all of them at once.

Every comparison has a row for each class, in IRI order, and a column for each label.
"""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csc_array, csr_array

from ontogap.corpus.normalise import WORD, word_key
from ontogap.matching.name_words import in_steps
from ontogap.matching.names import NameIndex
from ontogap.matching.table import Vectors
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.parents.arrays import Numbers, Rows, changes, matches
from ontogap.suggestion.parents.labels import Labels
from ontogap.suggestion.parents.texts import BASE, Codes, Phrases, Texts

STAGE = "Studying the ontology"
_HIGH_BITS = np.uint64(2**64 - 2**32)


class Wording:
    """It knows nothing of the edges."""

    def __init__(self, ontology: Ontology, index: NameIndex, run: Run) -> None:
        classes = ontology.live.values()
        self._names, self._bearers = _by_name(ontology, index, run)
        self.labels = labels = Labels([c.label if c.names else "" for c in classes])
        self.marks = labels.marks()
        self.words = Bags(*_words(labels), len(labels))
        self._pairs = Bags(*_words_and_pairs(labels), len(labels))
        self._letters = _Letters(labels, self.words)
        described = (
            " ".join([c.definition, *(n.text for n in c.names)]) for c in in_steps(classes, STAGE, run)
        )
        self._descriptions = Bags(*_running_words(described), len(labels))

    def named(self, phrases: Phrases) -> tuple[Rows, Rows]:
        """Each class that a phrase names, after the position of that phrase."""
        which, at = matches(self._names, phrases.codes)
        return which, self._bearers[at]

    def bags(self, labels: Labels) -> csr_array:
        return self.words.select(*_words(labels), len(labels))

    def spelling(self, labels: Labels) -> Vectors:
        """The sum of two cosines: over words and their pairs, and over runs of letters."""
        cosines = self._pairs.cosines(*_words_and_pairs(labels), len(labels))
        cosines += self._letters.cosines(labels)
        return cosines

    def description(self, labels: Labels) -> Vectors:
        return self._descriptions.cosines(*_words(labels), len(labels))


class Bags:
    """Which terms each of many texts holds, and their TF-IDF weights. The last column is for unseen terms."""

    def __init__(self, text: Rows, term: Codes, count: int) -> None:
        # Half of a code is enough here, and the other half of each number then holds the text.
        uses = term & _HIGH_BITS
        uses |= text.astype(np.uint32)
        uses.sort()
        uses = uses[changes(uses)]
        text = uses.astype(np.int32)
        uses >>= 32
        starts = np.flatnonzero(changes(uses))
        self._terms = uses[starts].astype(np.uint32)
        starts = np.append(starts, [len(text)] * 2).astype(np.int32)
        self.uses = csc_array((np.ones(len(text), bool), text, starts), (count, len(starts) - 1))
        self.rarity = _rarity(np.diff(starts), count)
        self.totals = _totals(self.uses, self.rarity)

    def columns(self, terms: Codes) -> Rows:
        columns = np.full(len(terms), len(self._terms))
        seen, column = matches(self._terms, (terms >> 32).astype(np.uint32))
        columns[seen] = column
        return columns

    def select(self, text: Rows, term: Codes, count: int) -> csr_array:
        """A row for each of some other texts, with a one for each of its terms."""
        shape = (count, len(self.rarity))
        bags = csr_array((np.ones(len(text), np.float32), (text, self.columns(term))), shape)
        bags.data[bags.indices < len(self._terms)] = 1
        return bags

    def products(self, weights: csr_array) -> Vectors:
        """`uses @ weights.T`. Common words make it dense, and then a dense factor is several times faster."""
        used, column = np.unique(weights.indices, return_inverse=True)
        dense = csr_array((weights.data, column, weights.indptr), (weights.shape[0], len(used))).T.toarray(
            "C"
        )
        return np.asarray(self.uses[:, used] @ dense)

    def shares(self, weights: csr_array) -> Vectors:
        """How much of each text's weight these terms make up."""
        shares = self.products(weighted(weights, self.rarity))
        shares /= self.totals[:, None]
        return shares

    def cosines(self, text: Rows, term: Codes, count: int) -> Vectors:
        cosines = self.products(weighted(self.select(text, term, count), self.rarity, 0.5))
        cosines /= np.sqrt(self.totals)[:, None]
        return cosines


class _Letters:
    """Runs of four letters. They are indexed by word, which takes a fraction of an index by class."""

    def __init__(self, labels: Labels, words: Bags) -> None:
        self._words = words
        word, run = _letter_runs(labels, np.arange(len(labels.codes)))
        self._runs = Bags(words.columns(labels.codes)[word], run, len(words.rarity))
        self._rarity = _rarity(np.diff(words.uses.indptr) @ self._runs.uses, len(labels))
        self._totals = _totals(words.uses, self._runs.uses @ self._rarity)

    def cosines(self, labels: Labels) -> Vectors:
        word, run = _letter_runs(labels, labels.words)
        bags = self._runs.select(labels.owners()[word], run, len(labels))
        cosines: Vectors = self._words.uses @ self._runs.products(weighted(bags, self._rarity, 0.5))
        cosines /= np.sqrt(self._totals)[:, None]
        return cosines


def weighted(bags: csr_array, weights: Numbers, power: float = 0) -> csr_array:
    """Each term times its weight, and each row over this power of its sum."""
    data = bags.data * weights[bags.indices] / np.repeat((bags @ weights) ** power, np.diff(bags.indptr))
    return csr_array((data.astype(np.float32), bags.indices, bags.indptr), bags.shape)


def _rarity(uses: Rows, count: int) -> Vectors:
    """The square of the inverse document frequency."""
    return np.asarray(np.log((count + 2) / (np.minimum(uses, count) + 1)) ** 2, np.float32)


def _totals(uses: csc_array, weights: Vectors) -> Vectors:
    return np.asarray(np.maximum(uses @ weights, 1e-9), np.float32)


def _by_name(ontology: Ontology, index: NameIndex, run: Run) -> tuple[Codes, Rows]:
    """The sorted codes of the names, and the class of each."""
    rows = {iri: row for row, iri in enumerate(ontology.live)}
    named = np.flatnonzero(index.naming_keys.sizes)
    bearers = np.fromiter(map(rows.__getitem__, index.iris), np.int32)[named]
    keys = Texts(map(str.split, in_steps(index.naming_keys.texts(), STAGE, run)))
    codes = keys.whole(named).codes
    order = np.lexsort((bearers, codes))
    order = order[changes(codes[order], bearers[order])]
    return codes[order], bearers[order]


def _words(texts: Texts) -> tuple[Rows, Codes]:
    return texts.owners(), texts.codes[texts.words]


def _words_and_pairs(texts: Texts) -> tuple[Rows, Codes]:
    """The first and the last word each pair with the edge of the text."""
    text, word = _words(texts)
    first = changes(text)
    last = np.roll(first, -1)
    before = np.roll(word, 1)
    before[first] = 1
    return np.concatenate([text, text, text[last]]), np.concatenate(
        [word, before * BASE + word, word[last] * BASE]
    )


def _letter_runs(texts: Texts, words: Rows) -> tuple[Rows, Codes]:
    marked = map("<{}>".format, texts.vocabulary())
    return Texts([word[at : at + 4] for at in range(max(1, len(word) - 3))] for word in marked).words_in(
        words
    )


def _running_words(prose: Iterable[str]) -> tuple[Rows, Codes]:
    """Splitting at spaces is quick, and then each distinct piece is normalised once."""
    pieces = Texts(map(str.split, prose))
    keys = Texts([word_key(word).lower() for word in WORD.findall(piece)] for piece in pieces.vocabulary())
    piece, word = keys.words_in(pieces.words)
    return pieces.owners()[piece], word
