"""What an ontology scores on phrases that have nothing to do with it. The larger it is, the higher."""

from functools import cache
from importlib.resources import files

import numpy as np

from ontogap.matching import direct
from ontogap.measurement.figures import Values
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring


@cache
def unrelated_phrases() -> list[str]:
    lines = files("ontogap.measurement").joinpath("unrelated.txt").read_text("utf-8").splitlines()
    topics = (line.partition(": ")[2] for line in lines if not line.startswith("#"))
    return sorted({phrase for topic in topics for phrase in topic.split(", ")})


def unrelated_scores(ontology: Ontology, scoring: Scoring, run: Run) -> Values | None:
    """None under OCALM, which can only score a phrase that has a text around it."""
    if scoring.method == "ocalm":
        return None
    best = direct.best_names(unrelated_phrases(), ontology, scoring, run, "best names of unrelated phrases")
    return np.array([name.score for name in best])
