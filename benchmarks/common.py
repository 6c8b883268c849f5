"""What the benchmarks share: where the data is, timing, and peers in environments of their own."""

import os
import subprocess
import sys
import time
import venv
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ontogap.cache import cache_folder, digest

T = TypeVar("T")

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("ONTOGAP_BENCHMARK_DATA") or ROOT.parent / "shared" / "data")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """The result, and the seconds that it took."""
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def ontogap(*arguments: object) -> str:
    """Run the command line in a new process, and return what it printed."""
    command = [sys.executable, "-m", "ontogap", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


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
