"""New-term requests in Markdown, to paste into an ontology's issue tracker."""

from collections.abc import Mapping, Sequence

from ontogap.ontology.lookup import short_id
from ontogap.outputs.markdown import escape
from ontogap.writing.terms import Term


def to_requests(terms: Sequence[Term], contributor: str, examples: Mapping[str, Sequence[str]]) -> str:
    """`examples` holds the corpus sentences to quote, by phrase."""
    new = {term.iri for term in terms if term.kind == "class"}
    return "\n".join(_request(term, new, contributor, examples.get(term.phrase, ())) for term in terms)


def _request(term: Term, new: set[str], contributor: str, sentences: Sequence[str]) -> str:
    identity = "also requested" if term.target in new else short_id(term.target)
    target = f"{term.target_label} ({identity})" if term.target else ""
    if term.kind == "synonym":
        title, fields = "New synonym", [("Synonym", term.label), ("Scope", term.scope), ("Class", target)]
    else:
        title = "New term"
        fields = [
            ("Label", term.label),
            ("Parent", target),
            ("Definition", term.definition or "to be written"),
            ("Source", term.definition_source),
            ("Same as", term.reuse.iri if term.reuse else ""),
            *(("Exact synonym", text) for text in term.abbreviations),
        ]
    fields += [("Requested by", contributor), *(("Example", " ".join(each.split())) for each in sentences)]
    items = "".join(f"- **{name}:** {escape(text)}\n" for name, text in fields if text)
    return f"## {title}: {escape(term.label)}\n\n{items}"
