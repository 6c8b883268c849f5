"""The reader for each syntax."""

from pathlib import PurePath

from ontogap.ontology.reading.facts import Facts
from ontogap.ontology.reading.obo import obo_facts
from ontogap.ontology.reading.obographs import obographs_facts
from ontogap.ontology.reading.rdf import rdf_facts
from ontogap.ontology.reading.triples import read_triples
from ontogap.ontology.syntax import open_ontology_file
from ontogap.run import Run


def read_facts(name: str, data: bytes, run: Run) -> Facts:
    def report(done: int, total: int) -> None:
        run.progress(f"Reading {PurePath(name).name}", done, total)

    report(0, 1)
    file = open_ontology_file(name, data)
    if file.syntax == "OBO":
        facts = obo_facts(file, report)
    elif file.syntax == "OBO Graphs JSON":
        facts = obographs_facts(file)
    else:
        facts = rdf_facts(read_triples(file, report, skip_axiom_notes=True))
    report(1, 1)
    return facts
