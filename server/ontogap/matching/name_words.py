"""The words of an ontology's names and definitions, normalised once for all who need them."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, count, islice, repeat
from operator import attrgetter, ne
from typing import NamedTuple, TypeVar

import numpy as np

from ontogap.cache import code_digest, digest
from ontogap.corpus.normalise import normal_words
from ontogap.matching.word_rows import Flags, WordRows
from ontogap.ontology.model import Name, Ontology
from ontogap.run import Run

T = TypeVar("T")

_STEP = 20_000
_CODE = ("corpus/normalise.py", "corpus/plurals.py", "matching/name_words.py", "matching/word_rows.py")


class _Version(NamedTuple):
    texts: Sequence[str]
    forms: WordRows

    def edited(self, texts: Sequence[str], stage: str, run: Run) -> WordRows:
        """The normal forms of a later version of the texts. Only the new ones take time."""
        old, shorter = self.texts, min(len(self.texts), len(texts))
        start = next(compress(count(), map(ne, old, texts)), shorter)
        if start == len(old) == len(texts):
            return self.forms
        end = next(compress(range(shorter - start), map(ne, reversed(old), reversed(texts))), shorter - start)
        known = dict(zip(old[start : len(old) - end], count(start), strict=False))
        middle = texts[start : len(texts) - end]
        rows = np.fromiter(map(known.get, middle, repeat(-1)), np.intp, len(middle))
        new = list(compress(middle, (rows < 0).tolist()))
        rows[rows < 0] = len(old) + np.arange(len(new))
        rows = np.concatenate([np.arange(start), rows, np.arange(len(old) - end, len(old))])
        return (self.forms + _forms(new, stage, run)).take(rows).renumbered()


class NameWords:
    """One row for each name of each live class, in IRI order."""

    def __init__(self, ontology: Ontology, run: Run) -> None:
        self.classes = list(ontology.live.values())
        groups = list(map(attrgetter("names"), self.classes))
        self.names: list[Name] = list(chain.from_iterable(groups))
        self.texts: list[str] = list(map(attrgetter("text"), self.names))
        sizes = np.fromiter(map(len, groups), np.intp, len(groups))
        self.owners = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        """Each row's place in `classes`."""
        self.forms = normal_forms("names", self.texts, ontology, run)

    @cached_property
    def iris(self) -> list[str]:
        return [entry.iri for entry in self.classes for _ in entry.names]

    @cached_property
    def keys(self) -> WordRows:
        """The normal forms in lower case, as `name_key` gives them."""
        return self.forms.changed(lower)

    @cached_property
    def is_exact(self) -> Flags:
        """Whether it is a label or an exact synonym."""
        scopes = map(attrgetter("scope"), self.names)
        return np.fromiter(map({"label", "exact"}.__contains__, scopes), np.bool_, len(self.names))


def name_words(ontology: Ontology, run: Run) -> NameWords:
    return run.cache.hold("name words", ontology.digest, lambda: NameWords(ontology, run))


def definition_words(ontology: Ontology, run: Run) -> WordRows:
    """The key of each live class's definition."""
    texts = [entry.definition for entry in ontology.live.values()]
    return normal_forms("definitions", texts, ontology, run).changed(lower)


def normal_forms(what: str, texts: Sequence[str], ontology: Ontology, run: Run) -> WordRows:
    """Those of texts from the ontology. They are stored, and after an edit only new texts are read."""
    kind, stage = f"normal forms of {what}", f"Reading {what}"
    latest: list[_Version] = run.cache.hold(kind, ontology.iri or ontology.source, list)
    forms = latest[0].edited(texts, stage, run) if latest else _stored_forms(kind, texts, stage, run)
    latest[:] = [_Version(texts, forms)]  # One step, and any version is a right start: no lock is needed.
    return forms


def texts_digest(texts: Sequence[str]) -> str:
    return digest("".join(texts), np.fromiter(map(len, texts), np.int64, len(texts)).tobytes())


def _stored_forms(kind: str, texts: Sequence[str], stage: str, run: Run) -> WordRows:
    key = digest(code_digest(*_CODE), texts_digest(texts))
    return run.cache.stored(kind, key, lambda: _forms(texts, stage, run))


def lower(word: str) -> str:
    """It shares the word's memory if it can."""
    return word if (lowered := word.lower()) == word else lowered


def in_steps(items: Collection[T], stage: str, run: Run) -> Iterator[T]:
    """The items, with progress reported for each block of them."""
    rest, starts = iter(items), range(0, len(items), _STEP)
    return chain.from_iterable(islice(rest, _STEP) for _ in run.track(starts, stage, len(starts)))


def _forms(texts: Sequence[str], stage: str, run: Run) -> WordRows:
    return WordRows.of(map(normal_words, in_steps(texts, stage, run)))
