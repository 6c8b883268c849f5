"""The paper's comparison on the Gene Ontology: the tagger alone with hard and with soft targets, and what
it adds to the rest of the model. Six trainings, so this wants a GPU; it needs the torch extra.
"""

import dataclasses
import json
from statistics import mean, stdev

from benchmarks.common import DATA, show
from ontogap.annotation.agreement import jaccard
from ontogap.annotation.gold import Labelled, accuracy, read_gold, table_of
from ontogap.annotation.lexicon import MIN_CONFIDENCE
from ontogap.annotation.tagger.lesson import Exam
from ontogap.annotation.tagger.model import BLEND_BELIEF
from ontogap.annotation.tagger.predicting import predict
from ontogap.annotation.tagger.training import Course
from ontogap.corpus.loading import load_corpus
from ontogap.files import read_text
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run

BETAS, SEEDS, EPOCHS = (0.0, 0.5), (0, 1, 2), 40


class Comparison:
    def __init__(self, name):
        folder = DATA / "mentions" / name
        case = json.loads(read_text(folder / "case.json"))
        self.run, self.unscored = Run.start(), set(case["never_labelled"])
        self.ontology = load_ontology(folder / case["ontology"], self.run)
        self.training = self._labelled(folder / case["train_corpus"], folder / "train.tsv")
        self.corpus, self.gold = self._labelled(folder / case["corpus"], folder / "gold.tsv")
        checked = Course(self.ontology, self.corpus, self.gold, 0, self.run).documents
        self.exam = Exam.of(document.marked() for document in checked)

    def course(self, seed):
        return Course(self.ontology, *self.training, seed, self.run)

    def figures(self, course, network):
        best, two = (self.exam.accuracy(network, jaccard(self.ontology), depth) for depth in (1, 2))
        model = course.complete(course.rehearse(network)[0])
        return {
            "token_f1": best.f1,
            "jaccard": best.jaccard,
            "top2_f1": two.f1,
            "top2_jaccard": two.jaccard,
            "model_f1": self._f1(model),
            "without_tagger": self._f1(dataclasses.replace(model, blend=BLEND_BELIEF)),
        }

    def _labelled(self, texts, table):
        corpus = load_corpus(texts, self.run)
        return corpus, read_gold(table_of(table), self.ontology, corpus).mentions

    def _f1(self, model):
        predictions = predict(model, self.ontology, self.corpus, self.run, MIN_CONFIDENCE)
        found = [
            Labelled(document.name, *mention[:3])
            for document, prediction in zip(self.corpus.documents, predictions, strict=True)
            for mention in prediction.mentions
            if mention.iri not in self.unscored
        ]
        return accuracy(found, self.gold).f1


def main(fit):
    comparison = Comparison("go")
    for beta in BETAS:
        rows = []
        for seed in SEEDS:
            course = comparison.course(seed)
            fitted = fit(course.lesson(), beta, EPOCHS, seed, comparison.run)
            rows.append(comparison.figures(course, fitted.network))
            show(f"beta {beta}, seed {seed}", **rows[-1], epochs=fitted.epochs, device=fitted.device)
        for summary in (mean, stdev):
            show(
                f"beta {beta}, {summary.__name__}", **{key: summary(r[key] for r in rows) for key in rows[0]}
            )


if __name__ == "__main__":
    from ontogap.annotation.tagger.fitting import fit

    main(fit)
