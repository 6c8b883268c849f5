"""Nearest phrases in a fastText space, trained with the paper's settings."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.errors import ModelError
from ontogap.matching.table import Vectors, unit
from ontogap.matching.vectors import nearest
from ontogap.run import Run

NEIGHBOURS = 10
SEED = 1
_EPOCHS = 10
_SENTENCES_PER_STEP = 500
_FORMS_PER_STEP = 1024


class Neighbourhoods(NamedTuple):
    forms: list[str]
    phrases: list[str]
    rows: NDArray[np.int32]
    """For each form, its nearest `phrases`, nearest first."""

    def of(self, form: int) -> list[str]:
        return [self.phrases[row] for row in self.rows[form]]


def neighbourhoods(
    forms: list[str], phrases: list[str], sentences: list[list[str]], run: Run, space: str
) -> Neighbourhoods:
    """Each form's nearest phrases, other than itself, in a space that is trained on the sentences."""
    words = _train(sentences, run, f"Training the {space} space")
    targets = _phrase_vectors(phrases, words)
    places = {phrase: row for row, phrase in enumerate(phrases)}
    count = max(1, min(NEIGHBOURS, len(phrases) - 1))
    starts = range(0, len(forms), _FORMS_PER_STEP)
    blocks = []
    for start in run.track(starts, f"Finding neighbours in the {space} space", len(starts)):
        some = forms[start : start + _FORMS_PER_STEP]
        rows, _ = nearest(_phrase_vectors(some, words), targets, count + 1)
        is_itself = rows == np.array([places.get(form, -1) for form in some])[:, None]
        blocks.append(np.take_along_axis(rows, np.argsort(is_itself, kind="stable")[:, :count], axis=1))
    return Neighbourhoods(forms, phrases, np.concatenate(blocks).astype(np.int32))


def _phrase_vectors(phrases: Sequence[str], words: Any) -> Vectors:
    return unit(np.array([sum(map(words.get_vector, phrase.split())) for phrase in phrases], np.float32))


def _train(sentences: list[list[str]], run: Run, stage: str) -> Any:
    try:
        from gensim.models import FastText
    except ImportError as error:
        raise ModelError(
            "The method ocalm needs gensim, which has no ready build for this Python. "
            "Use Python 3.11 to 3.13, or compile it with: pip install gensim"
        ) from error

    sentences = sorted(sentences)  # So that the order of the files makes no difference.
    random.Random(SEED).shuffle(sentences)
    vocabulary = len({word for sentence in sentences for word in sentence})
    model = FastText(
        vector_size=100,
        window=5,
        min_count=1,
        negative=5,
        sg=1,
        seed=SEED,
        workers=1,  # More would give other vectors on every run.
        bucket=min(20 * vocabulary, 2_000_000),
    )
    model.build_vocab(sentences)
    epochs = _Epochs(sentences, run, stage)
    model.train(epochs, total_examples=len(sentences), epochs=_EPOCHS)
    if epochs.cancellation:
        raise epochs.cancellation
    return model.wv


class _Epochs:
    """The sentences, with progress. gensim reads them in a thread, where an exception would hang it."""

    def __init__(self, sentences: list[list[str]], run: Run, stage: str) -> None:
        self._sentences, self._run, self._stage = sentences, run, stage
        self._done = 0
        self.cancellation: BaseException | None = None

    def __iter__(self) -> Iterator[list[str]]:
        for start in range(0, len(self._sentences), _SENTENCES_PER_STEP):
            if self.cancellation:
                return
            some = self._sentences[start : start + _SENTENCES_PER_STEP]
            yield from some
            self._done += len(some)
            try:
                self._run.progress(self._stage, self._done, _EPOCHS * len(self._sentences))
            except BaseException as error:
                self.cancellation = error
