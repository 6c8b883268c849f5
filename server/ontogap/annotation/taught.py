"""An ontology together with what a model has learned of its classes' wordings."""

import dataclasses
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Union

from ontogap.annotation.lexicon import MIN_CONFIDENCE, Reading
from ontogap.annotation.tagger.words import wording
from ontogap.cache import digest
from ontogap.files import PathLike
from ontogap.ontology.model import Ontology

if TYPE_CHECKING:
    from ontogap.annotation.tagger.model import Model

ModelInput = Union[PathLike, "Model", None]


@dataclass(frozen=True, eq=False, kw_only=True)
class TaughtOntology(Ontology):
    """Its digest covers the model, so no cached result is shared with the bare ontology or another model."""

    model: "Model"

    def read(self, phrase: str) -> list[Reading]:
        """The class that the whole phrase was labelled with in most of its uses, if any."""
        return [
            Reading(iri, share, "memorised")
            for former, share in self.model.wordings.get(wording(phrase), {}).items()
            if share > MIN_CONFIDENCE and (iri := current_class(self, former))
        ]


def load_model(source: ModelInput) -> "Model | None":
    if not isinstance(source, str | os.PathLike):
        return source
    from ontogap.annotation.tagger.model import read_model

    return read_model(Path(source))


def taught(ontology: Ontology, source: ModelInput) -> Ontology:
    """The ontology with the model, and with a warning if it lacks some of the model's classes."""
    if not (model := load_model(source)):
        return ontology
    known = {iri for classes in model.wordings.values() for iri in classes}
    gone = sorted(iri for iri in known if not current_class(ontology, iri))
    if len(gone) == len(known):
        unused = f"{model.source} knows no class of {ontology.source}, so it was not used for it."
        return dataclasses.replace(ontology, warnings=(*ontology.warnings, unused))
    parts = {field.name: getattr(ontology, field.name) for field in dataclasses.fields(Ontology)}
    parts["digest"] = digest(ontology.digest, model.digest)
    if gone:
        share = f"{len(gone)} of the {len(known)} classes that {model.source} knows"
        parts["warnings"] += (
            f"{ontology.source} no longer has {share}, such as {gone[0]}. They are left out.",
        )
    return TaughtOntology(**parts, model=model)


def current_class(ontology: Ontology, iri: str) -> str | None:
    """The class itself if it is live, or else the one live class that has replaced it."""
    if iri in ontology.live:
        return iri
    successors = ontology.classes[iri].replaced_by if iri in ontology.classes else ()
    return successors[0] if len(successors) == 1 and successors[0] in ontology.live else None
