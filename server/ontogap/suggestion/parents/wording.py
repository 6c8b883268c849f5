"""Labels as words, letters and vectors, so that a few can be compared with all of an ontology's at once."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ontogap.corpus.normalise import WORD, word_key
from ontogap.matching.encoders import Vectors, unit
from ontogap.matching.names import NameIndex, in_steps, name_key
from ontogap.matching.vectors import NameVectors
from ontogap.ontology.model import Ontology
from ontogap.run import Run

Words = tuple[str, ...]
Rows = NDArray[np.intp]

STAGE = "Studying the ontology"
_QUALIFIER = re.compile(
    r",\s|\s\(|\s(?:at|by|due|during|for|from|in|into|involved|of|on|to|under|via|with|without)\s", re.I
)
_COLUMNS = 2**18
"""Words are hashed to columns, so that a new label needs no vocabulary."""


def words_of(text: str) -> Words:
    return tuple(name_key(text).split())


def core_of(text: str) -> Words:
    """The words up to the head noun: "basal cell of the skin" gives "basal cell"."""
    words = words_of(_QUALIFIER.split(text, maxsplit=1)[0])
    while len(words) > 1 and (words[-1].isdigit() or len(words[-1]) == 1 or words[-1] == "type"):
        words = words[:-1]
    return words


def heads(words: Words, core: Words) -> list[Words]:
    """The shorter terms that a label is built on, longest first: "sour cream" is built on "cream"."""
    ends = (whole[start:] for start in range(len(core)) for whole in (words, core))
    return sorted({end for end in ends if end != words}, key=lambda end: (-len(end), end))


@dataclass(frozen=True, eq=False)
class Labels:
    words: list[Words]
    cores: list[Words]
    vectors: Vectors

    @classmethod
    def of(cls, texts: Sequence[str], vectors: Vectors) -> "Labels":
        return cls(list(map(words_of, texts)), list(map(core_of, texts)), vectors)

    def select(self, rows: Rows) -> "Labels":
        return Labels([self.words[r] for r in rows], [self.cores[r] for r in rows], self.vectors[rows])

    def marks(self) -> dict[str, Rows]:
        """Codes for the parts of a label that siblings tend to share."""
        parts = {
            "head noun": (" ".join(core[-1:]) for core in self.cores),
            "last two words": (" ".join(core[-2:]) for core in self.cores),
            "last letters": (" ".join(core[-1:])[-3:] for core in self.cores),
            "first word": (" ".join(words[:1]) for words in self.words),
        }
        return {name: np.array(list(map(_code, strings)), np.intp) for name, strings in parts.items()}


class Wording:
    """What the live classes are called, one row each in IRI order. It knows nothing of their edges."""

    def __init__(self, ontology: Ontology, index: NameIndex, names: NameVectors, run: Run) -> None:
        classes = list(ontology.live.values())
        self.rows = {iri: row for row, iri in enumerate(ontology.live)}
        self.texts = [c.label for c in classes]
        self.named = {
            tuple(key.split()): list(dict.fromkeys(self.rows[naming.iri] for naming in namings))
            for key, namings in in_steps(index.named.items(), STAGE, run)
        }

        sizes = np.array([len(c.names) for c in classes])
        label_vectors = np.zeros((len(classes), names.vectors.width), np.float32)
        label_vectors[sizes > 0] = names.vectors[(np.cumsum(sizes) - sizes)[sizes > 0]]
        self.labels = Labels.of([c.label if c.names else "" for c in classes], label_vectors)
        self.marks = self.labels.marks()
        self.lengths = np.array(list(map(len, self.labels.words)))

        shares = np.repeat(1 / np.maximum(sizes, 3), sizes).astype(np.float32)
        mean_name = csr_array(
            (shares, np.arange(len(shares)), np.append(0, np.cumsum(sizes))), (len(sizes), len(shares))
        )
        self.vectors = unit(label_vectors + mean_name @ names.vectors[:])
        """Each label's vector, drawn towards those of its synonyms."""

        self.word_uses = word_bags(self.labels.words).tocsc()
        self.word_shares = Tfidf(word_bags, self.labels.words).weights.power(2)
        """Each label's weight, divided among its words by their rarity."""
        self.pairs = Tfidf(_pair_bags, self.labels.words)
        self.letters = Tfidf(_letter_bags, self.labels.words)
        described = (
            " ".join([c.definition, *(name.text for name in c.names)]) for c in in_steps(classes, STAGE, run)
        )
        self.descriptions = Tfidf(_description_bags, [tuple(WORD.findall(text)) for text in described])


class Tfidf:
    def __init__(self, bags: Callable[[Sequence[Words]], csr_array], texts: Sequence[Words]) -> None:
        self._bags = bags
        counts = bags(texts)
        uses = np.bincount(counts.indices, minlength=_COLUMNS)
        self._rarity = np.log((len(texts) + 2) / (uses + 1)).astype(np.float32)
        self.weights = self._weigh(counts).tocsc()

    def cosines(self, texts: Sequence[Words]) -> Vectors:
        return products(self._weigh(self._bags(texts)), self.weights)

    def _weigh(self, bags: csr_array) -> csr_array:
        bags.data = self._rarity[bags.indices] ** 2
        return rows_as_shares(bags).sqrt()


def products(few: csr_array, many: csr_array) -> Vectors:
    """`few @ many.T`. Common words make it dense, and then a dense factor is several times faster."""
    used = np.unique(few.indices)
    return np.ascontiguousarray((many[:, used].tocsr() @ few[:, used].toarray().T).T)


def incidence(rows: Sequence[Sequence[int]], columns: int) -> csr_array:
    """A one in each of each row's columns."""
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    indices = np.fromiter(chain.from_iterable(rows), np.int32)
    return as_ones(csr_array((np.ones(len(indices), np.float32), indices, starts), (len(rows), columns)))


def as_ones(matrix: csr_array) -> csr_array:
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


def rows_as_shares(matrix: csr_array) -> csr_array:
    matrix.data /= np.repeat(matrix.sum(axis=1), np.diff(matrix.indptr))
    return matrix


def word_bags(texts: Sequence[Words]) -> csr_array:
    return _bags(texts, lambda word: [word])


def _description_bags(texts: Sequence[Words]) -> csr_array:
    return _bags(texts, lambda word: [word_key(word).lower()])


def _pair_bags(texts: Sequence[Words]) -> csr_array:
    return word_bags([(*words, *map(" ".join, pairwise(("^", *words, "$")))) for words in texts])


def _letter_bags(texts: Sequence[Words]) -> csr_array:
    return _bags(texts, lambda word: (f"<{word}>"[at : at + 4] for at in range(max(1, len(word) - 1))))


def _bags(texts: Sequence[Words], pieces: Callable[[str], Iterable[str]]) -> csr_array:
    """The pieces of each text's words. Each distinct word is cut up once."""
    vocabulary = {word: row for row, word in enumerate(dict.fromkeys(chain.from_iterable(texts)))}
    uses = incidence([list(map(vocabulary.__getitem__, words)) for words in texts], len(vocabulary))
    parts = incidence([[_code(piece) % _COLUMNS for piece in pieces(word)] for word in vocabulary], _COLUMNS)
    return as_ones(uses @ parts)


def _code(text: str) -> int:
    return crc32(text.encode())  # Unlike hash(), the same in every process.
