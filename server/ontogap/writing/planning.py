"""From suggestions to terms: what is new, where it goes, and what stops the write."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ontogap.errors import InputError, WriteError
from ontogap.ontology.lookup import resolve_class, short_id
from ontogap.ontology.model import Ontology
from ontogap.writing.cleaning import term_of
from ontogap.writing.labels import Labels, spelling_key
from ontogap.writing.terms import Term, candidate_key, folded
from ontogap_client.records.suggestions import Reuse, Suggestion

_UNKNOWN = "is not a class of the ontology (or not only one), nor an accepted suggestion"
_RELABEL = "Change the label, or reject the suggestion."
_THING = {"http://www.w3.org/2002/07/owl#Thing", "owl:Thing"}


@dataclass
class Plan:
    terms: list[Term] = field(default_factory=list)
    withdrawn: list[Term] = field(default_factory=list)
    present: list[Term] = field(default_factory=list)
    """What the ontology has already."""
    warnings: list[str] = field(default_factory=list)


def plan_terms(
    suggestions: Sequence[Suggestion],
    ontology: Ontology,
    mint: Callable[[str], str],
    *,
    from_log: bool = False,
) -> Plan:
    """Accepted suggestions become terms, and the others candidates.

    A log also holds decisions that were applied long ago, to classes that have since been moved or
    made obsolete. Those are passed over, where a file of suggestions would be refused.
    """
    planner = _Planner(ontology, mint, from_log)
    classes = [(planner.name_class(each), each) for each in suggestions if each.kind == "class"]
    for term, suggestion in classes:
        if term:
            planner.place_class(term, suggestion)
    planner.put_parents_first()
    for suggestion in suggestions:
        if suggestion.kind == "synonym":
            planner.add_synonym(suggestion)
    return planner.plan


class _Planner:
    def __init__(self, ontology: Ontology, mint: Callable[[str], str], from_log: bool) -> None:
        self.plan = Plan()
        self._ontology, self._mint, self._from_log = ontology, mint, from_log
        self._labels = Labels(ontology)
        self._by_wording: dict[str, str] = {}
        self._new_by_spelling: dict[str, str] = {}
        self._requested: dict[str, Suggestion] = {}
        self._new: dict[str, Term] = {}
        self._synonym_keys: set[str] = set()

    def name_class(self, suggestion: Suggestion) -> Term | None:
        """The class with its IRI but no parent yet, or None if it is not to be written."""
        term = term_of(suggestion)
        key = folded(term.label)
        earlier = self._requested.setdefault(key, suggestion)
        if earlier is not suggestion:
            if _references(earlier)[:1] != _references(suggestion)[:1]:
                self._object(
                    term, "it is there twice, with different parents", "Keep one, or rename the other."
                )
            return None
        # A candidate whose label the author has changed is still known by its phrase.
        candidates = self._candidates(key) or self._candidates(folded(term.phrase))
        holders = [iri for iri in self._labels.holders(key) if iri not in (*candidates, *self._new)]
        if self._from_log and not holders:
            holders = self._labels.holders(f"obsolete {key}")
        if holders or (candidates and term.is_candidate):
            self._keep(replace(term, iri=(holders or candidates)[0]), suggestion)
            return None
        if not term.is_candidate and (twin := self._twin(term.label)):
            cause = f'it is another spelling of "{self._label(twin)}"'
            self._pass_over(replace(term, iri=twin), cause, _RELABEL)
            return None
        if term.reuse and not self._can_reuse(term, term.reuse, bool(candidates)):
            return None
        if term.reuse and term.is_reused:
            term = replace(term, iri=term.reuse.iri, definition=term.definition or term.reuse.definition)
        elif candidates:
            proposed = self._ontology.classes[candidates[0]]
            abbreviations = term.abbreviations or tuple(name.text for name in proposed.candidate_synonyms)
            term = replace(
                term, iri=proposed.iri, abbreviations=abbreviations, confirms=candidate_key(proposed.iri)
            )
        else:
            term = replace(term, iri=self._mint(term.label))
        self._new[term.iri] = term
        if not term.is_candidate and (spelling := spelling_key(term.label)):
            self._new_by_spelling[spelling] = term.iri
        self._remember(term)
        return term

    def place_class(self, term: Term, suggestion: Suggestion) -> None:
        parent = self._first_usable(term, _references(suggestion))
        if not suggestion.parents:
            self._warn(term, "has no parent, so it stands at the top of the hierarchy")
        if twin := self._definitions.get(term.definition) if term.definition else None:
            self._warn(term, f'has the same definition as "{twin}"')
        self._new[term.iri] = term = replace(term, target=parent, target_label=self._label(parent))
        self._add(term)

    def put_parents_first(self) -> None:
        self.plan.terms.sort(key=lambda term: len(self._new_ancestors(term.iri)))

    def add_synonym(self, suggestion: Suggestion) -> None:
        term, owner = term_of(suggestion), suggestion.synonym_of
        references = [(owner.iri, owner.label)] if owner else _references(suggestion)[:1]
        iri = self._first_usable(term, references)
        if not iri:
            self._object(term, "it is a synonym of no class", "Name the class in synonym_of.")
            return
        term = replace(term, iri=iri, target=iri, target_label=self._label(iri))
        if term.key in self._synonym_keys:
            return
        self._synonym_keys.add(term.key)
        new, old = self._new.get(iri), self._ontology.live.get(iri)
        names = [new.label, *new.abbreviations] if new else [name.text for name in old.names] if old else []
        proposed = {candidate_key(iri, name.text) for name in old.candidate_synonyms} if old else set()
        key = next((key for key in (term.key, candidate_key(iri, term.phrase)) if key in proposed), "")
        if folded(term.label) in map(folded, names) or (key and term.is_candidate):
            self.plan.present.append(term)
            return
        for other in self._labels.holders(term.label)[:1]:
            self._warn(term, f"is also the label of {short_id(other)}")
        self._add(replace(term, confirms=key))

    def _can_reuse(self, term: Term, reuse: Reuse, has_candidate: bool) -> bool:
        if term.is_candidate:  # Minting a stand-in is just what the author asked to avoid.
            self.plan.warnings.append(
                f'"{term.label}" was left out: it exists as {reuse.iri}. Accept it to reuse it.'
            )
            return False
        if term.is_reused and has_candidate:
            self._object(term, "it is a candidate with an IRI of its own", "Withdraw that first, or map it.")
        if term.is_reused and (reuse.iri in self._ontology.classes or reuse.iri in self._new):
            cause = f'{short_id(reuse.iri)} is there already, as "{self._label(reuse.iri)}"'
            self._pass_over(replace(term, iri=reuse.iri), cause, "Make it a synonym, or reject it.")
            return False
        return True

    def _twin(self, label: str) -> str | None:
        return self._labels.respelt(label) or self._new_by_spelling.get(spelling_key(label))

    def _add(self, term: Term) -> None:
        if re.search(r"[\t\n]", term.label):
            self._warn(term, "holds a tab or a line break, which `robot report` counts as an error")
        self.plan.terms.append(term)

    @cached_property
    def _definitions(self) -> dict[str, str]:
        return {each.definition: each.label for each in self._ontology.live.values()}

    def _candidates(self, key: str) -> list[str]:
        classes = self._ontology.classes
        unclaimed = (iri for iri in self._labels.holders(key) if iri not in self._new)
        return [iri for iri in unclaimed if iri in classes and classes[iri].candidate]

    def _remember(self, term: Term) -> None:
        self._by_wording[folded(term.label)] = term.iri
        self._by_wording.setdefault(folded(term.phrase), term.iri)

    def _keep(self, term: Term, suggestion: Suggestion) -> None:
        """The label is in use. That is no fault if the class is where this suggestion would put it."""
        self._remember(term)
        existing = self._ontology.live.get(term.iri)
        if not term.is_candidate and not (existing and self._is_under(term.iri, _references(suggestion))):
            holder = "a class with another parent" if existing else "not a live class"
            cause = f"that is already the label of {short_id(term.iri)}, {holder}"
            self._pass_over(term, cause, _RELABEL)
        elif existing and term.definition and not existing.definition:
            self._warn(term, "is in the ontology already, so its definition was not added")
        parent = existing.parents[0] if existing and existing.parents else ""
        self.plan.present.append(replace(term, target=parent, target_label=self._label(parent)))

    def _is_under(self, iri: str, references: list[tuple[str, str]]) -> bool:
        above = {*self._ontology.ancestors(iri), *self._ontology.classes[iri].parents, ""}
        return not references or any(self._find(*reference) in above for reference in references)

    def _first_usable(self, term: Term, references: Iterable[tuple[str, str]]) -> str:
        """The first class that can hold the term. Only one that is named by its label may be missing."""
        role, cause = "parent" if term.kind == "class" else "class", ""
        for given, label in references:
            iri = self._find(given, label)
            fault = _UNKNOWN if iri is None else self._fault(term, iri)
            if iri is not None and not fault:
                if cause:
                    self._warn(term, f'goes under "{self._label(iri)}", because {cause}')
                return iri
            cause = cause or f'its {role} "{label or given}" {fault}'
            if given and not term.is_candidate:
                cause = f"its {role} {short_id(given)} {fault}"
                break
        if cause and not term.is_candidate:
            self._object(term, cause, f"Give it another {role}, by its IRI if the label is not unique.")
        return ""

    def _find(self, given: str, label: str) -> str | None:
        """The IRI of the class meant, "" for owl:Thing, or None."""
        if (given or label) in _THING:
            return ""
        if not given and folded(label) in self._by_wording:
            return self._by_wording[folded(label)]
        classes = self._ontology.classes
        if (given or label) in classes or given in self._new:
            return given or label
        named = [] if given else [iri for iri in self._labels.holders(label) if iri in classes]
        if len(named) == 1 and not classes[named[0]].deprecated:
            return named[0]
        try:
            return resolve_class(self._ontology, given or label)
        except InputError:
            return named[0] if len(named) == 1 else None

    def _fault(self, term: Term, iri: str) -> str:
        if term.iri in (iri, *self._new_ancestors(iri)) and term.kind == "class":
            return "would be below it in the hierarchy"
        found = self._new.get(iri) or self._ontology.classes.get(iri)
        if found is None:
            return "is not a class" if iri else ""
        if not isinstance(found, Term) and found.deprecated:
            return "is obsolete" + "".join(
                f" (replaced by {short_id(other)})" for other in found.replaced_by[:1]
            )
        unreviewed = found.is_candidate if isinstance(found, Term) else found.candidate
        if unreviewed and not (term.is_candidate and term.kind == "class"):
            return "is a candidate that has not been confirmed"
        return ""

    def _new_ancestors(self, iri: str) -> list[str]:
        ancestors = []
        while iri in self._new:
            ancestors.append(iri := self._new[iri].target)
        return ancestors

    def _label(self, iri: str) -> str:
        found = self._new.get(iri) or self._ontology.classes.get(iri)
        return found.label if found else ""

    def _warn(self, term: Term, remark: str) -> None:
        if not term.is_candidate:
            self.plan.warnings.append(f'"{term.label}" {remark}.')

    def _pass_over(self, term: Term, cause: str, remedy: str) -> None:
        """The class with the term's IRI stands in its way, and takes its children."""
        if not self._from_log:
            self._object(term, cause, remedy)
        self._warn(term, f"was passed over: {cause}")
        self._remember(term)

    def _object(self, term: Term, cause: str, remedy: str) -> None:
        """An accepted term stops the write. A candidate is left out."""
        if not term.is_candidate:
            raise WriteError(f'"{term.label}" cannot be added to {self._ontology.source}: {cause}. {remedy}')
        self.plan.warnings.append(f'"{term.label}" was left out: {cause}.')


def _references(suggestion: Suggestion) -> list[tuple[str, str]]:
    return [(parent.iri or "", parent.label) for parent in suggestion.parents]
