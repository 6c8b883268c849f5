"""HermiT's verdict on the classes of some ontology files."""

import io
import re
import shutil
from collections.abc import Iterator, Sequence
from typing import Any

import owlready2
import pyhornedowl
from pyoxigraph import BlankNode, NamedNode, Quad, RdfFormat, parse, serialize

from ontogap.errors import OntogapError
from ontogap.ontology.model import Ontology
from ontogap.ontology.reading.triples import read_triples
from ontogap.ontology.syntax import OntologyFile
from ontogap.ontology.vocabulary import OWL, RDF, RDFS

_LOGICAL_OBO_LINE = re.compile(
    r"^(?:\[(?:Term|Typedef)\]|(?:ontology|idspace|id|is_a|intersection_of|union_of|equivalent_to|disjoint_from"
    r"|relationship|domain|range|inverse_of|transitive_over|holds_over_chain|is_transitive|is_symmetric"
    r"|is_functional|is_metadata_tag): [^!{\r\n]*)",
    re.MULTILINE,
)
# owlready2 would fetch what the first names, and run what the second does.
_NEVER_PASSED_ON = (
    f"{OWL}imports",
    "http://www.lesfleursdunormal.fr/static/_downloads/owlready_ontology.owl#",
)


class ReasonerError(OntogapError):
    """HermiT gave no verdict. The caller knows what follows from that, and adds the remedy."""


class InconsistentError(ReasonerError):
    """The files as a whole contradict themselves."""


def require_java() -> None:
    if not shutil.which(owlready2.JAVA_EXE):
        raise ReasonerError("HermiT needs Java, which was not found. Install it.")


def unsatisfiable_classes(files: Sequence[OntologyFile], ontology: Ontology) -> set[str]:
    require_java()
    quads = (quad for number, file in enumerate(files) for quad in _logical_triples(file, ontology, number))
    world = owlready2.World()
    try:
        data = serialize(quads, format=RdfFormat.N_TRIPLES) or b""
        # Unlike `load`, this reads no import.
        world.get_ontology("urn:ontogap:check#").graph.parse(io.BytesIO(data), format="ntriples")
        owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
        query = f"SELECT (STR(?class) AS ?iri) {{ ?class <{OWL}equivalentClass> <{OWL}Nothing> }}"
        return {iri for (iri,) in world.sparql(query)}
    except owlready2.OwlReadyInconsistentOntologyError as error:
        raise InconsistentError(
            f"HermiT finds {ontology.source} inconsistent. An editor's reasoner can explain why."
        ) from error
    except owlready2.OwlReadyJavaError as error:
        reason = " ".join(str(error).splitlines()[1:2])[:300]
        raise ReasonerError(f"HermiT cannot reason over {ontology.source} ({reason}).") from error
    finally:
        world.close()


def _logical_triples(file: OntologyFile, ontology: Ontology, number: int) -> Iterator[Quad]:
    def own(node: Any) -> Any:
        """Two files may give the same name to different blank nodes."""
        return BlankNode(f"f{number}n{node.value}") if isinstance(node, BlankNode) else node

    for quad in _triples(file, ontology):
        predicate = quad.predicate.value
        is_header = quad.object == NamedNode(f"{OWL}Ontology")
        if not is_header and not predicate.startswith(_NEVER_PASSED_ON):
            yield Quad(own(quad.subject), quad.predicate, own(quad.object))


def _triples(file: OntologyFile, ontology: Ontology) -> Iterator[Quad]:
    if file.syntax == "OBO":
        # The strict parser refuses the cross-references of most releases, and they carry no logic.
        logic = "".join(f"{line.rstrip()}\n" for line in _LOGICAL_OBO_LINE.findall(file.text))
        try:
            triples = pyhornedowl.open_ontology_from_string(logic, "obo").save_to_string("rdf")
        except ValueError as error:
            raise ReasonerError(f"{file.name} cannot be turned into OWL ({error}).") from error
        return parse(triples, RdfFormat.RDF_XML, lenient=True)
    if file.syntax == "OBO Graphs JSON":
        return (
            Quad(NamedNode(iri), NamedNode(predicate), NamedNode(other))
            for iri, found in ontology.classes.items()
            for predicate, others in (
                (f"{RDF}type", [f"{OWL}Class"]),
                (f"{RDFS}subClassOf", found.parents),
                (f"{OWL}disjointWith", found.disjoint_with),
            )
            for other in others
        )
    return read_triples(file)
