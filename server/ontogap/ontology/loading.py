"""From a path, an upload or another library's object to an `Ontology`."""

import dataclasses
import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from ontogap.errors import InputError
from ontogap.files import PathLike
from ontogap.ontology.bundle import Bundle
from ontogap.ontology.model import Ontology
from ontogap.ontology.reading.building import build_ontology
from ontogap.ontology.reading.folders import BundleFolder, DiskFolder
from ontogap.ontology.reading.imports import Closure, import_closure
from ontogap.run import Run
from ontogap.wording import listed
from ontogap_client.graphs import as_ntriples

if TYPE_CHECKING:
    import rdflib


class OwlreadyOntology(Protocol):
    base_iri: str

    def indirectly_imported_ontologies(self) -> Any: ...


OntologyInput: TypeAlias = "PathLike | Bundle | Ontology | rdflib.Graph | OwlreadyOntology"


def load_ontology(source: OntologyInput, run: Run) -> Ontology:
    """The ontology with its imports. No connection is opened, and a bundle is never looked for on disk."""
    if isinstance(source, Ontology):
        return source
    with collector_paused():
        if isinstance(source, str | os.PathLike):
            return ontology_of(os.fspath(source), import_closure(DiskFolder(Path(source)), run), run)
        bundle = source if isinstance(source, Bundle) else _as_bundle(source)
        return ontology_of(bundle.root, import_closure(BundleFolder(bundle), run), run)


def load_ontologies(sources: "OntologyInput | Sequence[OntologyInput]", run: Run) -> list[Ontology]:
    """One ontology, or a list of them."""
    several = sources if isinstance(sources, Sequence) and not isinstance(sources, str) else [sources]
    return [load_ontology(source, run) for source in several]


def ontology_of(name: str, closure: Closure, run: Run) -> Ontology:
    ontology = run.cache.remember("ontology", closure.digest, lambda: _build(closure, run))
    if not ontology.classes:
        raise InputError(_no_classes(name, closure))
    return ontology if ontology.source == name else dataclasses.replace(ontology, source=name)


def _as_bundle(source: object) -> Bundle:
    if (graph := as_ntriples(source)) is None:
        raise InputError(
            f"A {type(source).__name__} is not an ontology. "
            "Give a path, an rdflib graph or an owlready2 ontology."
        )
    name, data = graph
    return Bundle(name, {name: data})


def _build(closure: Closure, run: Run) -> Ontology:
    own, *imported = (module.take_facts() for module in closure.modules)
    ontology = build_ontology(own, imported, run, source=closure.modules[0].shown, digest=closure.digest)
    if not gc.get_freeze_count():
        # Together, these move the new objects to the oldest generation without the collector's two scans.
        gc.freeze()
        gc.unfreeze()
    return dataclasses.replace(ontology, warnings=(*closure.warnings, *ontology.warnings))


def _no_classes(name: str, closure: Closure) -> str:
    if closure.missing:
        imports = listed([missing.iri for missing in closure.missing])
        return (
            f"{name}: it has no classes of its own, and its imports were not found ({imports}). "
            "Put their files beside it, or name them in catalog-v001.xml."
        )
    return f"{name}: it has no classes. Give an ontology with OWL or RDFS classes, or SKOS concepts."


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading makes millions of objects and no garbage: collecting meanwhile would double its time."""
    if not gc.isenabled():  # The caller's choice, or another thread's pause.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
