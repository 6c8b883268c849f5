import gzip
import json
import os
import subprocess
import sys

import pytest
import requests

import ontogap
from ontogap import Cache, Document
from ontogap.annotation.tagger.near_names import NearNames
from ontogap.annotation.tagger.words import read_words
from ontogap.ontology.loading import load_ontology
from ontogap_client import Client


def marked(ontology, model, text):
    result = ontogap.annotate(ontology, [Document("new", text)], model=model)
    return [(mention.text, mention.label) for mention in result.mentions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Boil the spuds.", [("spuds", "potato")]),
        ("One love-apple fell.", [("love-apple", "tomato")]),
        ("Leeks were never labelled.", [("Leeks", "leek")]),
        ("The map has a small scale.", []),
        ("They overwatered it.", [("watered", "watering")]),
        ("We had potato blight.", [("potato", "potato"), ("potato blight", "potato blight")]),
        ("Love\n\nApples are next.", []),
        ("- -", []),
        ("Love apples (LAs) are not LA-7.", [("Love apples", "tomato"), ("LAs", "tomato")]),
    ],
)
def test_mentions_follow_the_labels(plot, model, text, expected):
    assert marked(plot.ontology, model, text) == expected


def test_names_are_proposed_in_part_and_in_any_order(plot, run):
    ontology = load_ontology(plot.ontology, run)
    (words,) = read_words(["Blighting of the potato, and blight. Then a tomato."], run)
    proposed = NearNames(ontology, str.lower, [words], run).find(words)
    blights = [(mark[:2], near.omitted) for mark, near in proposed if mark.iri == plot.iri("potato blight")]
    assert blights == [((0, 4), ""), ((6, 7), "potato")]


def test_an_abbreviation_of_a_learned_wording_is_found(plot, model):
    found = marked(plot.ontology, model, "Love apples (LAs) are red. LAs need sun.")
    assert found == [("Love apples", "tomato"), ("LAs", "tomato"), ("LAs", "tomato")]


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", []),
        ("[Term]\nid: PLOT:1\nname: potato\nis_obsolete: true\n", []),
        ("[Term]\nid: PLOT:1\nname: potato\nis_obsolete: true\nreplaced_by: PLOT:0\n", ["crop"]),
    ],
)
def test_a_class_that_has_gone_is_never_named(plot, model, more, expected):
    later = plot.release(without=["potato"], more=more)
    result = ontogap.annotate(later, [Document("new", "Boil the spuds with love apples.")], model=model)
    assert [mention.label for mention in result.mentions] == [*expected, "tomato"]
    assert any("no longer has 1 of the 4 classes" in warning for warning in result.warnings) != bool(expected)
    covered = {
        naming.phrase: naming.label for naming in ontogap.matches(later, plot.texts, model=model).covered
    }
    assert [label for phrase, label in covered.items() if "spud" in phrase] == expected


def test_a_new_class_takes_its_name_from_a_learned_wording(plot, model):
    later = plot.release(more="[Term]\nid: PLOT:20\nname: love apple\n")
    assert marked(later, model, "Love apples need a stake.") == [("Love apples", "love apple")]


def test_a_model_of_another_ontology_changes_nothing(examples, model):
    inputs = examples / "garden.ttl", examples / "texts" / "pests.txt"
    result = ontogap.annotate(*inputs, model=model)
    assert result.mentions == ontogap.annotate(*inputs).mentions
    assert "knows no class" in result.warnings[-1]


def test_learned_wordings_are_covered_and_no_cached_result_is_shared(plot, model):
    cache = Cache(None)
    before, learned, after = (
        ontogap.suggest(plot.ontology, plot.texts, model=used, cache=cache) for used in (None, model, None)
    )
    assert before == after
    assert learned.coverage.covered > before.coverage.covered
    assert "spud" in {suggestion.label for suggestion in before.suggestions}
    assert "spud" not in {suggestion.label for suggestion in learned.suggestions}


def test_the_commands_take_a_model(cli, plot, model):
    def as_json(*arguments):
        return json.loads(cli(*arguments, "--model", model, "--format", "json").stdout)

    covered = ontogap.suggest(plot.ontology, plot.texts, model=model).coverage.covered
    assert as_json("suggest", plot.ontology, plot.texts)["coverage"]["covered"] == covered
    assert as_json("coverage", plot.ontology, "--corpus", plot.texts)["ontologies"][0]["covered"] == covered
    accuracy = as_json("annotate", plot.ontology, plot.texts, "--gold", plot.gold)["accuracy"]
    assert accuracy["f1"] == accuracy["tokens"]["f1"] == accuracy["top_two"]["jaccard"] == 1
    assert "is an input" in cli("annotate", plot.ontology, plot.texts, "--model", model, "-o", model).stderr


def test_the_server_takes_a_model(plot, model, tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOGAP_HOME", str(tmp_path))
    command = [sys.executable, "-m", "ontogap", "serve", "--port", "0", "--model", model]
    with subprocess.Popen(command, env=os.environ, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline().startswith("Serving at")
            served = Client().annotate(plot.ontology, plot.texts)
        finally:
            server.terminate()
    assert served.mentions == ontogap.annotate(plot.ontology, plot.texts, model=model).mentions


def test_the_review_page_takes_a_model(plot, model):
    command = [sys.executable, "-m", "ontogap", "review", plot.ontology, plot.texts, "--no-browser"]
    with subprocess.Popen([*command, "--model", model], stdout=subprocess.PIPE, text=True) as server:
        try:
            url, _, token = server.stdout.readline().strip().partition("/#token=")
            page = requests.Session()
            page.trust_env, page.headers["Authorization"] = False, f"Bearer {token}"
            job = page.post(f"{url}/api/jobs", json={}).json()
            while job["state"] in ("queued", "running"):
                job = page.get(f"{url}/api/jobs/{job['id']}").json()
            ranking = page.get(f"{url}/api/ranking").json()
        finally:
            server.terminate()
    expected = ontogap.suggest(plot.ontology, plot.texts, model=model, top=1000)
    assert ranking["coverage"]["covered"] == expected.coverage.covered
    assert [row["label"] for row in ranking["rows"]] == [row.label for row in expected.suggestions]
    assert "spud" not in [row["label"] for row in ranking["rows"]]


def edited(data, change):
    content = json.loads(gzip.decompress(data))
    change(content)
    return gzip.compress(json.dumps(content).encode())


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"[1]",
        lambda data: b"document\tstart\n",
        lambda data: data[: len(data) // 2],
        lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:],
        lambda data: edited(data, lambda content: content.pop("record")),
        lambda data: edited(data, lambda content: content["blend"].pop()),
        lambda data: edited(data, lambda content: content["vocabulary"]["words"].pop()),
        lambda data: edited(data, lambda content: content["trees"][0][2].append(999)),
    ],
)
def test_a_damaged_model_is_refused(cli, plot, model, tmp_path, damage):
    (broken := tmp_path / "broken").write_bytes(damage(model.read_bytes()))
    result = cli("annotate", plot.ontology, plot.texts, "--model", broken)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{broken}: this is not a model, or it is damaged" in result.stderr


def test_a_model_of_another_format_is_refused(plot, model, tmp_path):
    (newer := tmp_path / "newer").write_bytes(edited(model.read_bytes(), lambda c: c.update(version=2)))
    with pytest.raises(ontogap.ModelError, match="has format 2"):
        ontogap.annotate(plot.ontology, plot.texts, model=newer)
