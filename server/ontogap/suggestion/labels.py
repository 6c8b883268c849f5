"""The spelling that a term gets as a label: natural, singular, and in the ontology's own style."""

from collections.abc import Callable, Iterable

from ontogap.corpus.general_english import zipf
from ontogap.corpus.inventory import WordCounts
from ontogap.corpus.normalise import singular
from ontogap.corpus.patterns import FUNCTION_WORDS
from ontogap.corpus.terms import Terms
from ontogap.ontology.model import Ontology

_STYLE_SHARE = 0.8
_WORD_ZIPF = 3.0
# People say "proceeds" and "secateurs" many times more often than their singulars, if there are any.
_PLURAL_ONLY_ZIPF = 1.0


def natural_spelling(terms: Terms, term: int) -> str:
    spellings = terms.spellings(term)
    written_out = [spelling for spelling in spellings if not spelling.shortened]
    if not written_out and term in terms.long_forms:
        return _tidy(terms.long_forms[term], terms.words)
    counts: dict[str, int] = {}
    for text, uses, _ in written_out or spellings:
        tidy = _tidy(text, terms.words)
        counts[tidy] = counts.get(tidy, 0) + uses
    return max(counts, key=counts.__getitem__)


def _is_capitalised(word: str, counts: WordCounts) -> bool:
    """Whether the corpus gives the word a capital even in the middle of a sentence."""
    return word[0].isupper() and counts.by_spelling[word] > 2 * counts.by_spelling[word.lower()]


def label_style(ontology: Ontology) -> Callable[[str], str]:
    """What gives a label the capitals that the ontology's own labels have."""
    labels = [c.label for c in ontology.live.values() if c.names and c.names[0].property and c.is_own]
    labels = [label for label in labels if label[0].isalpha()]
    if not _mostly_capitalised(labels):
        return str
    if _mostly_capitalised(word for label in labels for word in label.split()[1:] if len(word) > 4):
        return lambda label: " ".join(w if w in FUNCTION_WORDS else _capitalise(w) for w in label.split())
    return _capitalise


def _mostly_capitalised(texts: Iterable[str]) -> bool:
    capitals = [text[0].isupper() for text in texts]
    return bool(capitals) and sum(capitals) >= _STYLE_SHARE * len(capitals)


def _capitalise(text: str) -> str:
    # "mRNA" and "α-helix" would change their meaning.
    return text[0].upper() + text[1:] if text.split()[0].islower() and text[0].isascii() else text


def _tidy(spelling: str, counts: WordCounts) -> str:
    if not spelling.islower():
        words = [_natural_case(word, counts) for word in spelling.split()]
        # A title keeps all its capitals.
        if not (words[-1].istitle() and len(words[-1]) > 2 and spelling.istitle()):
            spelling = " ".join(words)
    before, of, after = spelling.partition(" of ")
    modifiers, space, head = before.rpartition(" ")
    return modifiers + space + _natural_number(head, counts) + of + after


def _natural_case(word: str, counts: WordCounts) -> str:
    if word.islower():
        return word
    if word.isupper():  # An acronym, unless it is a word in a shouted heading.
        shouted = len(word) > 3 and (
            counts.by_spelling[word.lower()] > counts.by_spelling[word]
            or (zipf(word) > _WORD_ZIPF and not counts.by_spelling[word])
        )
        return word.lower() if shouted else word
    plain = all(part[1:].islower() and part.isalpha() for part in word.split("-"))
    return word.lower() if plain and not _is_capitalised(word, counts) else word


def _natural_number(word: str, counts: WordCounts) -> str:
    one = singular(word)
    if one == word or counts.by_spelling[one] * 20 >= max(counts.by_spelling[word], 1):
        return one
    return word if zipf(word) - zipf(one) > _PLURAL_ONLY_ZIPF else one
