"""The pairs worth judging, and how alike their names are. All methods start from these."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ontogap.alignment.sides import Background, Side, Wording
from ontogap.alignment.vocabulary import Vocabulary
from ontogap.matching.encoders import Encoder
from ontogap.matching.learning import Numbers
from ontogap.matching.name_words import in_steps
from ontogap.matching.table import Vectors, unit
from ontogap.matching.vectors import nearest
from ontogap.run import Run

Positions = NDArray[np.intp]
Link = tuple[int, int]
"""An entity of the first side, and one of the second."""

_NEIGHBOURS = 5
_LEAST_COSINE = 0.5
_MOST_NAMESAKES = 25
"""A name that makes more pairs than this tells nothing apart."""
_QUERIES_PER_STEP = 2048


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each array has one value for each link."""

    first: Side
    second: Side
    links: list[Link]
    same_name: Numbers
    """The trust in the best name that both have, or 0."""
    words: Numbers
    meaning: Numbers
    """The cosine of the closest two names."""
    confirmed: NDArray[np.bool_]
    """Given as an example, or one entity that both ontologies hold."""

    @cached_property
    def ends(self) -> Positions:
        """The first entities, and the second."""
        return np.array(self.links, np.intp).reshape(-1, 2).T

    @cached_property
    def wording(self) -> Numbers:
        """One figure for all that the names say."""
        alike = np.maximum(self.same_name, 0.95 * (self.words + self.meaning) / 2)
        return np.where(self.confirmed, 1.1, alike)

    @cached_property
    def sure(self) -> NDArray[np.bool_]:
        """Confirmed, or with a name in common and no rival as good."""
        return self.confirmed | ((self.same_name >= 0.8) & (self.lead(self.wording) > 0))

    @cached_property
    def touches_sure(self) -> NDArray[np.bool_]:
        """The sure links, and their rivals."""
        firsts, seconds = self.ends
        return np.isin(firsts, firsts[self.sure]) | np.isin(seconds, seconds[self.sure])

    def lead(self, scores: Numbers) -> Numbers:
        """How far each link is ahead of the best other link of either of its entities."""
        return scores - np.maximum(*(_best_of_others(end, scores) for end in self.ends))

    def among(self, chosen: NDArray[np.bool_]) -> list[Link]:
        return [self.links[row] for row in np.flatnonzero(chosen)]


def find_candidates(
    first: Side,
    second: Side,
    examples: Iterable[tuple[str, str]],
    background: Background | None,
    encoder: Encoder,
    run: Run,
) -> Candidates:
    """Entities that share a name, and each one's nearest on the other side."""
    given = [*examples, *((iri, iri) for iri in first.iris)]
    confirmed = {
        (first.position[a], second.position[b])
        for a, b in given
        if a in first.position and b in second.position
    }
    same_name = _namesakes(first, second)
    ours, theirs = _name_vectors(first, encoder), _name_vectors(second, encoder)
    near = {*_neighbours(ours, theirs, run), *((a, b) for b, a in _neighbours(theirs, ours, run))}
    links = sorted(
        (a, b) for a, b in near | confirmed | same_name.keys() if first.kinds[a] == second.kinds[b]
    )

    vocabulary = Vocabulary(first, second, background.wordings if background else ())
    likeness = np.zeros((3, len(links)))
    for row, (a, b) in enumerate(in_steps(links, "Comparing names", run)):
        same = same_name.get((a, b), 0.0)
        words = max(
            vocabulary.overlap(one.words, other.words, first.context[a], second.context[b])
            * (one.trust * other.trust) ** 0.5
            for one, other in _closest_wordings(first.wordings[a], second.wordings[b])
        )
        likeness[:, row] = same, max(same, words), max(same, (ours[a] @ theirs[b].T).max())
    same_names, words_shared, meaning = likeness.clip(0, 1)
    is_confirmed = np.array([link in confirmed for link in links], bool)
    return Candidates(first, second, links, same_names, words_shared, meaning, is_confirmed)


def spellings(wording: Wording) -> tuple[object, ...]:
    """The keys under which two names are the same: their words, or their letters ("hind brain")."""
    return wording.words, "".join(wording.text.casefold().replace("-", " ").split())


def _namesakes(first: Side, second: Side) -> dict[Link, float]:
    holders: defaultdict[object, tuple[list[tuple[int, float]], ...]] = defaultdict(lambda: ([], []))
    for end, side in enumerate((first, second)):
        for entity, wordings in enumerate(side.wordings):
            for wording in wordings:
                for key in spellings(wording):
                    holders[key][end].append((entity, wording.trust))
    found: dict[Link, float] = {}
    for ours, theirs in holders.values():
        if len(ours) * len(theirs) <= _MOST_NAMESAKES:
            for (a, trust), (b, other_trust) in product(ours, theirs):
                found[a, b] = max(found.get((a, b), 0.0), trust * other_trust)
    return found


def _closest_wordings(ours: list[Wording], theirs: list[Wording]) -> list[tuple[Wording, Wording]]:
    """The labels, and the two other pairs of names with the fewest words apart."""
    labels, *others = product(ours, theirs)
    others.sort(key=lambda pair: -len(pair[0].words & pair[1].words) / len(pair[0].words | pair[1].words))
    return [labels, *others[:2]]


def _name_vectors(side: Side, encoder: Encoder) -> list[Vectors]:
    """For each entity, one row for each name, the label's first."""
    vectors = encoder.encode([name.text for names in side.names for name in names], "Encoding names")
    return np.split(vectors, np.cumsum([len(names) for names in side.names]))[:-1]


def _neighbours(queries: list[Vectors], targets: list[Vectors], run: Run) -> Iterator[Link]:
    if not (queries and targets):
        return
    asking, answering = (unit(np.array([v[0] + v.mean(axis=0) for v in side])) for side in (queries, targets))
    starts = range(0, len(asking), _QUERIES_PER_STEP)
    for start in run.track(starts, "Finding candidates", len(starts)):
        rows, cosines = nearest(asking[start : start + _QUERIES_PER_STEP], answering, _NEIGHBOURS)
        query, rank = np.nonzero(cosines >= _LEAST_COSINE)
        yield from zip((query + start).tolist(), rows[query, rank].tolist(), strict=True)


def _best_of_others(entities: Positions, scores: Numbers) -> Numbers:
    """For each link, the best score among the other links of the same entity, or 0."""
    size = entities.max(initial=0) + 1
    order = np.lexsort((-scores, entities))
    is_best = np.zeros(len(scores), bool)
    is_best[order[np.unique(entities[order], return_index=True)[1]]] = True
    best, runner_up = np.zeros(size), np.zeros(size)
    best[entities[is_best]] = scores[is_best]
    np.maximum.at(runner_up, entities[~is_best], scores[~is_best])
    return np.where(is_best, runner_up[entities], best[entities])
