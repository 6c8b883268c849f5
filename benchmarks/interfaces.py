"""Each feature's seconds through the command line, the Python API and the server, cold and then warm.

Cold is a new process with an empty cache. Warm is the same call again: in a new process for the command
line, and in the same one otherwise. The server's start is not counted, but its uploads are.
"""

import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.common import DATA, ROOT, ontogap, show, timed
from benchmarks.serving import cold_server, empty_cache
from ontogap.cache import Cache, cache_folder


class Case(NamedTuple):
    ontology: Path
    corpus: Path
    labels: list[str]
    parent: str


class Feature(NamedTuple):
    name: str
    command: list[object]
    inputs: list[object]
    api_options: dict[str, Any]


CASES = {
    "example": Case(
        ROOT / "examples/garden.ttl", ROOT / "examples/texts", ["sea kale", "walking onion"], "crop"
    ),
    "middling": Case(
        DATA / "gaps/cl/ontology.ttl.gz",
        DATA / "corpora/genetics",
        ["whisker follicle keratinocyte", "tail tip fibroblast"],
        "cell",
    ),
}


def features(case: Case, scratch: Path) -> Iterator[Feature]:
    ontology, corpus = case.ontology, case.corpus
    labels, table = scratch / "labels.txt", scratch / "accepted.tsv"
    labels.write_text("\n".join(case.labels))
    table.write_text("label\tparent\tdecision\n" + "".join(f"{x}\t{case.parent}\tyes\n" for x in case.labels))
    yield Feature("suggest", [ontology, corpus], [ontology, corpus], {})
    yield Feature("coverage", [ontology, "--corpus", corpus], [ontology, corpus], {})
    yield Feature("annotate", [ontology, corpus], [ontology, corpus], {})
    yield Feature("place", [ontology, "--labels", labels], [ontology, case.labels], {})
    yield Feature("apply", [ontology, table, "--dry-run"], [ontology, table], {"dry_run": True})


def twice(work: Callable[[], object]) -> tuple[float, float]:
    return timed(work)[1], timed(work)[1]


def through_command_line(feature: Feature) -> tuple[float, float]:
    with empty_cache():
        return twice(lambda: ontogap(feature.name, *feature.command))


def through_python(feature: Feature) -> tuple[float, float]:
    with empty_cache(), ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_call_twice, feature).result()


def _call_twice(feature: Feature) -> tuple[float, float]:
    cache = Cache(cache_folder())

    def call() -> object:
        function = getattr(import_module(f"ontogap.api.{feature.name}"), feature.name)
        return function(*feature.inputs, **feature.api_options, cache=cache)

    return twice(call)


def through_server(feature: Feature) -> tuple[float, float]:
    with cold_server() as client:
        return twice(lambda: getattr(client, feature.name)(*feature.inputs))


def main(*names: str) -> None:
    interfaces = {"command line": through_command_line, "Python": through_python, "server": through_server}
    for name in names or CASES:
        with tempfile.TemporaryDirectory() as scratch:
            for feature in features(CASES[name], Path(scratch)):
                for interface, through in interfaces.items():
                    cold, warm = through(feature)
                    show(f"{name}: {feature.name}, {interface}", cold=cold, warm=warm)
