"""A parsed text as words, each with the part that it can play in a term."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ontogap.corpus.general_english import is_verb, zipf
from ontogap.corpus.normalise import HYPHENS
from ontogap.corpus.parsing import Parsed
from ontogap.corpus.patterns import FUNCTION_WORDS

# One character for each part, so that the shapes of terms are regular expressions.
NOUN, MODIFIER, NUMBER, OF, ARTICLE, AND, COMMA, OTHER = "NA1ot&, "
NOUN_GROUP = re.compile(r"(?:[AN][AN1]{0,12})?N1?")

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
_REFERENCE = re.compile(
    r"(?:fig|figure|tab|table|article|section|chapter|paragraph|page|point|annex|appendix|ref|eq|equation"
    r"|panel|lane|file|no|p|pp|step|vol)s?\.?"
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
_ATTRIBUTIVE = frozenset({"amod", "compound", "nmod"})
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


class Word(NamedTuple):
    """A token, or several that hyphens or a possessive join."""

    text: str
    start: int
    end: int
    token: int
    """The last of its tokens, which gives it its grammar."""
    part: str
    plural: bool
    modifies: bool
    """Whether the parser sees it as describing a noun further on."""


def sentences_of(text: str, parsed: Parsed) -> Iterator[list[Word]]:
    tokens = parsed.words(text)
    for first, end in parsed.sentences:
        spans = list(_joined(tokens, parsed, first, end))
        spellings = ["", *(text[parsed.starts[a] : parsed.ends[b]] for a, b in spans), ""]
        words: list[Word] = []
        for at, (a, b) in enumerate(spans, 1):
            tag, role = parsed.tags[b], parsed.roles[b]
            part = _part(
                spellings[at - 1],
                spellings[at],
                spellings[at + 1],
                tag,
                role,
                words[-1].part if words else OTHER,
            )
            plural = tag in ("NNS", "NNPS")
            words.append(
                Word(spellings[at], parsed.starts[a], parsed.ends[b], b, part, plural, role in _ATTRIBUTIVE)
            )
        if _opens_with_a_command(words, parsed):
            words[0] = words[0]._replace(part=OTHER)
        yield words


def _opens_with_a_command(words: list[Word], parsed: Parsed) -> bool:
    """The tagger, trained on news, takes "Sow peas in March." for a noun phrase."""
    group = NOUN_GROUP.match("".join(word.part for word in words[:8]))
    if not group or words[-1].text not in ".!" or not words[0].text.istitle():
        return False
    head = words[group.end() - 1].token
    is_subject = parsed.roles[head].startswith("nsubj") and parsed.tags[parsed.heads[head]] not in (
        "VB",
        "NN",
    )
    return not is_subject and is_verb(words[0].text.lower())


def _joined(tokens: list[str], parsed: Parsed, first: int, end: int) -> Iterator[tuple[int, int]]:
    for token in range(first + 1, end):
        touches = parsed.starts[token] == parsed.ends[token - 1]
        left, right = tokens[token - 1], tokens[token]
        if touches and right in HYPHENS:
            joins = (
                token + 1 < end
                and parsed.starts[token + 1] == parsed.ends[token]
                and tokens[token + 1][0].isalnum()
            )
            joins = joins and left[-1].isalnum()
        else:
            joins = touches and (
                (right in _POSSESSIVES and parsed.tags[token] == "POS")
                or (left in HYPHENS and first < token - 1)
            )
        if not joins:
            yield first, token - 1
            first = token
    yield first, end - 1


def _part(before: str, word: str, after: str, tag: str, role: str, part_before: str) -> str:
    lower = word.lower()
    if part_before == NOUN and _LABEL.fullmatch(word) and tag not in ("DT", "PRP"):
        # "type 2" is a name, but "for 2 hours" is a quantity.
        return OTHER if _UNIT.fullmatch(after) or _UNIT_SYMBOL.fullmatch(after) else NUMBER
    if lower in _JOINTS:
        return _JOINTS[lower]
    if not _SPELLING.fullmatch(word) or "_" in word or _UNIT_SYMBOL.fullmatch(word):
        return OTHER
    if lower in _NOT_IN_TERMS and not (tag.startswith("NN") and (word.isupper() or lower in _ALSO_NOUNS)):
        return OTHER
    if before.rstrip(".") in _TITLES:
        return OTHER
    if after == "et" or (_REFERENCE.fullmatch(lower) and _is_pointer(after)):
        return OTHER
    if before[-1:].isdigit() and part_before != NUMBER and _UNIT.fullmatch(lower):
        return OTHER
    if (
        tag == "NN"
        and before.lower() in _IDIOM_OPENERS
        and after in _IDIOM_CLOSERS
        and zipf(lower) > _IDIOM_ZIPF
    ):
        return OTHER  # "in relation to", "on behalf of"
    if tag == "POS":  # A kind, as in "Crohn's disease" or "cow's milk", and not "the horse's neck".
        return (
            MODIFIER
            if before.isalpha() and before.lower() not in _OWNER_MARKS and part_before != MODIFIER
            else OTHER
        )
    if tag.startswith("NN") or (tag in ("FW", "VBG") and role in _NOMINAL):
        return NOUN if any(map(str.isalpha, word)) else OTHER
    if tag in ("JJ", "JJR", "FW") or (tag[:2] in ("VB", "RB") and role in _ATTRIBUTIVE):
        return MODIFIER
    ends_in_a_particle = tag in ("IN", "TO", "RP") and "-" in word  # "lean-to", "shoulder-in"
    is_no_verb = tag in ("VB", "VBP") and not is_verb(lower)  # The tagger guesses at "larvae" or "glia".
    return NOUN if ends_in_a_particle or is_no_verb else OTHER


def _is_pointer(word: str) -> bool:
    return any(map(str.isdigit, word)) or bool(_LABEL.fullmatch(word))
