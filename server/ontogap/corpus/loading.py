"""From paths and uploads to a `Corpus`."""

import os
import stat
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from ontogap.corpus.formats.reader import File, Reader, is_hidden
from ontogap.corpus.language import language_warnings
from ontogap.corpus.model import Corpus, Document
from ontogap.errors import InputError
from ontogap.files import PathLike, read_bytes
from ontogap.run import Run
from ontogap.wording import listed

CorpusInput = PathLike | Corpus | Sequence[PathLike | Document]

STANDARD_INPUT = "-"


def load_corpus(source: CorpusInput, run: Run, field: str | None = None) -> Corpus:
    """The documents of files and folders. `field` names the text in tables and JSON records."""
    if isinstance(source, Corpus):
        return source
    items = [source] if isinstance(source, str | os.PathLike | Document) else list(source)
    given = [item for item in items if isinstance(item, Document)]
    paths = [os.fspath(item) for item in items if not isinstance(item, Document)]
    reader = Reader(run, field, [document for document in given if document.text.strip()])
    files = _files([Path(path) for path in paths if path != STANDARD_INPUT])
    if STANDARD_INPUT in paths:
        files.append(("stdin", sys.stdin.buffer.read))
    reader.read(files)
    names = ["standard input" if path == STANDARD_INPUT else path for path in paths]
    return _corpus(listed(names + [document.name for document in given]) or "The corpus", reader)


def corpus_of_files(
    source: str, files: Iterable[tuple[str, bytes]], run: Run, field: str | None = None
) -> Corpus:
    """The same for files that came as names and content. `source` is what messages call them together."""
    reader = Reader(run, field)
    reader.read([(name, partial(bytes, data)) for name, data in files])
    return _corpus(source, reader)


def _files(paths: list[Path]) -> list[File]:
    """Each file once, named relative to the folder given, or with that folder where names would clash."""
    seen: set[str] = set()
    found = []
    for path in paths:
        if not os.path.lexists(path):
            raise InputError(f"{path}: no such file or folder. Check the path.")
        folder = path if path.is_dir() else path.parent
        found += [(folder, file.relative_to(folder).as_posix(), file) for file in _walk(path, seen)]
    counts = Counter(name for _, name, _ in found)
    return [
        (
            name if counts[name] == 1 else f"{folder.resolve().name}/{name}",
            partial(_content, file, file in paths),
        )
        for folder, name, file in found
    ]


def _walk(top: Path, seen: set[str]) -> Iterator[Path]:
    """By name, whatever the file system's own order. Links are followed, but never in a circle."""
    pending = [top]
    while pending:
        path = pending.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        try:
            entries = [entry for entry in path.iterdir() if not is_hidden(entry.name)]
        except OSError:  # A file, or a folder that cannot be listed: reading it will name the cause.
            yield path
        else:
            pending += sorted(entries, key=lambda entry: _printable(entry.name), reverse=True)


def _content(path: Path, was_named: bool) -> bytes:
    if not was_named and _is_special(path):
        raise InputError(f"{path}: this is a pipe or a device. Name it by itself to read it.")
    return read_bytes(path)


def _is_special(path: Path) -> bool:
    try:
        return stat.S_IFMT(path.stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR)
    except OSError:
        return False


def _corpus(source: str, reader: Reader) -> Corpus:
    skipped = list(_skipped_warnings(reader.problems))
    if not reader.documents:
        several = " ".join(
            [f"{source}: no text was found. Give files or folders that hold some.", *skipped[:5]]
        )
        raise InputError(_printable(reader.problems[0][1] if len(reader.problems) == 1 else several))
    documents = list(_uniquely_named(reader.documents))
    warnings = [*skipped, *reader.warnings, *language_warnings(documents)]
    return Corpus(source, documents, tuple(map(_printable, warnings)))


def _skipped_warnings(problems: list[tuple[str, str]]) -> Iterator[str]:
    """One for each cause, so that a hundred pictures do not hide a scanned PDF."""
    by_cause: dict[str, list[str]] = {}
    for name, message in problems:
        cause = message.split(name, 1)[-1].lstrip(":, ")
        by_cause.setdefault(cause, []).append(name)
    for cause, names in by_cause.items():
        count = "1 file was" if len(names) == 1 else f"{len(names):,} files were"
        yield f"{count} skipped ({listed(names, 20)}): {cause}"


def _uniquely_named(documents: list[Document]) -> Iterator[Document]:
    uses: Counter[str] = Counter()
    for name, text in documents:
        unique = name = _printable(name)
        while unique in uses:
            uses[name] += 1
            unique = f"{name} ({uses[name]})"
        uses[unique] = 1
        yield Document(unique, _encodable(text))


def _printable(name: str) -> str:
    """The same on macOS, which stores accents apart from their letters."""
    return unicodedata.normalize("NFC", _encodable(name))


def _encodable(text: str) -> str:
    """JSON escapes and file names can hold half a surrogate pair, which no output can. Offsets are kept."""
    return text if text.isascii() else text.encode(errors="replace").decode()
