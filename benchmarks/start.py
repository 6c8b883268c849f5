"""`ontogap --help` beside a bare Python start, as medians of runs that take turns."""

import subprocess
import sys
from functools import partial
from statistics import median

from benchmarks.common import ONTOGAP, ontogap, show, timed

REPEATS = 21


def seconds(*command: str) -> float:
    return timed(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL))[1]


if __name__ == "__main__":
    turns = [(seconds(sys.executable, "-c", ""), seconds(*ONTOGAP, "--help")) for _ in range(REPEATS)]
    bare, ours = map(median, zip(*turns, strict=True))
    show("a bare Python start", seconds=bare)
    show("ontogap --help", seconds=ours, gigabytes=ontogap("--help").gigabytes, times=ours / bare, most=15)
