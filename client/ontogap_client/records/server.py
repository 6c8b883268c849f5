"""What the server says about itself, its jobs and its errors."""

from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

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
    "missing_files",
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


@dataclass(frozen=True, kw_only=True)
class Problem:
    code: ErrorCode
    message: str
    missing: list[str] = field(default_factory=list)
    """Digests for missing_uploads, names for missing_files."""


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
