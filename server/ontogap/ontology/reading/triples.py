"""The triples of one file, in any syntax but the two of OBO."""

import io
from collections.abc import Callable, Iterator
from itertools import chain, islice

from pyoxigraph import Quad, RdfFormat, parse

from ontogap.errors import InputError
from ontogap.limits import check_json_depth
from ontogap.ontology.syntax import OntologyFile
from ontogap.xmltext import plain_xml

Report = Callable[[int, int], None]

_BLOCK = 2_000


def read_triples(file: OntologyFile, report: Report = lambda done, total: None) -> Iterator[Quad]:
    """Parse lazily. Imports are not followed, and a syntax error is an InputError."""
    return chain.from_iterable(_blocks(file, report))


def _blocks(file: OntologyFile, report: Report) -> Iterator[list[Quad]]:
    data, rdf_format = _as_rdf(file)
    stream = io.BytesIO(data)
    quads = parse(stream, rdf_format, base_iri=file.base_iri, lenient=True)
    try:
        while block := list(islice(quads, _BLOCK)):
            yield block
            report(stream.tell(), len(data))
    except (SyntaxError, MemoryError) as error:
        raise invalid(file, getattr(error, "msg", None) or str(error)) from error


def invalid(file: OntologyFile, reason: str) -> InputError:
    return InputError(
        f"{file.name}: this is not valid {file.syntax} ({' '.join(reason.split())[:300]}). "
        "Correct it, or save it again from your editor."
    )


def _as_rdf(file: OntologyFile) -> tuple[bytes, RdfFormat]:
    if file.syntax == "RDF/XML":
        return plain_xml(file.name, file.utf8), RdfFormat.RDF_XML
    if file.syntax == "JSON-LD":
        check_json_depth(file.name, file.utf8)
        return file.utf8, RdfFormat.JSON_LD
    if file.syntax in ("Turtle", "N-Triples"):
        return file.utf8, RdfFormat.TURTLE
    import pyhornedowl

    kind = {"OWL/XML": "owx", "functional syntax": "ofn", "Manchester syntax": "omn"}[file.syntax]
    try:
        return pyhornedowl.open_ontology_from_string(file.text, kind).save_to_string(
            "nt"
        ).encode(), RdfFormat.N_TRIPLES
    except ValueError as error:
        raise invalid(file, str(error)) from error
