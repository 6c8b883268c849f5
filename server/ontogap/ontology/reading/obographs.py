"""What an OBO Graphs JSON file says about its entities."""

import json
from typing import Any

from ontogap.limits import check_json_depth
from ontogap.ontology.model import Relation
from ontogap.ontology.reading.facts import Facts, PropertyKind
from ontogap.ontology.reading.obo_ids import OboIds
from ontogap.ontology.syntax import OntologyFile
from ontogap.ontology.vocabulary import (
    DEFINITION,
    LABEL,
    OBO_IN_OWL,
    OWL,
)

_PROPERTY_KINDS: dict[str, PropertyKind] = {"OBJECT": "object", "DATA": "data", "ANNOTATION": "annotation"}


def obographs_facts(file: OntologyFile) -> Facts:
    check_json_depth(file.name, file.utf8)
    facts = Facts()
    try:
        for graph in json.loads(file.utf8)["graphs"]:
            facts.iri = facts.iri or _text(graph.get("id", ""))
            _read_graph(graph, OboIds(facts.iri), facts)
    except ValueError as error:
        raise file.invalid(str(error)) from error
    except KeyError as error:
        raise file.invalid(f"the field {error} is missing") from error
    except (AttributeError, TypeError) as error:
        raise file.invalid("a field holds the wrong kind of value") from error
    return facts


def _text(value: Any) -> str:
    """Fails for anything but a string. JSON can spell half a surrogate pair, which nothing can print."""
    return str.encode(value, errors="replace").decode()


def _items(holder: Any, key: str) -> Any:
    return holder.get(key) or ()


def _read_graph(graph: Any, ids: OboIds, facts: Facts) -> None:
    for value in _items(graph.get("meta") or {}, "basicPropertyValues"):
        if value.get("pred") == f"{OWL}imports":
            facts.imports.append(_text(value["val"]))
    for node in _items(graph, "nodes"):
        _read_node(node, ids, facts)
    for edge in _items(graph, "edges"):
        subject, target = ids[edge.get("sub") or edge["subj"]], ids[edge["obj"]]
        tables = {"is_a": facts.parents, "subPropertyOf": facts.superproperties, "type": facts.types}
        if edge["pred"] in tables:
            tables[edge["pred"]][subject].append(target)
        else:
            facts.relations[subject].append(Relation(ids[_text(edge["pred"])], target))
    for axiom in _items(graph, "logicalDefinitionAxioms"):
        iri = ids[axiom["definedClassId"]]
        facts.parents[iri] += (ids[genus] for genus in _items(axiom, "genusIds"))
        for restriction in filter(None, _items(axiom, "restrictions")):
            facts.relations[iri].append(
                Relation(ids[_text(restriction["propertyId"])], ids[restriction["fillerId"]])
            )
    for axiom in _items(graph, "domainRangeAxioms"):
        iri = ids[axiom["predicateId"]]
        facts.domains[iri] += (ids[domain] for domain in _items(axiom, "domainClassIds"))
        facts.ranges[iri] += (ids[target] for target in _items(axiom, "rangeClassIds"))


def _read_node(node: Any, ids: OboIds, facts: Facts) -> None:
    iri, meta = ids[_text(node["id"])], node.get("meta") or {}
    match node.get("type"):
        case "CLASS":
            facts.classes.add(iri)
        case "PROPERTY":
            facts.properties[iri] = _PROPERTY_KINDS.get(node.get("propertyType"), "object")
        case "INDIVIDUAL":
            facts.individuals.add(iri)
    if meta.get("deprecated"):
        facts.deprecated.add(iri)
    facts.comments[iri] += ((_text(comment), "", "") for comment in _items(meta, "comments"))
    values = [(LABEL, node.get("lbl")), (DEFINITION, (meta.get("definition") or {}).get("val"))]
    values += ((OBO_IN_OWL + synonym["pred"], synonym.get("val")) for synonym in _items(meta, "synonyms"))
    values += ((ids[value["pred"]], value.get("val")) for value in _items(meta, "basicPropertyValues"))
    for predicate, value in values:
        if value is not None:
            facts.annotate(predicate, [(iri, _text(value), "")])
