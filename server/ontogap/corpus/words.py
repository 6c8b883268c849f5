"""A parsed text as words, each with the part that it can play in a term."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from ontogap.corpus.general_english import is_verb, zipf
from ontogap.corpus.normalise import HYPHENS
from ontogap.corpus.parsing import Parsed
from ontogap.corpus.patterns import FUNCTION_WORDS

# One character for each part, so that the shapes of terms are regular expressions.
NOUN, MODIFIER, NUMBER, OF, ARTICLE, AND, COMMA, OTHER = "NA1ot&, "
NOUN_GROUP = re.compile(r"(?:[AN][AN1]{0,12})?N1?")
PLURAL = frozenset({"NNS", "NNPS"})
ATTRIBUTIVE = frozenset({"amod", "compound", "nmod"})
"""The roles of a word that describes a noun further on."""

# These point at something in the text or weigh it, where a term's modifier says what kind it is.
_NOT_IN_TERMS = FUNCTION_WORDS | frozenset(
    """actual additional aforementioned al anyone anything appropriate available best better corresponding
    different entire et everyone everything few fewer following former further given important known latter
    least less likely lot necessary next nothing numerous own particular possible potential previous probable
    putative relevant remaining respective resulting said same similar so-called someone something subsequent
    suitable suspected thing things usual""".split()  # noqa: SIM905
)
_ALSO_NOUNS = frozenset({"being", "can", "potential", "use", "uses", "will"})
_OWNER_MARKS = frozenset(
    {"a", "an", "any", "each", "her", "his", "its", "my", "our", "that", "the", "their", "this", "your"}
)
_IDIOM_OPENERS, _IDIOM_CLOSERS, _IDIOM_ZIPF = {"by", "in", "on", "with", "without"}, {"of", "to", "with"}, 4
_TITLES = frozenset({"Dr", "Mr", "Mrs", "Ms", "Prof"})
_REFERENCES = frozenset(
    word + ending
    for word in """annex appendix article chapter eq equation fig figure file lane no p page panel paragraph
    point pp ref section step tab table vol""".split()  # noqa: SIM905
    for ending in ("", "s")
)
_UNIT_SYMBOL = re.compile(
    r"[\d.,]*(?:[kcmnpμµud](?:[glLmMsV]|mol|Hz|Ci)|k?(?:bp|Da|Hz|cal)|[kMG]b|rpm|ppm|mmHg|hrs?|mins?|sec|oz|lbs?"
    r"|tsp|tbsp|mph)\.?"
)
_UNIT = re.compile(
    r"(?:\w*(?:met(?:er|re)|lit(?:er|re)|gram|second)|minute|hour|day|week|month|year|degree|inch(?:e(?=s))?|foot|feet|yard"
    r"|mile|ounce|pound|cup|pint|quart|gallon|teaspoon|tablespoon|percent|fold|time|unit|euro|dollar|\w)s?"
)
_LABEL = re.compile(r"\d{1,2}[a-zA-Z]?|[IVX]{1,4}[a-cA-C]?|[A-Z]|[α-ω]")
_SPELLING = re.compile(rf"\w[{HYPHENS}\w'’\u0300-\u036f\u00ad]*\+?")
_POSSESSIVES = frozenset({"'s", "’s", "'", "’"})
_JOINERS = _POSSESSIVES | set(HYPHENS)
_NOMINAL = frozenset({"nsubj", "nsubjpass", "dobj", "pobj", "attr", "appos", "compound"})
_JOINTS = {
    "of": OF,
    "the": ARTICLE,
    "a": ARTICLE,
    "an": ARTICLE,
    "and": AND,
    "or": AND,
    "and/or": AND,
    ",": COMMA,
}


class Words(NamedTuple):
    """Columns with an entry for each word: a token, or several that hyphens or a possessive join."""

    spellings: list[str]
    starts: list[int]
    ends: list[int]
    tokens: list[int]
    """The last of its tokens, which gives it its grammar."""
    parts: str
    sentences: list[tuple[int, int]]
    """Each one's first word, and the word after its last."""


def words_in(text: str, parsed: Parsed) -> Words:
    joined = set(_joined_to_the_last(parsed.words(text), parsed))
    firsts = [token for token in range(len(parsed.tags)) if token not in joined]
    lasts = [token for token in range(len(parsed.tags)) if token + 1 not in joined]
    starts, ends = [parsed.starts[token] for token in firsts], [parsed.ends[token] for token in lasts]
    spellings = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    sentences = [(bisect_left(firsts, first), bisect_left(firsts, end)) for first, end in parsed.sentences]
    parts = "".join(_parts(spellings[first:end], lasts[first:end], parsed) for first, end in sentences)
    return Words(spellings, starts, ends, lasts, parts, sentences)


def _joined_to_the_last(tokens: list[str], parsed: Parsed) -> Iterator[int]:
    """The tokens that go on with the word of the token before them."""
    edges = {first for first, _ in parsed.sentences} | {len(tokens)}

    def touches(token: int) -> bool:
        return token not in edges and parsed.starts[token] == parsed.ends[token - 1]

    for at in compress(count(), map(_JOINERS.__contains__, tokens)):
        if tokens[at] in _POSSESSIVES:
            if touches(at) and parsed.tags[at] == "POS":
                yield at
        elif touches(at) and touches(at + 1) and tokens[at - 1][-1].isalnum() and tokens[at + 1][0].isalnum():
            yield from (at, at + 1)


def _parts(sentence: list[str], tokens: list[int], parsed: Parsed) -> str:
    parts, part = "", OTHER
    for before, word, after, token in zip(
        ["", *sentence], sentence, [*sentence[1:], ""], tokens, strict=False
    ):
        part = _part(before, word, after, parsed.tags[token], parsed.roles[token], part)
        parts += part
    return OTHER + parts[1:] if _opens_with_a_command(sentence, parts, tokens, parsed) else parts


def _opens_with_a_command(sentence: list[str], parts: str, tokens: list[int], parsed: Parsed) -> bool:
    """The tagger, trained on news, takes "Sow peas in March." for a noun phrase."""
    group = NOUN_GROUP.match(parts, 0, 8)
    if not group or sentence[-1] not in ".!" or not sentence[0].istitle():
        return False
    head = tokens[group.end() - 1]
    has_a_verb = parsed.tags[parsed.heads[head]] not in ("VB", "NN")
    return not (parsed.roles[head].startswith("nsubj") and has_a_verb) and is_verb(sentence[0].lower())


def _part(before: str, word: str, after: str, tag: str, role: str, part_before: str) -> str:
    if part_before == NOUN and tag not in ("DT", "PRP") and _LABEL.fullmatch(word):
        # "type 2" is a name, but "for 2 hours" is a quantity.
        return OTHER if _UNIT.fullmatch(after) or _UNIT_SYMBOL.fullmatch(after) else NUMBER
    part = _part_by_itself(word, tag, role)
    if part not in (NOUN, MODIFIER):
        return part
    lower = word.lower()
    if before.rstrip(".") in _TITLES or after == "et" or (lower in _REFERENCES and _is_pointer(after)):
        return OTHER
    if before[-1:].isdigit() and part_before != NUMBER and _UNIT.fullmatch(lower):
        return OTHER
    if (
        after in _IDIOM_CLOSERS
        and tag == "NN"
        and before.lower() in _IDIOM_OPENERS
        and zipf(lower) > _IDIOM_ZIPF
    ):
        return OTHER  # "in relation to", "on behalf of"
    # A kind, as in "Crohn's disease" or "cow's milk", and not "the horse's neck".
    if tag == "POS" and (not before.isalpha() or before.lower() in _OWNER_MARKS or part_before == MODIFIER):
        return OTHER
    return part


@lru_cache(maxsize=1 << 16)
def _part_by_itself(word: str, tag: str, role: str) -> str:
    lower = word.lower()
    if lower in _JOINTS:
        return _JOINTS[lower]
    if not _SPELLING.fullmatch(word) or "_" in word or _UNIT_SYMBOL.fullmatch(word):
        return OTHER
    if lower in _NOT_IN_TERMS and not (tag.startswith("NN") and (word.isupper() or lower in _ALSO_NOUNS)):
        return OTHER
    if tag.startswith("NN") or (tag in ("FW", "VBG") and role in _NOMINAL):
        return NOUN if any(map(str.isalpha, word)) else OTHER
    if tag in ("JJ", "JJR", "FW", "POS") or (tag[:2] in ("VB", "RB") and role in ATTRIBUTIVE):
        return MODIFIER
    ends_in_a_particle = tag in ("IN", "TO", "RP") and "-" in word  # "lean-to", "shoulder-in"
    is_no_verb = tag in ("VB", "VBP") and not is_verb(lower)  # The tagger guesses at "larvae" or "glia".
    return NOUN if ends_in_a_particle or is_no_verb else OTHER


def _is_pointer(word: str) -> bool:
    return any(map(str.isdigit, word)) or bool(_LABEL.fullmatch(word))
