import dataclasses
import gzip
import importlib
import inspect
import json
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from ontogap.cache import Cache, cache_folder
from ontogap.corpus.model import Document
from ontogap.web.tasks import TASKS
from ontogap_client import Client, ClientError, ServerError
from ontogap_client.records.changes import Authoring
from ontogap_client.records.scoring import Scoring
from ontogap_client.records.suggestions import Decision

PREFIXES = """@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
KALE = Decision(phrase="kale", decision="accept", parent="https://example.org/garden#Crop")


def api(name):
    return getattr(importlib.import_module(f"ontogap.api.{name}"), name)


def write_ontology(file, name, labels, imports=()):
    header = [f"<https://example.org/{name}> a owl:Ontology ."]
    header += [f"<https://example.org/{name}> owl:imports <https://example.org/{i}> ." for i in imports]
    classes = [
        f'<https://example.org/{name}#{label}> a owl:Class ; rdfs:label "{label}" .' for label in labels
    ]
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(PREFIXES + "\n".join(header + classes) + "\n")
    return file


@pytest.fixture(scope="module")
def cache():
    return Cache(cache_folder())


@pytest.fixture
def copy(garden, tmp_path):
    return shutil.copy(garden, tmp_path)


def test_suggestions_equal_the_command_lines(client, cli, garden, texts):
    sent = client.suggest(garden, texts, top=10)
    printed = cli("suggest", garden, texts, "--top", 10, "--format", "json").stdout
    assert sent.suggestions
    assert dataclasses.asdict(sent) == json.loads(printed)


def test_each_call_equals_the_python_apis(client, cache, garden, texts, tmp_path):
    earlier = write_ontology(tmp_path / "earlier.ttl", "garden", ["soil", "kale"])
    gold = tmp_path / "gold.tsv"
    document = min(texts.iterdir())
    gold.write_text(f"document\tstart\tend\tiri\n{document.name}\t0\t2\thttps://example.org/garden#Crop\n")
    neighbour, pairs = garden.with_name("horticulture.ttl"), tmp_path / "pairs.csv"
    pairs.write_text("first,second\nonion,onion\n")
    parts = {"first": document, "all": texts}
    for name, inputs, options in [
        (
            "suggest",
            (garden, texts),
            {"top": 5, "under": "crop", "ignore": ["kale"], "scoring": Scoring(k=0)},
        ),
        ("coverage", (garden, texts), {"details": True, "previous": earlier, "fail_under": 0.9}),
        ("coverage", ([garden, earlier], parts), {}),
        ("matches", (earlier, document), {}),
        ("annotate", (garden, texts), {"gold": gold, "min_confidence": 0.2}),
        ("place", (garden, ["kale", "cold frame"]), {"corpus": texts}),
        ("align", (garden, neighbour), {"examples": [("spade", "dibber")], "gold": pairs}),
        ("align", (garden, neighbour), {"method": "oaann", "background": earlier, "similar_to": "onion"}),
    ]:
        local = api(name)(*inputs, **options, cache=cache)
        assert getattr(client, name)(*inputs, **options) == local, name


def test_the_client_has_each_task_with_the_python_apis_options():
    on_disk = {"cache", "scheduler", "encoder", "model", "output", "in_place", "dry_run", "fingerprint"}
    for name in {task.__name__ for task in TASKS} - {"imports"}:
        theirs = inspect.signature(api(name)).parameters.keys() - on_disk
        assert inspect.signature(getattr(Client, name)).parameters.keys() - {"self"} == theirs, name


def test_a_saved_baseline(client, garden, texts, tmp_path):
    report = client.coverage(garden, texts)
    (tmp_path / "saved.json").write_text(json.dumps(dataclasses.asdict(report)))
    for baseline in (report, tmp_path / "saved.json"):
        assert [check.passed for check in client.coverage(garden, texts, baseline=baseline).checks] == [True]


def test_eight_clients_at_once_each_get_their_own_answer(client, cache, tmp_path):
    crops = ["kale", "leek", "radish", "parsnip", "turnip", "swede", "onion", "carrot"]

    def inputs(crop):
        others = [other for other in crops if other != crop]
        ontology = write_ontology(tmp_path / crop / "crops.ttl", "crops", others)
        text = f"We grow the {crop} beside the {others[0]}. The {crop} likes rain. " * (crops.index(crop) + 2)
        return ontology, [Document("notes", text)]

    jobs = [inputs(crop) for crop in crops]
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda job: Client().suggest(*job), jobs))
    for crop, job, answer in zip(crops, jobs, answers, strict=True):
        assert set(crops) & {suggestion.phrase for suggestion in answer.suggestions} == {crop}
        assert answer == api("suggest")(*job, cache=cache)


def test_only_what_the_server_lacks_is_sent(client, garden, tmp_path):
    def files_sent():
        steps = []
        client.annotate(garden, tmp_path, progress=lambda *step: steps.append(step))
        return sum(done < total for stage, done, total in steps if stage == "Sending files")

    for number in range(3):
        (tmp_path / f"{number}.txt").write_text(f"Bed {number} of {tmp_path.name} holds compost.")
    assert files_sent() >= 3
    assert files_sent() == 0
    (tmp_path / "1.txt").write_text(f"Now {tmp_path.name} holds manure.")
    assert files_sent() == 1


def test_imports_are_found_as_on_disk(client, tmp_path):
    root = write_ontology(tmp_path / "src/root.ttl", "root", ["bed"], ["soil", "a/core", "tools", "gone"])
    write_ontology(tmp_path / "mirror/soil.ttl", "soil", ["loam"], ["b/core"])
    write_ontology(tmp_path / "src/core.ttl", "a/core", ["kale"])
    write_ontology(tmp_path / "src/imports/other.ttl", "b/core", ["leek"])
    write_ontology(tmp_path / "src/oddly named.ttl", "tools", ["hoe"])
    write_ontology(tmp_path / "src/unrelated.ttl", "unrelated", ["slug"])
    (tmp_path / "src/catalog-v001.xml").write_text(
        '<catalog><uri name="https://example.org/soil" uri="../mirror/soil.ttl"/>'
        '<uri name="https://example.org/b/core" uri="imports/other.ttl"/></catalog>'
    )
    corpus = [Document("notes", "A bed of loam with kale, a leek, a hoe and a slug.")]
    found = client.annotate(root, corpus)
    assert [mention.label for mention in found.mentions] == ["bed", "loam", "kale", "leek", "hoe"]
    assert "https://example.org/gone" in found.warnings[0]
    assert found == api("annotate")(root, corpus)


def test_a_corpus_is_read_as_on_disk(client, garden, tmp_path):
    for name, data in {
        "a/notes.txt": "Café compost.\r\n".encode("utf-16"),
        "a/deep/page.html.gz": gzip.compress(b"<p>Spread <b>manure</b>.</p>"),
        "a/.hidden.txt": b"compost",
        "a/photo.jpg": b"\xff\xd8\xff",
        "b/notes.txt": b"More compost.",
        "b/rows.csv": b"id,body\n1,Fresh manure\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    corpus = [tmp_path / "a", tmp_path / "b", Document("typed.html", "<compost>")]
    found = client.annotate(garden, corpus, field="body")
    assert found.documents == 5
    assert found == api("annotate")(garden, corpus, field="body")


def test_graphs_and_owlready2_ontologies(client, garden, texts, tmp_path):
    import owlready2
    import rdflib

    graph = rdflib.Graph().parse(garden)
    graph.serialize(tmp_path / "garden.owl", format="xml")
    with (tmp_path / "garden.owl").open("rb") as file:
        loaded = owlready2.World().get_ontology("https://example.org/garden").load(fileobj=file)
    expected = client.annotate(garden, texts).mentions
    assert client.annotate(graph, texts).mentions == expected
    assert client.annotate(loaded, texts).mentions == expected


def test_the_log_beside_the_ontology_is_sent(client, copy, texts):
    first = client.suggest(copy, texts, top=5).suggestions[0].phrase
    with open(f"{copy}.decisions.jsonl", "w", encoding="utf-16") as log:  # noqa: PTH123
        log.write(json.dumps({"phrase": first, "decision": "reject"}))
    assert first not in [each.phrase for each in client.suggest(copy, texts, top=5).suggestions]
    assert client.suggest(copy, texts, top=5, decisions=[]).suggestions[0].phrase == first


def test_apply_returns_what_the_python_api_writes(client, copy, garden, texts, tmp_path):
    suggestion = dataclasses.replace(client.suggest(garden, texts, top=1).suggestions[0], decision="accept")
    table = tmp_path / "review.csv"
    table.write_text("label;parent;decision\nkale;crop;yes\n")
    for accepted in ([KALE], [suggestion], table):
        applied = client.apply(copy, accepted)
        written = api("apply")(copy, accepted, output=tmp_path / "written.ttl")
        assert applied.content == (tmp_path / "written.ttl").read_bytes() != garden.read_bytes()
        assert applied.changes == written.changes
        (tmp_path / "written.ttl").unlink()
    assert (tmp_path / "garden.ttl").read_bytes() == garden.read_bytes()


@pytest.mark.parametrize(("place", "number"), [("plot-edit.obo", 500), ("modules/beds.obo", 501)])
def test_apply_draws_on_the_id_ranges(client, tmp_path, place, number):
    (tmp_path / "modules").mkdir()
    (tmp_path / place).write_text(
        "format-version: 1.2\nontology: plot\n\n[Term]\nid: PLOT:0000001\nname: crop\n"
    )
    (tmp_path / "modules/paths.obo").write_text("[Term]\nid: PLOT:0000500\nname: path\n")
    (tmp_path / "plot-idranges.owl").write_text(
        """Prefix: obo: <http://purl.obolibrary.org/obo/>
        Ontology: <http://purl.obolibrary.org/obo/plot/plot-idranges.owl>
        Annotations: obo:IAO_0000599 "http://purl.obolibrary.org/obo/PLOT_", obo:IAO_0000596 7
        Datatype: idrange:1 Annotations: obo:IAO_0000597 "editor" EquivalentTo: xsd:integer[>= 500, <= 599]"""
    )
    kale = dataclasses.replace(KALE, parent="http://purl.obolibrary.org/obo/PLOT_0000001")
    applied = client.apply(tmp_path / place, [kale], authoring=Authoring(editor="editor"))
    assert f"id: PLOT:0000{number}".encode() in applied.content


@pytest.mark.torch
def test_the_servers_encoder_scores_every_job(start_server, garden):
    scoring = Scoring(encoder="sentence-transformers/paraphrase-MiniLM-L3-v2")
    corpus = [Document("notes", "The kale grows in a cold frame.")]
    start_server("--encoder", scoring.encoder, "--no-cache")
    report = Client().coverage(garden, corpus)
    assert report.scoring == scoring
    assert report == api("coverage")(garden, corpus, scoring=scoring)


def test_a_configured_proxy_is_ignored(client, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.delenv("NO_PROXY", raising=False)
        assert Client(request_timeout=10).status().version


def test_bad_input_gets_one_clear_message(client, server, garden, texts, tmp_path):
    (tmp_path / "broken.ttl").write_text("@prefix : <urn:x> . :a :b")
    with pytest.raises(ServerError, match=r"broken\.ttl: .* not valid") as raised:
        client.suggest(tmp_path / "broken.ttl", texts)
    assert raised.value.code == "bad_input"
    for message, call in {
        r"absent\.ttl: No such file": lambda: client.suggest(tmp_path / "absent.ttl", texts),
        "absent: no such file or folder": lambda: client.suggest(garden, tmp_path / "absent"),
        "no text was found": lambda: client.suggest(garden, []),
        "int is not an ontology": lambda: client.suggest(3, texts),
        "serve --encoder other": lambda: client.suggest(garden, texts, scoring=Scoring(encoder="other")),
        "token is missing or wrong": lambda: Client(server.url, "wrong").status(),
    }.items():
        with pytest.raises(ClientError, match=message):
            call()


def test_the_client_needs_only_requests():
    code = "import sys; from ontogap_client import Client; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"ontogap", "pydantic", "numpy", "flask", "rdflib"} & set(loaded.split())


def test_reuse_is_offered_and_applied(client, cache, garden, texts, examples):
    options = {"top": 200, "reuse": examples / "horticulture.ttl"}
    result = client.suggest(garden, texts, **options)
    assert result == api("suggest")(garden, texts, **options, cache=cache)
    reuse = next(row.reuse for row in result.suggestions if row.phrase == "leek")
    applied = client.apply(garden, [dataclasses.replace(KALE, phrase="leek", reuse=reuse)])
    assert [change.iri for change in applied.changes] == ["https://example.org/horticulture#H04"]
