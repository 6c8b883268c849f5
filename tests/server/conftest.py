import hashlib
import json
import os
import random
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
import requests

from ontogap_client import Client


class Server:
    """A real `ontogap serve` process, and plain HTTP to it."""

    def __init__(self, process, home):
        self.process, self.home = process, home
        self.address = json.loads((home / "server.json").read_text())
        self.url, self.token = self.address["url"], self.address["token"]
        self.port = int(self.url.rpartition(":")[2])

    def request(self, method, route, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        with requests.Session() as session:
            session.trust_env = False
            return session.request(
                method, f"{self.url}/api/v1/{route}", headers=headers, timeout=90, **options
            )

    def upload(self, name, data):
        digest = hashlib.sha256(data).hexdigest()
        assert self.request("PUT", f"uploads/{digest}", data=data).status_code == 204
        return {"name": name, "digest": digest}

    def submit(self, task, **body):
        response = self.request("POST", task, json=body)
        assert response.status_code == 202, response.text
        return response.json()

    def run(self, task, **body):
        job = self.submit(task, **body)
        while job["state"] in ("queued", "running"):
            job = self.request("GET", f"jobs/{job['id']}?wait=30").json()
        return job


@contextmanager
def serving(home, *options):
    command = [sys.executable, "-m", "ontogap", "serve", "--port", "0", *options]
    environment = {**os.environ, "ONTOGAP_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline().startswith("Serving at")
            yield Server(process, home)
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("shared home")) as shared:
        yield shared


@pytest.fixture
def client(server, monkeypatch):
    monkeypatch.setenv("ONTOGAP_HOME", str(server.home))
    return Client(timeout=120)


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOGAP_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def start_server(home):
    """For a test that needs a server to itself."""
    with ExitStack() as stack:
        yield lambda *options: stack.enter_context(serving(home, *options))


@pytest.fixture(scope="session")
def garden(examples):
    return examples / "garden.ttl"


@pytest.fixture(scope="session")
def texts(examples):
    return examples / "texts"


@pytest.fixture(scope="session")
def sent_garden(server, garden):
    return {
        "kind": "bundle",
        "root": "garden.ttl",
        "files": [server.upload("garden.ttl", garden.read_bytes())],
    }


@pytest.fixture(scope="session")
def sent_texts(server, texts):
    return {"files": [server.upload(file.name, file.read_bytes()) for file in sorted(texts.iterdir())]}


@pytest.fixture(scope="session")
def long_text(texts, tmp_path_factory):
    """Minutes of parsing. No test lets it finish."""
    lines = [
        line for file in sorted(texts.iterdir()) for line in file.read_text("utf-8").splitlines() if line
    ]
    file = tmp_path_factory.mktemp("long") / "long.txt"
    shuffled = random.Random(0).choices(lines, k=10_000_000 * len(lines) // sum(map(len, lines)))
    file.write_text("\n\n".join(shuffled), "utf-8")
    return file
