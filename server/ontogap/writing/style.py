"""The properties, tags and types that a file gives its classes, so that a new term gets the same."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from rdflib import DCTERMS, OWL, RDFS, SKOS, XSD, Literal, URIRef

from ontogap.errors import InputError
from ontogap.ontology import vocabulary
from ontogap.ontology.lookup import short_id
from ontogap.ontology.marks import CANDIDATE_CONFIDENCE, CANDIDATE_SYNONYMS
from ontogap.ontology.model import Ontology
from ontogap.ontology.reading.naming import is_english
from ontogap.ontology.syntax import OntologyFile
from ontogap.writing.cleaning import IRI, writable
from ontogap.writing.frames import OBO_IN_OWL, Fact, Frame, Value
from ontogap.writing.statements import SHARED, TYPE, Statement, Survey
from ontogap.writing.terms import Term
from ontogap_client.records.changes import Authoring
from ontogap_client.records.suggestions import SynonymScope

_MARKS = {scope: URIRef(iri) for iri, scope in CANDIDATE_SYNONYMS.items()}
_DEFINITION_SOURCE = f"{vocabulary.OBO}IAO_0000119"
_ORCID = re.compile(r"(?:orcid:|(?:https?://)?orcid\.org/)?((?:\d{4}-){3}\d{3}[\dX])", re.IGNORECASE)
_XREF = re.compile(r"[A-Za-z][\w.-]*:\S+")
# Values of these are nodes, or are labels of another kind, so a plain synonym must not copy them.
_NOT_FOR_SYNONYMS = re.compile(r"skos-xl#|hiddenLabel|IAO_0000111|abbreviation")
_SAMPLE = 5


class Style:
    def __init__(self, ontology: Ontology, file: OntologyFile, survey: Survey, authoring: Authoring) -> None:
        self._ontology, self._file, self._survey = ontology, file, survey
        self._uses: Counter[str] = Counter()
        for (predicate, _), count in survey.usage.items():
            self._uses[predicate] += count
        types = (OWL.Class, SKOS.Concept, RDFS.Class)
        self.type = max(types, key=lambda each: survey.usage[TYPE, str(each)])
        self._is_obo = (
            file.syntax.startswith("OBO")
            or ontology.iri.startswith(vocabulary.OBO)
            or any(used.startswith((vocabulary.OBO_IN_OWL, vocabulary.DEFINITION)) for used in self._uses)
        )
        self._shared = {each[:2]: each.value for each in sorted(survey.about) if each.predicate in SHARED}
        self._credit = tuple(self._credits(authoring))

    def frame(self, term: Term) -> Frame:
        """A new parent must be framed before its children, which inherit from it."""
        confidence = Fact(URIRef(CANDIDATE_CONFIDENCE), _typed(f"{term.confidence:.2f}", XSD.decimal))
        if term.kind == "synonym":
            fact = self._synonym(term.label, term.scope, term)
            notes = (confidence,) if term.is_candidate else ()
            return Frame(URIRef(term.iri), self.type, (fact._replace(notes=notes),), is_new=False)
        credit = () if term.is_reused else self._credit
        facts = [
            *(Fact(URIRef(predicate), self._text(term.label)) for predicate in self._label_properties),
            *(() if term.is_reused else self._housekeeping(term)),
            *(() if term.is_candidate else self._definition(term)),
            *(self._synonym(text, "exact", term) for text in term.abbreviations),
            *self._origin(term),
            *self._parent(term),
            *((confidence,) if term.is_candidate else credit),
        ]
        return Frame(URIRef(term.iri), self.type, tuple(facts))

    def uses(self, predicate: str) -> bool:
        return str(predicate) in self._uses

    @cached_property
    def language(self) -> str:
        if self._file.syntax.startswith("OBO"):
            return ""
        usage = self._survey.usage.items()
        tags = Counter(
            {tag: count for (predicate, tag), count in usage if predicate == self._label_properties[0]}
        )
        if not tags:
            tags.update(name.language for each in self._ontology.live.values() for name in each.names[:1])
        # The corpus is in English, whatever the neighbours are in.
        english = [tag for tag in sorted(tags) if is_english(tag)]
        return re.sub(
            "-[a-z]{2}$", lambda region: region[0].upper(), max(english, key=tags.__getitem__, default="en")
        )

    @cached_property
    def _label_properties(self) -> list[str]:
        choices = [str(RDFS.label), str(SKOS.prefLabel)][:: -1 if self.type == SKOS.Concept else 1]
        most = max(self._uses[choice] for choice in choices)
        return [choice for choice in choices if 2 * self._uses[choice] > most] or choices[:1]

    @cached_property
    def _types_its_strings(self) -> bool:
        """Parsers read "a" and "a"^^xsd:string alike, so the text must tell."""
        own = (each.label for each in self._ontology.live.values() if each.is_own)
        labels = [re.escape(label.encode()) for label in islice(own, _SAMPLE)]
        typed = sum(
            bool(re.search(rb'%b(?:"\^\^|(?<=string">%b)<)' % (x, x), self._file.utf8)) for x in labels
        )
        return 2 * typed > len(labels)

    def _text(self, text: str, tagged: bool = True) -> Literal:
        if tagged and self.language:
            return Literal(text, lang=self.language)
        return _typed(text, XSD.string) if not self.language and self._types_its_strings else Literal(text)

    def _commonest(self, *predicates: str) -> URIRef:
        """The first one, unless another is used more."""
        return URIRef(max(predicates, key=lambda predicate: self._uses[str(predicate)]))

    def _synonym(self, text: str, scope: SynonymScope, term: Term) -> Fact:
        if term.is_candidate:
            return Fact(_MARKS[scope], self._text(text))
        is_plain = self.type == SKOS.Concept or (scope == "exact" and not self._is_obo)
        known = [iri for iri, named in vocabulary.NAME_SCOPES.items() if named == scope]
        usual = SKOS.altLabel if is_plain else vocabulary.OBO_SYNONYMS[scope]
        predicate = self._commonest(usual, *(iri for iri in known if not _NOT_FOR_SYNONYMS.search(iri)))
        return Fact(predicate, self._text(text))

    def _parent(self, term: Term) -> Iterator[Fact]:
        if term.target and self.type == SKOS.Concept:
            is_note = Statement(str(SKOS.broader), TYPE, str(OWL.AnnotationProperty)) in self._survey.about
            yield Fact(SKOS.broader, URIRef(term.target), is_link=not is_note)
        elif term.target:
            yield Fact(RDFS.subClassOf, URIRef(term.target), remark=term.target_label)

    def _origin(self, term: Term) -> Iterator[Fact]:
        """Where a reused class comes from, or which class a minted one matches."""
        if term.reuse and not term.is_reused:
            is_link = Statement(str(SKOS.exactMatch), TYPE, str(OWL.ObjectProperty)) in self._survey.about
            yield Fact(SKOS.exactMatch, URIRef(term.reuse.iri), is_link=is_link and self.type == SKOS.Concept)
        elif term.reuse and term.reuse.source:
            predicate = URIRef(vocabulary.IMPORTED_FROM if self._is_obo else vocabulary.DEFINED_BY)
            yield Fact(predicate, self._reference(term.reuse.source))

    def _housekeeping(self, term: Term) -> Iterator[Fact]:
        half = max(self._survey.usage[TYPE, str(self.type)] / 2, 1)
        if self._uses[str(OBO_IN_OWL.id)] >= half:
            yield Fact(OBO_IN_OWL.id, self._text(short_id(term.iri), tagged=False))
        for predicate in SHARED:
            usage = {value: n for (used, value), n in sorted(self._survey.usage.items()) if used == predicate}
            usual = max(usage, key=usage.__getitem__) if self._uses[predicate] >= half else ""
            # A borrowed parent is defined elsewhere, but its child is defined here.
            inherited = predicate != vocabulary.DEFINED_BY and self._shared.get((term.target, predicate))
            if value := inherited or usual:
                self._shared[term.iri, predicate] = value
                is_link = Statement(predicate, TYPE, str(OWL.ObjectProperty)) in self._survey.about
                written = URIRef(value) if IRI.fullmatch(value) else self._text(value, tagged=False)
                yield Fact(URIRef(predicate), written, is_link=is_link)

    def _definition(self, term: Term) -> Iterator[Fact]:
        usual = vocabulary.DEFINITION if self._is_obo else SKOS.definition
        predicate = self._commonest(usual, vocabulary.DEFINITION, SKOS.definition)
        if not self.uses(predicate) and not self._is_obo:
            predicate = self._commonest(usual, DCTERMS.description, RDFS.comment)
        source = term.definition_source
        xrefs = re.split(r"[,;|]?\s+|\|", source)
        if term.definition and str(predicate) == vocabulary.DEFINITION and all(map(_XREF.fullmatch, xrefs)):
            notes = tuple(Fact(OBO_IN_OWL.hasDbXref, self._text(xref, tagged=False)) for xref in xrefs)
            yield Fact(predicate, self._text(term.definition), notes)
            return
        if term.definition:
            yield Fact(predicate, self._text(term.definition))
        if source:
            yield Fact(self._commonest(DCTERMS.source, _DEFINITION_SOURCE), self._reference(source))

    def _credits(self, authoring: Authoring) -> Iterator[Fact]:
        if contributor := writable(authoring.contributor):
            orcid = _ORCID.fullmatch(contributor)
            yield Fact(
                DCTERMS.contributor,
                self._reference(f"https://orcid.org/{orcid[1]}" if orcid else contributor),
            )
        if authoring.date:
            date = _date(authoring.date)
            predicate = self._commonest(DCTERMS.date, DCTERMS.created, OBO_IN_OWL.creation_date)
            # The OWL API cannot read an OBO file that holds an xsd:date.
            if self._file.syntax == "OBO" or predicate == OBO_IN_OWL.creation_date:
                yield Fact(OBO_IN_OWL.creation_date, self._text(date, tagged=False))
            else:
                yield Fact(predicate, _typed(date, XSD.date))

    def _reference(self, text: str) -> Value:
        return URIRef(text) if IRI.fullmatch(text) else self._text(text, tagged=False)


def _typed(text: str, datatype: URIRef) -> Literal:
    return Literal(text, datatype=datatype, normalize=False)


def _date(given: str) -> str:
    try:
        return (datetime.date.today() if given == "today" else datetime.date.fromisoformat(given)).isoformat()
    except ValueError as error:
        raise InputError(f'"{given}" is not a date. Write it as YYYY-MM-DD, or as "today".') from error
