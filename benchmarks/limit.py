"""The work that `suggest` cannot avoid, with nothing around it, on every core, with the models loaded."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import loky
import numpy as np

from benchmarks.common import timed
from ontogap.cores import core_count
from ontogap.corpus.parsing import passages_of
from ontogap.corpus.spacy_model import load_model
from ontogap.matching.encoders import Encoder, default_model
from ontogap.matching.table import VectorTable
from ontogap.run import Run

CORES = core_count()
DIMENSIONS = 384
TILE = 2048, 512


def parsing(model: Path, texts: list[str]) -> float:
    """spaCy's tokeniser, tagger and parser."""
    passages = [" ".join(passage.text.split()) for text in texts for passage in passages_of("", text)]
    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    with loky.ProcessPoolExecutor(CORES, env=one_thread) as workers:
        return sum(workers.map(partial(_parse, model), [passages[n::CORES] for n in range(CORES)])) / CORES


def _parse(model: Path, passages: list[str]) -> float:
    docs = load_model(model, entities=False).pipe(passages, disable=["lemmatizer"], batch_size=12)
    return timed(lambda: sum(map(len, docs)))[1]


def encoding(strings: list[str]) -> float:
    """The encoder's session, on batches that are already tokenised."""
    model = default_model(Encoder(Run.start()).key)
    batches = [ids for _, ids in model.batches(strings)]
    with ThreadPoolExecutor(CORES) as threads:
        return timed(lambda: sum(threads.map(lambda ids: len(model.mean_states(ids)), batches)))[1]


def products(pairs: int) -> float:
    """That many cosines in 8 bits, of which none is looked at."""
    chance = np.random.default_rng(0)
    names, phrases = (VectorTable.of(chance.normal(size=(rows, DIMENSIONS))) for rows in TILE)
    tiles = range(-(-pairs // (len(names) * len(phrases))))
    names.cosines(phrases)
    with ThreadPoolExecutor(CORES) as threads:
        return timed(lambda: sum(threads.map(lambda _: len(names.cosines(phrases)), tiles)))[1]
