"""A class or synonym whose IRI and place are settled."""

from dataclasses import dataclass

from ontogap.cache import digest
from ontogap.ontology.lookup import local_name
from ontogap.writing.document import STAND_IN_BASE
from ontogap_client.records.suggestions import Kind, Reuse, SynonymScope


@dataclass(frozen=True, kw_only=True)
class Term:
    kind: Kind
    label: str
    iri: str
    """The class, or the class that has the synonym."""
    phrase: str = ""
    target: str = ""
    """The parent, or the class that has the synonym."""
    target_label: str = ""
    scope: SynonymScope = "exact"
    abbreviations: tuple[str, ...] = ()
    definition: str = ""
    definition_source: str = ""
    reuse: Reuse | None = None
    """The class of another ontology that this one is, or is mapped to."""
    is_candidate: bool = False
    confidence: float = 0.0
    confirms: str = ""
    """The key of the candidate that this term replaces."""

    @property
    def is_reused(self) -> bool:
        return self.reuse is not None and self.reuse.how == "iri"

    @property
    def key(self) -> str:
        return candidate_key(self.iri, self.label if self.kind == "synonym" else "")


def candidate_key(iri: str, synonym: str = "") -> str:
    """What ties a candidate in the ontology to its lines in the file."""
    # The base that the reader lends to relative IRIs changes with the file's name.
    return digest(local_name(iri) if iri.startswith(STAND_IN_BASE) else iri, folded(synonym))[:12]


def folded(label: str) -> str:
    """The same for two labels that count as duplicates."""
    return " ".join(label.replace("_", " ").split()).casefold()
