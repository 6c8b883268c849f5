"""What the ranker cannot learn from edges: what the corpus says, and which new labels lie under others."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from math import prod
from typing import NamedTuple

from ontogap.annotation.finder import Finder, finder_for
from ontogap.corpus.model import Corpus
from ontogap.corpus.patterns import Statement
from ontogap.matching.names import name_key
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.parents.labels import Labels
from ontogap.suggestion.parents.sayings import Sayings, clearest, sayings_in

Broader = str | int
"""The IRI of a class, or the position of another label."""

_TRUST_IN_HEAD = 0.6
_TRUST_IN_STATEMENT = 0.5
_TRUST_IN_INCLUDING = 0.15
_MOST_HEEDED = 3
"""How many broader terms count for a label."""


class Hint(NamedTuple):
    broader: Broader
    trust: float
    reason: str
    by_wording: bool = False


def hints_for(
    labels: Sequence[str], ontology: Ontology, corpus: Corpus | None, among_themselves: bool, run: Run
) -> list[list[Hint]]:
    """The hints for each label, the weightiest last. Together, they never form a cycle."""
    finder = finder_for(ontology, run)
    # A label that names a class has classes below it already, and a hint could close a cycle with them.
    new = {at: name_key(label) for at, label in enumerate(labels) if not finder.recognise(label)}
    others = {term: at for at, term in reversed(new.items())} if among_themselves else {}

    hints: list[list[Hint]] = [[] for _ in labels]
    for at, heads in enumerate(Labels.of(labels).keys_of_heads()) if others else ():
        if at in new and isinstance(head := _first_named(heads, finder, others), int):
            hints[at].append(
                Hint(head, _TRUST_IN_HEAD, "It is new too, and the head of the label.", by_wording=True)
            )
    if corpus:
        key = f"{ontology.digest} {corpus.digest}"
        said = run.cache.hold("corpus hints", key, lambda: _Said(sayings_in(corpus, run), ontology, finder))
        for at, term in new.items():
            hints[at][:0] = said.listed(term)
            for hint in said.stated(term, others):
                if isinstance(hint.broader, str) or not _leads_to(others[term], hint.broader, hints):
                    hints[at].append(hint)
    return hints


class _Said:
    """What a corpus says of each term, in the ontology's classes."""

    def __init__(self, sayings: Sayings, ontology: Ontology, finder: Finder) -> None:
        self._statements, self._ontology, self._finder = sayings.statements, ontology, finder
        self._headed_by = cache(self._top_ending_in)
        self._beside: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """The classes that each term is listed with."""
        named = cache(lambda term: _first_named(_ends(term), finder, {}))
        for terms, count in sayings.lists.items():
            for other, iri in enumerate(map(named, terms)):
                if isinstance(iri, str):
                    # The first of a list may start with a verb.
                    for term in (
                        [*_ends(terms[0]), *terms[1:other], *terms[other + 1 :]] if other else terms[1:]
                    ):
                        self._beside[term][iri] += count
        self._trust_in_lists = self._measure_lists()

    def _measure_lists(self) -> float:
        """How often lists lead to a known class's parent: often in a flora, and seldom in a recipe."""
        outcomes = [True, False] * 2
        for term in self._beside:
            for iri in self._finder.recognise(term)[:1]:
                best = self._votes(term, without=iri).most_common(1)
                outcomes += [parent in self._ontology.parents(iri) for parent, _ in best]
        return sum(outcomes) / len(outcomes)

    def _votes(self, term: str, without: str = "") -> Counter[str]:
        votes: Counter[str] = Counter()
        for iri, count in self._beside.get(term, Counter()).items():
            if iri != without:
                votes.update(dict.fromkeys(self._ontology.parents(iri), count))
        return votes

    def listed(self, term: str) -> Iterator[Hint]:
        votes = self._votes(term)
        for parent, count in reversed(votes.most_common(_MOST_HEEDED)):
            kin = [
                iri for iri, _ in self._beside[term].most_common() if parent in self._ontology.parents(iri)
            ]
            names = " and ".join(f"“{self._ontology.live[iri].label}”" for iri in kin[:2])
            reason = f"It is the parent of {names}, which the corpus lists with the label."
            yield Hint(parent, self._trust_in_lists * count / (votes.total() + 1), reason)

    def _top_ending_in(self, word: str) -> str | None:
        """The class that a bare word stands for here, if all that end in it lie under one: "garden tool"."""
        iris = self._finder.lexicon.index.classes_ending_in(word)
        tops = list(islice((iri for iri in iris if iris.isdisjoint(self._ontology.ancestors(iri))), 2))
        return tops[0] if len(tops) == 1 and self._ontology.children(tops[0]) else None

    def stated(self, term: str, others: Mapping[str, int]) -> list[Hint]:
        grouped: defaultdict[Broader, list[Statement]] = defaultdict(list)
        for key, said in self._statements.get(term, {}).items():
            broader = _first_named(_ends(key), self._finder, others)
            if not isinstance(broader, str) and key:
                broader = self._headed_by(key.split()[-1]) or broader
            if broader is not None:
                grouped[broader] += said
        hints = []
        for broader, said in grouped.items():
            best = clearest(said)
            doubt = prod(1 - (_TRUST_IN_INCLUDING if s.may_be_part else _TRUST_IN_STATEMENT) for s in best)
            hints.append(Hint(broader, 1 - doubt, f"The corpus says “{best[0].quote}”."))
        return sorted(hints, key=lambda hint: hint.trust)[-_MOST_HEEDED:]


def _ends(term: str) -> list[str]:
    words = term.split()
    return [" ".join(words[start:]) for start in range(len(words))]


def _first_named(terms: Iterable[str], finder: Finder, others: Mapping[str, int]) -> Broader | None:
    for term in terms:
        if iris := finder.recognise(term):
            return iris[0]
        if term in others:
            return others[term]
    return None


def _leads_to(goal: int, start: int, hints: Sequence[Sequence[Hint]]) -> bool:
    reached = [start]
    for at in reached:
        reached += [h.broader for h in hints[at] if isinstance(h.broader, int) and h.broader not in reached]
    return goal in reached
