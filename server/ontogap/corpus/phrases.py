"""The noun phrases of a corpus, over which coverage is measured."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ontogap.cache import code_digest, digest
from ontogap.corpus.model import Corpus
from ontogap.corpus.normalise import normalise
from ontogap.corpus.parsing import Parsed, parse_texts
from ontogap.corpus.spacy_model import model_identity
from ontogap.corpus.words import Role, word_roles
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
    for document, (text, parsed) in enumerate(zip(texts, parse_texts(texts, run), strict=True)):
        for start, end in _trimmed_chunks(text, parsed):
            spelling = " ".join(text[start:end].split())
            if key := normalise(spelling):
                occurrences[key].append(Occurrence(document, start, end))
                spellings[key][spelling] += 1
    return [
        NounPhrase(key, spellings[key].most_common(1)[0][0], occurrences[key]) for key in sorted(occurrences)
    ]


def _trimmed_chunks(text: str, parsed: Parsed) -> Iterator[tuple[int, int]]:
    """Each chunk's stretches of content words that end in a noun: "the two rods and cones" has two."""
    roles = word_roles(text, parsed)
    for first, end in parsed.chunks:
        start = last = None
        for token in range(first, end + 1):
            role = roles[token] if token < end else Role.OTHER
            if role in (Role.OTHER, Role.OF, Role.AND):
                if start is not None and last is not None:
                    yield parsed.starts[start], parsed.ends[last]
                start = last = None
            elif start is None and role in (Role.NOUN, Role.MODIFIER):
                start = token
            if role is Role.NOUN or (role is Role.TAG and last == token - 1):
                last = token
