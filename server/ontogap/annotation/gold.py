"""Labelled mentions, and how well found ones agree with them."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from pathlib import PureWindowsPath
from typing import NamedTuple

from ontogap.corpus.model import Corpus, Document
from ontogap.errors import InputError
from ontogap.ontology.lookup import resolve_class, short_id
from ontogap.ontology.model import Ontology
from ontogap.tables import read_table, unguard_formula
from ontogap_client.records.mentions import Accuracy

_ELLIPSIS = " ... "
"""Between the pieces of a mention that has other words inside it."""


class Labelled(NamedTuple):
    document: str
    start: int
    end: int
    iri: str


def read_gold(table: Document, ontology: Ontology, corpus: Corpus) -> set[Labelled]:
    texts = dict(corpus.documents)
    documents = _by_file_name(texts)
    ids = {short_id(iri): iri for iri in ontology.live if ":" in short_id(iri)}
    iri_of = cache(lambda reference: ids.get(reference) or resolve_class(ontology, reference))

    def labelled(cells: dict[str, str]) -> Labelled:
        name = unguard_formula(cells["document"])
        names = [name] if name in texts else documents.get(PureWindowsPath(name).name, [])
        if len(names) != 1:
            problem = f"could be any of {len(names)} documents" if names else "is not in the corpus"
            raise InputError(
                f'"{name}" {problem}. Write names as annotate does, such as "{next(iter(texts))}".'
            )
        start, end = _span(cells, names[0], texts[names[0]])
        return Labelled(
            names[0], start, end, cells["iri"] if cells["iri"] in ontology.classes else iri_of(cells["iri"])
        )

    gold = set()
    for line, cells in read_table(table.text, table.name, "document", "start", "end", "iri").rows:
        try:
            gold.add(labelled(cells))
        except InputError as error:
            raise InputError(f"{table.name}, line {line}: {error}") from error
    if not gold:
        raise InputError(f"{table.name} has no rows below its header. Add one for each labelled mention.")
    return gold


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


def _by_file_name(names: Collection[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name in names:
        groups[PureWindowsPath(name).name].append(name)  # A Windows path takes either kind of slash.
    return groups


def _span(cells: dict[str, str], name: str, text: str) -> tuple[int, int]:
    try:
        start, end = (int(cells[column].removesuffix(".0")) for column in ("start", "end"))
    except ValueError as error:
        raise InputError(
            f'"{cells["start"]}" and "{cells["end"]}" are not offsets. Give whole numbers.'
        ) from error
    if not 0 <= start < end <= len(text):
        raise InputError(
            f"{start} to {end} is not a span of {name}, which has {len(text)} characters. "
            "Count from 0, and put the end after the start."
        )
    said, there = (
        " ".join(words.split()) for words in (unguard_formula(cells.get("text", "")), text[start:end])
    )
    first, *others = said.split(_ELLIPSIS)
    if said and said != there and not (others and there.startswith(first) and there.endswith(others[-1])):
        raise InputError(
            f'{name} has "{there[:60]}" at {start} to {end}, not "{said[:60]}". '
            "Count characters from 0, not bytes, and count a CRLF line end as two."
        )
    return start, end
