"""An ontology's names as vectors, and the targets nearest to a query."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ontogap.cache import code_digest
from ontogap.cores import in_threads
from ontogap.matching.encoders import Encoder
from ontogap.matching.name_words import name_words
from ontogap.matching.table import Rows, Vectors, VectorTable
from ontogap.matching.word_rows import is_new
from ontogap.ontology.model import Ontology
from ontogap.run import Run

_QUERIES_PER_BLOCK = 256
_TARGETS_PER_TILE = 4096


def name_vectors(ontology: Ontology, encoder: Encoder, run: Run) -> VectorTable:
    """In the order of `name_words`."""
    key = f"{ontology.digest} {encoder.key} {code_digest('matching/name_words.py')}"
    return run.cache.remember(
        "name vectors", key, lambda: encoder.table(name_words(ontology, run).texts, "Encoding names")
    )


def label_vectors(ontology: Ontology, encoder: Encoder, run: Run) -> tuple[list[str], VectorTable]:
    """Each named class, and the vector of its preferred label."""
    names = name_words(ontology, run)
    rows = np.flatnonzero(is_new(names.owners))
    return [names.iris[row] for row in rows.tolist()], name_vectors(ontology, encoder, run).part(rows)


def nearest(
    queries: Vectors, targets: Vectors | VectorTable, count: int, tick: Callable[[], None] = lambda: None
) -> tuple[Rows, Vectors]:
    """For each query, the rows of its `count` nearest targets and their cosines, nearest first.

    A tie goes to the earlier target. `tick` is called for each block, so that a long search can be cancelled.
    """
    count = min(count, len(targets))
    rows, cosines = np.empty((len(queries), count), np.intp), np.empty((len(queries), count), np.float32)
    blocks = [
        slice(at, at + _QUERIES_PER_BLOCK) for at in range(0, count and len(queries), _QUERIES_PER_BLOCK)
    ]
    search, parts = partial(_nearest_to_block, targets, count), (queries[block] for block in blocks)
    # numpy spreads a product of floats over the cores by itself.
    found = in_threads(search, parts) if isinstance(targets, VectorTable) else map(search, parts)
    for block, best in zip(blocks, found, strict=True):
        tick()
        rows[block], cosines[block] = best
    return rows, cosines


def _nearest_to_block(targets: Vectors | VectorTable, count: int, queries: Vectors) -> tuple[Rows, Vectors]:
    """Each query has a floor that `count` targets are known to reach, so that few cosines are sorted."""
    cosines_with = _product_with(targets, queries)
    # The best cosine that each query has in each of several groups of targets.
    groups = min(2 * count, len(targets))
    maxima = np.full((groups, len(queries)), -np.inf, np.float32)
    cells, values = [], []
    for start in range(0, len(targets), size := max(_TARGETS_PER_TILE, groups)):
        tile = cosines_with(slice(start, start + size))
        whole = tile[: len(tile) // groups * groups].reshape(-1, *maxima.shape)
        np.maximum(maxima, whole.max(axis=0, initial=-np.inf), out=maxima)
        floors = np.partition(maxima, groups - count, axis=0)[groups - count]
        reached = np.flatnonzero(tile >= floors)
        cells.append(reached + start * len(queries))
        values.append(tile.ravel()[reached])
    (target, query), value = np.divmod(np.concatenate(cells), len(queries)), np.concatenate(values)
    kept = np.flatnonzero(value >= floors[query])
    order = kept[np.lexsort((-value[kept], query[kept]))]
    best = order[np.searchsorted(query[order], np.arange(len(queries)))[:, None] + np.arange(count)]
    return target[best], value[best]


def _product_with(targets: Vectors | VectorTable, queries: Vectors) -> Callable[[slice], Vectors]:
    """From some of the targets to their cosines, with a column for each query."""
    if isinstance(targets, VectorTable):
        coded = VectorTable.of(queries)
        return lambda some: targets.part(some).cosines(coded)
    return lambda some: targets[some] @ queries.T
