"""Labelled mentions, and how well found ones agree with them."""

import dataclasses
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from ontogap.annotation.agreement import NO_CLASS, jaccard, token_accuracy
from ontogap.annotation.mentions import Found
from ontogap.corpus.model import Corpus, Document
from ontogap.errors import InputError
from ontogap.files import PathLike, read_text
from ontogap.ontology.lookup import resolve_class, short_id
from ontogap.ontology.model import Ontology
from ontogap.tables import read_table, unguard_formula
from ontogap_client.records.mentions import Accuracy

_WORD = re.compile(r"\w+")
_ELLIPSIS = " ... "
"""Between the pieces of a mention that has other words inside it."""
_SLIPS = 0.02
"""Up to this share of rows may misquote their text by a slip. More, and the offsets were miscounted."""


class Labelled(NamedTuple):
    document: str
    start: int
    end: int
    iri: str


class Gold(NamedTuple):
    mentions: set[Labelled]
    warnings: list[str]


def table_of(gold: PathLike | Document) -> Document:
    return gold if isinstance(gold, Document) else Document(os.fspath(gold), read_text(Path(gold)))


def read_gold(table: Document, ontology: Ontology, corpus: Corpus) -> Gold:
    rows = read_table(table.text, table.name, "document", "start", "end", "iri").rows
    if not rows:
        raise InputError(f"{table.name} has no rows below its header. Add one for each labelled mention.")
    texts = dict(corpus.documents)
    by_file_name = _by_file_name(texts)
    iris = {short_id(iri): iri for iri in (*ontology.classes, *ontology.live) if ":" in short_id(iri)}
    iris |= {iri: iri for iri in ontology.classes}
    resolve = cache(lambda reference: resolve_class(ontology, reference))

    mentions, misquoted = set(), []
    for line, cells in rows:
        try:
            name = unguard_formula(cells["document"])
            name = name if name in texts else _document_called(name, by_file_name)
            start, end = _span(cells, name, len(texts[name]))
            mentions.add(Labelled(name, start, end, iris.get(cells["iri"]) or resolve(cells["iri"])))
        except InputError as error:
            raise InputError(f"{table.name}, line {line}: {error}") from error
        quote, there = unguard_formula(cells.get("text", "")), texts[name][start:end]
        if quote and not _is_quoted(there, quote):
            where = f"{table.name}, line {line}: {name}"
            misquoted.append(f'{where} has "{there[:60]}" at {start} to {end}, not "{quote[:60]}".')
    if len(misquoted) > _SLIPS * len(rows):
        raise InputError(f"{misquoted[0]} Count characters from 0, not bytes, and a CRLF line end as two.")
    count = f"The offsets were used wherever the text disagrees ({len(misquoted)} of {len(rows)} rows)."
    return Gold(mentions, [f"{misquoted[0]} {count}"] if misquoted else [])


def accuracy(found: Collection[Labelled], gold: set[Labelled]) -> Accuracy:
    right = len(gold.intersection(found))
    return Accuracy(
        labelled=len(gold),
        found=len(found),
        right=right,
        precision=right / len(found) if found else 0.0,
        recall=right / len(gold),
        f1=2 * right / (len(found) + len(gold)),
    )


def score(
    found: Mapping[str, Sequence[Found]],
    gold: set[Labelled],
    ontology: Ontology,
    corpus: Corpus,
    rejected: Mapping[str, Sequence[Found]] | None = None,
) -> Accuracy:
    """All the figures, on the documents that `gold` names. Second guesses come from `rejected`."""
    texts, names = dict(corpus.documents), sorted({mention.document for mention in gold})

    def words(name: str, start: int, end: int) -> Iterable[tuple[str, int]]:
        return ((name, word.end()) for word in _WORD.finditer(texts[name], start, end))

    def ranked(mentions: Mapping[str, Sequence[Found]]) -> dict[tuple[str, int], dict[str, float]]:
        """Each word's classes, the likeliest first."""
        classes: defaultdict[tuple[str, int], dict[str, float]] = defaultdict(dict)
        for name in names:
            for start, end, iri, confidence, _ in sorted(mentions[name], key=lambda m: -m.confidence):
                for word in words(name, start, end):
                    classes[word].setdefault(iri, confidence)
        return dict(classes)

    labelled = defaultdict(set)
    for name, start, end, iri in sorted(gold):
        for word in words(name, start, end):
            labelled[word].add(iri)
    similarity, chosen = jaccard(ontology), ranked(found)
    tokens = token_accuracy(labelled, {word: [*classes][:1] for word, classes in chosen.items()}, similarity)
    top_two = None
    if rejected is not None:
        others = ranked(rejected)
        pairs = {word: _top_two(chosen.get(word, {}), others.get(word, {})) for word in chosen | others}
        top_two = token_accuracy(labelled, pairs, similarity)
    spans = accuracy([Labelled(name, *mention[:3]) for name in names for mention in found[name]], gold)
    return dataclasses.replace(spans, tokens=tokens, top_two=top_two)


def _top_two(chosen: dict[str, float], rejected: dict[str, float]) -> list[str]:
    """That a word is in no mention is a guess like any other."""
    first = next(iter(chosen), NO_CLASS)
    others = {**rejected, **chosen, NO_CLASS: 1 - chosen.get(first, 0)}
    del others[first]
    return [first, max(others, key=others.__getitem__)]


def _by_file_name(names: Collection[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name in names:
        groups[PureWindowsPath(name).name].append(name)  # A Windows path takes either kind of slash.
    return groups


def _document_called(path: str, by_file_name: dict[str, list[str]]) -> str:
    names = by_file_name.get(PureWindowsPath(path).name, [])
    if len(names) == 1:
        return names[0]
    problem = f"could be any of {len(names)} documents" if names else "is not in the corpus"
    example = (names or next(iter(by_file_name.values())))[0]
    raise InputError(f'"{path}" {problem}. Name documents as annotate does, such as "{example}".')


def _span(cells: dict[str, str], name: str, size: int) -> tuple[int, int]:
    try:
        start, end = (int(cells[column].removesuffix(".0")) for column in ("start", "end"))
    except ValueError as error:
        raise InputError(f'"{cells["start"]}" to "{cells["end"]}" is no span. Give whole numbers.') from error
    if not 0 <= start < end <= size:
        raise InputError(
            f"{start} to {end} is not a span of {name}, which has {size} characters. "
            "Count from 0, and put the end after the start."
        )
    return start, end


def _is_quoted(text: str, quote: str) -> bool:
    text, quote = " ".join(text.split()), " ".join(quote.split())
    first, *others = quote.split(_ELLIPSIS)
    return text == quote or (bool(others) and text.startswith(first) and text.endswith(others[-1]))
