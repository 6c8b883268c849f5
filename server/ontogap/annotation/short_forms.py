"""Names with a word left out, such as "fork" for "replication fork".

A short form may as well be a missing, broader class. So it needs evidence twice over: the ontology must use
it of one class above all, and the text must supply what was left out.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from ontogap.annotation.english import is_action, is_adjective, is_content, is_word
from ontogap.annotation.lexicon import Lexicon, in_compound_order
from ontogap.annotation.scanning import Usage
from ontogap.matching.names import name_key
from ontogap.ontology.model import OntologyClass

_LONGEST_NAME = 4
_OFTEN = 3
_HABITUAL_USES = 5
_GENERIC_USES = 1000
_SAMPLE = 50
_MOST = 2 / 3
_NEARLY_ALL = 0.9

_Dropped = Literal["modifier", "participle", "head", "modifier and head"]


class ShortForm(NamedTuple):
    iri: str
    full_form: str
    cue: str = ""
    """A word that must be near, unless the document has the full form. Empty if nothing is needed."""
    refers_back: bool = False
    """It needs the full form in the document, and no modifier: "downy mildew" is no "powdery mildew"."""


class _Cut(NamedTuple):
    key: str
    dropped: _Dropped
    short: str
    full_form: str


class ShortForms:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._ontology = lexicon.ontology
        self._index = lexicon.index
        self._heads = self._heads_that_synonyms_drop()
        cuts = defaultdict(list)
        for full_form, keys in lexicon.forms.items():
            if 0 < full_form.count(" ") < _LONGEST_NAME:
                for key in keys:
                    for dropped, short in self._shorten(in_compound_order(key)):
                        if (form := lexicon.form(short)) not in lexicon.forms:
                            cuts[form].append(_Cut(key, dropped, short, full_form))
        self.cuts = dict(cuts)

    def meaning(self, form: str, usage: Usage) -> ShortForm | None:
        """What a form of `cuts` is short for in this corpus, if anything."""
        cuts = [cut for cut in self.cuts[form] if self._is_worth_judging(cut, form, usage)]
        if not cuts:
            return None
        uses = self._uses({cut.short for cut in cuts})
        lineages = {key: self._lineage(key) for key in uses[:: len(uses) // _SAMPLE + 1]}
        judged = []
        for cut in cuts:
            iri, full = self._class(cut.key).iri, " ".join(in_compound_order(cut.key))
            agreeing = sum(full in key or iri in lineage for key, lineage in lineages.items())
            share = agreeing / len(lineages) if lineages else 1 / len({self._class(c.key).iri for c in cuts})
            if short_form := self._judge(cut, form, len(uses), share, usage):
                judged.append((share, short_form))
        return max(judged)[1] if judged else None

    def _is_worth_judging(self, cut: _Cut, form: str, usage: Usage) -> bool:
        if " " in form:
            return True
        if not is_content(cut.short):
            return False
        return (
            cut.full_form in usage.counts or cut.dropped == "modifier and head" or self._is_listed(cut, form)
        )

    def _judge(self, cut: _Cut, form: str, uses: int, share: float, usage: Usage) -> ShortForm | None:
        """`share` of the `uses` names that hold the short form speak of this class or of one below it."""
        entry, words = self._class(cut.key), in_compound_order(cut.key)
        mentions = usage.counts[cut.full_form]
        anywhere = ShortForm(entry.iri, cut.full_form)

        def near(word: str) -> ShortForm:
            return anywhere._replace(cue=self._lexicon.nouns[word])

        if cut.dropped == "modifier and head":
            return near(words[0]) if _is_called(entry, cut.short) else None
        if self._is_listed(cut, form):
            if cut.dropped == "head" and " " not in form and not is_word(form):
                return anywhere
            if uses >= _HABITUAL_USES and share >= _NEARLY_ALL and (" " in form or is_action(form)):
                return anywhere
        if share < _MOST or uses > _GENERIC_USES:
            return None
        if cut.dropped == "head":
            return anywhere if mentions and self._names_the_same_thing(cut, words[-1]) else None
        if cut.dropped == "participle":
            return anywhere
        # What stands before a noun of action is mostly its object, not a mark of another kind.
        if " " not in form and is_action(form) and uses >= _HABITUAL_USES and mentions >= _OFTEN:
            return anywhere
        if usage.rival(form, self._lexicon.nouns[words[0]]) > max(mentions / 2, 1):
            return None
        if " " in form:
            return near(words[0])
        return anywhere._replace(refers_back=True) if mentions else None

    def _names_the_same_thing(self, cut: _Cut, head: str) -> bool:
        """A "hosta plant" is a hosta, but a "hedgerow plant" is a plant of the hedgerow."""
        words = cut.short.split()
        if is_adjective(words[-1]) or all(is_word(word) or is_adjective(word) for word in words):
            return False
        others = {word for name in self._class(cut.key).names for word in name_key(name.text).split()}
        if any(is_adjective(word) and self._lexicon.nouns[word] == words[-1] for word in others):
            return False
        as_place = rf"{re.escape(cut.short)}(?<=(?:of|in) the {re.escape(cut.short)})\b(?! {head})"
        return not re.search(as_place, self._definitions)

    def _heads_that_synonyms_drop(self) -> set[str]:
        dropped: Counter[str] = Counter()
        for entry in self._ontology.live.values():
            if len(entry.names) > 1:
                keys = {name_key(name.text) for name in entry.names}
                dropped.update(key.rpartition(" ")[2] for key in keys if key.rpartition(" ")[0] in keys)
        return {head for head, count in dropped.items() if count >= _OFTEN and is_content(head)}

    def _shorten(self, words: list[str]) -> Iterator[tuple[_Dropped, str]]:
        if len(words) < 2:
            return
        if is_content(words[0]) and is_content(words[1]):
            yield "modifier", " ".join(words[1:])
        if len(words) > 2 and is_content(words[0]) and words[-2].endswith("ed"):
            yield "participle", " ".join(words[:-2] + words[-1:])
        if words[-1] in self._heads:
            yield "head", " ".join(words[:-1])
            if len(words) == 3 and is_adjective(words[0]):
                yield "modifier and head", words[1]

    def _uses(self, shorts: set[str]) -> list[str]:
        uses: set[str] = set()
        for short in shorts:
            keys = min((self._index.containing[word] for word in short.split()), key=len)
            uses.update([key for key in keys if f" {short} " in f" {key} "] if " " in short else keys)
        return sorted(uses)

    def _is_listed(self, cut: _Cut, form: str) -> bool:
        """Whether the class has the short form as a broad, narrow or related synonym."""
        loose = (name.text for name in self._class(cut.key).names if name.scope not in ("label", "exact"))
        return any(self._lexicon.form(name_key(text)) == form for text in loose)

    def _class(self, key: str) -> OntologyClass:
        return self._ontology.classes[self._index.named[key][0].iri]

    def _lineage(self, key: str) -> set[str]:
        iri = self._class(key).iri
        return {iri, *self._ontology.ancestors(iri)}

    @cached_property
    def _definitions(self) -> str:
        return "\n".join(entry.definition for entry in self._ontology.live.values()).lower()


def _is_called(entry: OntologyClass, word: str) -> bool:
    """Whether its definition speaks of the class's members by this one word, as in "Swifts are ..."."""
    return bool(re.search(rf"(?:^|\. ){re.escape(word)}s (?:are|have)\b", entry.definition.lower()))
