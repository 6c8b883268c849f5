"""Loading ontologies: every real file loads, syntaxes agree, and GO's time beside the bare parsers'.

python -m benchmarks.loading [--huge] [--only files|speed]
"""

import argparse
import gzip
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import pyhornedowl
import pyoxigraph

from benchmarks.common import DATA, peer_python, show, timed
from ontogap.cache import Cache
from ontogap.errors import InputError
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.model import Ontology
from ontogap.run import Run

HUGE = ("chebi-large.obo.gz", "ncbitaxon.obo.gz")
GO = DATA / "ontologies" / "go.obo.gz"
REPEATS = 3
FASTOBO = """
import fastobo, gzip, io, sys, time
started = time.perf_counter()
fastobo.load(io.BytesIO(gzip.open(sys.argv[1]).read()))
print(time.perf_counter() - started)
"""


def load(path: Path, cache: Path | None = None) -> Ontology:
    return load_ontology(path, Run(Cache(cache)))


def fastest(work: Callable[[], object]) -> float:
    return min(timed(work)[1] for _ in range(REPEATS))


def load_every_file(huge: bool) -> bool:
    files = sorted(path for folder in ("formats", "ontologies") for path in (DATA / folder).rglob("*.*"))
    counts = {"loaded": 0, "without_classes": 0, "failed": 0}
    for path in files:
        if path.suffix == ".md" or path.name == "catalog-v001.xml" or (path.name in HUGE and not huge):
            continue
        try:
            ontology, seconds = timed(lambda path=path: load(path))
        except InputError as error:
            # ID ranges, and modules of properties or individuals, parse well but hold no class.
            counts["without_classes" if "it has no classes." in str(error) else "failed"] += 1
            print(error)
        else:
            counts["loaded"] += 1
            if path.parent.name == "ontologies":
                show(path.name, classes=len(ontology.classes), seconds=seconds)
    show("every file", **counts)
    return not counts["failed"]


def compare_syntaxes() -> bool:
    paths = sorted((DATA / "formats" / "go-nucleus").iterdir())
    views = [{c.iri: (c.names, c.parents) for c in load(path).classes.values() if c.names} for path in paths]
    agree = all(view == views[0] for view in views)
    show("go-nucleus", files=len(paths), labelled_classes=len(views[0]), agree=agree)
    return agree


def time_go(scratch: Path) -> None:
    command = [peer_python("fastobo==0.14.2"), "-c", FASTOBO, GO]
    theirs = min(float(subprocess.check_output(command)) for _ in range(REPEATS))
    ours = fastest(lambda: load(GO))
    show("GO from OBO", seconds=ours, fastobo=theirs, times_faster=theirs / ours)

    filling = timed(lambda: load(GO, scratch))[1]
    show("GO with the cache", first=filling, later=fastest(lambda: load(GO, scratch)))

    owl = scratch / "go.owl"
    converted = pyhornedowl.open_ontology_from_string(gzip.decompress(GO.read_bytes()).decode(), "obo")
    owl.write_bytes(converted.save_to_string("rdf").encode())
    del converted
    rdf_xml = pyoxigraph.RdfFormat.RDF_XML
    # Lenient is the parser's quickest mode, and the one that ontogap uses.
    bare = fastest(lambda: sum(1 for _ in pyoxigraph.parse(path=owl, format=rdf_xml, lenient=True)))
    ours = fastest(lambda: load(owl))
    show("GO from RDF/XML", seconds=ours, bare_pyoxigraph=bare, times_as_long=ours / bare)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--huge", action="store_true", help=f"also load {' and '.join(HUGE)}")
    parser.add_argument("--only", choices=["files", "speed"])
    options = parser.parse_args()
    sound = options.only == "speed" or all([load_every_file(options.huge), compare_syntaxes()])
    if options.only != "files":
        with tempfile.TemporaryDirectory() as scratch:
            time_go(Path(scratch))
    sys.exit(0 if sound else 1)


if __name__ == "__main__":
    main()
