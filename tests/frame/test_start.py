"""What a new process does: what it imports, and what it says when a model cannot be had."""

import os
import socket
import subprocess
import sys

import pytest

import ontogap


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, encoding="utf-8")


@pytest.fixture
def no_network():
    """The environment of a process whose every download goes to a local port that refuses it."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        yield {"HTTPS_PROXY": proxy, "https_proxy": proxy, "NO_PROXY": "", "no_proxy": ""}


def test_help_loads_no_heavy_library():
    done = python("-X", "importtime", "-m", "ontogap", "--help")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "suggest" in done.stdout
    assert not imported & {"numpy", "spacy", "rdflib", "flask", "pydantic", "requests", "onnxruntime", "rich"}


@pytest.mark.parametrize("name", ontogap.__all__)
def test_every_exported_name_is_a_call_or_a_class(name):
    assert getattr(ontogap, name).__name__ == name


@pytest.mark.parametrize(
    ("folder", "remedy"),
    [("ONTOGAP_MODELS", "ONTOGAP_SPACY_FOLDER"), ("HF_HUB_CACHE", "ONTOGAP_ENCODER_FOLDER")],
)
def test_a_model_that_cannot_be_downloaded(folder, remedy, examples, tmp_path, no_network):
    inputs = examples / "garden.ttl", examples / "texts" / "pests.txt"
    ontogap.suggest(*inputs, top=1, cache=False)  # The other model is there.
    done = python("-m", "ontogap", "suggest", *inputs, "--no-cache", **{folder: str(tmp_path)}, **no_network)
    assert done.returncode == 1
    (message,) = done.stderr.splitlines()
    assert "could not be downloaded" in message
    assert remedy in message


def test_a_cold_run_without_a_network_equals_a_cached_one(examples, cli, no_network):
    arguments = "suggest", examples / "garden.ttl", examples / "texts", "--format", "json"
    cli(*arguments)
    cold = python("-m", "ontogap", *arguments, "--no-cache", PYTHONHASHSEED="7", **no_network)
    assert (cold.stderr, cold.stdout) == ("", cli(*arguments).stdout)
