"""What a million words cost, and what a distinct phrase costs: the rates behind docs/scale.md.

python -m benchmarks.corpus_rates

The corpus is craft, cut into documents as long as abstracts. The ontology is the small example, so that
nothing here depends on an ontology's size.
"""

import json
import math
import os
import pickle
import random
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import CRAFT, EXAMPLE, ontogap, show, timed
from ontogap.cache import Cache, models_folder
from ontogap.corpus.inventory import inventories
from ontogap.corpus.loading import load_corpus
from ontogap.corpus.phrases import noun_phrases
from ontogap.corpus.terms import terms_of
from ontogap.run import Run
from ontogap.suggestion.parents.sayings import sayings_in

ABSTRACT_WORDS = 200
COPIES = 20


class Use(NamedTuple):
    cpu_seconds: float
    megabytes: float
    cache_megabytes: float


def abstracts() -> Iterator[str]:
    """Article by article, so that a part of them has fewer topics than all, as in a growing corpus."""
    articles = list(load_corpus(CRAFT, Run.start(False)).texts)
    random.Random(0).shuffle(articles)
    for article in articles:
        paragraphs: list[str] = []
        for paragraph in filter(None, article.splitlines()):
            paragraphs.append(paragraph)
            if len((text := "\n\n".join(paragraphs)).split()) >= ABSTRACT_WORDS:
                yield text
                paragraphs = []


def saved(texts: list[str], file: Path) -> Path:
    file.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")
    return file


def megabytes_in(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def the_map(file: Path, cache: Path, millions: float) -> None:
    run, before = Run(Cache(cache)), os.times()
    corpus = load_corpus(file, run)
    records, seconds = timed(lambda: inventories(corpus, run))
    after = os.times()
    sayings_in(corpus, run)
    last = os.times()
    show("Parsing and inventories", seconds=seconds)
    show(
        "  for a million words",
        worker_cpu_seconds=(sum(after[2:4]) - sum(before[2:4])) / millions,
        main_cpu_seconds=(sum(after[:2]) - sum(before[:2])) / millions,
    )
    show("Sayings, for a million words", cpu_seconds=(sum(last[:4]) - sum(after[:4])) / millions)
    spools = corpus.documents, records, terms_of(corpus, run).blocks
    spooled = sum(len(pickle.dumps(item)) for spool in spools for item in spool) / 1e6
    show(
        "Disk, for a million words", cache_mb=megabytes_in(cache) / millions, temporary_mb=spooled / millions
    )


def suggest(file: Path, cache: Path) -> Use:
    os.environ["ONTOGAP_CACHE"] = str(cache)
    before = os.times()
    cost = ontogap("suggest", EXAMPLE[0], file)
    return Use(sum(os.times()[2:4]) - sum(before[2:4]), cost.gigabytes * 1000, megabytes_in(cache))


def show_growth(name: str, small: Use, large: Use, millions: float) -> None:
    show(name, **{key: (b - a) / millions for key, a, b in zip(Use._fields, small, large, strict=True)})


def main() -> None:
    os.environ["ONTOGAP_MODELS"] = str(models_folder())
    texts = list(abstracts())
    part = texts[: len(texts) // 3]
    millions, part_millions = (sum(len(text.split()) for text in some) / 1e6 for some in (texts, part))
    show("Corpus", documents=len(texts), million_words=millions)
    with tempfile.TemporaryDirectory() as folder:
        scratch, cache = Path(folder), Path(folder, "cache")
        files = saved(part, scratch / "part.jsonl"), saved(texts, scratch / "all.jsonl")
        the_map(files[1], cache, millions)

        run = Run(Cache(shutil.copytree(cache, scratch / "counting")))
        few, many = (len(noun_phrases(load_corpus(file, run), run)) for file in files)
        show("Distinct phrases", count=many, exponent=math.log(many / few, millions / part_millions))

        # Everything is parsed by now. The second corpus has more phrases, and more words too.
        small, large = (suggest(file, shutil.copytree(cache, scratch / file.stem)) for file in files)
        show_growth("The rest of suggest, for a million phrases", small, large, (many - few) / 1e6)

        # Copies add words and no phrases. The first run only fills the cache.
        _, small, large = (
            suggest(saved(texts * n, scratch / "copies.jsonl"), scratch / "all") for n in (3, 4, COPIES)
        )
        show_growth("A repeated suggest, for a million words", small, large, (COPIES - 4) * millions)


if __name__ == "__main__":
    main()
