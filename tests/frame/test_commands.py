"""What holds for all the commands."""

import inspect
import shutil
from collections import defaultdict
from pathlib import Path

import click
import pytest

import ontogap
from ontogap.cli.main import COMMANDS, main

SAMPLES = sorted((Path(__file__).parents[1] / "reading" / "samples").iterdir())
GARDEN, TEXT = "garden.ttl", "texts/pests.txt"


def options(name):
    command = main.get_command(click.Context(main), name)
    return {max(each.opts, key=len): each for each in command.params if isinstance(each, click.Option)}


@pytest.fixture
def folder(examples, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(examples, tmp_path / "examples"))


def test_a_flag_takes_the_same_kind_of_value_everywhere():
    kinds = defaultdict(set)
    for name in COMMANDS:
        for flag, option in options(name).items():
            kinds[flag].add((option.type.name, option.is_flag, option.multiple))
    assert [flag for flag in kinds if len(kinds[flag]) > 1] == []


@pytest.mark.parametrize("name", sorted(set(COMMANDS) & set(ontogap.__all__)))
def test_each_option_of_a_call_is_the_flag_of_its_name(name):
    parameters = inspect.signature(getattr(ontogap, name)).parameters.values()
    keywords = {each.name for each in parameters if each.kind == each.KEYWORD_ONLY}
    flags = {flag.removeprefix("--").removeprefix("no-").replace("-", "_") for flag in options(name)}
    assert keywords - flags <= {"scoring", "authoring", "progress", "fingerprint"}


@pytest.mark.parametrize(
    "command",
    [
        ("suggest", GARDEN, TEXT, "--format", "json", "-o"),
        ("coverage", GARDEN, "--corpus", TEXT, "-o"),
        ("coverage", GARDEN, "--corpus", TEXT, "--sssom"),
        ("annotate", GARDEN, TEXT, "--format", "tsv", "-o"),
        ("place", GARDEN, "kale", "--format", "tsv", "-o"),
        ("align", GARDEN, "horticulture.ttl", "--format", "ttl", "-o"),
        ("export", GARDEN, "--format", "kgcl", "-o"),
        ("train", GARDEN, TEXT, "--gold", TEXT, "-o"),
    ],
    ids=lambda command: command[0],
)
def test_a_result_never_replaces_an_ontology_or_a_log(cli, folder, command):
    Path("broken.ttl").write_bytes(Path(GARDEN).read_bytes()[:-20])
    Path("other.ttl.decisions.jsonl").write_text('{"phrase": "kale", "decision": "reject"}\n')
    for victim in (*(shutil.copy(each, ".") for each in SAMPLES), "broken.ttl", "other.ttl.decisions.jsonl"):
        before = Path(victim).read_bytes()
        result = cli(*command, victim)
        assert (result.exit_code, Path(victim).read_bytes()) == (1, before)
        assert "Choose another file" in result.stderr


@pytest.mark.parametrize(
    ("command", "formats"),
    [
        (("suggest", GARDEN, TEXT), ["txt", "json", "tsv"]),
        (("coverage", GARDEN, "--corpus", TEXT), ["txt", "json", "tsv", "md", "html"]),
        (("align", GARDEN, "horticulture.ttl"), ["sssom", "rdf", "owl", "ttl", "json"]),
    ],
)
def test_a_result_replaces_an_earlier_one_and_says_so(cli, folder, command, formats):
    for name in [f"result.{each}" for each in formats] * 2:
        assert f"Saved {name}." in cli(*command, "-o", name).stderr


def test_a_folder_in_place_of_the_ontology(cli, folder):
    assert "texts is a folder" in cli("suggest", "texts", GARDEN).stderr
