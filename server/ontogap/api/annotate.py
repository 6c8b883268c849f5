"""Where a corpus mentions an ontology's classes."""

from collections.abc import Iterator

from ontogap.annotation.finder import Found, find_mentions
from ontogap.annotation.gold import Gold, read_gold, score, table_of
from ontogap.annotation.lexicon import MIN_CONFIDENCE
from ontogap.annotation.taught import ModelInput, TaughtOntology, taught
from ontogap.cache import Cache
from ontogap.corpus.loading import CorpusInput, load_corpus
from ontogap.corpus.model import Corpus, Document
from ontogap.errors import InputError
from ontogap.files import PathLike
from ontogap.ontology.loading import OntologyInput, load_ontology
from ontogap.ontology.model import Ontology
from ontogap.run import Progress, Run
from ontogap_client.records.mentions import Annotations, Mention

ByName = dict[str, list[Found]]


def annotate(
    ontology: OntologyInput,
    corpus: CorpusInput,
    *,
    model: ModelInput = None,
    field: str | None = None,
    gold: PathLike | Document | None = None,
    min_confidence: float = MIN_CONFIDENCE,
    scheduler: str | None = None,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Annotations:
    """Find the mentions, in the order of the corpus.

    `gold` is a table of labelled mentions, as a path or as a name and a text. With it, the result has an
    `accuracy`, measured on the documents that the table names. `model` is a file that `train` wrote.
    """
    if not 0 <= min_confidence <= 1:
        raise InputError(f"The least confidence is {min_confidence}. Give a number from 0 to 1.")
    run = Run.start(cache, progress, scheduler)
    table = table_of(gold) if gold else None
    loaded, texts = taught(load_ontology(ontology, run), model), load_corpus(corpus, run, field)
    labelled, slips = read_gold(table, loaded, texts) if table else Gold(set(), [])

    found, rejected = _find(loaded, texts, min_confidence, run)
    scored = {mention.document for mention in labelled}
    warnings = [*loaded.warnings, *texts.warnings, *slips]
    if table and len(scored) < len(texts.documents):
        share = f"{len(scored)} of the {len(texts.documents)} documents"
        warnings.append(f"{table.name} has rows for {share}. Only those were scored.")
    return Annotations(
        ontology=loaded.source,
        corpus=texts.source,
        documents=len(texts.documents),
        mentions=list(_mentions(loaded, texts, found)),
        accuracy=score(found, labelled, loaded, texts, rejected) if table else None,
        warnings=warnings,
    )


def _find(ontology: Ontology, corpus: Corpus, least: float, run: Run) -> tuple[ByName, ByName | None]:
    """The mentions, and those that a model considered and rejected."""
    names = [document.name for document in corpus.documents]
    if not isinstance(ontology, TaughtOntology):
        return dict(zip(names, find_mentions(ontology, corpus, run, least), strict=True)), None
    from ontogap.annotation.tagger.predicting import predict

    made = dict(zip(names, predict(ontology.model, ontology, corpus, run, least), strict=True))
    return {name: made[name].mentions for name in names}, {name: made[name].rejected for name in names}


def _mentions(ontology: Ontology, corpus: Corpus, found: ByName) -> Iterator[Mention]:
    for name, text in corpus.documents:
        for start, end, iri, confidence, how in found[name]:
            yield Mention(
                document=name,
                start=start,
                end=end,
                text=text[start:end],
                iri=iri,
                label=ontology.classes[iri].label,
                confidence=confidence,
                how=how,
            )
