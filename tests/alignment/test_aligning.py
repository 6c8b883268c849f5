import pytest

from ontogap.api.align import align
from ontogap.errors import InputError, OntogapError
from ontogap.ontology.lookup import local_name

GARDEN_PAIRS = {
    *(("Crop", "H01"), ("Allium", "H02"), ("Onion", "H03"), ("FruitingVegetable", "H05")),
    *(("Tomato", "H06"), ("Courgette", "H08"), ("GardenTool", "H10"), ("Trowel", "H11")),
}


def named(pairs):
    return {(local_name(pair.first), local_name(pair.second)) for pair in pairs}


def link(name, domain, target, kind="Object"):
    return f":{name} a owl:{kind}Property ; rdfs:domain :{domain} ; rdfs:range {target} .\n"


def test_the_example_is_aligned_in_either_direction(garden, horticulture):
    result = align(garden, horticulture)
    assert named(result.pairs) == GARDEN_PAIRS
    assert {(b, a) for a, b in named(align(horticulture, garden).pairs)} == GARDEN_PAIRS
    reasons = {pair.first_label: pair.reason for pair in result.pairs}
    assert (reasons["onion"], reasons["courgette"]) == ("same label", 'both are called "courgette"')


def test_word_order_fillers_and_spacing_do_not_matter_but_letters_do(ontology):
    ours = ontology("a", "HeadOfTheTable, Seedbed, V1, V2", ':V1 rdfs:label "vitamin A precursor" .')
    theirs = ontology("b", "TableHead, SeedBed, W1, W2", ':W1 rdfs:label "vitamin precursor" .')
    reasons = {local_name(pair.first): pair.reason for pair in align(ours, theirs).pairs}
    assert reasons["HeadOfTheTable"] == reasons["Seedbed"] == "same label"
    assert reasons.get("V1") != "same label"


def test_the_hierarchy_chooses_between_namesakes(ontology):
    ours = ontology("a", "Bird, Machine, Crane < Bird")
    labels = ':X rdfs:label "crane" . :Y rdfs:label "crane" .'
    theirs = ontology("b", "Bird, Machine, X < Machine, Y < Bird", labels)
    assert ("Crane", "Y") in named(align(ours, theirs).pairs)


def test_a_habitual_modifier_counts_but_a_habitual_head_does_not(ontology):
    tools = ["Fork", "Rake", "Hoe", "Knife"]
    ours = ontology("a", ", ".join(["Shed", "Soil", *tools]))

    def rake(names):
        theirs = ontology("b", ", ".join(["Shed", "Soil", *names]))
        return align(ours, theirs, similar_to="rake").similar[0].confidence

    alone = rake(["GardenRake", "PitchFork", "DutchHoe", "BreadKnife"])
    assert rake([f"Garden{tool}" for tool in tools]) > 2 * alone
    assert len(align(ours, ontology("b", ", ".join(["Shed", *(f"{t}Injury" for t in tools)]))).pairs) == 1


def test_a_property_may_name_its_range(ontology):
    ours = ontology("a", "Bed, Crop, Pest", link("grows", "Bed", ":Crop"))
    theirs = ontology("b", "Bed, Crop, Pest", link("growsCrop", "Bed", ":Crop"))
    assert ("grows", "growsCrop") in named(align(ours, theirs).pairs)
    theirs = ontology("b", "Bed, Crop, Pest", link("growsPest", "Bed", ":Pest"))
    assert ("grows", "growsPest") not in named(align(ours, theirs).pairs)


def test_a_background_bridges_unlike_names(ontology):
    ours, theirs = ontology("a", "Crop, Swede < Crop"), ontology("b", "Crop, Rutabaga < Crop")
    bridge = ontology("c", "Swede", ':Swede skos:altLabel "rutabaga" .')
    assert named(align(ours, theirs).pairs) == {("Crop", "Crop")}
    swede = next(pair for pair in align(ours, theirs, background=bridge).pairs if pair.first_label == "swede")
    assert swede.second_label == "rutabaga" and swede.reason.endswith("by the background")


@pytest.mark.parametrize("method", ["learned", "oaann", "sparse"])
def test_unrelated_ontologies_have_no_pairs(garden, ontology, method):
    law = ontology(
        "law", "Statute, Contract, Lease < Contract, Court, Verdict, Plaintiff, Seal, Problem, Practice"
    )
    assert align(garden, law, method=method).pairs == []


def test_a_pair_that_clashes_with_disjointness_is_removed(ontology):
    ours = ontology("a", "Fruit, Mineral, Lime < Fruit", ":Fruit owl:disjointWith :Mineral .")
    theirs = ontology(
        "b", "Fruit, Mineral, X < Mineral", ':X rdfs:label "quicklime" ; skos:altLabel "lime" .'
    )
    result = align(ours, theirs)
    assert named(result.pairs) == {("Fruit", "Fruit"), ("Mineral", "Mineral")}
    assert [pair.reason for pair in result.removed] == ['"fruit" and "mineral" are disjoint']


def test_properties_need_the_same_kind_and_ends_that_can_agree(ontology):
    common = ":Person owl:disjointWith :Book .\n" + link("reads", "Person", ":Book")
    ours = common + link("cites", "Book", ":Book") + link("title", "Book", "xsd:string", "Datatype")
    theirs = common + link("cites", "Person", ":Book") + link("title", "Book", ":Book")
    result = align(ontology("a", "Person, Book", ours), ontology("b", "Person, Book", theirs))
    assert named(pair for pair in result.pairs if pair.kind != "class") == {("reads", "reads")}


def test_a_property_that_would_drag_a_class_into_a_clash_is_removed(ontology):
    classes, disjoint = "Event, Fair < Event, Show < Event", ":Fair owl:disjointWith :Show .\n"
    obliged = ":Event rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :venue ; owl:cardinality 1 ] .\n"
    ours = ontology("a", classes, disjoint + obliged + link("venue", "Event", "xsd:string", "Datatype"))
    theirs = ontology("b", classes, link("venue", "Fair", "xsd:string", "Datatype"))
    assert named(align(ours, theirs).removed) == {("venue", "venue")}


def test_a_number_is_not_paired_with_a_text(ontology):
    ours = ontology("a", "Book", link("edition", "Book", "xsd:string", "Datatype"))
    for datatype, count in (("xsd:int", 1), ("xsd:token", 2)):
        theirs = ontology("b", "Book", link("edition", "Book", datatype, "Datatype"))
        assert len(align(ours, theirs).pairs) == count


def test_a_class_that_both_hold_gets_no_pair(garden):
    result = align(garden, garden)
    assert result.pairs == [] and "same IRI" in result.warnings[0]


def test_examples_are_kept_and_must_name_classes(garden, horticulture):
    pairs = align(garden, horticulture, examples=[("spade", "dibber")]).pairs
    assert (pairs[0].second_label, pairs[0].confidence, pairs[0].reason) == (
        "dibber",
        1,
        "given as an example",
    )
    with pytest.raises(InputError, match=r'example pair.*"spaed" is not a class. Did you mean "spade"'):
        align(garden, horticulture, examples=[("spaed", "dibber")])


def test_an_inconsistent_ontology_is_refused_and_an_incoherent_one_is_named(ontology, garden):
    disjoint = ":Plant owl:disjointWith :Animal .\n"
    with pytest.raises(InputError, match=r'a.ttl is inconsistent: "animal" and "plant" are disjoint'):
        align(garden, ontology("a", "Plant, Animal", disjoint + ":coral a :Plant, :Animal ."))
    result = align(garden, ontology("b", "Plant, Animal, Coral < Plant < Animal", disjoint))
    assert 'unsatisfiable class "coral"' in result.warnings[0]


@pytest.mark.parametrize("method", ["oaann", "sparse"])
def test_published_methods_find_the_plain_pairs(garden, horticulture, method):
    result = align(garden, horticulture, method=method, similar_to="onion")
    assert {("Onion", "H03"), ("Tomato", "H06"), ("Trowel", "H11")} <= named(result.pairs)
    assert result.weights and result.similar[0].second_label == "onion"


def test_missing_java_is_named(garden, horticulture, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OntogapError, match="needs Java"):
        align(garden, horticulture, method="alion")


@pytest.mark.java
def test_alion_drops_what_only_hermit_can_fault(ontology):
    """A complement is beyond the quick repair."""
    classes = "Fruit, Mineral, Stone < Mineral, "
    ours = ontology(
        "a", classes + "Lime < Fruit", ":Fruit rdfs:subClassOf [ a owl:Class ; owl:complementOf :Mineral ] ."
    )
    theirs = ontology("b", classes + "Lime < Mineral")
    assert "https://example.org/a#Lime" in align(ours, theirs, check=True).unsatisfiable
    result = align(ours, theirs, method="alion", check=True)
    assert result.unsatisfiable == [] and len(result.pairs) == 3 and "HermiT" in result.removed[0].reason
