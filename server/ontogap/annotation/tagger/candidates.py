"""The stretches that may be mentions: from the finder, near names, memorised wordings and the network."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from ontogap.annotation.lexicon import MIN_CONFIDENCE
from ontogap.annotation.mentions import Found
from ontogap.annotation.tagger.near_names import NearNames, Nearness
from ontogap.annotation.tagger.tagging import Mark
from ontogap.annotation.tagger.words import Words, wording
from ontogap.annotation.tokens import NUMBERED_SYMBOL, positions
from ontogap.corpus.normalise import word_key

MEMORISED, NEAR, TAGGED = "memorised", "near", "tagged"
TRAITS, OWN_TRAITS = 17, 9
"""How many traits a candidate has, and how many of the first are about its own class or form."""
_SHORTEST_STEM = 4


class Candidate(NamedTuple):
    start: int
    end: int
    mark: Mark
    how: str
    confidence: float = 0.0
    """The finder's."""
    near: Nearness = Nearness()

    @property
    def claim(self) -> tuple[int, int, str]:
        return self.start, self.end, self.mark.iri


class Memory:
    """The labelled wordings, looked up by their form, so that "pruned" recalls "pruning".

    `prefixes` are the starts of words that labels leave out, as one of "watered" in "overwatered" does.
    """

    def __init__(
        self, wordings: Mapping[str, Iterable[str]], prefixes: Iterable[str], noun: Callable[[str], str]
    ) -> None:
        self._noun, self._prefixes = noun, tuple(prefixes)
        self.form = cache(lambda key: " ".join(map(noun, key.split())))
        self._classes: dict[str, list[str]] = {}
        """Empty for a run of words that only begins a form."""
        for key, iris in wordings.items():
            form = self.form(key)
            self._classes[form] = sorted({*iris, *self._classes.get(form, ())})
            while form := form.rpartition(" ")[0]:
                self._classes.setdefault(form, [])

    def recall(self, words: Words) -> Iterator[Candidate]:
        nouns = list(map(self._noun, words.keys))
        for first, start, form in self._openings(words, nouns):
            stop = first + 1
            while (iris := self._classes.get(form)) is not None:
                yield from (
                    Candidate(start, words.ends[stop - 1], Mark(first, stop, i), MEMORISED) for i in iris
                )
                if stop == len(nouns) or words.follows_break(stop):
                    break
                form, stop = f"{form} {nouns[stop]}", stop + 1

    def _openings(self, words: Words, nouns: list[str]) -> Iterator[tuple[int, int, str]]:
        """Where a form may begin, as a word and as a character, and how."""
        for at, spelling in enumerate(map(str.lower, words.spellings)):
            if spelling.startswith(self._prefixes):
                for prefix in filter(spelling[:-_SHORTEST_STEM].startswith, self._prefixes):
                    yield at, words.starts[at] + len(prefix), self._noun(word_key(spelling[len(prefix) :]))
        for at in positions(words.keys, words.long_forms):
            yield at, words.starts[at], self.form(words.long_forms[words.keys[at]])
        for at in positions(nouns, self._classes):
            yield at, words.starts[at], nouns[at]


class Proposals:
    """One document's candidates."""

    def __init__(
        self,
        words: Words,
        found: Iterable[Found],
        memory: Memory,
        near: NearNames,
        tagged: Iterable[Mark] = (),
    ) -> None:
        self.words, self._memory = words, memory
        proposed = {candidate.claim: candidate for candidate in memory.recall(words)}
        for mark, nearness in near.find(words):
            candidate = Candidate(
                words.starts[mark.first], words.ends[mark.stop - 1], mark, NEAR, near=nearness
            )
            proposed[candidate.claim] = candidate
        proposed = {claim: c for claim, c in proposed.items() if not NUMBERED_SYMBOL.match(words.text, c.end)}
        self._namings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for start, end, iri, confidence, how in found:
            candidate = Candidate(start, end, Mark(*words.touched(start, end), iri), how, confidence)
            proposed[candidate.claim] = candidate._replace(near=proposed.get(candidate.claim, candidate).near)
            if confidence >= MIN_CONFIDENCE:
                self._namings[iri][self.form(candidate)] += 1
        self.candidates = list(proposed.values())
        for mark in set(tagged).difference(candidate.mark for candidate in proposed.values()):
            self.candidates.append(
                Candidate(words.starts[mark.first], words.ends[mark.stop - 1], mark, TAGGED)
            )
        self.candidates.sort()
        self.traits = list(map(self._traits, self.candidates))

    def spelling(self, candidate: Candidate) -> str:
        return self.words.text[candidate.start : candidate.end]

    def form(self, candidate: Candidate) -> str:
        return self._memory.form(wording(self.spelling(candidate)))

    def other_namings(self, candidate: Candidate) -> int:
        """How often the finder sees the class in this document, in other words."""
        counts = self._namings.get(candidate.mark.iri, Counter())
        return counts.total() - counts[self.form(candidate)]

    def _traits(self, candidate: Candidate) -> list[str]:
        """What it shares with other candidates, whose record then speaks for or against it.

        The first is the class and the form, with an abbreviation written out.
        """
        words, (first, stop, iri) = self.words, candidate.mark
        spelling, parts = self.spelling(candidate), words.parts_of_speech
        key, near = wording(spelling), candidate.near
        form = self._memory.form(words.long_forms.get(key, key))
        before = words.text[words.starts[max(first - 1, 0)] : candidate.start].lower()
        after = words.text[candidate.end : words.ends[min(stop, len(parts) - 1)]].lower()
        traits = [
            f"{iri} {form}",
            f"{iri} {key}",
            f"{iri} {spelling}",
            f"{iri} {form} {self.other_namings(candidate) > 0}",
            f"{iri} {before}",
            f"{iri} {after}",
            f"{iri} {parts[stop - 1]} {''.join(parts[stop : stop + 1])[:2]}",
            f"{iri} {candidate.how}",
            form,
            f"{candidate.how} {candidate.confidence} {min(stop - first, 3)}",
            before,
            after,
            f"{words.keys[stop - 1]} {stop - first > 1}",
            f"{candidate.how} {near.scope} {near.place} {near.same_words} {min(stop - first, 3)}",
            f"{candidate.how} {near.omitted} {stop - first > 1}",
            f"{candidate.how} {parts[stop - 1]} {''.join(parts[stop : stop + 1])[:2]}",
            f"{candidate.how} {''.join(parts[first - 1 : first])[:2]} {parts[first]}",
        ]
        return [f"{kind} {trait}" for kind, trait in enumerate(traits)]


def wording_trait(iri: str, key: str) -> str:
    """A candidate's second trait."""
    return f"1 {iri} {key}"
