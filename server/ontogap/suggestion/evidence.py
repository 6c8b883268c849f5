"""What the corpus shows of a term: its counts, its spellings and the sentences that use it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.corpus.inventory import USE, Uses
from ontogap.corpus.model import Corpus
from ontogap.corpus.patterns import defining_sentence
from ontogap.corpus.terms import Terms
from ontogap.matching.word_rows import is_new
from ontogap_client.records.suggestions import Example

_EXAMPLES = 3
_VARIANTS = 8
_READABLE_LENGTH = range(40, 260)
_CONTEXT = 200
_USES_READ = 200

Group = tuple[int, ...]
"""The terms that are wordings of one phrase, its own first."""


class Evidence(NamedTuple):
    mentions: int
    documents: int
    spellings: list[str]
    """The commonest first, and one of those that differ only in capitals."""
    abbreviations: list[str]
    examples: list[Example]
    defining_sentence: Example | None

    def variants(self, phrase: str) -> list[str]:
        return [spelling for spelling in self.spellings if spelling.lower() != phrase.lower()][:_VARIANTS]


def evidence_for(groups: Sequence[Group], terms: Terms, corpus: Corpus) -> list[Evidence]:
    """From one pass over the uses, however many groups there are. No term may be in two of them."""
    sample = _Sample(groups, len(terms.keys))
    for uses in terms.blocks if groups else ():
        sample.add(uses)
    return [
        Evidence(
            mentions,
            documents,
            _spellings(group, terms),
            sorted({short for term in group for short in terms.abbreviations.get(term, ())}),
            _examples(plainest, corpus),
            _definition(defining, corpus),
        )
        for group, (mentions, documents, plainest, defining) in zip(groups, sample.by_group(), strict=True)
    ]


class _Sample:
    """Each group's exact counts, its plainest uses, and the use that defines it best."""

    def __init__(self, groups: Sequence[Group], terms: int) -> None:
        self._group, self._place = np.full((2, terms), -1, np.int32)
        for number, group in enumerate(groups):
            self._group[list(group)], self._place[list(group)] = number, range(len(group))
        self._mentions, self._documents = np.zeros((2, len(groups)), np.int64)
        self._plainest = self._defining = np.zeros(0, USE)

    def add(self, uses: Uses) -> None:
        uses = uses[self._group[uses["term"]] >= 0]
        group, place = self._group[uses["term"]], self._place[uses["term"]]
        order = np.lexsort((place, uses["start"], uses["document"], group))
        uses, group = uses[order], group[order]
        in_new_document = is_new(group) | is_new(uses["document"])
        # "photoreceptor" inside "photoreceptor cell" is one mention.
        distinct = in_new_document | is_new(uses["start"])
        np.add.at(self._documents, group[in_new_document], 1)
        np.add.at(self._mentions, group[distinct], 1)
        plain = np.concatenate([self._plainest, uses[distinct]])
        self._plainest = self._best(plain, _flaws(plain), _USES_READ)
        defining = np.concatenate([self._defining, uses[distinct & (uses["defined"] > 0)]])
        self._defining = self._best(defining, -defining["defined"], 1)

    def by_group(self) -> Iterator[tuple[int, int, Uses, Uses]]:
        later = np.arange(1, len(self._mentions) + 1)
        plainest, defining = (
            np.split(uses, np.searchsorted(self._group[uses["term"]], later))[:-1]
            for uses in (self._plainest, self._defining)
        )
        return zip(self._mentions.tolist(), self._documents.tolist(), plainest, defining, strict=True)

    def _best(self, uses: Uses, costs: NDArray[np.integer], count: int) -> Uses:
        """Each group's cheapest. Of equals, those of its own term go first, and then the earliest."""
        group = self._group[uses["term"]]
        order = np.lexsort((self._place[uses["term"]], costs, group))
        rank = np.arange(len(uses)) - np.searchsorted(group[order], group[order])
        best: Uses = uses[order[rank < count]]
        return best


def _flaws(uses: Uses) -> NDArray[np.int64]:
    flaws: NDArray[np.int64] = 2 * uses["shortened"] + 2 * ~uses["closes"] + ~uses["opens"]
    return flaws


def _spellings(group: Group, terms: Terms) -> list[str]:
    counts: Counter[str] = Counter()
    for text, uses, _ in (spelling for term in group for spelling in terms.spellings(term)):
        counts[text] += uses
    distinct = {spelling.lower(): spelling for spelling, _ in reversed(counts.most_common())}
    return sorted(distinct.values(), key=lambda spelling: (-counts[spelling], spelling))


def _examples(uses: Uses, corpus: Corpus) -> list[Example]:
    """Readable sentences in which the term stands whole and spelled out, from several documents."""
    shown = np.minimum(uses["sentence end"], uses["end"] + _CONTEXT)
    shown -= np.maximum(uses["sentence start"], uses["start"] - _CONTEXT)
    unreadable = (shown < _READABLE_LENGTH.start) | (shown >= _READABLE_LENGTH.stop)
    order = np.argsort(_flaws(uses) + 0.9 * unreadable, kind="stable")
    options = uses[order][["document", "start", "end", "sentence start", "sentence end"]].tolist()
    chosen: dict[str, Example] = {}
    documents = set()
    for new_document in (True, False):
        for document, *places in options:
            if len(chosen) < _EXAMPLES and not (new_document and document in documents):
                example = _example(corpus, document, *places)
                if chosen.setdefault(example.sentence, example) is example:
                    documents.add(document)
    return list(chosen.values())


def _definition(uses: Uses, corpus: Corpus) -> Example | None:
    for document, start, end in uses[["document", "start", "end"]].tolist():
        name, text = corpus.documents[document]
        if found := defining_sentence(text, start, end):
            sentence = text[found.start : found.end]
            return Example(document=name, start=start, end=end, sentence=sentence, sentence_start=found.start)
    return None


def _example(corpus: Corpus, document: int, start: int, end: int, first: int, last: int) -> Example:
    name, text = corpus.documents[document]
    if start - first > _CONTEXT:
        first = text.find(" ", start - _CONTEXT, start) + 1 or start
    if last - end > _CONTEXT:
        last = max(text.rfind(" ", end, end + _CONTEXT), end)
    return Example(document=name, start=start, end=end, sentence=text[first:last], sentence_start=first)
