"""A real Dask scheduler and real workers, each a process of its own on loopback."""

import json
import logging
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import ontogap
from ontogap.corpus.inventory import take_inventory
from ontogap.corpus.mapping import map_parsed, parse_texts
from ontogap.corpus.spacy_model import model_folder
from ontogap.errors import ClusterError
from ontogap.run import Run

pytestmark = pytest.mark.cluster

NO_ONTOGAP = "import sys; sys.modules['ontogap'] = None"


class Cluster:
    def __init__(self, folder):
        from distributed import Client

        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._start(["scheduler", "--port", "0", "--scheduler-file", file], NO_ONTOGAP)
        self.client = Client(scheduler_file=str(file), set_as_default=False)
        self.address = self.client.scheduler.address

    def add_worker(self, first="", **variables):
        count = len(self.client.nthreads())
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", self.folder]
        worker = self._start(["worker", self.address, *options], first, variables)
        self.client.wait_for_workers(count + 1, timeout=120)
        return worker

    def _start(self, arguments, first, variables=()):
        script = f"{first}\nfrom dask.__main__ import main; main()"
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-c", script, *map(str, arguments), *loopback]
        environment = {**os.environ, "ONTOGAP_CACHE": str(self.folder / "cache"), **dict(variables)}
        self.processes.append(subprocess.Popen(command, env=environment, cwd=self.folder))
        return self.processes[-1]

    def tasks_done(self):
        return sum(self.client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    def close(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture
def cluster(tmp_path):
    started = Cluster(tmp_path)
    yield started
    started.close()


@pytest.fixture
def impatient():
    import dask

    with dask.config.set({"distributed.comm.timeouts.connect": "2s"}):
        yield


@pytest.fixture
def texts(examples):
    whole = [file.read_text("utf-8") for file in sorted((examples / "texts").iterdir())]
    return [
        f"Part {number}.\n\n{text}" for number in range(400_000 // sum(map(len, whole))) for text in whole
    ]


def killing(process, address):
    """A run that kills the process when the work is under way."""

    def progress(stage, done, total):
        if 1 < done < total / 2:
            process.kill()

    return Run.start(False, progress, address)


def parse(address):
    return list(parse_texts(["Ferns like shade."], Run.start(False, scheduler=address)))


def test_a_killed_worker_changes_nothing(cluster, texts):
    def inventories(run):
        found = map_parsed("inventory", take_inventory, texts, run)
        return [(each.phrases, each.wordings, each.uses.tolist(), vars(each.words)) for each in found]

    victim, _ = cluster.add_worker(), cluster.add_worker()
    assert inventories(killing(victim, cluster.address)) == inventories(Run.start(False))
    assert victim.poll() is not None
    assert cluster.tasks_done() > 5


def test_commands_give_the_local_result(cluster, cli, examples):
    cluster.add_worker()
    garden, texts = examples / "garden.ttl", examples / "texts"
    for command in (
        ["suggest", garden, texts],
        ["coverage", garden, "--corpus", texts],
        ["place", garden, "runner bean", "--corpus", texts],
    ):
        before = cluster.tasks_done()
        with_cluster = cli(*command, "--format", "json", "--no-cache", "--scheduler", cluster.address)
        assert json.loads(with_cluster.stdout) == json.loads(cli(*command, "--format", "json").stdout)
        assert cluster.tasks_done() > before
    assert not (cluster.folder / "cache").exists()


def test_a_worker_without_ontogap_gets_a_message(cluster):
    cluster.add_worker(NO_ONTOGAP)
    with pytest.raises(ClusterError, match=r"a worker without ontogap .* Install ontogap \d"):
        parse(cluster.address)


def test_a_worker_with_other_code_gets_a_message(cluster):
    copy = shutil.copytree(Path(ontogap.__file__).parent, cluster.folder / "ontogap")
    (copy / "corpus" / "newer.py").write_text("NEW = True")
    cluster.add_worker()
    with pytest.raises(ClusterError, match=r"It has ontogap .* Install the same on both"):
        parse(cluster.address)


def test_a_worker_with_another_model_gets_a_message(cluster, run):
    other = shutil.copytree(model_folder(run), cluster.folder / "model")
    (other / "meta.json").write_text("{}")
    cluster.add_worker(ONTOGAP_SPACY_FOLDER=str(other))
    with pytest.raises(ClusterError, match="not the command's spaCy model"):
        parse(cluster.address)


def test_a_cluster_that_has_no_workers_or_loses_all_gets_a_message(cluster, texts, impatient):
    with pytest.raises(ClusterError, match="has no workers"):
        parse(cluster.address)
    with pytest.raises(ClusterError, match="has no workers"):
        list(parse_texts(texts, killing(cluster.add_worker(), cluster.address)))


def test_a_killed_scheduler_gets_a_message(cluster, texts, impatient, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("distributed"), "propagate", True)
    cluster.add_worker()
    with pytest.raises(ClusterError, match="stopped answering"):
        list(parse_texts(texts, killing(cluster.scheduler, cluster.address)))
    assert not [record for record in caplog.records if record.name == "distributed.client"]


@pytest.mark.parametrize(
    "address", ["tcp://127.0.0.1:{}", "tls://127.0.0.1:{}", "ftp://127.0.0.1:{}", "127.0.0.1:x"]
)
def test_an_address_without_a_scheduler_gets_one_line(address, examples):
    command = [sys.executable, "-m", "ontogap", "suggest", examples / "garden.ttl", examples / "texts"]
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        ended = subprocess.run(
            [*command, "--no-cache", "--scheduler", address.format(reserved.getsockname()[1])],
            env={**os.environ, "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"},
            capture_output=True,
            text=True,
        )
    (line,) = ended.stderr.splitlines()
    assert ended.returncode == 1
    assert "No Dask scheduler could be reached" in line
