"""What the server says about itself, its jobs and its errors."""

import base64
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from ontogap_client.records.changes import Changes

Result = TypeVar("Result")

ADDRESS_VERSION = 1

State = Literal["queued", "running", "done", "failed", "cancelled"]
ErrorCode = Literal[
    "bad_request",
    "unauthorized",
    "forbidden",
    "not_found",
    "method_not_allowed",
    "missing_uploads",
    "too_large",
    "bad_input",
    "busy",
    "internal",
]


@dataclass(frozen=True, kw_only=True)
class Address:
    """The content of server.json."""

    version: int = ADDRESS_VERSION
    url: str
    token: str
    instance: str = ""
    """Clients never send this, so a stranger who takes a dead server's port cannot repeat it."""
    pid: int = 0


@dataclass(frozen=True, kw_only=True)
class Status:
    version: str
    instance: str
    """The same as in server.json."""
    encoder: str | None
    queued: int
    running: int
    upload_limit: int
    """The most bytes in one upload."""
    job_limit: int
    """The most bytes in all the uploads of one job."""


@dataclass(frozen=True, kw_only=True)
class Problem:
    code: ErrorCode
    message: str
    missing: list[str] = field(default_factory=list)
    """For missing_uploads, their digests."""


@dataclass(frozen=True, kw_only=True)
class Refused:
    error: Problem


@dataclass(frozen=True, kw_only=True)
class Stage:
    stage: str
    done: int
    total: int


@dataclass(frozen=True, kw_only=True)
class Job(Generic[Result]):
    id: str
    state: State
    progress: Stage | None = None
    result: Result | None = None
    error: Problem | None = None


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """What the server looked for in a bundle, and did not find."""

    files: list[str]
    """Names that would serve as the catalog or as an import."""
    imports: list[str]
    """The IRIs of the imports that no file answered."""


@dataclass(frozen=True, kw_only=True)
class Applied(Changes):
    content_base64: str

    @property
    def content(self) -> bytes:
        """The ontology's file with the changes, gzipped if the original was."""
        return base64.b64decode(self.content_base64)
