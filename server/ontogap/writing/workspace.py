"""Everything that a write starts from: the ontology, the file that takes the terms, and the ID ranges."""

import posixpath
from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from ontogap.cache import digest
from ontogap.errors import WriteError
from ontogap.files import decode
from ontogap.ontology.bundle import Bundle
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.marks import NAMESPACE
from ontogap.ontology.reading.folders import BundleFolder, DiskFolder, Folder
from ontogap.ontology.syntax import OntologyFile, open_ontology_file
from ontogap.run import Run
from ontogap.writing.candidates import candidates_in
from ontogap.writing.document import Document
from ontogap.writing.id_ranges import SUFFIX, IdRanges, parse_id_ranges
from ontogap.writing.minting import Minter
from ontogap.writing.modules import open_module
from ontogap.writing.statements import Survey, survey
from ontogap.writing.style import Style
from ontogap.writing.terms import Term
from ontogap_client.records.changes import Authoring

_MODULE_EXTENSIONS = (".owl", ".omn", ".ofn", ".owx", ".obo", ".ttl", ".rdf", ".nt")


class Workspace:
    def __init__(self, source: Path | Bundle, run: Run, module: Path | None = None) -> None:
        """`module` is where the terms go if the ontology turns out to be in JSON."""
        self.run = run
        self.folder: Folder = BundleFolder(source) if isinstance(source, Bundle) else DiskFolder(source)
        self.data = self.folder.read(self.folder.root)
        self.ontology = load_ontology(source, run)
        self.file = open_ontology_file(self.ontology.source, self.data)
        self.is_module = "JSON" in self.file.syntax
        self._module_file: OntologyFile | None = None
        if self.is_module and module:
            data, self.ontology = open_module(module, self.ontology, run)
            self._module_file = open_ontology_file(str(module), data)

    @cached_property
    def document(self) -> Document:
        if self.is_module and not self._module_file:
            raise WriteError(
                f"{self.file.name} is {self.file.syntax}, which is not edited in place. "
                "Write the new terms to a module that you import: `ontogap apply` with -o additions.ttl."
            )
        return Document(self._module_file or self.file)

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.data)

    @cached_property
    def candidates(self) -> list[Term]:
        """Those in the document itself, and not in a file that it imports."""
        terms = candidates_in(self.ontology)
        if all(term.key in self.document.text for term in terms):
            return terms
        stated = self.survey(self.document.file, {term.iri for term in terms}).about
        marked = {each.subject for each in stated if NAMESPACE in each.predicate + each.value}
        return [term for term in terms if term.iri in marked]

    def survey(self, file: OntologyFile, subjects: Collection[str]) -> Survey:
        if file.syntax == "OBO Graphs JSON":  # Like OBO, it has one way to say each thing.
            return Survey()
        models = {iri for iri, found in self.ontology.live.items() if not found.borrowed}
        return survey(file, subjects, models, self.run)

    def style(self, subjects: Collection[str], authoring: Authoring, surveyed: Survey | None = None) -> Style:
        return Style(self.ontology, self.file, surveyed or self.survey(self.file, subjects), authoring)

    def minter(self, authoring: Authoring) -> Minter:
        here = posixpath.dirname(self.folder.root)
        texts = [self.file.text]
        ranges = self._ranges_in(here, is_beside=True)
        if not ranges and (ranges := self._ranges_in(_above(here), is_beside=False)):
            # The file is then one module among others, which draw on the same ranges.
            siblings = (name for name in self.folder.names_in(here) if name.endswith(_MODULE_EXTENSIONS))
            texts += [self.folder.read(name).decode(errors="replace") for name in siblings]
        return Minter(self.ontology, texts, ranges, authoring)

    def _ranges_in(self, directory: str, is_beside: bool) -> IdRanges | None:
        """The ranges file that is named after the ontology, or else one for its ID space."""
        stem = posixpath.basename(self.folder.root).split(".")[0].removesuffix("-edit").lower()
        names = [name for name in self.folder.names_in(directory) if name.lower().endswith(SUFFIX)]
        namesakes = [name for name in names if posixpath.basename(name).lower() == stem + SUFFIX]
        for name in namesakes or names:
            shown = self.folder.shown(name)
            try:
                ranges = parse_id_ranges(decode(self.folder.read(name), shown), shown)
            except WriteError:
                if is_beside:
                    raise
                continue
            own = (iri for iri, found in self.ontology.classes.items() if found.is_own)
            if (namesakes and is_beside) or any(iri.startswith(ranges.prefix) for iri in own):
                return ranges
        return None


def _above(directory: str) -> str:
    return posixpath.dirname(directory) if directory else ".."
