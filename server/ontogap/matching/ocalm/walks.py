"""OWL2Vec*: an ontology as sentences, made from random walks over its graph."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from ontogap.ontology.model import Ontology

DEPTH = 3
WALKS_PER_ENTITY = 4
MOST_WALKS = 12_000
"""Each walk makes about 130 words to train on, so a large ontology is walked from a sample of entities."""

Graph = dict[str, list[tuple[str, str]]]
"""For each entity, its edges: the predicate and the target."""

_SUBCLASS, _SUPERCLASS, _TYPE, _INSTANCE = "subclass of", "superclass of", "type", "type of"


def project(ontology: Ontology) -> Graph:
    """Subclass and type edges with their inverses, restrictions, and edges from domains to ranges."""
    edges = set()
    for iri, entry in ontology.live.items():
        for parent in ontology.parents(iri):
            edges |= {(iri, _SUBCLASS, parent), (parent, _SUPERCLASS, iri)}
        edges |= {(iri, relation.property, relation.target) for relation in entry.relations}
    for iri, individual in ontology.individuals.items():
        for kind in individual.types:
            edges |= {(iri, _TYPE, kind), (kind, _INSTANCE, iri)}
    for iri, link in ontology.properties.items():
        edges |= {(domain, iri, target) for domain in link.domains for target in link.ranges}
    entities = ontology.live.keys() | ontology.individuals.keys()
    graph: Graph = defaultdict(list)
    for source, predicate, target in sorted(edges):
        if source in entities and target in entities:
            graph[source].append((predicate, target))
    return dict(graph)


def walks(graph: Graph, chance: random.Random) -> Iterator[list[str]]:
    """Entities and predicates in turn."""
    starts = list(graph) * WALKS_PER_ENTITY
    for start in chance.sample(starts, min(len(starts), MOST_WALKS)):
        walk = [start]
        for _ in range(DEPTH):
            if edges := graph.get(walk[-1]):
                walk += chance.choice(edges)
        yield walk


def documents(graph: Graph, names: Mapping[str, Sequence[list[str]]], seed: int) -> Iterator[list[str]]:
    """Each walk as identifiers, as words, and as words with the identifier kept in each position in turn.

    `names` has the words of each entity's and property's names, of which each visit takes one at random.
    """
    chance = random.Random(seed)
    # fastText trains every character n-gram of a token, and a whole IRI has some 150 that say nothing.
    identifiers: dict[str, str] = {}
    for walk in walks(graph, chance):
        structure = [identifiers.setdefault(step, f"§{len(identifiers):x}") for step in walk]
        words = [chance.choice(names.get(step) or [_unnamed(step)]) for step in walk]
        yield structure
        yield list(chain(*words))
        for position, identifier in enumerate(structure):
            yield list(chain(*words[:position], [identifier], *words[position + 1 :]))


def _unnamed(step: str) -> list[str]:
    return step.split() if step in (_SUBCLASS, _SUPERCLASS, _TYPE, _INSTANCE) else []
