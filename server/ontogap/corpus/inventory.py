"""The map over a corpus, which `phrases` and `terms` merge: what one text holds, whatever the others do."""

import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import compress
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ontogap.cache import code_digest
from ontogap.corpus.abbreviations import defined_abbreviations
from ontogap.corpus.mapping import map_parsed
from ontogap.corpus.model import Corpus
from ontogap.corpus.normalise import normalise
from ontogap.corpus.parsing import Parsed
from ontogap.corpus.patterns import FUNCTION_WORDS, defining_sentence
from ontogap.corpus.spans import spans_in
from ontogap.corpus.spool import Spool
from ontogap.corpus.words import MODIFIER, NOUN, NOUN_GROUP, NUMBER, PLURAL, Words, words_in
from ontogap.run import Run

T = TypeVar("T")

USE = np.dtype(
    [
        *((name, np.int32) for name in ("term", "document", "start", "end")),
        *((name, np.int32) for name in ("sentence start", "sentence end")),
        ("series", np.int32),  # Shared by the members of one list in one document.
        ("governor", np.uint32),  # A hash of the word that it depends on, and how.
        ("opens", np.bool_),  # Nothing modifies it.
        ("closes", np.bool_),  # It modifies nothing.
        ("plural", np.bool_),
        ("defined", np.int8),  # How surely its sentence defines it, from 0 to 4.
        ("shortened", np.bool_),  # The text has an abbreviation or a coordination for it.
    ]
)
Uses = NDArray[np.void]


class Meaning(NamedTuple):
    """What a text defines an abbreviation to be."""

    short_key: str
    short: str
    long_key: str
    long: str


Wording = tuple[str, str, bool, tuple[Meaning, ...]]
"""A spelling, its key, whether a coordination abridges it, and what its text defines its abbreviations to be.
A plain tuple, since a named one takes several times as long to unpickle."""


@dataclass(frozen=True, eq=False)
class WordCounts:
    """How often each word occurs."""

    by_key: Counter[str] = field(default_factory=Counter)
    as_noun: Counter[str] = field(default_factory=Counter)
    """Leaving out headings and first words, which the tagger takes for nouns too readily."""
    as_modifier: Counter[str] = field(default_factory=Counter)
    by_spelling: Counter[str] = field(default_factory=Counter)
    """Only where capitals mean something: not in a heading, nor at the start of a sentence."""

    def add(self, other: "WordCounts") -> None:
        for name, counts in vars(other).items():
            getattr(self, name).update(counts)


class Inventory(NamedTuple):
    phrases: dict[tuple[str, str], int]
    """How often each key and spelling is a noun phrase."""
    wordings: list[Wording]
    uses: Uses
    """Their terms are positions in `wordings`. The merge fills in `document` and `shortened`."""
    meanings: list[Meaning]
    words: WordCounts


class Numbering(dict[T, int]):
    """Numbers things in the order in which they are first looked up."""

    def __missing__(self, key: T) -> int:
        self[key] = number = len(self)
        return number


def inventories(corpus: Corpus, run: Run) -> Sequence[Inventory]:
    """One for each document, in order. Spooled, so that no text is parsed twice even without a cache."""
    kind = f"inventory {code_digest('corpus')[:16]}"
    return run.cache.hold(
        "inventories", corpus.digest, lambda: Spool(map_parsed(kind, take_inventory, corpus.texts, run))
    )


def take_inventory(text: str, parsed: Parsed) -> Inventory:
    words, key_of = words_in(text, parsed), cache(normalise)
    spellings = Counter(" ".join(text[start:end].split()) for start, end in trimmed_chunks(words, parsed))
    phrases = {(key, spelling): count for spelling, count in spellings.items() if (key := key_of(spelling))}

    meanings = {
        key_of(short): Meaning(key_of(short), short, key_of(long), " ".join(long.split()))
        for short, long, _, _ in defined_abbreviations(text)
        if long.split()[0] not in FUNCTION_WORDS
    }
    numbers: Numbering[tuple[str, bool]] = Numbering()
    uses = np.fromiter(_uses(text, words, parsed, numbers), USE)
    wordings: list[Wording] = []
    for spelling, abridged in numbers:
        key = key_of(spelling)
        defined = tuple(meanings[short] for short in (key, *key.split()) if short in meanings)
        wordings.append((spelling, key, abridged, defined))
    return Inventory(phrases, wordings, uses, list(meanings.values()), _word_counts(words, key_of))


def trimmed_chunks(words: Words, parsed: Parsed) -> Iterator[tuple[int, int]]:
    """Each chunk's stretches of content words that end in a noun: "the two rods and cones" has two."""
    for first_token, end_token in parsed.chunks:
        first, end = bisect_left(words.tokens, first_token), bisect_left(words.tokens, end_token)
        end += words.parts.startswith(NUMBER, end)  # A chunk stops at its head: "type", not "type 2".
        for stretch in NOUN_GROUP.finditer(words.parts, first, end):
            yield words.starts[stretch.start()], words.ends[stretch.end() - 1]


def _uses(
    text: str, words: Words, parsed: Parsed, numbers: Numbering[tuple[str, bool]]
) -> Iterator[tuple[int, ...]]:
    spellings, starts, ends, tokens, parts, sentences = words
    lower = list(map(str.lower, parsed.words(text)))
    for sentence in sentences:
        bounds = starts[sentence[0]], ends[sentence[1] - 1]
        for firsts, last, head, series, opening, closes, gap in spans_in(words, sentence, parsed):
            plural, end = parsed.tags[tokens[head]] in PLURAL, ends[last]
            governor = _governor(lower, parsed, tokens[head]) if closes else 0
            for first in firsts:
                if parts[first] != NUMBER:
                    own = [spellings[first], *spellings[gap.stop or first + 1 : last + 1]]
                    wording, start = numbers[" ".join(own), bool(gap)], starts[first]
                    found = closes and defining_sentence(text, start, end)
                    traits = first == opening, closes, plural, found.strength if found else 0, False
                    yield wording, 0, start, end, *bounds, series, governor, *traits


def _governor(tokens: list[str], parsed: Parsed, token: int) -> int:
    """A noun's role and the word that it depends on; with a preposition, the word before that: "grown in"."""
    role, head = parsed.roles[token], parsed.heads[token]
    context = f"{role} {tokens[parsed.heads[head]] if role == 'pobj' else ''} {tokens[head]}"
    return zlib.crc32(context.encode("utf-8", "surrogatepass"))


def _word_counts(words: Words, key_of: Callable[[str], str]) -> WordCounts:
    inner: list[bool] = []
    for first, end in words.sentences:
        sentence = zip(words.spellings[first:end], words.parts[first:end], strict=True)
        heading = not any(word.islower() for word, part in sentence if part in (NOUN, MODIFIER))
        inner.append(False)
        inner += [not heading and (w[-1].isalnum() or w == ",") for w in words.spellings[first : end - 1]]
    counts = WordCounts(by_spelling=Counter(compress(words.spellings, inner)))
    for (word, part, is_inner), count in Counter(
        zip(words.spellings, words.parts, inner, strict=True)
    ).items():
        for key in key_of(word).split():
            counts.by_key[key] += count
            if part == MODIFIER:
                counts.as_modifier[key] += count
            elif part == NOUN and is_inner:
                counts.as_noun[key] += count
    return counts
