"""An alignment as SSSOM, in the Alignment format, as OWL axioms, and for the terminal."""

from xml.sax.saxutils import quoteattr

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize
from rich.table import Column, Table

from ontogap.errors import WriteError
from ontogap.ontology.vocabulary import OWL, RDF, RDFS, XSD
from ontogap.outputs.curies import Curies
from ontogap.outputs.sssom import with_metadata
from ontogap.outputs.tables import to_tsv
from ontogap.outputs.terminal import plain, terminal_table
from ontogap.wording import listed
from ontogap_client.records.alignment import Alignment, Pair

_ALIGNMENT = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment#"
_SSSOM = "https://w3id.org/sssom/"
_TITLE = "Equivalences found by ontogap align."
_OWL_TYPES = {"class": "Class", "object property": "ObjectProperty", "data property": "DatatypeProperty"}
_SSSOM_COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "object_id", "object_label"),
    *("mapping_justification", "subject_type", "object_type", "confidence", "comment"),
)


def alignment_sssom(result: Alignment) -> str:
    curies = Curies(iri for pair in result.pairs for iri in (pair.first, pair.second))
    rows = (
        (
            *(curies[p.first], p.first_label, "skos:exactMatch", curies[p.second], p.second_label),
            *("semapv:CompositeMatching", f"owl {p.kind}", f"owl {p.kind}", p.confidence, p.reason),
        )
        for p in result.pairs
    )
    return with_metadata(to_tsv(_SSSOM_COLUMNS, rows), curies)


def alignment_rdf(result: Alignment) -> str:
    ontologies = enumerate((result.first_iri, result.second_iri), 1)
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        f'<rdf:RDF xmlns="{_ALIGNMENT}" xmlns:rdf="{RDF}">',
        "<Alignment>",
        "  <xml>yes</xml>",
        "  <level>0</level>",
        "  <type>??</type>",
        *(f"  <onto{n}><Ontology rdf:about={quoteattr(iri)}/></onto{n}>" for n, iri in ontologies if iri),
        *map(_cell, result.pairs),
        "</Alignment>",
        "</rdf:RDF>",
    ]
    return "\n".join(lines) + "\n"


def alignment_owl(result: Alignment, syntax: RdfFormat = RdfFormat.RDF_XML) -> str:
    """Equivalence axioms, each annotated with its confidence and its reason."""
    is_a, confidence = NamedNode(f"{RDF}type"), NamedNode(f"{_SSSOM}confidence")
    triples = [
        Triple(BlankNode("ontology"), is_a, NamedNode(f"{OWL}Ontology")),
        Triple(BlankNode("ontology"), NamedNode(f"{RDFS}comment"), Literal(_TITLE)),
        Triple(confidence, is_a, NamedNode(f"{OWL}AnnotationProperty")),
    ]
    for number, pair in enumerate(result.pairs):
        first, second, axiom = _node(pair.first), _node(pair.second), BlankNode(f"pair{number}")
        kind = NamedNode(OWL + _OWL_TYPES[pair.kind])
        equivalent = NamedNode(f"{OWL}equivalent{'Class' if pair.kind == 'class' else 'Property'}")
        triples += [
            Triple(second, is_a, kind),
            Triple(first, is_a, kind),
            Triple(first, equivalent, second),
            Triple(axiom, is_a, NamedNode(f"{OWL}Axiom")),
            Triple(axiom, NamedNode(f"{OWL}annotatedSource"), first),
            Triple(axiom, NamedNode(f"{OWL}annotatedProperty"), equivalent),
            Triple(axiom, NamedNode(f"{OWL}annotatedTarget"), second),
            Triple(axiom, confidence, Literal(pair.confidence)),
            Triple(axiom, NamedNode(f"{RDFS}comment"), Literal(plain(pair.reason).plain)),
        ]
    prefixes = {"owl": OWL, "rdfs": RDFS, "xsd": XSD, "sssom": _SSSOM}
    return (serialize(triples, format=syntax, prefixes=prefixes) or b"").decode().rstrip() + "\n"


def alignment_turtle(result: Alignment) -> str:
    return alignment_owl(result, RdfFormat.TURTLE)


def is_saved_alignment(text: str) -> bool:
    """Whether RDF is as `alignment_rdf` or `alignment_owl` wrote it."""
    return f'<rdf:RDF xmlns="{_ALIGNMENT}"' in text or _TITLE in text


def alignment_table(result: Alignment) -> Table:
    table = terminal_table(
        Column("First", style="bold", overflow="fold"),
        Column("Second", style="bold", overflow="fold"),
        Column("Conf.", justify="right", no_wrap=True),
        Column("Why", style="dim", overflow="fold"),
    )
    for pair in result.pairs if result.similar is None else result.similar:
        first = pair.first_label + ("" if pair.kind == "class" else " (property)")
        table.add_row(plain(first), plain(pair.second_label), f"{pair.confidence:.2f}", plain(pair.reason))
    return table


def describe(result: Alignment) -> list[str]:
    classes = sum(pair.kind == "class" for pair in result.pairs)
    lines = [f"Pairs of classes: {classes:,}. Of properties: {len(result.pairs) - classes:,}."]
    if result.removed:
        clashes = [f"{pair.first_label} = {pair.second_label}" for pair in result.removed]
        lines.append(plain(f"Left out to keep classes satisfiable: {listed(clashes)}.").plain)
    if scored := result.agreement:
        lines.append(
            f"Against the reference's {scored.expected:,} pairs: "
            f"precision {scored.precision:.3f}, recall {scored.recall:.3f}, F1 {scored.f1:.3f}."
        )
    if result.unsatisfiable is not None:
        lines.append(f"Classes that HermiT finds unsatisfiable: {listed(result.unsatisfiable) or 'none'}.")
    return lines


def _cell(pair: Pair) -> str:
    return (
        "  <map><Cell>\n"
        f"    <entity1 rdf:resource={quoteattr(pair.first)}/>\n"
        f"    <entity2 rdf:resource={quoteattr(pair.second)}/>\n"
        "    <relation>=</relation>\n"
        f'    <measure rdf:datatype="{XSD}float">{pair.confidence}</measure>\n'
        "  </Cell></map>"
    )


def _node(iri: str) -> NamedNode:
    try:
        return NamedNode(iri)
    except ValueError as error:
        raise WriteError(f"OWL cannot hold the IRI {iri} ({error}). Correct it, or save as SSSOM.") from error
