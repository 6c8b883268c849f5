"""The classes that HermiT finds unsatisfiable once pairs are added to two ontologies."""

import dataclasses
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ontogap.errors import InputError
from ontogap.ontology.bundle import Bundle
from ontogap.ontology.loading import OntologyInput
from ontogap.ontology.model import Ontology
from ontogap.ontology.reading.folders import BundleFolder, DiskFolder
from ontogap.ontology.reading.imports import import_closure
from ontogap.ontology.syntax import OntologyFile, open_ontology_file
from ontogap.ontology.vocabulary import OWL, RDF
from ontogap.run import Run
from ontogap.writing.reasoning import require_java, unsatisfiable_classes
from ontogap_client.records.alignment import Pair


class Reasoner:
    def __init__(self, sources: Sequence[OntologyInput], first: Ontology, second: Ontology, run: Run) -> None:
        """Raises if Java is missing, or if an ontology is inconsistent by itself."""
        require_java()
        self._run = run
        files = [_files(source, run) for source in sources]
        self._files = [file for group in files for file in group]
        self._both = dataclasses.replace(
            first, source=f"{first.source} with {second.source}", classes={**first.classes, **second.classes}
        )
        alone = run.track(zip(files, (first, second), strict=True), "Reasoning over each ontology", 2)
        self._already = {iri for group, ontology in alone for iri in unsatisfiable_classes(group, ontology)}

    def unsatisfiable(self, pairs: Iterable[Pair]) -> set[str]:
        """Those that were so without the pairs are left out."""
        triples = "".join(f"<{p.first}> <{_equivalent(p)}> <{p.second}> .\n" for p in pairs)
        header = f"<urn:ontogap:pairs> <{RDF}type> <{OWL}Ontology> .\n"
        added = open_ontology_file("pairs.nt", (header + triples).encode())
        self._run.progress("Reasoning", 0, 1)
        found = unsatisfiable_classes([*self._files, added], self._both)
        self._run.progress("Reasoning", 1, 1)
        return found - self._already


def _files(source: OntologyInput, run: Run) -> list[OntologyFile]:
    if not isinstance(source, str | os.PathLike | Bundle):
        raise InputError("HermiT reads the ontologies' own files. Give their paths.")
    folder = BundleFolder(source) if isinstance(source, Bundle) else DiskFolder(Path(source))
    return [open_ontology_file(m.shown, folder.read(m.name)) for m in import_closure(folder, run).modules]


def _equivalent(pair: Pair) -> str:
    return f"{OWL}equivalentClass" if pair.kind == "class" else f"{OWL}equivalentProperty"
