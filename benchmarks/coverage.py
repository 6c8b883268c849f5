"""How long `coverage` takes: cold under each method, against all-pairs scoring, and again after an edit.

Name the parts to run, of: cold, all-pairs, edit. The default is all three.
"""

import dataclasses
import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import DATA, ontogap, show, timed
from ontogap.api.coverage import coverage
from ontogap.cache import Cache, digest
from ontogap.corpus.loading import load_corpus
from ontogap.matching.lexical import tokens_of
from ontogap.matching.methods import Sides, sides
from ontogap.matching.search import cosines, score_pair, search
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.model import Name, OntologyClass
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring

CELLS = DATA / "gaps" / "cl" / "ontology.ttl.gz"
GENETICS = DATA / "corpora" / "genetics"
SAMPLE = 100


def cold() -> None:
    for method in ("direct", "ocalm"):
        with tempfile.TemporaryDirectory() as folder:
            tables = ["--text2class", Path(folder, "t.tsv"), "--class2text", Path(folder, "c.tsv")]
            arguments = ["coverage", CELLS, "--corpus", GENETICS, "--method", method, "--no-cache", *tables]
            show(f"cold command with both tables, {method}", seconds=timed(partial(ontogap, *arguments))[1])


def all_pairs() -> None:
    run, scoring = Run.start(), Scoring()
    both = sides(load_ontology(CELLS, run), load_corpus(GENETICS, run), scoring, run)
    found, pruned = timed(lambda: search(*both, scoring, run))
    rows = random.Random(1).sample(range(len(found)), SAMPLE)
    expected, sampled = timed(lambda: [best_of_all(both, row, scoring) for row in rows])
    plain = sampled * len(found) / SAMPLE
    show(
        f"search, against all pairs for {SAMPLE} phrases",
        phrases=len(found),
        names=len(both.names.forms),
        seconds=pruned,
        all_pairs_scaled_up=plain,
        times_faster=plain / pruned,
        equal=expected == [found[row].target for row in rows],
    )


def best_of_all(both: Sides, row: int, scoring: Scoring) -> int:
    tokens = tokens_of(both.phrases.forms[row])
    pairs = zip(
        both.names.forms, cosines(both.phrases.vectors[row], both.names.vectors).tolist(), strict=True
    )
    scores = [score_pair(tokens, tokens_of(form), cosine, scoring)[0] for form, cosine in pairs]
    return scores.index(max(scores))


def edit() -> None:
    path, texts = DATA / "ontologies" / "go.obo.gz", DATA / "corpora" / "craft"
    with tempfile.TemporaryDirectory() as folder:
        cache = Cache(Path(folder))
        _, first = timed(lambda: coverage(path, texts, cache=cache))
        _, from_disk = timed(lambda: coverage(path, texts, cache=Cache(Path(folder))))
        ontology = load_ontology(path, Run(cache))
        added = OntologyClass("urn:added", (Name("retinal ganglion cell"),))
        classes = {**ontology.classes, added.iri: added}
        edited = dataclasses.replace(ontology, classes=classes, digest=digest(ontology.digest, added.iri))
        result, again = timed(lambda: coverage(edited, texts, cache=cache))
        # Under another IRI, it has no earlier results to start from.
        fresh = coverage(dataclasses.replace(edited, iri="urn:fresh"), texts, cache=cache)
    show(
        "GO on CRAFT, one class added",
        first=first,
        from_disk=from_disk,
        after_edit=again,
        times_faster=first / again,
        equal=result == fresh,
    )


if __name__ == "__main__":
    parts = {"cold": cold, "all-pairs": all_pairs, "edit": edit}
    for name in sys.argv[1:] or parts:
        parts[name]()
