"""What the network learns from, and what it is judged on, as plain data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from operator import eq
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ontogap.annotation.agreement import Similarity, token_accuracy
from ontogap.annotation.tagger.network import Floats, Network, Sentence, Vocabulary
from ontogap.annotation.tagger.tagging import Mark, Tagging, sentences_of, tag_rows
from ontogap_client.records.mentions import TokenAccuracy

if TYPE_CHECKING:
    from ontogap.annotation.tagger.words import Words


class Marked(NamedTuple):
    words: "Words"
    marks: set[Mark]


class Example(NamedTuple):
    sentence: Sentence
    tags: list[int]


class Exam(NamedTuple):
    sentences: list[Sentence]
    labelled: dict[int, set[str]]
    """The classes of each word that has one. Words are counted through all the sentences."""

    @classmethod
    def of(cls, documents: Iterable[Marked]) -> "Exam":
        sentences, labelled, offset = [], defaultdict(set), 0
        for words, marks in documents:
            sentences += sentences_of(words)
            for first, stop, iri in sorted(marks):
                for at in range(first, stop):
                    labelled[offset + at].add(iri)
            offset += len(words.keys)
        return cls(sentences, dict(labelled))

    def accuracy(self, network: Network, similarity: Similarity = eq, depth: int = 1) -> TokenAccuracy:
        return token_accuracy(self.labelled, Tagging(network, self.sentences).guesses(depth), similarity)


class Lesson(NamedTuple):
    vocabulary: Vocabulary
    examples: list[Example]
    similarities: Floats
    """Of each two of the vocabulary's classes."""
    exam: Exam

    @classmethod
    def of(cls, studied: Sequence[Marked], held_back: Iterable[Marked], similarity: Similarity) -> "Lesson":
        vocabulary = _vocabulary(studied)
        examples = [
            Example(sentence, tags)
            for words, marks in studied
            for sentence, rows in zip(
                sentences_of(words), tag_rows(words, marks, vocabulary.first_tags), strict=True
            )
            for tags in rows
        ]
        similarities = np.eye(len(vocabulary.classes), dtype=np.float32)
        for (row, one), (column, other) in combinations(enumerate(vocabulary.classes), 2):
            similarities[row, column] = similarities[column, row] = similarity(one, other)
        return cls(vocabulary, examples, similarities, Exam.of(held_back))

    def targets(self, beta: float) -> Floats:
        """A row for each true tag: 1 for itself, and beta times the similarity for other classes' like tags.

        Rows are not scaled to sum to 1. If they were, a class with many relatives would lose to "outside".
        """
        targets = np.zeros((2 * len(self.similarities) + 1,) * 2, np.float32)
        targets[1::2, 1::2] = targets[2::2, 2::2] = beta * self.similarities
        np.fill_diagonal(targets, 1)
        return targets


def _vocabulary(documents: Sequence[Marked]) -> Vocabulary:
    """A word that is seen once stays unknown, unless it is in a mention."""
    spellings: Counter[str] = Counter()
    for words, marks in documents:
        spellings.update(words.spellings)
        spellings.update(word for first, stop, _ in marks for word in words.spellings[first:stop])
    counts = Counter(map(str.lower, spellings.elements()))
    return Vocabulary(
        words=sorted(word for word, count in counts.items() if count > 1),
        letters=sorted(set("".join(spellings))),
        parts_of_speech=sorted({part for words, _ in documents for part in words.parts_of_speech}),
        classes=sorted({mark.iri for _, marks in documents for mark in marks}),
    )
