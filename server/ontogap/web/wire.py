"""Request bodies in, within their limits, and records out."""

import gzip
import io
import zlib
from functools import cache
from typing import IO, Any, TypeVar

from flask import Response, request
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from ontogap.web import limits
from ontogap.web.errors import Refusal

T = TypeVar("T")


def read_bytes(limit: int) -> bytes:
    """The request's body, unpacked. A gzip bomb is refused once `limit` bytes have come out of it."""
    encoding = request.headers.get("Content-Encoding", "identity").lower()
    if encoding not in ("identity", "gzip"):
        raise Refusal("bad_request", f"The Content-Encoding {encoding} is not supported. Use gzip, or none.")
    stream: IO[bytes] | gzip.GzipFile = request.stream
    if encoding == "gzip":
        stream = gzip.GzipFile(fileobj=stream, mode="rb")
    body = io.BytesIO()
    try:
        while body.tell() <= limit and (block := stream.read(limits.MIB)):
            body.write(block)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal("bad_request", f"The body is not valid gzip: {error}.") from error
    if body.tell() > limit:
        raise too_large(limit)
    return body.getvalue()


def too_large(limit: int) -> Refusal:
    return Refusal(
        "too_large",
        f"The request is larger than the server's limit of {limit // limits.MIB} MiB. "
        "Send less, or use the command line.",
    )


def read_body(record: type[T]) -> T:
    """The request's JSON as a dataclass or a pydantic model."""
    try:
        body: T = _adapter(record).validate_json(read_bytes(limits.JSON_BYTES), strict=True)  # type: ignore[arg-type]
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = ".".join(map(str, fault["loc"])) or "the body"
        raise Refusal("bad_request", f"The request is wrong at {place}: {fault['msg']}.") from error
    return body


@cache
def _adapter(record: type) -> TypeAdapter[Any]:
    return TypeAdapter(record)


def read_wait() -> float:
    """For how many seconds the request asks to wait for a job."""
    seconds = request.args.get("wait", type=float) if "wait" in request.args else 0
    if seconds is None or not 0 <= seconds <= limits.WAIT_SECONDS:
        raise Refusal("bad_request", f"wait must be a number of seconds from 0 to {limits.WAIT_SECONDS}.")
    return seconds


def as_json(record: object) -> bytes:
    return to_json(record, inf_nan_mode="null")


def respond(record: object, status: int = 200) -> Response:
    """A record, or bytes that are JSON already."""
    body = record if isinstance(record, bytes) else as_json(record)
    return Response(body, status, mimetype="application/json")
