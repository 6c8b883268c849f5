"""What the ranker cannot learn from edges: what the corpus says, and which new labels lie under others."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ontogap.annotation.finder import Finder
from ontogap.corpus.model import Corpus
from ontogap.corpus.patterns import Statement, statements
from ontogap.run import Run
from ontogap.suggestion.parents.wording import Words, core_of, heads, words_of

Broader = str | int
"""The IRI of a class, or the position of another label."""

_TRUST_IN_HEAD = 0.6
_TRUST_IN_STATEMENT = 0.45
_MOST_HEEDED = 3
"""How many broader terms count for a label, and how many repeats of each."""


class Hint(NamedTuple):
    broader: Broader
    trust: float
    reason: str


def hints_for(
    labels: Sequence[str], finder: Finder, corpus: Corpus | None, among_themselves: bool, run: Run
) -> list[list[Hint]]:
    """The hints for each label. Together, they never form a cycle."""
    said = run.cache.hold("statements", corpus.digest, lambda: _statements(corpus, run)) if corpus else {}
    # A label that names a class has classes below it already, and a hint could close a cycle with them.
    new = {at: words_of(label) for at, label in enumerate(labels) if not finder.recognise(label)}
    others = {words: at for at, words in reversed(new.items())} if among_themselves else {}

    def first_named(terms: Sequence[Words]) -> Broader | None:
        for term in terms:
            if iris := finder.recognise(" ".join(term)):
                return iris[0]
            if term in others:
                return others[term]
        return None

    hints: list[list[Hint]] = [[] for _ in labels]
    for at, words in new.items() if others else ():
        if isinstance(head := first_named(heads(words, core_of(labels[at]))), int):
            hints[at].append(Hint(head, _TRUST_IN_HEAD, "The label is built on this new one."))
    for at, words in new.items():
        for hint in _stated(said.get(words, ()), first_named):
            if isinstance(hint.broader, str) or not _leads_to(others[words], hint.broader, hints):
                hints[at].append(hint)
    return hints


def _statements(corpus: Corpus, run: Run) -> Mapping[Words, Sequence[Statement]]:
    said = defaultdict(list)
    for document in run.track(corpus.documents, "Reading what the texts say", len(corpus.documents)):
        for statement in statements(document.text):
            said[words_of(statement.narrower)].append(statement)
    return dict(said)


def _stated(
    said: Sequence[Statement], first_named: Callable[[Sequence[Words]], Broader | None]
) -> Iterator[Hint]:
    counts: Counter[Broader] = Counter()
    quotes: dict[Broader, str] = {}
    for statement in said:
        words = words_of(statement.broader)
        if (broader := first_named([words[start:] for start in range(len(words))])) is not None:
            counts[broader] += 1
            quotes.setdefault(broader, statement.quote)
    for broader, count in reversed(counts.most_common(_MOST_HEEDED)):  # The last hint weighs most.
        trust = 1 - (1 - _TRUST_IN_STATEMENT) ** min(count, _MOST_HEEDED)
        yield Hint(broader, trust, f"The corpus says “{quotes[broader]}”.")


def _leads_to(goal: int, start: int, hints: Sequence[Sequence[Hint]]) -> bool:
    reached = [start]
    for at in reached:
        reached += [h.broader for h in hints[at] if isinstance(h.broader, int) and h.broader not in reached]
    return goal in reached
