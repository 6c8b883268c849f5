"""The map over a corpus: work on each text, in parallel, cached by its content, and in bounded memory.

Batches of texts pass through up to two steps, parsing and the caller's work. Each step looks in the cache
and submits what is missing some way ahead of where its results are collected, which keeps the workers busy.
"""

import pickle
import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar

from ontogap.cache import code_digest, digest
from ontogap.corpus.cluster import Cluster
from ontogap.corpus.parsing import Parsed, Passage, joined, parse_passages, parser_identity, passages_of
from ontogap.corpus.spacy_model import model_digest, model_folder, own_model_folder
from ontogap.corpus.workers import Workers
from ontogap.run import Run

T = TypeVar("T")
Rows = dict[str, bytes]
"""Packed results, by the digest of the text that each is about. Only their last user unpacks them."""

_READING = "Reading the texts"
_BATCH_CHARACTERS = 120_000
_TASK_CHARACTERS = 30_000
_PARSED_PER_SECOND = 150_000
_WORKED_PER_SECOND = 1_000_000


def map_texts(kind: str, work: Callable[[str], T], texts: Sequence[str], run: Run, stage: str) -> Iterator[T]:
    """`work(text)` for each text, in order. `kind` names the work in the cache, with a digest of its code.

    `work` may run in another process, so it must be a module's own function, or a small `partial` of one.
    """
    kind = _kind(kind)
    with _Map(texts, run, stage) as steps:
        yield from _results(steps.work(kind, work, steps.tracked(steps.batches(kind))))


def map_parsed(
    kind: str, work: Callable[[str, Parsed], T], texts: Sequence[str], run: Run, stage: str = _READING
) -> Iterator[T]:
    """The same for `work(text, parsed)`."""
    kind = _kind(kind, parser_identity(False))
    with _Map(texts, run, stage) as steps:
        yield from _results(steps.work(kind, work, steps.parse(steps.batches(kind), entities=False)))


def parse_texts(
    texts: Sequence[str], run: Run, entities: bool = False, stage: str = _READING
) -> Iterator[Parsed]:
    """One record for each text, in order. Finding `entities` doubles the time."""
    with _Map(texts, run, stage) as steps:
        for batch in steps.parse(steps.batches(None), entities):
            yield from (_unpacked(batch.parses[key]) for key in batch.keys)


@dataclass
class _Batch:
    keys: list[str]
    size: int
    results: Rows
    missing: dict[str, str]
    """The texts that have no result yet."""
    parses: Rows = field(default_factory=dict)


class _Map(ExitStack):
    def __init__(self, texts: Sequence[str], run: Run, stage: str) -> None:
        super().__init__()
        self._texts, self._run, self._stage = texts, run, stage
        self._done, self._total = 0, sum(map(len, texts))
        seconds = self._total / _PARSED_PER_SECOND
        self._workers = Cluster(run.scheduler) if run.scheduler else Workers(seconds)
        self.push(self._workers)

    @cached_property
    def _model(self) -> str:
        return model_digest(model_folder(self._run))

    def batches(self, kind: str | None) -> Iterator[_Batch]:
        for texts in _grouped(self._texts, len, _BATCH_CHARACTERS):
            keys = list(map(digest, texts))
            results = self._run.cache.read(kind, keys) if kind else {}
            missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in results}
            yield _Batch(keys, sum(map(len, texts)), results, missing)

    def tracked(self, batches: Iterable[_Batch]) -> Iterator[_Batch]:
        for batch in batches:
            yield batch
            self._report(self._done + batch.size)

    def parse(self, batches: Iterable[_Batch], entities: bool) -> Iterator[_Batch]:
        """The batches, each with the parses of its missing texts. A long text is shared among the workers."""
        kind = _kind("parse", parser_identity(entities))

        def submit(batch: _Batch) -> list[Callable[[], Rows]]:
            batch.parses = self._run.cache.read(kind, list(batch.missing)) if batch.missing else {}
            texts = ((key, text) for key, text in batch.missing.items() if key not in batch.parses)
            passages = (passage for key, text in texts for passage in passages_of(key, text))
            return [
                self._workers.submit(
                    partial(_parse, self._model, entities, task),
                    sum(map(_length, task)) / _PARSED_PER_SECOND,
                )
                for task in _grouped(passages, _length, _TASK_CHARACTERS)
            ]

        self._report(0)
        for batch, tasks in self._ahead(submit, batches):
            start, parts = self._done, defaultdict(list)
            for number, result in enumerate(tasks):
                self._report(start + batch.size * number // len(tasks))
                for key, part in result().items():
                    parts[key].append(part)
            parsed = {key: _joined(rows) for key, rows in parts.items()}
            self._run.cache.write(kind, parsed)
            batch.parses |= parsed
            self._report(start + batch.size)
            yield batch

    def work(self, kind: str, work: Callable[..., Any], batches: Iterable[_Batch]) -> Iterator[_Batch]:
        """The batches, each with all its results."""

        def submit(batch: _Batch) -> Callable[[], Rows]:
            if not batch.missing:
                return dict
            seconds = sum(map(len, batch.missing.values())) / _WORKED_PER_SECOND
            return self._workers.submit(partial(_work, work, batch.missing, batch.parses), seconds)

        for batch, result in self._ahead(submit, batches):
            results = result()
            self._run.cache.write(kind, results)
            batch.results |= results
            yield batch

    def _ahead(self, submit: Callable[[_Batch], T], batches: Iterable[_Batch]) -> Iterator[tuple[_Batch, T]]:
        """Each batch with `submit(batch)`, once enough of the following ones are submitted too."""
        window: deque[tuple[_Batch, T]] = deque()
        size = 0
        for batch in batches:
            window.append((batch, submit(batch)))
            size += batch.size
            while size - window[0][0].size > 2 * self._workers.count * _BATCH_CHARACTERS:
                size -= window[0][0].size
                yield window.popleft()
        while window:
            yield window.popleft()

    def _report(self, done: int) -> None:
        self._done = done
        if self._total:
            steps = self._total // _TASK_CHARACTERS + 1
            self._run.progress(self._stage, steps * done // self._total, steps)


def _kind(name: str, *identities: str) -> str:
    return f"{name} {digest(code_digest('corpus/mapping.py'), *identities)[:16]}"


def _grouped(items: Iterable[T], size_of: Callable[[T], int], limit: int) -> Iterator[list[T]]:
    group, size = [], 0
    for item in items:
        group.append(item)
        size += size_of(item)
        if size >= limit:
            yield group
            group, size = [], 0
    if group:
        yield group


def _length(passage: Passage) -> int:
    return len(passage.text)


def _results(batches: Iterable[_Batch]) -> Iterator[Any]:
    return (_unpacked(batch.results[key]) for batch in batches for key in batch.keys)


def _packed(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value, pickle.HIGHEST_PROTOCOL), 1)


def _unpacked(row: bytes) -> Any:
    return pickle.loads(zlib.decompress(row))


def _joined(parts: list[bytes]) -> bytes:
    return parts[0] if len(parts) == 1 else _packed(joined(map(_unpacked, parts)))


def _parse(model: str, entities: bool, passages: list[Passage]) -> Rows:
    parses = parse_passages(own_model_folder(model), entities, passages)
    return {key: _packed(parsed) for key, parsed in parses.items()}


def _work(work: Callable[..., Any], texts: dict[str, str], parses: Rows) -> Rows:
    return {
        key: _packed(work(text, _unpacked(parses[key])) if parses else work(text))
        for key, text in texts.items()
    }
