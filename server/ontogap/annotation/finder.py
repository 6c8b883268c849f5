"""Which classes a phrase names, and where a corpus mentions them."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ontogap.annotation.glossary import Expansion, Glossary
from ontogap.annotation.lexicon import MIN_CONFIDENCE, Lexicon, Reading
from ontogap.annotation.mentions import DocumentReader, Found, Judge
from ontogap.annotation.scanning import Scan, Scanner
from ontogap.annotation.short_forms import ShortForms
from ontogap.annotation.taught import TaughtOntology
from ontogap.annotation.tokens import Tokens, tokens_of
from ontogap.corpus.model import Corpus
from ontogap.corpus.normalise import normal_words
from ontogap.corpus.spool import Spool
from ontogap.matching.name_words import lower, name_words, texts_digest
from ontogap.matching.word_rows import WordRows
from ontogap.ontology.loading import collector_paused
from ontogap.ontology.model import Ontology
from ontogap.run import Run

__all__ = ["Finder", "Found", "find_mentions", "finder_for", "mentions_by_document"]


class Finder:
    """A phrase by itself is matched by its wording alone, so that no loose match hides a missing class."""

    def __init__(self, ontology: Ontology, run: Run) -> None:
        self.lexicon = Lexicon(ontology, run)
        self._names = name_words(ontology, run)

    def read(self, phrase: str) -> list[Reading]:
        """What the phrase names, best first. The ontology's own names outrank what a model has learned."""
        ontology = self.lexicon.ontology
        named = [reading for reading in self.lexicon.read(phrase) if reading.confidence >= MIN_CONFIDENCE]
        return named or (ontology.read(phrase) if isinstance(ontology, TaughtOntology) else [])

    def recognise(self, phrase: str) -> list[str]:
        """The live classes that the whole phrase names, best first."""
        return [reading.iri for reading in self.read(phrase)]

    def recognise_all(self, phrases: Sequence[str], run: Run) -> list[list[str]]:
        """`recognise` for each. Most phrases name nothing, and those are ruled out together."""
        if isinstance(self.lexicon.ontology, TaughtOntology):
            return list(map(self.recognise, phrases))
        keys = run.cache.hold(
            "phrase keys",
            texts_digest(phrases),
            lambda: WordRows.of(map(normal_words, phrases)).changed(lower),
        )
        likely = self.lexicon.have_forms(keys).tolist()
        return [self.recognise(phrase) if may else [] for phrase, may in zip(phrases, likely, strict=True)]

    def is_taken(self, phrase: str) -> bool:
        """Whether it names a class, even an obsolete or unreviewed one, a property or an individual."""
        return bool(self.recognise(phrase)) or self.is_reserved(phrase)

    def is_reserved(self, phrase: str) -> bool:
        """Whether it is taken even if it is not recognised."""
        return self.lexicon.index.is_reserved(phrase) or self.lexicon.index.has_spelling(phrase)

    def scan(self, tokens: Tokens, uses: list[Expansion]) -> Scan:
        nouns = list(map(self.lexicon.nouns.__getitem__, tokens.keys))
        return Scan(tokens, uses, nouns, list(self.scanner.runs(nouns)))

    @cached_property
    def short_forms(self) -> ShortForms:
        return ShortForms(self.lexicon, self._names)

    @cached_property
    def scanner(self) -> Scanner:
        return Scanner(self.lexicon, self.short_forms.forms)


@collector_paused()
def finder_for(ontology: Ontology, run: Run) -> Finder:
    return run.cache.hold("finder", ontology.digest, lambda: Finder(ontology, run))


@collector_paused()
def find_mentions(
    ontology: Ontology, corpus: Corpus, run: Run, min_confidence: float = MIN_CONFIDENCE
) -> list[list[Found]]:
    return list(mentions_by_document(ontology, corpus, run, min_confidence))


def mentions_by_document(
    ontology: Ontology, corpus: Corpus, run: Run, min_confidence: float = MIN_CONFIDENCE
) -> Iterator[list[Found]]:
    """Each document's, in the order of the text. A first pass learns how the corpus uses short forms."""
    finder, documents = finder_for(ontology, run), tokens_of(corpus, run)
    glossary, runs = Glossary(), Spool[list[tuple[int, int, str]]]()

    def scans() -> Iterator[Scan]:
        for tokens in run.track(documents, "Looking for names", len(documents)):
            glossary.add(tokens)
            scan = finder.scan(tokens, [])
            runs.append(scan.runs)
            yield scan

    judge = Judge(finder.lexicon, finder.short_forms, scans())
    for tokens, own_runs in run.track(zip(documents, runs, strict=True), "Finding mentions", len(documents)):
        nouns = list(map(finder.lexicon.nouns.__getitem__, tokens.keys))
        scan = Scan(tokens, glossary.expansions(tokens), nouns, own_runs)
        yield DocumentReader(scan, finder.scanner, judge).mentions(min_confidence)
