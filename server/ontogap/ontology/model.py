"""An ontology as plain, immutable data. Nothing that uses it knows a file syntax."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import chain, islice, repeat
from operator import itemgetter
from typing import Any, Literal, NamedTuple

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

    def __getstate__(self) -> dict[str, Any]:
        """Pickled by columns, the classes load three times as fast and in half the memory."""
        state = {each.name: getattr(self, each.name) for each in fields(self)}
        return state | {"classes": _as_columns(self.classes.values())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, classes=_from_columns(*state["classes"]))

    @cached_property
    def live(self) -> Mapping[str, OntologyClass]:
        """The classes that count: neither obsolete nor unreviewed candidates."""
        live = {iri: c for iri, c in self.classes.items() if not (c.deprecated or c.candidate)}
        return self.classes if len(live) == len(self.classes) else live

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


_Columns = list[list[Any]]


def _as_columns(classes: Collection[OntologyClass]) -> tuple[_Columns, _Columns, _Columns]:
    columns = _transposed(classes, OntologyClass)
    return columns, _set_apart(columns, "names", Name), _set_apart(columns, "relations", Relation)


def _from_columns(columns: list[Any], names: _Columns, relations: _Columns) -> dict[str, OntologyClass]:
    for name, rows in ("names", _rows(names, Name)), ("relations", _rows(relations, Relation)):
        at = OntologyClass._fields.index(name)
        columns[at] = map(tuple, map(islice, repeat(rows), columns[at]))
    return dict(zip(columns[0], _rows(columns, OntologyClass), strict=True))


def _set_apart(columns: _Columns, name: str, kind: type[Name | Relation]) -> _Columns:
    """The columns of the records in one column, where only their number in each row is left."""
    at = OntologyClass._fields.index(name)
    records = list(chain.from_iterable(columns[at]))
    columns[at] = list(map(len, columns[at]))
    return _transposed(records, kind)


def _transposed(rows: Collection[tuple[Any, ...]], kind: Any) -> _Columns:
    return [list(map(itemgetter(at), rows)) for at in range(len(kind._fields))]


def _rows(columns: list[Any], kind: Any) -> Iterator[Any]:
    return map(tuple.__new__, repeat(kind), zip(*columns, strict=True))
