"""Strings to unit vectors, each computed once and kept in the cache."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import numpy as np

from ontogap.cache import code_digest, digest
from ontogap.cores import core_count, in_threads
from ontogap.errors import ModelError
from ontogap.graphs import kept_session
from ontogap.matching import minilm
from ontogap.matching.table import Codes, Vectors, VectorTable, codes_of
from ontogap.run import Run

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_FOLDER_VARIABLE = "ONTOGAP_ENCODER_FOLDER"
_MAX_TOKENS = 128
_TOKENS_PER_BATCH, _TOKENS_PER_GPU_BATCH = 384, 2**15
_STRINGS_PER_STEP = 2048
_STRINGS_PER_READ = 2**15


class Encoder:
    """The default model on onnxruntime, or any sentence-transformers `model`, by name or folder.

    The model is loaded only if some string is missing from the cache.
    """

    def __init__(self, run: Run, model: str | None = None) -> None:
        self._run, self._model = run, model
        code = code_digest("graphs.py", *(f"matching/{name}.py" for name in ("encoders", "minilm", "table")))
        self.key = digest(_identity(model), code, f"GPU: {_has_gpu_runtime()}")[:16]
        # Without this, a run that has no cache would encode a phrase again for each step that needs it.
        self._seen: dict[str, bytes] = {}

    def encode(self, strings: Sequence[str], stage: str = "Encoding") -> Vectors:
        """One unit row for each string."""
        if not strings:
            return self.encode([""])[:0]
        if new := sorted(set(strings).difference(self._seen)):
            self._seen.update(zip(new, map(bytes, self._codes(new, stage)), strict=True))
        return VectorTable.of_codes(_stacked([self._seen[string] for string in strings]))[:]

    def table(self, strings: Sequence[str], stage: str = "Encoding") -> VectorTable:
        """The same rows in a quarter of the memory."""
        return VectorTable.of_codes(self._codes(strings or [""], stage)[: len(strings)])

    def _codes(self, strings: Sequence[str], stage: str) -> Codes:
        codes = np.zeros((0, 0), np.uint8)
        for rows, some in self._read_or_encode(strings, stage):
            if not codes.size:  # Only now is the width known.
                codes = np.empty((len(strings), some.shape[1]), np.uint8)
            codes[rows] = some
        return codes

    def _read_or_encode(self, strings: Sequence[str], stage: str) -> Iterator[tuple[list[int], Codes]]:
        kind, cache = f"vector {self.key}", self._run.cache
        missing: list[int] = []
        for start in range(0, len(strings), _STRINGS_PER_READ):
            some = strings[start : start + _STRINGS_PER_READ]
            stored = cache.read(kind, some)
            missing += [row for row, string in enumerate(some, start) if string not in stored]
            if rows := [row for row, string in enumerate(some, start) if string in stored]:
                yield rows, _stacked([stored[strings[row]] for row in rows])
        if not missing:
            return
        missing.sort(key=lambda row: len(strings[row]))
        size = min(_STRINGS_PER_STEP, max(len(missing) // (8 * core_count()), 64))
        steps = [missing[start : start + size] for start in range(0, len(missing), size)]
        encoded = self._encoded([strings[row] for row in rows] for rows in steps)
        for rows, codes in zip(steps, self._run.track(encoded, stage, len(steps)), strict=True):
            cache.write(kind, {strings[row]: bytes(code) for row, code in zip(rows, codes, strict=True)})
            yield rows, codes

    def _encoded(self, steps: Iterator[list[str]]) -> Iterator[Codes]:
        if self._model:
            model = _sentence_transformer(self._model, self.key)
            return (codes_of(model.encode(some, batch_size=128, show_progress_bar=False)) for some in steps)
        default = default_model(self.key)
        return in_threads(lambda some: codes_of(default.encode(some)), steps)


def _stacked(rows: list[bytes]) -> Codes:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


def _identity(model: str | None) -> str:
    name = model or os.environ.get(_FOLDER_VARIABLE) or f"{DEFAULT_MODEL}@{_REVISION}"
    if not Path(name).is_dir():
        return name
    # A folder's model can be trained again in place.
    files = sorted(file for file in Path(name).resolve().rglob("*") if file.is_file())
    return digest(*(f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files))


@cache
def _has_gpu_runtime() -> bool:
    return any(distributions(name="onnxruntime-gpu"))


class DefaultModel:
    """In 8 bits on a processor, and in full precision on a GPU."""

    def __init__(self, folder: str | None, key: str) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(_model_file(folder, "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        on_gpu = _has_gpu_runtime()
        build = minilm.exact_model if on_gpu else minilm.quantised_model
        self._batch_tokens = _TOKENS_PER_GPU_BATCH if on_gpu else _TOKENS_PER_BATCH
        self._session = kept_session(
            key,
            lambda: build(minilm.read_weights(_model_file(folder, "onnx/model.onnx"))),
            on_gpu,
        )

    def encode(self, strings: list[str]) -> Vectors:
        rows, batches = zip(*self.batches(strings), strict=True)
        return np.concatenate(list(map(self.mean_states, batches)))[np.argsort(np.concatenate(rows))]

    def batches(self, strings: list[str]) -> Iterator[tuple[list[int], minilm.Ids]]:
        """Rows of the strings, and their tokens. Each batch has one length, so no padding is computed."""
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(strings)]
        by_length = defaultdict(list)
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        for length, rows in by_length.items():
            size = self._batch_tokens // length
            for some in (rows[start : start + size] for start in range(0, len(rows), size)):
                yield some, np.array([tokens[row] for row in some], np.int64)

    def mean_states(self, ids: minilm.Ids) -> Vectors:
        states: Vectors = self._session.run(None, {"ids": ids})[0]
        return states


@lru_cache(maxsize=1)
def default_model(key: str) -> DefaultModel:
    """The model of an `Encoder` with this key."""
    folder = os.environ.get(_FOLDER_VARIABLE)
    try:
        return DefaultModel(folder, key)
    except Exception as error:  # These libraries share no narrower base class.
        raise ModelError(
            f"The encoder {folder or DEFAULT_MODEL} could not be {'' if folder else 'downloaded or '}"
            f"loaded. Check your connection to huggingface.co, or set {_FOLDER_VARIABLE} to a folder "
            f"that holds tokenizer.json and onnx/model.onnx from {DEFAULT_MODEL}."
        ) from error


def _model_file(folder: str | None, name: str) -> str:
    if folder:
        return str(Path(folder, name))
    import huggingface_hub as hub

    if isinstance(known := hub.try_to_load_from_cache(DEFAULT_MODEL, name, revision=_REVISION), str):
        return known
    # Without a network this fails at once, where the download would retry for half a minute.
    hub.get_hf_file_metadata(hub.hf_hub_url(DEFAULT_MODEL, name, revision=_REVISION))
    return hub.hf_hub_download(DEFAULT_MODEL, name, revision=_REVISION)


@lru_cache(maxsize=1)
def _sentence_transformer(model: str, key: str) -> Any:
    """`key` tells a folder's model from the one that was there before."""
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
