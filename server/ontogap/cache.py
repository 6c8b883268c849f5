"""Results of costly steps, addressed by the content that they were computed from."""

import hashlib
import os
import pickle
import sqlite3
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import platformdirs

T = TypeVar("T")

HELD_PER_KIND = 4
_KEYS_PER_QUERY = 900
_SCHEMA = "CREATE TABLE IF NOT EXISTS entry (kind TEXT, key TEXT, value BLOB, UNIQUE (kind, key))"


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
    paths = [Path(__file__).parent / part for part in parts]
    files = [file for path in paths for file in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    return digest(*(file.read_bytes() for file in files))


def cache_folder() -> Path:
    return Path(os.environ.get("ONTOGAP_CACHE") or platformdirs.user_cache_path("ontogap", appauthor=False))


class Cache:
    """Rows on disk, and the last few large results of each kind in memory. Safe to share between threads.

    Without a folder, nothing is read from disk or written to it.
    """

    def __init__(self, folder: Path | None) -> None:
        self._file = folder / "results" / "cache.sqlite" if folder else None
        self._held: defaultdict[str, OrderedDict[str, Any]] = defaultdict(OrderedDict)
        self._lock = threading.Lock()

    def read(self, kind: str, keys: Sequence[str]) -> dict[str, bytes]:
        """The stored rows among `keys`."""
        rows: dict[str, bytes] = {}
        if self._file:
            with suppress(OSError, sqlite3.Error), _database(self._file) as database:
                for start in range(0, len(keys), _KEYS_PER_QUERY):
                    some = keys[start : start + _KEYS_PER_QUERY]
                    marks = ",".join("?" * len(some))
                    query = f"SELECT key, value FROM entry WHERE kind = ? AND key IN ({marks})"
                    rows.update(database.execute(query, (kind, *some)))
        return rows

    def write(self, kind: str, rows: Mapping[str, bytes]) -> None:
        # A full or read-only disk costs the next run time, but must not cost this run its result.
        if self._file and rows:
            with suppress(OSError, sqlite3.Error), _database(self._file) as database:
                entries = ((kind, key, value) for key, value in rows.items())
                database.executemany("INSERT OR REPLACE INTO entry VALUES (?, ?, ?)", entries)

    def hold(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        """`compute()`, kept in memory only: for what is large, and quick to rebuild from stored rows."""
        with self._lock:
            held = self._held[kind]
            if key in held:
                held.move_to_end(key)
                return cast(T, held[key])
        value = compute()
        with self._lock:
            held[key] = value
            if len(held) > HELD_PER_KIND:
                held.popitem(last=False)
        return value

    def remember(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        """`compute()`, kept in memory and on disk."""

        def load_or_compute() -> T:
            if stored := self.read(kind, [key]):
                return cast(T, pickle.loads(stored[key]))
            value = compute()
            if self._file:
                self.write(kind, {key: pickle.dumps(value, pickle.HIGHEST_PROTOCOL)})
            return value

        return self.hold(kind, key, load_or_compute)


@contextmanager
def _database(file: Path) -> Iterator[sqlite3.Connection]:
    # Owner only: the rows hold phrases of a corpus that may be private, and pickles.
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not file.exists():  # Closing a descriptor of an open database would drop this process's locks on it.
        file.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(file, timeout=60)) as database, database:
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute(_SCHEMA)
            yield database
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            file.unlink(missing_ok=True)
        raise
