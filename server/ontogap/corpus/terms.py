"""Every wording in a corpus that could name a class, and each place where it is used."""

import re
from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.cache import code_digest, digest
from ontogap.corpus.abbreviations import Abbreviation, defined_abbreviations
from ontogap.corpus.mapping import parse_texts
from ontogap.corpus.model import Corpus
from ontogap.corpus.normalise import normalise, singular
from ontogap.corpus.parsing import Parsed
from ontogap.corpus.patterns import FUNCTION_WORDS, defining_sentence
from ontogap.corpus.spacy_model import model_identity
from ontogap.corpus.words import MODIFIER, NOUN, NOUN_GROUP, NUMBER, Word, sentences_of
from ontogap.run import Run

MAX_WORDS = 6
_OF = re.compile("ot?")
_LIST_JOINT = re.compile("(?:,&?|&)t?")
_OPEN_MODIFIERS = re.compile(r"[AN](?=(?:,[AN])*,?&[AN](N+)(?![AN]))")

USE = np.dtype(
    [
        *((name, np.int32) for name in ("term", "spelling", "document", "start", "end", "sentence")),
        ("series", np.int32),  # Shared by the members of one list: "rods, cones and bipolar cells".
        *((name, np.int32) for name in ("before", "after", "governor")),  # Contexts, numbered.
        ("opens", np.bool_),  # Nothing modifies it.
        ("closes", np.bool_),  # It modifies nothing.
        ("plural", np.bool_),
        ("defined", np.int8),  # How surely its sentence defines it, from 0 to 4.
        ("shortened", np.bool_),  # The text has an abbreviation or a coordination for it.
    ]
)


@dataclass(frozen=True, eq=False)
class WordCounts:
    """How often each word occurs."""

    by_key: Counter[str] = field(default_factory=Counter)
    as_noun: Counter[str] = field(default_factory=Counter)
    """Leaving out headings and first words, which the tagger takes for nouns too readily."""
    as_modifier: Counter[str] = field(default_factory=Counter)
    by_spelling: Counter[str] = field(default_factory=Counter)
    """Only where capitals mean something: not in a heading, nor at the start of a sentence."""


@dataclass(frozen=True, eq=False)
class Terms:
    keys: list[str]
    """Each term's normal form, in order."""
    spellings: list[str]
    long_forms: dict[int, str]
    """The defined long form of each term that is abbreviated."""
    abbreviations: dict[int, set[str]]
    uses: NDArray[np.void]
    """One `USE` row for each occurrence, by term and then in reading order."""
    sentences: list[tuple[int, int]]
    words: WordCounts

    @cached_property
    def bounds(self) -> NDArray[np.intp]:
        return np.searchsorted(self.uses["term"], np.arange(len(self.keys) + 1))

    @cached_property
    def times_alone(self) -> NDArray[np.float64]:
        """How often each term is a whole noun group: nothing modifies it, and it modifies nothing."""
        return self.total(self.uses["opens"] & self.uses["closes"])

    def uses_of(self, term: int) -> NDArray[np.void]:
        return self.uses[self.bounds[term] : self.bounds[term + 1]]

    def total(self, values: NDArray[np.generic] | None = None) -> NDArray[np.float64]:
        """Each term's sum of a value that each use has; without one, its number of uses."""
        return np.bincount(self.uses["term"], values, len(self.keys)).astype(np.float64)


def terms_of(corpus: Corpus, run: Run) -> Terms:
    key = digest(corpus.digest, model_identity(), code_digest("corpus"))
    return run.cache.remember("terms", key, lambda: _collect(corpus, run))


class _Span(NamedTuple):
    first: int
    last: int
    head: int
    series: int
    opens: bool
    closes: bool
    gap: range = range(0)
    """The words that a coordination puts inside it."""


def _spans(words: list[Word]) -> Iterator[_Span]:
    """Noun groups and their parts, "X of Y", and what a coordination abridges."""
    parts = "".join(word.part for word in words)
    previous, series = (0, 0), 0
    for group in NOUN_GROUP.finditer(parts):
        start, end = group.span()
        if not (previous[1] and _LIST_JOINT.fullmatch(parts, previous[1], start)):
            series = start
        for last in range(start, end):
            if parts[last] == NOUN or parts[last - 1 : last + 1] == NOUN + NUMBER:
                head = last - (parts[last] == NUMBER)
                for first in range(max(start, last + 1 - MAX_WORDS), head + 1):
                    if parts[first] != NUMBER:
                        yield _Span(first, last, head, series, first == start, last == end - 1)
        if previous[1] and _OF.fullmatch(parts, previous[1], start):
            for first in range(max(previous[0], end - MAX_WORDS - 1), previous[1]):
                if parts[first] != NUMBER:
                    yield _Span(first, end - 1, previous[1] - 1, previous[0], first == previous[0], True)
        previous = start, end
    for found in _OPEN_MODIFIERS.finditer(parts):
        first, (shared, end) = found.start(), found.span(1)
        alike = parts[first] == parts[shared - 1] or words[first].text.endswith(
            ("y", "al", "ic", "ar", "ous")
        )
        describes = words[first].modifies or parts[first] == MODIFIER or words[end - 1].plural
        if alike and describes and not words[first].plural:
            yield _Span(first, end - 1, end - 1, shared - 1, True, True, range(first + 1, shared))


class _Numbering(dict[str, int]):
    def __missing__(self, key: str) -> int:
        self[key] = len(self)
        return self[key]


class _Collector:
    def __init__(self) -> None:
        self.rows: list[tuple[int, ...]] = []
        self.spellings, self.contexts = _Numbering(), _Numbering()
        self.sentences: list[tuple[int, int]] = []
        self.words: Counter[tuple[str, str, bool]] = Counter()
        self._series = 0

    def add(self, document: int, text: str, parsed: Parsed) -> None:
        tokens, contexts = [token.lower() for token in parsed.words(text)], self.contexts
        for words in sentences_of(text, parsed):
            written = [word.text for word in words]
            lower = ["", *map(str.lower, written), ""]
            heading = not any(word.text.islower() for word in words if word.part in (NOUN, MODIFIER))
            initial = [heading or not (before[-1:].isalnum() or before == ",") for before in lower[:-2]]
            self.words.update(zip(written, (word.part for word in words), initial, strict=True))
            for first, last, head, series, opens, closes, gap in _spans(words):
                spelling = (
                    written[first : gap.start] + written[gap.stop : last + 1]
                    if gap
                    else written[first : last + 1]
                )
                token = words[head].token
                found = opens and closes and defining_sentence(text, words[first].start, words[last].end)
                self.rows.append(
                    (
                        *(
                            0,
                            self.spellings[" ".join(spelling)],
                            document,
                            words[first].start,
                            words[last].end,
                        ),
                        *(len(self.sentences), self._series + series),
                        *(contexts[f"{lower[first]} _"], contexts[f"_ {lower[last + 2]}"]),
                        contexts[f"{parsed.roles[token]}: {_governor(tokens, parsed, token)}"],
                        *(opens, closes, words[head].plural, found.strength if found else 0, bool(gap)),
                    )
                )
            self.sentences.append((words[0].start, words[-1].end))
            self._series += len(words)


def _governor(tokens: list[str], parsed: Parsed, token: int) -> str:
    """The word that a noun depends on, and with a preposition the word before that: "grown in"."""
    head = parsed.heads[token]
    return f"{tokens[parsed.heads[head]]} {tokens[head]}" if parsed.roles[token] == "pobj" else tokens[head]


def _collect(corpus: Corpus, run: Run) -> Terms:
    texts = [document.text for document in corpus.documents]
    collector, blocks = _Collector(), []
    for document, parsed in enumerate(parse_texts(texts, run)):
        collector.add(document, texts[document], parsed)
        blocks.append(np.array(collector.rows, USE))
        collector.rows.clear()
    uses, spellings = np.concatenate(blocks), list(collector.spellings)
    spelling_keys = list(map(normalise, spellings))
    use_keys = [spelling_keys[spelling] for spelling in uses["spelling"].tolist()]
    definitions = _spell_out(uses, use_keys, texts)
    keys = sorted(set(use_keys))
    term_of = {key: term for term, key in enumerate(keys)}
    uses["term"] = [term_of[key] for key in use_keys]
    uses = uses[np.lexsort((uses["start"], uses["document"], uses["term"]))]
    long_forms = {term_of[key]: " ".join(found[0].long.split()) for key, found in definitions.items()}
    abbreviations = {term_of[key]: {singular(a.short) for a in found} for key, found in definitions.items()}
    return Terms(
        keys, spellings, long_forms, abbreviations, uses, collector.sentences, _word_counts(collector.words)
    )


def _spell_out(
    uses: NDArray[np.void], use_keys: list[str], texts: list[str]
) -> dict[str, list[Abbreviation]]:
    """Give each abbreviated use the key of its long form. Returns the definitions used, by that key."""
    key_of, defined = cache(normalise), _abbreviations(texts)
    shorts = {short for meanings in defined for short in meanings.maps[0]}
    written_out, used = set(use_keys), defaultdict(list)
    for row, (key, document) in enumerate(zip(use_keys, uses["document"].tolist(), strict=True)):
        meanings = defined[document]
        if key in shorts and key in meanings:
            spelled_out = key_of(meanings[key].long)
            used[spelled_out].append(meanings[key])
        elif not shorts.isdisjoint(words := key.split()) and any(word in meanings for word in words):
            spelled_out = " ".join(key_of(meanings[w].long) if w in meanings else w for w in words)
            if spelled_out not in written_out:  # People write "DNA repair", and never its long form.
                continue
        else:
            continue
        use_keys[row], uses["shortened"][row] = spelled_out, True
    return used


def _abbreviations(texts: list[str]) -> list[ChainMap[str, Abbreviation]]:
    """What each abbreviation means in each text, by its key."""
    defined = [
        {
            normalise(a.short): a
            for a in defined_abbreviations(text)
            if a.long.split()[0] not in FUNCTION_WORDS
        }
        for text in texts
    ]
    meanings: defaultdict[str, dict[str, Abbreviation]] = defaultdict(dict)
    for short, abbreviation in (pair for definitions in defined for pair in definitions.items()):
        meanings[short][normalise(abbreviation.long)] = abbreviation
    # An acronym that has one meaning throughout the corpus keeps it where it is not defined.
    agreed = {
        short: abbreviation
        for short, found in meanings.items()
        for abbreviation in found.values()
        if len(found) == 1 and len(short) > 2 and short.isupper()
    }
    return [ChainMap(definitions, agreed) for definitions in defined]


def _word_counts(words: Counter[tuple[str, str, bool]]) -> WordCounts:
    counts = WordCounts()
    for (word, part, initial), count in words.items():
        counts.by_spelling[word] += count * (not initial)
        for key in normalise(word).split():
            counts.by_key[key] += count
            counts.as_noun[key] += count * (part == NOUN and not initial)
            counts.as_modifier[key] += count * (part == MODIFIER)
    return counts


def head_word(key: str) -> str:
    """The word that says what kind of thing a key names: "cell" for "type 2 cell of the lung"."""
    words = key.partition(" of ")[0].split()
    while len(words) > 1 and (len(words[-1]) == 1 or words[-1].isdigit()):
        words.pop()
    return words[-1] if words else ""
