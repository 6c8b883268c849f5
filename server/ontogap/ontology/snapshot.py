"""An ontology as it stands in an editor: one upload, and what has changed since.

A snapshot holds raw statements. The RDF reader decides what they mean, so a snapshot agrees with its file.
It is kept in parts, and an edit reads again only the parts that it touches.
"""

import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple, NotRequired

import pyoxigraph
from pydantic import ConfigDict, FailFast, TypeAdapter, ValidationError, with_config
from pydantic_core import from_json, to_json
from typing_extensions import TypedDict

from ontogap.cache import code_digest, digest
from ontogap.errors import InputError
from ontogap.ontology.loading import collector_paused
from ontogap.ontology.model import Ontology, Relation
from ontogap.ontology.reading.building import Built, build_ontology
from ontogap.ontology.reading.facts import Facts
from ontogap.ontology.reading.rdf import rdf_facts
from ontogap.ontology.vocabulary import COMMENTS, DEFINITIONS, NAME_SCOPES, OWL, RDF, RDFS
from ontogap.run import Run

Kind = Literal["class", "individual", "object_property", "data_property", "annotation_property"]
Iris = Annotated[list[str], FailFast()]

_PARTS = 256
_WORDINGS = frozenset([*NAME_SCOPES, *DEFINITIONS, *COMMENTS])
_CLOSED = ConfigDict(extra="forbid", strict=True)
_TYPES: dict[Kind, str] = {
    "class": f"{OWL}Class",
    "individual": f"{OWL}NamedIndividual",
    "object_property": f"{OWL}ObjectProperty",
    "data_property": f"{OWL}DatatypeProperty",
    "annotation_property": f"{OWL}AnnotationProperty",
}


@with_config(_CLOSED)
class Annotation(TypedDict):
    property: str
    value: str
    language: NotRequired[str]
    is_iri: NotRequired[bool]


@with_config(_CLOSED)
class Restriction(TypedDict):
    property: str
    target: str


@with_config(_CLOSED)
class Entity(TypedDict):
    """All that is said about one IRI."""

    iri: str
    kinds: Annotated[list[Kind], FailFast()]
    annotations: NotRequired[Annotated[list[Annotation], FailFast()]]
    parents: NotRequired[Iris]
    relations: NotRequired[Annotated[list[Restriction], FailFast()]]
    disjoint_with: NotRequired[Iris]
    domains: NotRequired[Iris]
    ranges: NotRequired[Iris]
    types: NotRequired[Iris]
    imported: NotRequired[bool]


@with_config(_CLOSED)
class Snapshot(TypedDict):
    version: Literal[1]
    iri: NotRequired[str]
    entities: Annotated[list[Entity], FailFast()]


_SNAPSHOT = TypeAdapter(Snapshot)


_Edit = dict[str, Entity | None]
"""Each IRI's new entity, or None if it was taken out."""


class _Part(NamedTuple):
    packed: bytes
    """Its entities as JSON, which takes a fraction of their memory."""
    facts: Facts
    stands_alone: bool
    """False if a name or a definition is given as a node, whose text may be in another part."""
    edit: _Edit
    """How it differs from the uploaded part."""

    def entities(self) -> dict[str, Entity]:
        return {entity["iri"]: entity for entity in from_json(self.packed)}


def load_snapshot(
    name: str, key: str, data: bytes, changed: Sequence[Entity], removed: Sequence[str], run: Run
) -> Ontology:
    """The snapshot in `data`, whose digest is `key`, with these entities put in and these IRIs taken out."""
    edited = digest(code_digest("ontology"), name, key, to_json([changed, removed]))

    def build() -> Ontology:
        iri, parts = run.cache.hold("snapshot", key, lambda: _read(name, data, run))
        latest: list[tuple[list[_Part], Built]] = run.cache.hold("built snapshot", key, list)
        earlier_parts, earlier = latest[0] if latest else (parts, None)
        parts = _edited(parts, earlier_parts, changed, removed)
        facts = _merged(parts)
        facts.iri = iri
        ontology = build_ontology(facts, [], run, source=name, digest=edited, earlier=earlier)
        latest[:] = [(parts, Built(facts, ontology))]  # One step, and any version is a right start.
        return ontology

    with collector_paused():
        ontology = run.cache.hold("edited snapshot", edited, build)
    if not ontology.classes:
        raise InputError(f"{name}: it has no classes. Add some, or open another ontology.")
    return ontology


def _read(name: str, data: bytes, run: Run) -> tuple[str, list[_Part]]:
    try:
        snapshot = _SNAPSHOT.validate_json(data)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = ".".join(map(str, fault["loc"])) or "its start"
        raise InputError(
            f"{name}: the editor's snapshot is wrong at {place}: {fault['msg']}. "
            "Check that the plugin and the server are of the same release."
        ) from error
    groups: list[dict[str, Entity]] = [{} for _ in range(_PARTS)]
    for entity in snapshot["entities"]:
        groups[_part_of(entity["iri"])][entity["iri"]] = entity
    return snapshot.get("iri", ""), [
        _part(g.values(), {}) for g in run.track(groups, f"Reading {name}", _PARTS)
    ]


def _part_of(iri: str) -> int:
    return zlib.crc32(iri.encode()) % _PARTS


def _part(entities: Collection[Entity], edit: _Edit) -> _Part:
    annotations = (annotation for entity in entities for annotation in entity.get("annotations", ()))
    has_nodes = any(each.get("is_iri") and each["property"] in _WORDINGS for each in annotations)
    return _Part(to_json([*entities]), _facts(entities), not has_nodes, edit)


def _edited(
    uploaded: list[_Part], earlier: list[_Part], changed: Sequence[Entity], removed: Sequence[str]
) -> list[_Part]:
    """Changes pile up in an editor, so a part that has just those of the `earlier` version is kept."""
    edits: list[_Edit] = [{} for _ in uploaded]
    for iri in removed:
        edits[_part_of(iri)][iri] = None
    for entity in changed:
        edits[_part_of(entity["iri"])][entity["iri"]] = entity
    return [
        last if last.edit == edit else _part([*filter(None, (part.entities() | edit).values())], edit)
        for part, last, edit in zip(uploaded, earlier, edits, strict=True)
    ]


def _merged(parts: Sequence[_Part]) -> Facts:
    if not all(part.stands_alone for part in parts):
        return _facts([entity for part in parts for entity in part.entities().values()])
    facts = Facts()
    for part in parts:
        facts.absorb(part.facts)
    return facts


class _Node(NamedTuple):
    """Stands in for pyoxigraph's node, which refuses IRIs that editors and the file readers accept."""

    value: str


class _Triple(NamedTuple):
    subject: _Node
    predicate: _Node
    object: _Node | pyoxigraph.Literal


def _facts(entities: Collection[Entity]) -> Facts:
    triples: Iterable[Any] = (triple for entity in entities for triple in _triples(entity))
    facts = rdf_facts(triples)
    for entity in entities:
        for relation in entity.get("relations", ()):
            facts.relations[entity["iri"]].append(Relation(**relation))
        if entity.get("imported"):
            facts.imported.add(entity["iri"])
    return facts


def _triples(entity: Entity) -> Iterator[_Triple]:
    subject, kinds = _Node(entity["iri"]), entity["kinds"]
    for predicate, iris in (
        (f"{RDF}type", [*map(_TYPES.__getitem__, kinds), *entity.get("types", ())]),
        (f"{RDFS}subClassOf" if "class" in kinds else f"{RDFS}subPropertyOf", entity.get("parents", ())),
        (f"{OWL}disjointWith", entity.get("disjoint_with", ())),
        (f"{RDFS}domain", entity.get("domains", ())),
        (f"{RDFS}range", entity.get("ranges", ())),
    ):
        for iri in iris:
            yield _Triple(subject, _Node(predicate), _Node(iri))
    for annotation in entity.get("annotations", ()):
        yield _Triple(subject, _Node(annotation["property"]), _value(annotation))


def _value(annotation: Annotation) -> _Node | pyoxigraph.Literal:
    if annotation.get("is_iri"):
        return _Node(annotation["value"])
    language = annotation.get("language", "").replace("_", "-")
    try:
        return pyoxigraph.Literal(annotation["value"], language=language or None)
    except ValueError:  # Editors take any text for a language tag. This one says "some other language".
        return pyoxigraph.Literal(annotation["value"], language="mis")
