"""The one key under which spellings of a name or a phrase are merged.

It ignores case, accents, punctuation, hyphens, possessives, plurals, British spelling and the difference
between Roman and Arabic numbers. It keeps word order, every word, and the capitals of acronyms.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import compress

from ontogap.corpus.plurals import is_acronym, singular

__all__ = ["HYPHENS", "WORD", "normal_words", "normalise", "singular", "word_key", "word_keys"]

HYPHENS = "-\u2010\u2011\u2012\u2013"
_PREFIXES = """
    anti bi co de extra hyper hypo inter intra macro micro mid multi neo non peri post pre pro re semi sub un
"""
_AFTER_PREFIX = "|".join(rf"(?<=\b{prefix}.)" for prefix in _PREFIXES.split())
_LETTERS = r"[^\W\d_α-ω]+"
_JOINER = rf"['’ʼ\u00ad]|[\u0300-\u036f]+|[{HYPHENS}](?i:{_AFTER_PREFIX})"
_PLAIN_WORD = r"[A-Za-z]++(?=[ ,.])"  # The usual case, tried first because it is twice as quick.
_ANY_WORD = rf"{_LETTERS}(?:(?:{_JOINER}){_LETTERS})*[\u0300-\u036f]*"
_NUMBER = r"\d+(?:(?:st|nd|rd|th)\b)?"

WORD = re.compile(rf"(?=[^ ,.])({_PLAIN_WORD}|{_ANY_WORD}|{_NUMBER}|[α-ω]+|[+#]|\([-−]\))")
"""A run of letters or of digits, or a sign that tells names apart, as in "C++" and "(-)-menthol"."""

_POSSESSIVE = re.compile(r"['’ʼ][sS]$")
_NOT_A_LETTER = re.compile(r"[\W_ʼ]")

_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_ROMAN = {"X" * (number // 10) + _UNITS[number % 10]: str(number) for number in range(1, 30)}
_NUMBERS = {numeral: number for numeral, number in _ROMAN.items() if numeral not in ("V", "X", "XX")}
_NUMBERS |= {"ii": "2", "iii": "3", "vii": "7", "viii": "8"}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBERS |= {f"{number}{word[-2:]}": word for number, word in enumerate(_ORDINALS.split(), 1)}
# These are numbers only where one is expected: "type V", but "chromosome X" and "V belt".
_DOUBTFUL_NUMBERS = {numeral.lower(): number for numeral, number in _ROMAN.items()}
_NUMBERED = frozenset(
    """
    annex article book category chapter class complex factor grade group layer level mark nerve part phase
    schedule section stage tier title type volume war zone
    """.split()  # noqa: SIM905
)

_AMERICAN = [
    (re.compile(pattern), spelling)
    for pattern, spelling in [
        (r"(?<=[hpcnlf])ae(?=[mdcsov])|^ae(?=[ts])", "e"),
        (r"(?:^|(?<=[fm])|(?<=rrh)|(?<=pn))oe(?=[abdst])|(?<=c)oe(?=l)", "e"),
        (r"(?:(?<=[a-z]{2}[bdgilmnv])|(?<=vap))our(?=$|[aefil])", "or"),
        (
            r"(?<=[a-z]{2}[cdlmnrst])(?<!pr|rc|rt|nr|xc|ec|nc|ad)(?<!prom|prem)is(?=e$|e[dr]$|ing$|ation)",
            "iz",
        ),
        (r"(?<=[a-z]l)ys(?=e$|e[dr]$|ing$)", "yz"),
        (r"(?<=[a-z][aeins][bt])re$", "er"),
        (r"(?:(?<=[abcdnrv][bcdnsv]el)|(?<=[gi][na]al)|(?<=[oe][dv]el))l(?=ing$|e[dr]$)", ""),
        (r"(?<=[a-z]log)ue$|(?<=gram)me$|(?<=^mo)u(?=l[dt])|(?<=alumin)i(?=um)", ""),
        (r"(?:(?<=defen)|(?<=offen)|(?<=licen))ce$", "se"),
        (r"(?<=sul)ph", "f"),
        (r"(?<=^gr)e(?=y$)", "a"),
        (r"(?<=^leu)c(?=o)", "k"),
    ]
]
_PAIRS = """
    aeroplane:airplane ageing:aging artefact:artifact chilli:chili cosy:cozy disc:disk enrolment:enrollment
    fulfilment:fulfillment gaol:jail instalment:installment jewellery:jewelry judgement:judgment kerb:curb
    manoeuvre:maneuver moustache:mustache omelette:omelet plough:plow ploughing:plowing pyjama:pajama
    sceptic:skeptic speciality:specialty tyre:tire whisky:whiskey woollen:woolen yoghurt:yogurt
"""
_IRREGULAR_BRITISH = dict(pair.split(":") for pair in _PAIRS.split())
_MAY_BE_BRITISH = re.compile(r"[ao]e|ou[rl]|[iy]s[eia]|[bt]re$|ll[ie]|gue$|mme$|nium|nce$|ulph|grey|leuc")


def normalise(text: str) -> str:
    """The key of a name or phrase: its words' keys, with one space between them."""
    return " ".join(normal_words(text))


def normal_words(text: str) -> list[str]:
    words = WORD.findall(text)
    if len(words) > 1 and text.isupper() and sum(len(word) > 3 for word in words) > 1:
        words = WORD.findall(text.lower())  # A heading, not a row of acronyms.
    return word_keys(words)


def word_keys(words: list[str]) -> list[str]:
    """One key for each of these consecutive words."""
    keys = list(map(word_key, words))
    if not _NUMBERED.isdisjoint(keys):
        for at in compress(range(1, len(keys)), map(_NUMBERED.__contains__, keys)):
            keys[at] = _DOUBTFUL_NUMBERS.get(keys[at], keys[at])
    return keys


@lru_cache(maxsize=1 << 18)
def word_key(word: str) -> str:
    if not (word.isascii() and word.isalnum()):
        if len(word) == 1 and "α" <= word <= "ω":
            return unicodedata.name(word).split()[-1].lower().replace("lamda", "lambda")
        letters = _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", _POSSESSIVE.sub("", word)))
        word = letters or word.replace("−", "-")
    if word in _NUMBERS:
        return _NUMBERS[word]
    word = singular(word.lower() if word.isupper() and not is_acronym(word) else word)
    if is_acronym(word):
        return word
    word = word.casefold()
    word = _IRREGULAR_BRITISH.get(word, word)
    if _MAY_BE_BRITISH.search(word):
        for pattern, spelling in _AMERICAN:
            word = pattern.sub(spelling, word)
    return word
