"""The English names of an entity, from its labels, its synonyms or its IRI."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from ontogap.ontology.lookup import local_name
from ontogap.ontology.model import Name
from ontogap.ontology.vocabulary import NAME_SCOPES, OBO

_RANKS = {predicate: rank for rank, predicate in enumerate(NAME_SCOPES)}
_WORD_START = re.compile(
    r"(?<=[^\W_][a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z\d])(?=[A-Z][a-z]{2}|[A-Z][a-rt-z])|(?<=[a-z]{3})(?=\d)"
)
_CAMEL_CASE = re.compile(r"\w*[a-z][A-Z]\w*|[A-Z\d]{2,}[A-Z][a-z]{2}\w*")
_JOINED_WORDS = re.compile(r"[a-z]{3}[A-Z][a-z]{2}")
_SERIAL_NUMBER = re.compile(
    r"""\d{4}$ | ^[\W\d_]*$ | ^[A-Z]+_[A-Z]?\d+$ | ^(?i:[a-z]|class|concept|genid|id|node|term)[_-]?\d+$
    | [0-9a-f]{8}[-_][0-9a-f]{4}  # a UUID
    | ^R(?=.*\d)[A-Za-z\d]{19,22}$  # from WebProtégé""",
    re.VERBOSE,
)


def is_english(language: str) -> bool:
    """Text that is untagged, or tagged as of no one language, counts as English."""
    return not language or language.lower().partition("-")[0] in ("en", "eng", "mul", "und")


def name_from_iri(iri: str) -> str:
    """The words in an IRI such as `#RaisedBed`. Empty for a serial number."""
    name = unquote(local_name(iri))
    if _SERIAL_NUMBER.search(name) or (iri.startswith(OBO) and name[-1].isdigit()):
        return ""
    return _words(name)


def labels_are_camel_case(names: Iterable[Sequence[Name]]) -> bool:
    """Whether labels are written as identifiers. Elsewhere, one such as "NaCl" is a spelling to keep."""
    labels = [name.text for own in names for name in own if name.scope == "label"]
    spaced = sum(" " in label or "_" in label for label in labels)
    joined = list(filter(_CAMEL_CASE.fullmatch, labels))
    return len(joined) > spaced and any(map(_JOINED_WORDS.search, joined))


def english_names(iri: str, stated: Sequence[Name], camel_case: bool) -> tuple[Name, ...]:
    """Each English name once, the preferred label first, whatever their order in the file."""
    names: dict[str, Name] = {}
    for name in sorted(stated, key=_preference) if len(stated) > 1 else stated:
        text, scope, language, _ = name
        if language and not is_english(language):
            continue
        tidy = " ".join(text.split())
        if " " not in tidy:
            tidy = tidy.replace("_", " ").strip()
            if scope == "label" and _is_identifier(tidy, iri, camel_case):
                names.setdefault(_words(tidy), name._replace(text=_words(tidy)))
                name = name._replace(scope="exact")
        if tidy and tidy not in names:
            names[tidy] = name if tidy == text else name._replace(text=tidy)
    found = tuple(names.values())
    if (found and found[0].scope == "label") or not (text := name_from_iri(iri)):
        return found
    return Name(text), *(name for name in found if name.text != text)


def _preference(name: Name) -> tuple[int, int, str, str]:
    text, _, language, predicate = name
    return _RANKS.get(predicate, 0), len(language) if language else 3, text, language


def _is_identifier(label: str, iri: str, camel_case: bool) -> bool:
    if camel_case:
        return bool(_CAMEL_CASE.fullmatch(label))
    return iri.endswith(label) and bool(_JOINED_WORDS.search(label))


def _words(identifier: str) -> str:
    words = _WORD_START.sub(" ", identifier).replace("_", " ").split()
    return " ".join(word.lower() if word[1:].islower() else word for word in words)
