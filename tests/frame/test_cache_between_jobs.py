"""Jobs that share a cache, as a server's do, share nothing else."""

import gc
import weakref

import pytest

import ontogap


@pytest.fixture
def inputs(examples):
    return examples / "garden.ttl", examples / "texts" / "pests.txt"


def test_a_cancelled_job_does_not_cancel_the_next(inputs):
    cancelled = []

    def cancel(stage, done, total):
        if cancelled or stage == "Finding mentions":
            cancelled.append(stage)
            raise TimeoutError

    cache = ontogap.Cache(None)
    with pytest.raises(TimeoutError):
        ontogap.annotate(*inputs, cache=cache, progress=cancel)
    assert ontogap.suggest(*inputs, cache=cache) == ontogap.suggest(*inputs, cache=False)


@pytest.mark.parametrize("job", ["suggest", "coverage", "annotate", "place", "align"])
def test_the_cache_keeps_no_progress_callback(job, inputs, examples):
    def progress(stage, done, total):
        pass

    ontology, text = inputs
    second = {"place": ["flea beetle"], "align": examples / "horticulture.ttl"}.get(job, text)
    cache, callback = ontogap.Cache(None), weakref.ref(progress)
    getattr(ontogap, job)(ontology, second, cache=cache, progress=progress)
    del progress
    gc.collect()
    assert callback() is None
