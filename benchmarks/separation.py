"""How well a score tells a phrase whose class is present from one whose class was removed.

Half of the classes that CRAFT's annotators marked are removed. The phrases are the marked spans that both
methods take for a noun phrase. `--ocalm` adds the paper's method, whose first run takes long.
"""

import csv
import dataclasses
import json
import random
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from sklearn.metrics import roc_auc_score

from benchmarks.common import DATA, show
from ontogap.cache import digest
from ontogap.corpus.loading import load_corpus
from ontogap.corpus.model import Corpus
from ontogap.matching.methods import phrases_of
from ontogap.measurement.figures import assess
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring

Span = tuple[str, int, int]
SCORINGS = [Scoring(), Scoring(method="ocalm")]


def marked_spans(case: Path) -> dict[Span, str]:
    spans = {}
    for name in ("gold.tsv", "train.tsv"):
        with (case / name).open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                spans[row["document"], int(row["start"]), int(row["end"])] = row["iri"]
    return spans


def phrase_rows(corpus: Corpus, scoring: Scoring, run: Run) -> dict[Span, int]:
    names = [Path(document.name).name for document in corpus.documents]
    return {
        (names[document], start, end): row
        for row, phrase in enumerate(phrases_of(corpus, scoring, run))
        for document, start, end in phrase.occurrences
    }


def separation(case: Path, corpus: Corpus, scorings: list[Scoring], run: Run) -> dict[str, float]:
    whole = load_ontology(case / json.loads((case / "case.json").read_text())["ontology"], run)
    marked = {span: iri for span, iri in marked_spans(case).items() if iri in whole.live}
    classes = sorted(set(marked.values()))
    removed = sorted(random.Random(1).sample(classes, len(classes) // 2))
    kept = {iri: whole.classes[iri] for iri in sorted(whole.classes.keys() - removed)}
    ontology = dataclasses.replace(whole, classes=kept, digest=digest(whole.digest, *removed))

    rows = {scoring: phrase_rows(corpus, scoring, run) for scoring in SCORINGS}
    shared = [span for span in marked if all(span in found for found in rows.values())]
    one_for_each_phrase = list({rows[SCORINGS[0]][span]: span for span in shared}.values())
    present = [marked[span] in kept for span in one_for_each_phrase]
    areas = {}
    for scoring in scorings:
        scores = assess(ontology, corpus, scoring, run).scores
        chosen = [scores[rows[scoring][span]] for span in one_for_each_phrase]
        areas[scoring.method] = float(roc_auc_score(present, chosen))
    show(f"AUC {case.name}", phrases=len(present), present=sum(present), **areas)
    return areas


def main() -> None:
    run = Run.start()
    corpus = load_corpus(DATA / "corpora" / "craft", run)
    areas = defaultdict(list)
    for case in sorted((DATA / "mentions").iterdir()):
        scorings = SCORINGS if "--ocalm" in sys.argv else SCORINGS[:1]
        for method, area in separation(case, corpus, scorings, run).items():
            areas[method].append(area)
    show("AUC mean", **{method: statistics.mean(values) for method, values in areas.items()})


if __name__ == "__main__":
    main()
