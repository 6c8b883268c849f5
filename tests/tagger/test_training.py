import json
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontogap
from ontogap.annotation.tagger.model import read_model
from ontogap.annotation.tagger.tagging import Mark, tag_rows

WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from ontogap.cli.main import main; main()"


def without_torch(*arguments):
    command = [sys.executable, "-c", WITHOUT_TORCH, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


@given(st.sets(st.tuples(st.integers(0, 6), st.integers(1, 3), st.sampled_from("ab")), max_size=6))
def test_every_mention_is_in_a_copy_of_its_sentence(spans):
    marks, first_tags = {Mark(first, first + size, iri) for first, size, iri in spans}, {"a": 1, "b": 3}
    (rows,) = tag_rows(SimpleNamespace(sentences=[(0, 10)]), marks, first_tags)
    read = set()
    for row in rows:
        for first in (at for at, tag in enumerate(row) if tag % 2):
            stop = next(at for at in range(first + 1, 10) if row[at] != row[first] + 1)
            read.add(Mark(first, stop, "ab"[row[first] // 2]))
    assert read == marks
    assert 1 <= len(rows) <= max(len(marks), 1)


def test_targets_give_credit_to_related_classes(plot, course):
    lesson = course.lesson()
    potato, tomato = (lesson.vocabulary.first_tags[plot.iri(label)] for label in ("potato", "tomato"))
    targets = lesson.targets(0.5)
    expected = np.zeros(len(targets))
    expected[[potato, tomato]] = 1, 0.5 / 3
    assert targets[potato] == pytest.approx(expected)
    assert targets[0].sum() == targets[0, 0] == 1
    assert (lesson.targets(0) == np.eye(len(targets))).all()


@pytest.mark.parametrize("kept", [slice(0, 30), slice(0, None, 10)])
def test_too_few_labels_are_refused(cli, plot, tmp_path, kept):
    (few := tmp_path / "few.tsv").write_text("\n".join(plot.gold.read_text().splitlines()[kept]))
    result = cli("train", plot.ontology, plot.texts, "--gold", few, "-o", tmp_path / "model")
    assert result.exit_code == 1
    assert "at least 50 mentions in at least 3 documents" in result.stderr
    assert not (tmp_path / "model").exists()


def test_training_says_that_it_needs_torch(plot, tmp_path):
    result = without_torch("train", plot.ontology, plot.texts, "--gold", plot.gold, "-o", tmp_path / "model")
    assert result.returncode == 1
    assert result.stderr.startswith("Error: Training needs the torch extra.")


@pytest.fixture(scope="module")
def trained(plot):
    path = plot.folder / "trained.model"
    return path, ontogap.train(
        plot.ontology, plot.texts, gold=plot.gold, output=path, soft_targets=0.5, epochs=30
    )


@pytest.mark.torch
def test_the_tagger_learns_and_stops_early(course, trained):
    path, result = trained
    assert result.epochs < 10
    assert result.trained.f1 == 1 > result.untrained.f1
    assert course.lesson().exam.accuracy(read_model(path).network).f1 > 0.9


@pytest.mark.torch
def test_a_saved_model_runs_without_torch(plot, trained):
    options = ["--model", trained[0], "--gold", plot.gold, "--format", "json"]
    assert (
        json.loads(without_torch("annotate", plot.ontology, plot.texts, *options).stdout)["accuracy"]["f1"]
        == 1
    )


@pytest.mark.torch
def test_numpy_scores_as_torch_does(course):
    import torch

    from ontogap.annotation.tagger.fitting import Tagger
    from ontogap.annotation.tagger.network import Network, Sentence

    lesson = course.lesson()
    sentences = [*lesson.exam.sentences, Sentence(["Ωmega" * 9], ["??"])]
    tagger = Tagger(lesson.vocabulary).eval()
    network = Network(lesson.vocabulary, {name: array.numpy() for name, array in tagger.state_dict().items()})
    with torch.no_grad():
        expected = tagger(lesson.vocabulary.batch(sentences)).numpy()
    np.testing.assert_allclose(network.scores(network.summaries(sentences)), expected, atol=1e-4)


@pytest.mark.torch
def test_untidy_labels_are_learned_from(plot, tmp_path):
    header, *rows = (line.split("\t") for line in plot.gold.read_text().splitlines())
    spaced = [[name, start, str(int(end) + 1), iri] for name, start, end, iri in rows if name != "7.txt"]
    table = "\n".join(map("\t".join, [header, *spaced, ["0.txt", "0", "3", "PLOT:30"]]))
    later = plot.release(more="[Term]\nid: PLOT:30\nname: weed\nis_obsolete: true\n")
    gold = ontogap.Document("gold.tsv", table)
    result = ontogap.train(later, plot.texts, gold=gold, output=tmp_path / "model", epochs=1)
    assert (result.documents, result.mentions, result.trained.f1) == (7, len(spaced), 1)
    assert "PLOT_30" in result.warnings[0]
    assert "7 of the 8 documents" in result.warnings[1]


@pytest.mark.torch
def test_the_seed_decides_the_model(cli, plot, tmp_path):
    def model(seed):
        options = ["--gold", plot.gold, "-o", tmp_path / "model", "--epochs", 1, "--seed", seed]
        assert "With the model" in cli("train", plot.ontology, plot.texts, *options).stdout
        return (tmp_path / "model").read_bytes()

    assert model(1) == model(1) != model(2)


@pytest.mark.torch
@pytest.mark.parametrize("last_stage", ["Training", "Learning what to trust"])
def test_an_interrupted_training_leaves_the_earlier_model(plot, tmp_path, last_stage):
    def interrupt(stage, done, total):
        if stage.startswith(last_stage) and done == 2:
            raise KeyboardInterrupt

    (path := tmp_path / "model").write_bytes(b"earlier")
    with pytest.raises(KeyboardInterrupt):
        ontogap.train(plot.ontology, plot.texts, gold=plot.gold, output=path, epochs=1, progress=interrupt)
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"earlier")]
