"""How long `coverage` takes: cold under each method, and against all-pairs scoring.

python -m benchmarks.coverage [cold] [all-pairs]
"""

import random
import sys
import tempfile
from pathlib import Path

from benchmarks.common import DATA, chosen, ontogap, show, timed
from ontogap.corpus.loading import load_corpus
from ontogap.matching.methods import Sides, sides
from ontogap.matching.search import score_pair, search
from ontogap.ontology.loading import load_ontology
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
            show(f"cold command with both tables, {method}", **vars(ontogap(*arguments)))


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
    tokens, names = both.phrases.tokens(row), both.names
    cosines = names.vectors.cosines(both.phrases.vectors.part([row]))[:, 0].tolist()
    scores = [score_pair(tokens, names.tokens(at), cosine, scoring)[0] for at, cosine in enumerate(cosines)]
    return min(range(len(scores)), key=lambda at: (-scores[at], names.rank(at)))


if __name__ == "__main__":
    for part in chosen(sys.argv[1:], {"cold": cold, "all-pairs": all_pairs}):
        part()
