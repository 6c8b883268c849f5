"""Finding the stretches of one document that may name a class."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ontogap.annotation.english import ARTICLES, is_adjective, is_content
from ontogap.annotation.glossary import Expansion
from ontogap.annotation.lexicon import Lexicon
from ontogap.annotation.tokens import Tokens, positions
from ontogap.annotation.trie import Node, trie
from ontogap.matching.word_rows import WordRows

_CONJUNCTIONS = frozenset({"and", "or"})
_REACH = 3
"""How many words on either side of an "of", a conjunction or an abbreviation can belong to the name."""

Run = tuple[int, int, str]
"""The position of a first word, the position after the last, and the form of the words between."""


class Span(NamedTuple):
    first: int
    stop: int
    """Positions of words."""
    form: str
    phrase: str
    """The text, with any abbreviation written out and any other conjunct left out."""
    how: str = ""


class Scan(NamedTuple):
    """A document, with each word's noun and the runs of words that have a form."""

    tokens: Tokens
    expansions: Sequence[Expansion]
    nouns: list[str]
    runs: list[Run]


class Usage:
    """How often a corpus has each form, and after which words."""

    def __init__(self, scans: Iterable[Scan]) -> None:
        self.counts: Counter[str] = Counter()
        self._before: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for _, _, nouns, runs in scans:
            pairs = Counter([(form, nouns[first - 1] if first else "") for first, _, form in runs])
            for (form, word), count in pairs.items():
                before = self._before[form]
                before[word] = before.get(word, 0) + count
        self.counts.update({form: sum(before.values()) for form, before in self._before.items()})

    def rival(self, form: str, modifier: str) -> int:
        """How often the commonest other modifier stands before the form."""
        rivals = self._before.get(form, {}).items()
        return max((count for word, count in rivals if word != modifier and is_content(word)), default=0)


class Scanner:
    def __init__(self, lexicon: Lexicon, short_forms: WordRows) -> None:
        self._is_name = lexicon.has_form
        keys, forms = lexicon.index.keys, lexicon.forms + short_forms
        with_of = np.unique(keys.rows_at(keys.positions("of")))
        as_written = keys.take(with_of).changed(lexicon.nouns.__getitem__)
        # The last row wins: a name with "of" stands for its own form, whatever else has those words.
        self._root = trie(forms + as_written, forms, np.concatenate([np.arange(len(forms)), with_of]))
        self._start = cache(self._root.__getitem__)  # Most words begin nothing, and only this remembers that.

    def runs(self, nouns: list[str]) -> Iterator[Run]:
        """Each run of consecutive words that has a form. This is `_walk`, unrolled for speed."""
        size = len(nouns)
        for first, node in enumerate(map(self._start, nouns)):
            stop = first + 1
            while node is not None:
                if node.form:
                    yield first, stop, node.form
                if stop == size:
                    break
                node = node[nouns[stop]]
                stop += 1

    def inverted(self, tokens: Tokens, nouns: list[str]) -> Iterator[Span]:
        """Such as "development of the eye"."""
        for at in positions(nouns, {"of"}):
            after = at + 2 if at + 1 < len(nouns) and nouns[at + 1] in ARTICLES else at + 1
            for stop, modifier in _walk(self._root, nouns, after):
                for first in range(max(at - _REACH, 0), at):
                    if (form := modifier.form_after(nouns[first:at])) and not is_adjective(
                        tokens.keys[stop - 1]
                    ):
                        yield Span(first, stop, form, tokens.phrase(first, stop))

    def expanded(self, tokens: Tokens, nouns: list[str], use: Expansion, long_form: str) -> Iterator[Span]:
        """The names that hold an abbreviation's long form."""
        for first in range(max(use.first - _REACH, 0), use.first + 1):
            if (node := self._root.after([*nouns[first : use.first], *long_form.split()])) is not None:
                before = tokens.text[tokens.starts[first] : tokens.starts[use.first]]
                for stop, longer in [(use.stop, node), *_walk(node, nouns, use.stop)]:
                    if longer.form:
                        after = tokens.text[use.end : tokens.ends[stop - 1]]
                        yield Span(first, stop, longer.form, before + use.long + after)

    def coordinated(self, tokens: Tokens, nouns: list[str], named: Span) -> Iterator[Span]:
        """Names that share their last or their first words with one that stands beside a conjunction."""
        if tokens.neighbour(named.first, -1) in _CONJUNCTIONS:
            last = named.first - 2
            while last >= 0 and (span := self._sharing_head(tokens, nouns, last, named)):
                yield span
                last = span.first - 1 if span.first and tokens.gap_before(span.first).strip() == "," else -1
        if tokens.neighbour(named.stop - 1, 1) in _CONJUNCTIONS and tokens.neighbour(named.stop, 1):
            yield from self._sharing_start(tokens, nouns, named)

    def _sharing_head(self, tokens: Tokens, nouns: list[str], last: int, named: Span) -> Span | None:
        if tokens.gap_before(last + 1).strip() not in ("", ",", "-"):
            return None
        # "Lemon and orange juices" are two juices, but "butter and olive oil" is no butter oil.
        if self._is_name(tokens.keys[last]) and not tokens.is_plural(named.stop - 1):
            return None
        for first in range(max(last - _REACH + 1, 0), last + 1):
            for head in range(named.first + 1, named.stop):
                if form := self._root.form_after(nouns[first : last + 1] + nouns[head : named.stop]):
                    phrase = f"{tokens.phrase(first, last + 1)} {tokens.phrase(head, named.stop)}"
                    return Span(first, named.stop, form, phrase, "coordinated")
        return None

    def _sharing_start(self, tokens: Tokens, nouns: list[str], named: Span) -> Iterator[Span]:
        last = named.stop + 1
        form = self._root.form_after([*nouns[named.first : named.stop - 1], nouns[last]])
        if form and not self._is_name(nouns[last]) and not is_content(tokens.neighbour(last, 1)):
            phrase = f"{tokens.phrase(named.first, named.stop - 1)} {tokens.phrase(last, last + 1)}"
            yield Span(named.first, last + 1, form, phrase, "coordinated")


def _walk(node: Node, nouns: list[str], start: int) -> Iterator[tuple[int, Node]]:
    for at in range(start, len(nouns)):
        if (below := node[nouns[at]]) is None:
            return
        yield at + 1, (node := below)
