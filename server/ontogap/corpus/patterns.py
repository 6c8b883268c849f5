"""What a text says of its terms: "Y such as X", "X is a Y", "'X' means ...". No tagger is needed.

A phrase here is a run of words between punctuation and function words.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

FUNCTION_WORDS = frozenset(
    """a about above across after against all along also although am among an and another any are around as
    at be because been before being below between both but by can certain could did do does during each
    either especially etc even every for from had has have having he her here his how however i if in
    include included includes including into is it its just like made many may might more most much must my
    neither no nor not of often on one only onto or other our over particularly per several shall she should
    since so some such than that the their them then there these they this those though through thus to too
    under unless unlike upon us use used uses using usually various very via was we were what when where
    whereas whereby whether which while who whom whose will with within without would you your""".split()  # noqa: SIM905
)

_REACH = 200
"""How many characters beside a cue are read."""
_MAX_WORDS = 6
_MAX_SENTENCE = 1200
_TOKEN = re.compile(r"\w+(?:[-‐‑–'’/+]\w+)*\+?|\n\s*\n|[^\s'\"‘’“”*]")
_ASIDE = re.compile(r"\([^()]{0,60}\)|\[[^\[\]]{0,60}\]")
_ARTICLES = frozenset({"a", "an", "the"})
_LIST_JOINTS = frozenset({",", "and", "or"}) | _ARTICLES
_KIND_OF = r"(?:\w+\s+)?(?:kind|type|form|sort|variety|class|subtype|species)s?\s+of\s+(?:an?\s+)?"
_CUE = re.compile(
    rf"""(?<=[\s,(])(?:
        (?P<examples>such\s+as|including|especially|e\.g\.,?|for\s+(?:example|instance),?)\s
      | (?P<other>(?:and|or)\s+(?:any\s+)?other)\s+(?:{_KIND_OF})?
      | (?P<kind>(?:is|means)\s+(?:an?|any)\s+(?:{_KIND_OF})?|(?<=,\s)an?\s+{_KIND_OF}|are\s+(?:an?\s+)?{_KIND_OF})
    )""",
    re.VERBOSE,
)


class Statement(NamedTuple):
    """The text says that `narrower` is a kind of `broader`."""

    narrower: str
    broader: str
    quote: str


def statements(text: str) -> Iterator[Statement]:
    for cue in _CUE.finditer(text):
        left = _tokens(text[max(0, cue.start() - _REACH) : cue.start()])[::-1]
        right = _tokens(text[cue.end() : cue.end() + _REACH])
        if left and left[0] in ",(":
            del left[0]
        before = [words[::-1] for words in _listed(left)]
        after = [_without_verb(words) for words in _listed(right)]
        if not (before and after):
            continue
        if cue["examples"]:
            pairs = [(narrower, before[0]) for narrower in after]
        elif cue["other"]:
            pairs = [(narrower, after[0]) for narrower in before]
        else:
            # In "the skin of a grape is a ...", the phrase beside the cue is not the subject.
            pairs = [(before[0], after[0])] if _opens_clause(left[len(before[0]) :]) else []
        for narrower, broader in ((" ".join(n), " ".join(b)) for n, b in pairs):
            first, last = (broader, narrower) if cue["examples"] else (narrower, broader)
            yield Statement(narrower, broader, " ".join([first, *cue[0].split(), last]))


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_ASIDE.sub(" ", text))


def _is_content(token: str) -> bool:
    # A lone capital, as in "vitamin A", is no article.
    return token[0].isalnum() and (token.lower() not in FUNCTION_WORDS or token.isupper())


def _listed(tokens: list[str]) -> Iterator[list[str]]:
    """The phrases of the list that `tokens` begin with."""
    position, closing = len(list(takewhile(_ARTICLES.__contains__, tokens))), False
    while words := list(takewhile(_is_content, tokens[position:])):
        if len(words) > _MAX_WORDS:
            return
        yield words
        joint = list(takewhile(_LIST_JOINTS.__contains__, tokens[position + len(words) :]))
        if closing or _ARTICLES.issuperset(joint):
            return
        closing = "and" in joint or "or" in joint
        position += len(words) + len(joint)


def _without_verb(words: list[str]) -> list[str]:
    """ "cells produce collagen" gives "cells", and "protein expressed" gives "protein"."""
    for position, word in enumerate(words[:-1], 1):
        if re.search(r"[a-z]{2}[^sui'’]s$", word):
            return words[:position]
    while len(words) > 1 and re.search(r"[a-z]{2}[^e]ed$|[a-z]{2}[^bipf]ly$|^(found|known)$", words[-1]):
        words = words[:-1]
    return words


def _opens_clause(earlier: list[str]) -> bool:
    """Whether the tokens before a phrase, nearest first, leave it the subject of its clause."""
    first = next((token.lower() for token in earlier if token.lower() not in _ARTICLES), ".")
    return not first[0].isalnum() or first in ("that", "because", "since", "while", "although", "but")


class DefiningSentence(NamedTuple):
    strength: int
    """Higher for a surer pattern. Of several sentences, take the first of the strongest."""
    start: int
    end: int


_SUBJECT = re.compile(
    r"(?:\W*(?:\(?\w{1,3}[.)]\s+)?)(?:(?:an?|the)\s+)?(?:(?:term|word|expression)\s+)?\W*", re.IGNORECASE
)
_AFTER_TERM = r"['\"’”]?(?:\s*\([^()]{0,80}\))?"
_DEFINES = re.compile(
    rf"{_AFTER_TERM},?\s+(?:(?:is|are|can\s+be|may\s+be)\s+defined\s+as|shall\s+mean|refers?\s+to\s+(?:an?|the|any))\s"
    r"|['\"’”]\s+(?:\w+\s+){0,4}?means\b"
)
_DESCRIBES = re.compile(
    rf"{_AFTER_TERM}(?:,\s+(?:also|or)\s[^.;]{{0,80}},)?\s+"
    rf"(?:(?:is|are|means)\s+(?:an?|any)\s+(?!(?:good|great|lot|little|bit|must)\b)|are\s+{_KIND_OF}"
    r"|(?:is\s+the|are)\s+(?!\w+ed\s+(?:in|by|to|with|as|on|for|at|from)\b)(?:[\w-]+\s+){1,4}(?:that|which)\s)"
)
_GLOSSES = re.compile(rf"{_AFTER_TERM},\s+(?:an?\s+{_KIND_OF}|an?\s+(?:[\w-]+\s+){{1,4}}(?:that|which)\s)")
_NAMES = re.compile(r"\b(?:called|termed|known\s+as|referred\s+to\s+as)\s+(?:(?:an?|the)\s+)?['\"‘“]?$")
_PHRASE_ENDS = re.compile(rf"{_AFTER_TERM}\s*(?:[.,;:)]|$)")
_SENTENCE_BREAK = re.compile(
    r"(?<!\bal)(?<!\be\.g)(?<!\bi\.e)(?<!\bFig)[.!?]['\"’”)]?(?=\s+[^\sa-z]|\s*$)|[;:](?=[ \t]*\r?\n)|\n(?=\s*\n)"
)


def defining_sentence(text: str, start: int, end: int) -> DefiningSentence | None:
    """The sentence around the term `text[start:end]`, if it says what the term is."""
    if _DEFINES.match(text, end):
        strength, must_open = 4, text[end] not in "'\"’”"
    elif _DESCRIBES.match(text, end):
        strength, must_open = 3, True
    elif _GLOSSES.match(text, end):
        strength, must_open = 2, True
    elif _PHRASE_ENDS.match(text, end) and _NAMES.search(text, max(0, start - 30), start):
        strength, must_open = 1, False
    else:
        return None
    earliest = max(0, start - _MAX_SENTENCE)
    breaks = [found.end() for found in _SENTENCE_BREAK.finditer(text, earliest, end) if found.end() <= start]
    first = max(breaks, default=earliest)
    line = max(first, text.rfind("\n", first, start) + 1)
    if _SUBJECT.fullmatch(text, line, start) and (must_open or strength == 4):
        first = line  # A heading above the sentence has no full stop.
    elif must_open:
        return None
    found = _SENTENCE_BREAK.search(text, end, end + _MAX_SENTENCE)
    sentence = text[first : found.end() if found else end + _MAX_SENTENCE]
    if len(sentence) > _MAX_SENTENCE:
        return None
    first += len(sentence) - len(sentence.lstrip())
    return DefiningSentence(strength, first, first + len(sentence.strip()))
