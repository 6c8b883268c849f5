"""The part that each word can play in a term."""

from enum import StrEnum

from ontogap.corpus.parsing import Parsed


class Role(StrEnum):
    NOUN = "N"
    MODIFIER = "A"
    TAG = "1"
    HYPHEN = "-"
    OF = "o"
    AND = "&"
    OTHER = " "


def word_roles(text: str, parsed: Parsed) -> list[Role]:
    roles = []
    for word, tag, stop in zip(parsed.words(text), parsed.tags, parsed.stop_words, strict=True):
        if tag.startswith("NN") and word[0].isalnum():
            roles.append(Role.NOUN)
        elif tag in ("JJ", "VBN", "VBG") and not stop:
            roles.append(Role.MODIFIER)
        else:
            roles.append({"CD": Role.TAG, "HYPH": Role.HYPHEN}.get(tag, Role.OTHER))
    return roles
