"""Which classes a phrase can name, judged on the phrase alone.

Names are looked up by their form: the nouns that their words come from, with "X of the Y" turned into "Y X".
The spellings then decide how good a match is.
"""

import re
from array import array
from collections.abc import Iterator
from itertools import repeat
from operator import contains
from typing import NamedTuple

import numpy as np

from ontogap.annotation.english import ARTICLES, CONTAINERS, is_content, is_everyday, is_word
from ontogap.annotation.word_forms import Nouns
from ontogap.corpus.normalise import normalise
from ontogap.corpus.plurals import is_acronym
from ontogap.matching.name_words import in_steps
from ontogap.matching.names import NameIndex, Naming, breaks_at_of, name_key
from ontogap.matching.word_rows import Codes, Flags, Lookup, WordRows, code_of
from ontogap.ontology.model import Ontology
from ontogap.run import Run

CONFIDENCE = {
    "label": 0.95,
    "synonym": 0.9,
    "abbreviation": 0.85,
    "reworded": 0.8,
    "unqualified": 0.75,
    "derived": 0.7,
    "coordinated": 0.7,
    "replaced": 0.65,
    "shortened": 0.6,
}
"""Each way of matching, and how far it is trusted."""
DOUBTFUL = 0.3
"""The confidence of a match that its spelling or its context speaks against."""
MIN_CONFIDENCE = 0.5

BREAK = re.compile(r"[,;:!?()\[\]{}|=<>]|\.(?!\d)|\n\s*\n|\s[-–]\s|—")
"""What ends a phrase, unless the name has it too."""
_SHORTEST_PART = 3
_TYPE_LAST = re.compile(r"(.+) (type (?:\d+|\w))")
_TYPE_FIRST = re.compile(r"(type (?:\d+|\w)) (.+)")


class Reading(NamedTuple):
    iri: str
    confidence: float
    how: str


class Lexicon:
    def __init__(self, ontology: Ontology, run: Run) -> None:
        self.ontology = ontology
        self.index = NameIndex(ontology, run)
        self.nouns = Nouns(self.index)
        self._respelled = array("i")
        spellings = self.index.keys + WordRows.of(self._other_spellings(run))
        self.forms = self._forms_of(spellings)
        """The form of each of the index's keys, and then those of their other spellings."""
        self._by_form = Lookup(self.forms.codes())

    def _other_spellings(self, run: Run) -> Iterator[list[str]]:
        keys, texts = self.index.keys, self.index.first_texts()
        has_comma = np.fromiter(map(contains, texts, repeat(",")), np.bool_, len(texts))
        may_have_one = has_comma | (keys.sizes < 3)
        may_have_one[keys.rows_at(np.flatnonzero(keys.flags("type".__eq__)[keys.numbers]))] = True
        rows = np.flatnonzero(may_have_one)
        some = in_steps(keys.take(rows).texts(), "Indexing names", run)
        for key, row in zip(some, rows.tolist(), strict=True):
            for spelling in _respellings(key, texts[row]):
                self._respelled.append(row)
                yield spelling.split()

    def _forms_of(self, keys: WordRows) -> WordRows:
        return rows_in_compound_order(keys).changed(self.nouns.__getitem__)

    def have_forms(self, keys: WordRows) -> Flags:
        """For each key, whether its form is a name's. If not, there is nothing to `read`."""
        return self._by_form.find_any(self._forms_of(keys).codes()) >= 0

    def has_form(self, form: str) -> bool:
        return bool(self._by_form.find(code_of(form.split())))

    def may_name(self, codes: Codes) -> Flags:
        """For each row of words, whether it is the key or the form of a name."""
        return (self.index.by_key.find_any(codes) >= 0) | (self._by_form.find_any(codes) >= 0)

    def _keys_with(self, form: str) -> list[str]:
        """Another spelling counts only if no name has the form as it stands."""
        if not (rows := self._by_form.find(code_of(form.split()))):
            return []
        keys = self.index.keys
        own = [row for row in rows if row < len(keys)]
        return list(map(keys.text, own or [self._respelled[rows[0] - len(keys)]]))

    def form(self, key: str) -> str:
        return " ".join(map(self.nouns.__getitem__, in_compound_order(key)))

    def read(self, phrase: str) -> list[Reading]:
        """Each class that the whole phrase may name, best first."""
        key = name_key(phrase)
        if not (keys := self._keys_with(self.form(key))):
            return []
        ranked = []
        for named in keys:
            for naming in self.index.namings(named):
                if (how := self._how(key, named, naming)) and _keeps_together(phrase, naming.text):
                    confidence = CONFIDENCE[how] if _is_spelled_like(phrase, naming) else DOUBTFUL
                    # Some ontologies have both "phenol" and "phenols".
                    ranked.append((-confidence, naming.text != phrase, Reading(naming.iri, confidence, how)))
        best: dict[str, Reading] = {}
        for *_, reading in sorted(ranked):
            best.setdefault(reading.iri, reading)
        return list(best.values())

    def _how(self, key: str, named: str, naming: Naming) -> str | None:
        if key.replace(" ", "") == named.replace(" ", ""):
            return naming.how
        if naming.how in ("unqualified", "replaced"):
            return None
        words, name_words = in_compound_order(key), in_compound_order(named)
        if words[-1] in CONTAINERS and (" of " in key) != (" of " in named):
            return None  # A cup of tea is no tea cup.
        if sorted(words) == sorted(name_words):
            return "reworded"
        if any(word.endswith(("ed", "ing")) for word in set(words[:-1]) ^ set(name_words[:-1])):
            return None  # Whipping cream is not whipped cream.
        if words[-1] == name_words[-1]:
            return "reworded"
        if is_acronym(naming.text):
            return None
        # "Embryonic" speaks of an embryo, but not the other way round.
        return "derived" if self.nouns[words[-1]] == name_words[-1] else None


def in_compound_order(key: str) -> list[str]:
    """The words, with the head last: "development of the eye" gives "eye", "development"."""
    if " of " not in key:
        return key.split()
    words = []
    for part in reversed(key.split(" of ")):
        article, _, rest = part.partition(" ")
        words += (rest if rest and article in ARTICLES else part).split()
    return words


def rows_in_compound_order(keys: WordRows) -> WordRows:
    """`in_compound_order` for each row."""
    is_break, is_first = breaks_at_of(keys), keys.before() == 0
    opens_part = is_first | np.roll(is_break, 1)
    closes_part = np.roll(is_first | is_break, -1)
    has_parts = keys.for_each_word(
        np.bincount(keys.rows_at(np.flatnonzero(is_break)), minlength=len(keys)) > 0
    )
    is_article = keys.flags(ARTICLES.__contains__)[keys.numbers]
    kept = ~is_break & ~(has_parts & is_article & opens_part & ~closes_part)
    moved, rows = np.flatnonzero(kept & has_parts), keys.where(kept)
    parts = np.cumsum(opens_part[moved] | ~kept[moved - 1])
    order = np.argsort((keys.rows_at(moved) << 32) - parts, kind="stable")
    rows.numbers[has_parts[kept]] = keys.numbers[moved[order]]
    return rows


def is_symbol(text: str) -> bool:
    """Such as "AB", "S3" and "12": too short to mean only one thing."""
    letters = sum(map(str.isalpha, text))
    return letters < 2 or (letters == 2 and not text.islower())


def _respellings(key: str, text: str) -> list[str]:
    """Closed compounds opened and open ones closed; "rust type 2" and "rust, brown" turned round."""
    if " " not in key:
        halves = [(key[:cut], key[cut:]) for cut in range(_SHORTEST_PART, len(key) - _SHORTEST_PART + 1)]
        return [
            " ".join(parts) for parts in halves if all(map(is_word, parts)) and all(map(is_content, parts))
        ]
    if key.count(" ") == 1 and all(map(is_content, key.split())) and "," not in text:
        return [key.replace(" ", "")]
    if "type " in key and (match := _TYPE_LAST.fullmatch(key) or _TYPE_FIRST.fullmatch(key)):
        return [f"{match[2]} {match[1]}"]
    if text.count(", ") == 1 and "(" not in text:
        return [name_key(" ".join(reversed(text.split(", "))))]
    return []


def _keeps_together(phrase: str, name: str) -> bool:
    return all(mark in name for mark in BREAK.findall(phrase))


def _is_spelled_like(phrase: str, naming: Naming) -> bool:
    """Whether the capitals agree where they carry meaning: "can" is not "CAN", nor "a frame" an "A frame"."""
    if is_symbol(naming.text) and (naming.how != "label" or len(naming.text) == 1 or naming.text.isdigit()):
        return False
    if naming.text.startswith(("A ", "A-")) and phrase.startswith("a "):
        return False
    words, said = normalise(naming.text).split(), normalise(phrase).split()
    unmatched = [word.lower() for word in set(words) ^ set(said) if is_acronym(word)]
    if sum(len(word) > 2 for word in words) == 1 and any(len(word) <= 3 for word in unmatched):
        return False
    return not any(is_everyday(word.lower()) for word in words if is_acronym(word) and word not in said)
