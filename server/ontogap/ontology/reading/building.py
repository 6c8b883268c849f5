"""One ontology from the facts of its files. The result does not depend on the order of statements."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain, filterfalse
from typing import NamedTuple

from ontogap.ontology.lookup import local_name, short_id
from ontogap.ontology.model import Individual, Ontology, OntologyClass, Property
from ontogap.ontology.reading.cycles import cycles
from ontogap.ontology.reading.facts import Facts, Text
from ontogap.ontology.reading.naming import english_names, is_english, labels_are_camel_case, name_from_iri
from ontogap.ontology.vocabulary import BUILT_IN, DEFINITIONS
from ontogap.run import Run
from ontogap.wording import listed

_CLASSES_PER_REPORT = 20_000
_SAMPLE = 2_000
_CYCLES_SHOWN = 10
_DEFINITION_RANKS = {predicate: rank for rank, predicate in enumerate(DEFINITIONS)}


class Built(NamedTuple):
    facts: Facts
    ontology: Ontology


def build_ontology(
    facts: Facts,
    imports: Sequence[Facts],
    run: Run,
    *,
    source: str,
    digest: str,
    earlier: Built | None = None,
) -> Ontology:
    """`facts` are those of the ontology's own file, and take in the imports.

    The classes that are the same in an `earlier` version are not built again.
    """
    for each in (facts, *imports):
        each.borrowed.update(_defined_elsewhere(each))
    for other in imports:
        # Editors declare every class that a file mentions, so only a name makes a shared class its own.
        other.imported.update(iri for iri in other.classes if iri not in facts.names)
    for other in imports:
        facts.absorb(other)
    known = _class_iris(facts)
    iris = sorted(known)
    camel_case = _is_camel_case(facts, iris)
    kept = _unchanged(earlier, facts, known, camel_case) if earlier else {}
    classes, families = {}, cache(partial(_among, known))
    starts = range(0, len(iris), _CLASSES_PER_REPORT)
    for start in run.track(starts, "Collecting classes", len(starts)):
        for iri in iris[start : start + _CLASSES_PER_REPORT]:
            classes[iri] = kept.get(iri) or _class(iri, facts, known, families, camel_case)
    # An earlier version without warnings had no cycle, so any that there is now runs through a new class.
    is_clean = earlier and not earlier.ontology.warnings
    suspects = map(classes.__getitem__, filterfalse(kept.__contains__, iris) if is_clean else iris)
    return Ontology(
        source,
        digest,
        classes,
        _properties(facts, camel_case),
        _individuals(facts, known, camel_case),
        facts.iri,
        frozenset(facts.retired),
        (*facts.warnings, *_cycle_warnings(classes, suspects), *_unlabelled_warning(classes)),
    )


def _is_camel_case(facts: Facts, iris: list[str]) -> bool:
    return labels_are_camel_case(facts.names.get(iri, ()) for iri in iris[:: 1 + len(iris) // _SAMPLE])


def _unchanged(earlier: Built, facts: Facts, known: set[str], camel_case: bool) -> dict[str, OntologyClass]:
    classes = dict(earlier.ontology.classes)
    if camel_case != _is_camel_case(earlier.facts, list(classes)):
        return {}
    for iri in facts.differences(earlier.facts) | facts.referring_to(known.symmetric_difference(classes)):
        classes.pop(iri, None)
    return classes


def _defined_elsewhere(facts: Facts) -> list[str]:
    """The classes whose rdfs:isDefinedBy names another ontology, and no version or module of this one."""
    if not facts.iri:  # Then a note on every class can only mean this file.
        return [] if facts.classes <= facts.defined_by.keys() else list(facts.defined_by)
    home = _stem(facts.iri)
    return [
        iri
        for iri, sources in facts.defined_by.items()
        if not _stem(_namespace(iri)).startswith(home)
        and not any(stem.startswith(home) or home.startswith(stem) for stem in map(_stem, sources))
    ]


def _stem(ontology_iri: str) -> str:
    return re.sub(r"^https?:|(\.(owl|ttl|rdf|obo))?[#/]*$", "", ontology_iri) + "/"


def _properties(facts: Facts, camel_case: bool) -> dict[str, Property]:
    return {
        iri: Property(
            iri,
            facts.properties[iri],
            english_names(iri, facts.names.get(iri, ()), camel_case),
            *(_unique(table.get(iri, ())) for table in (facts.superproperties, facts.domains, facts.ranges)),
        )
        for iri in sorted(facts.properties)
        if not iri.startswith(BUILT_IN)
    }


def _individuals(facts: Facts, known: set[str], camel_case: bool) -> dict[str, Individual]:
    typed = {iri for iri, types in facts.types.items() if not known.isdisjoint(types)}
    return {
        iri: Individual(
            iri,
            english_names(iri, facts.names.get(iri, ()), camel_case),
            _unique(known.intersection(facts.types.get(iri, ()))),
        )
        for iri in sorted((facts.individuals | typed) - known)
    }


def _class_iris(facts: Facts) -> set[str]:
    """The declared classes, and undeclared parents that are labelled or plainly the ontology's own."""
    undeclared = set(chain.from_iterable(facts.parents.values())) - facts.classes
    readable = {iri for iri in undeclared if name_from_iri(iri)}
    namespaces = set(map(_namespace, facts.classes)) if readable else set()
    named = {iri for iri in readable if _namespace(iri) in namespaces} | (undeclared & facts.names.keys())
    merged = {iri for iri in facts.retired if iri not in facts.names}
    return {iri for iri in (facts.classes | named) - merged if ":" in iri and not iri.startswith(BUILT_IN)}


def _namespace(iri: str) -> str:
    return iri.removesuffix(local_name(iri))


def _among(known: set[str], *iris: str) -> tuple[str, ...]:
    return tuple(sorted(known.intersection(iris)))


def _class(
    iri: str, facts: Facts, known: set[str], families: Callable[..., tuple[str, ...]], camel_case: bool
) -> OntologyClass:
    """`families` gives the known ones among some parents, as one tuple that all their children share."""
    # Unions tend to be loose groupings, so they place only a class that nothing else does.
    parents = families(*facts.parents.get(iri, ())) or families(*facts.unions.get(iri, ()))
    relations, disjoint = facts.relations.get(iri), facts.disjoint.get(iri)
    definitions, comments = facts.definitions.get(iri), facts.comments.get(iri)
    return OntologyClass(
        iri,
        english_names(iri, facts.names.get(iri, ()), camel_case),
        parents,
        _definition(definitions) if definitions else "",
        _unique(text.strip() for text, language, _ in comments if is_english(language)) if comments else (),
        tuple(sorted({relation for relation in relations if relation.target in known})) if relations else (),
        _among(known, *disjoint) if disjoint else (),
        iri in facts.deprecated,
        _unique(facts.replaced_by[iri]) if iri in facts.replaced_by else (),
        iri in facts.candidates,
        iri in facts.imported,
        tuple(sorted({*facts.candidate_synonyms[iri]})) if iri in facts.candidate_synonyms else (),
        iri in facts.borrowed,
    )


def _unique(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(texts) - {""}))


def _definition(definitions: list[Text]) -> str:
    if len(definitions) == 1 and not definitions[0][1]:
        return definitions[0][0].strip()
    english = [
        (_DEFINITION_RANKS.get(p, 0), text) for text, tag, p in definitions if text and is_english(tag)
    ]
    return min(english)[1].strip() if english else ""


def _cycle_warnings(classes: Mapping[str, OntologyClass], suspects: Iterable[OntologyClass]) -> Iterator[str]:
    found = cycles(classes, suspects)
    for cycle in found[:_CYCLES_SHOWN]:
        labels = listed([f'"{classes[iri].label}"' for iri in cycle])
        if len(cycle) == 1:
            yield f"The class {labels} is its own parent."
        else:
            yield f"These classes form a cycle, in which each is a subclass of the others: {labels}."
    if len(found) > _CYCLES_SHOWN:
        yield f"The hierarchy has {len(found):,} cycles in all."


def _unlabelled_warning(classes: Mapping[str, OntologyClass]) -> Iterator[str]:
    unlabelled = [short_id(c.iri) for c in classes.values() if not c.names and not c.deprecated]
    if unlabelled:
        count = "1 class is" if len(unlabelled) == 1 else f"{len(unlabelled):,} classes are"
        yield f"{count} unlabelled in English, and cannot match any phrase: {listed(unlabelled)}."
