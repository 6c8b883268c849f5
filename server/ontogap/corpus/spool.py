"""Temporary files, for what is as large as the corpus."""

import pickle
import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any, TypeVar, overload

from ontogap.errors import WriteError
from ontogap.limits import MEGABYTE

T = TypeVar("T")

_KEPT_IN_MEMORY = 16 * MEGABYTE


def temporary_file() -> IO[bytes]:
    """In memory while it is small. Only its owner can read it, and it is deleted however the process ends."""
    return tempfile.SpooledTemporaryFile(_KEPT_IN_MEMORY)


def write_at(file: IO[bytes], offset: int, data: bytes) -> None:
    try:
        file.seek(offset)
        file.write(data)
        file.flush()
    except OSError as error:
        raise WriteError(
            f"A temporary file in {tempfile.gettempdir()} was not written: {error.strerror}. "
            "Make room there, or set TMPDIR to a folder that has some."
        ) from error


class Spool(Sequence[T]):
    """A list in a temporary file. Each reading gives a copy of the item. Safe to share between threads."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._file = temporary_file()
        self._offsets = array("q", [0])
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        data = pickle.dumps(item, pickle.HIGHEST_PROTOCOL)
        with self._lock:
            write_at(self._file, self._offsets[-1], data)
            self._offsets.append(self._offsets[-1] + len(data))

    def truncate(self, length: int) -> None:
        with self._lock:
            del self._offsets[length + 1 :]

    def __len__(self) -> int:
        return len(self._offsets) - 1

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: Any) -> Any:
        position = range(len(self))[index]
        if isinstance(position, range):
            return [self[each] for each in position]
        with self._lock:
            self._file.seek(self._offsets[position])
            data = self._file.read(self._offsets[position + 1] - self._offsets[position])
        return pickle.loads(data)

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))
