"""Which classes a phrase names, and where a corpus mentions them."""

from typing import NamedTuple

from ontogap.corpus.model import Corpus
from ontogap.corpus.normalise import WORD, normalise, word_keys
from ontogap.ontology.model import Ontology
from ontogap.run import Run


class Found(NamedTuple):
    start: int
    end: int
    iri: str
    confidence: float
    how: str


class Finder:
    def __init__(self, ontology: Ontology) -> None:
        self._classes: dict[str, list[str]] = {}
        for scope in ("label", "exact"):
            for iri, entry in ontology.live.items():
                for name in entry.names:
                    if name.scope == scope and iri not in self._classes.setdefault(
                        key := normalise(name.text), []
                    ):
                        self._classes[key].append(iri)
        groups = (ontology.classes, ontology.properties, ontology.individuals)
        self._taken = {
            normalise(name.text)
            for group in groups
            for entry in group.values()
            for name in entry.names
            if name.scope in ("label", "exact")
        }

    def recognise(self, phrase: str) -> list[str]:
        """The live classes that the whole phrase names, best first."""
        return list(self._classes.get(normalise(phrase), ()))

    def is_taken(self, phrase: str) -> bool:
        """Whether it names a class, even an obsolete or unreviewed one, a property or an individual."""
        return normalise(phrase) in self._taken

    def find(self, text: str) -> list[Found]:
        words = list(WORD.finditer(text))
        keys = word_keys([word[0] for word in words])
        found, at = [], 0
        while at < len(keys):
            for end in range(min(at + 5, len(keys)), at, -1):
                if iris := self._classes.get(" ".join(keys[at:end])):
                    found.append(Found(words[at].start(), words[end - 1].end(), iris[0], 0.9, "label"))
                    break
            at = end
        return found


def finder_for(ontology: Ontology, run: Run) -> Finder:
    return run.cache.hold("finder", ontology.digest, lambda: Finder(ontology))


def find_mentions(ontology: Ontology, corpus: Corpus, run: Run) -> list[list[Found]]:
    """The mentions in each document, in order."""
    finder = finder_for(ontology, run)
    documents = run.track(corpus.documents, "Finding mentions", len(corpus.documents))
    return [finder.find(document.text) for document in documents]
