"""The pattern that an ontology's own class IRIs follow."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from ontogap.ontology.model import Ontology

_SPLIT = re.compile(r"(.*[#/:])(.*)", re.DOTALL)
_NUMBERED = re.compile(r"(|[A-Za-z]|[A-Za-z][A-Za-z0-9]*[_-][A-Za-z]?|[A-Za-z]+(?=[0-9]{4}))([0-9]{1,18})")
_UUID = re.compile(r"(.*)[0-9a-f]{8}([-_])(?:[0-9a-f]{4}\2){3}[0-9a-f]{12}")
_WORD = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])")
_OBO_NAME = re.compile(r"(http://purl\.obolibrary\.org/obo/)([A-Za-z0-9]+)")
_SAMPLE = 2000


def _capital(word: str) -> str:
    return word[:1].upper() + word[1:]


def _small(word: str) -> str:
    return word if word.isupper() else word.lower()


_SPELLINGS: dict[str, Callable[[list[str]], str]] = {
    "SeedTray": lambda words: "".join(map(_capital, words)),
    "seedTray": lambda words: _small(words[0]) + "".join(map(_capital, words[1:])),
    "seed_tray": lambda words: "_".join(map(_small, words)),
    "Seed_tray": lambda words: _capital("_".join(map(_small, words))),
    "Seed_Tray": lambda words: "_".join(map(_capital, words)),
    "seed-tray": lambda words: "-".join(map(_small, words)),
    "Seed-Tray": lambda words: "-".join(map(_capital, words)),
}


class Numbered(NamedTuple):
    prefix: str
    digits: int

    def iri(self, number: int) -> str:
        return f"{self.prefix}{number:0{self.digits}}"


class Named(NamedTuple):
    prefix: str
    spelling: str
    """A key of `_SPELLINGS`, or the separator of a UUID."""

    def iri(self, label: str, attempt: int = 1) -> str:
        if self.spelling not in _SPELLINGS:
            name = f"{self.prefix}{label} {attempt}"
            return self.prefix + str(uuid5(NAMESPACE_URL, name)).replace("-", self.spelling)
        plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", label))
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain)) or ["term"]
        return self.prefix + _SPELLINGS[self.spelling]([*words, str(attempt)] if attempt > 1 else words)


def iri_pattern(ontology: Ontology) -> Numbered | Named | None:
    """The commonest pattern in the ontology's own namespace, or else among the classes that it coined."""
    own = [iri for iri, found in ontology.classes.items() if found.is_own]
    at_home = _at_home(ontology.iri)
    if iris := [iri for iri in ontology.classes if at_home(iri)]:
        iris = [iri for iri in own if at_home(iri)] or iris
    elif not (iris := own):
        return (
            Named(ontology.iri + ("" if ontology.iri[-1] in "#/" else "#"), "SeedTray")
            if ontology.iri
            else None
        )
    shapes = [_shape(iri) for iri in iris]
    (prefix, kind), _ = Counter(shape[:2] for shape in shapes).most_common(1)[0]
    tails = [tail for *shape, tail in shapes if shape == [prefix, kind]]
    if kind == "number":
        padded = Counter(len(tail) for tail in tails if tail.startswith("0") and tail != "0")
        return Numbered(prefix, padded.most_common(1)[0][0] if padded else 0)
    return Named(prefix, _spelling(tails) if kind == "name" else kind)


def _at_home(ontology_iri: str) -> Callable[[str], bool]:
    """A test for IRIs that the ontology itself coined, and did not borrow."""
    if obo := _OBO_NAME.match(ontology_iri):
        starts: tuple[str, ...] = (f"{obo[0]}_".lower(),)
    else:
        starts = tuple(ontology_iri.rstrip("#/").lower() + mark for mark in "#/") if ontology_iri else ()
    return lambda iri: iri.lower().startswith(starts)


def _shape(iri: str) -> tuple[str, str, str]:
    """The constant prefix, the kind of what follows it, and what follows it."""
    split = _SPLIT.fullmatch(iri)
    namespace, local = split.groups() if split else ("", iri)
    if numbered := _NUMBERED.fullmatch(local):
        return namespace + numbered[1], "number", numbered[2]
    if uuid := _UUID.fullmatch(local):
        return namespace + uuid[1], uuid[2], ""
    return namespace, "name", local


def _spelling(names: list[str]) -> str:
    split = [(name, words) for name in names[:_SAMPLE] if (words := _WORD.findall(name))]
    return max(_SPELLINGS, key=lambda key: sum(_SPELLINGS[key](words) == name for name, words in split))
