"""Alignment: each method's F1 and HermiT's verdict on the OAEI cases, and Anatomy's time beside OAK's.

python -m benchmarks.alignment [quality] [methods] [speed]
"""

import csv
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import mean, median

from benchmarks.common import DATA, chosen, ontogap, peer_python, show, timed
from ontogap.alignment.pair_files import agreement, read_pairs
from ontogap.api.align import align
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.lookup import local_name
from ontogap.run import Run

ANATOMY = DATA / "alignment" / "anatomy"
REPEATS = 3


def _expected(folder: Path) -> set[tuple[str, str]]:
    """Anatomy's reference also pairs the two files' copies of the oboInOwl vocabulary, which OAEI ignores."""
    return {pair for pair in read_pairs(folder / "reference.rdf") if "oboInOwl" not in pair[0]}


def _case(folder: Path, method: str, name: str = "", **options: object) -> float:
    case, expected = json.loads((folder / "case.json").read_text("utf-8")), _expected(folder)
    paths = folder / case["ontology"], folder / case["target"]
    result = align(*paths, method=method, gold=sorted(expected), check=True, **options)
    scored = result.agreement
    figures = {"precision": scored.precision, "recall": scored.recall, "f1": scored.f1}
    if method == "alion":
        seeded = [(p.first, p.second) for p in result.pairs if p.reason != "close in the graphs"]
        figures |= {"f1_of_seeds": agreement(seeded, expected).f1, "added": scored.found - len(seeded)}
    show(f"{method} {name or folder.name}", **figures, unsatisfiable=len(result.unsatisfiable))
    return scored.f1


def _cases(methods: Iterable[str]) -> None:
    for method in methods:
        _case(ANATOMY, method)
        conference = [_case(folder, method) for folder in sorted(ANATOMY.parent.glob("conference-*"))]
        show(f"{method} conference, mean", f1=mean(conference))


def quality() -> None:
    _cases(["learned"])
    _case(ANATOMY, "learned", "anatomy with uberon", background=DATA / "ontologies" / "uberon.obo.gz")


def methods() -> None:
    _cases(["oaann", "sparse", "alion"])


def _as_obo(source: Path, target: Path) -> dict[str, str]:
    """OAK's best input: it does not finish on the OWL files. Returns the IRI of each ID."""
    classes = load_ontology(source, Run.start()).live
    ids = {iri: local_name(iri).replace("_", ":", 1) for iri in classes}
    lines = ["format-version: 1.2"]
    for iri, entry in classes.items():
        lines += ["", "[Term]", f"id: {ids[iri]}", f"name: {entry.label}"]
        lines += [f"synonym: {json.dumps(name.text)} {name.scope.upper()} []" for name in entry.names[1:]]
        lines += [f"is_a: {ids[parent]}" for parent in entry.parents]
    target.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return {identifier: iri for iri, identifier in ids.items()}


def speed() -> None:
    runoak = peer_python("oaklib==0.7.5").with_name("runoak")
    sources, expected = [ANATOMY / "mouse.owl", ANATOMY / "human.owl"], _expected(ANATOMY)
    with tempfile.TemporaryDirectory() as scratch:
        mouse, human, ours, theirs = (Path(scratch, n) for n in ("mouse.obo", "human.obo", "a.rdf", "b.tsv"))
        mice, humans = _as_obo(sources[0], mouse), _as_obo(sources[1], human)
        command = [runoak, "-i", f"simpleobo:{mouse}", "-a", f"simpleobo:{human}", "lexmatch", "-o", theirs]
        runs = {
            "ontogap align": lambda: ontogap("align", *sources, "-o", ours),
            "OAK lexmatch": lambda: subprocess.run(command, check=True, capture_output=True),
        }
        # The first run of each is left out, so that both are warm.
        seconds = {n: median([timed(work)[1] for _ in range(1 + REPEATS)][1:]) for n, work in runs.items()}
        lines = (line for line in theirs.read_text("utf-8").splitlines() if not line.startswith("#"))
        rows = [
            sorted((row["subject_id"], row["object_id"])) for row in csv.DictReader(lines, delimiter="\t")
        ]
        matched = {(mice[a], humans[b]) for a, b in rows if a in mice and b in humans}
        for name, found in zip(runs, (read_pairs(ours), matched), strict=True):
            show(f"anatomy, warm: {name}", seconds=seconds[name], f1=agreement(found, expected).f1)


if __name__ == "__main__":
    for part in chosen(sys.argv[1:], {"quality": quality, "methods": methods, "speed": speed}):
        part()
