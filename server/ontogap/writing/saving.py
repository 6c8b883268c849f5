"""Where a changed ontology goes, and putting it there."""

import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ontogap.errors import InputError, WriteError
from ontogap.files import PathLike, read_bytes, write_atomically
from ontogap.ontology.reading.imports import import_closure
from ontogap.ontology.syntax import OntologyFile, Syntax, open_ontology_file
from ontogap.writing.document import file_bytes
from ontogap.writing.draft import without_candidates
from ontogap.writing.workspace import Workspace

_SYNTAXES_BY_EXTENSION: dict[str, tuple[Syntax, ...]] = {
    ".ttl": ("Turtle", "N-Triples"),
    ".nt": ("N-Triples",),
    ".rdf": ("RDF/XML",),
    ".owx": ("OWL/XML",),
    ".ofn": ("functional syntax",),
    ".omn": ("Manchester syntax",),
    ".obo": ("OBO",),
    ".json": (),
    ".jsonld": (),
}


@dataclass(frozen=True)
class Destination:
    source: Path
    output: Path | None
    in_place: bool
    dry_run: bool

    @classmethod
    def of(cls, source: PathLike, output: PathLike | None, in_place: bool, dry_run: bool) -> "Destination":
        if output and in_place:
            raise InputError("Choose either an output file or writing in place, not both.")
        if not (output or in_place or dry_run):
            raise InputError("Say where the result goes: -o OUT, --in-place, or --dry-run to see the diff.")
        destination = cls(Path(source), Path(output) if output else None, in_place, dry_run)
        if destination._replaces(destination.source):
            raise WriteError(f"{output} is the ontology itself. To change it, use --in-place.")
        return destination

    @property
    def module(self) -> Path | None:
        """Where the terms go if the ontology is in JSON."""
        return self.output or (None if self.in_place else Path("additions.ttl"))

    def save(self, workspace: Workspace, file: OntologyFile) -> tuple[str | None, list[str]]:
        """The file that was written, if any, and warnings about it."""
        is_unchanged = file is workspace.document.file
        if self.dry_run or (is_unchanged and (self.in_place or workspace.is_module)):
            return None, []
        path = self.output or self.source
        warnings = self._check_output(path, workspace, file) if self.output else []
        data = file_bytes(file, gzipped=path.suffix.lower() == ".gz" if self.output else file.gzipped)
        if read_bytes(self.source) != workspace.data:
            raise changed_meanwhile(self.source)
        is_new = not path.exists()
        write_atomically(path, data)
        if is_new:  # A copy of a private ontology is private too.
            with suppress(OSError):
                path.chmod(stat.S_IMODE(self.source.stat().st_mode) | stat.S_IWUSR)
        return str(path), warnings

    def _replaces(self, path: Path) -> bool:
        return (
            self.output is not None and self.output.exists() and path.exists() and self.output.samefile(path)
        )

    def _check_output(self, output: Path, workspace: Workspace, file: OntologyFile) -> list[str]:
        imports = [
            Path(module.shown) for module in import_closure(workspace.folder, workspace.run).modules[1:]
        ]
        if any(map(self._replaces, imports)):
            raise WriteError(f"{output} is imported by {self.source}. Choose another file.")
        if workspace.is_module:
            return [f"{self.source} is in JSON, so {output} holds only the new terms. Import it as a module."]
        if not _can_replace(output, workspace.file, file):
            raise WriteError(
                f"{output} exists, and what it holds would be lost. Delete it first, or choose another file."
            )
        warnings = []
        if imports and output.resolve().parent != self.source.resolve().parent:
            warnings.append(
                f"{output} is not in the folder of {self.source}, so its imports will not be found. "
                "Move it there before you open it."
            )
        extension = Path(output.name.lower().removesuffix(".gz")).suffix
        if file.syntax not in _SYNTAXES_BY_EXTENSION.get(extension, (file.syntax,)):
            warnings.append(f"{output} is {file.syntax}, like its source, although its name says otherwise.")
        return warnings


def _can_replace(output: Path, source: OntologyFile, result: OntologyFile) -> bool:
    """Only an earlier result may go: candidates aside, it lies between the source and the new result."""
    if not (output.is_file() and (data := read_bytes(output))):
        return True
    try:
        files = source, open_ontology_file(str(output), data), result
    except InputError:
        return False
    first, old, new = (without_candidates(file.text).splitlines() for file in files)
    return old in (first, new) or (_extends(old, first) and _extends(new, old))


def _extends(longer: list[str], shorter: list[str]) -> bool:
    rest = iter(longer)
    return all(line in rest for line in shorter)


def changed_meanwhile(path: Path) -> WriteError:
    return WriteError(f"{path} has changed since it was read, so nothing was written. Try again.")
