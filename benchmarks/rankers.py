"""`python -m benchmarks.rankers FILE ARGUMENT...` runs the command line, and writes the rankers' seconds.

A moment counts if some thread is in `suggestion/`, where the rankers are fitted, rank and place, unless it is
encoding, parsing or waiting for another thread's result. Stacks are sampled, so stages may overlap.
"""

import sys
import threading
import time
import traceback
from pathlib import Path
from types import FrameType

from ontogap.cli.main import main

OTHER_WORK = ("ontogap/matching/encoders", "ontogap/corpus/mapping")


def is_ranking(frame: FrameType) -> bool:
    files = [each.f_code.co_filename.replace("\\", "/") for each, _ in traceback.walk_stack(frame)]
    if files[0].endswith("ontogap/cache/memory.py") or any(w in file for file in files for w in OTHER_WORK):
        return False
    return any("ontogap/suggestion/" in file for file in files)


def sample(moments: list[float]) -> None:
    while True:
        last = time.perf_counter()
        time.sleep(0.03)
        if any(map(is_ranking, sys._current_frames().values())):
            moments.append(time.perf_counter() - last)


if __name__ == "__main__":
    moments: list[float] = []
    threading.Thread(target=sample, args=(moments,), daemon=True).start()
    main(sys.argv[2:], standalone_mode=False)
    Path(sys.argv[1]).write_text(str(sum(moments)))
