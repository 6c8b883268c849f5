"""The review command and its routes, without a browser."""

import os
import shlex
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from ontogap.ontology.loading import load_ontology
from ontogap.web.review.classes import Classes

GARDEN = "https://example.org/garden#"
KALE = {"phrase": "kale", "decision": "accept", "parent": f"{GARDEN}Brassica"}


def ranking(server):
    job = server.call("/api/jobs", {}).json()
    while job["state"] in ("queued", "running"):
        job = server.call(f"/api/jobs/{job['id']}").json()
    assert job["error"] is None
    return server.call("/api/ranking").json()


def save(server):
    return server.call("/api/save", {"seal": server.call("/api/preview").json()["seal"]})


def test_the_page_is_public_but_confined_and_the_corpus_needs_the_token(server):
    page = requests.get(server.url)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert server.token not in page.text
    for path in ("sources", "state", "ranking", "evidence?key=kale", "preview"):
        assert requests.get(f"{server.url}/api/{path}").status_code == 401
    assert requests.post(f"{server.url}/api/decisions", json=KALE).status_code == 401
    assert requests.get(f"{server.url}/static/app.py").status_code == 404
    assert not server.logged()


def test_it_leaves_server_json_alone(server):
    assert not os.listdir(os.environ["ONTOGAP_HOME"])  # noqa: PTH208


def test_a_decided_row_moves_to_the_end_and_keeps_its_evidence(server):
    first = ranking(server)["rows"][0]
    server.call("/api/decisions", {"phrase": first["phrase"], "decision": "reject"})
    assert ranking(server)["rows"][-1]["key"] == first["key"]
    assert server.call("/api/evidence", key=first["key"]).json()["examples"]


def test_saving_writes_the_previewed_lines_and_raises_coverage(server):
    before, covered = server.ontology.read_text("utf-8"), ranking(server)["coverage"]["covered"]
    assert server.call("/api/decisions", KALE).json()["decisions"]["kale"]["saved"] is False
    diff = server.call("/api/preview").json()["changes"]["diff"].splitlines()[2:]
    assert server.ontology.read_text("utf-8") == before

    assert save(server).ok
    added = [line[1:] for line in diff if line.startswith("+")]
    assert sorted(server.ontology.read_text("utf-8").splitlines()) == sorted(before.splitlines() + added)
    assert server.call("/api/state").json()["decisions"]["kale"]["saved"] is True
    assert ranking(server)["coverage"]["covered"] > covered


@pytest.mark.parametrize("changed", ["file", "decisions"])
def test_a_diff_that_is_out_of_date_is_not_written(server, changed):
    server.call("/api/decisions", KALE)
    seal = server.call("/api/preview").json()["seal"]
    if changed == "file":
        server.ontology.write_text(server.ontology.read_text("utf-8") + "# Edited meanwhile.\n")
    else:
        server.call("/api/decisions", {"phrase": "leek", "decision": "accept", "parent": f"{GARDEN}Allium"})
    before = server.ontology.read_bytes()
    assert "nothing was written" in server.call("/api/save", {"seal": seal}).json()["error"]["message"]
    assert server.ontology.read_bytes() == before


def test_a_request_cannot_choose_the_file(server, tmp_path):
    server.call("/api/decisions", KALE)
    seal = server.call("/api/preview").json()["seal"]
    server.call("/api/save", {"seal": seal, "output": str(tmp_path / "other.ttl")})
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("label", ["Cabbage", "muck", "KALE"])
def test_a_label_in_use_is_refused_at_once(server, label):
    server.call("/api/decisions", KALE)
    answer = server.call("/api/decisions", {"phrase": "greens", "decision": "accept", "label": label})
    assert label in answer.json()["error"]["message"]
    assert len(server.logged()) == 1


def test_accepted_children_follow_their_parent_s_new_label(server, run):
    server.call("/api/decisions", {**KALE, "label": "borecole"})
    server.call("/api/decisions", {"phrase": "curly kale", "decision": "accept", "parent": "borecole"})
    server.call("/api/decisions", {**KALE, "label": "leaf cabbage"})
    assert save(server).ok
    assert load_ontology(server.ontology, run).parents(f"{GARDEN}CurlyKale") == [f"{GARDEN}LeafCabbage"]


def test_decisions_made_at_once_are_all_logged(server):
    phrases = [f"phrase {number}" for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda p: server.call("/api/decisions", {"phrase": p, "decision": "reject"}), phrases))
    assert sorted(line["phrase"] for line in server.logged()) == sorted(phrases)
    assert len(server.call("/api/state").json()["decisions"]) == 40


def test_a_decision_from_the_command_line_shows(server, cli):
    assert cli("decide", server.ontology, "--reject", "kale").exit_code == 0
    assert server.call("/api/state").json()["decisions"]["kale"]["decision"]["decision"] == "reject"


def test_the_browser_gets_a_ticket_that_works_once(start_review, garden, tmp_path):
    opened = tmp_path / "opened"
    script = f"import pathlib, sys; pathlib.Path({str(opened)!r}).write_text(sys.argv[1])"
    environment = {**os.environ, "BROWSER": shlex.join([sys.executable, "-c", script, "%s"])}
    with start_review(garden / "garden.ttl", garden / "texts", environment=environment) as server:
        while not (opened.exists() and opened.read_text("utf-8")):
            assert server.process.poll() is None
            time.sleep(0.05)
        assert server.token not in opened.read_text("utf-8")
        ticket = {"ticket": opened.read_text("utf-8").partition("#ticket=")[2]}
        assert requests.post(f"{server.url}/ticket", json={"ticket": "wrong"}).status_code == 401
        assert requests.post(f"{server.url}/ticket", json=ticket).json() == {"token": server.token}
        assert requests.post(f"{server.url}/ticket", json=ticket).status_code == 401


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.ttl", "texts"], "missing.ttl"),
        (["garden.ttl", "no-texts"], "no-texts"),
        (["garden.ttl", "texts", "--under", "orchid"], "orchid"),
        (["garden.ttl", "texts", "--decisions", "texts/pests.txt"], "line 1 is not a decision"),
        (["garden.ttl", "texts", "--decisions", "nowhere/log.jsonl"], "nowhere does not exist"),
    ],
)
def test_bad_input_stops_the_command_before_a_page_opens(
    cli, garden, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(shutil.copytree(garden, tmp_path / "garden"))
    result = cli("review", *arguments, "--no-browser")
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_classes_are_found_by_label_synonym_or_iri(examples, run):
    classes = Classes(load_ontology(examples / "garden.ttl", run))
    assert [match.label for match in classes.search("BEAN")] == ["bean", "broad bean", "French bean"]
    assert [match.label for match in classes.search("veg root")] == ["root vegetable"]
    assert [(m.label, m.hint) for m in classes.search("zucc")] == [("courgette", "also “zucchini”")]
    assert [match.label for match in classes.search(f"{GARDEN}Hoe")] == ["hoe"]
    assert classes.search("muck") == []
    family = classes.family(f"{GARDEN}Bean")
    assert (family.lineage, family.children) == (["crop", "legume", "bean"], ["broad bean", "French bean"])


def test_another_spelling_of_a_label_is_refused_when_it_is_accepted(server):
    assert server.call("/api/decisions", KALE).ok
    for label, cause in (("Onions", "another spelling of the class “onion”"), ("kales", "Another accepted")):
        refusal = server.call("/api/decisions", KALE | {"phrase": "leek", "label": label})
        assert cause in refusal.json()["error"]["message"]
    assert len(server.logged()) == 1
