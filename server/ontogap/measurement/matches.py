"""The pairs behind the figures: each phrase's best name, and each class's best phrase."""

from itertools import compress

from ontogap.annotation.finder import finder_for
from ontogap.corpus.model import Corpus
from ontogap.corpus.phrases import NounPhrase
from ontogap.matching.methods import sides
from ontogap.matching.ocalm.spaces import ontology_space, text_space
from ontogap.matching.search import search
from ontogap.matching.targets import BestName, targets_of
from ontogap.measurement.figures import Assessment, rounded
from ontogap.run import Run
from ontogap_client.records.coverage import Match, Naming
from ontogap_client.records.scoring import Scoring


class Matcher:
    def __init__(self, assessment: Assessment, corpus: Corpus, scoring: Scoring, run: Run) -> None:
        self._assessment, self._corpus, self._scoring, self._run = assessment, corpus, scoring, run
        self._ontology = assessment.ontology
        self._name_rows = {name: row for row, name in enumerate(targets_of(self._ontology, run).texts)}
        self._spaces = None
        if scoring.method == "ocalm":
            self._spaces = text_space(corpus, run).neighbourhoods, ontology_space(self._ontology, run)

    def text2class(self) -> list[Match]:
        return _best_first([self._match(row, best) for row, best in enumerate(self._assessment.best)])

    def class2text(self) -> list[Match]:
        phrases, names = sides(self._ontology, self._corpus, self._scoring, self._run)
        found = search(names, phrases, self._scoring, self._run)
        matches = []
        for iri, entry in self._ontology.live.items():
            if of_names := {name.text: found[self._name_rows[name.text]] for name in entry.names}:
                name, best = max(of_names.items(), key=lambda item: item[1].score)
                matches.append(self._match(best.target, BestName(*best[:3], iri, name)))
        return _best_first(matches)

    def namings(self) -> list[Naming]:
        """These can differ from the best names, which include broader and related synonyms."""
        finder = finder_for(self._ontology, self._run)
        return [
            Naming(
                phrase=self._wording(phrase),
                iri=iri,
                label=self._ontology.live[iri].label,
                confidence=confidence,
            )
            for phrase in compress(self._assessment.phrases, self._assessment.is_covered)
            for iri, confidence, _ in finder.read(phrase.text)[:1]
        ]

    def _match(self, row: int, best: BestName) -> Match:
        phrase, entry, spaces = self._assessment.phrases[row], self._ontology.live[best.iri], self._spaces
        return Match(
            phrase=self._wording(phrase),
            iri=best.iri,
            label=entry.label,
            name=best.name,
            property=next(name.property for name in entry.names if name.text == best.name),
            lexical=rounded(best.lexical),
            semantic=rounded(best.semantic),
            score=rounded(best.score),
            text_neighbours=spaces[0].of(row) if spaces else [],
            ontology_neighbours=spaces[1].of(self._name_rows[best.name]) if spaces else [],
        )

    def _wording(self, phrase: NounPhrase) -> str:
        """What was scored: OCALM's normal form, or else the commonest spelling."""
        return phrase.key if self._spaces else phrase.text


def _best_first(matches: list[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: (-match.score, match.iri, match.phrase))
