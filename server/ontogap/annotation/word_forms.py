"""The nouns that adjectives and verbs come from: "embryonic" is a form of "embryo"."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from ontogap.annotation.english import is_adjective, is_everyday
from ontogap.matching.names import NameIndex, name_key
from ontogap.ontology.model import Ontology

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

    def __init__(self, ontology: Ontology, index: NameIndex) -> None:
        self._classes = ontology.classes
        self._index = index
        self._paired = _paired_nouns(index)

    def __missing__(self, key: str) -> str:
        word = key.lower()
        uses = self._index.containing
        if word != key and word not in uses:
            word = name_key(word)  # No acronym after all, but a word in capitals, which may be plural.
        noun = word
        if word.endswith(_ANY_ENDING) or word in self._paired:
            possible = filter(uses.__contains__, [*_possible_nouns(word), self._paired.get(word, "")])
            best = max(possible, key=lambda noun: len(uses[noun]), default=None)
            noun = best if best and self._keeps_meaning(word, best) else word
        self[key] = noun
        return noun

    def _keeps_meaning(self, word: str, noun: str) -> bool:
        """Not so with "final" and "fin", or with an adjective that is in far wider use than its noun."""
        uses = self._index.containing
        if len(uses.get(word, ())) > _OUTGROWN * len(uses[noun]) + _OUTGROWN:
            return False
        if word.endswith(_VERB_ENDINGS) and len(noun) >= _LONG_NOUN:
            return True
        return not is_everyday(word) or self._explains(noun, word) or self._explains(word, noun)

    def _explains(self, named: str, said: str) -> bool:
        """Whether a class with one word in its name has the other in a synonym or in its definition."""
        for key in islice(self._index.containing.get(named, ()), _NAMES_READ):
            entry = self._classes[self._index.named[key][0].iri]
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
    modifiers = defaultdict(list)
    for key, namings in index.named.items():
        modifier, _, rest = key.partition(" ")
        if rest:
            modifiers[namings[0].iri, rest].append(modifier)
    nouns = {key.rpartition(" ")[2] for key in index.named}
    swaps: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for rivals in modifiers.values():
        if len(rivals) > 1:
            for adjective in filter(is_adjective, rivals):
                swaps[adjective].update(word for word in rivals if word in nouns and not is_adjective(word))
    best = {adjective: partners.most_common(1)[0] for adjective, partners in swaps.items() if partners}
    return {
        adjective: noun
        for adjective, (noun, count) in best.items()
        if count >= _PAIRED_CLASSES and 3 * count >= swaps[adjective].total()
    }
