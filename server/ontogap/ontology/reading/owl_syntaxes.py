"""OWL/XML, functional and Manchester syntax as N-Triples.

horned-owl does the parsing. It is first given what Protégé takes for granted, such as the standard prefixes.
"""

import re
from typing import Literal
from urllib.parse import urljoin

import pyhornedowl
from lxml import etree

from ontogap.errors import InputError
from ontogap.limits import check_depth, depth_of
from ontogap.ontology.syntax import OntologyFile, Syntax
from ontogap.ontology.vocabulary import OWL, RDF, RDFS, XSD
from ontogap.xmltext import XML_BASE, parse_xml, plain_xml

_LIBRARY_NAMES: dict[Syntax, Literal["owx", "ofn", "omn"]] = {
    "OWL/XML": "owx",
    "functional syntax": "ofn",
    "Manchester syntax": "omn",
}
_STANDARD_PREFIXES = {"owl": OWL, "rdf": RDF, "rdfs": RDFS, "xsd": XSD}
_QUOTED = r'"(?:[^"\\]++|\\[\s\S])*+"?|#[^\r\n]*'
_IRI = r"<(?P<iri>[^<>\s]*+)>"
_PREFIX = r"Prefix\s*[(:]\s*(?P<prefix>[\w.-]*+):\s*+=?\s*+<(?P<namespace>[^<>\s]*+)>"
_BARE_PREFIX = r"(?<![\w.:-])(?P<bare>[\w.-]++):(?=[\s,)]|\Z)"
_NOT_STRUCTURE = re.compile(f"{_QUOTED}|{_IRI}")
_TO_COMPLETE = re.compile(f"{_QUOTED}|{_PREFIX}|{_IRI}|{_BARE_PREFIX}")
_NESTING = re.compile(
    r"[(),]|(?<![\w:-])(?:(?:some|only|not|min|max|exactly|and|or)(?![\w:-])|[A-Z]\w*+:(?=\s))"
)
_ABSOLUTE = re.compile(r"[A-Za-z][\w+.-]*:")
_ANNOTATIONS_PER_LEVEL = 5


def as_n_triples(file: OntologyFile) -> bytes:
    if file.syntax == "OWL/XML":
        text = _completed_xml(file)
    else:
        _check_nesting(file)
        text = _completed_text(file)
    try:
        ontology = pyhornedowl.open_ontology_from_string(text, _LIBRARY_NAMES[file.syntax])
        return ontology.save_to_string("nt").encode()  # type: ignore[arg-type]  # The stubs lack "nt".
    except BaseException as error:
        # A Rust panic is no Exception, and its class cannot be imported.
        if not isinstance(error, ValueError) and type(error).__name__ != "PanicException":
            raise
        raise _explained(file, text, str(error)) from error


def _resolved(base: str, reference: str) -> str:
    if _ABSOLUTE.match(reference):
        return reference
    # Protégé shortens an IRI by cutting the base off its front.
    if reference[:1] in "#/" or base.endswith(("#", "/")):
        return (base.removesuffix("#") if reference.startswith("#") else base) + reference
    try:
        return urljoin(base, reference)
    except ValueError:
        return reference


def _completed_xml(file: OntologyFile) -> str:
    root = parse_xml(file.name, plain_xml(file.name, file.utf8))
    base = root.get(XML_BASE) or root.get("ontologyIRI") or file.base_iri
    for element in root.iter():
        if (reference := element.get("IRI")) is not None:
            element.set("IRI", _resolved(base, reference))
    for element in root.iter("{*}IRI"):
        element.text = _resolved(base, (element.text or "").strip())
    declared = {prefix.get("name") for prefix in root.iter("{*}Prefix")}
    for prefix, namespace in _STANDARD_PREFIXES.items():
        if prefix not in declared:
            root.insert(0, etree.Element(f"{{{OWL}}}Prefix", name=prefix, IRI=namespace))
    return etree.tostring(root, encoding="unicode")


def _completed_text(file: OntologyFile) -> str:
    """With full IRIs for relative ones and for bare prefixes. Lines keep their numbers."""
    form = "Prefix: {}: <{}>" if file.syntax == "Manchester syntax" else "Prefix({}:=<{}>"
    prefixes: dict[str, str] = {}

    def complete(match: re.Match[str]) -> str:
        if match.lastgroup == "namespace":
            prefixes[match["prefix"]] = _resolved(file.base_iri, match["namespace"])
            return form.format(match["prefix"], prefixes[match["prefix"]]) + "\n" * match[0].count("\n")
        if match.lastgroup == "iri":
            return f"<{_resolved(file.base_iri, match['iri'])}>"
        return f"<{prefixes[match['bare']]}>" if match["bare"] in prefixes else match[0]

    text = _TO_COMPLETE.sub(complete, file.text)
    own = re.search(r"Ontology[(:]\s*<([^<>\s]+?)#?>", text)
    implied = _STANDARD_PREFIXES | {"": f"{own[1] if own else file.base_iri}#"}
    end = " " if file.syntax == "Manchester syntax" else ") "
    return (
        "".join(form.format(*item) + end for item in implied.items() if item[0] not in prefixes) + text + "\n"
    )


def _check_nesting(file: OntologyFile) -> None:
    structure = _NOT_STRUCTURE.sub(" ", file.text)
    check_depth(file.name, depth_of(structure.encode()))
    if file.syntax != "Manchester syntax":
        return
    # Here restrictions and annotations nest without brackets: `eats some eats some Plant`.
    levels, annotations = [0], 0
    for token in _NESTING.findall(structure):
        if token == "(":
            levels.append(0)
        elif token == ")":
            levels = levels[:-1] or [0]
        elif token == "Annotations:":
            annotations += 1
        elif token.endswith(":"):
            levels[-1] = annotations = 0
        else:
            levels[-1] = 0 if token in (",", "and", "or") else levels[-1] + 1
        check_depth(file.name, sum(levels) + annotations // _ANNOTATIONS_PER_LEVEL)


def _explained(file: OntologyFile, text: str, message: str) -> InputError:
    """The library's messages are dumps of its own structures. Only the place and the cause are of use."""
    cause = match[1] if (match := re.search(r'Error\("(.*?)", ', message)) else "unexpected text"
    if match := re.search(r"line_col: \w+\(\((\d+),", message):
        return file.invalid(f"{cause} on line {match[1]}")
    if file.syntax != "OWL/XML" and (match := re.search(r"ByteSpan\((\d+)\.\.(\d+)", message)):
        data, start, end = text.encode(), int(match[1]), int(match[2])
        line = data.count(b"\n", 0, start) + 1
        return file.invalid(f"{cause} on line {line}: {data[start:end][:80].decode(errors='replace')}")
    return file.invalid(cause)
