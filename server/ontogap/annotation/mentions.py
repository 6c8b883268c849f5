"""Deciding which of the stretches that may name a class do so, given the text around them."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from ontogap.annotation.english import is_adjective, is_content
from ontogap.annotation.lexicon import BREAK, CONFIDENCE, DOUBTFUL, Lexicon, Reading, is_symbol
from ontogap.annotation.scanning import Scan, Scanner, Span, Usage
from ontogap.annotation.senses import is_ordinary_word
from ontogap.annotation.short_forms import ShortForm, ShortForms
from ontogap.corpus.normalise import HYPHENS
from ontogap.matching.names import name_key

_NEAR = 60
"""Words: a sentence or two on either side."""
_CONJUNCTS = 12
_AMBIGUITY = 0.1
_POSSESSIVES = ("'s", "’s")


class Found(NamedTuple):
    start: int
    end: int
    iri: str
    confidence: float
    how: str


class Judge:
    """What one corpus's phrases mean, whichever document they are in."""

    def __init__(self, lexicon: Lexicon, short_forms: ShortForms, scans: Iterable[Scan]) -> None:
        usage = Usage(scans)
        self.lexicon = lexicon
        self.is_short = cache(short_forms.is_short)
        self.meaning = cache(lambda form: short_forms.meaning(form, usage))
        self.ancestors = cache(lexicon.ontology.ancestors)
        self.read = cache(lexicon.read)
        self.form = cache(lambda phrase: lexicon.form(name_key(phrase)))


class DocumentReader:
    def __init__(self, scan: Scan, scanner: Scanner, judge: Judge) -> None:
        self._tokens, self._expansions, self._nouns, runs = scan
        self._scanner = scanner
        self._judge = judge
        self._classes = judge.lexicon.ontology.classes
        self._first_use = {
            form: first
            for first, stop, form in reversed(runs)
            if " " in form and not BREAK.search(self._tokens.phrase(first, stop))
        }
        self._runs = [run for run in runs if not judge.is_short(run[2]) or judge.meaning(run[2])]
        self._abbreviations = {(use.first, use.stop): use for use in self._expansions}

    def mentions(self, min_confidence: float) -> list[Found]:
        """From left to right, the longest that is likely enough. Only conjuncts overlap."""
        read = [(span, readings) for span in self._spans() if (readings := self._readings(span))]
        certain = {best.iri for _, (best, *rivals) in read if not rivals and best.confidence > DOUBTFUL}
        chosen = [(span, self._choose(span, readings, certain)) for span, readings in read]
        chosen.sort(key=lambda pair: (pair[0].first, -pair[0].stop, -pair[1].confidence))
        found, free = set(), 0
        for span, reading in chosen:
            if span.first >= free and reading.confidence >= min_confidence:
                span = self._with_genus(span, reading)
                free = span.stop
                found.add(self._found(span, reading))
                for conjunct, other in self._conjuncts(span, certain):
                    if other.confidence >= min_confidence and other.iri != reading.iri:
                        found.add(self._found(conjunct, other))
        return sorted(found)

    def _spans(self) -> Iterator[Span]:
        tokens, nouns = self._tokens, self._nouns
        for first, stop, form in self._runs:
            yield Span(first, stop, form, tokens.phrase(first, stop))
        yield from self._scanner.inverted(tokens, nouns)
        for use in self._expansions:
            for span in self._scanner.expanded(tokens, nouns, use, self._judge.form(use.long)):
                if use.source == "definition":
                    if span.stop > use.stop:
                        yield span
                # Two letters stand for too many things to borrow their meaning from another document.
                elif use.source == "document" or not is_symbol(tokens.phrase(span.first, span.stop)):
                    yield span._replace(how="abbreviation")

    def _conjuncts(self, span: Span, certain: set[str]) -> Iterator[tuple[Span, Reading]]:
        if span.stop - span.first > 1:
            for conjunct in islice(self._scanner.coordinated(self._tokens, self._nouns, span), _CONJUNCTS):
                if readings := self._readings(conjunct):
                    yield conjunct, self._choose(conjunct, readings, certain)

    def _readings(self, span: Span) -> list[Reading]:
        if not self._tokens.is_whole(span.first, span.stop):
            return []
        if not self._judge.is_short(span.form):
            return self._judge.read(span.phrase)
        short = self._judge.meaning(span.form)
        if short and self._supports(span, short):
            return [Reading(short.iri, CONFIDENCE["shortened"], "shortened")]
        return []

    def _supports(self, span: Span, short: ShortForm) -> bool:
        if BREAK.search(span.phrase):
            return False
        if short.cue and is_adjective(self._tokens.keys[span.stop - 1]):
            return False
        if short.refers_back:
            said_before = self._first_use.get(short.full_form, span.first) < span.first
            return said_before and not self._is_modified(span)
        if not short.cue or short.full_form in self._first_use:
            return True
        return short.cue in self._nouns[max(span.first - _NEAR, 0) : span.stop + _NEAR]

    def _is_modified(self, span: Span) -> bool:
        hyphenated = self._tokens.gap_before(span.first) in HYPHENS
        return hyphenated or is_content(self._tokens.neighbour(span.first, -1))

    def _choose(self, span: Span, readings: list[Reading], certain: set[str]) -> Reading:
        iri, confidence, how = readings[0]
        if len(readings) > 1 and readings[1].confidence == confidence:
            tied = [reading for reading in readings if reading.confidence == confidence]
            iri, _, how = max(tied, key=lambda reading: self._kinship(reading.iri, certain))
            confidence = max(round(confidence - _AMBIGUITY, 2), DOUBTFUL)
        if span.how:
            return Reading(iri, min(confidence, CONFIDENCE[span.how]), span.how)
        if confidence == DOUBTFUL and iri in certain and self._is_its_symbol(span, iri):
            confidence, how = CONFIDENCE["abbreviation"], "abbreviation"
        return Reading(iri, DOUBTFUL if self._has_another_sense(span, iri, how) else confidence, how)

    def _kinship(self, iri: str, certain: set[str]) -> tuple[bool, int]:
        entry = self._classes[iri]
        neighbours = [*entry.parents, *(relation.target for relation in entry.relations)]
        return iri in certain, len(certain.intersection(neighbours))

    def _is_its_symbol(self, span: Span, iri: str) -> bool:
        return is_symbol(span.phrase) and any(name.text == span.phrase for name in self._classes[iri].names)

    def _has_another_sense(self, span: Span, iri: str, how: str) -> bool:
        entry, form = self._classes[iri], self._judge.form
        if use := self._abbreviations.get((span.first, span.stop)):
            own_words = {word for name in entry.names for word in form(name.text).split()}
            return not any(map(is_content, own_words.intersection(form(use.long).split())))
        is_one_noun = span.stop - span.first == 1 and how in ("label", "synonym")
        return is_one_noun and is_ordinary_word(self._tokens, span.first, entry.label)

    def _with_genus(self, span: Span, reading: Reading) -> Span:
        """A "coniferous tree" is one conifer, not a conifer and a tree."""
        if reading.how == "derived" and (following := self._tokens.neighbour(span.stop - 1, 1)):
            above = self._judge.ancestors(reading.iri)
            if any(genus.iri in above for genus in self._judge.read(following)):
                return span._replace(stop=span.stop + 1)
        return span

    def _found(self, span: Span, reading: Reading) -> Found:
        text = self._tokens.text
        start, end = self._tokens.starts[span.first], self._tokens.ends[span.stop - 1]
        if text.endswith(_POSSESSIVES, start, end):
            if not any(name.text.endswith(_POSSESSIVES) for name in self._classes[reading.iri].names):
                end -= 2
        elif text.startswith(")", end) and text.count("(", start, end) > text.count(")", start, end):
            end += 1
        return Found(start, end, *reading)
