"""The pairs worth judging, and how alike their names are. All methods start from these."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.alignment.arrays import Positions, bounds_of, crossed, sets_of
from ontogap.alignment.sides import Background, Side, Wording
from ontogap.alignment.vocabulary import Vocabulary
from ontogap.matching.encoders import Encoder
from ontogap.matching.learning import Numbers
from ontogap.matching.table import VectorTable, codes_of
from ontogap.matching.vectors import nearest
from ontogap.run import Run

Link = tuple[int, int]
"""An entity of the first side, and one of the second."""

_NEIGHBOURS = 5
_LEAST_COSINE = 0.5
_MOST_NAMESAKES = 25
"""A name that makes more pairs than this tells nothing apart."""
_QUERIES_PER_STEP = _LINKS_PER_STEP = 2048
_NAMES_PER_STEP = 256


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
    same_names = np.array([same_name.get(link, 0.0) for link in links])
    words, meaning, starts = np.zeros(len(links)), np.zeros(len(links)), range(0, len(links), _LINKS_PER_STEP)
    for start in run.track(starts, "Comparing names", len(starts)):
        some = slice(start, start + _LINKS_PER_STEP)
        ends = np.array(links[some]).T
        words[some], meaning[some] = vocabulary.overlaps(*ends), _closest_cosines(ours, theirs, *ends)
    is_confirmed = np.array([link in confirmed for link in links], bool)
    words, meaning = words.clip(same_names, 1), meaning.clip(same_names, 1)
    return Candidates(first, second, links, same_names, words, meaning, is_confirmed)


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


class _NameVectors(NamedTuple):
    rows: VectorTable
    """Each entity's names in turn, its label first."""
    bounds: Positions
    gists: VectorTable
    """For each entity, its label and the mean of its names."""


def _name_vectors(side: Side, encoder: Encoder) -> _NameVectors:
    rows = encoder.table([name.text for names in side.names for name in names], "Encoding names")
    bounds, gists = bounds_of(side.names), np.empty((len(side.names), rows.width), np.uint8)
    for start in range(0, len(gists), _QUERIES_PER_STEP):
        some = bounds[start : start + _QUERIES_PER_STEP + 1]
        vectors, labels = rows[some[0] : some[-1]], some[:-1] - some[0]
        sums = sets_of(list(map(range, labels, some[1:] - some[0])), len(vectors)) @ vectors
        gists[start : start + len(labels)] = codes_of(vectors[labels] + sums / np.diff(some)[:, None])
    return _NameVectors(rows, bounds, VectorTable.of_codes(gists))


def _neighbours(queries: _NameVectors, targets: _NameVectors, run: Run) -> Iterator[Link]:
    starts = range(0, len(queries.gists), _QUERIES_PER_STEP)
    for start in run.track(starts, "Finding candidates", len(starts)):
        rows, cosines = nearest(queries.gists[start : start + _QUERIES_PER_STEP], targets.gists, _NEIGHBOURS)
        query, rank = np.nonzero(cosines >= _LEAST_COSINE)
        yield from zip((query + start).tolist(), rows[query, rank].tolist(), strict=True)


def _closest_cosines(
    ours: _NameVectors, theirs: _NameVectors, firsts: Positions, seconds: Positions
) -> Numbers:
    """For each pair of entities, the cosine of their closest two names."""
    links, one, other = crossed(np.diff(ours.bounds)[firsts], np.diff(theirs.bounds)[seconds])
    one, other = one + ours.bounds[firsts[links]], other + theirs.bounds[seconds[links]]
    closest = np.zeros(len(firsts), np.float32)
    for start in range(0, len(links), _NAMES_PER_STEP):
        some = slice(start, start + _NAMES_PER_STEP)
        np.maximum.at(closest, links[some], np.vecdot(ours.rows[one[some]], theirs.rows[other[some]]))
    return closest.astype(np.float64)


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
