"""The work that `suggest` cannot avoid, with nothing around it, on every core, with the models loaded."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import loky
import numpy as np

from benchmarks.common import timed
from ontogap.corpus.parsing import passages_of
from ontogap.corpus.spacy_model import load_model
from ontogap.matching import encoders

CORES = loky.cpu_count()
DIMENSIONS = 384
BLOCK = 2048


def parsing(model: Path, texts: list[str]) -> float:
    """spaCy's tokeniser, tagger and parser."""
    passages = [" ".join(passage.text.split()) for text in texts for passage in passages_of("", text)]
    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    with loky.ProcessPoolExecutor(CORES, env=one_thread) as workers:
        return sum(workers.map(partial(_parse, model), [passages[n::CORES] for n in range(CORES)])) / CORES


def _parse(model: Path, passages: list[str]) -> float:
    docs = load_model(model, entities=False).pipe(passages, disable=["lemmatizer"], batch_size=64)
    return timed(lambda: sum(map(len, docs)))[1]


def encoding(strings: list[str]) -> float:
    """The encoder's session, on batches that are already tokenised."""
    tokenizer, session = encoders._default_model(os.environ.get("ONTOGAP_ENCODER_FOLDER"))
    tokens = [each.ids for each in tokenizer.encode_batch_fast(strings)]
    batches = [np.array([tokens[row] for row in rows]) for rows in encoders._batches_of_equal_length(tokens)]

    def run(ids: np.ndarray) -> None:
        session.run(
            None,
            {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)},
        )

    with ThreadPoolExecutor(CORES) as threads:
        return timed(lambda: list(threads.map(run, batches)))[1]


def products(pairs: int) -> float:
    """That many cosines in single precision, of which none is looked at."""
    left, right = np.random.default_rng(0).random((2, BLOCK, DIMENSIONS), np.float32)
    out = np.empty((BLOCK, BLOCK), np.float32)
    return timed(lambda: [np.matmul(left, right.T, out=out) for _ in range(-(-pairs // BLOCK**2))])[1]
