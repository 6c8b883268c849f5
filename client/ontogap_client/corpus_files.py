"""Which files a corpus's paths stand for, and their names. The engine uses this too, so that both agree."""

import errno
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

_SYSTEM_FILES = re.compile(r"(?:^|/)(?:\.(?!\.?/)|~\$|__MACOSX(?:/|$)|(?:thumbs\.db|desktop\.ini)$)", re.I)


def is_hidden(name: str) -> bool:
    """Whether a relative path is one of those that systems and editors leave beside a person's files."""
    return bool(_SYSTEM_FILES.search(name))


def printable(name: str) -> str:
    """The same on macOS, which stores accents apart from their letters, and with no half surrogate pair."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def named_files(paths: Sequence[Path]) -> list[tuple[str, Path]]:
    """Each file once, named relative to the folder given, or with that folder where names would clash."""
    seen: set[str] = set()
    found = []
    for path in paths:
        if not os.path.lexists(path):
            raise FileNotFoundError(errno.ENOENT, "no such file or folder", str(path))
        folder = path if path.is_dir() else path.parent
        found += [(folder, file.relative_to(folder).as_posix(), file) for file in _walk(path, seen)]
    counts = Counter(name for _, name, _ in found)
    return [
        (name if counts[name] == 1 else f"{folder.resolve().name}/{name}", file)
        for folder, name, file in found
    ]


def _walk(top: Path, seen: set[str]) -> Iterator[Path]:
    """In the order of the names, whatever the file system's. Links are followed, but never in a circle."""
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
            pending += sorted(entries, key=lambda entry: printable(entry.name), reverse=True)
