import dataclasses
from html.parser import HTMLParser

import pytest

from ontogap.api.coverage import coverage
from ontogap.corpus.model import Document
from ontogap.outputs.report import plots
from ontogap.outputs.report.render import render_report, short_names

MARKUP = "<img src=x onerror=\"document.title='run'\">"
SHED = """
@prefix : <https://example.org/shed#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Tool a owl:Class ; rdfs:label "</title></svg><img src=x>" .
:Hammer a owl:Class ; rdfs:label "hammer" ; rdfs:subClassOf :Tool .
:Chisel a owl:Class ; rdfs:label "chisel" ; rdfs:subClassOf :Tool .
:Saw a owl:Class ; rdfs:label "saw" ; rdfs:subClassOf :Tool .
"""
WOODWORK = [
    Document(MARKUP, "Tap the chisel with a mallet, not a hammer. A sharp saw leaves a clean edge."),
    Document("joints", "Cut the tenon with a saw, and the mortise with a chisel. The hammer is for nails."),
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def shed(tmp_path_factory):
    path = tmp_path_factory.mktemp("shed") / "shed.ttl"
    path.write_text(SHED)
    return path


@pytest.fixture(scope="module")
def comparison(examples, shed):
    corpora = {"gardening": examples / "texts", MARKUP: WOODWORK}
    report = coverage([shed, examples / "garden.ttl"], corpora, details=True)
    return dataclasses.replace(report, warnings=[f"Skipped {MARKUP}"])


def test_one_ontology_gets_its_figures_branches_and_documents(examples):
    report = coverage(examples / "garden.ttl", examples / "texts", details=True, fail_under=0.99)
    [garden] = report.ontologies
    text = Page(render_report(report)).text
    assert f"garden.ttl covers {garden.covered:.1%}" in text
    for expected in (f"{garden.fit:.3f}", "root vegetable", "pests.txt", "Failed", "minimum 99.0%"):
        assert expected in text


def test_a_comparison_gets_its_heat_map_tests_and_combination(comparison):
    text = Page(render_report(comparison)).text
    assert "Each ontology against each corpus" in text
    assert f"The best combination covers {comparison.combination.covered:.1%}" in text
    assert f"{abs(comparison.tests[0].effect):.3f}" in text


def test_the_heat_map_marks_each_corpus_s_best_ontology_on_the_diagonal(comparison, examples, shed):
    rows = plots.heat_map(comparison, "fit")
    assert list(rows) == [str(examples / "garden.ttl"), str(shed)]
    assert [[cell.is_best for cell in row] for row in rows.values()] == [[True, False], [False, True]]


def test_a_new_version_shows_what_it_gained_and_lost(examples, shed):
    text = Page(render_report(coverage(shed, WOODWORK, previous=examples / "garden.ttl"))).text
    assert "Since garden.ttl" in text
    assert "Phrases newly covered" in text
    assert "Classes added (4)" in text


def test_without_a_fit_the_ranking_is_by_score(comparison):
    without = {"fit": None, "fit_interval": None, "unrelated_histogram": None}
    ontologies = [dataclasses.replace(entry, **without) for entry in comparison.ontologies]
    text = Page(render_report(dataclasses.replace(comparison, ontologies=ontologies))).text
    assert "Ranking by score" in text
    assert "Unrelated phrases" not in text


def test_markup_stays_text_and_nothing_is_loaded(comparison):
    page = Page(render_report(comparison))
    assert MARKUP in page.text
    assert "</title></svg><img src=x>" in page.text
    assert not page.tags & {"img", "script", "link", "iframe"}
    assert not page.attributes & {"src", "href", "onerror"}


def test_files_of_one_name_keep_their_paths():
    names = short_names(["old/go.obo", "new/go.obo", "new/cl.owl"])
    assert list(names.values()) == ["old/go.obo", "new/go.obo", "cl.owl"]


@pytest.mark.browser
@pytest.mark.parametrize("width", [390, 1280])
def test_a_browser_shows_it_without_sideways_scrolling(window, comparison, tmp_path, width):
    (tmp_path / "report.html").write_text(render_report(comparison), encoding="utf-8")
    page = window.new_page()
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((tmp_path / "report.html").as_uri())
    assert page.get_by_role("columnheader", name=MARKUP).is_visible()
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == width
