"""spaCy's analysis of a text as plain data, one passage at a time."""

import re
import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import add
from pathlib import Path
from typing import Any, NamedTuple

from ontogap.cache import code_digest, digest
from ontogap.corpus.spacy_model import load_model, model_identity

_PASSAGE_CHARACTERS = 5_000
_BATCH_CHARACTERS = 5_000
"""Larger batches take more memory, and no less time."""
_WRAPPED_LINE = range(55, 121)
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_LIST_ITEM = re.compile(r"[-*•#>|]|\(?\w{1,3}[.)]\s")
_READ = re.compile(r"\S|(?<=\S)\s")
_NOMINAL_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "PRP$", "WP", "EX", "DT", "WDT"})


@dataclass
class Parsed:
    """The tokens of one text, without its white space. Ranges are (first, one past the last) token."""

    starts: "array[int]" = field(default_factory=lambda: array("i"))
    ends: "array[int]" = field(default_factory=lambda: array("i"))
    tags: list[str] = field(default_factory=list)
    """Penn Treebank tags."""
    roles: list[str] = field(default_factory=list)
    """Dependency labels."""
    heads: "array[int]" = field(default_factory=lambda: array("i"))
    """The token that each token depends on."""
    stop_words: bytearray = field(default_factory=bytearray)
    """1 for each token on spaCy's stop list."""
    plural_lemmas: dict[int, str] = field(default_factory=dict)
    sentences: list[tuple[int, int]] = field(default_factory=list)
    chunks: list[tuple[int, int]] = field(default_factory=list)
    entities: list[tuple[int, int, str]] = field(default_factory=list)

    def words(self, text: str) -> list[str]:
        return [text[start:end] for start, end in zip(self.starts, self.ends, strict=True)]

    def extend(self, other: "Parsed") -> None:
        shift = len(self.tags)
        self.starts += other.starts
        self.ends += other.ends
        self.tags += map(sys.intern, other.tags)
        self.roles += map(sys.intern, other.roles)
        self.heads.extend(head + shift for head in other.heads)
        self.stop_words += other.stop_words
        self.plural_lemmas |= {token + shift: lemma for token, lemma in other.plural_lemmas.items()}
        self.sentences += [(first + shift, end + shift) for first, end in other.sentences]
        self.chunks += [(first + shift, end + shift) for first, end in other.chunks]
        self.entities += [(first + shift, end + shift, kind) for first, end, kind in other.entities]


class Passage(NamedTuple):
    owner: str
    """The key of its text."""
    start: int
    text: str


def parser_identity(entities: bool) -> str:
    code = code_digest("corpus/parsing.py", "corpus/spacy_model.py", "corpus/spacy_ops.py")
    return digest(model_identity(), str(entities), code)


def passages_of(owner: str, text: str) -> list[Passage]:
    """At least one, even for an empty text."""
    return [Passage(owner, start, text[start:end]) for start, end in _passages(text)] or [
        Passage(owner, 0, "")
    ]


def joined(parts: Iterable[Parsed]) -> Parsed:
    whole = Parsed()
    for part in parts:
        whole.extend(part)
    return whole


def _passages(text: str) -> Iterator[tuple[int, int]]:
    """Paragraphs, headings and list items, with the very long ones cut between sentences."""
    for start, end in _paragraphs(text):
        while end - start > _PASSAGE_CHARACTERS:
            limit = start + _PASSAGE_CHARACTERS
            cut = text.rfind(". ", start, limit) + 1 or text.rfind(" ", start + 1, limit) + 1 or limit
            yield start, cut
            start = cut
        yield start, end


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    start, last = 0, None
    for line in _LINE.finditer(text):
        if last is None:
            start = line.start()
        elif not _wraps(last[0], text[last.end() : line.start()], line[0]):
            yield start, last.end()
            start = line.start()
        last = line
    if last:
        yield start, last.end()


def _wraps(line: str, gap: str, following: str) -> bool:
    """Whether a line was broken only to fit the page."""
    if max(gap.count("\n"), gap.count("\r")) > 1 or _LIST_ITEM.match(following):
        return False
    return len(line) in _WRAPPED_LINE or (following[0].islower() and len(line) >= _WRAPPED_LINE.start // 2)


def parse_passages(folder: Path, entities: bool, passages: list[Passage]) -> dict[str, Parsed]:
    """The passages of each owner as one record."""
    model = load_model(folder, entities)
    # The model takes runs of white space for words.
    texts = [" ".join(passage.text.split()) for passage in passages]
    size = 1 + len(texts) * _BATCH_CHARACTERS // (1 + sum(map(len, texts)))
    quartered = {"parser": {"batch_size": 4 * size}}  # The parser cuts its batch in four.
    docs = model.pipe(texts, disable=["lemmatizer"], batch_size=size, component_cfg=quartered)
    lemmatise = model.get_pipe("lemmatizer").lemmatize
    parsed: defaultdict[str, Parsed] = defaultdict(Parsed)
    for passage, doc in zip(passages, docs, strict=True):
        parsed[passage.owner].extend(_record(passage, doc, lemmatise))
    return parsed


def _record(passage: Passage, doc: Any, lemmatise: Any) -> Parsed:
    if not len(doc):
        return Parsed()
    columns = doc.to_array(["IDX", "LENGTH", "HEAD", "TAG", "DEP", "IS_STOP"]).T
    starts, lengths, steps_to_head = columns[:3].astype("int64").tolist()
    tags, roles, stop_words = columns[3:].tolist()
    label = {code: doc.vocab.strings[code] for code in {*tags, *roles}}
    places = _places(passage, starts[-1] + lengths[-1])
    parsed = Parsed(
        starts=array("i", map(places.__getitem__, starts)),
        tags=[label[code] for code in tags],
        roles=[label[code] for code in roles],
        heads=array("i", map(add, range(len(doc)), steps_to_head)),
        stop_words=bytearray(stop_words),
    )
    parsed.ends.extend(map(add, parsed.starts, lengths))
    # Chunks and lemmas need only this much of spaCy's rules for parts of speech, which are slow.
    for token, tag in enumerate(parsed.tags):
        if tag in _NOMINAL_TAGS:
            doc[token].pos_ = "NOUN"
            if tag == "NNS":
                parsed.plural_lemmas[token] = lemmatise(doc[token])[0]
    parsed.sentences = [(sentence.start, sentence.end) for sentence in doc.sents]
    parsed.chunks = [(chunk.start, chunk.end) for chunk in doc.noun_chunks]
    parsed.entities = [(entity.start, entity.end, entity.label_) for entity in doc.ents]
    return parsed


def _places(passage: Passage, length: int) -> Sequence[int]:
    """Where each of the `length` characters that the model read lies in the whole text."""
    if length == len(passage.text):
        return range(passage.start, passage.start + length)
    return [passage.start + match.start() for match in _READ.finditer(passage.text)]
