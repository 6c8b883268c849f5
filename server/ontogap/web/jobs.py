"""Long work in a bounded queue, with progress and cancellation."""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from ontogap.run import Progress
from ontogap.web import limits
from ontogap.web.errors import Refusal, problem_of
from ontogap.web.wire import as_json
from ontogap_client.records.server import Problem, Stage, State

Work = Callable[[Progress], object]
"""It returns a record, and passes the progress callback to whatever it calls."""

_SECONDS_TO_STOP = 10


class _Cancelled(BaseException):
    """Not an Exception, so that no handler on the way out swallows it."""


@dataclass(eq=False)
class _Job:
    id: str
    state: State = "queued"
    progress: Stage | None = None
    result: bytes = b"null"
    """Kept as JSON, which is smaller than the record and has a known size."""
    error: Problem | None = None

    def has_ended(self) -> bool:
        return self.state not in ("queued", "running")

    def report(self, stage: str, done: int, total: int) -> None:
        if self.state == "cancelled":
            raise _Cancelled
        self.progress = Stage(stage=stage, done=done, total=total)

    def json(self) -> bytes:
        head = as_json({"id": self.id, "state": self.state, "progress": self.progress, "error": self.error})
        return b'%b,"result":%b}' % (head[:-1], self.result)


class Jobs:
    """`submit`, `wait` and `cancel` each return the JSON of a `Job` record."""

    def __init__(self, workers: int = limits.WORKERS) -> None:
        self._jobs: dict[str, _Job] = {}
        self._queue: dict[_Job, Work] = {}
        self._ended: deque[_Job] = deque()
        self._running = 0
        self._changed = threading.Condition()
        for _ in range(workers):
            threading.Thread(target=self._work, name="ontogap job", daemon=True).start()

    def load(self) -> tuple[int, int]:
        """How many jobs are queued, and how many are running. A cancelled one counts until it has stopped."""
        with self._changed:
            return len(self._queue), self._running

    def submit(self, work: Work) -> bytes:
        with self._changed:
            if len(self._queue) >= limits.QUEUED_JOBS:
                raise Refusal(
                    "busy", f"{limits.QUEUED_JOBS} jobs are waiting already. Ask again when some have ended."
                )
            job = _Job(secrets.token_hex(16))
            self._jobs[job.id], self._queue[job] = job, work
            self._changed.notify_all()
            return job.json()

    def wait(self, job_id: str, seconds: float) -> bytes:
        with self._changed:
            job = self._find(job_id)
            self._changed.wait_for(job.has_ended, seconds)
            return job.json()

    def cancel(self, job_id: str) -> bytes:
        with self._changed:
            job = self._find(job_id)
            self._queue.pop(job, None)
            self._end(job, "cancelled")
            return job.json()

    def close(self) -> None:
        """Cancel every job. Python would otherwise wait at exit for all that a job gave to its executors."""
        with self._changed:
            self._queue.clear()
            for job in list(self._jobs.values()):
                self._end(job, "cancelled")
            self._changed.wait_for(lambda: not self._running, _SECONDS_TO_STOP)

    def _find(self, job_id: str) -> _Job:
        if job_id not in self._jobs:
            raise Refusal("not_found", "The server has no such job, or has forgotten it. Start it again.")
        return self._jobs[job_id]

    def _work(self) -> None:
        while True:
            self._run_next()

    def _run_next(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._queue)
            job = next(iter(self._queue))
            work = self._queue.pop(job)
            job.state = "running"
            self._running += 1
        result, problem = b"null", None
        try:
            result = as_json(work(job.report))
        except _Cancelled:
            pass
        except BaseException as error:  # A panic in a Rust parser is no Exception, and must not end a worker.
            problem = problem_of(error)
        with self._changed:
            self._running -= 1
            self._changed.notify_all()
            self._end(job, "failed" if problem else "done", result, problem)

    def _end(self, job: _Job, state: State, result: bytes = b"null", error: Problem | None = None) -> None:
        if job.has_ended():
            return
        job.state, job.result, job.error = state, result, error
        held = sum(len(ended.result) for ended in self._ended)
        while len(self._ended) >= limits.ENDED_JOBS or held > limits.HELD_RESULT_BYTES:
            oldest = self._ended.popleft()
            held -= len(self._jobs.pop(oldest.id).result)
        self._ended.append(job)
        self._changed.notify_all()
