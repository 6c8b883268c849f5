"""Strings to unit vectors, each computed once and kept in the cache."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontogap.cache import digest
from ontogap.errors import ModelError
from ontogap.run import Run

Vectors = NDArray[np.float32]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_FOLDER_VARIABLE = "ONTOGAP_ENCODER_FOLDER"
_MAX_TOKENS = 128
_TOKENS_PER_BATCH = 512
_STRINGS_PER_STEP = 2048


class Encoder:
    """The default model on onnxruntime, or any sentence-transformers `model`, by name or folder.

    The model is loaded only if some string is missing from the cache.
    """

    def __init__(self, run: Run, model: str | None = None) -> None:
        self._run, self._model = run, model
        self.key = digest(_identity(model), "mean of float16")[:16]
        # Without this, a run that has no cache would encode a string again for each step that needs it.
        self._seen: dict[str, bytes] = {}

    def encode(self, strings: Sequence[str], stage: str = "Encoding") -> Vectors:
        """One unit row for each string."""
        kind, seen = f"vector {self.key}", self._seen
        seen |= self._run.cache.read(kind, sorted(set(strings).difference(seen)))
        missing = sorted(set(strings).difference(seen), key=lambda string: (len(string), string))
        starts = range(0, len(missing), _STRINGS_PER_STEP)
        for start in self._run.track(starts, stage, len(starts)):
            some = missing[start : start + _STRINGS_PER_STEP]
            vectors = _encode_with(self._model, some) if self._model else _encode_default(some)
            # Half precision halves the cache. A cold run uses the rounded rows too, so that both agree.
            rows = {s: row.tobytes() for s, row in zip(some, vectors.astype(np.float16), strict=True)}
            self._run.cache.write(kind, rows)
            seen |= rows
        if not strings:
            return self.encode([""])[:0]
        rounded = np.frombuffer(b"".join(map(seen.__getitem__, strings)), np.float16)
        return rounded.reshape(len(strings), -1).astype(np.float32)


def unit(vectors: Vectors) -> Vectors:
    """The rows at length one. A row of zeros stays as it is."""
    lengths: Vectors = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, np.float32(1e-12)), np.float32)


def _identity(model: str | None) -> str:
    name = model or os.environ.get(_FOLDER_VARIABLE) or f"{DEFAULT_MODEL}@{_REVISION}"
    if not Path(name).is_dir():
        return name
    # A folder's model can be trained again in place.
    files = sorted(file for file in Path(name).resolve().rglob("*") if file.is_file())
    return digest(*(f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files))


def _encode_default(strings: list[str]) -> Vectors:
    tokenizer, session = _default_model(os.environ.get(_FOLDER_VARIABLE))
    tokens = [encoding.ids for encoding in tokenizer.encode_batch_fast(strings)]

    def mean_state(batch: list[int]) -> Vectors:
        ids = np.array([tokens[row] for row in batch], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states: Vectors = session.run(None, inputs)[0].mean(axis=1)
        return states

    batches = list(_batches_of_equal_length(tokens))
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        vectors = np.concatenate(list(threads.map(mean_state, batches)))
    return unit(vectors[np.argsort(np.concatenate(batches))])


def _batches_of_equal_length(tokens: list[list[int]]) -> Iterator[list[int]]:
    """No padding is computed, and no string's vector depends on its neighbours."""
    by_length = defaultdict(list)
    for row, ids in enumerate(tokens):
        by_length[len(ids)].append(row)
    for length, rows in by_length.items():
        size = _TOKENS_PER_BATCH // length
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


@cache
def _default_model(folder: str | None) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A batch for each core is faster than all cores on each batch.
    try:
        tokenizer = Tokenizer.from_file(_model_file(folder, "tokenizer.json"))
        weights = _model_file(folder, "onnx/model.onnx")
        session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # These libraries share no narrower base class.
        raise ModelError(
            f"The encoder {folder or DEFAULT_MODEL} could not be {'loaded' if folder else 'downloaded'}. "
            f"Check your connection to huggingface.co, or set {_FOLDER_VARIABLE} to a folder that holds "
            f"tokenizer.json and onnx/model.onnx from {DEFAULT_MODEL}."
        ) from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    return tokenizer, session


def _model_file(folder: str | None, name: str) -> str:
    if folder:
        return str(Path(folder, name))
    import huggingface_hub as hub

    if isinstance(known := hub.try_to_load_from_cache(DEFAULT_MODEL, name, revision=_REVISION), str):
        return known
    # Without a network this fails at once, where the download would retry for half a minute.
    hub.get_hf_file_metadata(hub.hf_hub_url(DEFAULT_MODEL, name, revision=_REVISION))
    return hub.hf_hub_download(DEFAULT_MODEL, name, revision=_REVISION)


def _encode_with(model: str, strings: list[str]) -> Vectors:
    vectors = _sentence_transformer(model).encode(strings, batch_size=128, show_progress_bar=False)
    return unit(np.asarray(vectors, np.float32))


@lru_cache(maxsize=1)
def _sentence_transformer(model: str) -> Any:
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise ModelError(
            f'The encoder {model} needs the torch extra. In ontogap\'s folder, run: pip install ".[torch]"'
        ) from error
    # Local files come first, so that a model which is already there opens no connection.
    for local in (True, False):
        try:
            return SentenceTransformer(model, local_files_only=local)
        except Exception as error:
            failure = error
    raise ModelError(
        f"The encoder {model} could not be downloaded or loaded. Check its name and your connection to "
        "huggingface.co, or give the folder of a sentence-transformers model."
    ) from failure
