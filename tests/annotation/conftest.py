import pytest

from ontogap.annotation.finder import find_mentions
from ontogap.corpus.model import Corpus, Document
from ontogap.ontology.model import Name, Ontology, OntologyClass
from ontogap.run import Run


def _ontology_of(*classes, **fields):
    entries = [_class_of(entry) if isinstance(entry, str) else entry for entry in classes]
    return Ontology("test", repr((classes, fields)), {c.iri: c for c in sorted(entries)}, **fields)


def _class_of(names):
    """From "label|exact synonym|~broad synonym < parent: definition". The label is also the IRI."""
    names, _, definition = names.partition(": ")
    names, _, parent = names.partition(" < ")
    label, *synonyms = names.split("|")
    others = [Name(text.lstrip("~"), "broad" if text.startswith("~") else "exact") for text in synonyms]
    return OntologyClass(label, (Name(label), *others), (parent,) if parent else (), definition)


@pytest.fixture(scope="session")
def ontology_of():
    return _ontology_of


@pytest.fixture(scope="session")
def mentions_in():
    def find(ontology, *texts, **options):
        corpus = Corpus("test", [Document(str(number), text) for number, text in enumerate(texts)])
        return find_mentions(ontology, corpus, Run.start(cache=False), **options)[-1]

    return find


@pytest.fixture(scope="session")
def marked(mentions_in):
    """Each mention in the last of the texts, as its words, its class and how it matched."""

    def mark(classes, *texts, **options):
        found = mentions_in(_ontology_of(*classes), *texts, **options)
        return [(texts[-1][start:end], iri, how) for start, end, iri, _, how in found]

    return mark
