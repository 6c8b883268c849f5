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
from ontogap.corpus.inventory import trimmed_chunks
from ontogap.corpus.loading import load_corpus
from ontogap.corpus.mapping import parse_texts
from ontogap.corpus.model import Corpus
from ontogap.corpus.normalise import normalise
from ontogap.corpus.words import words_in
from ontogap.matching.methods import phrases_of
from ontogap.matching.ocalm.normal_forms import normalise_parsed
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
    row_of = {phrase.key: row for row, phrase in enumerate(phrases_of(corpus, scoring, run))}
    ocalm, rows = scoring.method == "ocalm", {}
    for (name, text), parsed in zip(corpus.documents, parse_texts(corpus.texts, run, ocalm), strict=True):
        if ocalm:
            phrases = normalise_parsed(text, parsed).phrases
        else:
            spans = trimmed_chunks(words_in(text, parsed), parsed)
            phrases = [(normalise(text[start:end]), start, end) for start, end in spans]
        rows |= {(Path(name).name, start, end): row_of[key] for key, start, end in phrases if key in row_of}
    return rows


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
