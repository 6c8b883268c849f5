"""`suggest` on GO with CRAFT, from the command line: cold, warm and with one more document; and beside that,
the assembled baseline and the limit.

python -m benchmarks.large [baseline] [limit] [--example]

Name one of the two to leave out the other, or `alone` to leave out both.
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks import limit
from benchmarks.common import CRAFT, DATA, EXAMPLE, GO, Cost, chosen, measured, ontogap, run_peer, show
from benchmarks.serving import empty_cache
from ontogap.corpus.loading import load_corpus
from ontogap.corpus.phrases import noun_phrases
from ontogap.corpus.spacy_model import model_folder
from ontogap.matching.encoders import Encoder
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run
from ontogap.suggestion.analysis import Analysis

BASELINE = ["sentence-transformers==6.3.0", "spacy==3.8.21"]
NOTES_AS_LONG_AS_AN_ARTICLE = 15


class Job(NamedTuple):
    """What `suggest` considers."""

    model: Path
    texts: list[str]
    phrases: set[str]
    candidates: set[str]
    names: set[str]
    classes: int


def job_of(ontology_path: Path, corpus_path: Path) -> Job:
    run = Run.start()
    ontology, corpus = load_ontology(ontology_path, run), load_corpus(corpus_path, run)
    return Job(
        model_folder(run),
        list(corpus.texts),
        {phrase.text for phrase in noun_phrases(corpus, run)},
        set(Analysis.of(ontology, corpus, Encoder(run), run).candidates.phrases),
        {name.text for entry in ontology.live.values() for name in entry.names},
        len(ontology.live),
    )


def our_runs(ontology: Path, corpus: Path, scratch: Path) -> Cost:
    share, document = scratch / "rankers", scratch / "new.txt"
    notes = sorted((DATA / "corpora/medical").iterdir())[:NOTES_AS_LONG_AS_AN_ARTICLE]
    document.write_bytes(b"\n\n".join(note.read_bytes() for note in notes))

    cold = measured(sys.executable, "-m", "benchmarks.rankers", share, "suggest", ontology, corpus)
    show("cold", **vars(cold), most_gigabytes=2)
    rankers = float(share.read_text())
    show(
        "  fitting the rankers, ranking and placing",
        seconds=rankers,
        share=rankers / cold.seconds,
        most=1 / 6,
    )
    for name, added, floor in (("warm", [], 10), ("after adding one document", [document], 5)):
        cost = ontogap("suggest", ontology, corpus, *added)
        show(name, **vars(cost), times_faster=cold.seconds / cost.seconds, floor=floor)
    return cold


def against_baseline(job: Job, cold: Cost) -> None:
    # A first run downloads the encoder, and brings the libraries into memory as ours are.
    first = {"model": str(job.model), "texts": ["A test."], "phrases": ["a"], "names": ["a", "b", "c"]}
    run_peer("assembled.py", BASELINE, first | {"downloaded": False})
    whole = {"texts": job.texts, "phrases": sorted(job.phrases | job.candidates), "names": sorted(job.names)}
    steps, cost = run_peer("assembled.py", BASELINE, first | whole | {"downloaded": True})
    show("the assembled baseline", **vars(cost), **steps)
    show("  cold, against it", times_faster=cost.seconds / cold.seconds, floor=2)


def against_limit(job: Job, cold: Cost) -> None:
    steps = {
        "parsing": limit.parsing(job.model, job.texts),
        "encoding": limit.encoding(sorted(job.phrases | job.candidates | job.names)),
        "products": limit.products(len(job.phrases) * len(job.names) + len(job.candidates) * job.classes),
    }
    show("the limit", seconds=sum(steps.values()), **steps)
    show("  cold, against it", times_as_long=cold.seconds / sum(steps.values()), goal=1.25)


def main(inputs: tuple[Path, Path], comparisons: list[Callable[[Job, Cost], None] | None]) -> None:
    with empty_cache(), tempfile.TemporaryDirectory() as scratch:
        cold, job = our_runs(*inputs, Path(scratch)), job_of(*inputs)
    show("considered", phrases=len(job.phrases), candidates=len(job.candidates), names=len(job.names))
    for compare in filter(None, comparisons):
        compare(job, cold)


if __name__ == "__main__":
    names = [name for name in sys.argv[1:] if name != "--example"]
    parts = {"limit": against_limit, "baseline": against_baseline, "alone": None}
    main(EXAMPLE if "--example" in sys.argv else (GO, CRAFT), chosen(names, parts))
