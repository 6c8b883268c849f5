"""Finding the files of an ontology's imports: by the catalog, then beside the importing file."""

import json
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

from ontogap.cache import code_digest, digest
from ontogap.errors import InputError
from ontogap.ontology.reading.catalog import CATALOG, Catalog, local_path
from ontogap.ontology.reading.facts import Facts
from ontogap.ontology.reading.folders import Folder
from ontogap.run import Run
from ontogap.wording import listed

_OWL_EXTENSIONS = (".owl", ".rdf", ".ttl", ".ofn", ".omn", ".owx", ".nt")
_EXTENSIONS = (*_OWL_EXTENSIONS, ".obo", ".jsonld", ".json", ".xml")
_HEAD = 1 << 14
_FOLDERS_TRIED = 3
_READING_CODE = (
    "ontology/reading",
    "ontology/lookup.py",
    "ontology/marks.py",
    "ontology/model.py",
    "ontology/syntax.py",
    "ontology/vocabulary.py",
    "xmltext.py",
)


class MissingImport(NamedTuple):
    iri: str
    files: tuple[str, ...]
    """The names that were tried, best first."""


class Module:
    """One file. What it imports is stored apart, so that a cached ontology is found without parsing."""

    def __init__(self, folder: Folder, name: str, run: Run) -> None:
        self.name, self.shown = name, folder.shown(name)
        self._data, self._run = folder.read(name), run
        self._facts: Facts | None = None
        self.digest = digest(code_digest(*_READING_CODE), posixpath.basename(name), self._data)
        if stored := run.cache.read("imports", [self.digest]):
            header = json.loads(stored[self.digest])
        else:
            header = run.cache.hold("imports", self.digest, self._header)
            run.cache.write("imports", {self.digest: json.dumps(header).encode()})
        self.iris: list[str] = header[0]
        self.imports: list[str] = header[1]

    def take_facts(self) -> Facts:
        """They are let go of here, since they take more memory than the ontology that is built from them."""
        facts, self._facts = self._facts or self._read(), None
        return facts

    def _read(self) -> Facts:
        from ontogap.ontology.reading.readers import read_facts  # A cached run needs no parser.

        return read_facts(self.shown, self._data, self._run)

    def _header(self) -> list[list[str]]:
        facts = self._facts = self._read()
        return [[iri for iri in (facts.iri, facts.version_iri) if iri], sorted(set(facts.imports))]


@dataclass
class Closure:
    modules: list[Module]
    """The ontology's own file first."""
    missing: list[MissingImport] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def digest(self) -> str:
        return digest(*(module.digest for module in self.modules), *self.warnings)


def import_closure(folder: Folder, run: Run) -> Closure:
    closure = Closure([Module(folder, folder.root, run)])
    if not closure.modules[0].imports:
        return closure
    catalog = _catalog(folder, closure.warnings)
    asked: set[str] = set()
    for module in closure.modules:
        for iri in module.imports:
            if iri not in asked and not _is_loaded(iri, closure):
                asked.add(iri)
                _add_import(iri, module, closure, folder, catalog, run)
    closure.missing = [missing for missing in closure.missing if not _is_loaded(missing.iri, closure)]
    if closure.missing:
        closure.warnings.append(
            _missing_warning(posixpath.basename(folder.root), [missing.iri for missing in closure.missing])
        )
    return closure


def _catalog(folder: Folder, warnings: list[str]) -> Catalog:
    catalog, name = Catalog(), _beside(folder.root, CATALOG)
    if folder.has(name):
        try:
            catalog.read(CATALOG, folder.read(name))
        except InputError as error:
            warnings.append(f"The catalog was not used. {error}")
    return catalog


def _is_loaded(iri: str, closure: Closure) -> bool:
    return any(iri.rstrip("/#") == own.rstrip("/#") for module in closure.modules for own in module.iris)


def _add_import(
    iri: str, importer: Module, closure: Closure, folder: Folder, catalog: Catalog, run: Run
) -> None:
    mapped = [_beside(folder.root, location)] if (location := catalog.location(iri)) else []
    guessed = [_beside(name, path) for path in _paths_like(iri) for name in (importer.name, folder.root)]
    # Another project's core.owl is not the core.owl that imports it.
    tried = tuple(dict.fromkeys(mapped + [name for name in guessed if name != importer.name]))
    name = next(filter(folder.has, tried), None) or _file_declaring(iri, importer, folder)
    if name is None:
        closure.missing.append(MissingImport(iri, tried))
    elif all(module.name != name for module in closure.modules):
        try:
            closure.modules.append(Module(folder, name, run))
        except InputError as error:
            closure.warnings.append(f"The import {iri} was left out, so coverage may be too low. {error}")


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _paths_like(iri: str) -> Iterator[str]:
    """The end of the IRI as a path, with and without its last folders, and with each usual extension."""
    if not re.match(r"(?!file:)[A-Za-z][\w+.-]+:", iri) and (path := local_path(iri)):
        yield path
    parts = [part for part in re.split(r"[/\\:#\0]", unquote(iri)) if part.strip(".")]
    if not parts:
        return
    stem = _without_extension(parts[-1])
    for folders in reversed(range(min(_FOLDERS_TRIED, len(parts)))):
        yield "/".join(parts[-1 - folders :])
    yield f"imports/{parts[-1]}"
    for extension in _EXTENSIONS:
        yield from (stem + extension, f"{stem}{extension}.gz")


def _without_extension(name: str) -> str:
    stem, extension = posixpath.splitext(name.removesuffix(".gz"))
    return stem if extension in _EXTENSIONS else name


def _file_declaring(iri: str, importer: Module, folder: Folder) -> str | None:
    """A file beside the importer, of any name, whose opening gives this IRI as its own."""
    own = re.escape(iri.rstrip("/#").encode(errors="replace")) + rb"[/#]?"
    declaration = re.compile(
        rb"""(?:Ontology\s+rdf:about|xml:base|ontologyIRI|versionIRI|versionIRI\s+rdf:resource)=["']%b["']"""
        rb"|(?:Ontology[(:]|versionIRI)\s*<%b>|<%b>\s+(?:a|\S+type>?)\s+\S+[:#]Ontology\b" % (own, own, own)
    )
    for name in folder.names_in(posixpath.dirname(importer.name)):
        if name.lower().endswith(_OWL_EXTENSIONS) and declaration.search(folder.head(name, _HEAD)):
            return name
    return None


def _missing_warning(name: str, iris: list[str]) -> str:
    what, them = (
        ("an import was", "its file") if len(iris) == 1 else (f"{len(iris)} imports were", "their files")
    )
    return (
        f"{name}: {what} not found, so coverage may be too low: {listed(iris)}. "
        f"Put {them} beside the ontology, or give the place in {CATALOG}."
    )
