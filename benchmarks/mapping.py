"""The best classes in GO for 3,000 phrases that CRAFT's annotators marked, beside text2term's mapping step.

Our index of names is warm, but none of the phrases has been encoded or searched for. A first choice is right
if the annotators gave the phrase that class, so only the phrases that they marked with GO are judged.
"""

import csv
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.common import DATA, GO, run_peer, show, timed
from ontogap.cache import Cache
from ontogap.matching.direct import best_names
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring

PHRASES = 3000


def marked_phrases() -> dict[str, set[str]]:
    classes = defaultdict(set)
    for case in ("go", "uberon", "cl"):
        for table in ("gold.tsv", "train.tsv"):
            with (DATA / "mentions" / case / table).open(encoding="utf-8", newline="") as file:
                for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                    classes[row["text"]] |= {row["iri"]} if case == "go" else set()
    return dict(list(classes.items())[:PHRASES])


def main(cache: Cache) -> None:
    run, marked = Run(cache), marked_phrases()
    ontology, phrases = load_ontology(GO, run), list(marked)
    judged = {phrase: iris for phrase, iris in marked.items() if iris}

    def right(best: dict[str, str]) -> float:
        return sum(best.get(phrase) in iris for phrase, iris in judged.items()) / len(judged)

    best_names(["a phrase that warms the index"], ontology, Scoring(), run)
    ours, seconds = timed(lambda: best_names(phrases, ontology, Scoring(), run))
    classes = [
        (iri, entry.label, [name.text for name in entry.names if name.scope == "exact"])
        for iri, entry in ontology.live.items()
    ]
    theirs, _ = run_peer("term_mapping.py", ["text2term==4.6.0"], {"classes": classes, "phrases": phrases})
    show("phrases", searched=len(phrases), judged=len(judged))
    show("text2term", seconds=theirs["seconds"], right=right(theirs["best"]))
    best = {phrase: name.iri for phrase, name in zip(phrases, ours, strict=True)}
    show("ontogap", seconds=seconds, right=right(best), times_faster=theirs["seconds"] / seconds, floor=2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Cache(Path(folder)))
