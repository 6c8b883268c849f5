"""The cache's folder: rows in one database, and a file for each large value, least recently used out first.

Everything has a checksum, so nothing is synced, and what a crash or a bad disk damages counts as absent.
A full or read-only disk costs the next run time, but must not cost this run its result.
"""

import os
import pickle
import re
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any
from zlib import crc32

from ontogap.errors import InputError

LIMIT_VARIABLE = "ONTOGAP_CACHE_GB"
_DEFAULT_GIGABYTES = "5"
_BLOCK_BYTES = 4096
_KEYS_PER_QUERY = 900
_RENEW_AFTER_SECONDS = 60
_WHOLE = 0x2144DF1C
"""The CRC-32 of any bytes that end in their own CRC-32."""

_DATABASE = "ontogap-rows.sqlite"
_VALUE = re.compile(r"ontogap-[0-9a-f]{64}(\.\w+\.draft)?")
# The high half of an entry's id is its batch, so that a read renews a few batches, and rewrites no entry.
_SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    CREATE TABLE IF NOT EXISTS batch (id INTEGER PRIMARY KEY, used);
    CREATE TABLE IF NOT EXISTS entry (id INTEGER PRIMARY KEY, kind, key, checksum, value, UNIQUE (kind, key));
"""
_NOT_DAMAGE = re.compile("SQLITE_(BUSY|LOCKED|FULL|IOERR|CANTOPEN|NOMEM|READONLY_|PROTOCOL)")


class Disk:
    """Kinds and names are hexadecimal digests."""

    def __init__(self, cache_folder: Path) -> None:
        self.folder = cache_folder / "results"
        self.limit = _limit()
        self._unchecked_bytes = self.limit

    def read(self, kind: str, keys: Sequence[str]) -> dict[str, bytes]:
        rows: dict[str, bytes] = {}
        number, batches = _number(kind), set()
        with suppress(OSError, sqlite3.Error), self._database() as database:
            for start in range(0, len(keys), _KEYS_PER_QUERY):
                some = keys[start : start + _KEYS_PER_QUERY]
                query = f"""SELECT id >> 32, key, checksum, CAST(ifnull(value, '') AS BLOB) FROM entry
                    WHERE kind = ? AND key IN ({",".join("?" * len(some))})"""
                for batch, key, checksum, value in database.execute(query, (number, *some)).fetchall():
                    if checksum == number ^ crc32(value, crc32(str(key).encode())):
                        rows[key] = value
                        batches.add(batch)
            now = time.time()
            query = "SELECT id FROM batch WHERE used < ? AND id IN (SELECT value FROM json_each(?))"
            if due := database.execute(query, (now - _RENEW_AFTER_SECONDS, str([*batches]))).fetchall():
                database.executemany(f"UPDATE batch SET used = {now} WHERE id = ?", due)
        return rows

    def write(self, kind: str, rows: Mapping[str, bytes]) -> None:
        number = _number(kind)
        with suppress(OSError, sqlite3.Error), self._database() as database:
            batch = database.execute("INSERT INTO batch (used) VALUES (?)", (time.time(),)).lastrowid or 0
            entries = (
                (row, number, key, number ^ crc32(value, crc32(key.encode())), value)
                for row, (key, value) in enumerate(rows.items(), batch << 32)
            )
            database.executemany("INSERT OR REPLACE INTO entry VALUES (?, ?, ?, ?, ?)", entries)
            # SQLite does not notice an index that is out of order, which would hide some rows for good.
            query = """SELECT count(*) FROM entry
                WHERE kind = ? AND key IN (SELECT key FROM entry WHERE id >= ?)"""
            if database.execute(query, (number, batch << 32)).fetchone()[0] != len(rows):
                raise sqlite3.DatabaseError("The index is damaged.")
        self._grew(sum(map(len, rows.values())) + 2 * sum(map(len, rows)))

    def load(self, name: str, default: Any) -> Any:
        path = self.folder / f"ontogap-{name}"
        # Unpickling can raise anything, as when a library's classes have changed.
        with suppress(Exception), path.open("rb") as file:
            if _checksum(name, file) == _WHOLE:
                with suppress(OSError):
                    os.utime(path)
                file.seek(0)
                return pickle.load(file)
        return default

    def store(self, name: str, value: object) -> None:
        with suppress(OSError):
            self._make_folder()
            descriptor, draft = tempfile.mkstemp(".draft", f"ontogap-{name}.", self.folder)
            try:
                with os.fdopen(descriptor, "w+b") as file:
                    pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)
                    file.write(_checksum(name, file).to_bytes(4, "little"))
                    size = file.tell()
                if size < self.limit:
                    Path(draft).replace(self.folder / f"ontogap-{name}")
                    self._grew(size)
            finally:
                Path(draft).unlink(missing_ok=True)

    def size(self) -> int:
        return sum(status.st_size for status in self._files().values())

    def clear(self) -> None:
        """Delete our files and no others. A process that is using them only has to compute again."""
        for path in self._files():
            path.unlink(missing_ok=True)

    def _grew(self, size: int) -> None:
        """Measuring the folder takes time, so it waits until a hundredth of the limit has been written."""
        self._unchecked_bytes += size + _BLOCK_BYTES
        if self._unchecked_bytes >= self.limit / 100:
            self._unchecked_bytes = 0
            with suppress(OSError, sqlite3.Error):
                if (excess := self.size() - self.limit) > 0:
                    self._free(excess + self.limit // 10)

    def _free(self, wanted: int) -> None:
        values = {path: status for path, status in self._files().items() if _VALUE.fullmatch(path.name)}
        with self._database() as database:
            uses = database.execute("SELECT CAST(ifnull(used, 0) AS REAL), id FROM batch").fetchall()
            uses += [(status.st_mtime, path) for path, status in values.items()]
            for _, oldest in sorted(uses, key=lambda use: use[0]):
                if wanted <= 0:
                    break
                if isinstance(oldest, Path):
                    with suppress(OSError):  # Windows keeps a file that is open.
                        oldest.unlink()
                    wanted -= values[oldest].st_size
                else:
                    wanted -= _drop_batch(database, oldest)

    def _files(self) -> dict[Path, os.stat_result]:
        files = {}
        for path in self.folder.glob("ontogap-*"):
            if _VALUE.fullmatch(path.name) or path.name in (_DATABASE, f"{_DATABASE}-journal"):
                with suppress(FileNotFoundError):
                    files[path] = path.stat()
        return files

    def _make_folder(self) -> None:
        # Owner only: it holds phrases of a corpus that may be private, and pickles.
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """A connection for one call. None stays open, so that the file can be deleted at any time."""
        self._make_folder()
        file = self.folder / _DATABASE
        # Opening the file ourselves, even to create it, could drop another thread's lock on it.
        with closing(sqlite3.connect(file, timeout=60)) as database:
            try:
                database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -32000")
                if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'entry'").fetchall():
                    file.chmod(0o600)
                    database.executescript(_SCHEMA)
                with database:
                    yield database
            except (sqlite3.Error, UnicodeDecodeError) as error:  # A message may quote damaged text.
                if not _NOT_DAMAGE.match(getattr(error, "sqlite_errorname", "")):
                    database.close()
                    file.unlink(missing_ok=True)
                raise sqlite3.Error from error


def _drop_batch(database: sqlite3.Connection, batch: int) -> int:
    """The bytes that the file gives back at the next commit."""
    free = "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
    database.execute("DELETE FROM batch WHERE id = ?", (batch,))
    (before,) = database.execute(free).fetchone()
    database.execute("DELETE FROM entry WHERE id >= :id << 32 AND id < (:id + 1) << 32", {"id": batch})
    return int(database.execute(free).fetchone()[0] - before)


def _number(kind: str) -> int:
    return int(kind[:11], 16)


def _checksum(name: str, file: IO[bytes]) -> int:
    file.seek(0)
    checksum = crc32(name.encode())
    while chunk := file.read(2**18):
        checksum = crc32(chunk, checksum)
    return checksum


def _limit() -> int:
    text = os.environ.get(LIMIT_VARIABLE) or _DEFAULT_GIGABYTES
    with suppress(ValueError, OverflowError):
        if (limit := int(float(text) * 1e9)) > 0:
            return limit
    raise InputError(f"{LIMIT_VARIABLE} is {text!r}. Set it to a number of gigabytes above zero, such as 5.")
