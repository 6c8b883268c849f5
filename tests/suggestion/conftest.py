import shutil

import pytest

from ontogap import Cache, Document, suggest


@pytest.fixture(scope="session")
def shared_cache():
    return Cache(None)


@pytest.fixture(scope="session")
def on_garden(examples, shared_cache):
    """The suggestions for the example."""

    def suggestions(**options):
        options = {"decisions": [], "top": 100} | options
        return suggest(examples / "garden.ttl", examples / "texts", cache=shared_cache, **options).suggestions

    return suggestions


@pytest.fixture
def on_text(examples):
    """Every suggestion for one text, by label. The ontology is the example's, or the Turtle given."""

    def suggestions(text, ontology=examples / "garden.ttl"):
        found = suggest(ontology, [Document("notes.txt", text)], top=500, decisions=[]).suggestions
        return {row.label: row for row in found}

    return suggestions


@pytest.fixture
def ontology_of(tmp_path):
    """A file with one class for each "label" or "label|synonym|synonym", all under the first."""

    def write(*classes):
        lines = [
            "@prefix : <https://example.org/draft#> .",
            "@prefix owl: <http://www.w3.org/2002/07/owl#> .",
            "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .",
            "@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .",
        ]
        for number, (label, *synonyms) in enumerate(names.split("|") for names in classes):
            lines.append(f':c{number} a owl:Class ; rdfs:label "{label}" .')
            lines += [f':c{number} oio:hasExactSynonym "{synonym}" .' for synonym in synonyms]
            lines += [f":c{number} rdfs:subClassOf :c0 ."] * bool(number)
        (tmp_path / "draft.ttl").write_text("\n".join(lines), "utf-8")
        return tmp_path / "draft.ttl"

    return write


@pytest.fixture
def garden(examples, tmp_path):
    """A copy of the example's ontology, beside which a log may be written."""
    return shutil.copy(examples / "garden.ttl", tmp_path)
