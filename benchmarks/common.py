"""What the benchmarks share: where the data is, time and memory, and peers in environments of their own."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import venv
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import psutil

from ontogap.cache import cache_folder, digest

T = TypeVar("T")

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("ONTOGAP_BENCHMARK_DATA") or ROOT.parent / "shared" / "data")
GO, CRAFT = DATA / "ontologies/go.obo.gz", DATA / "corpora/craft"
EXAMPLE = ROOT / "examples/garden.ttl", ROOT / "examples/texts"
ONTOGAP = sys.executable, "-m", "ontogap"

# An installed package is compiled, and so are the peers after their first run. No timing should include that.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
for package in ("server", "client"):
    compileall.compile_dir(ROOT / package, quiet=2)


@dataclass
class Cost:
    seconds: float = 0.0
    gigabytes: float = 0.0
    """The peak of the resident memory of a process and all its descendants. Shared pages count in each."""


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """The result, and the seconds that it took."""
    started = time.perf_counter()
    return work(), time.perf_counter() - started


@contextmanager
def watched(pid: int) -> Iterator[Cost]:
    """The time spent inside, and the memory of that process meanwhile, sampled 50 times a second."""
    cost, ended, root = Cost(), threading.Event(), psutil.Process(pid)

    def sample() -> None:
        turn, tree = 0, [root]
        while True:
            with suppress(psutil.Error):
                if turn % 10 == 0:  # Finding descendants costs far more than reading their sizes.
                    tree = [root, *root.children(recursive=True)]
                cost.gigabytes = max(cost.gigabytes, sum(each.memory_info().rss for each in tree) / 1e9)
            turn += 1
            if ended.wait(0.02):
                return

    sampler, started = threading.Thread(target=sample), time.perf_counter()
    sampler.start()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - started
        ended.set()
        sampler.join()


def measured(*command: object) -> Cost:
    """Run a command to its end. What it prints is shown only if it fails."""
    arguments = list(map(str, command))
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with process, watched(process.pid) as cost:
        errors = process.communicate()[1]
    if process.returncode:
        raise RuntimeError(f"{' '.join(arguments)} failed:\n{errors.decode(errors='replace')}")
    return cost


def ontogap(*arguments: object) -> Cost:
    return measured(*ONTOGAP, *arguments)


def run_peer(script: str, requirements: Sequence[str], job: object) -> tuple[Any, Cost]:
    """Run `peers/SCRIPT JOB RESULT` in its own environment. Both are JSON files."""
    python = peer_python(*requirements)
    with tempfile.TemporaryDirectory() as scratch:
        job_file, result_file = Path(scratch, "job.json"), Path(scratch, "result.json")
        job_file.write_text(json.dumps(job), encoding="utf-8")
        cost = measured(python, ROOT / "benchmarks/peers" / script, job_file, result_file)
        return json.loads(result_file.read_text(encoding="utf-8")), cost


def peer_python(*requirements: str) -> Path:
    """The interpreter of an environment that holds just these requirements. It is built once."""
    folder = cache_folder() / "peers" / digest(*requirements)[:12]
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (folder / "ready").exists():
        venv.create(folder, clear=True, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *requirements], check=True)
        (folder / "ready").touch()
    return python


def show(name: str, **figures: object) -> None:
    cells = (
        f"{key}={value:.3f}" if isinstance(value, float) else f"{key}={value}"
        for key, value in figures.items()
    )
    print(f"{name:44}", *cells, flush=True)


def chosen(names: Sequence[str], parts: Mapping[str, T], default: Sequence[str] = ()) -> list[T]:
    if unknown := [name for name in names if name not in parts]:
        raise SystemExit(f"There is no part {unknown[0]}. Choose among: {', '.join(parts)}.")
    return [parts[name] for name in names or default or parts]
