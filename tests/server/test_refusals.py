import gzip
import hashlib
import http.client
import json

import pytest

from ontogap.web import limits

DIGEST = "0" * 64


def refusal(response):
    assert response.headers["Content-Type"] == "application/json"
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]


def routes(server):
    paths = server.request("GET", "openapi.json").json()["paths"]
    return [
        (method, path.removeprefix("/api/v1/").format(id="1", digest=DIGEST))
        for path, methods in paths.items()
        for method in methods
    ]


@pytest.mark.parametrize("authorization", [None, "Bearer", "Bearer wrong", "Bearer é", "Basic {}", "{}"])
def test_every_route_wants_the_token(server, authorization):
    headers = {"Authorization": authorization and authorization.format(server.token)}
    for method, route in [*routes(server), ("GET", "nothing")]:
        assert refusal(server.request(method, route, headers)) == (401, "unauthorized")


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Host", "example.org:{}"),
        ("Host", "localhost.example.org:{}"),
        ("Host", "127.0.0.1"),
        ("Host", "127.0.0.1:1"),
        ("Origin", "http://example.org"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "http://127.0.0.1:{}.example.org"),
        ("Origin", "null"),
    ],
)
def test_a_foreign_host_or_origin_is_refused_despite_the_token(server, header, value):
    for method, route in [*routes(server), ("OPTIONS", "status")]:
        response = server.request(method, route, {header: value.format(server.port)})
        assert refusal(response) == (403, "forbidden")
        assert "Access-Control-Allow-Origin" not in response.headers


def test_its_own_names_are_accepted(server):
    own = f"localhost:{server.port}"
    response = server.request("GET", "status", {"Host": own, "Origin": f"http://{own}"})
    assert response.json()["instance"] == server.address["instance"]


def test_unknown_routes_methods_and_jobs(server):
    assert refusal(server.request("GET", "nothing")) == (404, "not_found")
    assert refusal(server.request("DELETE", "jobs/1")) == (404, "not_found")
    assert refusal(server.request("GET", "suggest")) == (405, "method_not_allowed")


@pytest.mark.parametrize("wait", ["-1", "31", "nan", "soon"])
def test_a_bad_wait(server, wait):
    assert refusal(server.request("GET", f"jobs/1?wait={wait}")) == (400, "bad_request")


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b'{"ontology":' + b"[" * 100_000])
def test_a_malformed_or_deeply_nested_body(server, body):
    assert refusal(server.request("POST", "suggest", data=body)) == (400, "bad_request")


@pytest.mark.parametrize(
    ("field", "value", "place"),
    [
        ("scoring", {"encoder": "some/model"}, "scoring.encoder"),
        ("ontology", "garden.ttl", "ontology"),
        ("corpus", "texts", "corpus"),
        ("top", "5", "top"),
    ],
)
def test_a_request_names_no_model_and_no_path(server, sent_garden, sent_texts, field, value, place):
    response = server.request(
        "POST", "suggest", json={"ontology": sent_garden, "corpus": sent_texts, field: value}
    )
    assert refusal(response) == (400, "bad_request")
    assert f"at {place}:" in response.json()["error"]["message"]


def test_a_name_is_never_opened_as_a_path(server, garden):
    owl = "http://www.w3.org/2002/07/owl#"
    importer = f"<urn:a> a <{owl}Ontology> ; <{owl}imports> <{garden.as_uri()}> ."
    file = server.upload(garden.with_name("importer.ttl").as_posix(), importer.encode())
    job = server.run(
        "place", ontology={"kind": "bundle", "root": file["name"], "files": [file]}, labels=["kale"]
    )
    assert job["error"]["code"] == "bad_input"
    assert "not found" in job["error"]["message"]


def test_missing_uploads_are_listed(server, sent_garden):
    corpus = {"files": [{"name": name, "digest": DIGEST} for name in ("a.txt", "b.txt")]}
    response = server.request("POST", "annotate", json={"ontology": sent_garden, "corpus": corpus})
    assert refusal(response) == (409, "missing_uploads")
    assert response.json()["error"]["missing"] == [DIGEST]


def test_an_upload_must_match_its_digest(server):
    assert refusal(server.request("PUT", f"uploads/{DIGEST}", data=b"kale")) == (400, "bad_request")


def test_gzip_is_unpacked_and_checked(server):
    route, packed = f"uploads/{hashlib.sha256(b'kale').hexdigest()}", gzip.compress(b"kale")
    assert server.request("PUT", route, {"Content-Encoding": "gzip"}, data=packed).status_code == 204
    for encoding, data in (("gzip", packed[:-3]), ("gzip", b"kale"), ("br", b"kale")):
        response = server.request("PUT", route, {"Content-Encoding": encoding}, data=data)
        assert refusal(response) == (400, "bad_request")


def test_a_body_that_unpacks_past_the_limit(server):
    packed = gzip.compress(b" " * limits.MIB) * 10_000
    response = server.request("POST", "suggest", {"Content-Encoding": "gzip"}, data=packed)
    assert refusal(response) == (413, "too_large")


def test_an_oversized_upload_is_refused_before_it_is_sent(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(
        "PUT", f"/api/v1/uploads/{DIGEST}", headers={"Content-Length": limits.UPLOAD_BYTES + 1}
    )
    response = connection.getresponse()
    assert (response.status, json.load(response)["error"]["code"]) == (413, "too_large")
    connection.close()


def test_one_upload_named_many_times_counts_each_time(server, sent_garden):
    file = server.upload("a.txt", b"a" * limits.MIB)
    response = server.request(
        "POST", "annotate", json={"ontology": sent_garden, "corpus": {"files": [file] * 2000}}
    )
    assert refusal(response) == (413, "too_large")
