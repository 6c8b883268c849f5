"""Every wording in a corpus that could name a class, merged from the documents' inventories."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.corpus.inventory import (
    USE,
    Inventory,
    Meaning,
    Numbering,
    Uses,
    WordCounts,
    Wording,
    inventories,
)
from ontogap.corpus.model import Corpus
from ontogap.corpus.normalise import singular
from ontogap.corpus.spool import Spool
from ontogap.ontology.loading import collector_paused
from ontogap.run import Run

_USES_IN_A_BLOCK = 100_000
Counts = NDArray[np.int64]


class Spelling(NamedTuple):
    text: str
    uses: int
    shortened: bool
    """Whether it is an abbreviation, or a coordination abridges it."""


class Totals(NamedTuple):
    """Of each term's uses."""

    all: Counts
    opening: Counts
    closing: Counts
    alone: Counts
    """As a whole noun group: nothing modifies it, and it modifies nothing."""
    plural: Counts
    shortened: Counts
    defined: NDArray[np.int8]
    """How surely the best sentence in which it stands alone defines it."""


@dataclass(frozen=True, eq=False)
class Terms:
    keys: list[str]
    """Each term's normal form, in order."""
    totals: Totals
    long_forms: dict[int, str]
    """The defined long form of each term that is abbreviated."""
    abbreviations: dict[int, set[str]]
    words: WordCounts
    blocks: Sequence[Uses]
    """Every use, in blocks of whole documents, in their order. Many are on disk: hold one block at a time."""
    _spellings: "_Spellings"

    def spellings(self, term: int) -> list[Spelling]:
        """In the order of their first use. One that documents define differently comes once for each."""
        texts, uses, shortened, bounds = self._spellings
        places = range(bounds.item(term), bounds.item(term + 1))
        return [Spelling(texts[at], uses.item(at), shortened.item(at)) for at in places]


class _Spellings(NamedTuple):
    """Columns, by term."""

    texts: list[str]
    uses: Counts
    shortened: NDArray[np.bool_]
    bounds: NDArray[np.intp]


def terms_of(corpus: Corpus, run: Run) -> Terms:
    return run.cache.hold("terms", corpus.digest, lambda: merge_terms(inventories(corpus, run)))


@collector_paused()
def merge_terms(documents: Iterable[Inventory], block_size: int = _USES_IN_A_BLOCK) -> Terms:
    """Which term a wording is depends on the whole corpus's abbreviations, so uses get their terms last."""
    numbers: Numbering[Wording] = Numbering()
    meanings: defaultdict[str, dict[str, Meaning]] = defaultdict(dict)
    words = WordCounts()

    def numbered() -> Iterator[Uses]:
        for document, inventory in enumerate(documents):
            words.add(inventory.words)
            for meaning in inventory.meanings:
                meanings[meaning.short_key][meaning.long_key] = meaning
            uses = inventory.uses.copy()
            uses["term"] = np.fromiter(map(numbers.__getitem__, inventory.wordings), np.int32)[uses["term"]]
            uses["document"] = document
            yield uses

    by_wording = Spool(_in_blocks(numbered(), block_size))
    wordings = list(numbers)
    numbers.clear()
    wording_keys, shortened, definitions = _spelled_out(wordings, meanings)
    keys = sorted(set(wording_keys))
    term_of = dict(zip(keys, range(len(keys)), strict=True))
    terms = np.fromiter(map(term_of.__getitem__, wording_keys), np.int32)

    counts, blocks = np.zeros(len(wordings), np.int64), Spool[Uses]()
    for uses in by_wording:
        np.add.at(counts, uses["term"], 1)
        uses["shortened"], uses["term"] = shortened[uses["term"]], terms[uses["term"]]
        blocks.append(uses)
    order = np.argsort(terms, kind="stable")
    bounds = np.searchsorted(terms[order], np.arange(len(keys) + 1))
    return Terms(
        keys,
        _totals(blocks, len(keys)),
        {term_of[key]: found[0].long for key, found in definitions.items()},
        {term_of[key]: {singular(each.short) for each in found} for key, found in definitions.items()},
        words,
        blocks,
        _Spellings([wordings[at][0] for at in order.tolist()], counts[order], shortened[order], bounds),
    )


def _in_blocks(documents: Iterable[Uses], block_size: int) -> Iterator[Uses]:
    block = bytearray()  # NumPy is slow to join records, as it compares their fields.
    for uses in documents:
        block += uses.tobytes()
        if len(block) >= block_size * USE.itemsize:
            yield np.frombuffer(block, USE)
            block = bytearray()
    if block:
        yield np.frombuffer(block, USE)


def _spelled_out(
    wordings: list[Wording], meanings: Mapping[str, dict[str, Meaning]]
) -> tuple[list[str], NDArray[np.bool_], dict[str, list[Meaning]]]:
    """Each wording's key with its abbreviations written out, whether it is shortened, and the meanings that
    were used for a whole wording, by their long key."""
    # An acronym that has one meaning throughout the corpus keeps it where it is not defined.
    agreed = {
        short: meaning
        for short, found in meanings.items()
        for meaning in found.values()
        if len(found) == 1 and len(short) > 2 and short.isupper()
    }
    keys = [wording[1] for wording in wordings]
    shortened = np.array([wording[2] for wording in wordings], np.bool_)
    written_out, used = set(keys), defaultdict(list)
    for at, (_, key, _, defined) in enumerate(wordings):
        if not defined and key.islower():
            continue
        own, words = {meaning.short_key: meaning for meaning in defined}, key.split()
        if whole := own.get(key) or agreed.get(key):
            used[whole.long_key].append(whole)
            keys[at], shortened[at] = whole.long_key, True
        elif any(found := [own.get(word) or agreed.get(word) for word in words]):
            long = " ".join(m.long_key if m else word for word, m in zip(words, found, strict=True))
            if long in written_out:  # People write "DNA repair", and never its long form.
                keys[at], shortened[at] = long, True
    return keys, shortened, used


def _totals(blocks: Iterable[Uses], size: int) -> Totals:
    counts, defined = np.zeros((6, size), np.int64), np.zeros(size, np.int8)
    for uses in blocks:
        terms, alone = uses["term"], uses["opens"] & uses["closes"]
        kinds = (uses["opens"], uses["closes"], alone, uses["plural"], uses["shortened"])
        for total, counted in zip(counts, [terms, *(terms[kind] for kind in kinds)], strict=True):
            np.add.at(total, counted, 1)
        np.maximum.at(defined, terms[alone], uses["defined"][alone])
    return Totals._make([*counts, defined])


def head_word(key: str) -> str:
    """The word that says what kind of thing a key names: "cell" for "type 2 cell of the lung"."""
    before, _, word = key.partition(" of ")[0].rpartition(" ")
    while before and (len(word) == 1 or word.isdigit()):
        before, _, word = before.rpartition(" ")
    return word
