"""The HTTP routes of one running server."""

import json
from typing import Any

import requests

from ontogap_client.errors import ServerError, ServerUnavailable
from ontogap_client.home import address_file
from ontogap_client.records.server import ADDRESS_VERSION, Address, Job, Refused, Status
from ontogap_client.typed import from_json

_START_ONE = "Start one with `ontogap serve`, and try again."


def find_server() -> Address:
    file = address_file()
    try:
        address = from_json(Address, json.loads(file.read_bytes()))
    except FileNotFoundError as error:
        raise ServerUnavailable(f"No ontogap server is running: there is no {file}. {_START_ONE}") from error
    except (OSError, ValueError, TypeError) as error:
        raise ServerUnavailable(f"{file} does not name a server ({error}). {_START_ONE}") from error
    if address.version > ADDRESS_VERSION:
        raise ServerUnavailable(f"{file} was written by a newer ontogap. Upgrade the client.")
    return address


class Connection:
    def __init__(self, address: Address, timeout: float) -> None:
        self._address, self._timeout = address, timeout
        self._answered = False
        self._session = requests.Session()
        self._session.trust_env = False  # No proxy sees the corpus, and no .netrc replaces the token.
        self._session.headers["Authorization"] = f"Bearer {address.token}"

    def close(self) -> None:
        self._session.close()

    def status(self) -> Status:
        """Also proves that the server is the one that wrote server.json. Ask it before sending content."""
        stranger = ServerUnavailable(
            f"What answers at {self._address.url} is not the ontogap server that was there. {_START_ONE}"
        )
        try:
            status = from_json(Status, self._request("GET", "status"))
        except (TypeError, ServerError) as error:
            if isinstance(error, ServerError) and not self._address.instance:
                raise
            raise stranger from error
        if self._address.instance not in ("", status.instance):
            raise stranger
        return status

    def upload(self, digest: str, data: bytes) -> None:
        headers = {"Content-Type": "application/octet-stream"}
        self._request("PUT", f"uploads/{digest}", data=data, headers=headers)

    def submit(self, task: str, body: object) -> Job[Any]:
        data, headers = json.dumps(body, default=vars), {"Content-Type": "application/json"}
        return from_json(Job, self._request("POST", task, data=data, headers=headers))

    def poll(self, job_id: str, wait: float) -> Job[Any]:
        return from_json(Job, self._request("GET", f"jobs/{job_id}", wait, params={"wait": wait}))

    def cancel(self, job_id: str) -> Job[Any]:
        return from_json(Job, self._request("DELETE", f"jobs/{job_id}"))

    def _request(self, method: str, route: str, wait: float = 0, **options: Any) -> Any:
        url = self._address.url
        try:
            response = self._session.request(
                method,
                f"{url}/api/v1/{route}",
                timeout=self._timeout + wait,
                allow_redirects=False,
                **options,
            )
        except requests.Timeout as error:
            raise ServerUnavailable(
                f"The ontogap server at {url} did not answer within {self._timeout:g} s. "
                "Restart it, or raise the client's request_timeout."
            ) from error
        except requests.RequestException as error:
            happened = "stopped before the work was done" if self._answered else "is not running"
            raise ServerUnavailable(f"The ontogap server at {url} {happened}. {_START_ONE}") from error
        self._answered = True
        try:
            answer = json.loads(response.content or "null")
            if response.ok:
                return answer
            problem = from_json(Refused, answer).error
        except (ValueError, TypeError) as error:
            raise ServerUnavailable(
                f"What answers at {url} is not an ontogap server. {_START_ONE}"
            ) from error
        raise ServerError(problem)
