"""Finding the stretches of one document that may name a class."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ontogap.annotation.english import ARTICLES, is_adjective, is_content
from ontogap.annotation.glossary import Expansion
from ontogap.annotation.lexicon import Lexicon
from ontogap.annotation.tokens import Tokens, positions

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
        self._before: defaultdict[str, list[str]] = defaultdict(list)
        for scan in scans:
            for first, _, form in scan.runs:
                self._before[form].append(scan.nouns[first - 1] if first else "")
        self.counts = Counter({form: len(words) for form, words in self._before.items()})

    def rival(self, form: str, modifier: str) -> int:
        """How often the commonest other modifier stands before the form."""
        rivals = Counter(word for word in self._before.get(form, ()) if word != modifier)
        return max((count for word, count in rivals.items() if is_content(word)), default=0)


class Scanner:
    def __init__(self, lexicon: Lexicon, short_forms: Iterable[str]) -> None:
        self._names = lexicon.forms
        self._forms = {form: form for form in chain(lexicon.forms, short_forms)}
        """The form that each run of nouns has. Empty for a run that only begins one."""
        for key in lexicon.index.containing.get("of", ()):
            self._forms[" ".join(map(lexicon.nouns.__getitem__, key.split()))] = lexicon.form(key)
        for words in list(self._forms):
            while (words := words.rpartition(" ")[0]) and words not in self._forms:
                self._forms[words] = ""

    def runs(self, nouns: list[str]) -> Iterator[Run]:
        """Each run of consecutive words that has a form. This is `_walk`, unrolled for speed."""
        lookup, size = self._forms.get, len(nouns)
        for first in positions(nouns, self._forms):
            words, stop = nouns[first], first + 1
            while (form := lookup(words)) is not None:
                if form:
                    yield first, stop, form
                if stop == size:
                    break
                words = f"{words} {nouns[stop]}"
                stop += 1

    def inverted(self, tokens: Tokens, nouns: list[str]) -> Iterator[Span]:
        """Such as "development of the eye"."""
        for at in positions(nouns, {"of"}):
            after = at + 2 if at + 1 < len(nouns) and nouns[at + 1] in ARTICLES else at + 1
            for stop, modifier in self._walk("", nouns, after):
                for first in range(max(at - _REACH, 0), at):
                    form = self._forms.get(" ".join([modifier, *nouns[first:at]]))
                    if form and not is_adjective(tokens.keys[stop - 1]):
                        yield Span(first, stop, form, tokens.phrase(first, stop))

    def expanded(self, tokens: Tokens, nouns: list[str], use: Expansion, long_form: str) -> Iterator[Span]:
        """The names that hold an abbreviation's long form."""
        for first in range(max(use.first - _REACH, 0), use.first + 1):
            words = " ".join([*nouns[first : use.first], long_form])
            if words in self._forms:
                before = tokens.text[tokens.starts[first] : tokens.starts[use.first]]
                for stop, longer in [(use.stop, words), *self._walk(words, nouns, use.stop)]:
                    if form := self._forms[longer]:
                        after = tokens.text[use.end : tokens.ends[stop - 1]]
                        yield Span(first, stop, form, before + use.long + after)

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
        if tokens.keys[last] in self._names and not tokens.is_plural(named.stop - 1):
            return None
        for first in range(max(last - _REACH + 1, 0), last + 1):
            for head in range(named.first + 1, named.stop):
                if form := self._forms.get(" ".join(nouns[first : last + 1] + nouns[head : named.stop])):
                    phrase = f"{tokens.phrase(first, last + 1)} {tokens.phrase(head, named.stop)}"
                    return Span(first, named.stop, form, phrase, "coordinated")
        return None

    def _sharing_start(self, tokens: Tokens, nouns: list[str], named: Span) -> Iterator[Span]:
        last = named.stop + 1
        form = self._forms.get(" ".join([*nouns[named.first : named.stop - 1], nouns[last]]))
        if form and nouns[last] not in self._names and not is_content(tokens.neighbour(last, 1)):
            phrase = f"{tokens.phrase(named.first, named.stop - 1)} {tokens.phrase(last, last + 1)}"
            yield Span(named.first, last + 1, form, phrase, "coordinated")

    def _walk(self, words: str, nouns: list[str], start: int) -> Iterator[tuple[int, str]]:
        for at in range(start, len(nouns)):
            words = f"{words} {nouns[at]}" if words else nouns[at]
            if words not in self._forms:
                return
            yield at + 1, words
