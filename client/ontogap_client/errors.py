"""What a call can raise. Each message names the cause and the remedy."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Importing the package loads no records, which keeps `ontogap --help` quick.
    from ontogap_client.records.server import Problem


class ClientError(Exception):
    """The base of the errors below. Raised itself for an input that the client cannot read."""


class ServerUnavailable(ClientError):
    """No server is running, or it stopped answering. The same client finds a new one on its next call."""


class ServerError(ClientError):
    """The server refused a request, or a job failed. `code` says why."""

    def __init__(self, problem: "Problem") -> None:
        super().__init__(problem.message)
        self.code, self.missing = problem.code, problem.missing


class JobCancelled(ClientError):
    """Someone else cancelled the job."""


class JobTimeout(ClientError, TimeoutError):
    """The job took longer than the call allowed, and was cancelled."""
