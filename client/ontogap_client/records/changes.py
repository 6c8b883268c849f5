"""What a write did to an ontology, or would do."""

from dataclasses import dataclass, field
from typing import Literal

from ontogap_client.records.suggestions import Kind

Action = Literal["added", "proposed", "confirmed", "withdrawn", "present"]
ExportFormat = Literal["robot", "robot-csv", "kgcl", "requests"]


@dataclass(frozen=True, kw_only=True)
class Authoring:
    """Who writes the new terms, which decides their IDs and their credit."""

    editor: str = ""
    """The owner of a range in the ID ranges file."""
    first_id: str = ""
    """The first ID to use, as a number, a CURIE or an IRI."""
    contributor: str = ""
    """An ORCID, another IRI or a name, recorded on each accepted class."""
    date: str = ""
    """YYYY-MM-DD or "today", recorded on each accepted class."""


ANONYMOUS = Authoring()


@dataclass(frozen=True, kw_only=True)
class Change:
    action: Action
    """A term is "proposed" when it is added as a candidate, and "present" when it was there already."""
    kind: Kind
    label: str
    phrase: str
    iri: str
    """The class, or the class that has the synonym."""
    target: str = ""
    """The IRI of the parent, or of the class that has the synonym. Empty for a class without a parent."""
    target_label: str = ""


@dataclass(frozen=True, kw_only=True)
class Changes:
    changes: list[Change]
    diff: str
    """A unified diff. Empty if nothing changes."""
    fingerprint: str
    """Of the file that the diff was made from."""
    written: str | None = None
    """The file that was saved, if one was."""
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Export:
    text: str
    warnings: list[str] = field(default_factory=list)
