"""What is known of one ontology and one corpus, whatever the author has decided so far."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ontogap.corpus.model import Corpus
from ontogap.corpus.terms import Terms, terms_of
from ontogap.matching.encoders import Encoder
from ontogap.matching.table import Vectors
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.candidates import Candidates
from ontogap.suggestion.ranking import Ranking, rank

K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True, eq=False)
class Analysis:
    ontology: Ontology
    corpus: Corpus
    encoder: Encoder
    run: Run
    terms: Terms
    ranking: Ranking

    @classmethod
    def of(cls, ontology: Ontology, corpus: Corpus, encoder: Encoder, run: Run) -> "Analysis":
        return cls(
            ontology, corpus, encoder, run, terms_of(corpus, run), rank(ontology, corpus, encoder, run)
        )

    @property
    def candidates(self) -> Candidates:
        return self.ranking.candidates

    @property
    def vectors(self) -> Vectors:
        """One row for each candidate."""
        return self.hold("candidate vectors", lambda: self.encoder.encode(self.candidates.phrases))

    def hold(self, kind: str, compute: Callable[[], V]) -> V:
        return self.run.cache.hold(
            kind, f"{self.ontology.digest} {self.corpus.digest} {self.encoder.key}", compute
        )

    def once_each(self, kind: str, items: Sequence[K], compute: Callable[[list[K]], Sequence[V]]) -> list[V]:
        """`compute(items)`, doing only the items that are new since the last re-ranking."""
        known: dict[K, V] = self.hold(kind, dict)
        if new := [item for item in items if item not in known]:
            known.update(zip(new, compute(new), strict=True))
        return [known[item] for item in items]
