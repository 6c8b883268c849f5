"""A ranker that learns from one ontology: classes are hidden, and it learns to find their parents again."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.annotation.finder import finder_for
from ontogap.cache import code_digest, digest
from ontogap.matching.encoders import Encoder, Vectors
from ontogap.matching.vectors import name_vectors, nearest
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.parents.features import Shortlists, shortlists
from ontogap.suggestion.parents.hierarchy import Hierarchy
from ontogap.suggestion.parents.network import Example, Network
from ontogap.suggestion.parents.reasons import reason_for
from ontogap.suggestion.parents.wording import STAGE, Labels, Rows, Wording, Words, heads

_KEPT = 12
_MAX_EXAMPLES = 2400
_MIN_EXAMPLES = 300
_TRAINING_CELLS = 60_000_000
"""Each example is compared with every class, so a huge ontology gets fewer."""
_CELLS_PER_BLOCK = 2**21
_HIDDEN_SHARE = 0.15
_MAX_ROUNDS = 14
_MAX_FAMILY = 11
_CATCH_ALL_SHARE = 0.6
_TRUST_IN_HEAD = 0.7
_LESSONS_TO_HALVE_IT = 10


class Guess(NamedTuple):
    iri: str
    probability: float
    reason: str


def model_key(ontology: Ontology, encoder: Encoder) -> str:
    code = code_digest("suggestion/parents", "annotation", "matching/names.py", "corpus")
    return digest(ontology.digest, encoder.key, code)


class Ranker:
    def __init__(self, ontology: Ontology, encoder: Encoder, run: Run) -> None:
        self._ontology, self._iris = ontology, list(ontology.live)
        self._finder = finder_for(ontology, run)
        self._wording = Wording(
            ontology, self._finder.lexicon.index, name_vectors(ontology, encoder, run), run
        )
        self._parents = [[self._wording.rows[up] for up in ontology.parents(iri)] for iri in self._iris]
        run.progress(STAGE, 1, 1)
        self._hierarchy = Hierarchy(self._wording, self._parents)
        self._trust_in_heads = _TRUST_IN_HEAD / (1 + self._lessons_on_heads() / _LESSONS_TO_HALVE_IT)
        self._network = run.cache.remember(
            "parent network", model_key(ontology, encoder), lambda: self._fit(run)
        )

    def guess(self, texts: Sequence[str], vectors: Vectors, under: str | None, run: Run) -> list[list[Guess]]:
        """The likeliest parents of each label, best first."""
        labels, outside = Labels.of(texts, vectors), np.zeros(len(self._iris), bool)
        if under:
            outside[:] = True
            outside[self._branch(under)] = False
        guesses: list[list[Guess]] = []
        blocks = self._blocks(len(texts))
        for block in run.track(blocks, "Placing", len(blocks)):
            barred = np.tile(outside, (len(block), 1))
            for position, label in enumerate(block):
                namesakes = [self._iris[row] for row in self._wording.named.get(labels.words[label], ())]
                for iri in {*namesakes, *self._finder.recognise(texts[label])}:
                    barred[position, self._branch(iri)] = True
            guesses += self._best(labels.select(block), barred)
        return guesses

    def _lessons_on_heads(self) -> int:
        """How many classes show whether a label goes under its head. Where few do, it is taken that it does.

        A flat list shows nothing: it has only not been sorted yet.
        """
        labels, named = self._wording.labels, self._wording.named
        is_family = np.diff(self._hierarchy.down.indptr) < _CATCH_ALL_SHARE * len(self._iris)
        rows = np.flatnonzero(self._hierarchy.up @ is_family)
        lessons = (
            row for row in rows if any(head in named for head in heads(labels.words[row], labels.cores[row]))
        )
        return len(list(islice(lessons, 100 * _LESSONS_TO_HALVE_IT)))

    def _branch(self, top: str) -> list[int]:
        return [self._wording.rows[iri] for iri in (top, *self._ontology.descendants(top))]

    def _blocks(self, count: int) -> list[Rows]:
        step = min(256, max(4, _CELLS_PER_BLOCK // len(self._iris)))
        return [np.arange(start, min(count, start + step)) for start in range(0, count, step)]

    def _best(self, labels: Labels, barred: NDArray[np.bool_]) -> Iterator[list[Guess]]:
        lists = shortlists(labels, self._wording, self._hierarchy, barred)
        probabilities = self._network.probabilities(lists.features, lists.sizes)
        is_head = lists.features[:, lists.names.index("longest head")]
        for label, pairs in enumerate(_pairs_by_label(lists)):
            if count := is_head[pairs].sum():
                probabilities[pairs] += self._trust_in_heads * (is_head[pairs] / count - probabilities[pairs])
            order = pairs[np.argsort(-probabilities[pairs], kind="stable")][:_KEPT]
            ranked = list(zip(lists.classes[order].tolist(), probabilities[order].tolist(), strict=True))
            broader = [(row, p) for row, p in ranked if not self._is_narrower(row, labels.words[label])]
            explain = partial(
                reason_for, lists.clues[label], lists.likeness[label], self._wording, self._hierarchy
            )
            yield [
                Guess(self._iris[row], probability, explain(row)) for row, probability in broader or ranked
            ]

    def _is_narrower(self, row: int, words: Words) -> bool:
        """However alike they are, "sour cream" is no parent for "cream"."""
        return (
            self._wording.labels.words[row][-len(words) :]
            == words
            == self._wording.labels.cores[row][-len(words) :]
        )

    def _fit(self, run: Run) -> Network:
        any_label, nothing = self._wording.labels.select(np.arange(1)), np.zeros((1, len(self._iris)), bool)
        names = shortlists(any_label, self._wording, self._hierarchy, nothing).names
        return Network.fit(names, list(self._examples(run)))

    def _examples(self, run: Run) -> Iterator[Example]:
        rounds = self._classes_to_hide()
        done, total = 0, sum(map(len, rounds))
        for hidden in rounds:
            hierarchy = Hierarchy(self._wording, self._parents, hidden)
            for block in self._blocks(len(hidden)):
                run.progress("Learning from the ontology's edges", done, total)
                rows = np.array(hidden)[block]
                barred = np.zeros((len(rows), len(self._iris)), bool)
                barred[:, hidden] = True
                lists = shortlists(self._wording.labels.select(rows), self._wording, hierarchy, barred)
                for row, pairs in zip(rows, _pairs_by_label(lists), strict=True):
                    if hierarchy.parents[row]:
                        yield Example(
                            lists.features[pairs], np.isin(lists.classes[pairs], hierarchy.parents[row])
                        )
                done += len(rows)
        run.progress("Learning from the ontology's edges", 1, 1)

    def _classes_to_hide(self) -> list[list[int]]:
        """Rounds of a few classes each. Half go with their look-alikes, as new classes often come."""
        random, size = np.random.default_rng(0), len(self._iris)
        pool = np.flatnonzero((np.diff(self._hierarchy.up.indptr) > 0) & (self._wording.lengths > 0))
        wanted = min(2 * len(pool), _MAX_EXAMPLES, max(_MIN_EXAMPLES, _TRAINING_CELLS // size))
        if not wanted:
            return []
        count = min(_MAX_ROUNDS, ceil(wanted / max(1, _HIDDEN_SHARE * size)))
        alone = np.array_split(random.permutation(pool)[: wanted // 2], count)
        return [
            sorted({*rows.tolist(), *self._families(pool, len(rows), random)}) for rows in alone if len(rows)
        ]

    def _families(self, pool: Rows, count: int, random: np.random.Generator) -> list[int]:
        vectors, members = self._wording.vectors, []
        seeds = random.choice(pool, ceil(count / 4))
        for seed, near in zip(seeds, nearest(vectors[seeds], vectors[pool], _MAX_FAMILY)[0], strict=True):
            family = pool[near[: random.integers(2, _MAX_FAMILY + 1)]]
            members += family[~np.isin(family, self._hierarchy.ancestors[[seed]].indices)].tolist()
        return members[:count]


def _pairs_by_label(lists: Shortlists) -> list[Rows]:
    return np.split(np.arange(len(lists.classes)), np.cumsum(lists.sizes)[:-1])
