"""An ontology as plain, immutable data. Nothing that uses it knows a file syntax."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

Scope = Literal["label", "exact", "narrow", "broad", "related"]


class Name(NamedTuple):
    text: str
    scope: Scope = "label"
    language: str = ""
    property: str = ""
    """The IRI of the annotation property. Empty for a name that was read off the entity's IRI."""


class Relation(NamedTuple):
    property: str
    target: str


class OntologyClass(NamedTuple):
    iri: str
    names: tuple[Name, ...] = ()
    """English and untagged names only, the preferred label first."""
    parents: tuple[str, ...] = ()
    """These, the targets of relations and the disjoint classes are all classes of the ontology."""
    definition: str = ""
    comments: tuple[str, ...] = ()
    relations: tuple[Relation, ...] = ()
    disjoint_with: tuple[str, ...] = ()
    deprecated: bool = False
    replaced_by: tuple[str, ...] = ()
    candidate: bool = False
    """Written by ontogap, and not yet reviewed."""
    imported: bool = False
    candidate_synonyms: tuple[Name, ...] = ()
    """Written by ontogap, and not yet reviewed. They are not among `names`."""
    borrowed: bool = False
    """Copied from another ontology, with a note of that source."""

    @property
    def is_own(self) -> bool:
        return not (self.imported or self.borrowed)

    @property
    def label(self) -> str:
        return self.names[0].text if self.names else self.iri


class Property(NamedTuple):
    iri: str
    kind: Literal["object", "data", "annotation"]
    names: tuple[Name, ...] = ()
    parents: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    ranges: tuple[str, ...] = ()


class Individual(NamedTuple):
    iri: str
    names: tuple[Name, ...] = ()
    types: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Ontology:
    """An ontology with its imports. Each mapping is keyed by IRI, in IRI order."""

    source: str
    """What messages call it: the path as given, or the name of an upload."""
    digest: str
    """Changes whenever the content does, imports included. Cache keys are made from it."""
    classes: Mapping[str, OntologyClass]
    properties: Mapping[str, Property] = field(default_factory=dict)
    individuals: Mapping[str, Individual] = field(default_factory=dict)
    iri: str = ""
    retired_iris: frozenset[str] = frozenset()
    """The IRIs of merged terms, which must never be minted again."""
    warnings: tuple[str, ...] = ()
    missing_imports: tuple[str, ...] = ()
    """The IRIs of the imports that no file answered."""

    @cached_property
    def live(self) -> Mapping[str, OntologyClass]:
        """The classes that count: neither obsolete nor unreviewed candidates."""
        return {iri: c for iri, c in self.classes.items() if not (c.deprecated or c.candidate)}

    @cached_property
    def _children(self) -> Mapping[str, list[str]]:
        children = defaultdict(list)
        for iri in self.live:
            for parent in self.parents(iri):
                children[parent].append(iri)
        return dict(children)

    def parents(self, iri: str) -> list[str]:
        """The direct, live parents."""
        return [parent for parent in self.classes[iri].parents if parent in self.live and parent != iri]

    def children(self, iri: str) -> list[str]:
        """The direct, live children."""
        return self._children.get(iri, [])

    def ancestors(self, iri: str) -> list[str]:
        """Each live ancestor once, nearest first."""
        return reachable(iri, self.parents)

    def descendants(self, iri: str) -> list[str]:
        """Each live descendant once, nearest first."""
        return reachable(iri, self.children)


def reachable(start: str, step: Callable[[str], Iterable[str]]) -> list[str]:
    found, seen = [start], {start}
    for iri in found:
        for neighbour in step(iri):
            if neighbour not in seen:
                seen.add(neighbour)
                found.append(neighbour)
    return found[1:]
