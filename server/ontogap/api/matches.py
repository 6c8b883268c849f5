"""Each phrase's best class, and each class's best phrase."""

from ontogap.annotation.taught import ModelInput, taught
from ontogap.cache import Cache
from ontogap.measurement.corpora import CorporaInput, load_corpora
from ontogap.measurement.figures import assess
from ontogap.measurement.matches import Matcher
from ontogap.ontology.loading import OntologyInput, load_ontology
from ontogap.run import Progress, Run
from ontogap_client.records.coverage import Matches
from ontogap_client.records.scoring import Scoring


def matches(
    ontology: OntologyInput,
    corpus: CorporaInput,
    *,
    scoring: Scoring = Scoring(),
    model: ModelInput = None,
    field: str | None = None,
    class2text: bool = True,
    scheduler: str | None = None,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Matches:
    """The scored pairs of phrase and name that the ontology's coverage of the corpus rests on.

    `class2text` takes a search of its own. Without it, that list is empty.
    """
    run = Run.start(cache, progress, scheduler)
    loaded, texts = taught(load_ontology(ontology, run), model), load_corpora(corpus, run, field)[0]
    matcher = Matcher(assess(loaded, texts, scoring, run), texts, scoring, run)
    return Matches(
        source=loaded.source,
        covered=matcher.namings(),
        text2class=matcher.text2class(),
        class2text=matcher.class2text() if class2text else [],
        warnings=[*loaded.warnings, *texts.warnings],
    )
