import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogap.annotation.finder import finder_for
from ontogap.errors import InputError
from ontogap.ontology.lookup import resolve_class, short_id
from ontogap.ontology.model import OntologyClass
from ontogap.ontology.reading.cycles import cycles
from ontogap.ontology.reading.naming import name_from_iri

G = "http://example.org/g#"


def names(ontology):
    return {short_id(iri): [name.text for name in c.names] for iri, c in ontology.classes.items()}


def parents(ontology):
    return {short_id(iri): [*map(short_id, c.parents)] for iri, c in ontology.classes.items() if c.parents}


def test_a_punned_iri_is_one_class(load, run):
    ontology = load(':Yield a owl:Class, owl:AnnotationProperty, owl:NamedIndividual ; rdfs:label "yield" .')
    assert names(ontology) == {"Yield": ["yield"]}
    assert finder_for(ontology, run).recognise("yield") == [f"{G}Yield"]
    assert (list(ontology.properties), ontology.individuals) == ([f"{G}Yield"], {})


def test_cycles_are_named_and_each_ancestor_is_listed_once(load):
    ontology = load(
        ":Pond rdfs:subClassOf :Pool . :Pool rdfs:subClassOf :Pond . :Lake rdfs:subClassOf :Lake, :Pond ."
    )
    assert ontology.ancestors(f"{G}Lake") == [f"{G}Pond", f"{G}Pool"]
    assert ontology.warnings == (
        'The class "lake" is its own parent.',
        'These classes form a cycle, in which each is a subclass of the others: "pond", "pool".',
    )


@given(st.lists(st.sets(st.sampled_from("abcdefg"), max_size=2), min_size=7, max_size=7))
def test_cycles_are_the_classes_that_reach_each_other(links):
    reach = {iri: set(above) for iri, above in zip("abcdefg", links, strict=True)}
    classes = {iri: OntologyClass(iri, parents=tuple(sorted(above))) for iri, above in reach.items()}
    for _ in classes:
        reach = {iri: above.union(*map(reach.get, above)) for iri, above in reach.items()}
    expected = {tuple(sorted(other for other in reach[iri] if iri in reach[other])) for iri in classes}
    assert set(map(tuple, cycles(classes, classes.values()))) == expected - {()}


@pytest.mark.parametrize("labels", ['"Gift"@de, "poison"@en-GB', '"poison"@en-GB, "Gift"@de'])
def test_only_english_and_untagged_names_count(labels, load, run):
    ontology = load(f':A a owl:Class ; rdfs:label {labels} . :B a owl:Class ; rdfs:label "soil" .')
    assert names(ontology) == {"A": ["poison"], "B": ["soil"]}
    assert [bool(finder_for(ontology, run).recognise(word)) for word in ("gift", "soil", "poison")] == [
        0,
        1,
        1,
    ]


def test_unlabelled_classes_are_named_from_their_iris(load, run):
    ontology = load(
        " ".join(f":{n} a owl:Class ." for n in ("RaisedBed", "LEDLamp", "seed_tray", "EX_0000042"))
    )
    assert names(ontology) == {
        "EX:0000042": [],
        "LEDLamp": ["LED lamp"],
        "RaisedBed": ["raised bed"],
        "seed_tray": ["seed tray"],
    }
    assert all(map(finder_for(ontology, run).recognise, ["raised bed", "LED lamp", "seed tray"]))
    assert ontology.warnings == (
        "1 class is unlabelled in English, and cannot match any phrase: EX:0000042.",
    )


@pytest.mark.parametrize(
    ("local_name", "name"),
    [
        ("VitaminA", "vitamin A"),
        ("3DModel", "3D model"),
        ("pHMeter", "pH meter"),
        ("mRNA", "mRNA"),
        ("SmallRNAs", "small RNAs"),
        ("Type2Diabetes", "type 2 diabetes"),
        ("Cr%C3%A8meFra%C3%AEche", "crème fraîche"),
        ("Cold_Frame/", "cold frame"),
        *((serial, "") for serial in ("Q42", "NCI_C12", "concept_7", "105590001", "RDqr3XyTbVm1oNkLpQwZaB")),
        ("OWLClass_0f8fad5b_d9cb_469f_a165_70867728950e", ""),
    ],
)
def test_names_in_iris(local_name, name):
    assert name_from_iri(f"http://example.org/g/{local_name}") == name


def test_a_label_in_another_language_gives_way_to_the_iri(load):
    ontology = load(
        ':CheeseTopping a owl:Class ; rdfs:label "CoberturaDeQueijo"@pt ; skos:altLabel "cheese" .'
    )
    assert names(ontology) == {"CheeseTopping": ["cheese topping", "cheese"]}


def test_labels_written_as_identifiers_are_split_but_spellings_are_not(load):
    identifiers = ':A a rdfs:Class ; rdfs:label "SeedTray" . :B a rdfs:Class ; rdfs:label "LEDLamp" .'
    assert names(load(identifiers)) == {"A": ["seed tray", "SeedTray"], "B": ["LED lamp", "LEDLamp"]}
    spellings = (
        ':NaCl a owl:Class ; rdfs:label "NaCl" . :B a owl:Class ; rdfs:label "Rock_Salt", "sea\\n salt" .'
    )
    assert names(load(spellings)) == {"B": ["Rock Salt", "sea salt"], "NaCl": ["NaCl"]}


def test_synonyms_and_definitions_given_as_nodes(load):
    ontology = load("""
        oio:Synonym a owl:Class .
        :Fern a owl:Class ; oio:hasRelatedSynonym :genid1, [ rdfs:label "brake" ], :undescribed ;
            oio:hasDefinition [ rdfs:label "A plant with fronds." ] .
        :genid1 a oio:Synonym, owl:NamedIndividual ; rdfs:label "bracken" .
    """)
    assert names(ontology) == {"Fern": ["fern", "bracken", "brake"]}
    assert (ontology.classes[f"{G}Fern"].definition, ontology.individuals) == ("A plant with fronds.", {})


def test_skos(load):
    ontology = load("""
        :c1 a skos:Concept, owl:NamedIndividual ; skos:prefLabel "plant"@en ; skos:narrower :c2 .
        :c2 a skos:Concept ; xl:prefLabel [ xl:literalForm "fern"@en ] ; skos:altLabel "brake" .
        :c3 skos:broader :c2 ; skos:prefLabel "tree fern" ; skos:definition "A tall fern." .
    """)
    assert names(ontology) == {"c1": ["plant"], "c2": ["fern", "brake"], "c3": ["tree fern"]}
    assert parents(ontology) == {"c2": ["c1"], "c3": ["c2"]}


def test_only_parents_and_relations_that_follow_from_the_axioms_are_taken(load):
    ontology = load("""
        :Crop a owl:Class ; owl:equivalentClass [ owl:unionOf (:Grain :Pulse :Pea) ] .
        :Pea a owl:Class ; rdfs:subClassOf owl:Thing, <http://other.example/Edible>,
            [ owl:unionOf (:Grain :Weed) ], [ owl:complementOf :Weed ],
            [ owl:intersectionOf ( [ owl:intersectionOf (:Pulse) ]
                [ owl:onProperty :has ; owl:allValuesFrom :Pod ] ) ],
            [ owl:onProperty :has ; owl:qualifiedCardinality 0 ; owl:onClass :Grain ] .
        :Pod a owl:Class ; owl:intersectionOf (:Fruit) .
        :Grain a owl:Class ; owl:equivalentClass [ owl:intersectionOf _:loop ] .
        _:loop rdf:first :Crop ; rdf:rest _:loop .
        [] a owl:AllDisjointClasses ; owl:members (:Grain :Pulse :Pod) .
    """)
    assert parents(ontology) == {"Grain": ["Crop"], "Pea": ["Pulse"], "Pod": ["Fruit"], "Pulse": ["Crop"]}
    assert ontology.classes[f"{G}Pea"].relations == ((f"{G}has", f"{G}Pod"),)
    assert ontology.classes[f"{G}Pod"].disjoint_with == (f"{G}Grain", f"{G}Pulse")


def test_properties_and_individuals_are_not_missing_classes(load, run):
    ontology = load("""
        :Garden a owl:Class . :KewGardens a :Garden .
        :soilDepth a rdf:Property ; rdfs:range rdfs:Literal ; rdfs:domain [ owl:unionOf (:Garden :Pot) ] .
    """)
    assert ontology.individuals[f"{G}KewGardens"].types == (f"{G}Garden",)
    depth = ontology.properties[f"{G}soilDepth"]
    assert (depth.kind, depth.domains) == ("data", (f"{G}Garden", f"{G}Pot"))
    assert all(map(finder_for(ontology, run).is_taken, ["soil depth", "Kew Gardens"]))


def test_each_way_to_retire_a_class(load):
    ontology = load("""
        :Live a owl:Class ; owl:deprecated false .
        :A a owl:DeprecatedClass . :B rdfs:subClassOf oio:ObsoleteClass .
        :C a owl:Class ; owl:deprecated "TRUE" .
        :D a rdfs:Class ; <https://schema.org/supersededBy> :Live .
    """)
    assert (len(ontology.classes), list(ontology.live)) == (5, [f"{G}Live"])
    assert ontology.classes[f"{G}D"].replaced_by == (f"{G}Live",)


@pytest.mark.parametrize(
    "reference", ["EX:2", "ex:2", "obo:EX_2", " Fern", "true fern", "<http://purl.obolibrary.org/obo/EX_2>"]
)
def test_a_class_is_found_by_what_people_call_it(reference, samples, load):
    assert short_id(resolve_class(load(samples["fern.ttl"]), reference)) == "EX:2"


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("EX:4", "obsolete. Use EX:2"),
        ("tree fern", "unreviewed"),
        ("fronds", 'Did you mean "frond"'),
        ("bed", "2 classes"),
    ],
)
def test_a_reference_that_names_no_one_live_class(reference, message, samples, load):
    beds = b'obo:EX_6 a owl:Class ; rdfs:label "bed" . obo:EX_7 a owl:Class ; rdfs:label "bed" .'
    with pytest.raises(InputError, match=message):
        resolve_class(load(samples["fern.ttl"] + beds), reference)
