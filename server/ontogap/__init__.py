"""Find the classes that an ontology is missing, from the texts of its domain.

>>> import ontogap
>>> result = ontogap.suggest("garden.ttl", "texts")
>>> result.coverage.covered, result.suggestions[0].label
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ontogap.errors import ClusterError, InputError, ModelError, OntogapError, WriteError

if TYPE_CHECKING:
    from ontogap.api.align import align
    from ontogap.api.annotate import annotate
    from ontogap.api.apply import apply, write_candidates
    from ontogap.api.confirm import confirm
    from ontogap.api.coverage import coverage
    from ontogap.api.decide import decide
    from ontogap.api.export import export
    from ontogap.api.matches import matches
    from ontogap.api.place import place
    from ontogap.api.suggest import suggest
    from ontogap.api.train import train
    from ontogap.api.withdraw import withdraw
    from ontogap.cache import Cache
    from ontogap.corpus.model import Document
    from ontogap_client.records.changes import Authoring
    from ontogap_client.records.scoring import Scoring
    from ontogap_client.records.suggestions import Decision

__all__ = [
    "Authoring",
    "Cache",
    "ClusterError",
    "Decision",
    "Document",
    "InputError",
    "ModelError",
    "OntogapError",
    "Scoring",
    "WriteError",
    "align",
    "annotate",
    "apply",
    "confirm",
    "coverage",
    "decide",
    "export",
    "matches",
    "place",
    "suggest",
    "train",
    "withdraw",
    "write_candidates",
]

# Every other name is a call, in the module of its name under ontogap.api.
_HOMES = {
    "Authoring": "ontogap_client.records.changes",
    "Cache": "ontogap.cache",
    "Decision": "ontogap_client.records.suggestions",
    "Document": "ontogap.corpus.model",
    "Scoring": "ontogap_client.records.scoring",
    "write_candidates": "ontogap.api.apply",
}


def __getattr__(name: str) -> Any:
    """Import each name on first use, so that importing the package loads no heavy library."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, f"ontogap.api.{name}")), name)
