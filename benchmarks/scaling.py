"""How a cold `suggest` grows: ten times the corpus, ten times the classes, and 1.26 million classes.

python -m benchmarks.scaling [corpus] [classes] [taxonomy]

The default is the first two. In each, the input that stays the same is small, so that it hides little growth.
"""

import gzip
import random
import sys
import tempfile
from pathlib import Path

from benchmarks.common import CRAFT, DATA, GO, Cost, chosen, ontogap, show
from benchmarks.serving import empty_cache
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run

SMALL_ONTOLOGY, SMALL_CORPUS = DATA / "gaps/cl-small/ontology.ttl.gz", DATA / "corpora/genetics"


def cold(ontology: Path, corpus: Path) -> Cost:
    with empty_cache():
        return ontogap("suggest", ontology, corpus)


def compare(unit: str, runs: dict[int, tuple[Path, Path]]) -> None:
    costs = []
    for size, inputs in runs.items():
        costs.append(cold(*inputs))
        show(f"{size:,} {unit}", **vars(costs[-1]))
    show(
        f"  {max(runs) / min(runs):.1f} times the {unit}", times=costs[1].seconds / costs[0].seconds, most=11
    )


def tenth_of_corpus(source: Path, target: Path) -> tuple[int, int]:
    """Whole articles, and the first lines of one more. Returns the words of the tenth and of the whole."""
    texts = {file.name: file.read_text("utf-8") for file in sorted(source.rglob("*.txt"))}
    whole, words = sum(len(text.split()) for text in texts.values()), 0
    for name in random.Random(1).sample(list(texts), len(texts)):
        for line in texts[name].splitlines(keepends=True):
            if words < whole / 10:
                words += len(line.split())
                with (target / name).open("a", encoding="utf-8") as file:
                    file.write(line)
    return words, whole


def tenth_of_ontology(source: Path, target: Path) -> tuple[int, int]:
    """Random classes with their ancestors. Returns the classes of the tenth and of the whole."""
    classes, kept = load_ontology(source, Run.start()).live, set()
    waiting = random.Random(1).sample(list(classes), len(classes))
    while len(kept) < len(classes) / 10:
        if (iri := waiting.pop()) in classes and iri not in kept:
            kept.add(iri)
            waiting += classes[iri].parents
    ids = {"id: " + iri.rpartition("/")[2].replace("_", ":") for iri in kept}
    stanzas = gzip.decompress(source.read_bytes()).decode().split("\n\n")
    some = [text for text in stanzas if not text.startswith("[Term]") or text.splitlines()[1] in ids]
    target.write_bytes(gzip.compress("\n\n".join(some).encode()))
    return len(load_ontology(target, Run.start(cache=False)).live), len(classes)


def corpus(scratch: Path) -> None:
    tenth, whole = tenth_of_corpus(CRAFT, scratch)
    compare("words", {tenth: (SMALL_ONTOLOGY, scratch), whole: (SMALL_ONTOLOGY, CRAFT)})


def classes(scratch: Path) -> None:
    tenth, whole = tenth_of_ontology(GO, scratch / GO.name)
    compare("classes", {tenth: (scratch / GO.name, SMALL_CORPUS), whole: (GO, SMALL_CORPUS)})


def taxonomy(scratch: Path) -> None:
    with empty_cache():
        for name in ("cold", "warm"):
            cost = ontogap("suggest", DATA / "ontologies/ncbitaxon.obo.gz", CRAFT)
            show(f"NCBITaxon with CRAFT, {name}", **vars(cost), most_gigabytes=6)


if __name__ == "__main__":
    parts = {"corpus": corpus, "classes": classes, "taxonomy": taxonomy}
    for part in chosen(sys.argv[1:], parts, default=["corpus", "classes"]):
        with tempfile.TemporaryDirectory() as folder:
            part(Path(folder))
