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

_REACH = 160
"""How many characters beside a cue are read."""
_MAX_WORDS = 6
_MAX_SENTENCE = 1200
# An aside in brackets is passed over, and so are quotation marks.
_TOKEN = re.compile(r"\([^()]{0,60}\)|\[[^\[\]]{0,60}\]|(\w+(?:[-‐‑–'’/+]\w+)*\+?|\n\s*\n|[^\s'\"‘’“”*])")
_ARTICLES = frozenset({"a", "an", "the"})
_CONJUNCTIONS = frozenset({"and", "or"})
_LIST_JOINTS = _CONJUNCTIONS | _ARTICLES | {","}
_OPENERS = frozenset({"although", "because", "but", "since", "that", "while"})
_KIND_OF = r"(?:\w+\s+)?(?:kind|type|form|sort|variety|class|subtype|species)s?\s+of\s+(?:an?\s+)?"
_EITHER = r"\w+(?:al|ic|ive|ar)\s+or\s+"  # "a natural or legal person"
_CUE = re.compile(
    rf"""(?<=[\s,(])(?:
        (?P<examples>such\s+as|including|especially|e\.g\.,?|for\s+(?:example|instance),?)\s
      | (?P<other>(?:and|or)\s+(?:any\s+)?other)\s+(?:{_KIND_OF})?
      | (?:(?:is|means)\s+(?:an?|any)|(?<=['"’”]\s)means\s+the)\s+(?:{_KIND_OF}|{_EITHER})?
      | (?P<gloss>(?<=,\s)an?)\s+{_KIND_OF}
      | are\s+(?:an?\s+)?{_KIND_OF}
    )""",
    re.VERBOSE,
)
_END_OF_LIST = re.compile(r",\s[^,.;:()]{1,60}?,?\s(and|or)\s(?!other)")
_PLURAL = re.compile(r"[a-z]{2,}[^\Wsui]s")
_VERB_OR_ADVERB = re.compile(r"[a-z]{2,}(?:[^e]ed|[^bipf]ly)|found|known|seen")


class Statement(NamedTuple):
    """The text says that `narrower` is a kind of `broader`."""

    narrower: str
    broader: str
    quote: str
    may_be_part: bool
    """As in "the brain, including the cerebellum"."""


class _Token(NamedTuple):
    text: str
    start: int
    end: int


def statements(text: str) -> Iterator[Statement]:
    for cue in _CUE.finditer(text):
        left = _before(text, cue.start())
        before, after = [words[::-1] for words in _listed(left)], _phrases_after(text, cue.end())
        if not (before and after):
            continue
        if cue["examples"]:
            pairs = [(narrower, before[0]) for narrower in after]
        elif cue["other"]:
            pairs = [(narrower, after[0]) for narrower in before]
        else:
            # In "the skin of a grape is a ...", the phrase beside the cue is not the subject.
            earlier = _word_before(left[len(before[0]) :])
            is_subject = earlier != "of" if cue["gloss"] else not earlier[0].isalnum() or earlier in _OPENERS
            pairs = [(before[0], after[0])] if is_subject else []
        for narrower, broader in pairs:
            start, end = min(narrower[0].start, broader[0].start), max(narrower[-1].end, broader[-1].end)
            quote = text[start - (start > 0 and text[start - 1] in "'\"‘“") : end]
            may_be_part = cue["examples"] in ("including", "especially")
            yield Statement(_phrase(narrower), _phrase(broader), " ".join(quote.split()), may_be_part)


def enumerations(text: str) -> Iterator[list[str]]:
    """The phrases of each list such as "onions, shallots and leeks". The first may start with a verb."""
    for found in _END_OF_LIST.finditer(text):
        before = [words[::-1] for words in _listed(_before(text, found.start(1)))][::-1]
        if len(before) > 1 and (after := _phrases_after(text, found.end())):
            yield [_phrase(words) for words in (*before, after[0])]


def _phrase(words: list[_Token]) -> str:
    return " ".join(word.text for word in words)


def _tokens(text: str, start: int, end: int) -> list[_Token]:
    return [_Token(found[1], *found.span()) for found in _TOKEN.finditer(text, start, end) if found[1]]


def _before(text: str, position: int) -> list[_Token]:
    """The tokens before a cue, nearest first."""
    tokens = _tokens(text, max(0, position - _REACH), position)[::-1]
    for at, token in enumerate(tokens):
        if token.text == "A" and not (tokens[at + 1 :] and tokens[at + 1].text[0].isalnum()):
            tokens[at] = token._replace(text="a")  # An article, unlike the one in "vitamin A".
    return tokens[1:] if tokens and tokens[0].text in ",(" else tokens


def _phrases_after(text: str, position: int) -> list[list[_Token]]:
    return [_without_verb(words) for words in _listed(_tokens(text, position, position + _REACH))]


def _is_content(token: _Token) -> bool:
    return token.text[0].isalnum() and (token.text.lower() not in FUNCTION_WORDS or token.text.isupper())


def _listed(tokens: list[_Token]) -> Iterator[list[_Token]]:
    """The phrases of the list that `tokens` begin with."""
    position, closing = len(list(takewhile(lambda token: token.text in _ARTICLES, tokens))), False
    while words := list(takewhile(_is_content, tokens[position:])):
        if len(words) > _MAX_WORDS:
            return
        yield words
        position += len(words)
        joint = list(takewhile(_LIST_JOINTS.__contains__, (token.text for token in tokens[position:])))
        if closing or _ARTICLES.issuperset(joint):
            return
        closing = not _CONJUNCTIONS.isdisjoint(joint)
        position += len(joint)


def _without_verb(words: list[_Token]) -> list[_Token]:
    """Cuts "cells produce collagen" to "cells", and "protein expressed" to "protein"."""
    for position, word in enumerate(words, 1):
        if _PLURAL.fullmatch(word.text):
            return words[:position]
    while len(words) > 1 and _VERB_OR_ADVERB.fullmatch(words[-1].text):
        words = words[:-1]
    return words


def _word_before(earlier: list[_Token]) -> str:
    """The first that is no article, of the tokens before a phrase, nearest first."""
    return next((word for token in earlier if (word := token.text.lower()) not in _ARTICLES), ".")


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
    r"(?<!\bal)(?<!\be\.g)(?<!\bi\.e)(?<!\bFig)[.!?]['\"’”)]?(?=\s+[^\sa-z]|\s*$)"
    r"|[;:](?=[ \t]*\r?\n)|\n(?=\s*\n)"
)


def defining_sentence(text: str, start: int, end: int) -> DefiningSentence | None:
    """The sentence around the term `text[start:end]`, if it says what the term is."""
    if _DEFINES.match(text, end):
        # A quoted term can stand anywhere, but must be all that is quoted.
        strength, must_open = 4, not (text[end] in "'\"’”" and text[max(0, start - 1)] in "'\"‘“")
    elif _DESCRIBES.match(text, end):
        strength, must_open = 3, True
    elif _GLOSSES.match(text, end):
        strength, must_open = 2, True
    elif _PHRASE_ENDS.match(text, end) and _NAMES.search(text, max(0, start - 30), start):
        strength, must_open = 1, False
    else:
        return None
    earliest = max(0, start - _MAX_SENTENCE)
    breaks = (found.end() for found in _SENTENCE_BREAK.finditer(text, earliest, end))
    first = max((at for at in breaks if at <= start), default=earliest)
    line = max(first, text.rfind("\n", first, start) + 1)
    if _SUBJECT.fullmatch(text, line, start) and strength > 1:
        first = line  # A heading above the sentence has no full stop.
    elif must_open:
        return None
    found = _SENTENCE_BREAK.search(text, end, end + _MAX_SENTENCE)
    sentence = text[first : found.end() if found else end + _MAX_SENTENCE]
    if len(sentence) > _MAX_SENTENCE:
        return None
    first += len(sentence) - len(sentence.lstrip())
    return DefiningSentence(strength, first, first + len(sentence.strip()))
