"""Telling, from the words beside it, that a one-word name is being used as an ordinary word."""

import re

from ontogap.annotation.english import ARTICLES, is_adjective, is_content
from ontogap.annotation.tokens import Tokens
from ontogap.corpus.patterns import FUNCTION_WORDS

_DETERMINERS = ARTICLES | {"any", "each", "every", "her", "his", "its", "my", "our", "per", "their", "your"}
_BEFORE_A_VERB = frozenset({"cannot", "could", "may", "might", "must", "shall", "should", "we", "would"})
_IDIOM = re.compile(
    r"\b(?:on the (?:one|other) hand|at the same time|as a (?:result|rule|whole)|by way|of course"
    r"|for (?:example|instance)|(?:take|took|taken|taking) (?:place|part|into account)"
    r"|with (?:regard|respect)|in (?:addition|case|contrast|effect|fact|general|light|line|order)"
    r"|in (?:part|place|principle|term|turn|view))$"
)


def is_ordinary_word(tokens: Tokens, at: int, label: str) -> bool:
    word, before = tokens.keys[at], tokens.neighbour(at, -1)
    if word in FUNCTION_WORDS:  # "A can", "2 cans", but "I can".
        counted = before.isdigit() and tokens.phrase(at - 1, at).isdigit()
        return not (before in _DETERMINERS or counted or tokens.is_plural(at))
    if before in _BEFORE_A_VERB or _IDIOM.search(" ".join(tokens.keys[max(at - 3, 0) : at + 1])):
        return True
    # An adjective that can stand for its whole label ("a perennial") is a mere adjective before a noun.
    return label.startswith(f"{word} ") and is_adjective(word) and is_content(tokens.neighbour(at, 1))
