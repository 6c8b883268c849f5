"""A cache and a server that start cold."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from benchmarks.common import ONTOGAP
from ontogap.cache import cache_folder
from ontogap_client import Client


@contextmanager
def empty_cache() -> Iterator[None]:
    """Inside, this process and its children have the downloaded models, but no cached result or server."""
    models = os.environ.get("ONTOGAP_MODELS") or str(cache_folder() / "models")
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, ONTOGAP_MODELS=models, ONTOGAP_CACHE=folder, ONTOGAP_HOME=folder),
    ):
        yield


@contextmanager
def running(*arguments: object) -> Iterator[subprocess.Popen[str]]:
    """A command that serves until it is stopped. It prints one line when it is ready."""
    with subprocess.Popen([*ONTOGAP, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def cold_server() -> Iterator[tuple[Client, int]]:
    """A client, and the server's process ID."""
    with empty_cache(), running("serve", "--port", 0) as server:
        server.stdout.readline()
        yield Client(), server.pid
