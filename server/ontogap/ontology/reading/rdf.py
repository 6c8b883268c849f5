"""What the triples of an OWL, RDFS or SKOS file say about its entities."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pyoxigraph import Literal, Quad

from ontogap.ontology.model import Relation
from ontogap.ontology.reading.facts import ANNOTATIONS, Facts, PropertyKind
from ontogap.ontology.vocabulary import (
    BUILT_IN,
    COMMENTS,
    DEFINITIONS,
    LABEL,
    NAME_SCOPES,
    OBO_IN_OWL,
    OWL,
    RDF,
    RDFS,
    SCHEMA,
    SKOS,
    SKOS_XL,
    XSD,
)

_TYPE = f"{RDF}type"
_OBSOLETE_CLASS = f"{OBO_IN_OWL}ObsoleteClass"
_CLASS_TYPES = (f"{OWL}Class", f"{RDFS}Class", f"{OWL}DeprecatedClass", f"{SKOS}Concept")
_CHARACTERISTICS = ("Transitive", "Symmetric", "Asymmetric", "Reflexive", "Irreflexive", "InverseFunctional")
# Where a property has several types, the last of these wins.
_PROPERTY_TYPES: dict[str, PropertyKind] = {
    f"{RDF}Property": "object",
    f"{OWL}FunctionalProperty": "object",
    f"{OWL}AnnotationProperty": "annotation",
    f"{OWL}DatatypeProperty": "data",
    f"{OWL}ObjectProperty": "object",
    **{f"{OWL}{characteristic}Property": "object" for characteristic in _CHARACTERISTICS},
}
_NODE_TEXTS = (LABEL, f"{SKOS_XL}literalForm", f"{RDF}value")
_DOMAINS = (f"{RDFS}domain", *(f"{schema}domainIncludes" for schema in SCHEMA))
_RANGES = (f"{RDFS}range", *(f"{schema}rangeIncludes" for schema in SCHEMA))
_FILLERS = (f"{OWL}someValuesFrom", f"{OWL}allValuesFrom", f"{OWL}onClass")
_UPPER_BOUNDS = (f"{OWL}qualifiedCardinality", f"{OWL}maxQualifiedCardinality")
_TEXTS = (*ANNOTATIONS, *_NODE_TEXTS)
_WORDINGS = {*NAME_SCOPES, *DEFINITIONS, *COMMENTS}
_LINKS = (
    *(_TYPE, f"{RDF}first", f"{RDF}rest", f"{RDFS}subClassOf", f"{RDFS}subPropertyOf"),
    *(f"{OWL}{name}" for name in ("equivalentClass", "intersectionOf", "unionOf", "disjointUnionOf")),
    *(f"{OWL}{name}" for name in ("disjointWith", "members", "onProperty")),
    *(f"{OWL}{name}" for name in ("imports", "versionIRI")),
    *(f"{SKOS}{name}" for name in ("broader", "narrower", "related")),
    *(*_DOMAINS, *_RANGES, *_FILLERS, *_UPPER_BOUNDS),
)


class _Graph:
    """The triples that matter, by predicate. A node is a string: an IRI if it has a colon, else blank."""

    def __init__(self, quads: Iterable[Quad]) -> None:
        self.links: dict[str, list[tuple[str, str]]] = {predicate: [] for predicate in _LINKS}
        self.texts: dict[str, list[tuple[str, str, str | None]]] = {predicate: [] for predicate in _TEXTS}
        self._collect(quads)
        self._first, self._rest = dict(self.pairs(f"{RDF}first")), dict(self.pairs(f"{RDF}rest"))
        self.intersections = dict(self.pairs(f"{OWL}intersectionOf"))
        self.unions = dict(self.pairs(f"{OWL}unionOf"))

    def _collect(self, quads: Iterable[Any]) -> None:
        """The loop that every triple passes through: each attribute read is a call into the parser."""
        links, texts = self.links, self.texts
        for quad in quads:
            predicate = quad.predicate.value
            try:
                if predicate in links:
                    links[predicate].append((quad.subject.value, quad.object.value))
                elif predicate in texts:
                    node = quad.object
                    language = node.language or "" if type(node) is Literal else None
                    texts[predicate].append((quad.subject.value, node.value, language))
            except AttributeError:  # The object is a whole triple.
                continue

    def pairs(self, *predicates: str) -> list[tuple[str, str]]:
        return [pair for predicate in predicates for pair in self.links[predicate]]

    def members(self, cell: str) -> list[str]:
        """The items of an RDF list, even one that runs in a circle."""
        items: dict[str, str] = {}
        while cell in self._first and cell not in items:
            items[cell] = self._first[cell]
            cell = self._rest.get(cell, "")
        return list(items.values())

    def operands(self, node: str, lists: dict[str, str]) -> list[str]:
        """The parts of nested intersections or unions. Any other class expression is its own one part."""
        if ":" in node or node not in lists:
            return [node]
        parts, pending, seen = [], [node], {node}
        for expression in pending:
            for member in self.members(lists[expression]):
                if ":" in member or member not in lists:
                    parts.append(member)
                elif member not in seen:
                    seen.add(member)
                    pending.append(member)
        return parts


def rdf_facts(quads: Iterable[Quad]) -> Facts:
    graph, facts = _Graph(quads), Facts()
    instances = defaultdict(list)
    for subject, kind in graph.links[_TYPE]:
        instances[kind].append(subject)
    _read_header(graph, instances[f"{OWL}Ontology"], facts)
    _read_entities(graph, instances, facts)
    _read_hierarchy(graph, facts)
    _read_disjointness(graph, instances[f"{OWL}AllDisjointClasses"], facts)
    _read_annotations(graph, facts)
    return facts


def _named(nodes: Iterable[str]) -> list[str]:
    return [node for node in nodes if ":" in node]


def _read_header(graph: _Graph, ontologies: list[str], facts: Facts) -> None:
    imports = graph.pairs(f"{OWL}imports")
    imported = {iri for _, iri in imports}
    facts.iri = min(_named(ontologies), key=imported.__contains__, default="")
    facts.version_iri = dict(graph.pairs(f"{OWL}versionIRI")).get(facts.iri, "")
    # A merged file holds the ontologies that it imports, but OWL 1 editors merely declare them.
    merged = {iri for iri, _ in imports + graph.pairs(f"{OWL}versionIRI")}
    facts.imports = _named(imported - merged)


def _read_entities(graph: _Graph, instances: dict[str, list[str]], facts: Facts) -> None:
    for kind in _CLASS_TYPES:
        facts.classes.update(_named(instances[kind]))
    facts.deprecated.update(instances[f"{OWL}DeprecatedClass"])
    for kind, property_kind in _PROPERTY_TYPES.items():
        facts.properties.update(dict.fromkeys(_named(instances[kind]), property_kind))
    facts.individuals.update(_named(instances[f"{OWL}NamedIndividual"] + instances[f"{OWL}Thing"]))
    for kind in _named(instances):
        if not kind.startswith(BUILT_IN):
            for individual in _named(instances[kind]):
                facts.types[individual].append(kind)
    for child, parent in graph.pairs(f"{RDFS}subPropertyOf"):
        facts.superproperties[child] += _named([parent])
    for table, predicates in ((facts.domains, _DOMAINS), (facts.ranges, _RANGES)):
        for iri, expression in graph.pairs(*predicates):
            table[iri] += _named(graph.operands(expression, graph.unions))
    for iri in set(instances[f"{RDF}Property"]).difference(instances[f"{OWL}AnnotationProperty"]):
        if any(kind.startswith((XSD, f"{RDFS}Literal")) for kind in facts.ranges.get(iri, ())):
            facts.properties[iri] = "data"


def _read_hierarchy(graph: _Graph, facts: Facts) -> None:
    """Parents and relations: those asserted, and those that an equivalence spells out."""
    properties, fillers = dict(graph.pairs(f"{OWL}onProperty")), dict(graph.pairs(*_FILLERS))
    forbidden = {node for node, bound in graph.pairs(*_UPPER_BOUNDS) if bound == "0"}

    def add_superclasses(iri: str, expression: str) -> None:
        for part in graph.operands(expression, graph.intersections):
            if ":" in part:
                facts.parents[iri].append(part)
            elif ":" in fillers.get(part, "") and ":" in properties.get(part, "") and part not in forbidden:
                facts.relations[iri].append(Relation(properties[part], fillers[part]))

    def add_subclasses(iri: str, expressions: Iterable[str]) -> None:
        for expression in expressions:
            for part in _named(graph.operands(expression, graph.unions)):
                facts.unions[part].append(iri)

    for child, parent in graph.links[f"{RDFS}subClassOf"]:
        if ":" not in child:
            add_subclasses(parent, [child])
            continue
        facts.classes.add(child)
        if ":" not in parent:
            add_superclasses(child, parent)
        elif parent == _OBSOLETE_CLASS:
            facts.deprecated.add(child)
        else:
            facts.parents[child].append(parent)
    for pair in graph.links[f"{OWL}equivalentClass"]:
        iri, expression = pair if ":" in pair[0] else reversed(pair)
        if ":" in iri and ":" not in expression:
            add_superclasses(iri, expression)
            add_subclasses(iri, [expression])
    # OWL 1 puts the operands on the named class itself.
    for iri in _named(graph.intersections):
        for member in graph.members(graph.intersections[iri]):
            add_superclasses(iri, member)
    for iri, cell in graph.pairs(f"{OWL}unionOf", f"{OWL}disjointUnionOf"):
        if ":" in iri:
            add_subclasses(iri, graph.members(cell))
    inverted = [(narrower, broader) for broader, narrower in graph.links[f"{SKOS}narrower"]]
    for narrower, broader in graph.links[f"{SKOS}broader"] + inverted:
        facts.classes.update(_named([narrower]))
        facts.parents[narrower].append(broader)
    for concept, related in graph.links[f"{SKOS}related"]:
        facts.relations[concept].append(Relation(f"{SKOS}related", related))


def _read_disjointness(graph: _Graph, axioms: list[str], facts: Facts) -> None:
    lists = dict(graph.pairs(f"{OWL}members"))
    cells = [lists.get(axiom, "") for axiom in axioms] + [c for _, c in graph.pairs(f"{OWL}disjointUnionOf")]
    for group in (*graph.links[f"{OWL}disjointWith"], *map(graph.members, cells)):
        facts.add_disjoint(_named(group))


def _read_annotations(graph: _Graph, facts: Facts) -> None:
    """A name, a definition or a comment is a literal, or a node that holds one."""
    nodes = {node for predicate in _WORDINGS for _, node, tag in graph.texts[predicate] if tag is None}
    held = defaultdict(list)
    for predicate in _NODE_TEXTS if nodes else ():
        for node, text, language in graph.texts[predicate]:
            if node in nodes and language is not None:
                held[node].append((text, language))
    facts.individuals -= nodes
    for predicate in ANNOTATIONS:
        rows = graph.texts[predicate]
        if nodes and predicate in _WORDINGS:
            literals = [row for row in rows if row[2] is not None]
            rows = literals + [(iri, *text) for iri, node, tag in rows if tag is None for text in held[node]]
        facts.annotate(predicate, rows)
