"""A map over worker processes, which never outlive the job that started them."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_WORTH_A_WORKER = 5
_MAX_WORKERS = 8


def map_in_workers(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """The results in order. A few tasks run in this process, since a worker takes seconds to start."""
    import loky

    workers = min(loky.cpu_count(), _MAX_WORKERS, len(tasks) // _TASKS_WORTH_A_WORKER)
    if workers < 2:
        yield from map(work, tasks)
        return
    # Unlike the standard library's pool, loky's does not run the caller's script again in each worker.
    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    executor = loky.ProcessPoolExecutor(workers, env=one_thread, initializer=_follow, initargs=(os.getpid(),))
    try:
        # Not executor.map: it cancels its futures, and loky then fails loudly as it kills the workers.
        pending = deque(executor.submit(work, task) for task in tasks)
        while pending:
            yield pending.popleft().result()
    finally:
        executor.shutdown(kill_workers=True)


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
