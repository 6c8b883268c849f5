import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontogap.api.suggest import suggest
from ontogap.cache import Cache, digest
from ontogap.errors import InputError
from ontogap.ontology.bundle import Bundle
from ontogap.ontology.loading import load_ontology
from ontogap.ontology.snapshot import load_snapshot
from ontogap.ontology.vocabulary import ALTERNATIVE_ID, DEPRECATED, LABEL, OBO_SYNONYMS, SKOS
from ontogap.run import Run
from ontogap_client.snapshot import Snapshot

EX = "https://example.org/plot#"


def said(property, value, **rest):
    return {"property": property, "value": value, **rest}


def entity(name, *annotations, kinds=("class",), **facts):
    return {"iri": EX + name, "kinds": list(kinds), "annotations": list(annotations), **facts}


def packed(entities):
    return json.dumps({"version": 1, "iri": EX[:-1], "entities": entities}).encode()


def load(entities, changed=(), removed=(), run=None, name="plot"):
    data = packed(entities)
    return load_snapshot(name, digest(data), data, changed, removed, run or Run(Cache(None)))


def content(ontology):
    tables = (ontology.classes, ontology.properties, ontology.individuals)
    return [list(table.items()) for table in tables], ontology.iri, ontology.retired_iris, ontology.warnings


def test_a_snapshot_means_what_its_file_means():
    turtle = f"""@prefix : <{EX}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <{SKOS}> .
    <{EX[:-1]}> a owl:Ontology .
    :RaisedBed a owl:Class ; owl:disjointWith :Kale .
    :Kale a owl:Class ; rdfs:label "kale"@en, "Grünkohl"@de ; <{OBO_SYNONYMS["exact"]}> :node ;
        rdfs:subClassOf :Crop,
            [ a owl:Restriction ; owl:onProperty :growsIn ; owl:someValuesFrom :RaisedBed ] .
    :node a owl:NamedIndividual ; rdfs:label "borecole" .
    :Crop a owl:Class ; owl:deprecated true .
    :growsIn a owl:ObjectProperty ; rdfs:domain :Kale ; rdfs:range :RaisedBed .
    :north a owl:NamedIndividual, :RaisedBed .
    :Weed a owl:NamedIndividual, skos:Concept ; skos:prefLabel "weed" ; skos:broader :Kale ."""
    snapshot = load(
        [
            entity("RaisedBed", disjoint_with=[EX + "Kale"]),
            entity(
                "Kale",
                said(LABEL, "kale", language="en"),
                said(LABEL, "Grünkohl", language="auf Deutsch"),
                said(OBO_SYNONYMS["exact"], EX + "node", is_iri=True),
                parents=[EX + "Crop"],
                relations=[{"property": EX + "growsIn", "target": EX + "RaisedBed"}],
            ),
            entity("node", said(LABEL, "borecole"), kinds=["individual"]),
            entity("Crop", said(DEPRECATED, "true")),
            entity("growsIn", kinds=["object_property"], domains=[EX + "Kale"], ranges=[EX + "RaisedBed"]),
            entity("north", kinds=["individual"], types=[EX + "RaisedBed"]),
            entity(
                "Weed",
                said(f"{SKOS}prefLabel", "weed"),
                said(f"{SKOS}broader", EX + "Kale", is_iri=True),
                kinds=["individual"],
                types=[f"{SKOS}Concept"],
            ),
        ]
    )
    assert [name.text for name in snapshot.classes[EX + "Kale"].names] == ["kale", "borecole"]
    file = load_ontology(Bundle("plot.ttl", {"plot.ttl": turtle.encode()}), Run(Cache(None)))
    assert content(snapshot) == content(file)


NAMES = st.sampled_from(["Kale", "Leek", "RaisedBed", "EX_0000001", "node"])
IRIS = NAMES.map(EX.__add__)
ANNOTATIONS = st.one_of(
    st.builds(said, st.just(LABEL), st.sampled_from(["kale", "ColdFrame", "cold frame", ""])),
    st.builds(said, st.just(DEPRECATED), st.just("true")),
    st.builds(said, st.sampled_from([LABEL, ALTERNATIVE_ID, f"{SKOS}narrower"]), IRIS, is_iri=st.just(True)),
)
ENTITIES = st.lists(
    st.fixed_dictionaries(
        {
            "iri": IRIS,
            "kinds": st.lists(st.sampled_from(["class", "individual", "object_property"]), max_size=2),
            "annotations": st.lists(ANNOTATIONS, max_size=2),
            **{field: st.lists(IRIS, max_size=2) for field in ("parents", "disjoint_with", "types")},
            "relations": st.lists(st.fixed_dictionaries({"property": IRIS, "target": IRIS}), max_size=1),
            "imported": st.booleans(),
        }
    ),
    unique_by=lambda each: each["iri"],
    max_size=4,
)


@settings(max_examples=50)
@given(ENTITIES, st.lists(st.tuples(ENTITIES, st.lists(IRIS, max_size=2)), min_size=1, max_size=3))
def test_edits_equal_a_fresh_snapshot(base, edits):
    base, run = [entity("Crop"), *base], Run(Cache(None))
    for changed, removed in [*edits, ([], [])]:
        now = {each["iri"]: each for each in base if each["iri"] not in removed}
        now |= {each["iri"]: each for each in changed}
        assert content(load(base, changed, removed, run)) == content(load(list(now.values())[::-1]))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "its start"),
        (b"[" * 100_000, "its start"),
        (b'{"version": 2, "entities": []}', "at version"),
        (b'{"version": 1, "entities": [{"iri": "a", "kinds": ["plant"]}]}', r"at entities\.0\.kinds\.0"),
        (b'{"version": 1, "entities": []}', "no classes"),
    ],
    ids=range(5),
)
def test_a_bad_snapshot_names_its_fault(data, message):
    with pytest.raises(InputError, match=f"plot: .*{message}"):
        load_snapshot("plot", digest(data), data, [], [], Run(Cache(None)))


def test_a_recheck_through_the_server_equals_a_fresh_check(client, texts):
    base = [entity(name) for name in ("Soil", "Compost", "Manure", "Crop", "Slug")]
    kale = entity("Kale", parents=[EX + "Crop"])
    snapshot = Snapshot(base)
    before = client.suggest(snapshot, texts, top=10)
    snapshot.put(kale)
    snapshot.remove(EX + "Slug")
    after = client.suggest(snapshot, texts, top=10)
    assert after.coverage != before.coverage
    assert after == suggest(load([*base[:-1], kale], name="ontology"), texts, top=10)
