"""Where texts have a label or a synonym of several words. These need no context, so one pass finds them."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ontogap.annotation.finder import finder_for
from ontogap.annotation.lexicon import Lexicon
from ontogap.annotation.tokens import Tokens
from ontogap.cache import code_digest
from ontogap.corpus.mapping import map_texts
from ontogap.corpus.model import Corpus
from ontogap.matching.word_rows import BASE
from ontogap.ontology.model import Ontology
from ontogap.run import Run

_MAX_WORDS = 8


def long_names_by_document(ontology: Ontology, corpus: Corpus, run: Run) -> Iterator[list[tuple[int, int]]]:
    """The start and the end of each. They may overlap."""
    finder = finder_for(ontology, run)

    @lru_cache(maxsize=1 << 16)
    def is_name(phrase: str) -> bool:
        return any(reading.how in ("label", "synonym") for reading in finder.read(phrase)[:1])

    kind = f"tokens {code_digest('annotation/tokens.py', 'corpus')[:16]}"
    for tokens in map_texts(kind, Tokens, corpus.texts, run, "Looking for names"):
        yield [
            (tokens.starts[first], tokens.ends[stop - 1])
            for first, stop in _likely_runs(tokens.keys, finder.lexicon)
            if tokens.is_whole(first, stop) and is_name(tokens.phrase(first, stop))
        ]


def _likely_runs(keys: list[str], lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    codes = hashes = np.fromiter(map(hash, map(str.lower, keys)), np.int64, len(keys)).view(np.uint64)
    for size in range(2, _MAX_WORDS + 1):
        codes = codes[:-1] * np.uint64(BASE) + hashes[size - 1 :]
        yield from ((first, first + size) for first in np.flatnonzero(lexicon.may_name(codes)).tolist())
