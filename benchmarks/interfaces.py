"""Every command through every interface that has it: seconds cold and warm, and peak memory.

python -m benchmarks [CASE...] [COMMAND...] [INTERFACE...]

Name any of each to run only those. The cases are example, middling and large (not run by default), and the
interfaces cli, python, server and plugin. `train` needs the torch extra.

Cold is a new process with an empty cache. Warm is the same call again: in a new process for the command
line, and in the same one otherwise. The server's uploads count, and its start is under `serve`.
The plugin's requests are those that it makes of the server, with the ontology as an editor's snapshot.
"""

import pickle
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.common import CRAFT, DATA, EXAMPLE, GO, ROOT, Cost, measured, ontogap, show, timed, watched
from benchmarks.recheck import entities
from benchmarks.review import Page
from benchmarks.serving import cold_server, empty_cache, running
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run
from ontogap_client import Client
from ontogap_client.snapshot import Snapshot

Figures = dict[str, float]

INTERFACES = {
    "suggest": ("cli", "python", "server", "plugin"),
    "review": ("cli",),
    "decide": ("cli", "python"),
    "apply": ("cli", "python", "server"),
    "confirm": ("cli", "python"),
    "withdraw": ("cli", "python"),
    "export": ("cli", "python"),
    "place": ("cli", "python", "server"),
    "coverage": ("cli", "python", "server", "plugin"),
    "annotate": ("cli", "python", "server"),
    "train": ("cli", "python"),
    "align": ("cli", "python", "server"),
    "serve": ("cli",),
}
PLUGIN_OPTIONS = {"suggest": {"top": 200}, "coverage": {}}


class Case(NamedTuple):
    ontology: Path
    corpus: Path
    labels: list[str]
    parent: str
    to_align: tuple[Path, Path]
    to_learn: Path
    """A corpus with enough mentions to train on."""


CASES = {
    "example": Case(
        *EXAMPLE,
        ["sea kale", "walking onion"],
        "crop",
        (EXAMPLE[0], ROOT / "examples/horticulture.ttl"),
        EXAMPLE[1],
    ),
    "middling": Case(
        DATA / "gaps/cl/ontology.ttl.gz",
        DATA / "corpora/genetics",
        ["whisker follicle keratinocyte", "tail tip fibroblast"],
        "cell",
        (DATA / "alignment/anatomy/mouse.owl", DATA / "alignment/anatomy/human.owl"),
        CRAFT / "check",
    ),
    "large": Case(
        GO,
        CRAFT,
        ["whisker follicle morphogenesis", "tail tip regeneration"],
        "developmental process",
        (DATA / "ontologies/mondo.obo.gz", DATA / "ontologies/doid.obo.gz"),
        CRAFT,
    ),
}


class Call(NamedTuple):
    arguments: list[object]
    """For the command line."""
    inputs: list[object]
    """For the Python API and the client."""
    options: dict[str, Any]
    """For the Python API."""


class Files:
    """What the commands are given. It is made when first needed, untimed and with the user's own cache."""

    def __init__(self, case: Case, scratch: Path) -> None:
        self.case, self.scratch = case, scratch

    @cached_property
    def with_candidates(self) -> Path:
        file = self.scratch / self.case.ontology.name
        ontogap("suggest", self.case.ontology, self.case.corpus, "--top", 25, "--write", file)
        return file

    @cached_property
    def gold(self) -> Path:
        """Our own mentions, which take as long to learn as any."""
        ontogap("annotate", self.case.ontology, self.case.to_learn, "-o", self.scratch / "gold.tsv")
        return self.scratch / "gold.tsv"

    def written(self, name: str, lines: list[str]) -> Path:
        (self.scratch / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return self.scratch / name

    def call(self, command: str) -> Call:
        ontology, corpus, labels, parent, to_align, to_learn = self.case
        table = self.written("a.tsv", ["label\tparent\tdecision", *(f"{x}\t{parent}\tyes" for x in labels)])
        match command:
            case "decide":
                log = self.written("decisions.jsonl", [])
                arguments = [ontology, "--accept", labels[0], "--decisions", log]
                return Call(arguments, [ontology], {"accept": labels[:1], "decisions": log})
            case "apply":
                return Call([ontology, table, "--dry-run"], [ontology, table], {"dry_run": True})
            case "confirm" | "withdraw":
                file = self.with_candidates
                return Call([file, "--all", "--dry-run"], [file], {"dry_run": True})
            case "export":
                return Call([ontology, table], [ontology, table], {})
            case "place":
                return Call(
                    [ontology, "--labels", self.written("labels.txt", labels)], [ontology, labels], {}
                )
            case "coverage":
                return Call([ontology, "--corpus", corpus], [ontology, corpus], {})
            case "train":
                model = self.scratch / "trained.model"
                arguments = [ontology, to_learn, "--gold", self.gold, "-o", model]
                return Call(arguments, [ontology, to_learn], {"gold": self.gold, "output": model})
            case "align":
                return Call([*to_align], [*to_align], {})
        return Call([ontology, corpus], [ontology, corpus], {})


def cold_and_warm(cold: Cost, warm: Cost) -> Figures:
    return {"cold": cold.seconds, "warm": warm.seconds, "gigabytes": max(cold.gigabytes, warm.gigabytes)}


def through_command_line(command: str, files: Files) -> Figures:
    if command in LASTING:
        return LASTING[command](files)
    arguments = files.call(command).arguments
    with empty_cache():
        return cold_and_warm(ontogap(command, *arguments), ontogap(command, *arguments))


def serve(files: Files) -> Figures:
    """Until it answers."""

    def start() -> Cost:
        with running("serve", "--port", 0) as server, watched(server.pid) as cost:
            server.stdout.readline()
            Client().status()
        return cost

    with empty_cache():
        return cold_and_warm(start(), start())


def review(files: Files) -> Figures:
    """Until the page has its first ranking; and then, warm, each step of a review."""
    with empty_cache(), tempfile.TemporaryDirectory() as folder:
        arguments = (
            shutil.copyfile(files.case.ontology, Path(folder, files.case.ontology.name)),
            files.case.corpus,
        )
        costs, steps = [], {}
        for is_warm in (False, True):
            with running("review", *arguments, "--no-browser") as server:
                with watched(server.pid) as cost:
                    page = Page(server.stdout.readline())
                    page.rank()
                costs.append(cost)
                steps = page.review() if is_warm else {}
        return cold_and_warm(*costs) | steps


LASTING = {"serve": serve, "review": review}


def through_python(command: str, files: Files) -> Figures:
    call, file = files.call(command), files.scratch / "call.pickle"
    file.write_bytes(pickle.dumps((command, call.inputs, call.options)))
    with empty_cache():
        cost = measured(sys.executable, "-m", "benchmarks.calling", file)
    cold, warm = pickle.loads(file.read_bytes())
    return {"cold": cold, "warm": warm, "gigabytes": cost.gigabytes}


def through_server(command: str, files: Files) -> Figures:
    return _requested_twice(command, *files.call(command).inputs)


def through_plugin(command: str, files: Files) -> Figures:
    snapshot = Snapshot(entities(load_ontology(files.case.ontology, Run.start())))
    return _requested_twice(command, snapshot, files.case.corpus, **PLUGIN_OPTIONS[command])


def _requested_twice(command: str, *inputs: object, **options: object) -> Figures:
    with cold_server() as (client, pid), watched(pid) as cost:
        cold, warm = (timed(lambda: getattr(client, command)(*inputs, **options))[1] for _ in range(2))
    return {"cold": cold, "warm": warm, "gigabytes": cost.gigabytes}


THROUGH: dict[str, Callable[[str, Files], Figures]] = {
    "cli": through_command_line,
    "python": through_python,
    "server": through_server,
    "plugin": through_plugin,
}


def main(*names: str) -> None:
    known = [*CASES, *INTERFACES, *THROUGH]
    if unknown := [name for name in names if name not in known]:
        raise SystemExit(f"There is no part {unknown[0]}. Choose among: {', '.join(known)}.")
    cases, commands, interfaces = ([n for n in group if n in names] for group in (CASES, INTERFACES, THROUGH))
    commands = commands or list(INTERFACES)
    if "train" in commands and not find_spec("torch"):
        print("train is left out, since it needs the torch extra.")
        commands.remove("train")
    for case in cases or ("example", "middling"):
        with tempfile.TemporaryDirectory() as scratch:
            files = Files(CASES[case], Path(scratch))
            for command in commands:
                for interface in INTERFACES[command]:
                    if interface in (interfaces or THROUGH):
                        show(f"{case}: {command}, {interface}", **THROUGH[interface](command, files))
