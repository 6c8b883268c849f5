"""What the review page waits for, on the Cell Ontology and CRAFT. `--example` uses the example instead."""

import shutil
import statistics
import subprocess
import sys
import tempfile
from typing import Any

import requests

from benchmarks.common import DATA, ROOT, show, timed

DECISIONS = 10


def measure(link: str) -> None:
    url, _, token = link.partition("/#token=")

    def call(path: str, body: object = None) -> Any:
        method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {token}"}
        answer = requests.request(method, f"{url}/api/{path}", json=body, headers=headers, timeout=600)
        answer.raise_for_status()
        return answer.json()

    def rank() -> Any:
        job = call("jobs", {})
        while job["state"] in ("queued", "running"):
            job = call(f"jobs/{job['id']}")
        return call("ranking")["rows"]

    rows, first = timed(rank)
    logging, ranking = [], []
    for number, row in enumerate(rows[:DECISIONS]):
        decision = {"phrase": row["phrase"], "decision": "reject" if number % 2 else "accept"}
        logging.append(timed(lambda decision=decision: call("decisions", decision))[1])
        ranking.append(timed(rank)[1])
    preview, previewing = timed(lambda: call("preview"))
    saving = timed(lambda: call("save", {"seal": preview["seal"]}))[1]
    show("review, first analysis", rows=len(rows), seconds=first)
    show("review, each decision (median)", log=statistics.median(logging), rerank=statistics.median(ranking))
    show("review, saving", diff=previewing, write=saving, next_analysis=timed(rank)[1])


if __name__ == "__main__":
    ontology, corpus = DATA / "gaps/cl/ontology.ttl.gz", DATA / "corpora/craft"
    if "--example" in sys.argv:
        ontology, corpus = ROOT / "examples/garden.ttl", ROOT / "examples/texts"
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "ontogap", "review", shutil.copy(ontology, folder), corpus]
        with subprocess.Popen([*command, "--no-browser"], stdout=subprocess.PIPE, text=True) as server:
            try:
                measure(server.stdout.readline().strip())
            finally:
                server.terminate()
