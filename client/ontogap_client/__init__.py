"""The client of `ontogap serve`. It needs requests and the standard library, and nothing else."""

from typing import TYPE_CHECKING

from ontogap_client.errors import ClientError, JobCancelled, JobTimeout, ServerError, ServerUnavailable

if TYPE_CHECKING:
    from ontogap_client.client import Client

__all__ = ["Client", "ClientError", "JobCancelled", "JobTimeout", "ServerError", "ServerUnavailable"]


def __getattr__(name: str) -> object:
    # The engine imports the records of this package, and should not pay for loading requests.
    if name == "Client":
        from ontogap_client.client import Client

        return Client
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
