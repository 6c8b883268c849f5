"""The noun phrases of a corpus, over which coverage is measured."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ontogap.cache import code_digest, digest
from ontogap.corpus.mapping import parse_texts
from ontogap.corpus.model import Corpus
from ontogap.corpus.normalise import normalise
from ontogap.corpus.parsing import Parsed
from ontogap.corpus.spacy_model import model_identity
from ontogap.corpus.words import NOUN_GROUP, NUMBER, sentences_of
from ontogap.errors import InputError
from ontogap.run import Run


class Occurrence(NamedTuple):
    document: int
    """A position in the corpus's documents."""
    start: int
    end: int


class NounPhrase(NamedTuple):
    key: str
    text: str
    """Its commonest spelling."""
    occurrences: list[Occurrence]


def noun_phrases(corpus: Corpus, run: Run) -> list[NounPhrase]:
    """spaCy's noun chunks without their determiners and numbers, merged by normal form, in key order."""
    key = digest(corpus.digest, model_identity(), code_digest("corpus"))
    phrases = run.cache.remember("noun phrases", key, lambda: _collect(corpus, run))
    if not phrases:
        raise InputError(f"{corpus.source}: no noun phrases were found. Give ontogap running English text.")
    return phrases


def _collect(corpus: Corpus, run: Run) -> list[NounPhrase]:
    texts = [document.text for document in corpus.documents]
    occurrences: defaultdict[str, list[Occurrence]] = defaultdict(list)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for document, parsed in enumerate(parse_texts(texts, run)):
        text = texts[document]
        for start, end in _trimmed_chunks(text, parsed):
            spelling = " ".join(text[start:end].split())
            if key := normalise(spelling):
                occurrences[key].append(Occurrence(document, start, end))
                spellings[key][spelling] += 1
    return [NounPhrase(key, _usual(spellings[key]), occurrences[key]) for key in sorted(occurrences)]


def _usual(spellings: Counter[str]) -> str:
    """A capital may only open a sentence, so any spelling without one goes first."""
    return max(spellings, key=lambda spelling: (spelling[0].islower(), spellings[spelling]))


def _trimmed_chunks(text: str, parsed: Parsed) -> Iterator[tuple[int, int]]:
    """Each chunk's stretches of content words that end in a noun: "the two rods and cones" has two."""
    words = {word.token: word for sentence in sentences_of(text, parsed) for word in sentence}
    for first, end in parsed.chunks:
        chunk = [words[token] for token in range(first, end) if token in words]
        if end in words and words[end].part == NUMBER:  # A chunk stops at its head: "type", not "type 2".
            chunk.append(words[end])
        for stretch in NOUN_GROUP.finditer("".join(word.part for word in chunk)):
            yield chunk[stretch.start()].start, chunk[stretch.end() - 1].end
