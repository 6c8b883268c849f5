import pytest

from ontogap.cache import digest
from ontogap.matching.encoders import Encoder
from ontogap.ontology.model import Name, Ontology, OntologyClass
from ontogap.suggestion.parents.placing import place_labels

PANTRY = {
    "food": [],
    **{kind: ["food"] for kind in ("fruit", "vegetable", "dairy product", "drink", "baked good")},
    **{kind: ["fruit"] for kind in ("apple", "pear", "plum", "berry", "citrus fruit")},
    **{kind: ["citrus fruit"] for kind in ("lemon", "orange")},
    **{kind: ["vegetable"] for kind in ("carrot", "onion", "cabbage", "potato")},
    **{kind: ["dairy product"] for kind in ("milk", "cheese", "cream", "butter")},
    **{kind: ["cheese"] for kind in ("blue cheese", "goat cheese")},
    **{kind: ["drink"] for kind in ("tea", "coffee", "fruit juice")},
    **{kind: ["baked good"] for kind in ("bread", "cake")},
    "green tea": ["tea"],
    "rye bread": ["bread"],
    "apple juice": ["fruit juice"],
}


@pytest.fixture(scope="session")
def make():
    """An ontology from each label's parents. A label is its own IRI. Keywords name classes to mark."""

    def ontology(parents, **marks):
        classes = {
            label: OntologyClass(
                label,
                (Name(label),),
                tuple(parents[label]),
                **{mark: label in marked for mark, marked in marks.items()},
            )
            for label in sorted(parents)
        }
        return Ontology("test", digest(repr(classes)), classes)

    return ontology


@pytest.fixture(scope="session")
def pantry_edges():
    return PANTRY


@pytest.fixture(scope="session")
def pantry(make):
    return make(PANTRY)


@pytest.fixture
def place(run):
    return lambda labels, ontology, **options: place_labels(labels, ontology, Encoder(run), run, **options)
