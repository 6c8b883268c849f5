"""Training the Bi-GRU. No other module imports torch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from ontogap.annotation.tagger import network as plain
from ontogap.annotation.tagger.lesson import Example, Lesson
from ontogap.annotation.tagger.network import Batch, Floats, Network, Vocabulary
from ontogap.run import Run

_SENTENCES_PER_STEP = 32
_LEAST_STEPS = 40
"""In an epoch. A small corpus gets smaller batches."""
_RATE = 0.006
_DROPOUT = 0.25
_WORD_DROPOUT = 0.1
"""Hiding words makes the network read their letters, which is all it has of a new word."""
_EMPTY_PER_LABELLED = 0.5
"""Sentences without a mention in an epoch, drawn afresh, for each one with a mention."""
_PATIENCE = 2


class Fitted(NamedTuple):
    network: Network
    epochs: int
    device: str


class BiGRU(nn.Module):
    """Two plain GRUs, with each row turned round within its own length: far quicker than packed sequences."""

    def __init__(self, inputs: int, state: int) -> None:
        super().__init__()
        self.ahead = nn.GRU(inputs, state, batch_first=True)
        self.back = nn.GRU(inputs, state, batch_first=True)

    def forward(self, inputs: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        steps = torch.arange(inputs.shape[1], device=inputs.device)
        turn = ((lengths[:, None] - 1 - steps) % len(steps))[..., None]
        back = self.back(inputs.gather(1, turn.expand_as(inputs)))[0]
        return self.ahead(inputs)[0], back.gather(1, turn.expand_as(back))


class Tagger(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.words = nn.Embedding(len(vocabulary.words) + 1, plain.WORD_SIZE)
        self.letters = nn.Embedding(len(vocabulary.letters) + 1, plain.LETTER_SIZE)
        self.parts = nn.Embedding(len(vocabulary.parts_of_speech) + 1, plain.PART_SIZE)
        self.spelling = BiGRU(plain.LETTER_SIZE, plain.SPELLING_STATE)
        self.sentence = BiGRU(plain.INPUT_SIZE, plain.SENTENCE_STATE)
        self.summary = nn.Linear(2 * plain.SENTENCE_STATE + plain.INPUT_SIZE, plain.SUMMARY_SIZE)
        self.tags = nn.Linear(plain.SUMMARY_SIZE, 2 * len(vocabulary.classes) + 1)
        self.dropout = nn.Dropout(_DROPOUT)
        nn.init.normal_(self.words.weight, std=0.1)
        nn.init.constant_(self.tags.bias[plain.OUTSIDE + 1 :], -8.0)  # Nearly every word is outside.

    def forward(self, batch: Batch) -> Tensor:
        """The scores of the tags, a row for each word."""
        lengths, spellings, parts, words, letters, letter_counts = (
            torch.from_numpy(array).to(self.tags.bias.device) for array in batch
        )
        if self.training:
            words = words.masked_fill(torch.rand_like(words.float()) < _WORD_DROPOUT, plain.UNKNOWN)
        ahead, back = self.spelling(self.letters(letters), letter_counts)
        last = ahead[torch.arange(len(ahead)), letter_counts - 1]
        distinct = torch.cat([self.words(words), last, back[:, 0]], dim=1)
        inputs = torch.cat([nn.functional.embedding(spellings, distinct), self.parts(parts)], dim=2)
        inputs = self.dropout(inputs)
        states = torch.cat([*self.sentence(inputs, lengths), inputs], dim=2)
        is_word = torch.arange(states.shape[1], device=states.device) < lengths[:, None]
        scores: Tensor = self.tags(self.summary(states[is_word]).tanh())
        return scores


def fit(lesson: Lesson, beta: float, epochs: int, seed: int, run: Run) -> Fitted:
    """The network of the epoch that does best in the exam. Training stops once it no longer does better."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    random = np.random.default_rng(seed)
    threads = torch.get_num_threads()
    # Steps this small gain little from threads, and with one the result is the same on any number of cores.
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(devices=[torch.cuda.current_device()] if device == "cuda" else []):
            torch.manual_seed(seed)
            trainer = _Trainer(lesson.vocabulary, lesson.targets(beta), device)
            best, best_rating, best_epoch = trainer.network(), 0.0, 0
            for epoch in range(1, epochs + 1):
                steps = _steps(lesson.examples, random)
                for step in run.track(steps, f"Training, epoch {epoch} of at most {epochs}", len(steps)):
                    trainer.learn(step)
                network = trainer.network()
                if (rating := lesson.exam.accuracy(network).f1) > best_rating or not best_rating:
                    best, best_rating, best_epoch = network, rating, epoch
                elif epoch - best_epoch >= _PATIENCE:
                    break
    finally:
        torch.set_num_threads(threads)
    return Fitted(best, best_epoch, device)


class _Trainer:
    def __init__(self, vocabulary: Vocabulary, targets: Floats, device: str) -> None:
        self._vocabulary = vocabulary
        self._targets = torch.from_numpy(targets).to(device)
        self._tagger = Tagger(vocabulary).to(device)
        self._average = AveragedModel(self._tagger, multi_avg_fn=get_ema_multi_avg_fn(0.98))
        self._optimiser = torch.optim.Adam(self._tagger.parameters(), _RATE, betas=(0.9, 0.99), fused=True)

    def learn(self, examples: Sequence[Example]) -> None:
        tags = torch.tensor(
            [tag for example in examples for tag in example.tags], device=self._targets.device
        )
        chances = self._tagger(self._vocabulary.batch([sentence for sentence, _ in examples])).log_softmax(1)
        inside = tags != plain.OUTSIDE  # Only these few words need a whole row of targets.
        likelihood = chances[:, plain.OUTSIDE] @ (~inside).float()
        likelihood += (chances[inside] * self._targets[tags[inside]]).sum()
        self._optimiser.zero_grad()
        (-likelihood / len(examples)).backward()
        nn.utils.clip_grad_norm_(self._tagger.parameters(), 5.0)
        self._optimiser.step()
        self._average.update_parameters(self._tagger)

    def network(self) -> Network:
        """The recent weights' average, rounded as in a saved model."""
        weights = self._average.module.state_dict()
        return Network(
            self._vocabulary, {name: w.half().float().cpu().numpy() for name, w in weights.items()}
        )


def _steps(examples: Sequence[Example], random: np.random.Generator) -> list[list[Example]]:
    shuffled = [examples[at] for at in random.permutation(len(examples))]
    chosen = [example for example in shuffled if any(example.tags)]
    empty = [example for example in shuffled if not any(example.tags)]
    chosen += empty[: max(int(_EMPTY_PER_LABELLED * len(chosen)), len(empty) // 4)]
    size = min(_SENTENCES_PER_STEP, len(chosen) // _LEAST_STEPS + 1)
    blocks = list(plain.by_length([sentence for sentence, _ in chosen], size))
    return [[chosen[at] for at in blocks[block]] for block in random.permutation(len(blocks))]
