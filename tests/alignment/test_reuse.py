import shutil
from pathlib import Path

import pytest
from rdflib import RDFS, SKOS, Graph, Literal, URIRef

from ontogap.api.apply import apply, write_candidates
from ontogap.api.suggest import suggest
from ontogap.cache import Cache, cache_folder
from ontogap.outputs.review_table import to_review_table
from ontogap.outputs.tables import to_json

GARDEN, OTHER = "https://example.org/garden#", "https://example.org/horticulture"
IMPORTED_FROM = URIRef("http://purl.obolibrary.org/obo/IAO_0000412")
DIBBER = URIRef(f"{OTHER}#H13")


@pytest.fixture(scope="module")
def suggested(garden, horticulture, examples):
    cache = Cache(cache_folder())
    return lambda reuse=horticulture, **options: suggest(
        garden, examples / "texts", **{"top": 200, "decisions": []} | options, reuse=reuse, cache=cache
    )


@pytest.fixture
def copy(garden, tmp_path):
    return Path(shutil.copy(garden, tmp_path))


def offers(result):
    return {row.phrase: row for row in result.suggestions if row.reuse}


def test_a_class_that_exists_elsewhere_is_offered_with_its_place(suggested):
    offered = offers(suggested())
    dibber, parent = offered["dibber"].reuse, offered["dibber"].parents[0]
    assert (dibber.iri, dibber.source, dibber.how) == (str(DIBBER), OTHER, "iri")
    assert dibber.definition.startswith("A pointed stick")
    assert parent.iri == f"{GARDEN}GardenTool"
    assert parent.reason == "horticulture.ttl has it under “tool for the garden”."
    assert offered["aubergine"].label == "eggplant"
    assert not offers(suggested(reuse=()))


def test_earlier_ontologies_are_preferred(suggested, horticulture, ontology):
    offered = offers(suggested(reuse=[ontology("first", "Leek"), horticulture]))
    assert offered["leek"].reuse.iri == "https://example.org/first#Leek"
    assert offered["dibber"].reuse.source == OTHER


def test_what_the_ontology_has_under_another_name_is_not_offered(suggested, ontology):
    other = ontology("other", "Trowel", ':Trowel skos:altLabel "dibber" .')
    assert "dibber" not in offers(suggested(reuse=other))


@pytest.mark.parametrize("how", ["iri", "mapping", "no"])
def test_the_review_table_and_json_carry_the_choice(suggested, copy, tmp_path, how):
    result = suggested()
    header, row = to_review_table([offers(result)["dibber"]]).splitlines()
    row = row.replace("\tiri\t", f"\t{how.upper()}\t")
    (tmp_path / "rows.tsv").write_text(f"{header}\naccept{row}\n", "utf-8")
    saved = to_json(offers(result)["dibber"]).replace('"decision": null', '"decision": "accept"')
    (tmp_path / "rows.json").write_text("[" + saved.replace('"how": "iri"', f'"how": "{how}"') + "]", "utf-8")
    from_json = apply(copy, tmp_path / "rows.json", in_place=True, dry_run=True)
    assert apply(copy, tmp_path / "rows.tsv", in_place=True).diff == from_json.diff

    graph = Graph().parse(copy)
    written = graph.value(None, RDFS.label, Literal("dibber", lang="en"))
    assert written == (DIBBER if how == "iri" else URIRef(f"{GARDEN}Dibber"))
    assert graph.value(written, IMPORTED_FROM) == (URIRef(OTHER) if how == "iri" else None)
    assert graph.value(written, SKOS.exactMatch) == (DIBBER if how == "mapping" else None)
    assert ("A pointed stick" in from_json.diff) == (how == "iri")


def test_decide_reuses_or_mints(cli, copy, horticulture, suggested):
    said = cli("decide", copy, "--accept", "dibber", "--reuse", horticulture).stdout
    assert said == f'accepted "dibber" under "garden tool", as {DIBBER}\n'
    cli("decide", copy, "--accept", "leek", "--reuse", horticulture, "--mint")
    assert offers(suggested(decisions=f"{copy}.decisions.jsonl"))["leek"].reuse.how == "mapping"
    changes = apply(copy, in_place=True).changes
    assert {change.iri for change in changes} == {str(DIBBER), f"{GARDEN}Leek"}
    assert apply(copy, in_place=True).diff == ""
    refused = cli("decide", copy, "--accept", "kale", "--reuse", horticulture)
    assert refused.exit_code == 1 and "no class of that name" in refused.stderr


def test_no_candidate_is_minted_for_what_can_be_reused(suggested, copy):
    changes = write_candidates(copy, [offers(suggested())["dibber"]], in_place=True)
    assert not changes.diff and f"it exists as {DIBBER}" in changes.warnings[0]


def test_the_command_lists_the_offers(cli, garden, horticulture, examples):
    printed = cli("suggest", garden, examples / "texts", "--reuse", horticulture).stdout
    assert str(DIBBER) in printed.partition("Can be reused")[2]
