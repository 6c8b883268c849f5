import pytest

PREFIXES = """@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


@pytest.fixture
def ontology(tmp_path):
    """Write an ontology whose classes are given as "Child < Parent", and named by their IRIs."""

    def write(name, classes, more=""):
        lines = [
            f"@prefix : <https://example.org/{name}#> .",
            f"<https://example.org/{name}> a owl:Ontology .",
        ]
        for entry in classes.split(","):
            child, *parents = (part.strip() for part in entry.split("<"))
            lines += [f":{child} a owl:Class .", *(f":{child} rdfs:subClassOf :{p} ." for p in parents)]
        path = tmp_path / f"{name}.ttl"
        path.write_text(PREFIXES + "\n".join([*lines, more, ""]), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def garden(examples):
    return examples / "garden.ttl"


@pytest.fixture(scope="session")
def horticulture(examples):
    return examples / "horticulture.ttl"
