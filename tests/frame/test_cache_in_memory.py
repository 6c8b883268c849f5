"""What `hold` keeps, and how threads share it."""

import pickle
import threading
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from ontogap.cache import Cache, memory


@pytest.fixture
def cache(monkeypatch):
    monkeypatch.setattr(memory, "EARLIER_BYTES", 1_000_000)
    return Cache(None)


def test_earlier_values_stay_while_they_fit(cache):
    for key in "abcdae":
        cache.hold("kind", key, lambda: bytes(300_000))
    assert [cache.hold("kind", key, lambda: None) is not None for key in "eadcb"] == [True] * 4 + [False]


def test_a_very_large_value_stays_until_the_next_of_its_kind_is_begun(cache):
    cache.hold("kind", "small", lambda: "kept")
    large = weakref.ref(cache.hold("kind", "large", lambda: np.zeros(1_000_000)))
    cache.hold("other kind", "key", lambda: np.zeros(1_000_000))
    assert large() is not None
    assert cache.hold("kind", "next", lambda: large() is None)
    assert cache.hold("kind", "small", lambda: "computed again") == "kept"


def test_an_index_is_not_charged_for_its_ontology_and_goes_with_it(cache):
    def index_of(key):
        ontology = cache.hold("ontology", key, lambda: np.zeros(400_000, np.uint8))
        return cache.hold("index", key, lambda: [ontology])

    ontologies = [weakref.ref(index_of(key)[0]) for key in "abc"]
    assert all(cache.hold("index", key, lambda: None) for key in "abc")
    index_of("d")
    assert [ontology() is not None for ontology in ontologies] == [False, True, True]


@pytest.mark.parametrize("cancelled", [False, True])
def test_threads_compute_a_key_once_and_survive_a_cancelled_one(cache, cancelled):
    begun, release, calls = threading.Event(), threading.Event(), []

    def first():
        begun.set()
        release.wait()
        if cancelled:
            raise InterruptedError
        return "first"

    def later():
        calls.append(1)
        return "later"

    with ThreadPoolExecutor(5) as threads:
        leader = threads.submit(cache.hold, "kind", "key", first)
        begun.wait()
        others = [threads.submit(cache.hold, "kind", "key", later) for _ in range(3)]
        assert threads.submit(cache.hold, "kind", "another key", lambda: "not kept waiting").result()
        release.set()
    assert (leader.exception() is not None, len(calls)) == (cancelled, int(cancelled))
    assert {other.result() for other in others} == {"later" if cancelled else "first"}


def test_the_estimate_of_size_counts_once_what_is_shared():
    shared = np.zeros(200_000)
    stored = pickle.dumps(
        {f"class {n}": (shared, [f"name {n} {m}" for m in range(5)]) for n in range(9000)}, 5
    )
    tracemalloc.start()
    value, (real, _) = pickle.loads(stored), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert memory.rough_size(value, set())[0] == pytest.approx(real, rel=0.2)
