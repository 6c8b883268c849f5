"""A list that lives in a temporary file, for what is as large as the corpus."""

import pickle
import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar, overload

from ontogap.errors import WriteError
from ontogap.limits import MEGABYTE

T = TypeVar("T")

_KEPT_IN_MEMORY = 16 * MEGABYTE


class Spool(Sequence[T]):
    """Items are pickled, so each reading gives a copy. Safe to share between threads.

    Only the owner can read the file, and the system deletes it however the process ends.
    """

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._file = tempfile.SpooledTemporaryFile(_KEPT_IN_MEMORY)  # noqa: SIM115
        self._offsets = array("q", [0])
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        data = pickle.dumps(item, pickle.HIGHEST_PROTOCOL)
        with self._lock:
            try:
                self._file.seek(self._offsets[-1])
                self._file.write(data)
                self._file.flush()
            except OSError as error:
                raise WriteError(
                    f"A temporary file in {tempfile.gettempdir()} was not written: {error.strerror}. "
                    "Make room there, or set TMPDIR to a folder that has some."
                ) from error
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
