"""Names with a word left out, such as "fork" for "replication fork".

A short form may as well be a missing, broader class. So it needs evidence twice over: the ontology must use
it of one class above all, and the text must supply what was left out.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Literal, NamedTuple

from ontogap.annotation.english import is_action, is_adjective, is_content, is_word
from ontogap.annotation.lexicon import Lexicon, in_compound_order
from ontogap.annotation.scanning import Usage
from ontogap.matching.names import name_key
from ontogap.ontology.model import OntologyClass

_LONGEST_NAME = 4
_OFTEN = 3
_SAMPLE = 30

_Dropped = Literal["modifier", "participle", "head", "modifier and head"]


class _Needs(NamedTuple):
    """Of the names that hold a short form: how many there are, and the share within the class's branch."""

    share: float
    fewest: int
    most: float


_NOTHING = _Needs(0, 0, math.inf)
_MOST_USES = _Needs(2 / 3, 0, 1000)  # A word that more names hold is too general to mean one of them.
_A_HABIT = _MOST_USES._replace(fewest=5)
_NEARLY_ALL_USES = _Needs(0.9, 2, math.inf)


class ShortForm(NamedTuple):
    iri: str
    full_form: str
    cue: str = ""
    """A word that must be near, unless the document has the full form. Empty if nothing is needed."""
    refers_back: bool = False
    """It needs the full form in the document, and no modifier: "downy mildew" is no "powdery mildew"."""


class _Cut(NamedTuple):
    entry: OntologyClass
    words: list[str]
    """Of the full name, with its head last."""
    full_form: str
    dropped: _Dropped
    short: str


class ShortForms:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._ontology = lexicon.ontology
        self._index = lexicon.index
        self._heads = self._heads_that_synonyms_drop()
        self._ancestors = cache(self._ontology.ancestors)
        sources = defaultdict(list)
        for key in self._index.named:
            if 0 < key.count(" ") < _LONGEST_NAME:
                for _, kept in self._shorten(in_compound_order(key)):
                    sources[" ".join(map(lexicon.nouns.__getitem__, kept))].append(key)
        self.sources = {form: keys for form, keys in sources.items() if form not in lexicon.forms}
        """For each short form, the keys of the names that it could be short for."""

    def meaning(self, form: str, usage: Usage) -> ShortForm | None:
        """What one of the `sources` is short for in this corpus, if anything."""
        cuts = list(self._cuts(form))
        claims = [(cut, *claim) for cut in cuts if (claim := self._claim(cut, form, usage))]
        if not claims:
            return None
        uses = self._uses({cut.short for cut in cuts})
        sample = {key: self._lineage(key) for key in uses[:: len(uses) // _SAMPLE + 1]}
        upheld = []
        for cut, short_form, needs in claims:
            full = " ".join(cut.words)
            agreeing = sum(full in key or short_form.iri in lineage for key, lineage in sample.items())
            share = agreeing / len(sample) if sample else 1 / len({cut.entry.iri for cut in cuts})
            if share >= needs.share and needs.fewest <= len(uses) <= needs.most:
                upheld.append((share, short_form))
        return max(upheld)[1] if upheld else None

    def _claim(self, cut: _Cut, form: str, usage: Usage) -> tuple[ShortForm, _Needs] | None:
        """Where the short form would mean the class, and what the ontology's names must show for it."""
        anywhere = ShortForm(cut.entry.iri, cut.full_form)
        mentions, modifier = usage.counts[cut.full_form], self._lexicon.nouns[cut.words[0]]
        one_word = " " not in form
        if one_word and not is_content(form):
            return None
        if cut.dropped == "participle":
            return anywhere, _MOST_USES
        if cut.dropped == "modifier and head":
            return (anywhere._replace(cue=modifier), _NOTHING) if _is_called(cut.entry, cut.short) else None
        if cut.dropped == "head":
            if one_word and not is_word(form) and self._is_listed(cut.entry, form):
                return anywhere, _NOTHING
            return (anywhere, _MOST_USES) if mentions and self._names_the_same_thing(cut) else None
        if (is_action(form) or not one_word) and self._is_listed(cut.entry, form):
            return anywhere, _NEARLY_ALL_USES
        # What stands before a noun of action is mostly its object, not a mark of another kind.
        if one_word and is_action(form) and mentions >= _OFTEN:
            return anywhere, _A_HABIT
        if (one_word and not mentions) or usage.rival(form, modifier) > max(mentions / 2, 1):
            return None
        return ShortForm(cut.entry.iri, cut.full_form, modifier, refers_back=one_word), _MOST_USES

    def _cuts(self, form: str) -> Iterator[_Cut]:
        for key in self.sources[form]:
            words = in_compound_order(key)
            for dropped, kept in self._shorten(words):
                if self._lexicon.form(short := " ".join(kept)) == form:
                    yield _Cut(self._class(key), words, self._lexicon.form(key), dropped, short)

    def _names_the_same_thing(self, cut: _Cut) -> bool:
        """A "hosta plant" is a hosta, but a "hedgerow plant" is a plant of the hedgerow."""
        words = cut.short.split()
        if is_adjective(words[-1]) or all(is_word(word) or is_adjective(word) for word in words):
            return False
        others = {word for name in cut.entry.names for word in name_key(name.text).split()}
        if any(is_adjective(word) and self._lexicon.nouns[word] == words[-1] for word in others):
            return False
        as_place = rf"{re.escape(cut.short)}(?<=(?:of|in) the {re.escape(cut.short)})\b(?! {cut.words[-1]})"
        return not re.search(as_place, self._definitions)

    def _heads_that_synonyms_drop(self) -> set[str]:
        dropped: Counter[str] = Counter()
        for entry in self._ontology.live.values():
            if len(entry.names) > 1:
                keys = {name_key(name.text) for name in entry.names}
                dropped.update(key.rpartition(" ")[2] for key in keys if key.rpartition(" ")[0] in keys)
        return {head for head, count in dropped.items() if count >= _OFTEN and is_content(head)}

    def _shorten(self, words: list[str]) -> Iterator[tuple[_Dropped, list[str]]]:
        if is_content(words[0]) and is_content(words[1]):
            yield "modifier", words[1:]
        if len(words) > 2 and is_content(words[0]) and words[-2].endswith("ed"):
            yield "participle", words[:-2] + words[-1:]
        if words[-1] in self._heads:
            yield "head", words[:-1]
            if len(words) == 3 and is_adjective(words[0]):
                yield "modifier and head", words[1:2]

    def _uses(self, shorts: set[str]) -> list[str]:
        uses: set[str] = set()
        for short in shorts:
            keys = min((self._index.containing[word] for word in short.split()), key=len)
            uses.update([key for key in keys if f" {short} " in f" {key} "] if " " in short else keys)
        return sorted(uses)

    def _is_listed(self, entry: OntologyClass, form: str) -> bool:
        """Whether the class has the short form as a broad, narrow or related synonym."""
        loose = (name.text for name in entry.names if name.scope not in ("label", "exact"))
        return any(self._lexicon.form(name_key(text)) == form for text in loose)

    def _class(self, key: str) -> OntologyClass:
        return self._ontology.classes[self._index.named[key][0].iri]

    def _lineage(self, key: str) -> set[str]:
        iri = self._class(key).iri
        return {iri, *self._ancestors(iri)}

    @cached_property
    def _definitions(self) -> str:
        return "\n".join(entry.definition for entry in self._ontology.live.values()).lower()


def _is_called(entry: OntologyClass, word: str) -> bool:
    """Whether its definition speaks of the class's members by this one word, as in "Swifts are ..."."""
    return bool(re.search(rf"(?:^|\. ){re.escape(word)}s (?:are|have)\b", entry.definition.lower()))
