"""How often `place` names a true parent, and whether its confidence means what it says.

Besides the labelled cases, classes are hidden from other ontologies, lest the ranker be tuned to three.
With the argument `speed`, it measures processor time on GO instead, and with `memory` that on ncbitaxon.
"""

import dataclasses
import json
import random
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.common import DATA, ROOT, chosen, show
from ontogap.annotation.finder import find_mentions, finder_for
from ontogap.cache import Cache, digest
from ontogap.corpus.loading import load_corpus
from ontogap.corpus.model import Corpus
from ontogap.files import read_list
from ontogap.matching.encoders import Encoder
from ontogap.matching.name_words import definition_words
from ontogap.matching.table import VectorTable
from ontogap.matching.vectors import name_vectors
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.parents.placing import place_labels

LABELLED = ("cl", "food", "go")
LARGE = {
    "doid": "ontologies/doid.obo.gz",
    "foodon": "ontologies/foodon.owl.gz",
    "uberon": "ontologies/uberon.obo.gz",
    "uat": "formats/skos/UAT.rdf",
    "schema": "formats/schemaorg/schemaorg-current-https.ttl",
}
SMALL = {
    "lkif": "ontologies/lkif/lkif-core.owl",
    "pizza": "formats/pizza.owl",
    "ekaw": "ontologies/conference/ekaw.owl",
    "confof": "ontologies/conference/confof.owl",
}
MENTIONED = {"cl": "cl", "cl-small": "cl", "uberon": "uberon", "go-component": "go"}
"""Gap cases, each with the whole ontology that its missing classes were taken from."""
READ = {
    "garden": (ROOT / "examples/garden.ttl", ROOT / "examples/texts"),
    "food": (DATA / "parents/food/ontology.ttl.gz", DATA / "corpora/recipes"),
    "foodon": (DATA / "ontologies/foodon.owl.gz", DATA / "corpora/recipes"),
}
"""Ontologies from which classes that a corpus mentions are hidden."""


class Trial(NamedTuple):
    ontology: Ontology
    truth: dict[str, list[str]]
    corpus: Corpus | None = None


def nearest_kept(whole: Ontology, iri: str, kept: set[str]) -> list[str]:
    found = whole.parents(iri)
    for parent in found:
        if parent not in kept:
            found += [above for above in whole.parents(parent) if above not in found]
    return [parent for parent in found if parent in kept]


def hide(whole: Ontology, hidden: list[str]) -> Trial:
    """The children of a hidden class move up to its parents."""
    kept = set(whole.live).difference(hidden)
    classes = {i: whole.live[i]._replace(parents=tuple(nearest_kept(whole, i, kept))) for i in sorted(kept)}
    truth = {whole.live[i].label: parents for i in hidden if (parents := nearest_kept(whole, i, kept))}
    return Trial(dataclasses.replace(whole, classes=classes, digest=digest(whole.digest, *hidden)), truth)


def shuffled(ontology: Ontology) -> list[str]:
    iris = [iri for iri in ontology.live if ontology.parents(iri)]
    return random.Random(0).sample(iris, len(iris))


def cases(run: Run) -> Iterator[tuple[str, list[Trial]]]:
    for name in LABELLED:
        folder = DATA / "parents" / name
        case = json.loads((folder / "case.json").read_text("utf-8"))
        yield f"labelled/{name}", [Trial(load_ontology(folder / case["ontology"], run), case["truth"])]
    for name, path in LARGE.items():
        whole = load_ontology(DATA / path, run)
        iris = shuffled(whole)
        yield f"large/{name}", [hide(whole, iris[: min(400, len(iris) // 5)])]
    for name, path in SMALL.items():
        whole = load_ontology(DATA / path, run)
        yield f"small/{name}", [hide(whole, shuffled(whole)[fold::5]) for fold in range(5)]
    for name, source in MENTIONED.items():
        folder = DATA / "gaps" / name
        case = json.loads((folder / "case.json").read_text("utf-8"))
        part = load_ontology(folder / case["ontology"], run)
        whole = load_ontology(DATA / "ontologies" / f"{source}.obo.gz", run)
        truth = {
            whole.live[i].label: nearest_kept(whole, i, set(part.live))
            for i in case["truth"]
            if i in whole.live
        }
        trial = Trial(part, {label: iris for label, iris in truth.items() if iris})
        yield f"mentioned/{name}", [trial]
        yield f"with-corpus/{name}", [trial._replace(corpus=load_corpus(folder / case["corpus"], run))]
    for name, (path, texts) in READ.items():
        whole, corpus = load_ontology(path, run), load_corpus(texts, run)
        mentioned = {found.iri for mentions in find_mentions(whole, corpus, run) for found in mentions}
        iris = [iri for iri in shuffled(whole) if iri in mentioned]
        trials = [hide(whole, iris[fold::4]) for fold in range(4 if len(whole.live) < 2000 else 1)]
        yield f"mentioned/{name}", trials
        yield f"with-corpus/{name}", [trial._replace(corpus=corpus) for trial in trials]


def outcomes(trial: Trial, run: Run) -> Iterator[tuple[bool, bool, float]]:
    """For each label: whether the first parent is true, whether any is, and the first one's confidence."""
    placed = place_labels(list(trial.truth), trial.ontology, Encoder(run), run, corpus=trial.corpus)
    for truth, parents in zip(trial.truth.values(), placed, strict=True):
        right = [parent.iri in truth for parent in parents]
        yield any(right[:1]), any(right), parents[0].confidence if parents else 0


def quality(run: Run) -> None:
    groups: dict[str, list[np.ndarray]] = {}
    for name, trials in cases(run):
        rows = np.array([row for trial in trials for row in outcomes(trial, run)])
        groups.setdefault(name.partition("/")[0], []).append(rows)
        show(name, labels=len(rows), hit1=rows[:, 0].mean(), hit5=rows[:, 1].mean())
    for group, results in groups.items():
        hit1, hit5, _ = np.mean([rows.mean(axis=0) for rows in results], axis=0)
        show(f"mean of {group}", hit1=hit1, hit5=hit5)
    for title, names in (("labelled", ["labelled"]), ("hidden", ["large", "small", "mentioned"])):
        rows = np.concatenate([rows for name in names for rows in groups[name]])
        for low in range(0, 10, 2):
            band = rows[np.minimum(rows[:, 2] // 0.2, 4) == low // 2]
            show(
                f"{title}, confidence {low / 10} to {(low + 2) / 10}",
                labels=len(band),
                hit1=band[:, 0].mean(),
            )


def prepared(ontology: Ontology, encoder: Encoder, cache: Cache) -> Run:
    """A run in which the names are encoded and indexed, as they are when `suggest` places."""
    run = Run(cache)
    name_vectors(ontology, encoder, run)
    finder_for(ontology, run)
    definition_words(ontology, run)
    return run


def speed(shared: Run) -> None:
    go, encoder = load_ontology(DATA / "ontologies" / "go.obo.gz", shared), Encoder(shared)
    labels = read_list(DATA / "parents" / "go" / "labels.txt")[::3]
    encoder.encode(labels)
    corpus = load_corpus(DATA / "corpora" / "craft", shared)
    with tempfile.TemporaryDirectory() as folder:
        first, second = Cache(Path(folder)), Cache(Path(folder))
        for name, ontology, count, cache in (
            ("fit, and place 100 labels", go, 100, first),
            ("5 more, as in a new process", go, 105, second),
            ("all again after an edit", hide(go, shuffled(go)[:1]).ontology, 105, second),
        ):
            run = prepared(ontology, encoder, cache)
            started = time.process_time()
            place_labels(labels[:count], ontology, encoder, run, corpus=corpus, among_themselves=True)
            show(name, processor_seconds=time.process_time() - started)


class RandomEncoder(Encoder):
    """Random vectors take as much room as real ones, and save encoding a million names."""

    def table(self, strings: Sequence[str], stage: str = "") -> VectorTable:
        return VectorTable.of_codes(np.random.default_rng(0).integers(0, 181, (len(strings), 384), np.uint8))


def memory(shared: Run) -> None:
    """What placing allocates at its peak. Tracing that makes it slower."""
    ontology, encoder = load_ontology(DATA / "ontologies" / "ncbitaxon.obo.gz", shared), RandomEncoder(shared)
    run = prepared(ontology, encoder, Cache(None))
    labels = [f"{ontology.live[iri].label} minor" for iri in shuffled(ontology)[:100]]
    tracemalloc.start()
    started = time.process_time()
    place_labels(labels, ontology, encoder, run)
    seconds, peak = time.process_time() - started, tracemalloc.get_traced_memory()[1]
    show("fit, and place 100 labels", processor_seconds=seconds, peak_gb=peak / 1e9)


if __name__ == "__main__":
    for part in chosen(sys.argv[1:], {"quality": quality, "speed": speed, "memory": memory}, ["quality"]):
        part(Run.start())
