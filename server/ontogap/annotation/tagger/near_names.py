"""Stretches that nearly name a class. Most are no mentions, so only a trained model can make use of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ontogap.annotation.english import is_content, is_everyday
from ontogap.annotation.tagger.tagging import Mark
from ontogap.annotation.tagger.words import Words, wording
from ontogap.annotation.tokens import positions
from ontogap.matching.name_words import in_steps
from ontogap.ontology.model import Ontology
from ontogap.run import Run

_ENDINGS = re.compile(
    r"(?<=[a-z]{4})(?:ion|ing|ment|ed|at|tic|sis|ic|al|ar|ous|ive|ory|ly|is|us|um|[aeisy]){1,4}$"
)
_LINKS = frozenset({"of", "the", "in", "to", "from", "by"})
_LONGEST = 7
_MOST_RIVALS = 3

Bag = tuple[str, ...]


class Nearness(NamedTuple):
    scope: str = ""
    """Of the name."""
    omitted: str = ""
    """The stem of the one word of the name that the text lacks."""
    place: str = ""
    """Where that word is in the name."""
    same_words: bool = False
    """Whether the others agree in more than their stems."""
    rivals: int = 0
    """How many classes are as near."""
    uses: int = 0
    """How often the document has the omitted word."""


class NearNames:
    """Names of any scope, by their stems in any order, with or without one of them."""

    def __init__(
        self, ontology: Ontology, noun: Callable[[str], str], documents: Iterable[Words], run: Run
    ) -> None:
        self._stem = stem = cache(lambda key: _ENDINGS.sub("", noun(key)))
        self._nearest = cache(self._look_up)
        used = set(map(stem, {key for words in documents for key in words.keys}))
        self._names: defaultdict[Bag, dict[str, tuple[Nearness, set[str]]]] = defaultdict(dict)
        for iri, entry in in_steps(ontology.live.items(), "Indexing parts of names", run):
            for name in entry.names:
                keys = [key for key in wording(name.text).split() if key.isalnum() and key not in _LINKS]
                stems = list(map(stem, keys))
                lacking = [at for at, word in enumerate(stems) if word not in used]
                if len(lacking) > 1 or len(stems) > _LONGEST:
                    continue
                if not lacking:
                    self._add(stems, iri, Nearness(name.scope), keys)
                for at in lacking or range(len(stems)):
                    place = "first" if at == 0 else "last" if at == len(stems) - 1 else "inner"
                    self._add(stems[:at] + stems[at + 1 :], iri, Nearness(name.scope, stems[at], place), keys)
        self._stems = {word for bag in self._names for word in bag} - _LINKS

    def find(self, words: Words) -> Iterator[tuple[Mark, Nearness]]:
        """With a word left out, only if the document has that word elsewhere."""
        stems = list(map(self._stem, words.keys))
        uses = Counter(stems)
        for first in positions(stems, self._stems):
            bag: list[str] = []
            keys: set[str] = set()
            for at in range(first, min(first + _LONGEST, len(stems))):
                if at > first and words.follows_break(at):
                    break
                if words.keys[at] in _LINKS:
                    continue
                if stems[at] not in self._stems:
                    break
                bag.append(stems[at])
                keys.add(words.keys[at])
                if len(bag) > 1 or words.keys[at].isupper() or is_content(words.keys[at]):
                    for iri, near in self._nearest(tuple(sorted(bag)), frozenset(keys)):
                        if not near.omitted or (uses[near.omitted] and (len(bag) > 1 or near.same_words)):
                            yield Mark(first, at + 1, iri), near._replace(uses=uses[near.omitted])

    def _look_up(self, bag: Bag, keys: frozenset[str]) -> list[tuple[str, Nearness]]:
        names = self._names.get(bag, {})
        names = {iri: name for iri, name in names.items() if not name[0].omitted} or names
        if len(bag) == 1 and any(map(is_everyday, keys)):
            names = {iri: name for iri, name in names.items() if not name[0].omitted}
        if len(names) > _MOST_RIVALS:
            return []
        return [
            (iri, near._replace(same_words=keys <= own, rivals=len(names)))
            for iri, (near, own) in names.items()
        ]

    def _add(self, stems: list[str], iri: str, near: Nearness, keys: list[str]) -> None:
        known = self._names[tuple(sorted(stems))]
        if iri not in known or (known[iri][0].omitted and not near.omitted):
            known[iri] = near, set(keys)
