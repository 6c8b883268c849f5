"""An editor's check through the server: cold, then after adding one class, then against a fresh server.

python -m benchmarks.recheck [ONTOLOGY CORPUS]
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import CRAFT, GO, show, timed, watched
from benchmarks.serving import cold_server
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.model import Name, Ontology, OntologyClass
from ontogap.ontology.vocabulary import DEFINITION, DEPRECATED, LABEL, RDFS
from ontogap.run import Run
from ontogap_client import Client
from ontogap_client.records.coverage import CoverageReport
from ontogap_client.records.suggestions import Suggestions
from ontogap_client.snapshot import Entity, Snapshot


class Check(NamedTuple):
    coverage: CoverageReport
    suggestions: Suggestions
    coverage_seconds: float
    suggestion_seconds: float
    """With those of coverage, since suggesting would otherwise have to do that work itself."""


def check(client: Client, snapshot: Snapshot, corpus: Path) -> Check:
    coverage, first = timed(lambda: client.coverage(snapshot, corpus))
    suggestions, second = timed(lambda: client.suggest(snapshot, corpus))
    return Check(coverage, suggestions, first, first + second)


def annotations(names: tuple[Name, ...]) -> list[dict[str, str]]:
    return [{"property": n.property, "value": n.text, "language": n.language} for n in names if n.property]


def class_entity(c: OntologyClass) -> Entity:
    texts = [(DEFINITION, c.definition), (DEPRECATED, "true" * c.deprecated)]
    texts += [(f"{RDFS}comment", comment) for comment in c.comments]
    return {
        "iri": c.iri,
        "kinds": ["class"],
        "annotations": annotations(c.names) + [{"property": p, "value": text} for p, text in texts if text],
        "parents": c.parents,
        "relations": [relation._asdict() for relation in c.relations],
        "disjoint_with": c.disjoint_with,
    }


def entities(ontology: Ontology) -> Iterator[Entity]:
    yield from map(class_entity, ontology.classes.values())
    for p in ontology.properties.values():
        yield {"iri": p.iri, "kinds": [f"{p.kind}_property"], "annotations": annotations(p.names)}


def first_suggested_class(suggestions: Suggestions) -> Entity:
    best = suggestions.suggestions[0]
    parents = tuple(parent.iri for parent in best.parents if parent.iri)[:1]
    return class_entity(OntologyClass("urn:example:new", (Name(best.label, "label", "", LABEL),), parents))


def main(ontology: Path = GO, corpus: Path = CRAFT) -> None:
    base = list(entities(load_ontology(ontology, Run.start())))
    snapshot = Snapshot(base)
    with cold_server() as (client, pid), watched(pid) as cost:
        cold = check(client, snapshot, corpus)
        added = first_suggested_class(cold.suggestions)
        snapshot.put(added)
        again = check(client, snapshot, corpus)
    with cold_server() as (client, _):
        fresh = check(client, Snapshot([*base, added]), corpus)

    for name, first, second, changed, equal in (
        (
            "coverage",
            cold.coverage_seconds,
            again.coverage_seconds,
            again.coverage != cold.coverage,
            again.coverage == fresh.coverage,
        ),
        (
            "suggestions",
            cold.suggestion_seconds,
            again.suggestion_seconds,
            again.suggestions != cold.suggestions,
            again.suggestions == fresh.suggestions,
        ),
    ):
        show(name, cold=first, again=second, times=first / second, changed=changed, equals_fresh=equal)
    show("the server", gigabytes=cost.gigabytes)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
