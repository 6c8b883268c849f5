"""The noun phrases of a corpus, over which coverage is measured."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ontogap.cache import code_digest, digest
from ontogap.corpus.inventory import inventories
from ontogap.corpus.model import Corpus
from ontogap.corpus.spacy_model import model_identity
from ontogap.errors import InputError
from ontogap.ontology.loading import collector_paused
from ontogap.run import Run

PhraseCounts = Mapping[tuple[str, str], int]
"""How often one document has each key and spelling."""


class NounPhrase(NamedTuple):
    key: str
    text: str
    """Its commonest spelling."""
    mentions: int


def noun_phrases(corpus: Corpus, run: Run) -> list[NounPhrase]:
    """spaCy's noun chunks without their determiners and numbers, merged by normal form, in key order."""
    key = digest(corpus.digest, model_identity(), code_digest("corpus"))
    phrases = run.cache.remember("noun phrases", key, lambda: _merge(phrases_by_document(corpus, run)))
    if not phrases:
        raise InputError(f"{corpus.source}: no noun phrases were found. Give ontogap running English text.")
    return phrases


def phrases_by_document(corpus: Corpus, run: Run) -> Iterator[PhraseCounts]:
    return (inventory.phrases for inventory in inventories(corpus, run))


@collector_paused()
def _merge(documents: Iterable[PhraseCounts]) -> list[NounPhrase]:
    counts: Counter[tuple[str, str]] = Counter()
    for document in documents:
        counts.update(document)
    mentions: Counter[str] = Counter()
    usual: dict[str, tuple[tuple[bool, int], str]] = {}
    for (key, spelling), count in counts.items():
        mentions[key] += count
        # A capital may only open a sentence, so any spelling without one goes first.
        merit = spelling[0].islower(), count
        if key not in usual or merit > usual[key][0]:
            usual[key] = merit, spelling
    return [NounPhrase(key, usual[key][1], mentions[key]) for key in sorted(usual)]
