"""Checks, made before any work is done, that saving a result will destroy nothing."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ontogap.errors import InputError, WriteError
from ontogap.files import PathLike, read_bytes

# The reader takes any JSON for JSON-LD, and much else for Turtle.
_SIGNS = {"JSON-LD": rb'"@(?:context|id)"\s*:', "Turtle": rb"<http"}


def protect_inputs(outputs: Iterable[Path | None], inputs: Iterable[PathLike | None]) -> None:
    """Refuse a file that has no folder to go to, or would replace anything that the command reads."""
    sources = [Path(path) for path in inputs if path]
    for output in filter(None, outputs):
        if not output.parent.is_dir():
            raise WriteError(f"{output}: the folder {output.parent} does not exist. Create it first.")
        if output.is_file() and any(_is_read_through(source, output) for source in sources):
            raise WriteError(f"{output} is an input of this command. Choose another file for the result.")


def check_results(outputs: Iterable[Path | None], inputs: Iterable[PathLike | None]) -> None:
    """A report, a table or a model replaces no input, and no ontology or decision log at all."""
    results = list(filter(None, outputs))
    protect_inputs(results, inputs)
    for output in filter(Path.is_file, results):
        if output.name.endswith(".decisions.jsonl"):
            raise WriteError(f"{output} is a decision log. Choose another file for the result.")
        if _is_ontology(output):
            raise WriteError(f"{output} is an ontology. Choose another file for the result.")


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
    """Whether the file is the source, or a text in that folder."""
    if source.is_dir() and file.resolve().is_relative_to(source.resolve()):
        from ontogap.corpus.loading import load_corpus
        from ontogap.run import Run

        with suppress(InputError):
            return bool(load_corpus(file, Run.start(False)).documents)
    return source.is_file() and file.samefile(source)


def _is_ontology(path: Path) -> bool:
    """Even one with a syntax error counts. What `align` saves is RDF too, but does not."""
    from ontogap.ontology.syntax import open_ontology_file

    try:
        file = open_ontology_file(str(path), read_bytes(path))
    except InputError:
        return False
    if re.search(_SIGNS.get(file.syntax, b""), file.utf8) is None:
        return False
    from ontogap.outputs.alignment import is_saved_alignment

    return not is_saved_alignment(file.text)
