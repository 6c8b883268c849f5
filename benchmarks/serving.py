"""A cache and a server that start cold."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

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
def cold_server() -> Iterator[Client]:
    command = [sys.executable, "-m", "ontogap", "serve", "--port", "0"]
    with empty_cache(), subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            server.stdout.readline()  # It prints one line when it is ready.
            yield Client()
        finally:
            server.terminate()
