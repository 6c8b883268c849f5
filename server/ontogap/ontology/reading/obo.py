"""What the stanzas of an OBO file say about its entities."""

import re
from collections.abc import Callable
from pathlib import PurePath

from ontogap.ontology.model import Name, Relation, Scope
from ontogap.ontology.reading.facts import Facts
from ontogap.ontology.reading.obo_ids import OboIds
from ontogap.ontology.reading.stanzas import Stanza, quoted, read_stanzas, unquoted
from ontogap.ontology.syntax import OntologyFile
from ontogap.ontology.vocabulary import DEFINITION, LABEL, OBO, OBO_SYNONYMS
from ontogap.wording import some

_SCOPES: dict[str, Scope] = {scope.upper(): scope for scope in OBO_SYNONYMS}
_OLD_SYNONYM_TAGS: dict[str, Scope] = {f"{scope}_synonym": scope for scope in OBO_SYNONYMS}
_UNUSED_TAGS = frozenset({"consider", "created_by", "creation_date", "namespace", "subset"})
_XREF = re.compile(r'(?:[^\s\\]++|\\.)++\s*(?:$|["{!])')
_TYPEDEF = re.compile(r"\[Typedef](?:[^\[]++|(?<![\r\n])\[)*+")
_STANZAS_PER_REPORT = 5_000


def obo_facts(file: OntologyFile, report: Callable[[int, int], None]) -> Facts:
    text = file.text
    stanzas = read_stanzas(text, _UNUSED_TAGS)
    reader = _Reader(next(stanzas), text)
    lines = text.count("\n") + 1
    for count, stanza in enumerate(stanzas):
        reader.read(stanza)
        if count % _STANZAS_PER_REPORT == 0:
            report(min(stanza.line, lines), lines)
    if reader.bad_lines:
        where = some("line", "lines", list(map(str, reader.bad_lines)))
        name = PurePath(file.name).name
        reader.facts.warnings.append(f"{name}: not valid OBO on {where}. All other lines were read.")
    return reader.facts


def obo_ids(text: str) -> OboIds:
    """The IRIs that identifiers stand for in this file."""
    return _Reader(next(read_stanzas(text)), text).ids


def _identifier(stanza: Stanza) -> str:
    for tag, value, _ in stanza.clauses:
        if tag == "id":
            return value
    return ""


def _first_word(value: str) -> str:
    word = value.split(None, 1)[0]
    return unquoted(word) if "\\" in word else word.partition("!")[0]


def _ontology_iri(name: str) -> str:
    return name if ":" in name else f"{OBO}{name.removesuffix('.obo').removesuffix('.owl')}.owl"


class _Reader:
    def __init__(self, header: Stanza, text: str) -> None:
        self.facts = Facts()
        self.bad_lines = [line for tag, _, line in header.clauses if not tag]
        clauses = [(tag, words) for tag, value, _ in header.clauses if (words := unquoted(value).split())]
        self.facts.iri = next((_ontology_iri(words[0]) for tag, words in clauses if tag == "ontology"), "")
        self.ids = OboIds(self.facts.iri)
        self._synonym_types: dict[str, Scope] = {}
        for tag, words in clauses:
            if tag == "import":
                is_file = "." in words[0]
                self.facts.imports.append(words[0] if is_file else _ontology_iri(words[0]))
            elif tag == "idspace" and len(words) > 1:
                self.ids.prefixes[words[0]] = words[1]
            elif tag == "synonymtypedef" and words[-1] in _SCOPES:
                self._synonym_types[words[0]] = _SCOPES[words[-1]]
        self._read_shorthands(text)

    def _read_shorthands(self, text: str) -> None:
        """A relation such as `part_of` stands for its cross-reference, which is given after its uses."""
        for typedef in _TYPEDEF.findall(text):
            clauses = [clause for stanza in read_stanzas(typedef) for clause in stanza.clauses if clause[1]]
            identifier = next((_first_word(value) for tag, value, _ in clauses if tag == "id"), ":")
            xrefs = [_first_word(value) for tag, value, _ in clauses if tag == "xref"]
            if ":" not in identifier and xrefs:
                self.ids[identifier] = self.ids[min(xrefs, key=lambda x: not x.startswith(("BFO:", "RO:")))]

    def read(self, stanza: Stanza) -> None:
        facts, ids = self.facts, self.ids
        identifier = _identifier(stanza)
        if not identifier or stanza.kind not in ("Term", "Typedef", "Instance"):
            self.bad_lines += [stanza.line, *(line for _, _, line in stanza.clauses)]
            return
        word = _first_word(identifier)
        iri = ids.get(word) or ids.expanded(word)  # Most terms are leaves, which nothing else will name.
        if stanza.kind == "Term":
            facts.classes.add(iri)
        elif stanza.kind == "Typedef":
            facts.properties[iri] = "object"
        else:
            facts.individuals.add(iri)
        parents = facts.parents if stanza.kind == "Term" else facts.superproperties
        for tag, value, line in stanza.clauses:
            if not value:
                continue
            if read_clause := _CLAUSES.get(tag):
                if not read_clause(self, iri, tag, value):
                    self.bad_lines.append(line)
            elif tag == "is_a":
                parents[iri].append(ids[_first_word(value)])
            elif tag == "name":
                facts.names[iri].append(Name(unquoted(value), "label", "", LABEL))
            elif tag == "id" and value != identifier:
                # A [Term] line was lost, and what follows is about another term.
                self.bad_lines += (later for _, _, later in stanza.clauses if later >= line)
                return

    # Each of these reads one clause, and says whether it was well formed.

    def _synonym(self, iri: str, tag: str, value: str) -> bool:
        if parts := quoted(value):
            word = parts[1].partition(" ")[0]
            scope = _SCOPES.get(word) or self._unusual_scope(tag, word.partition("[")[0].strip())
            self.facts.names[iri].append(tuple.__new__(Name, (parts[0], scope, "", OBO_SYNONYMS[scope])))
        return bool(parts)

    def _unusual_scope(self, tag: str, word: str) -> Scope:
        return (
            _OLD_SYNONYM_TAGS.get(tag)
            or _SCOPES.get(word.upper())
            or self._synonym_types.get(word, "related")
        )

    def _definition(self, iri: str, tag: str, value: str) -> bool:
        if parts := quoted(value):
            self.facts.definitions[iri].append((parts[0], "", DEFINITION))
        return bool(parts)

    def _comment(self, iri: str, tag: str, value: str) -> bool:
        self.facts.comments[iri].append((unquoted(value), "", ""))
        return True

    def _xref(self, iri: str, tag: str, value: str) -> bool:
        return " " not in value or bool(_XREF.match(value))

    def _relationship(self, iri: str, tag: str, value: str) -> bool:
        target, _, qualifiers = value.partition("!")[0].partition("{")
        if len(words := target.split()) == 2:
            if 'cardinality="0"' not in qualifiers.lower():
                self.facts.relations[iri].append(Relation(self.ids[words[0]], self.ids[words[1]]))
        elif len(words) == 1 and tag == "intersection_of":
            self.facts.parents[iri].append(self.ids[words[0]])
        else:
            return False
        return True

    def _reference(self, iri: str, tag: str, value: str) -> bool:
        facts, other = self.facts, self.ids[_first_word(value)]
        match tag:
            case "alt_id":
                facts.retired.add(other)
            case "union_of":
                facts.unions[other].append(iri)
            case "disjoint_from":
                facts.add_disjoint([iri, other])
            case "replaced_by":
                facts.replaced_by[iri].append(other)
            case "instance_of":
                facts.types[iri].append(other)
            case "domain":
                facts.domains[iri].append(other)
            case "range":
                facts.ranges[iri].append(other)
        return True

    def _flag(self, iri: str, tag: str, value: str) -> bool:
        flag = _first_word(value).lower()
        if flag == "true" and tag == "is_obsolete":
            self.facts.deprecated.add(iri)
        elif flag == "true":
            self.facts.properties[iri] = "annotation"
        return flag in ("true", "false")

    def _property_value(self, iri: str, tag: str, value: str) -> bool:
        word, _, rest = value.partition(" ")
        if rest := rest.strip():
            parts = quoted(rest)
            self.facts.annotate(
                self.ids[unquoted(word)], [(iri, parts[0] if parts else _first_word(rest), "")]
            )
        return bool(rest)


_REFERENCES = ("alt_id", "union_of", "disjoint_from", "replaced_by", "instance_of", "domain", "range")
_CLAUSES: dict[str, Callable[[_Reader, str, str, str], bool]] = {
    "": lambda *_: False,
    "def": _Reader._definition,
    "comment": _Reader._comment,
    "xref": _Reader._xref,
    "property_value": _Reader._property_value,
    **dict.fromkeys(("synonym", *_OLD_SYNONYM_TAGS), _Reader._synonym),
    **dict.fromkeys(("relationship", "intersection_of"), _Reader._relationship),
    **dict.fromkeys(("is_obsolete", "is_metadata_tag"), _Reader._flag),
    **dict.fromkeys(_REFERENCES, _Reader._reference),
}
