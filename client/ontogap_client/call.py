"""One call of the client: its uploads, its jobs and its deadline."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from ontogap_client.connection import Connection
from ontogap_client.corpus_files import printable
from ontogap_client.errors import ClientError, JobCancelled, JobTimeout, ServerError, ServerUnavailable
from ontogap_client.records.server import Job
from ontogap_client.typed import from_json

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""Called with a stage's title, the steps done and the steps in all. It cancels the job by raising."""

SentFile = dict[str, str]

_POLL_SECONDS = 0.25
_UPLOAD_ROUNDS = 4


class UnreadableFile(ClientError):
    """A file of the user's could not be read."""


class Call:
    def __init__(self, connection: Connection, progress: Progress | None, timeout: float | None) -> None:
        self._connection, self._progress, self._timeout = connection, progress, timeout
        self._started = time.monotonic()
        self._contents: dict[str, bytes] = {}
        self._size = 0
        self.status = connection.status()
        self.warnings: list[str] = []

    def attach(self, name: str, data: bytes, digest: str = "") -> SentFile:
        """Refer to content in a request. It is uploaded only if the server turns out to lack it."""
        self._check_size(name, len(data))
        digest = digest or hashlib.sha256(data).hexdigest()
        self._size += 0 if digest in self._contents else len(data)
        self._contents[digest] = data
        return {"name": printable(name), "digest": digest}

    def attach_file(self, name: str, path: Path) -> SentFile:
        try:
            self._check_size(str(path), path.stat().st_size)
            return self.attach(name, path.read_bytes())
        except OSError as error:
            raise UnreadableFile(f"{path}: {error.strerror}. Check the path and its permissions.") from error

    def run(self, task: str, body: dict[str, Any], record: type[T]) -> T:
        # Other clients' uploads can push ours out while the job waits, so one round may not be enough.
        for _ in range(_UPLOAD_ROUNDS):
            try:
                return from_json(record, self._finish(self._connection.submit(task, body)))
            except ServerError as error:
                if error.code != "missing_uploads":
                    raise
                self._upload(error.missing)
        raise ClientError(
            "The server keeps dropping this job's uploads for others. Try again when it is idle."
        )

    def _check_size(self, name: str, size: int) -> None:
        each, total = self.status.upload_limit, self.status.job_limit
        if size > each or self._size + size > total:
            raise ClientError(
                f"{name} is too much for the server, which takes {each >> 20} MiB a file and "
                f"{total >> 20} MiB a job. Compress it with gzip, send less, or use the command line."
            )

    def _upload(self, digests: list[str]) -> None:
        for done, digest in enumerate(digests):
            self._report("Sending files", done, len(digests))
            self._connection.upload(digest, self._contents[digest])
        self._report("Sending files", len(digests), len(digests))

    def _finish(self, job: Job[Any]) -> object:
        try:
            while (job := self._connection.poll(job.id, _POLL_SECONDS)).state in ("queued", "running"):
                if step := job.progress:
                    self._report(step.stage, step.done, step.total)
                else:
                    self._report("Waiting for the server", 0, 1)
        except ServerUnavailable:
            raise
        except BaseException:  # A timeout, Ctrl-C, or whatever the progress callback raised.
            with suppress(ClientError):
                self._connection.cancel(job.id)
            raise
        if job.error:
            raise ServerError(job.error)
        if job.state == "cancelled":
            raise JobCancelled("The job was cancelled on the server. Call again to start it anew.")
        return job.result

    def _report(self, stage: str, done: int, total: int) -> None:
        if self._timeout is not None and time.monotonic() - self._started > self._timeout:
            raise JobTimeout(
                f"The job did not end within {self._timeout:g} s, and was cancelled. Raise the timeout."
            )
        if self._progress:
            self._progress(stage, done, total)
