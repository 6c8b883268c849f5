"""An ontology that a program edits: uploaded once, and then sent as what has changed."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any

Entity = Mapping[str, Any]
"""As docs/server.md describes it."""


class Snapshot:
    def __init__(self, entities: Iterable[Entity], iri: str = "", name: str = "ontology") -> None:
        self.name = name
        self.data = json.dumps({"version": 1, "iri": iri, "entities": [*entities]}).encode()
        self.digest = hashlib.sha256(self.data).hexdigest()
        self._edits: dict[str, Entity | None] = {}

    def put(self, entity: Entity) -> None:
        """Add an entity, or replace the one with its IRI."""
        self._edits[entity["iri"]] = entity

    def remove(self, iri: str) -> None:
        self._edits[iri] = None

    def reference(self) -> dict[str, Any]:
        return {
            "kind": "snapshot",
            "name": self.name,
            "digest": self.digest,
            "changed": [entity for entity in self._edits.values() if entity],
            "removed": [iri for iri, entity in self._edits.items() if not entity],
        }
