"""Every failure as one record with a cause, whether it ends a request or a job."""

import logging
from collections.abc import Iterable

from werkzeug.exceptions import HTTPException

from ontogap.errors import OntogapError
from ontogap_client.records.server import ErrorCode, Problem

STATUS: dict[ErrorCode, int] = {
    "bad_request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "missing_uploads": 409,
    "too_large": 413,
    "bad_input": 422,
    "busy": 429,
    "internal": 500,
}

_log = logging.getLogger(__name__)


class Refusal(Exception):
    """Not an OntogapError, so that no reader takes it for a fault in the file that it is reading."""

    def __init__(self, code: ErrorCode, message: str, missing: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.problem = Problem(code=code, message=message, missing=list(missing))


def problem_of(error: BaseException) -> Problem:
    if isinstance(error, Refusal):
        return error.problem
    if isinstance(error, OntogapError):
        return Problem(code="bad_input", message=str(error))
    if isinstance(error, HTTPException):
        return http_problem(error.code or 500, str(error.description))
    _log.error("Unexpected failure", exc_info=error)
    cause = f"{type(error).__name__}: {error}"
    return Problem(code="internal", message=f"ontogap failed ({cause}). The server's log has the traceback.")


def http_problem(status: int, message: str) -> Problem:
    """For the refusals that Flask and waitress make themselves."""
    codes = (code for code, its_status in STATUS.items() if its_status == status)
    return Problem(code=next(codes, "bad_request"), message=message)
