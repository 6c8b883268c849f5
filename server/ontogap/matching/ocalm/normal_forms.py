"""The paper's normalisation, for texts and annotations alike."""

from collections.abc import Iterator
from typing import NamedTuple

from ontogap.corpus.parsing import Parsed


class Chunk(NamedTuple):
    form: str
    start: int
    end: int
    """With `start`, the span in the text from the first word that was kept to the last."""


class Normalised(NamedTuple):
    sentences: list[list[str]]
    """In lower case, with each noun phrase in its normal form."""
    phrases: list[Chunk]


def normalise_parsed(text: str, parsed: Parsed) -> Normalised:
    """Noun chunks lose stop words, signs and plurals. Bare numbers and people's names are not phrases."""
    words = [word.lower() if any(map(str.isalnum, word)) else "" for word in parsed.words(text)]
    people = {t for first, end, kind in parsed.entities if kind == "PERSON" for t in range(first, end)}
    phrases = []
    for first, end in _chunks(parsed):
        kept = [token for token in range(first, end) if words[token] and not parsed.stop_words[token]]
        forms = {token: parsed.plural_lemmas.get(token, words[token]).lower() for token in kept}
        form = " ".join(forms.values())
        if any(map(str.isalpha, form)) and not people.issuperset(kept):
            words[first:end] = [forms.get(token, "") for token in range(first, end)]
            phrases.append(Chunk(form, parsed.starts[kept[0]], parsed.ends[kept[-1]]))
    sentences = (list(filter(None, words[first:end])) for first, end in parsed.sentences)
    return Normalised(list(filter(None, sentences)), phrases)


def _chunks(parsed: Parsed) -> Iterator[tuple[int, int]]:
    """spaCy's, but with a Latin adjective that follows its noun, as in the paper's "diabetes mellitus"."""
    for first, end in parsed.chunks:
        follows = end < len(parsed.tags) and parsed.heads[end] == end - 1
        yield first, end + (follows and (parsed.tags[end], parsed.roles[end]) == ("JJ", "appos"))
