"""Results of costly steps, addressed by the content that they were computed from."""

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import platformdirs

from ontogap.cache.disk import Disk
from ontogap.cache.memory import Memory

T = TypeVar("T")

_ABSENT = object()


def digest(*parts: str | bytes) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hasher.update(len(data).to_bytes(8))
        hasher.update(data)
    return hasher.hexdigest()


@cache
def code_digest(*parts: str) -> str:
    """A digest of the named files or folders of this package. In a key, it retires results of older code."""
    paths = [Path(__file__).parents[1] / part for part in parts]
    files = [file for path in paths for file in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    return digest(*(file.read_bytes() for file in files))


def cache_folder() -> Path:
    return Path(os.environ.get("ONTOGAP_CACHE") or platformdirs.user_cache_path("ontogap", appauthor=False))


def models_folder() -> Path:
    return Path(os.environ.get("ONTOGAP_MODELS") or cache_folder() / "models")


class Cache:
    """Results on disk and in memory, both bounded. Safe to share between threads, as its folder is between
    processes. Anything may be gone when it is next asked for, but nothing comes back changed.

    Without a folder, nothing is read from disk or written to it.
    """

    def __init__(self, folder: Path | None) -> None:
        self._disk = Disk(folder) if folder else None
        self._memory = Memory()

    def read(self, kind: str, keys: Sequence[str]) -> dict[str, bytes]:
        """The stored rows among `keys`."""
        return self._disk.read(digest(kind), keys) if self._disk and keys else {}

    def write(self, kind: str, rows: Mapping[str, bytes]) -> None:
        """Store many small values. Those of one call are kept and dropped together."""
        if self._disk and rows:
            self._disk.write(digest(kind), rows)

    def rows(
        self, kind: str, keys: Sequence[str], compute: Callable[[list[int]], Iterable[bytes]]
    ) -> list[bytes]:
        """A row for each key. `compute` is given the positions of those that are not stored yet."""
        known = self.read(kind, keys)
        if new := [at for at, key in enumerate(keys) if key not in known]:
            found = {keys[at]: row for at, row in zip(new, compute(new), strict=True)}
            self.write(kind, found)
            known |= found
        return [known[key] for key in keys]

    def load(self, kind: str, key: str, default: Any = None) -> Any:
        """What `store` last stored."""
        return self._disk.load(digest(kind, key), default) if self._disk else default

    def store(self, kind: str, key: str, value: object) -> None:
        """Pickle one value of any size, without copying its arrays."""
        if self._disk:
            self._disk.store(digest(kind, key), value)

    def hold(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        """`compute()`, kept in memory only: for what is large, and quick to rebuild from what is stored."""
        return self._memory.hold(kind, key, compute)

    def stored(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        """`compute()`, kept on disk only, so that each caller has a copy of its own."""
        if (value := self.load(kind, key, _ABSENT)) is _ABSENT:
            self.store(kind, key, value := compute())
        return cast(T, value)

    def remember(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        """`compute()`, kept in memory and on disk."""
        return self.hold(kind, key, lambda: self.stored(kind, key, compute))
