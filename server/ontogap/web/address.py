"""server.json, by which clients find the one server of a home folder."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ontogap.errors import OntogapError, WriteError
from ontogap.web.wire import as_json
from ontogap_client.home import address_file
from ontogap_client.records.server import Address


@contextmanager
def sole_server() -> Iterator[None]:
    """Hold the home folder's lock. The system frees it when a server is killed, so it is never stale."""
    file = address_file()
    with ExitStack() as stack:
        try:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(file.with_suffix(".lock"), timeout=0, mode=0o600))
        except Timeout as error:
            raise OntogapError(
                f"An ontogap server is running already{_whereabouts(file)}. Use that one, stop it, "
                "or set ONTOGAP_HOME to another folder for this one."
            ) from error
        except OSError as error:
            raise _unwritable(file, error) from error
        yield


@contextmanager
def published(address: Address) -> Iterator[None]:
    file, content = address_file(), as_json(address)
    try:
        # A temporary file is its owner's alone from the start, whatever the mode of the one it replaces.
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            draft.write(content)
        Path(draft.name).replace(file)
    except OSError as error:
        raise _unwritable(file, error) from error
    try:
        yield
    finally:
        with suppress(OSError):
            if file.read_bytes() == content:
                file.unlink()


def _whereabouts(file: Path) -> str:
    try:
        return " at {url} (process {pid})".format_map(json.loads(file.read_bytes()))
    except (OSError, ValueError, KeyError):  # It may still be starting.
        return ""


def _unwritable(file: Path, error: OSError) -> WriteError:
    return WriteError(
        f"{file} cannot be written: {error.strerror}. Set ONTOGAP_HOME to a folder of your own."
    )
