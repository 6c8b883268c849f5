"""An app on waitress, on the loopback address."""

import gc
import logging
import os
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from ontogap.errors import OntogapError
from ontogap.web import limits
from ontogap.web.errors import http_problem
from ontogap.web.wire import as_json, too_large
from ontogap_client.records.server import Refused

# Each client that waits for a job occupies a thread. The spare ones keep uploads and cancellation prompt.
_THREADS = limits.QUEUED_JOBS + limits.WORKERS + 14


@contextmanager
def listen(port: int) -> Iterator[socket.socket]:
    """A listening socket; 0 takes any free port. Ctrl-C or SIGTERM leaves the block quietly."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise OntogapError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. "
            "Choose another with --port, or any free one with --port 0."
        ) from error
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listener, suppress(KeyboardInterrupt):
        yield listener


def url_of(listener: socket.socket) -> str:
    return "http://{}:{}".format(*listener.getsockname())


def serve_forever(app: Flask, listener: socket.socket) -> None:
    # With a large ontology held, a full collection takes as long as half a re-check. Make them rarer.
    gc.set_threshold(20_000, 10, 50)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        max_request_body_size=limits.UPLOAD_BYTES + 1,
        ident="ontogap",
    )
    server.channel_class = _Channel
    # Unlike waitress's own run(), this does not wait for the threads that are blocked in a long poll.
    server.asyncore.loop(timeout=1, map=server._map)


class _JsonErrorTask(ErrorTask):
    """waitress refuses some requests before the app sees them, and would answer in plain text."""

    def execute(self) -> None:
        error = cast(Any, self.request).error
        problem = http_problem(error.code, f"{error.reason}: {error.body}")
        body = as_json(
            Refused(error=too_large(limits.UPLOAD_BYTES).problem if error.code == 413 else problem)
        )
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonErrorTask
