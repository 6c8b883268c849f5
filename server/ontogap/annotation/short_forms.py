"""Names with a word left out, such as "fork" for "replication fork".

A short form may as well be a missing, broader class. So it needs evidence twice over: the ontology must use
it of one class above all, and the text must supply what was left out.
"""

import math
import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Literal, NamedTuple

import numpy as np

from ontogap.annotation.english import is_action, is_adjective, is_content, is_word
from ontogap.annotation.lexicon import Lexicon, in_compound_order, rows_in_compound_order
from ontogap.annotation.scanning import Usage
from ontogap.matching.name_words import NameWords
from ontogap.matching.names import name_key
from ontogap.matching.word_rows import Flags, Lookup, Numbers, WordRows, code_of, first_of_each, within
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
    def __init__(self, lexicon: Lexicon, names: NameWords) -> None:
        self._lexicon = lexicon
        self._ontology = lexicon.ontology
        self._index = lexicon.index
        self._ancestors = cache(self._ontology.ancestors)
        sizes = self._index.keys.sizes
        rows = np.flatnonzero((sizes > 1) & (sizes <= _LONGEST_NAME))
        full = rows_in_compound_order(self._index.keys.take(rows))
        self._dropped: list[_Dropped] = []
        self._rows, self._shorts = rows[:0], full.take(rows[:0])
        for dropped, applies, kept in _shortenings(full, _heads_that_synonyms_drop(names)):
            self._dropped += [dropped] * int(applies.sum())
            self._rows = np.concatenate([self._rows, rows[applies]])
            self._shorts += full.where(kept).take(np.flatnonzero(applies))
        self.forms = self._shorts.changed(lexicon.nouns.__getitem__)
        self._by_form = Lookup(self.forms.codes())

    def is_short(self, form: str) -> bool:
        """Whether it could be short for a name, and is no name's own form."""
        return bool(self._by_form.find(code_of(form.split()))) and not self._lexicon.has_form(form)

    def meaning(self, form: str, usage: Usage) -> ShortForm | None:
        """What a short form is short for in this corpus, if anything."""
        cuts = list(self._cuts(form))
        claims = [(cut, *claim) for cut in cuts if (claim := self._claim(cut, form, usage))]
        if not claims:
            return None
        uses = self._uses({cut.short for cut in cuts})
        if not (claims := [claim for claim in claims if claim[2].fewest <= len(uses) <= claim[2].most]):
            return None
        keys = sorted(zip(self._index.keys.take(uses).texts(), uses.tolist(), strict=True))
        sample = {key: self._lineage(row) for key, row in keys[:: len(uses) // _SAMPLE + 1]}
        upheld = []
        for cut, short_form, needs in claims:
            full = " ".join(cut.words)
            agreeing = sum(full in key or short_form.iri in lineage for key, lineage in sample.items())
            share = agreeing / len(sample) if sample else 1 / len({cut.entry.iri for cut in cuts})
            if share >= needs.share:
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
        for at in self._by_form.find(code_of(form.split())):
            row, short = self._rows[at], self._shorts.text(at)
            if self._lexicon.form(short) == form:
                words, full_form = (
                    in_compound_order(self._index.keys.text(row)),
                    self._lexicon.forms.text(row),
                )
                yield _Cut(self._index.first_class(row), words, full_form, self._dropped[at], short)

    def _names_the_same_thing(self, cut: _Cut) -> bool:
        """A "hosta plant" is a hosta, but a "hedgerow plant" is a plant of the hedgerow."""
        words = cut.short.split()
        if is_adjective(words[-1]) or all(is_word(word) or is_adjective(word) for word in words):
            return False
        others = {word for name in cut.entry.names for word in name_key(name.text).split()}
        if any(is_adjective(word) and self._lexicon.nouns[word] == words[-1] for word in others):
            return False
        as_place = rf"{re.escape(cut.short)}(?<=(?:of|in) the {re.escape(cut.short)})\b(?! {cut.words[-1]})"
        return f" the {cut.short}" not in self._definitions or not re.search(as_place, self._definitions)

    def _uses(self, shorts: set[str]) -> Numbers:
        """The rows of the keys that hold one of them."""
        keys = self._index.keys
        return np.unique(keys.rows_at(np.concatenate([keys.occurrences(short.split()) for short in shorts])))

    def _is_listed(self, entry: OntologyClass, form: str) -> bool:
        """Whether the class has the short form as a broad, narrow or related synonym."""
        loose = (name.text for name in entry.names if name.scope not in ("label", "exact"))
        return any(self._lexicon.form(name_key(text)) == form for text in loose)

    def _lineage(self, row: int) -> set[str]:
        iri = self._index.first_class(row).iri
        return {iri, *self._ancestors(iri)}

    @cached_property
    def _definitions(self) -> str:
        return "\n".join(entry.definition for entry in self._ontology.live.values()).lower()


def _heads_that_synonyms_drop(names: NameWords) -> set[str]:
    keys = names.keys
    codes = within(keys.codes(), names.owners)
    rows = first_of_each(codes)
    rows = rows[keys.sizes[rows] > 0]
    headless = within(keys.where(keys.after() > 0).codes(), names.owners)
    rows = rows[Lookup(codes).find_any(headless[rows]) >= 0]
    counts = np.bincount(keys.numbers[keys.starts[rows + 1] - 1])
    return set(filter(is_content, (keys.words[head] for head in np.flatnonzero(counts >= _OFTEN))))


def _shortenings(names: WordRows, heads: set[str]) -> Iterator[tuple[_Dropped, Flags, Flags]]:
    """Each way to shorten names whose heads come last: the rows that allow it, and the positions it keeps."""
    starts, stops, sizes = names.starts[:-1], names.starts[1:], names.sizes
    first, second, next_to_last, last = (
        names.numbers[at] for at in (starts, starts + 1, stops - 2, stops - 1)
    )
    content, participle = names.flags(is_content), names.flags(lambda word: word.endswith("ed"))
    before, after, has_head = names.before(), names.after(), names.flags(heads.__contains__)[last]
    yield "modifier", content[first] & content[second], before > 0
    yield "participle", (sizes > 2) & content[first] & participle[next_to_last], after != 1
    yield "head", has_head, after > 0
    yield "modifier and head", has_head & (sizes == 3) & names.flags(is_adjective)[first], before == 1


def _is_called(entry: OntologyClass, word: str) -> bool:
    """Whether its definition speaks of the class's members by this one word, as in "Swifts are ..."."""
    return bool(re.search(rf"(?:^|\. ){re.escape(word)}s (?:are|have)\b", entry.definition.lower()))
