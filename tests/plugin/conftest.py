"""The real Protégé on a virtual screen, assembled from its jars, with the plugin and a real server."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote_plus, unquote_plus

import pytest

BRIDGE = Path(__file__).parents[2] / "protege-bridge"
LAUNCHER_JARS = [
    *("protege-launcher", "org.apache.felix.main", "maven-artifact", "guava", "glassfish-corba-orb"),
    *("slf4j-api", "logback-classic", "logback-core"),
]
SHORT_LIVED_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
PATIENCE_SECONDS = 300


class DriverError(Exception):
    pass


def until(condition):
    """The first true value. A component that is not on the screen yet counts as false."""
    deadline, error = time.monotonic() + PATIENCE_SECONDS, None
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except DriverError as failure:
            error = failure
        time.sleep(0.1)
    raise TimeoutError("The condition never held.") from error


class Row(NamedTuple):
    label: str
    place: str
    confidence: str
    mentions: str
    status: str


class Protege:
    """Any other attribute calls the method of that name in the driver's class Author."""

    until = staticmethod(until)

    def __init__(self, process, channel):
        self.process, self._channel = process, channel

    def __getattr__(self, method):
        def call(*arguments):
            print(method, *(quote_plus(str(each)) for each in arguments), file=self._channel, flush=True)
            status, value = self._channel.readline().rstrip("\r\n").split(" ")
            if status != "ok":
                raise DriverError(unquote_plus(value))
            return {"true": True, "false": False}.get(value, unquote_plus(value))

        return call

    def table(self):
        rows = [Row(*line.split("\t")) for line in self.rows().splitlines()]
        return {row.label: row for row in rows}

    def axiom_set(self):
        return set(self.axioms().split("\0")) - {""}

    def open_tab(self):
        self.choose("Find missing classes (ontogap)")
        until(lambda: self.sees("analyse"))

    def exit(self):
        self.forgetEdits()
        with suppress(ValueError, ConnectionError):  # It may be gone before it answers.
            self.choose("Exit")
        self.process.wait(PATIENCE_SECONDS)

    def settle(self):
        until(lambda: not self.sees("cancel"))

    def notice(self):
        return self.read("notice") if self.sees("notice") else ""

    def choose_file(self, button, path):
        self.click(button)
        until(self.seesFileChooser)
        self.pickFile(path)
        until(lambda: not self.seesFileChooser())

    def choose_corpus(self, path):
        self.choose_file("corpus", path)
        until(lambda: path.name in self.read("corpus"))

    def analyse(self):
        self.click("analyse")
        self.settle()

    def key(self, key, *labels):
        self.selectRows("\n".join(labels))
        self.press("suggestions", key)


class Desk:
    """An author's home folder, in which Protégé and servers are started."""

    def __init__(self, folder, target, display, stack):
        self.folder, self._target, self._stack = folder, target, stack
        self.program = Path(sys.executable).with_name("ontogap")
        self.server_file = folder / "ontogap-home" / "server.json"
        self.proxied = []
        self._environment = {**os.environ, "DISPLAY": display, "ONTOGAP_HOME": str(self.server_file.parent)}
        plugins = folder / ".Protege" / "plugins"
        plugins.mkdir(parents=True)
        for jar in ("ontogap.jar", "ontogap-driver.jar"):
            shutil.copy(target / jar, plugins)
        (folder / "hosts").write_text("127.0.0.1 localhost\n")
        self._proxy = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        threading.Thread(target=self._refuse_proxy_requests, daemon=True).start()

    def server(self):
        """What server.json says, or nothing."""
        with suppress(FileNotFoundError):
            return json.loads(self.server_file.read_text())
        return {}

    def faults(self):
        """Protégé logs an exception on its event thread, and carries on."""
        lines = (self.folder / "protege.log").read_text().splitlines()
        return [line for line in lines if line.startswith("\tat ontogap.protege")]

    def start_server(self):
        process = self._start([self.program, "serve", "--port", "0"], "server.log", env=self._environment)
        until(lambda: process.poll() is not None or self.server().get("pid") == process.pid)
        assert process.poll() is None, (self.folder / "server.log").read_text()
        return process

    def start_protege(self, ontology):
        """It resolves only localhost, has a proxy even for that, and has no ontogap on its PATH."""
        with socket.create_server(("127.0.0.1", 0)) as listener:
            properties = {
                "driver.port": listener.getsockname()[1],
                "org.protege.launch.config": Path(__file__).with_name("launch.xml"),
                "jdk.net.hosts.file": self.folder / "hosts",
                "http.proxyHost": "127.0.0.1",
                "http.proxyPort": self._proxy.getsockname()[1],
                "http.nonProxyHosts": "",
                "user.home": self.folder,
                "java.util.prefs.userRoot": self.folder,
                "java.io.tmpdir": self.folder,
                "file.encoding": "UTF-8",
                "awt.useSystemAAFontSettings": "on",
            }
            command = [
                *(shutil.which("java"), *SHORT_LIVED_JVM, "-Xmx4g"),
                *(f"-D{name}={value}" for name, value in properties.items()),
                "--add-opens=java.desktop/sun.swing=ALL-UNNAMED",
                "--add-exports=java.xml/com.sun.org.apache.xml.internal.serialize=ALL-UNNAMED",
                *("-cp", os.pathsep.join(f"bundles/{jar}.jar" for jar in LAUNCHER_JARS)),
                *("org.protege.osgi.framework.Launcher", ontology),
            ]
            environment = {**self._environment, "PATH": str(self.folder)}
            process = self._start(command, "protege.log", env=environment, cwd=self._target)
            listener.settimeout(PATIENCE_SECONDS)
            connection = self._stack.enter_context(listener.accept()[0])
        connection.settimeout(PATIENCE_SECONDS)
        protege = Protege(process, self._stack.enter_context(connection.makefile("rw", encoding="utf-8")))
        until(protege.isReady)
        protege.resize(1360, 820)
        return protege

    def _start(self, command, log, **options):
        with (self.folder / log).open("ab") as output:
            return self._stack.enter_context(running(command, stdout=output, stderr=output, **options))

    def _refuse_proxy_requests(self):
        with suppress(OSError):
            while True:
                with self._proxy.accept()[0] as client:
                    self.proxied.append(client.recv(4096).decode("latin-1"))


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(60)
            process.kill()


@pytest.fixture(scope="session")
def target():
    """Maven's output folder, after it has run the unit tests and built the plugin."""
    build = subprocess.run(
        ["mvn", "--batch-mode", "--quiet", "--activate-profiles", "end-to-end", "package"],
        cwd=BRIDGE,
        env={"MAVEN_OPTS": " ".join(SHORT_LIVED_JVM), **os.environ},
        capture_output=True,
        text=True,
    )
    assert build.returncode == 0, build.stdout + build.stderr
    return BRIDGE / "target"


@pytest.fixture(scope="session")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]
    with running(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"


@pytest.fixture(scope="module")
def desk(tmp_path_factory, target, display, examples):
    folder = tmp_path_factory.mktemp("desk")
    shutil.copy(examples / "garden.ttl", folder)
    shutil.copytree(examples / "texts", folder / "texts")
    with ExitStack() as stack:
        yield Desk(folder, target, display, stack)
