"""What the classes are called, indexed so that a few labels can be compared with all of them at once.

Every comparison has a row for each class, in IRI order, and a column for each label.
"""

import numpy as np
from scipy.sparse import csr_array

from ontogap.matching.name_words import NameWords, definition_words, name_words
from ontogap.matching.names import NameIndex
from ontogap.matching.table import Vectors
from ontogap.matching.word_rows import Codes, WordRows, is_new
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.parents.arrays import Rows, matches
from ontogap.suggestion.parents.bags import Bags, rarity, totals, weighted
from ontogap.suggestion.parents.labels import Labels
from ontogap.suggestion.parents.texts import BASE, Phrases, Texts


class Wording:
    """It knows nothing of the edges."""

    def __init__(self, ontology: Ontology, index: NameIndex, run: Run) -> None:
        names = name_words(ontology, run)
        self._names, self._bearers = _by_name(index)
        self._descriptions = Bags(*_described(names, definition_words(ontology, run)), len(names.classes))
        self.labels = labels = _labels(names)
        self._pairs = Bags(*_words_and_pairs(labels), len(labels))
        self.words = Bags(*labels.words(), len(labels))
        self._letters = _Letters(labels, self.words)
        self.marks = labels.marks()

    def named(self, phrases: Phrases) -> tuple[Rows, Rows]:
        """Each class that a phrase names, after the position of that phrase."""
        which, at = matches(self._names, phrases.codes)
        return which, self._bearers[at]

    def bags(self, labels: Labels) -> csr_array:
        return self.words.select(*labels.words(), len(labels))

    def spelling(self, labels: Labels) -> Vectors:
        """The sum of two cosines: over words and their pairs, and over runs of letters."""
        cosines = self._pairs.cosines(*_words_and_pairs(labels), len(labels))
        cosines += self._letters.cosines(labels)
        return cosines

    def description(self, labels: Labels) -> Vectors:
        return self._descriptions.cosines(*labels.words(), len(labels))


class _Letters:
    """Runs of four letters. They are indexed by word, which takes a fraction of an index by class."""

    def __init__(self, labels: Labels, words: Bags) -> None:
        self._words = words
        word, run = Texts(_letter_runs(labels)).words()
        self._runs = Bags(words.columns(labels.codes)[word], run, len(words.rarity))
        self._rarity = rarity(np.diff(words.uses.indptr) @ self._runs.uses, len(labels))
        self._totals = totals(words.uses, self._runs.uses @ self._rarity)

    def cosines(self, labels: Labels) -> Vectors:
        word, run = Texts(_letter_runs(labels).take(labels.rows.numbers)).words()
        bags = self._runs.select(labels.words()[0][word], run, len(labels))
        cosines: Vectors = self._words.uses @ self._runs.products(weighted(bags, self._rarity, 0.5))
        cosines /= np.sqrt(self._totals)[:, None]
        return cosines


def _by_name(index: NameIndex) -> tuple[Codes, Rows]:
    """The sorted codes of the names, and the class of each."""
    named = np.flatnonzero(index.naming_keys.sizes)
    bearers = index.bearers[named]
    codes = Texts(index.naming_keys).whole(named).codes
    order = np.lexsort((bearers, codes))
    order = order[is_new(codes[order]) | is_new(bearers[order])]
    return codes[order], bearers[order]


def _labels(names: NameWords) -> Labels:
    """A class without a name has no words."""
    keys = names.keys.where(names.keys.for_each_word(is_new(names.owners)))
    starts = keys.starts[np.searchsorted(names.owners, np.arange(len(names.classes) + 1))]
    return Labels([c.label for c in names.classes], WordRows(keys.words, keys.numbers, starts).renumbered())


def _described(names: NameWords, definitions: WordRows) -> tuple[Rows, Codes]:
    """The words of each class's names and definition."""
    (name, in_names), (row, in_definitions) = Texts(names.keys).words(), Texts(definitions).words()
    return np.append(names.owners[name], row), np.append(in_names, in_definitions)


def _words_and_pairs(texts: Texts) -> tuple[Rows, Codes]:
    """The first and the last word each pair with the edge of the text."""
    text, word = texts.words()
    first = is_new(text)
    last = np.roll(first, -1)
    before = np.roll(word, 1)
    before[first] = 1
    return np.concatenate([text, text, text[last]]), np.concatenate(
        [word, before * BASE + word, word[last] * BASE]
    )


def _letter_runs(texts: Texts) -> WordRows:
    """Those of each word of the vocabulary."""
    marked = map("<{}>".format, texts.rows.words)
    return WordRows.of([word[at : at + 4] for at in range(max(1, len(word) - 3))] for word in marked)
