"""The nouns that adjectives and verbs come from: "embryonic" is a form of "embryo"."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from ontogap.annotation.english import is_adjective, is_everyday
from ontogap.matching.name_words import lower
from ontogap.matching.names import NameIndex, name_key
from ontogap.matching.word_rows import Lookup, within

# An ending, and what may stand in its place in the noun. The noun must be one that the ontology uses.
_ADJECTIVES = {
    "ngeal": ["nx"],
    "ical": ["ex", "ix", "y"],
    "inal": ["en"],
    "oral": ["ur"],
    "etal": ["eton"],
    "eal": ["us"],
    "ial": ["ion", "y", "e", ""],
    "ual": ["", "e"],
    "al": ["", "a", "um", "us", "is", "e"],
    "cular": ["cle"],
    "ular": [""],
    "ar": ["us", "a", "um", "e"],
    "ary": ["", "a", "e"],
    "rian": ["ry"],
    "ine": ["us"],
    "cytic": ["cyte", "cytosis"],
    "genic": ["genesis"],
    "onic": ["o"],
    "matic": ["m", "ma"],
    "ptic": ["pse"],
    "tic": ["sis"],
    "ic": ["", "e", "y", "us", "a", "ia", "um", "is", "ism"],
    "ous": ["", "a", "e", "us", "y"],
    "ive": ["ion"],
    "ory": ["ion"],
}
_VERBS = {
    "ified": ["ification"],
    "ify": ["ification"],
    "ed": ["ion", "ation", "ment", "ement", "ing"],
    "ing": ["ion", "ation", "ment", "ement", "th"],
    "ize": ["ization"],
    "te": ["tion"],
    "ss": ["ssion"],
}
_ENDINGS = _ADJECTIVES | _VERBS
_ANY_ENDING = (*_ENDINGS, "ally")
_SHORTEST_ROOT = 3
_PAIRED_CLASSES = 3
_OUTGROWN = 8
_LONG_NOUN = 9
_VERB_ENDINGS = ("ed", "ing", "ize", "ify", "ss")
_NAMES_READ = 200


class Nouns(dict[str, str]):
    """Each word's noun, worked out when first asked for. A word that has none stands for itself."""

    def __init__(self, index: NameIndex) -> None:
        self._index, self._uses = index, index.keys.uses
        self._paired = _paired_nouns(index)

    def __missing__(self, key: str) -> str:
        word, uses = lower(key), self._uses
        if word != key and word not in uses:
            word = name_key(word)  # No acronym after all, but a word in capitals, which may be plural.
        if word.endswith(_ANY_ENDING) or word in self._paired:
            possible = filter(uses.__contains__, [*_possible_nouns(word), self._paired.get(word, "")])
            if (best := max(possible, key=uses.__getitem__, default=None)) and self._keeps_meaning(
                word, best
            ):
                word = best
        self[key] = word
        return word

    def _keeps_meaning(self, word: str, noun: str) -> bool:
        """Not so with "final" and "fin", or with an adjective that is in far wider use than its noun."""
        if self._uses.get(word, 0) > _OUTGROWN * self._uses[noun] + _OUTGROWN:
            return False
        if word.endswith(_VERB_ENDINGS) and len(noun) >= _LONG_NOUN:
            return True
        return not is_everyday(word) or self._explains(noun, word) or self._explains(word, noun)

    def _explains(self, named: str, said: str) -> bool:
        """Whether a class with one word in its name has the other in a synonym or in its definition."""
        keys = self._index.keys
        for entry in map(self._index.first_class, keys.rows_at(keys.positions(named)[:_NAMES_READ]).tolist()):
            if f" {said} " in " ".join(["", *(name.text for name in entry.names), entry.definition, ""]):
                return True
        return False


def _possible_nouns(word: str) -> Iterator[str]:
    if word.endswith("ally"):
        yield from _possible_nouns(word[:-2])
        yield from _possible_nouns(word[:-4])
    else:
        for size in range(min(5, len(word) - _SHORTEST_ROOT), 1, -1):
            yield from (word[:-size] + ending for ending in _ENDINGS.get(word[-size:], ()))


def _paired_nouns(index: NameIndex) -> dict[str, str]:
    """Adjectives that synonyms swap for an unlike noun, as "lunar crater" and "moon crater" do."""
    keys = index.keys
    is_noun = np.zeros(len(keys.words), np.bool_)
    is_noun[keys.numbers[keys.starts[1:] - 1]] = True
    is_adjectival = keys.flags(is_adjective)
    modifiers = keys.numbers[keys.starts[:-1]]
    frames = within(keys.where(keys.before() > 0).codes(), index.bearers[index.firsts])
    adjectives = np.flatnonzero(is_adjectival[modifiers] & (keys.sizes > 1))
    nouns = np.flatnonzero((is_noun & ~is_adjectival)[modifiers])
    by_frame = Lookup(frames[nouns])
    swaps: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in adjectives[by_frame.find_any(frames[adjectives]) >= 0].tolist():
        partners = modifiers[nouns[by_frame.find(int(frames[row]))]].tolist()
        swaps[keys.words[modifiers[row]]].update(map(keys.words.__getitem__, partners))
    best = {adjective: partners.most_common(1)[0] for adjective, partners in swaps.items()}
    return {
        adjective: noun
        for adjective, (noun, count) in best.items()
        if count >= _PAIRED_CLASSES and 3 * count >= swaps[adjective].total()
    }
