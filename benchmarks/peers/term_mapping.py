"""text2term with its defaults.

The job has `classes` (IRI, label, exact synonyms) and `phrases`. The result has each phrase's first choice in
`best`, and the `seconds` of the mapping step, which leaves out reading the ontology.
"""

import json
import sys
import time
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from text2term import t2t

HEADER = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#"
    xmlns:oboInOwl="http://www.geneontology.org/formats/oboInOwl#">
<owl:Ontology rdf:about="http://example.org/names"/>
<owl:AnnotationProperty rdf:about="http://www.geneontology.org/formats/oboInOwl#hasExactSynonym"/>"""


def rdf_xml(classes):
    """It does not read OBO."""
    yield HEADER
    for iri, label, synonyms in classes:
        yield f"<owl:Class rdf:about={quoteattr(iri)}><rdfs:label>{escape(label)}</rdfs:label>"
        for name in synonyms:
            yield f"<oboInOwl:hasExactSynonym>{escape(name)}</oboInOwl:hasExactSynonym>"
        yield "</owl:Class>"
    yield "</rdf:RDF>"


if __name__ == "__main__":
    job_file, result_file = map(Path, sys.argv[1:])
    job, ontology = json.loads(job_file.read_text(encoding="utf-8")), job_file.with_name("names.owl")
    ontology.write_text("\n".join(rdf_xml(job["classes"])), encoding="utf-8")
    result, mapping_step = {"best": {}}, t2t._do_mapping

    def timed_step(*arguments):
        started = time.perf_counter()
        table = mapping_step(*arguments)
        result["seconds"] = time.perf_counter() - started
        return table

    t2t._do_mapping = timed_step
    table = t2t.map_terms(job["phrases"], str(ontology))
    for phrase, iri in zip(table["Source Term"], table["Mapped Term IRI"], strict=True):
        result["best"].setdefault(phrase, iri)
    result_file.write_text(json.dumps(result), encoding="utf-8")
