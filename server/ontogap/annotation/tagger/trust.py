"""How far a candidate can be trusted, from the record of those that share its traits in labelled text."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.annotation.english import frequency
from ontogap.annotation.lexicon import MIN_CONFIDENCE
from ontogap.annotation.tagger.candidates import (
    MEMORISED,
    OWN_TRAITS,
    TRAITS,
    Candidate,
    Proposals,
    wording_trait,
)
from ontogap.annotation.tagger.trees import Tree, corrected, fit_trees
from ontogap.annotation.tagger.words import wording
from ontogap.matching.learning import Numbers
from ontogap.run import Run

Claim = tuple[int, int, str]
Record = dict[str, tuple[float, float]]
"""For each trait, how many candidates were right and how many there were."""

_OWN_SIGNALS = 12
SIGNALS = _OWN_SIGNALS + 4 + 3 * TRAITS
_UNSEEN = (0.0, 0.0)
_SMOOTHING = 0.3
_IGNORED_IN = 4
"""A class that is proposed in this many documents and never labelled is outside the labellers' scope."""


class Case(NamedTuple):
    """A labelled document."""

    proposals: Proposals
    labelled: Collection[Claim]


@dataclass(frozen=True)
class Trust:
    record: Record
    trees: list[Tree]

    @classmethod
    def learn(cls, cases: Sequence[Case], seed: int, run: Run) -> "Trust":
        """The trees see each document with the record of the others only, as they will see a new one."""
        ignored = _ignored_classes(cases)
        own_records = [_record(case, ignored) for case in cases]
        record = _added(own_records)
        signals, right, weights = [], [], []
        for (proposals, labelled), own in zip(cases, own_records, strict=True):
            counts = _counts(proposals, record) - _counts(proposals, own)
            proposed = {
                row: candidate
                for row, candidate in enumerate(proposals.candidates)
                if candidate.how != MEMORISED or counts[row, 0, 0] > 0.01
            }
            rows = contenders(proposed, labelled)
            signals.append(_signals(proposals, counts)[rows])
            right += [proposals.candidates[row].claim in labelled for row in rows]
            weights.append(_repeats(proposals)[rows] ** -0.5)
        if not right:
            return cls(record, [])
        table = np.concatenate(signals)
        return cls(
            record, fit_trees(_guess(table), table, np.array(right), np.concatenate(weights), seed, run)
        )

    def log_odds(self, documents: Sequence[Proposals]) -> list[Numbers]:
        """That each candidate is right, provided that no longer one around it is."""
        tables = [_signals(proposals, _counts(proposals, self.record)) for proposals in documents]
        table = np.concatenate(tables)
        return np.split(corrected(_guess(table), table, self.trees), np.cumsum(list(map(len, tables)))[:-1])

    def overlaps(self, traits: Sequence[str]) -> bool:
        """Whether such a candidate was mostly labelled even where another mention covered it."""
        right, seen = self.record.get(_overlapped(traits), _UNSEEN)
        return right > 0.6 * (seen + 0.5)

    def share(self, iri: str, key: str) -> float:
        """Of this wording's uses outside longer mentions, how many were labelled with the class."""
        right, seen = self.record.get(wording_trait(iri, key), _UNSEEN)
        return round(right / (seen + _SMOOTHING), 2)


def contenders(candidates: Mapping[int, Candidate], labelled: Collection[Claim]) -> list[int]:
    """The rows to learn from. Not a wrong candidate inside a right one, which loses to it anyway."""
    inside = _inside(candidate for candidate in candidates.values() if candidate.claim in labelled)
    return [row for row, c in candidates.items() if c.claim in labelled or c.mark[:2] not in inside]


def _ignored_classes(cases: Sequence[Case]) -> set[str]:
    proposed = Counter(iri for case in cases for iri in {c.mark.iri for c in case.proposals.candidates})
    labelled = {iri for case in cases for *_, iri in case.labelled}
    return {iri for iri, count in proposed.items() if count >= _IGNORED_IN} - labelled


def _record(case: Case, ignored: set[str]) -> Record:
    """Repeats within a document say less than as many documents, so n of them count as the root of n."""
    proposals, labelled = case
    correct = [candidate for candidate in proposals.candidates if candidate.claim in labelled]
    inside, spans = _inside(correct), Counter(candidate.mark[:2] for candidate in correct)
    right: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    for candidate, traits in zip(proposals.candidates, proposals.traits, strict=True):
        is_right, span = candidate.claim in labelled, candidate.mark[:2]
        counted = []
        if is_right or span not in inside:
            counted += traits[:OWN_TRAITS] if candidate.mark.iri in ignored else traits
        if span in inside or spans[span] > is_right:
            counted.append(_overlapped(traits))
        seen.update(counted)
        if is_right:
            right.update(counted)
    return {trait: (right[trait] / sqrt(count), sqrt(count)) for trait, count in seen.items()}


def _added(records: Iterable[Record]) -> Record:
    sums: defaultdict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for record in records:
        for trait, (right, seen) in record.items():
            sums[trait][0] += right
            sums[trait][1] += seen
    return {trait: (round(right, 3), round(seen, 3)) for trait, (right, seen) in sums.items()}


def _overlapped(traits: Sequence[str]) -> str:
    return f"overlapped {traits[0]}"


def _inside(candidates: Iterable[Candidate]) -> set[tuple[int, int]]:
    """The shorter runs of words within these."""
    return {
        (start, end)
        for first, stop, _ in (candidate.mark for candidate in candidates)
        for start in range(first, stop)
        for end in range(start + 1, stop + 1)
        if end - start < stop - first
    }


def _counts(proposals: Proposals, record: Record) -> Numbers:
    pairs = [record.get(trait, _UNSEEN) for traits in proposals.traits for trait in traits]
    return np.array(pairs).reshape(-1, TRAITS, 2)


def _repeats(proposals: Proposals) -> Numbers:
    counts = Counter(traits[0] for traits in proposals.traits)
    return np.array([counts[traits[0]] for traits in proposals.traits], float)


def _signals(proposals: Proposals, counts: Numbers) -> NDArray[np.float32]:
    """The finder's confidence comes first, and the log odds of the first trait's record last."""
    right, seen = np.moveaxis(counts.round(2).clip(0), 2, 0)
    own = np.reshape(
        [_own_signals(candidate, proposals) for candidate in proposals.candidates], (-1, _OWN_SIGNALS)
    )
    log_odds = np.log((right + _SMOOTHING) / ((seen - right).clip(0) + _SMOOTHING))
    leads = _leads(proposals, np.column_stack([own[:, :2], log_odds[:, 0]]))
    columns = [own, leads, _repeats(proposals), right, seen, log_odds[:, ::-1]]
    return np.column_stack(columns).astype(np.float32)


def _own_signals(candidate: Candidate, proposals: Proposals) -> tuple[float, ...]:
    spelling, near = proposals.spelling(candidate), candidate.near
    key = wording(spelling)
    return (
        candidate.confidence,
        proposals.other_namings(candidate),
        candidate.mark.stop - candidate.mark.first,
        len(spelling),
        candidate.start > proposals.words.starts[candidate.mark.first],
        key in proposals.words.long_forms,
        spelling.removesuffix("s").isupper(),
        1e6 * min(map(frequency, key.lower().split()), default=0),
        near.rivals,
        near.same_words,
        bool(near.omitted),
        near.uses,
    )


def _leads(proposals: Proposals, values: Numbers) -> Numbers:
    """How far each candidate is behind the best one for the same words, on each of these measures."""
    spans: dict[tuple[int, int], int] = {}
    groups = [spans.setdefault(candidate.mark[:2], len(spans)) for candidate in proposals.candidates]
    best = np.full((len(spans), values.shape[1]), -np.inf)
    np.maximum.at(best, groups, values)
    leads: Numbers = values - best[groups]
    return leads


def _guess(signals: NDArray[np.float32]) -> Numbers:
    """Without labels to say otherwise, the finder is believed."""
    return np.where(signals[:, 0] >= MIN_CONFIDENCE, 1.0, -1.5) + signals[:, -1]
