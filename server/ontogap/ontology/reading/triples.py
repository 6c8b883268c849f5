"""The triples of one file, in any syntax but the two of OBO."""

import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any

from pyoxigraph import Quad, RdfFormat, parse

from ontogap.errors import InputError
from ontogap.limits import MAX_ELEMENT_DEPTH, check_depth, check_json_depth, depth_of
from ontogap.ontology.syntax import OntologyFile
from ontogap.xmltext import checked_meanwhile, plain_xml

Report = Callable[[int, int], None]

_BYTES_PER_REPORT = 1 << 17
# One with deeper elements may hold the only description of a class or a restriction.
# The bounds keep the search linear in a malformed file.
_FLAT_AXIOM = re.compile(
    rb"<owl:Axiom(?: [^>]{0,4000}+)?>(?<!/>)"
    rb"(?:\s*+<(?![!/]|owl:Axiom)[^>]{0,400}+>(?:(?<=/>)|[^<]*+</[^>]{0,100}+>)){1,100}+"
    rb"\s*+</owl:Axiom>"
)
_QUOTED_IN_TURTLE = re.compile(
    rb"""("{3}|'{3}|"|')(?:[^"'\\]++|\\.|(?!\1)["'])*+\1?|<(?!<)[^<>]*+>|<<|\\.|#[^\r\n]*""", re.DOTALL
)


def read_triples(
    file: OntologyFile, report: Report = lambda done, total: None, *, skip_axiom_notes: bool = False
) -> Iterator[Quad]:
    """Parse lazily. Imports are not followed, and a syntax error is an InputError.

    `skip_axiom_notes` allows annotations on axioms to be left out. They are half of a typical release.
    """
    data, rdf_format = _as_rdf(file)
    is_xml = rdf_format == RdfFormat.RDF_XML
    with checked_meanwhile(file.name, data) if is_xml else nullcontext(lambda: None) as check:
        if is_xml and skip_axiom_notes:
            data = _FLAT_AXIOM.sub(b"", data)

        def on_progress(done: int) -> None:
            check()
            report(done, len(data))

        stream = io.BufferedReader(_Watched(data, on_progress), _BYTES_PER_REPORT)
        try:
            yield from parse(stream, rdf_format, base_iri=file.base_iri, lenient=True)
        except (SyntaxError, MemoryError) as error:
            reason = getattr(error, "msg", None) or str(error)
            raise file.invalid(reason.removeprefix("Parser error ")) from error


class _Watched(io.BytesIO):
    """Bytes as a file that says how far it has been read."""

    def __init__(self, data: bytes, on_progress: Callable[[int], None]) -> None:
        super().__init__(data)
        self._on_progress = on_progress

    def readinto(self, buffer: Any) -> int:
        self._on_progress(self.tell())
        return super().readinto(buffer)


def _as_rdf(file: OntologyFile) -> tuple[bytes, RdfFormat]:
    match file.syntax:
        case "RDF/XML":
            return plain_xml(file.name, file.utf8), RdfFormat.RDF_XML
        case "Turtle" | "N-Triples":
            _check_turtle(file)
            return file.utf8, RdfFormat.TURTLE
        case "JSON-LD":
            _check_json_ld(file)
            return file.utf8, RdfFormat.JSON_LD
        case _:
            from ontogap.ontology.reading.owl_syntaxes import as_n_triples

            return as_n_triples(file), RdfFormat.N_TRIPLES


def _check_turtle(file: OntologyFile) -> None:
    # Only triple terms make the parser recurse. Without them, a quick count may stand for an exact one.
    if b"<<(" in file.utf8 or depth_of(file.utf8) > MAX_ELEMENT_DEPTH:
        check_depth(file.name, depth_of(_QUOTED_IN_TURTLE.sub(b"", file.utf8)), MAX_ELEMENT_DEPTH)


def _check_json_ld(file: OntologyFile) -> None:
    def check_contexts(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, value in pairs:
            if key in ("@context", "@import"):
                for context in value if isinstance(value, list) else [value]:
                    _check_context(file, context)
        return dict(pairs)

    check_json_depth(file.name, file.utf8)
    try:
        json.loads(file.utf8, object_pairs_hook=check_contexts)
    except ValueError as error:
        raise file.invalid(str(error)) from error


def _check_context(file: OntologyFile, context: Any) -> None:
    if isinstance(context, str):
        raise InputError(
            f"{file.name}: its JSON-LD context is elsewhere ({context!r}), and nothing is ever fetched. "
            "Copy the context into the file, or save the ontology as Turtle."
        )
    if isinstance(context, dict):
        # The parser recurses from a term to the terms that define it.
        values = [
            v for entry in context.values() for v in (entry.values() if isinstance(entry, dict) else [entry])
        ]
        used = {text.partition(":")[0] for text in values if isinstance(text, str)}
        used.update(value for value in values if isinstance(value, str))
        used.update(term.partition(":")[0] for term in context if ":" in term)
        check_depth(file.name, len(used & context.keys()), MAX_ELEMENT_DEPTH // 4)
