"""`suggest` on the Gene Ontology with CRAFT: a cold run, the rankers' share of it, and a warm run."""

import os
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.common import DATA, ontogap, show, timed
from ontogap import Cache, suggest
from ontogap.cache import cache_folder

INPUTS = DATA / "ontologies" / "go.obo.gz", DATA / "corpora" / "craft"


class Stopwatch:
    """Follows the progress of a run. The rankers' time is all that follows their start, less encoding."""

    def __init__(self) -> None:
        self.ranking_began = self.encoding = self._began = 0.0
        self.peak_memory = 0

    def __call__(self, stage: str, done: int, total: int) -> None:
        now = time.perf_counter()
        self.peak_memory = max(self.peak_memory, psutil.Process().memory_info().rss)
        if stage == "Ranking":
            self.ranking_began = self.ranking_began or now
        elif stage.startswith("Encoding") and self.ranking_began:
            self.encoding += now - self._began if done else 0
            self._began = now


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        watch = Stopwatch()
        _, cold = timed(lambda: suggest(*INPUTS, cache=Cache(Path(folder)), progress=watch))
        rankers = time.perf_counter() - watch.ranking_began - watch.encoding
        show("cold", seconds=cold, rankers=rankers, share=rankers / cold, gigabytes=watch.peak_memory / 1e9)
        os.environ.setdefault("ONTOGAP_MODELS", str(cache_folder() / "models"))
        os.environ["ONTOGAP_CACHE"] = folder
        _, warm = timed(lambda: ontogap("suggest", *INPUTS))
        show("warm, from the command line", seconds=warm, times_faster=cold / warm)


if __name__ == "__main__":
    main()
