"""Checks, made before any work is done, that saving a result will destroy nothing."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ontogap.errors import InputError, WriteError
from ontogap.files import PathLike, read_bytes


def protect_inputs(outputs: Iterable[Path | None], inputs: Iterable[PathLike]) -> None:
    """Refuse a result that has no folder to go to, or would replace anything that the command reads."""
    sources = [Path(path) for path in inputs]
    for output in filter(None, outputs):
        if not output.parent.is_dir():
            raise WriteError(f"{output}: the folder {output.parent} does not exist. Create it first.")
        if output.is_file() and any(_is_read_through(source, output) for source in sources):
            raise WriteError(f"{output} is an input of this command. Choose another file for the result.")


def protect_decisions(output: Path | None, log: Path) -> None:
    """Refuse to replace saved suggestions whose decisions are nowhere else yet."""
    if not (output and output.is_file()):
        return
    from ontogap.outputs.decided import unlogged_decisions

    if count := unlogged_decisions(output, log):
        raise WriteError(
            f"{output} holds decisions ({count}) that would be lost. Give it to `ontogap apply` first, "
            "delete it, or choose another file for the result."
        )


def _is_read_through(source: Path, file: Path) -> bool:
    """Whether the file is the source, a text in that folder, or an import of that ontology."""
    from ontogap.corpus.loading import load_corpus
    from ontogap.ontology.reading.folders import DiskFolder
    from ontogap.ontology.reading.imports import import_closure
    from ontogap.ontology.syntax import open_ontology_file
    from ontogap.run import Run

    if source.is_file() and file.samefile(source):
        return True
    with suppress(InputError):
        if source.is_dir() and file.resolve().is_relative_to(source.resolve()):
            return bool(load_corpus(file, Run.start(False)).documents)
        if source.is_file() and open_ontology_file(str(file), read_bytes(file)):
            modules = import_closure(DiskFolder(source), Run.start(False)).modules
            return any(file.samefile(module.shown) for module in modules)
    return False
