"""Write two classes and a synonym into real files, and let other programs judge the result.

python -m benchmarks.write_back          every editable file, then ROBOT (needs Java and Maven)
python -m benchmarks.write_back --go     the time that one write into GO takes
"""

import csv
import re
import shutil
import sys
import tempfile
from pathlib import Path

import rdflib
from tests.writing.robot import robot

from benchmarks.common import DATA, show, timed
from ontogap.api.apply import apply, write_candidates
from ontogap.api.export import export
from ontogap.api.withdraw import withdraw
from ontogap.errors import InputError
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.reading.folders import DiskFolder
from ontogap.ontology.reading.imports import import_closure
from ontogap.ontology.syntax import open_ontology_file
from ontogap.run import Run
from ontogap_client.records.changes import Authoring
from ontogap_client.records.suggestions import Neighbour, Parent, Suggestion

LABELS = ("gardener's seed tray", 'plug tray <"small">', "sowing flat & lid")
RDFLIB_FORMATS = {"RDF/XML": "xml", "Turtle": "turtle", "N-Triples": "nt"}
ODK_FILES = {"odk-geno/geno-edit.owl": "ADDITIONAL EDITOR", "odk-pato/pato-edit.obo": "Chris Mungall"}
STAND_IN = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:owl="http://www.w3.org/2002/07/owl#"><owl:Ontology rdf:about="{}"/></rdf:RDF>"""


def suggestions(path: Path, accepted: bool = True) -> list[Suggestion]:
    live = load_ontology(path, Run.start()).live
    own = [iri for iri, found in live.items() if not found.imported] or list(live)
    if not own:
        raise InputError(f"{path} has no live class.")
    parent = own[len(own) // 2]
    return [
        Suggestion(
            kind=kind,
            label=label,
            phrase=label,
            confidence=0.8,
            decision="accept" if accepted else None,
            parents=[Parent(iri=parent, label="", confidence=1, reason="")],
            synonym_of=Neighbour(iri=parent, label="", similarity=1),
            definition=f"A thing that is a {label}.",
            definition_source="PMID:1",
        )
        for kind, label in zip(("class", "class", "synonym"), LABELS, strict=True)
    ]


def offline_catalog(path: Path) -> Path:
    """A catalog that answers every import with a file, so that ROBOT fetches nothing."""
    folder = DiskFolder(path)
    closure = import_closure(folder, Run.start())
    files = {iri: Path(module.shown).resolve() for module in closure.modules for iri in module.iris}
    for number, iri in enumerate(iri for module in closure.modules for iri in module.imports):
        if iri not in files:
            files[iri] = path.with_name(f"stand-in-{number}.xml")
            files[iri].write_text(STAND_IN.format(iri))
    entries = "".join(f'<uri name="{iri}" uri="{file.as_uri()}"/>' for iri, file in files.items())
    catalog = path.with_name("offline.xml")
    catalog.write_text(f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entries}</catalog>')
    return catalog


def texts_read_by_another_parser(path: Path, syntax: str) -> set[str]:
    if syntax not in RDFLIB_FORMATS:
        converted = path.with_name("converted.out")
        robot("convert", "--catalog", offline_catalog(path), "-i", path, "--format", "ttl", "-o", converted)
        path, syntax = converted, "Turtle"
    return set(map(str, rdflib.Graph().parse(path, format=RDFLIB_FORMATS[syntax]).objects()))


def check_file(path: Path, name: str) -> bool | None:
    original = path.read_bytes()
    syntax = open_ontology_file(name, original).syntax
    try:
        terms = suggestions(path)
    except InputError:
        return None
    if "JSON" in syntax:
        return None
    write_candidates(path, suggestions(path, accepted=False), in_place=True)
    withdraw(path, in_place=True)
    restored = path.read_bytes() == original
    apply(path, terms, in_place=True)
    old, new = original.splitlines(keepends=True), path.read_bytes().splitlines(keepends=True)
    remaining = iter(new)
    checks = {
        "only_added": all(line in remaining for line in old),
        "read": set(LABELS) <= texts_read_by_another_parser(path, syntax),
        "idempotent": not apply(path, terms, dry_run=True).diff,
        "restored": restored,
    }
    path.write_bytes(original)
    show(name, lines=len(new) - len(old), **checks)
    return all(checks.values())


def report_errors(path: Path, catalog: Path) -> set[tuple[str, ...]]:
    report = path.with_name("report.tsv")
    robot("report", "--catalog", catalog, "-i", path, "--fail-on", "none", "-o", report)
    with report.open(encoding="utf-8", newline="") as rows:
        return {tuple(row) for row in csv.reader(rows, delimiter="\t") if row[:1] == ["ERROR"]}


def check_with_robot(path: Path, editor: str) -> None:
    authoring = Authoring(editor=editor, contributor="0000-0000-0000-0001", date="today")
    terms, catalog = suggestions(path), offline_catalog(path)
    template, made = path.with_name("template.tsv"), path.with_name("made.ttl")
    template.write_bytes(export(path, terms, authoring=authoring).text.encode())
    robot("template", "--catalog", catalog, "-i", path, "--template", template, "-o", made)
    before = report_errors(path, catalog)
    apply(path, terms, in_place=True, authoring=authoring)
    show(
        f"robot {path.name}",
        errors_before=len(before),
        new_errors=len(report_errors(path, catalog) - before),
        template_accepted=set(LABELS) <= texts_read_by_another_parser(made, "Turtle"),
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if "--go" in sys.argv:
            go = DATA / "ontologies" / "go.obo.gz"
            terms = suggestions(go)
            _, seconds = timed(lambda: apply(go, terms, output=Path(scratch, "go.obo")))
            show("apply to GO, already loaded once", seconds=seconds)
            return
        folder = Path(scratch, "formats").resolve()
        for source in filter(Path.is_file, (DATA / "formats").rglob("*")):
            (copy := folder / source.relative_to(DATA / "formats")).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        paths = sorted(
            path for path in folder.rglob("*.*") if not re.search(r"idranges|\.xml$|\.md$", path.name)
        )
        edited = [path for path in paths if not {"imports", "components"} & set(path.parts)]
        results = [check_file(path, str(path.relative_to(folder))) for path in edited]
        show("all files", passed=results.count(True), failed=results.count(False))
        for name, editor in ODK_FILES.items():
            check_with_robot(folder / name, editor)


if __name__ == "__main__":
    main()
