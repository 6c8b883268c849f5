import json

import pytest
from hypothesis import HealthCheck, Phase, given, settings

ONTOLOGY = b"""@prefix : <https://example.org/plot#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Kale rdfs:subClassOf :Crop . :Leek rdfs:subClassOf :Crop ."""
SNAPSHOT = {"version": 1, "entities": [{"iri": "https://example.org/plot#Kale", "kinds": ["class"]}]}
TEXT = b"The kale and the leek are crops. A radish is a crop too, and the radish likes rain."


def with_real_uploads(part, digests, kind="text"):
    """Made-up digests are all refused at once. With real ones, the made-up options reach the jobs."""
    if isinstance(part, list):
        return [with_real_uploads(item, digests, kind) for item in part]
    if not isinstance(part, dict):
        return part
    kind = part["kind"] if part.get("kind") in ("bundle", "snapshot") else kind
    real = {name: with_real_uploads(value, digests, kind) for name, value in part.items()}
    if "digest" in part:
        real["digest"] = digests[kind]
    if "root" in part and isinstance(real.get("files"), list):
        real["files"].append({"name": part["root"], "digest": digests["bundle"]})
    if kind == "text" and real.get("files", []) == [] and "texts" in part:
        real["files"] = [{"name": "notes.txt", "digest": digests["text"]}]
    return real


@pytest.mark.schema
@pytest.mark.parametrize("mode", ["positive", "negative"])
def test_no_request_or_job_ends_in_an_internal_error(server, mode):
    import requests
    import schemathesis
    from schemathesis.specs.openapi.checks import response_schema_conformance

    schema = schemathesis.openapi.from_dict(server.request("GET", "openapi.json").json())
    schema.validate()
    contents = {"bundle": ONTOLOGY, "snapshot": json.dumps(SNAPSHOT).encode(), "text": TEXT}
    digests = {kind: server.upload(kind, data)["digest"] for kind, data in contents.items()}
    session, states = requests.Session(), set()
    session.trust_env = False

    def check(case):
        if isinstance(case.body, dict):
            case.body = with_real_uploads(case.body, digests)
        response = case.call(server.url, session, {"Authorization": f"Bearer {server.token}"})
        assert response.status_code < 500
        case.validate_response(response, checks=[response_schema_conformance])
        job = response.json() if response.status_code == 202 else {"state": "refused"}
        while job["state"] in ("queued", "running"):
            job = server.request("GET", f"jobs/{job['id']}?wait=30").json()
        assert (job.get("error") or {}).get("code") != "internal", job
        states.add(job["state"])

    seeded = settings(max_examples=25, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    for operation in (found.ok() for found in schema.get_all_operations()):
        if mode == "positive" or operation.body or operation.query:
            cases = operation.as_strategy(generation_mode=schemathesis.GenerationMode(mode))
            seeded(given(cases)(lambda case: check(case)))()
    session.close()
    assert ("done" if mode == "positive" else "refused") in states
