"""Ranked parents for new labels: the ranker's guesses, weighed against the hints."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from ontogap.cache import digest
from ontogap.corpus.model import Corpus
from ontogap.matching.encoders import Encoder
from ontogap.ontology.loading import collector_paused
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.parents.hints import Hint, hints_for
from ontogap.suggestion.parents.ranker import Guess, Ranker, model_key
from ontogap_client.records.suggestions import Parent

PARENTS = 5
_SUREST = 0.99
_STATED_SHARE = 0.15
"""What a class gains on its descendants by being the one that the corpus names."""


@collector_paused()
def place_labels(
    labels: Sequence[str],
    ontology: Ontology,
    encoder: Encoder,
    run: Run,
    *,
    corpus: Corpus | None = None,
    under: str | None = None,
    among_themselves: bool = False,
) -> list[list[Parent]]:
    """For each label, up to five parents, best first.

    `under` is the IRI of the class in whose branch the parents must lie. With `among_themselves`, a label
    can also be the parent of another, though never in a cycle, and never as its only parent.
    """
    if not (labels and ontology.live):
        return [[] for _ in labels]
    guesses = _guesses(labels, ontology, encoder, under, run)
    hints = hints_for(labels, ontology, corpus, among_themselves, run)
    lineage = cache(lambda iri: {iri, *ontology.ancestors(iri)})

    def parents(label: str, hints: Sequence[Hint]) -> Iterator[Parent]:
        chances: dict[str | int, float] = defaultdict(float, {g.iri: g.probability for g in guesses[label]})
        reasons: dict[str | int, str] = {g.iri: g.reason for g in guesses[label]}
        for broader, trust, reason in hints:
            if isinstance(broader, str) and under and under not in lineage(broader):
                continue
            # "Cells such as fibroblasts" points to a branch, and the ranker may know a better class in it.
            inside = {g.iri: chances[g.iri] for g in guesses[label] if broader in lineage(g.iri)}
            _shift(chances, {**inside, broader: chances[broader] + _STATED_SHARE}, trust)
            reasons[broader] = reason
        for key in sorted(chances, key=lambda key: -chances[key])[:PARENTS]:
            iri, name = (key, ontology.live[key].label) if isinstance(key, str) else (None, labels[key])
            yield Parent(
                iri=iri, label=name, confidence=min(round(chances[key], 3), _SUREST), reason=reasons[key]
            )

    return [list(parents(*pair)) if guesses[pair[0]] else [] for pair in zip(labels, hints, strict=True)]


def _shift(chances: dict[str | int, float], weights: dict[str | int, float], share: float) -> None:
    """Move a share of all the probability to these parents, in proportion to their weights."""
    total = sum(weights.values())
    for key, chance in chances.items():
        chances[key] = (1 - share) * chance + share * weights.get(key, 0) / total


def _guesses(
    labels: Sequence[str], ontology: Ontology, encoder: Encoder, under: str | None, run: Run
) -> dict[str, list[Guess]]:
    """Each label is ranked once: a review asks for nearly the same ones after every decision."""
    model = model_key(ontology, encoder)
    scope = digest(model, under or "")
    # Threads only ever add to it, and add the same value for the same label.
    known: dict[str, list[Guess]] = run.cache.hold("parent guesses", scope, dict)
    missing = {digest(scope, label): label for label in labels if label not in known}
    for key, row in run.cache.read("parent guesses", list(missing)).items():
        known[missing.pop(key)] = [Guess(*guess) for guess in json.loads(row)]
    if texts := list(missing.values()):
        ranker = run.cache.hold("parent ranker", model, lambda: Ranker(ontology, encoder, run))
        known.update(zip(texts, ranker.guess(texts, encoder.encode(texts), under, run), strict=True))
        run.cache.write(
            "parent guesses", {key: json.dumps(known[text]).encode() for key, text in missing.items()}
        )
    return known
