"""What a corpus says of its terms, by their keys. It grows with the distinct terms, and not with the text."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ontogap.cache import code_digest
from ontogap.corpus.mapping import map_texts
from ontogap.corpus.model import Corpus
from ontogap.corpus.patterns import Statement, enumerations, statements
from ontogap.matching.names import name_key
from ontogap.run import Run

_REPEATS_KEPT = 3
_CODE = ("suggestion/parents/sayings.py", "corpus", "matching/names.py")


class Sayings(NamedTuple):
    statements: dict[str, dict[str, list[Statement]]]
    """For each narrower term and each broader one, the clearest few."""
    lists: Counter[tuple[str, ...]]


def sayings_in(corpus: Corpus, run: Run) -> Sayings:
    return run.cache.hold("sayings", corpus.digest, lambda: _merge(corpus, run))


def clearest(said: list[Statement]) -> list[Statement]:
    return sorted(said, key=lambda statement: (statement.may_be_part, len(statement.quote)))[:_REPEATS_KEPT]


def _merge(corpus: Corpus, run: Run) -> Sayings:
    kind = f"sayings {code_digest(*_CODE)[:16]}"
    by_narrower: defaultdict[str, dict[str, list[Statement]]] = defaultdict(dict)
    lists: Counter[tuple[str, ...]] = Counter()
    for said, listed in map_texts(kind, _read, corpus.texts, run, "Reading what the texts say"):
        lists.update(listed)
        for statement in said:
            known = by_narrower[statement.narrower]
            known[statement.broader] = clearest([*known.get(statement.broader, ()), statement])
    return Sayings(dict(by_narrower), lists)


def _read(text: str) -> tuple[list[Statement], list[tuple[str, ...]]]:
    said = [s._replace(narrower=name_key(s.narrower), broader=name_key(s.broader)) for s in statements(text)]
    return said, [tuple(map(name_key, phrases)) for phrases in enumerations(text)]
