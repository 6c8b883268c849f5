import json
import shutil
import threading
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from ontogap.cache import Cache
from ontogap.cores import core_count, in_threads
from ontogap.graphs import session_of
from ontogap.matching import encoders, vectors
from ontogap.matching.encoders import Encoder
from ontogap.matching.table import VectorTable, codes_of, unit
from ontogap.run import Run

STRINGS = [
    "leek",
    "runner bean",
    "a raised bed made of old railway sleepers",
    "kale",
    "leek",
    "NPK 7-7-7",
    "(2S,3R)-2-amino-3-hydroxybutanoic acid",
    "Gemüsegarten 菜园",
    "?",
    "",
    "compost, " * 200,
]


@pytest.fixture(scope="module")
def published():
    """The vectors of the model as its makers exported it."""
    tokenizer = Tokenizer.from_file(encoders._model_file(None, "tokenizer.json"))
    session = session_of(Path(encoders._model_file(None, "onnx/model.onnx")).read_bytes())
    tokenizer.no_padding()
    tokenizer.enable_truncation(128)
    means = []
    for string in STRINGS:
        ids = np.array([tokenizer.encode(string).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        means.append(session.run(None, inputs)[0][0].mean(axis=0))
    return unit(np.array(means))


def test_the_encoder_in_8_bits_stays_close_to_the_published_model(published):
    ours = Encoder(Run.start(False)).encode(STRINGS)
    *usual, longest = (ours * published).sum(axis=1)
    assert min(usual) > 0.985
    assert longest > 0.96
    assert np.abs(ours @ ours.T - published @ published.T).mean() < 0.01


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_the_network_for_a_gpu_is_the_published_model(published, monkeypatch):
    key = Encoder(Run.start(False)).key
    monkeypatch.setattr(encoders, "_has_gpu_runtime", lambda: True)  # Without one, onnxruntime uses the CPU.
    assert (for_gpu := Encoder(Run.start(False)).key) != key
    assert np.allclose(unit(encoders.default_model(for_gpu).encode(STRINGS)), published, atol=5e-4)


def test_a_model_that_is_replaced_in_its_folder_is_loaded_again(tmp_path, monkeypatch):
    folder = tmp_path / "model"
    (folder / "onnx").mkdir(parents=True)
    for name in ("tokenizer.json", "onnx/model.onnx"):
        shutil.copyfile(encoders._model_file(None, name), folder / name)
    monkeypatch.setenv("ONTOGAP_ENCODER_FOLDER", str(folder))
    monkeypatch.setenv("ONTOGAP_MODELS", str(tmp_path / "built"))
    before = Encoder(Run.start(False)).encode(["cat", "dog"])
    settings = json.loads((folder / "tokenizer.json").read_bytes())
    words = settings["model"]["vocab"]
    words["cat"], words["dog"] = words["dog"], words["cat"]
    (folder / "tokenizer.json").write_text(json.dumps(settings))
    assert np.array_equal(Encoder(Run.start(False)).encode(["dog", "cat"]), before)


def test_a_vector_is_the_same_alone_in_a_batch_in_a_table_and_from_the_cache(tmp_path):
    together = Encoder(Run(Cache(tmp_path))).encode(STRINGS)
    assert np.array_equal(together, np.vstack([Encoder(Run(Cache(None))).encode([one]) for one in STRINGS]))
    assert np.array_equal(together, Encoder(Run(Cache(tmp_path))).table(["new", *STRINGS])[1:])
    assert np.allclose(np.linalg.norm(together, axis=1), 1)


def random_vectors(seed, count, width=24):
    """With repeats, so that ties are common."""
    pool = np.random.default_rng(seed).normal(size=(max(1, count * 2 // 3), width)).astype(np.float32)
    return unit(pool[np.arange(count) % len(pool)])


@given(st.integers(0, 99), st.integers(1, 20), st.integers(1, 400))
def test_a_table_keeps_cosines_and_its_own_codes(seed, count, width):
    floats = random_vectors(seed, count, width)
    table = VectorTable.of(floats)
    assert np.allclose(table.cosines(table), table[:] @ table[:].T, atol=1e-5)
    assert np.allclose(table.cosines(table), floats @ floats.T, atol=0.02)
    assert np.array_equal(codes_of(table[:]), table.codes)
    assert np.array_equal(table.part([-1]).cosines(table.part([0])), table.cosines(table)[-1:, :1])


def test_the_largest_codes_do_not_overflow():
    table = VectorTable.of(np.array([[1] * 384, [-1] * 384], np.float32))
    assert np.allclose(table.cosines(table), [[1, -1], [-1, 1]])


@given(st.integers(0, 9), st.integers(0, 60), st.integers(1, 9), st.sampled_from([1, 7, 100]))
def test_the_nearest_are_those_that_sorting_finds(asking, answering, count, size):
    queries, table = random_vectors(1, asking), VectorTable.of(random_vectors(2, answering))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(vectors, "_QUERIES_PER_BLOCK", size)
        patch.setattr(vectors, "_TARGETS_PER_TILE", size)
        rows, cosines = vectors.nearest(queries, table, count)
        _, of_floats = vectors.nearest(queries, table[:], count)
    assert rows.shape == (asking, min(count, answering))
    if rows.size:
        every = table.cosines(VectorTable.of(queries)).T
        assert np.array_equal(rows, np.argsort(-every, kind="stable")[:, :count])
        assert np.array_equal(cosines, np.take_along_axis(every, rows, axis=1))
        assert np.allclose(of_floats, -np.sort(-queries @ table[:].T)[:, :count], atol=1e-6)


def test_threads_give_results_in_order_and_stop_with_their_caller():
    begun, lock = [], threading.Lock()

    def square(number):
        with lock:
            begun.append(number)
        return number * number

    results = in_threads(square, range(10**6))
    assert [next(results) for _ in range(5)] == [0, 1, 4, 9, 16]
    results.close()
    assert len(begun) <= 5 + 2 * core_count()
