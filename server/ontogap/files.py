"""Reading and writing the user's files, with errors that name them."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from ontogap.errors import InputError, WriteError

PathLike = str | os.PathLike[str]


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        if path.is_dir():
            raise InputError(f"{path} is a folder, where a file is expected. Name the file.") from error
        raise InputError(f"{path}: {error.strerror}. Check the path and its permissions.") from error


def decode(data: bytes, name: str) -> str:
    """The text in `data`, without a byte order mark and with its line ends untranslated."""
    # UTF-8 goes first, because the library takes some valid UTF-8, such as "5 μm", for Windows-1252.
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_16", "utf_32", "cp1252"], threshold=1.0).best()
    if match is None:
        raise InputError(f"{name}: this is not text in a known encoding. Save it as UTF-8.")
    return str(match)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def read_list(path: Path) -> list[str]:
    """The entries of a file that has one on each line. Empty lines and those that start with # are none."""
    lines = (" ".join(line.split()) for line in read_text(path).splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file in one step, keeping its mode, so that a crash leaves the old or the new one."""
    try:
        if path.exists() and not os.access(path, os.W_OK):  # Replacing would get round its permissions.
            raise WriteError(
                f"{path} is read-only, so it was not written. Allow writing, or choose another file."
            )
        if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise WriteError(
            f"{path} was not written: {error.strerror}. Check the folder, its permissions and its free space."
        ) from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
