import random
from itertools import count

import numpy as np
import pytest

from ontogap.annotation.gold import read_gold, table_of
from ontogap.annotation.tagger.model import to_bytes
from ontogap.annotation.tagger.network import Network
from ontogap.annotation.tagger.training import Course
from ontogap.corpus.loading import load_corpus
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run

OBO = "http://purl.obolibrary.org/obo/"
CLASSES = {
    "crop": "",
    "potato": "crop",
    "tomato": "crop",
    "leek": "crop",
    "potato blight": "",
    "scale": "",
    "watering": "",
}
# Each sentence, with its labels: a wording and its class.
SENTENCES = [
    ("We lifted the spuds before the frost.", [("spuds", "potato")]),
    ("A spud keeps well in a paper sack.", [("spud", "potato")]),
    ("The tomatoes ripen under glass.", [("tomatoes", "tomato")]),
    ("Love apples need a stake.", [("Love apples", "tomato")]),
    ("The plan is drawn to a small scale.", []),
    ("Potato blight spreads in wet weather.", [("Potato blight", "potato blight"), ("Potato", "potato")]),
    ("The seedlings were overwatered again.", [("watered", "watering")]),
    ("The shed door needs a new hinge.", []),
]


class Plot:
    """An ontology, and texts that are labelled in wordings which it lacks."""

    def __init__(self, folder):
        self.folder, self.texts, self.gold = folder, folder / "texts", folder / "gold.tsv"
        self._releases = count()
        self.ontology = self.release()
        self.texts.mkdir()
        rows, draw = ["document\tstart\tend\tiri"], random.Random(1)
        for name in (f"{number}.txt" for number in range(8)):
            text = ""
            for sentence, labels in draw.sample(SENTENCES * 2, 2 * len(SENTENCES)):
                for wording, label in labels:
                    start = len(text) + sentence.index(wording)
                    rows.append(f"{name}\t{start}\t{start + len(wording)}\t{self.iri(label)}")
                text += f"{sentence} "
            (self.texts / name).write_text(text)
        self.gold.write_text("\n".join(rows))

    def iri(self, label):
        return f"{OBO}PLOT_{list(CLASSES).index(label)}"

    def release(self, without=(), more=""):
        ids = {label: f"PLOT:{number}" for number, label in enumerate(CLASSES)}
        terms = [
            f"[Term]\nid: {ids[label]}\nname: {label}\n" + (f"is_a: {ids[parent]}\n" if parent else "")
            for label, parent in CLASSES.items()
            if label not in without
        ]
        path = self.folder / f"plot-{next(self._releases)}.obo"
        path.write_text("\n".join(["format-version: 1.2\nontology: plot\n", *terms, more]))
        return path


@pytest.fixture(scope="session")
def plot(tmp_path_factory):
    return Plot(tmp_path_factory.mktemp("plot"))


@pytest.fixture(scope="session")
def course(plot):
    run = Run.start()
    ontology, corpus = load_ontology(plot.ontology, run), load_corpus(plot.texts, run)
    return Course(ontology, corpus, read_gold(table_of(plot.gold), ontology, corpus).mentions, 0, run)


@pytest.fixture(scope="session")
def model(plot, course):
    """A saved model whose network is untrained, so that it can be made without torch."""
    vocabulary = course.lesson().vocabulary
    weights = {name: np.zeros(shape, np.float32) for name, shape in vocabulary.shapes().items()}
    path = plot.folder / "plot.model"
    path.write_bytes(to_bytes(course.complete(course.rehearse(Network(vocabulary, weights))[0])))
    return path
