"""The routes of the review page. No request names a file: the review was given its two at the start."""

import hmac
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from pathlib import PurePath

from flask import Flask, Response, abort, request

from ontogap.outputs.style import shared_style
from ontogap.web.app import guarded_app
from ontogap.web.errors import Refusal
from ontogap.web.jobs import Jobs
from ontogap.web.review.review import Review, Suggest
from ontogap.web.wire import read_body, respond
from ontogap_client.records.suggestions import Decision

# Stated here because Python takes these from the registry on Windows, where ".js" is often wrong.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_PROGRESS_SECONDS = 0.25


@dataclass(frozen=True)
class _Ticket:
    ticket: str


@dataclass(frozen=True)
class _Sealed:
    seal: str


def review_app(
    review: Review, suggest: Suggest, jobs: Jobs, corpus_name: str, token: str, ticket: str
) -> Flask:
    """`ticket` buys the token once. It is for the browser's command line, which other users can read."""
    app = guarded_app(token)
    app.after_request(_confine)
    _add_files(app)
    tickets = [ticket]

    @app.post("/ticket")
    def redeem() -> Response:
        given = read_body(_Ticket).ticket
        if not (tickets and hmac.compare_digest(given.encode(), ticket.encode())):
            raise Refusal("unauthorized", "This link has been used. Open the one in the terminal.")
        tickets.clear()
        return respond({"token": token})

    @app.get("/api/sources")
    def sources() -> Response:
        return respond({"ontology": review.path.name, "corpus": corpus_name, "log": review.log.name})

    @app.get("/api/state")
    def state() -> Response:
        return respond(review.state())

    @app.post("/api/decisions")
    def decide() -> Response:
        review.decide(read_body(Decision))
        return respond(review.state())

    @app.post("/api/jobs")
    def rank() -> Response:
        return respond(jobs.submit(partial(review.rank, suggest)), 202)

    @app.get("/api/jobs/<job_id>")
    def job(job_id: str) -> Response:
        return respond(jobs.wait(job_id, _PROGRESS_SECONDS))

    @app.get("/api/ranking")
    def ranking() -> Response:
        return respond(review.ranking or abort(404, "The first analysis has not ended."))

    @app.get("/api/evidence")
    def evidence() -> Response:
        return respond(review.evidence.get(request.args["key"]) or abort(404, "No such suggestion."))

    @app.get("/api/classes")
    def search() -> Response:
        return respond(review.classes.search(request.args["typed"]))

    @app.get("/api/family")
    def family() -> Response:
        return respond(review.classes.family(request.args["iri"]))

    @app.get("/api/preview")
    def preview() -> Response:
        return respond(review.preview())

    @app.post("/api/save")
    def save() -> Response:
        return respond(review.save(read_body(_Sealed).seal))

    return app


def _add_files(app: Flask) -> None:
    static = {file.name: file.read_bytes() for file in files(__package__).joinpath("static").iterdir()}
    static["style.css"] = shared_style().encode()

    @app.get("/")
    @app.get("/static/<name>")
    def file(name: str = "index.html") -> Response:
        if name not in static:
            abort(404)
        return Response(static[name], mimetype=_TYPES.get(PurePath(name).suffix))


def _confine(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
