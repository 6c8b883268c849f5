"""One ontology's classes, or its properties, in the form in which they are compared."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ontogap.alignment.arrays import Sparse, sets_of
from ontogap.matching.names import name_key
from ontogap.ontology.model import Name, Ontology
from ontogap_client.records.alignment import EntityKind

Words = frozenset[str]

_TRUST = {"label": 1.0, "exact": 0.95, "related": 0.9, "narrow": 0.7, "broad": 0.7}
_TRUST_IN_BACKGROUND = 0.95
_FILLERS = frozenset({"a", "an", "the", "of", "has", "have", "is"})
_DEPTH = 3


class Wording(NamedTuple):
    words: Words
    text: str
    trust: float
    """How surely the name means just this entity."""
    borrowed: bool = False
    """Taken from the background ontology."""


@dataclass(frozen=True, eq=False)
class Side:
    """Entities are known by their position in these lists."""

    ontology: Ontology
    iris: list[str]
    kinds: list[EntityKind]
    names: list[tuple[Name, ...]]
    wordings: list[list[Wording]]
    broader: list[list[int]]
    """Parents, and the targets of relations such as "part of"."""

    def label(self, entity: int) -> str:
        return self.names[entity][0].text

    def end_words(self, entity: int) -> Words:
        """The words in the labels of a property's domains and ranges."""
        link, live = self.ontology.properties[self.iris[entity]], self.ontology.live
        ends = (live[iri] for iri in (*link.domains, *link.ranges) if iri in live)
        return frozenset().union(*(_words(entry.label) for entry in ends))

    @cached_property
    def position(self) -> dict[str, int]:
        return {iri: entity for entity, iri in enumerate(self.iris)}

    @cached_property
    def above(self) -> Sparse:
        """In each entity's row, those a few steps above it, and how many steps."""
        size = len(self.iris)
        reached = level = sets_of([[entity] for entity in range(size)], size)
        broader, steps = sets_of(self.broader, size), []
        for step in range(1, _DEPTH + 1):
            level = level @ broader > reached
            reached = reached + level
            steps.append(level * step)
        return sum(steps)

    @cached_property
    def below(self) -> Sparse:
        return self.above.T.tocsr()


class Background:
    """A third ontology, which lends its synonyms to the classes that it shares a name with."""

    def __init__(self, ontology: Ontology) -> None:
        self.wordings = [_wordings(entry.names) for entry in ontology.live.values() if entry.names]
        self._holders: defaultdict[Words, list[tuple[float, int]]] = defaultdict(list)
        for holder, wordings in enumerate(self.wordings):
            for wording in wordings:
                self._holders[wording.words].append((wording.trust, holder))

    def lend(self, own: list[Wording]) -> list[Wording]:
        """The other names of the one class that has the surest of these names."""
        hits = [(w.trust * trust, holder) for w in own for trust, holder in self._holders.get(w.words, ())]
        best = max(hits, default=(0.0, 0))[0]
        holders = {holder for trust, holder in hits if trust == best}
        if len(holders) != 1:
            return []
        known = {wording.words for wording in own}
        return [
            Wording(wording.words, wording.text, best * wording.trust * _TRUST_IN_BACKGROUND, borrowed=True)
            for wording in self.wordings[holders.pop()]
            if wording.words not in known
        ]


def class_side(ontology: Ontology, background: Background | None = None) -> Side:
    classes = [entry for entry in ontology.live.values() if entry.names]
    wordings = [_wordings(entry.names) for entry in classes]
    if background:
        wordings = [own + background.lend(own) for own in wordings]
    broader = {c.iri: [*c.parents, *(relation.target for relation in c.relations)] for c in classes}
    kinds: list[EntityKind] = ["class"] * len(classes)
    return Side(ontology, list(broader), kinds, [c.names for c in classes], wordings, _positions(broader))


def property_side(ontology: Ontology) -> Side:
    links = [link for link in ontology.properties.values() if link.names and link.kind != "annotation"]
    return Side(
        ontology,
        [link.iri for link in links],
        ["data property" if link.kind == "data" else "object property" for link in links],
        [link.names for link in links],
        [_wordings(link.names) for link in links],
        _positions({link.iri: link.parents for link in links}),
    )


def _positions(broader: Mapping[str, Iterable[str]]) -> list[list[int]]:
    position = {iri: entity for entity, iri in enumerate(broader)}
    return [[position[iri] for iri in iris if iri in position] for iris in broader.values()]


def _wordings(names: Iterable[Name]) -> list[Wording]:
    """The label first, then each other set of words once."""
    found: dict[Words, Wording] = {}
    for name in names:
        words, trust = _words(name.text), _TRUST[name.scope]
        if words not in found or trust > found[words].trust:
            found[words] = Wording(words, name.text, trust)
    return list(found.values())


def _words(text: str) -> Words:
    """Order and fillers aside, so that "head of the femur" is "femur head". The A of "vitamin A" stays."""
    *others, last = name_key(text).split() or [text]
    fillers = _FILLERS - {"a"} if "A" in text.split()[1:] else _FILLERS
    return frozenset([*(word for word in others if word not in fillers), last])
