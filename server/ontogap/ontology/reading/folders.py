"""Where an ontology's own file, its catalog and its imports are: on disk, or in a bundle."""

import posixpath
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from ontogap.errors import InputError
from ontogap.files import read_bytes
from ontogap.ontology.bundle import Bundle


class Folder(Protocol):
    """Names are normalised paths with forward slashes."""

    root: str

    def has(self, name: str) -> bool: ...

    def read(self, name: str) -> bytes: ...

    def head(self, name: str, size: int) -> bytes: ...

    def names_in(self, directory: str) -> list[str]: ...

    def shown(self, name: str) -> str:
        """What an error calls the file."""
        ...


class DiskFolder:
    def __init__(self, ontology: Path) -> None:
        self.root = ontology.name
        self._path = ontology.parent

    def has(self, name: str) -> bool:
        with suppress(OSError):
            return (self._path / name).is_file()
        return False

    def read(self, name: str) -> bytes:
        return read_bytes(self._path / name)

    def head(self, name: str, size: int) -> bytes:
        with suppress(OSError), (self._path / name).open("rb") as file:
            return file.read(size)
        return b""

    def names_in(self, directory: str) -> list[str]:
        with suppress(OSError):
            names = (posixpath.join(directory, path.name) for path in (self._path / directory).iterdir())
            return sorted(filter(self.has, names))
        return []

    def shown(self, name: str) -> str:
        return str(self._path / name)


class BundleFolder:
    def __init__(self, bundle: Bundle) -> None:
        self.root = posixpath.normpath(bundle.root)
        self._files = bundle.files  # It may fetch each file on demand.
        self._names = {posixpath.normpath(name): name for name in bundle.files}
        if self.root not in self._names:
            raise InputError(f"{bundle.root} is not among the files that were sent. Send it with them.")

    def has(self, name: str) -> bool:
        return name in self._names

    def read(self, name: str) -> bytes:
        return self._files[self._names[name]]

    def head(self, name: str, size: int) -> bytes:
        return self.read(name)[:size]

    def names_in(self, directory: str) -> list[str]:
        return sorted(name for name in self._names if posixpath.dirname(name) == directory)

    def shown(self, name: str) -> str:
        return name
