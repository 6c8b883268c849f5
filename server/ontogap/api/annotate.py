"""Where a corpus mentions an ontology's classes."""

import os
from collections.abc import Iterator
from pathlib import Path

from ontogap.annotation.finder import find_mentions
from ontogap.annotation.gold import Gold, Labelled, accuracy, read_gold
from ontogap.annotation.lexicon import MIN_CONFIDENCE
from ontogap.cache import Cache
from ontogap.corpus.loading import CorpusInput, load_corpus
from ontogap.corpus.model import Corpus, Document
from ontogap.errors import InputError
from ontogap.files import PathLike, read_text
from ontogap.ontology.loading import OntologyInput, load_ontology
from ontogap.ontology.model import Ontology
from ontogap.run import Progress, Run
from ontogap_client.records.mentions import Annotations, Mention


def annotate(
    ontology: OntologyInput,
    corpus: CorpusInput,
    *,
    field: str | None = None,
    gold: PathLike | Document | None = None,
    min_confidence: float = MIN_CONFIDENCE,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Annotations:
    """Find the mentions, in the order of the corpus.

    `gold` is a table of labelled mentions, as a path or as a name and a text. With it, the result has an
    `accuracy`, measured on the documents that the table names.
    """
    if not 0 <= min_confidence <= 1:
        raise InputError(f"The least confidence is {min_confidence}. Give a number from 0 to 1.")
    run = Run.start(cache, progress)
    table = Document(os.fspath(gold), read_text(Path(gold))) if isinstance(gold, str | os.PathLike) else gold
    loaded, texts = load_ontology(ontology, run), load_corpus(corpus, run, field)
    labelled, slips = read_gold(table, loaded, texts) if table else Gold(set(), [])

    mentions = list(_mentions(loaded, texts, min_confidence, run))
    scored = {mention.document for mention in labelled}
    found = [Labelled(m.document, m.start, m.end, m.iri) for m in mentions if m.document in scored]
    warnings = [*loaded.warnings, *texts.warnings, *slips]
    if table and len(scored) < len(texts.documents):
        share = f"{len(scored)} of the {len(texts.documents)} documents"
        warnings.append(f"{table.name} has rows for {share}. Only those were scored.")
    return Annotations(
        ontology=loaded.source,
        corpus=texts.source,
        documents=len(texts.documents),
        mentions=mentions,
        accuracy=accuracy(found, labelled) if table else None,
        warnings=warnings,
    )


def _mentions(ontology: Ontology, corpus: Corpus, min_confidence: float, run: Run) -> Iterator[Mention]:
    by_document = find_mentions(ontology, corpus, run, min_confidence)
    for (name, text), found in zip(corpus.documents, by_document, strict=True):
        for start, end, iri, confidence, how in found:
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
