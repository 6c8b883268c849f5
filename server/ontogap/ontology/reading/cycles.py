"""Classes that are their own ancestors."""

from collections.abc import Iterable, Iterator, Mapping

from ontogap.ontology.model import OntologyClass


def cycles(classes: Mapping[str, OntologyClass], above: Iterable[OntologyClass]) -> list[list[str]]:
    """The strongly connected groups `above` some classes, by Tarjan's method without recursion."""
    done = len(classes)
    lowest: dict[str, int] = {}
    open_classes: list[str] = []
    path: list[tuple[str, int, Iterator[str]]] = []
    found = []

    def enter(iri: str) -> None:
        lowest[iri] = len(open_classes)
        path.append((iri, len(open_classes), iter(classes[iri].parents)))
        open_classes.append(iri)

    # A leaf is in no cycle, and most classes are leaves.
    for start in {parent for c in above for parent in c.parents}:
        if start not in lowest:
            enter(start)
        while path:
            iri, position, parents = path[-1]
            if (unseen := next((parent for parent in parents if parent not in lowest), None)) is not None:
                enter(unseen)
                continue
            path.pop()
            lowest[iri] = min([position, *(lowest[parent] for parent in classes[iri].parents)])
            if lowest[iri] == position:
                group = open_classes[position:]
                del open_classes[position:]
                lowest.update(dict.fromkeys(group, done))
                if len(group) > 1 or iri in classes[iri].parents:
                    found.append(sorted(group))
    return sorted(found)
