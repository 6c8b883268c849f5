"""Noticing texts that are not in English, which is all that the models read."""

import re
from collections.abc import Sequence
from functools import cache

from ontogap.corpus.model import Document
from ontogap.wording import listed

_WORD = re.compile(r"[^\W\d_]+")
_ONLY_ENGLISH = {"and", "are", "for", "from", "it", "of", "that", "the", "this", "were", "which", "with"}
_LANGUAGES = {
    **{"cs": "Czech", "da": "Danish", "de": "German", "es": "Spanish", "fi": "Finnish", "fr": "French"},
    **{"hu": "Hungarian", "id": "Indonesian", "it": "Italian", "nl": "Dutch", "pl": "Polish"},
    **{"pt": "Portuguese", "ro": "Romanian", "sv": "Swedish", "tr": "Turkish", "vi": "Vietnamese"},
}
_SAMPLE = 4000
_FEWEST_WORDS = 12
_COMMONEST = 60


def language_warnings(documents: Sequence[Document]) -> list[str]:
    foreign = {d.name: language for d in documents if (language := _other_language(_middle(d.text)))}
    # Texts too short to judge one by one can still be judged together.
    spread = (documents[at] for at in range(0, len(documents), max(1, len(documents) // 200)))
    whole = _other_language(" ".join(_middle(document.text)[:200] for document in spread))
    if len(foreign) == len(documents) or (whole and not foreign):
        language = whole or next(iter(foreign.values()))
        return [f"The corpus is not in English: it looks like {language}. The results will mean little."]
    if foreign:
        names = listed([f"{name} ({language})" for name, language in foreign.items()])
        return [f"{len(foreign):,} of {len(documents):,} documents seem not to be in English: {names}."]
    return []


def _middle(text: str) -> str:
    """A paper in any language may open with an English abstract, and end with English references."""
    start = max(0, len(text) - _SAMPLE) // 2
    return text[start : start + _SAMPLE]


def _other_language(text: str) -> str | None:
    """Only positive evidence counts: lists of terms and clinical shorthand have few English words too."""
    if sum(map(_ONLY_ENGLISH.__contains__, text.split())) > len(text) / 100:  # Most end here, quickly.
        return None
    words = _WORD.findall(text.lower())
    if sum(word in _ONLY_ENGLISH for word in words) > 0.04 * len(words):
        return None
    letters = "".join(words)
    if not letters.isascii() and sum(
        "\u0370" <= letter < "\u1d00" or letter > "\u2e7f" for letter in letters
    ) > max(len(letters) / 2, 5):
        return "a language in another script"
    if len(words) < _FEWEST_WORDS:
        return None
    hits = {code: [word for word in words if word in _common_words(code)] for code in _LANGUAGES}
    best = max(hits, key=lambda code: len(hits[code]))
    return _LANGUAGES[best] if len(hits[best]) > 0.12 * len(words) and len(set(hits[best])) > 2 else None


@cache
def _common_words(code: str) -> frozenset[str]:
    from wordfreq import top_n_list

    english = top_n_list("en", 1000, "small")
    return frozenset(word for word in top_n_list(code, _COMMONEST, "small") if len(word) > 1).difference(
        english
    )
