"""The JSON API."""

from functools import partial
from importlib.metadata import version
from typing import get_type_hints

from flask import Flask, Response

from ontogap.annotation.taught import ModelInput
from ontogap.cache import Cache
from ontogap.run import Progress, Run
from ontogap.web import limits
from ontogap.web.app import guarded_app
from ontogap.web.jobs import Jobs
from ontogap.web.openapi import PREFIX, openapi_document
from ontogap.web.received import Received
from ontogap.web.tasks import TASKS, Task
from ontogap.web.uploads import Uploads
from ontogap.web.wire import read_body, read_bytes, read_wait, respond
from ontogap_client.records.server import Address, Status


def create_app(
    address: Address,
    jobs: Jobs,
    cache: Cache,
    encoder: str | None = None,
    model: ModelInput = None,
    scheduler: str | None = None,
) -> Flask:
    app, uploads = guarded_app(address.token), Uploads()
    release = version("ontogap")

    @app.get(f"{PREFIX}/status")
    def status() -> Response:
        queued, running = jobs.load()
        return respond(
            Status(
                version=release,
                instance=address.instance,
                encoder=encoder,
                queued=queued,
                running=running,
                upload_limit=limits.UPLOAD_BYTES,
                job_limit=limits.HELD_UPLOAD_BYTES,
            )
        )

    @app.get(f"{PREFIX}/openapi.json")
    def openapi() -> Response:
        return respond(openapi_document(release))

    @app.put(f"{PREFIX}/uploads/<digest>")
    def upload(digest: str) -> Response:
        uploads.put(digest, read_bytes(limits.UPLOAD_BYTES))
        return Response(status=204)

    @app.get(f"{PREFIX}/jobs/<job_id>")
    def job(job_id: str) -> Response:
        return respond(jobs.wait(job_id, read_wait()))

    @app.delete(f"{PREFIX}/jobs/<job_id>")
    def cancel(job_id: str) -> Response:
        return respond(jobs.cancel(job_id))

    def submit(task: Task) -> Response:
        body = read_body(get_type_hints(task)["body"])
        digests = list(body.uploads())
        uploads.get(digests)

        # The uploads are fetched again when the job starts, so that a waiting job pins no memory.
        def work(progress: Progress) -> object:
            return task(body, Received(uploads.get(digests), Run(cache, progress, scheduler), encoder, model))

        return respond(jobs.submit(work), 202)

    for task in TASKS:
        app.add_url_rule(f"{PREFIX}/{task.__name__}", task.__name__, partial(submit, task), methods=["POST"])
    return app
