"""The guarded Flask app on which both the API and the review page are built."""

import hmac
import secrets

from flask import Flask, Response, request
from werkzeug.exceptions import MethodNotAllowed

from ontogap.web.errors import STATUS, Refusal, problem_of
from ontogap.web.wire import respond
from ontogap_client.records.server import Refused

_LOOPBACK_NAMES = ("127.0.0.1", "localhost")


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def guarded_app(token: str) -> Flask:
    """An app without routes. It refuses other sites everywhere, and wants the token under /api/."""
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False

    @app.before_request
    def guard() -> None:
        _check_host_and_origin()
        if request.path.startswith("/api/"):
            _check_token(token)

    app.after_request(_keep_private)
    app.register_error_handler(Exception, _refuse)
    return app


def _check_host_and_origin() -> None:
    # A site that rebinds its own name to this address still sends that name as the Host.
    port = request.environ["SERVER_PORT"]
    host = request.headers.get("Host", "").lower()
    name, _, named_port = host.partition(":")
    if name not in _LOOPBACK_NAMES or (named_port or "80") != port:
        raise Refusal("forbidden", f"This server answers only at http://127.0.0.1:{port}.")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        raise Refusal("forbidden", "This server does not answer pages from other origins.")


def _check_token(token: str) -> None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), token.encode()):
        raise Refusal(
            "unauthorized",
            "The token is missing or wrong. Send this server's token as 'Authorization: Bearer TOKEN'; "
            "it changes each time that the server starts.",
        )


def _keep_private(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


def _refuse(error: Exception) -> Response:
    problem = problem_of(error)
    response = respond(Refused(error=problem), STATUS[problem.code])
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    if problem.code == "unauthorized":
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
