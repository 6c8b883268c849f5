import gc
import hashlib

from ontogap.cache import Cache, memory
from ontogap.ontology.model import Ontology
from ontogap.web.jobs import Jobs
from ontogap.web.routes import create_app
from ontogap_client.records.server import Address


def test_ontologies_that_pass_through_are_let_go(monkeypatch):
    monkeypatch.setattr(memory, "EARLIER_BYTES", 50_000)
    http = create_app(Address(url="", token="secret"), Jobs(), Cache(None)).test_client()
    http.environ_base["HTTP_AUTHORIZATION"] = "Bearer secret"

    def upload(name, text):
        digest = hashlib.sha256(text.encode()).hexdigest()
        http.put(f"/api/v1/uploads/{digest}", data=text)
        return {"name": name, "digest": digest}

    corpus = {
        "files": [upload("notes.txt", "The kale is a crop. The leek is a crop, and the leek likes rain.")]
    }

    def held_after(numbers):
        for number in numbers:
            file = upload("a.obo", f"[Term]\nid: A:{number}\nname: crop\n\n[Term]\nid: B:1\nname: kale\n")
            ontology = {"kind": "bundle", "root": "a.obo", "files": [file]}
            job = http.post("/api/v1/suggest", json={"ontology": ontology, "corpus": corpus}).json
            while job["state"] in ("queued", "running"):
                job = http.get(f"/api/v1/jobs/{job['id']}?wait=30").json
            assert job["state"] == "done", job
        gc.collect()
        return sum(type(each) is Ontology and each.source == "a.obo" for each in gc.get_objects())

    assert held_after(range(16)) <= 8
