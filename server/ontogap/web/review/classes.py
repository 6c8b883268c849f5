"""Classes as the page needs them: found by a few typed letters, and shown among their relatives."""

import heapq
from dataclasses import dataclass

from ontogap.errors import InputError
from ontogap.ontology.model import Ontology
from ontogap.outputs.curies import telling_id
from ontogap.writing.labels import Labels
from ontogap.writing.terms import folded

_MATCHES = 12
_CHILDREN = 6


@dataclass(frozen=True)
class Target:
    """A parent, or a class that gets a synonym."""

    iri: str | None
    """None for a class that is accepted or suggested, but not yet in the ontology."""
    label: str


@dataclass(frozen=True)
class Match:
    iri: str
    label: str
    hint: str
    """The synonym that matched, or else the parent, which tells classes of one label apart."""


@dataclass(frozen=True)
class Family:
    id: str
    """Empty where it only repeats the label."""
    definition: str
    lineage: list[str]
    """Labels along one path, from a root down to the class itself."""
    children: list[str]
    more_children: int


class Classes:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.labels = Labels(ontology)
        self._names = [
            (folded(name.text), iri) for iri, entry in ontology.live.items() for name in entry.names
        ]
        self._by_label = {folded(entry.label): entry for entry in ontology.live.values()}
        obsolete = (entry for entry in ontology.classes.values() if entry.deprecated)
        self._retired_labels = {folded(entry.label).removeprefix("obsolete ") for entry in obsolete}

    def has_label(self, label: str) -> bool:
        """Whether a class has it, or had it before it became obsolete."""
        return folded(label) in self._by_label or folded(label) in self._retired_labels

    def has_name(self, iri: str, text: str) -> bool:
        entry = self.ontology.live.get(iri)
        return entry is not None and any(folded(name.text) == folded(text) for name in entry.names)

    def target(self, iri_or_label: str) -> Target:
        entry = self.ontology.classes.get(iri_or_label) or self._by_label.get(folded(iri_or_label))
        return Target(entry.iri, entry.label) if entry else Target(None, iri_or_label)

    def search(self, typed: str) -> list[Match]:
        """Classes with a name that holds every typed word, or with that ID; first, names that begin so."""
        query = folded(typed)
        if not query:
            return []
        names = self._names
        for word in query.split():
            names = [entry for entry in names if word in entry[0]]
        best = heapq.nsmallest(
            _MATCHES * 3, names, key=lambda entry: (not entry[0].startswith(query), len(entry[0]), entry)
        )
        found: dict[str, str] = {}
        if ":" in (given := typed.strip().casefold()):
            endings = (given, given.replace(":", "_"))
            found = {iri: "" for iri in self.ontology.live if iri.casefold().endswith(endings)}
        for name, iri in best:
            found.setdefault(iri, name)
        return [self._match(iri, name) for iri, name in list(found.items())[:_MATCHES]]

    def family(self, iri: str) -> Family:
        classes = self.ontology.classes
        if iri not in classes:
            raise InputError(f"{iri} is no longer in {self.ontology.source}. Choose another class.")
        path = [iri]
        while parents := [parent for parent in self.ontology.parents(path[0]) if parent not in path]:
            path.insert(0, parents[0])
        children = sorted((classes[child].label for child in self.ontology.children(iri)), key=str.casefold)
        return Family(
            id=telling_id(iri, classes[iri].label),
            definition=classes[iri].definition,
            lineage=[classes[ancestor].label for ancestor in path],
            children=children[:_CHILDREN],
            more_children=len(children[_CHILDREN:]),
        )

    def _match(self, iri: str, name: str) -> Match:
        entry = self.ontology.classes[iri]
        if name and name != folded(entry.label):
            return Match(iri, entry.label, f"also “{name}”")
        parents = [self.ontology.classes[parent].label for parent in self.ontology.parents(iri)]
        return Match(iri, entry.label, f"under {parents[0]}" if parents else "")
