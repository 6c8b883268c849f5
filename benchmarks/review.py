"""The requests of the review page, for `interfaces`."""

from statistics import median
from typing import Any

import requests

from benchmarks.common import timed

DECISIONS = 6


class Page:
    def __init__(self, link: str) -> None:
        self._url, _, self._token = link.strip().partition("/#token=")

    def call(self, path: str, body: object = None) -> Any:
        method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {self._token}"}
        answer = requests.request(method, f"{self._url}/api/{path}", json=body, headers=headers, timeout=600)
        answer.raise_for_status()
        return answer.json()

    def rank(self) -> Any:
        job = self.call("jobs", {})
        while job["state"] in ("queued", "running"):
            job = self.call(f"jobs/{job['id']}")
        return self.call("ranking")["rows"]

    def review(self) -> dict[str, float]:
        """The seconds that an author waits at each step. Those of a decision are medians."""
        logging, ranking = [], []
        for number, row in enumerate(self.rank()[:DECISIONS]):
            decision = {"phrase": row["phrase"], "decision": "reject" if number % 2 else "accept"}
            logging.append(timed(lambda decision=decision: self.call("decisions", decision))[1])
            ranking.append(timed(self.rank)[1])
        searching = timed(lambda: self.call("classes?typed=ce"))[1]
        preview, previewing = timed(lambda: self.call("preview"))
        return {
            "decide": median(logging),
            "rerank": median(ranking),
            "find_class": searching,
            "diff": previewing,
            "save": timed(lambda: self.call("save", {"seal": preview["seal"]}))[1],
            "after_saving": timed(self.rank)[1],
        }
