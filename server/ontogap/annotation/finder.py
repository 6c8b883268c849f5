"""Which classes a phrase names, and where a corpus mentions them."""

from functools import cached_property

from ontogap.annotation.glossary import Expansion, expansions
from ontogap.annotation.lexicon import MIN_CONFIDENCE, Lexicon, Reading
from ontogap.annotation.mentions import DocumentReader, Found, Judge
from ontogap.annotation.scanning import Scan, Scanner
from ontogap.annotation.short_forms import ShortForms
from ontogap.annotation.taught import TaughtOntology
from ontogap.annotation.tokens import Tokens
from ontogap.corpus.model import Corpus
from ontogap.ontology.loading import collector_paused
from ontogap.ontology.model import Ontology
from ontogap.run import Run

__all__ = ["Finder", "Found", "find_mentions", "finder_for"]


class Finder:
    """A phrase by itself is matched by its wording alone, so that no loose match hides a missing class."""

    def __init__(self, ontology: Ontology, run: Run) -> None:
        self.lexicon = Lexicon(ontology, run)

    def read(self, phrase: str) -> list[Reading]:
        """What the phrase names, best first. The ontology's own names outrank what a model has learned."""
        ontology = self.lexicon.ontology
        named = [reading for reading in self.lexicon.read(phrase) if reading.confidence >= MIN_CONFIDENCE]
        return named or (ontology.read(phrase) if isinstance(ontology, TaughtOntology) else [])

    def recognise(self, phrase: str) -> list[str]:
        """The live classes that the whole phrase names, best first."""
        return [reading.iri for reading in self.read(phrase)]

    def is_taken(self, phrase: str) -> bool:
        """Whether it names a class, even an obsolete or unreviewed one, a property or an individual."""
        index = self.lexicon.index
        return bool(self.recognise(phrase)) or index.is_reserved(phrase) or index.has_spelling(phrase)

    def scan(self, tokens: Tokens, uses: list[Expansion]) -> Scan:
        nouns = list(map(self.lexicon.nouns.__getitem__, tokens.keys))
        return Scan(tokens, uses, nouns, list(self.scanner.runs(nouns)))

    @cached_property
    def short_forms(self) -> ShortForms:
        return ShortForms(self.lexicon)

    @cached_property
    def scanner(self) -> Scanner:
        return Scanner(self.lexicon, self.short_forms.sources)


@collector_paused()
def finder_for(ontology: Ontology, run: Run) -> Finder:
    return run.cache.hold("finder", ontology.digest, lambda: Finder(ontology, run))


@collector_paused()
def find_mentions(
    ontology: Ontology, corpus: Corpus, run: Run, min_confidence: float = MIN_CONFIDENCE
) -> list[list[Found]]:
    """The mentions in each document, in the order of the text."""
    finder, total = finder_for(ontology, run), len(corpus.documents)
    documents = run.cache.hold("tokens", corpus.digest, lambda: _tokenise(corpus, run))
    scans = [finder.scan(*document) for document in run.track(documents, "Looking for names", total)]
    judge = Judge(finder.lexicon, finder.short_forms, scans)
    return [
        DocumentReader(scan, finder.scanner, judge).mentions(min_confidence)
        for scan in run.track(scans, "Finding mentions", total)
    ]


def _tokenise(corpus: Corpus, run: Run) -> list[tuple[Tokens, list[Expansion]]]:
    tokens = [Tokens(text) for _, text in run.track(corpus.documents, "Reading words", len(corpus.documents))]
    return list(zip(tokens, expansions(tokens), strict=True))
