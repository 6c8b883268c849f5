"""Tasks on a Dask cluster, whose workers may have no ontogap or another one, and may come and go."""

import logging
import pickle
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib.metadata import version
from typing import Any, TypeVar

from ontogap.cache import code_digest
from ontogap.errors import ClusterError, OntogapError

T = TypeVar("T")

_SECONDS_BETWEEN_COUNTS = 1
_RESULTS_DEPEND_ON = ("ontogap", "spacy", "wordfreq")


class Cluster(ExitStack):
    """It connects at the first task, so a run that finds everything in the cache needs no cluster."""

    def __init__(self, address: str) -> None:
        super().__init__()
        self._address = address
        self.count = 1
        """The workers' threads, when they were last counted."""
        self._counted = 0.0

    def submit(self, task: Callable[[], T], seconds: float) -> Callable[[], T]:
        """Returns a function that waits for the result."""
        # Dask is given only bytes and a standard function, so the scheduler needs no ontogap, and a worker
        # that lacks it fails in the task, with an error that says so.
        sealed = pickle.dumps(_Call(_perform, (_installed(), pickle.dumps(task))))
        return partial(self._result, self._guarded(self._executor.submit, pickle.loads, sealed))

    @cached_property
    def _client(self) -> Any:
        try:
            from distributed import Client
        except ImportError as error:
            raise ClusterError(
                '--scheduler needs Dask. In ontogap\'s folder, run: pip install ".[cluster]"'
            ) from error

        class TidyClient(Client):  # type: ignore[misc]
            def start(self, **options: Any) -> None:
                try:
                    super().start(**options)
                except BaseException:
                    self.close()  # Left half open, it would hold up the program's exit.
                    raise

        # Its log would repeat each of our messages as a traceback.
        log, silence = logging.getLogger("distributed.client"), logging.Filter("none")
        log.addFilter(silence)
        self.callback(log.removeFilter, silence)
        try:
            return self.enter_context(TidyClient(self._address, set_as_default=False))
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise ClusterError(
                f"No Dask scheduler could be reached at {self._address} ({error}). Check the address, "
                "such as tcp://HOST:8786, and that the scheduler runs. tls:// needs Dask's TLS settings."
            ) from error

    @cached_property
    def _executor(self) -> Any:
        self._await_workers()
        return self._client.get_executor(pure=False)

    def _await_workers(self) -> None:
        """For as long as Dask waits for a connection."""
        client = self._client
        deadline = time.monotonic() + client._timeout
        while not (threads := sum(self._guarded(client.nthreads).values())):
            if time.monotonic() > deadline:
                raise self._failure(f"has no workers. Start some with: dask worker {self._address}")
            time.sleep(0.2)
        self.count, self._counted = threads, time.monotonic()

    def _result(self, future: Future[T]) -> T:
        from distributed import KilledWorker

        while not wait([future], 0).done:
            if time.monotonic() > self._counted + _SECONDS_BETWEEN_COUNTS:
                self._await_workers()
            wait([future], _SECONDS_BETWEEN_COUNTS)
        try:
            return future.result()
        except CancelledError as error:
            raise self._lost() from error
        except KilledWorker as error:
            raise self._failure("lost several workers on one task. Give each at least 1 GB.") from error
        except ImportError as error:
            raise self._failure(
                f"has a worker without ontogap ({error}). Install {_installed()} there."
            ) from error
        except OntogapError as error:
            raise self._failure(f"has a worker that cannot take part. {error}") from error

    def _guarded(self, call: Callable[..., T], *arguments: object) -> T:
        from distributed.client import ClosedClientError

        try:
            return call(*arguments)
        except (OSError, ClosedClientError, CancelledError) as error:
            raise self._lost() from error

    def _lost(self) -> ClusterError:
        return self._failure("stopped answering. Start it again: the cache keeps the texts that are done.")

    def _failure(self, what: str) -> ClusterError:
        return ClusterError(f"The cluster at {self._address} {what}")


@dataclass
class _Call:
    """Unpickling this makes the call."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


def _perform(wanted: str, task: bytes) -> Any:
    """Workers of every release are called by this name and signature."""
    if _installed() != wanted:
        raise ClusterError(f"It has {_installed()}, and the command has {wanted}. Install the same on both.")
    return pickle.loads(task)()


@cache
def _installed() -> str:
    versions = ", ".join(f"{package} {version(package)}" for package in _RESULTS_DEPEND_ON)
    return f"{versions} (code {code_digest('.')[:8]})"
