"""Two ontologies as one hierarchy, which takes an equivalence only if every class stays satisfiable."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ontogap.errors import InputError
from ontogap.ontology.model import Name, Ontology, OntologyClass
from ontogap.ontology.vocabulary import XSD
from ontogap.wording import some

Node = str | tuple[str, ...]
"""A class, or what stands at one end of a property or of a restriction."""
Edge = tuple[Node, Node]
"""The narrower, and the broader."""

_ENDS = ("domain", "range")
_DATATYPES = {
    "text": "string|normalizedString|token|language|Name|NCName|NMTOKEN",
    "number": r"(?i)decimal|\w*integer|(unsigned)?(long|int|short|byte)",
    "float": "float",
    "double": "double",
    "truth value": "boolean",
    "time": "dateTime(Stamp)?",
    "URI": "anyURI",
}
"""The families of XSD types that OWL holds to have no value in common."""
_FAMILIES = [
    OntologyClass(name, (Name(name),), disjoint_with=tuple(_DATATYPES.keys() - {name})) for name in _DATATYPES
]


class Merger:
    """Each node has two sets of bits: the disjoint classes that it lies under, and those that it may not.

    It is unsatisfiable when they meet. Bits flow down each new edge, as far as they change something.
    """

    def __init__(self, *ontologies: Ontology) -> None:
        self._disjoint = [c for o in ontologies for c in o.classes.values() if c.disjoint_with] + _FAMILIES
        self._narrower: defaultdict[Node, list[Node]] = defaultdict(list)
        self._bits: dict[Node, tuple[int, int]] = {}
        places = {entry.iri: place for place, entry in enumerate(self._disjoint)}
        for entry in self._disjoint:
            barred = sum(1 << places[iri] for iri in entry.disjoint_with if iri in places)
            self._bits[entry.iri] = (1 << places[entry.iri], barred | self._bits.get(entry.iri, (0, 0))[1])
        self._ontologies = ontologies
        self._add((iri, parent) for o in ontologies for iri in o.live for parent in o.parents(iri))

    def with_properties(self) -> "Merger":
        self._add(edge for ontology in self._ontologies for edge in _property_edges(ontology))
        return self

    def with_obligations(self) -> "Merger":
        """The model keeps no cardinalities, so assume that all of a domain must have its property."""
        links = (link for ontology in self._ontologies for link in ontology.properties.values())
        self._add((domain, ("domain", link.iri)) for link in links for domain in link.domains)
        return self

    def join(self, first: str, second: str, are_classes: bool) -> str | None:
        """Make the two equivalent, or else change nothing and say which disjointness forbids it."""
        pairs: list[Edge] = [(first, second)] if are_classes else [((e, first), (e, second)) for e in _ENDS]
        edges = [*pairs, *((b, a) for a, b in pairs)]
        before = self._add(edges)
        for node, (under, barred) in before.items():
            if clash := self._clash(node) & ~(under & barred):
                self._bits |= before
                for _, broader in edges:
                    self._narrower[broader].pop()
                return self._name(clash)
        return None

    def clash_among(self, classes: Iterable[str]) -> str | None:
        """Which disjointness, if any, forbids anything to be in all of these classes."""
        under = barred = 0
        for iri in classes:
            bits = self._bits.get(iri, (0, 0))
            under, barred = under | bits[0], barred | bits[1]
        return self._name(under & barred) if under & barred else None

    def _clash(self, node: Node) -> int:
        under, barred = self._bits[node]
        return under & barred

    def _name(self, clash: int) -> str:
        entries = [entry for place, entry in enumerate(self._disjoint) if clash >> place & 1]
        other = next((entry for entry in entries if entry.iri in entries[0].disjoint_with), entries[0])
        return f'"{entries[0].label}" and "{other.label}" are disjoint'

    def _add(self, edges: Iterable[Edge]) -> dict[Node, tuple[int, int]]:
        """Returns the former bits of each node that changed."""
        pending = list(edges)
        for narrower, broader in pending:
            self._narrower[broader].append(narrower)
        before: dict[Node, tuple[int, int]] = {}
        while pending:
            narrower, broader = pending.pop()
            old, inherited = self._bits.get(narrower, (0, 0)), self._bits.get(broader, (0, 0))
            if (new := (old[0] | inherited[0], old[1] | inherited[1])) != old:
                before.setdefault(narrower, old)
                self._bits[narrower] = new
                pending += [(lower, narrower) for lower in self._narrower.get(narrower, ())]
        return before


def check_coherence(ontology: Ontology) -> list[str]:
    """Raises if the ontology is inconsistent by itself, and warns of classes that are unsatisfiable."""
    alone = Merger(ontology)
    for individual in ontology.individuals.values():
        if clash := alone.clash_among(individual.types):
            raise InputError(
                f"{ontology.source} is inconsistent: {clash}, yet {individual.iri} is in both. "
                "Correct that, then align again."
            )
    if broken := [f'"{c.label}"' for iri, c in ontology.live.items() if alone.clash_among([iri])]:
        return [f"{ontology.source} already has the unsatisfiable {some('class', 'classes', broken)}."]
    return []


def _property_edges(ontology: Ontology) -> Iterator[Edge]:
    for iri, link in ontology.properties.items():
        for end, classes in zip(_ENDS, (link.domains, link.ranges), strict=True):
            yield from (((end, iri), (end, parent)) for parent in link.parents)
            # Several classes may be a union, of which only what they have in common is certain.
            lines = [{c, *ontology.ancestors(c)} if c in ontology.live else set() for c in classes]
            yield from (((end, iri), common) for common in sorted(set.intersection(*lines or [set()])))
        for family, pattern in _DATATYPES.items():
            if len(link.ranges) == 1 and re.fullmatch(pattern, link.ranges[0].removeprefix(XSD)):
                yield ("range", iri), family
    for iri, entry in ontology.live.items():
        for relation in entry.relations:
            yield iri, ("domain", relation.property)
            yield relation, relation.target
            yield relation, ("range", relation.property)
