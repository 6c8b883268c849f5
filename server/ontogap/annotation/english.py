"""What can be told about an English word without a tagger."""

import re
from functools import cache

from ontogap.corpus.patterns import FUNCTION_WORDS

ARTICLES = frozenset({"a", "an", "the"})
CONTAINERS = frozenset(
    {"bag", "barrel", "bottle", "bowl", "box", "can", "cup", "glass", "jar", "pot", "tank"}
)
_NOT_CONTENT = FUNCTION_WORDS | {"away", "down", "off", "out"}
_ADJECTIVE = re.compile(r"...(?:al|ic|ac|ar|ary|ory|ous|ive)$")
_EVERYDAY = 1e-5


def is_adjective(word: str) -> bool:
    """By its ending alone."""
    return bool(_ADJECTIVE.search(word))


def is_action(noun: str) -> bool:
    return noun.endswith(("ion", "ing", "ment"))


def is_content(word: str) -> bool:
    return len(word) > 2 and word.isalpha() and word not in _NOT_CONTENT


def is_word(word: str) -> bool:
    """Whether general English has it, at least once in a million words."""
    return word in _frequencies()


def is_everyday(word: str) -> bool:
    """Common enough to have senses that an ontology does not mean."""
    return frequency(word) >= _EVERYDAY


def frequency(word: str) -> float:
    """Its share of general English."""
    return _frequencies().get(word, 0)


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "small")
