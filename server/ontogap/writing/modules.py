"""A separate module for the new terms of an ontology in JSON, which is generated and not edited."""

from dataclasses import replace
from pathlib import Path
from xml.sax.saxutils import quoteattr

from ontogap.errors import WriteError
from ontogap.files import read_bytes
from ontogap.limits import gunzip
from ontogap.ontology import vocabulary
from ontogap.ontology.bundle import Bundle
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.marks import NAMESPACE
from ontogap.ontology.model import Ontology, OntologyClass
from ontogap.run import Run

_MODULE_NAME = "ontogap-additions"
_PREFIXES = {
    "dcterms": vocabulary.DCTERMS,
    "obo": vocabulary.OBO,
    "oboInOwl": vocabulary.OBO_IN_OWL,
    "ontogap": NAMESPACE,
    "owl": vocabulary.OWL,
    "rdf": vocabulary.RDF,
    "rdfs": vocabulary.RDFS,
    "skos": vocabulary.SKOS,
    "xsd": vocabulary.XSD,
}


def module_iri(ontology: Ontology) -> str:
    has_own = ontology.iri.startswith(("http:", "https:"))
    return (
        f"{ontology.iri.rstrip('/#').removesuffix('.owl')}/{_MODULE_NAME}"
        if has_own
        else NAMESPACE + _MODULE_NAME
    )


def open_module(path: Path, ontology: Ontology, run: Run) -> tuple[bytes, Ontology]:
    """The module as an earlier run left it, or a new one, and the ontology with the module's terms."""
    if not (data := read_bytes(path) if path.is_file() else b""):
        return _empty_module(path, ontology).encode(), ontology
    if _MODULE_NAME.encode() not in gunzip(str(path), data):
        raise WriteError(f"{path} exists, and is not a module that ontogap wrote. Choose another file.")
    module = load_ontology(Bundle(path.name, {path.name: data}), run)
    merged = {iri: _merged(ontology.classes.get(iri), added) for iri, added in module.classes.items()}
    return data, replace(ontology, classes={**ontology.classes, **merged})


def _merged(original: OntologyClass | None, added: OntologyClass) -> OntologyClass:
    if original is None:
        return added
    synonyms = tuple(name for name in added.names if name.property)
    return original._replace(names=original.names + synonyms, candidate_synonyms=added.candidate_synonyms)


def _empty_module(path: Path, ontology: Ontology) -> str:
    name, iri = path.name.lower().removesuffix(".gz"), module_iri(ontology)
    if name.endswith(".ttl"):
        prefixes = "".join(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in _PREFIXES.items())
        return f"{prefixes}\n<{iri}> a owl:Ontology .\n"
    if name.endswith((".owl", ".rdf")):
        prefixes = "".join(f'\n    xmlns:{prefix}="{namespace}"' for prefix, namespace in _PREFIXES.items())
        header = f"    <owl:Ontology rdf:about={quoteattr(iri)}/>"
        return f'<?xml version="1.0"?>\n<rdf:RDF{prefixes}>\n{header}\n</rdf:RDF>\n'
    raise WriteError(
        f"{ontology.source} is in JSON, so new terms go in a separate module for you to import. "
        f"Name that module with .ttl or .owl, not {path.name}."
    )
