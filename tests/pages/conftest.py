import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
import requests

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# The emoji is two units long in JavaScript, so it would shift a mark that was placed by units.
MARKED_UP_TEXT = """\
🌱 Watch <img src=x onerror="document.title='run'"> for the vine weevil, a <b>serious</b> insect pest.
The vine weevil eats roots. Pick off each vine weevil at night, and any lily beetle. Vine weevils cannot fly.
"""
MARKED_UP_CLASS = """
:Odd a owl:Class ; rdfs:label "<i>odd</i> weevil"@en ; rdfs:subClassOf :InsectPest ;
    skos:definition "</p><script>document.title='run'</script>"@en .
"""


@dataclass
class Server:
    process: subprocess.Popen
    ontology: Path
    link: str

    @property
    def url(self):
        return self.link.partition("/#")[0]

    @property
    def token(self):
        return self.link.partition("#token=")[2]

    @property
    def log(self):
        return Path(f"{self.ontology}.decisions.jsonl")

    def logged(self):
        return (
            [json.loads(line) for line in self.log.read_text("utf-8").splitlines()]
            if self.log.exists()
            else []
        )

    def call(self, path, body=None, **query):
        method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {self.token}"}
        return requests.request(
            method, self.url + path, json=body, params=query, headers=headers, timeout=120
        )


@pytest.fixture(scope="session")
def start_review():
    """Run the real command, until the block ends."""

    @contextmanager
    def start(ontology, *arguments, environment=None):
        command = [sys.executable, "-m", "ontogap", "review", *map(str, [ontology, *arguments])]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
            try:
                link = process.stdout.readline().strip()
                assert link.startswith("http://127.0.0.1:")
                yield Server(process, ontology, link)
            finally:
                process.terminate()

    return start


@pytest.fixture(scope="session")
def garden(tmp_path_factory, examples):
    """The example, with markup in one class and one document."""
    folder = shutil.copytree(examples, tmp_path_factory.mktemp("review") / "garden")
    (folder / "texts" / "weevils & co.txt").write_text(MARKED_UP_TEXT, encoding="utf-8")
    (folder / "garden.ttl").write_bytes((examples / "garden.ttl").read_bytes() + MARKED_UP_CLASS.encode())
    return folder


@pytest.fixture(scope="session")
def shared_server(start_review, garden, tmp_path_factory):
    ontology = Path(shutil.copy(garden / "garden.ttl", tmp_path_factory.mktemp("ontology")))
    with start_review(ontology, garden / "texts", "--no-browser") as server:
        yield server


@pytest.fixture
def server(shared_server, garden):
    """One process serves many tests. It notices by itself that its files were put back."""
    shutil.copy(garden / "garden.ttl", shared_server.ontology)
    shared_server.log.unlink(missing_ok=True)
    return shared_server


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def window(browser):
    """A fresh browser profile. A script error, a policy violation or an outside request fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        context.on(
            "request", lambda r: r.url.startswith(("http://127.0.0.1:", "file:")) or faults.append(r.url)
        )
        yield context
    assert not faults


@pytest.fixture(scope="session")
def expect(browser):
    from playwright.sync_api import expect

    return expect
