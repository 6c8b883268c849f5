import os
import random
import subprocess
import sys

import numpy as np
import pytest

from ontogap.api.coverage import coverage
from ontogap.api.matches import matches
from ontogap.cache import Cache
from ontogap.corpus.mapping import parse_texts
from ontogap.corpus.model import Document
from ontogap.errors import InputError
from ontogap.matching.encoders import Encoder
from ontogap.matching.ocalm import walks
from ontogap.matching.ocalm.normal_forms import normalise_parsed
from ontogap.matching.table import unit
from ontogap.ontology.model import Individual, Name, Ontology, OntologyClass, Property, Relation
from ontogap_client.records.scoring import Scoring

OCALM = Scoring(method="ocalm")
ORCHARD = Ontology(
    "orchard",
    "orchard",
    {
        "apple": OntologyClass("apple", (Name("apple"),), ("fruit",), relations=(Relation("on", "tree"),)),
        "fruit": OntologyClass("fruit", (Name("fruit"),), definition="The sweet part of a plant."),
        "pome": OntologyClass("pome", (Name("pome"),), ("fruit",), deprecated=True),
        "tree": OntologyClass("tree", (Name("fruit trees"),)),
    },
    {"bears": Property("bears", "object", domains=("tree",), ranges=("fruit",))},
    {"oldest": Individual("oldest", types=("tree",))},
)


def normalised(text, run):
    return normalise_parsed(text, *parse_texts([text], run, entities=True))


def test_the_papers_sentence(run):
    text = (
        "Diabetes mellitus is another endocrine system disease that affects many people in the United States"
    )
    result = normalised(text, run)
    forms = ["diabetes mellitus", "endocrine system disease", "people", "united states"]
    assert [chunk.form for chunk in result.phrases] == forms
    assert [" ".join(sentence) for sentence in result.sentences] == [
        "diabetes mellitus is endocrine system disease that affects people in united states"
    ]


def test_plurals_become_lemmas_and_people_and_numbers_are_dropped(run):
    text = "Mary Johnson picked the ripe apples. The 42 was wrong."
    [chunk] = normalised(text, run).phrases
    assert (chunk.form, text[chunk.start : chunk.end]) == ("ripe apple", "ripe apples")


def test_the_projection_has_direct_and_inverse_edges_between_live_entities():
    assert walks.project(ORCHARD) == {
        "apple": [("on", "tree"), ("subclass of", "fruit")],
        "fruit": [("superclass of", "apple")],
        "oldest": [("type", "tree")],
        "tree": [("bears", "fruit"), ("type of", "oldest")],
    }


def test_walks_follow_three_edges_and_their_number_is_bounded():
    ring = {str(n): [("next", str((n + 1) % 5000))] for n in range(5000)}
    found = list(walks.walks(ring, random.Random(1)))
    assert len(found) == walks.MOST_WALKS
    assert all(walk[::2] == [str((int(walk[0]) + n) % 5000) for n in range(4)] for walk in found)


def test_a_walk_gives_the_three_documents():
    names = {"a": [["red", "apple"]], "b": [["fruit"]]}
    sentences = list(walks.documents({"a": [("subclass of", "b")]}, names, 1))
    assert [" ".join(sentence) for sentence in sentences[:5]] == [
        "§0 §1 §2",
        "red apple subclass of fruit",
        "§0 subclass of fruit",
        "red apple §1 fruit",
        "red apple subclass of §2",
    ]


def test_the_semantic_score_is_the_cosine_of_the_neighbours_means(examples, run):
    found = matches(examples / "garden.ttl", examples / "texts", scoring=OCALM)
    encoder = Encoder(run)
    for match in found.text2class[::50] + found.class2text[::20]:
        assert len(set(match.text_neighbours) - {match.phrase}) == len(set(match.ontology_neighbours)) == 10
        means = [
            encoder.encode(side).mean(axis=0) for side in (match.text_neighbours, match.ontology_neighbours)
        ]
        assert match.semantic == pytest.approx(max(0, np.dot(*unit(np.array(means)))), abs=3e-3)
        assert match.score == pytest.approx((match.lexical + match.semantic) / 2, abs=1e-5)
    result = coverage(examples / "garden.ttl", examples / "texts", scoring=OCALM, details=True).ontologies[0]
    scores = [match.score for match in found.text2class]
    assert (result.score, result.deviation) == pytest.approx((np.mean(scores), np.std(scores)), abs=1e-5)
    assert result.fit is None
    assert sum(branch.uncovered_mentions for branch in result.details.branches)


def test_another_process_without_the_cache_gives_the_same_table(examples, tmp_path, cli):
    arguments = ["coverage", examples / "garden.ttl", "--corpus", examples / "texts", "--method", "ocalm"]
    cli(*arguments, "--text2class", tmp_path / "here.tsv")
    command = [
        sys.executable,
        "-m",
        "ontogap",
        *arguments,
        "--no-cache",
        "--text2class",
        tmp_path / "there.tsv",
    ]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7"}, capture_output=True)
    assert (tmp_path / "here.tsv").read_bytes() == (tmp_path / "there.tsv").read_bytes()


def test_the_spaces_are_trained_once(tmp_path):
    def stages():
        seen = set()
        texts = [Document("a", "Apples grow.")]
        report = coverage(
            ORCHARD, texts, scoring=OCALM, cache=Cache(tmp_path), progress=lambda s, *_: seen.add(s)
        )
        return report, {stage for stage in seen if stage.startswith("Training")}

    (cold, trained), (warm, retrained) = stages(), stages()
    assert (len(trained), retrained, warm) == (2, set(), cold)
    assert cold.ontologies[0].covered == 1


def test_training_can_be_cancelled():
    def cancel(stage, done, total):
        if stage.startswith("Training"):
            raise TimeoutError

    with pytest.raises(TimeoutError):
        coverage(
            ORCHARD, [Document("a", "Pears grow on trees.")], scoring=OCALM, cache=False, progress=cancel
        )


def test_a_corpus_without_phrases_is_refused():
    with pytest.raises(InputError, match="no noun phrases"):
        coverage(ORCHARD, [Document("a", "12 34 !!")], scoring=OCALM)
