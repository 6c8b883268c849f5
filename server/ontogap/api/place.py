"""Parents for labels that the author already has in mind."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ontogap.annotation.finder import finder_for
from ontogap.cache import Cache
from ontogap.corpus.loading import CorpusInput, load_corpus
from ontogap.errors import InputError
from ontogap.matching.encoders import Encoder
from ontogap.ontology.loading import OntologyInput, load_ontology
from ontogap.ontology.lookup import resolve_class, short_id
from ontogap.ontology.model import Name, Ontology
from ontogap.ontology.reading.naming import english_names
from ontogap.run import Progress, Run
from ontogap.suggestion.parents.placing import place_labels
from ontogap_client.records.suggestions import Placement, Placements

MAX_LABELS = 100_000
MAX_LABEL_LENGTH = 1_000


def place(
    ontology: OntologyInput,
    labels: str | Iterable[str],
    *,
    corpus: CorpusInput | None = None,
    under: str | None = None,
    among_themselves: bool = False,
    encoder: str | None = None,
    field: str | None = None,
    scheduler: str | None = None,
    cache: bool | Cache = True,
    progress: Progress | None = None,
) -> Placements:
    """Up to five parents for each label, best first, each with its confidence and its reason.

    What the `corpus` says of a label counts too. `under` is a class, by IRI, CURIE or label, in whose branch
    the parents must lie. With `among_themselves`, one label can be the parent of another.
    """
    run = Run.start(cache, progress, scheduler)
    given = [labels] if isinstance(labels, str) else list(labels)
    _check(given)
    model = load_ontology(ontology, run)
    if not model.live:
        raise InputError(f"{model.source} has no live classes to place labels under. Add a class first.")
    branch = resolve_class(model, under) if under else None
    texts = None if corpus is None else load_corpus(corpus, run, field)
    wordings = [_as_words(label) for label in given]
    placed = place_labels(
        wordings,
        model,
        Encoder(run, encoder),
        run,
        corpus=texts,
        under=branch,
        among_themselves=among_themselves,
    )
    as_given = dict(zip(wordings, given, strict=True))
    return Placements(
        placements=[
            Placement(
                label=label, parents=[p if p.iri else replace(p, label=as_given[p.label]) for p in parents]
            )
            for label, parents in zip(given, placed, strict=True)
        ],
        warnings=[*model.warnings, *(texts.warnings if texts else ()), *_taken(wordings, model, run)],
    )


def _check(labels: list[str]) -> None:
    if not labels:
        raise InputError("There are no labels to place. Give at least one.")
    if len(labels) > MAX_LABELS:
        raise InputError(f"There are {len(labels):,} labels. Place at most {MAX_LABELS:,} at a time.")
    for number, label in enumerate(labels, 1):
        if len(label) > MAX_LABEL_LENGTH:
            raise InputError(
                f"Label {number} ({label[:30]!r}…) is longer than {MAX_LABEL_LENGTH:,} characters. "
                "Give one label a line, and any running text as the corpus."
            )
        if not any(map(str.isalnum, label)):
            raise InputError(f"Label {number} ({label!r}) has no letter or digit. Mend or delete it.")
        if any("\ud800" <= character <= "\udfff" for character in label):
            raise InputError(f"Label {number} ({label!r}) is not valid text. Give it in UTF-8.")


def _as_words(label: str) -> str:
    """ "SourCream" and "sour_cream" are read as they would be in the ontology."""
    return next((name.text for name in english_names(label, [Name(label)], camel_case=False)), label)


def _taken(labels: list[str], ontology: Ontology, run: Run) -> Iterator[str]:
    finder = finder_for(ontology, run)
    for label in dict.fromkeys(labels):
        if iris := finder.recognise(label):
            yield f'"{label}" already names the class "{ontology.live[iris[0]].label}" ({short_id(iris[0])}).'
        elif finder.is_taken(label):
            yield f'"{label}" already names an obsolete or unreviewed class, a property or an individual.'
