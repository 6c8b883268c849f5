"""Each phrase's best class, and each class's best phrase."""

from ontogap.cache import Cache
from ontogap.corpus.loading import CorpusInput, load_corpus
from ontogap.coverage.figures import assess
from ontogap.coverage.matches import Matcher
from ontogap.ontology.loading import OntologyInput, load_ontology
from ontogap.run import Progress, Run
from ontogap_client.records.coverage import Matches
from ontogap_client.records.scoring import Scoring


def matches(
    ontology: OntologyInput,
    corpus: CorpusInput,
    *,
    scoring: Scoring = Scoring(),
    field: str | None = None,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Matches:
    """The scored pairs of phrase and name that the ontology's coverage of the corpus rests on."""
    run = Run.start(cache, progress)
    loaded, texts = load_ontology(ontology, run), load_corpus(corpus, run, field)
    matcher = Matcher(assess(loaded, texts, scoring, run), texts, scoring, run)
    return Matches(
        source=loaded.source,
        covered=matcher.namings(),
        text2class=matcher.text2class(),
        class2text=matcher.class2text(),
        warnings=[*loaded.warnings, *texts.warnings],
    )
