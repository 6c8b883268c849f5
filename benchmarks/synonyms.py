"""Hide exact synonyms, and see whether `suggest` gives each back to its own class.

With --fit, derive the weights of the synonym clues from ontologies that no other benchmark scores.
"""

import dataclasses
import random
import sys
from itertools import product

import numpy as np

from benchmarks.common import DATA, show
from ontogap.annotation.finder import finder_for
from ontogap.api.suggest import suggest
from ontogap.cache import digest
from ontogap.corpus.loading import load_corpus
from ontogap.corpus.normalise import normalise
from ontogap.matching.encoders import Encoder
from ontogap.matching.learning import fit_logistic
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.ranking import rank
from ontogap.suggestion.synonyms import WEIGHTS, compare_with_classes

MEASURED = [
    ("ontologies/cl.obo.gz", "craft"),
    ("ontologies/uberon.obo.gz", "craft"),
    ("gaps/go-component/ontology.ttl.gz", "craft"),
    ("ontologies/go.obo.gz", "craft"),
]
FITTED = [
    ("ontologies/doid.obo.gz", "medical"),
    ("ontologies/foodon.owl.gz", "recipes"),
    ("formats/skos/UAT.rdf", None),
    ("formats/odk-pato/pato-edit.obo", None),
    ("formats/oeo-manchester/oeo.omn", None),
]
SIZES = (300, 100_000)
"""In a draft, the nearest class leads the others by far, and that must not pass for synonymy."""


def _cut(ontology: Ontology, size: int) -> Ontology:
    kept = sorted(random.Random(1).sample(list(ontology.live), min(size, len(ontology.live))))
    classes = {iri: ontology.live[iri] for iri in kept}
    return dataclasses.replace(ontology, digest=digest(ontology.digest, str(size)), classes=classes)


def hide(ontology: Ontology, synonyms: float, classes: float) -> tuple[Ontology, dict[str, str | None]]:
    """The ontology less a share of its exact synonyms and classes, and each hidden name's class."""
    chance, kept, hidden = random.Random(1), {}, {}
    for iri, entry in ontology.live.items():
        if chance.random() < classes:
            hidden[entry.label] = None
            continue
        gone = [name for name in entry.names[1:] if name.scope == "exact" and chance.random() < synonyms]
        hidden |= {name.text: iri for name in gone}
        kept[iri] = entry._replace(names=tuple(name for name in entry.names if name not in gone))
    key = digest(ontology.digest, f"{synonyms} {classes}")
    return dataclasses.replace(ontology, digest=key, classes=kept), hidden


def measure(run: Run) -> None:
    totals = np.zeros(3, int)
    for path, corpus in MEASURED:
        ontology, hidden = hide(load_ontology(DATA / path, run), synonyms=0.5, classes=0)
        owners = {normalise(name): iri for name, iri in hidden.items()}
        found = suggest(ontology, DATA / "corpora" / corpus, top=500, cache=run.cache).suggestions
        rows = [(row, owners[key]) for row in found if (key := normalise(row.label)) in owners]
        targets = [row.synonym_of.iri == iri for row, iri in rows if row.synonym_of]
        totals += (counts := (sum(targets), len(targets), len(rows)))
        _show(path, *counts)
    _show("all", *totals)


def _show(name: str, right: int, as_synonyms: int, suggested: int) -> None:
    shares = {"right_of_synonym_rows": right / max(as_synonyms, 1), "right_of_all_rows": right / suggested}
    show(name, suggested=suggested, as_synonyms=as_synonyms, right=right, **shares)


def fit(run: Run) -> None:
    encoder, table, right = Encoder(run), [], []
    for (path, corpus), size in product(FITTED, SIZES):
        ontology, hidden = hide(_cut(load_ontology(DATA / path, run), size), synonyms=0.3, classes=0.2)
        finder = finder_for(ontology, run)
        phrases = [
            name
            for name in hidden
            if len(name.split()) <= 3 and not name.isupper() and not finder.is_taken(name)
        ]
        phrases = random.Random(1).sample(phrases, min(len(phrases), 1500))
        if corpus:  # Most phrases of a corpus are no name at all.
            ranking = rank(ontology, load_corpus(DATA / "corpora" / corpus, run), encoder, run)
            rows = [row for row in np.argsort(-ranking.log_odds) if not ranking.candidates.taken[row]]
            phrases += [ranking.candidates.phrases[row] for row in rows[:300]]
        for phrase, comparisons in zip(
            phrases, compare_with_classes(phrases, ontology, encoder, run), strict=True
        ):
            for comparison in comparisons:
                if "always" in comparison.clues:
                    table.append([comparison.clues.get(clue, 0) for clue in WEIGHTS])
                    right.append(comparison.iri == hidden.get(phrase))
    weights = fit_logistic(
        np.array(table, float), np.array(right), np.zeros(len(WEIGHTS)), np.full(len(WEIGHTS), 0.3)
    )
    for clue, weight in zip(WEIGHTS, weights, strict=True):
        print(f'    "{clue}": {weight:.1f},')


if __name__ == "__main__":
    (fit if "--fit" in sys.argv else measure)(Run.start())
