"""From paths and uploads to a `Corpus`."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO

from ontogap.corpus.formats.content import copied
from ontogap.corpus.formats.reader import File, Reader
from ontogap.corpus.language import language_warnings
from ontogap.corpus.model import Corpus, Document
from ontogap.errors import InputError
from ontogap.files import PathLike
from ontogap.run import Run
from ontogap.wording import listed
from ontogap_client.corpus_files import named_files, printable

CorpusInput = PathLike | Corpus | Sequence[PathLike | Document]

STANDARD_INPUT = "-"


def load_corpus(source: CorpusInput, run: Run, field: str | None = None) -> Corpus:
    """The documents of files and folders. `field` names the text in tables and JSON records."""
    if isinstance(source, Corpus):
        return source
    items = [source] if isinstance(source, str | os.PathLike | Document) else list(source)
    given = [Document(*item) for item in items if isinstance(item, tuple)]
    paths = [os.fspath(item) for item in items if not isinstance(item, tuple)]
    files = _files([Path(path) for path in paths if path != STANDARD_INPUT])
    if STANDARD_INPUT in paths:
        files.append(("stdin", partial(copied, sys.stdin.buffer)))
    names = ["standard input" if path == STANDARD_INPUT else path for path in paths]
    return _read(
        listed(names + [document.name for document in given]) or "The corpus", files, given, run, field
    )


def corpus_of_files(
    source: str,
    files: Iterable[tuple[str, bytes]],
    run: Run,
    field: str | None = None,
    documents: Sequence[Document] = (),
) -> Corpus:
    """The same for files that came as names and content. `source` is what messages call them together."""
    return _read(source, [(name, partial(io.BytesIO, data)) for name, data in files], documents, run, field)


def _files(paths: list[Path]) -> list[File]:
    try:
        found = named_files(paths)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}. Check the path.") from error
    named = set(paths)
    return [(name, partial(_opened, file, file in named)) for name, file in found]


def _opened(path: Path, was_named: bool) -> IO[bytes]:
    if not _is_special(path):
        return path.open("rb")
    if not was_named:
        raise InputError(f"{path}: this is a pipe or a device. Name it by itself to read it.")
    with path.open("rb") as file:
        return copied(file)


def _is_special(path: Path) -> bool:
    try:
        return stat.S_IFMT(path.stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR)
    except OSError:
        return False


def _read(source: str, files: list[File], given: Sequence[Document], run: Run, field: str | None) -> Corpus:
    reader = Reader(run, field)
    for document in given:
        reader.add(document)
    reader.read(files)
    skipped = list(_skipped_warnings(reader.problems))
    if not reader.documents:
        several = " ".join(
            [f"{source}: no text was found. Give files or folders that hold some.", *skipped[:5]]
        )
        raise InputError(printable(reader.problems[0][1] if len(reader.problems) == 1 else several))
    warnings = [*skipped, *reader.warnings, *language_warnings(reader.documents)]
    return Corpus(source, reader.documents, tuple(map(printable, warnings)))


def _skipped_warnings(problems: list[tuple[str, str]]) -> Iterator[str]:
    """One for each cause, so that a hundred pictures do not hide a scanned PDF."""
    by_cause: dict[str, list[str]] = {}
    for name, message in problems:
        cause = message.split(name, 1)[-1].lstrip(":, ")
        by_cause.setdefault(cause, []).append(name)
    for cause, names in by_cause.items():
        count = "1 file was" if len(names) == 1 else f"{len(names):,} files were"
        yield f"{count} skipped ({listed(names, 20)}): {cause}"
