"""Where tasks run: in this process while they are few, and then in workers that never outlive the job."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import Any, TypeVar

from ontogap.cores import core_count
from ontogap.errors import ClusterError

T = TypeVar("T")

_SECONDS_TO_START_WORKERS = 3
_SECONDS_FOR_EACH_WORKER = 4
_MAX_WORKERS = 8


class Workers(ExitStack):
    """Tasks wait until their result is asked for, or until there are enough to repay starting workers."""

    def __init__(self, seconds_at_most: float) -> None:
        super().__init__()
        self._useful = max(2, int(seconds_at_most / _SECONDS_FOR_EACH_WORKER))
        self._seconds = 0.0
        self._put_off: dict[Callable[[], Any], list[Future[Any]]] = {}
        self._executor: Executor | None = None

    @property
    def count(self) -> int:
        return min(core_count(), self._useful, _MAX_WORKERS)

    def submit(self, task: Callable[[], T], seconds: float) -> Callable[[], T]:
        """Returns a function that waits for the result. `seconds` is a guess of how long the task takes."""
        futures: list[Future[T]] = []
        self._put_off[task] = futures
        self._seconds += seconds
        if self._executor is None and self._seconds > _SECONDS_TO_START_WORKERS and self.count > 1:
            self._executor = self._start()
        while self._executor and self._put_off:
            oldest = next(iter(self._put_off))
            self._put_off.pop(oldest).append(self._executor.submit(oldest))

        def result() -> T:
            if futures:
                return futures[0].result()
            del self._put_off[task]
            return task()

        return result

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        super().__exit__(kind, error, traceback)
        if isinstance(error, BrokenExecutor):
            raise ClusterError(
                "A worker process was killed, perhaps for lack of memory. Free some, and run this again: "
                "the cache keeps the texts that are done."
            ) from error

    def _start(self) -> Executor:
        import loky

        # Unlike the standard library's pool, loky's does not run the caller's script again in each worker.
        one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        executor: Executor = loky.ProcessPoolExecutor(
            self.count, env=one_thread, initializer=_prepare, initargs=(os.getpid(),)
        )
        self.callback(executor.shutdown, kill_workers=True)  # type: ignore[call-arg]
        return executor


def _prepare(parent: int) -> None:
    _follow(parent)
    # spaCy's thinc imports torch if it can, which would cost every worker seconds and hundreds of megabytes.
    if "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        import_module("thinc")
        del sys.modules["torch"]


def _follow(parent: int) -> None:
    """End when the parent does, however it ends, and leave Ctrl+C to it."""
    import psutil

    def end_with_parent() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
