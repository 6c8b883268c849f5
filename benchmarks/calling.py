"""`python -m benchmarks.calling FILE` makes the pickled call twice, and leaves the seconds of each there."""

import pickle
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    file = Path(sys.argv[1])
    name, inputs, options = pickle.loads(file.read_bytes())
    started = time.perf_counter()

    import ontogap
    from ontogap.cache import cache_folder

    cache, seconds = ontogap.Cache(cache_folder()), []
    for _ in range(2):
        getattr(ontogap, name)(*inputs, **options, cache=cache)
        seconds.append(time.perf_counter() - started)
        started = time.perf_counter()
    file.write_bytes(pickle.dumps(seconds))
