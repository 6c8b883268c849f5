"""The Bi-GRU tagger as plain arrays, so that running it needs no torch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.annotation.agreement import NO_CLASS

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

WORD_SIZE, LETTER_SIZE, PART_SIZE = 64, 16, 12
SPELLING_STATE, SENTENCE_STATE, SUMMARY_SIZE = 24, 64, 96
INPUT_SIZE = WORD_SIZE + 2 * SPELLING_STATE + PART_SIZE
LETTERS_READ = 16
UNKNOWN = 0
"""The number of any word, letter or part of speech that a vocabulary lacks."""
OUTSIDE = 0
"""The tag of a word in no mention. The class at index n has the tags 2n + 1 (begins) and 2n + 2 (inside)."""
_BLOCK = 256


class Sentence(NamedTuple):
    spellings: Sequence[str]
    parts_of_speech: Sequence[str]


class Batch(NamedTuple):
    """Sentences, padded to one length. Each distinct spelling is read once."""

    lengths: Ints
    spellings: Ints
    """Each word's row in `words` and `letters`."""
    parts_of_speech: Ints
    words: Ints
    letters: Ints
    letter_counts: Ints


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    letters: list[str]
    parts_of_speech: list[str]
    classes: list[str]

    @cached_property
    def _numbers(self) -> list[dict[str, int]]:
        lists = (self.words, self.letters, self.parts_of_speech)
        return [{entry: number for number, entry in enumerate(entries, 1)} for entries in lists]

    @cached_property
    def first_tags(self) -> dict[str, int]:
        return {iri: 2 * index + 1 for index, iri in enumerate(self.classes)}

    def class_of(self, tag: int) -> str:
        return NO_CLASS if tag == OUTSIDE else self.classes[(tag - 1) // 2]

    def batch(self, sentences: Sequence[Sentence]) -> Batch:
        words, letters, parts = self._numbers
        rows: dict[str, int] = {}
        spellings = [[rows.setdefault(word, len(rows)) for word in s.spellings] for s in sentences]
        spelled = [[letters.get(letter, UNKNOWN) for letter in _shortened(word)] for word in rows]
        return Batch(
            np.array(list(map(len, spellings)), np.int64),
            padded(spellings),
            padded([[parts.get(part, UNKNOWN) for part in s.parts_of_speech] for s in sentences]),
            np.array([words.get(word.lower(), UNKNOWN) for word in rows], np.int64),
            padded(spelled),
            np.array(list(map(len, spelled)), np.int64),
        )

    def shapes(self) -> dict[str, tuple[int, ...]]:
        """The size of each of a network's arrays, under torch's name for it."""
        tags = 2 * len(self.classes) + 1
        shapes: dict[str, tuple[int, ...]] = {
            "words.weight": (len(self.words) + 1, WORD_SIZE),
            "letters.weight": (len(self.letters) + 1, LETTER_SIZE),
            "parts.weight": (len(self.parts_of_speech) + 1, PART_SIZE),
            "summary.weight": (SUMMARY_SIZE, 2 * SENTENCE_STATE + INPUT_SIZE),
            "summary.bias": (SUMMARY_SIZE,),
            "tags.weight": (tags, SUMMARY_SIZE),
            "tags.bias": (tags,),
        }
        layers = [("spelling", LETTER_SIZE, SPELLING_STATE), ("sentence", INPUT_SIZE, SENTENCE_STATE)]
        for layer, inputs, state in layers:
            for gru in (f"{layer}.ahead", f"{layer}.back"):
                shapes[f"{gru}.weight_ih_l0"] = (3 * state, inputs)
                shapes[f"{gru}.weight_hh_l0"] = (3 * state, state)
                shapes[f"{gru}.bias_ih_l0"] = shapes[f"{gru}.bias_hh_l0"] = (3 * state,)
        return shapes


@dataclass(frozen=True, eq=False)
class Network:
    vocabulary: Vocabulary
    weights: Mapping[str, Floats]

    def summaries(self, sentences: Sequence[Sentence]) -> Floats:
        """A row for each word, from which its tags are scored."""
        rows = [np.empty((0, SUMMARY_SIZE), np.float32)] * (len(sentences) + 1)
        for block in by_length(sentences, _BLOCK):
            batch = self.vocabulary.batch([sentences[at] for at in block])
            for at, length, summary in zip(block, batch.lengths, self._summarise(batch), strict=True):
                rows[at] = summary[:length]
        return np.concatenate(rows)

    def scores(self, summaries: Floats) -> Floats:
        """The softmax's inputs."""
        return summaries @ self.weights["tags.weight"].T + self.weights["tags.bias"]

    def _summarise(self, batch: Batch) -> Floats:
        weights = self.weights
        ahead, back = self._both_ways(
            "spelling", weights["letters.weight"][batch.letters], batch.letter_counts
        )
        last = ahead[np.arange(len(ahead)), batch.letter_counts - 1]
        words = np.hstack([weights["words.weight"][batch.words], last, back[:, 0]])
        inputs = np.dstack([words[batch.spellings], weights["parts.weight"][batch.parts_of_speech]])
        states = np.dstack([*self._both_ways("sentence", inputs, batch.lengths), inputs])
        summaries: Floats = np.tanh(states @ weights["summary.weight"].T + weights["summary.bias"])
        return summaries

    def _both_ways(self, layer: str, inputs: Floats, lengths: Ints) -> tuple[Floats, Floats]:
        turn = np.arange(len(inputs))[:, None], (lengths[:, None] - 1 - np.arange(inputs.shape[1]))
        return self._gru(f"{layer}.ahead", inputs), self._gru(f"{layer}.back", inputs[turn])[turn]

    def _gru(self, name: str, inputs: Floats) -> Floats:
        given = inputs @ self.weights[f"{name}.weight_ih_l0"].T + self.weights[f"{name}.bias_ih_l0"]
        recurrent, bias = self.weights[f"{name}.weight_hh_l0"].T, self.weights[f"{name}.bias_hh_l0"]
        size = len(recurrent)
        state, states = np.zeros((len(inputs), size), np.float32), []
        for step in given.swapaxes(0, 1):
            held = state @ recurrent + bias
            gates = 0.5 + 0.5 * np.tanh((step[:, : 2 * size] + held[:, : 2 * size]) / 2)
            new = np.tanh(step[:, 2 * size :] + gates[:, :size] * held[:, 2 * size :])
            state = new + gates[:, size:] * (state - new)
            states.append(state)
        return np.stack(states, axis=1)


def by_length(sentences: Sequence[Sentence], size: int) -> Iterator[list[int]]:
    """Blocks of positions of sentences that are about as long as each other, and so need little padding."""
    order = sorted(range(len(sentences)), key=lambda at: len(sentences[at].spellings))
    return (order[start : start + size] for start in range(0, len(order), size))


def padded(rows: Sequence[list[int]]) -> Ints:
    width = max(map(len, rows))
    return np.array([row + [0] * (width - len(row)) for row in rows], np.int64)


def _shortened(word: str) -> str:
    return word if len(word) <= LETTERS_READ else word[: LETTERS_READ // 2] + word[-LETTERS_READ // 2 :]
