"""A file's content as a stream that can be read again from its start, whatever it came from."""

import io
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from gzip import GzipFile
from typing import IO, TextIO

from ontogap.corpus.spool import temporary_file, write_at
from ontogap.errors import InputError
from ontogap.files import decode
from ontogap.limits import MAX_UNPACKED, MEGABYTE

UNPACKING_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


def copied(source: IO[bytes] | GzipFile, count: Callable[[int], None] = lambda size: None) -> IO[bytes]:
    """For what can be read only once, or only slowly. `count` is told the size of each block."""
    with ExitStack() as on_failure:
        copy = on_failure.enter_context(temporary_file())
        while block := source.read(MEGABYTE):
            count(len(block))
            write_at(copy, copy.tell(), block)
        on_failure.pop_all()
    return copy


def size_of(content: IO[bytes]) -> int:
    return content.seek(0, io.SEEK_END)


def first_bytes(content: IO[bytes], count: int) -> bytes:
    content.seek(0)
    return content.read(count)


def all_bytes(name: str, content: IO[bytes]) -> bytes:
    if (size := size_of(content)) > MAX_UNPACKED:
        raise InputError(
            f"{name}: such a file is read whole, so it may hold {MAX_UNPACKED // MEGABYTE:,} MB at most. "
            "Split it, or save its texts as JSON Lines in UTF-8."
        )
    return first_bytes(content, size)


class Text:
    """Without a byte order mark, and with its line ends untranslated. Only UTF-8 is not held in memory."""

    def __init__(self, name: str, content: IO[bytes]) -> None:
        self.name = name
        self._text = io.TextIOWrapper(content, "utf-8-sig", newline="")
        try:
            stream = self.from_start()
            while stream.read(io.DEFAULT_BUFFER_SIZE):
                pass
        except UnicodeDecodeError:
            utf8 = decode(all_bytes(name, self._text.detach()), name).encode()
            self._text = io.TextIOWrapper(io.BytesIO(utf8), "utf-8-sig", newline="")

    def from_start(self) -> TextIO:
        self._text.seek(0)
        return self._text

    def close(self) -> None:
        self._text.close()

    def whole(self) -> str:
        return all_bytes(self.name, self._text.buffer).decode("utf-8-sig")
