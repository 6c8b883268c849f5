"""New terms as KGCL commands, in the dialect of KGCL-Java and its ROBOT plugin."""

import re
from collections.abc import Sequence

from ontogap.ontology.lookup import short_id
from ontogap.ontology.vocabulary import OBO
from ontogap.wording import listed
from ontogap.writing.terms import Term


def to_kgcl(terms: Sequence[Term], language: str) -> tuple[str, list[str]]:
    """The commands, and any warning."""
    lines = [line for term in terms for line in _commands(term, f"@{language}" if language else "")]
    escaped = [f'"{term.label}"' for term in terms if any("\\" in line for line in _commands(term, ""))]
    warning = (
        f"The commands for {', '.join(escaped)} hold escapes, which KGCL-Java reads "
        "and the Python KGCL grammar cannot."
    )
    warnings = [warning] if escaped else []
    if reused := [f'"{term.label}"' for term in terms if term.reuse]:
        warnings.append(
            f"The commands for {listed(reused)} leave out the source or mapping. Use a ROBOT template."
        )
    return "".join(f"{line}\n" for line in lines), warnings


def _commands(term: Term, tag: str) -> list[str]:
    def quoted(text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'" + tag

    node = _identifier(term.iri)
    if term.kind == "synonym":
        return [f"create {term.scope} synonym {quoted(term.label)} for {node}"]
    commands = [f"create class {node} {quoted(term.label)}"]
    if term.target:
        commands.append(f"create edge {node} rdfs:subClassOf {_identifier(term.target)}")
    if term.definition:
        commands.append(f"add definition {quoted(term.definition)} to {node}")
    return commands + [f"create exact synonym {quoted(text)} for {node}" for text in term.abbreviations]


def _identifier(iri: str) -> str:
    """A command file cannot declare prefixes, so only those that OBO tools assume are used."""
    short = short_id(iri)
    return (
        short
        if re.fullmatch(r"[A-Za-z0-9]+:\d+", short) and iri == OBO + short.replace(":", "_")
        else f"<{iri}>"
    )
