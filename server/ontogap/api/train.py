"""Learning a group's wording from the texts that it has labelled."""

from importlib.util import find_spec
from pathlib import Path

from ontogap.annotation.finder import find_mentions
from ontogap.annotation.gold import Labelled, read_gold, score, table_of
from ontogap.annotation.lexicon import MIN_CONFIDENCE
from ontogap.annotation.tagger.model import to_bytes
from ontogap.annotation.tagger.predicting import choose
from ontogap.annotation.tagger.training import Course
from ontogap.annotation.taught import current_class
from ontogap.cache import Cache
from ontogap.corpus.loading import CorpusInput, load_corpus
from ontogap.corpus.model import Corpus, Document
from ontogap.errors import InputError, ModelError, WriteError
from ontogap.files import PathLike, write_atomically
from ontogap.ontology.loading import OntologyInput, load_ontology
from ontogap.ontology.model import Ontology
from ontogap.run import Progress, Run
from ontogap.wording import listed
from ontogap_client.records.mentions import Training

LEAST_DOCUMENTS, LEAST_MENTIONS = 3, 50


def train(
    ontology: OntologyInput,
    corpus: CorpusInput,
    *,
    gold: PathLike | Document,
    output: PathLike,
    soft_targets: float = 0.0,
    epochs: int = 12,
    seed: int = 0,
    field: str | None = None,
    scheduler: str | None = None,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Training:
    """Learn from the documents that the table `gold` names, and save the model as `output`.

    `soft_targets` is the credit that the tagger gets for a class near the labelled one. Training ends
    after `epochs`, or sooner if the held-back documents are tagged no better.
    """
    run = Run.start(cache, progress, scheduler)
    if not (0 <= soft_targets <= 1 and epochs > 0 and 0 <= seed < 2**32):
        raise InputError(
            f"soft_targets is {soft_targets}, epochs is {epochs} and seed is {seed}. "
            "Give soft targets from 0 to 1, at least 1 epoch, and a seed from 0 to 4294967295."
        )
    path = Path(output)
    if path.is_dir() or not path.parent.is_dir():
        raise WriteError(f"{path}: a model cannot be saved there. Name a file in a folder that exists.")
    table, loaded, texts = table_of(gold), load_ontology(ontology, run), load_corpus(corpus, run, field)
    labelled, warnings = _usable_gold(table, loaded, texts)
    if not find_spec("torch"):
        raise ModelError('Training needs the torch extra. In ontogap\'s folder, run: pip install ".[torch]"')
    from ontogap.annotation.tagger.fitting import fit

    course = Course(loaded, texts, labelled, seed, run)
    fitted = fit(course.lesson(), soft_targets, epochs, seed, run)
    rehearsed, weighed = course.rehearse(fitted.network)
    write_atomically(path, to_bytes(course.complete(rehearsed)))

    names = [document.name for document in course.held_back]
    expected = {mention for mention in labelled if mention.document in names}
    before = dict(zip(dict(texts.documents), find_mentions(loaded, texts, run), strict=True))
    after = [choose(document, rehearsed, loaded, MIN_CONFIDENCE).mentions for document in weighed]
    return Training(
        model=str(path),
        documents=len(course.documents),
        mentions=len(labelled),
        classes=len({mention.iri for mention in labelled}),
        held_back=sorted(names),
        untrained=score(before, expected, loaded, texts),
        trained=score(dict(zip(names, after, strict=True)), expected, loaded, texts),
        epochs=fitted.epochs,
        device=fitted.device,
        warnings=[*loaded.warnings, *texts.warnings, *warnings],
    )


def _usable_gold(table: Document, ontology: Ontology, corpus: Corpus) -> tuple[set[Labelled], list[str]]:
    mentions, warnings = read_gold(table, ontology, corpus)
    texts, usable = dict(corpus.documents), set()
    for name, start, end, former in mentions:
        quote = texts[name][start:end]  # Selecting a word often takes the space beside it too.
        if quote.strip() and (iri := current_class(ontology, former)):
            usable.add(Labelled(name, end - len(quote.lstrip()), start + len(quote.rstrip()), iri))
    if gone := sorted({mention.iri for mention in mentions if not current_class(ontology, mention.iri)}):
        warnings.append(
            f"{table.name}: rows of obsolete or unreviewed classes were left out: {listed(gone)}."
        )
    documents = len({mention.document for mention in usable})
    if documents < LEAST_DOCUMENTS or len(usable) < LEAST_MENTIONS:
        raise InputError(
            f"{table.name} is too little to learn from (mentions of live classes: {len(usable)}, documents: "
            f"{documents}). Label at least {LEAST_MENTIONS} mentions in at least {LEAST_DOCUMENTS} documents."
        )
    if documents < len(corpus.documents):
        share = f"{documents} of the {len(corpus.documents)} documents"
        warnings.append(f"{table.name} has rows for {share}. Only those were learned from.")
    return usable, warnings
