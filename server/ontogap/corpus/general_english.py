"""What word frequencies in general English tell about a word."""

from functools import lru_cache


@lru_cache(maxsize=1 << 16)
def zipf(word: str) -> float:
    """The log of its uses in a billion words: 7 for "the", 3 for "parsnip", 0 for an unknown word."""
    from wordfreq import zipf_frequency

    return zipf_frequency(word, "en")


def is_verb(word: str) -> bool:
    """Whether it is the bare form of a verb, to judge by how usual its -ing form is."""
    return _has_form(word, "ing", within=1.4)


def is_gradable(word: str) -> bool:
    """Whether it is an adjective of degree, such as "small" or "fresh"."""
    return _has_form(word, "est", within=2.6) and _has_form(word, "er", within=2.6)


def _has_form(word: str, ending: str, within: float) -> bool:
    stems = {word, word.removesuffix("e"), word + word[-1:], word.removesuffix("y") + "i"}
    return max(zipf(stem + ending) for stem in stems) > max(zipf(word) - within, 1.5)
