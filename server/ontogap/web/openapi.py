"""The OpenAPI document, made from the records that the routes read and return."""

from collections.abc import Iterator
from typing import Any, NamedTuple, cast, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from ontogap.ontology.snapshot import Snapshot
from ontogap.web import limits
from ontogap.web.bodies import Digest
from ontogap.web.tasks import TASKS
from ontogap_client.records.server import Job, Refused, Status

PREFIX = "/api/v1"

_MODE: JsonSchemaMode = "validation"
_JOB_ID = {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}
_DIGEST = {"name": "digest", "in": "path", "required": True, "schema": TypeAdapter(Digest).json_schema()}
_WAIT = {
    "name": "wait",
    "in": "query",
    "schema": {"type": "number", "minimum": 0, "maximum": limits.WAIT_SECONDS, "default": 0},
}


class _Route(NamedTuple):
    method: str
    path: str
    summary: str
    body: Any = None
    answer: Any = None
    status: int = 200
    parameters: tuple[dict[str, Any], ...] = ()


def _routes() -> Iterator[_Route]:
    yield _Route("get", "/status", "Say that the server is up, and its version.", answer=Status)
    yield _Route("get", "/openapi.json", "Return this document.", answer=dict[str, Any])
    yield _Route("put", "/uploads/{digest}", "Upload a file or a Snapshot.", bytes, None, 204, (_DIGEST,))
    yield _Route("get", "/jobs/{id}", "Wait for a job.", answer=Job, parameters=(_JOB_ID, _WAIT))
    yield _Route("delete", "/jobs/{id}", "Cancel a job.", answer=Job, parameters=(_JOB_ID,))
    for task in TASKS:
        hints = get_type_hints(task)
        job = cast(Any, Job)[hints["return"]]
        yield _Route("post", f"/{task.__name__}", task.__doc__ or "", hints["body"], job, 202)


def openapi_document(release: str) -> dict[str, Any]:
    routes = list(_routes())
    records = [Refused, Snapshot, *(r for route in routes for r in (route.body, route.answer) if r)]
    schemas, shared = TypeAdapter.json_schemas(
        [(record, _MODE, TypeAdapter(record)) for record in dict.fromkeys(records)],
        ref_template="#/components/schemas/{model}",
    )

    def content(record: Any) -> dict[str, Any]:
        media_type = "application/octet-stream" if record is bytes else "application/json"
        return {"content": {media_type: {"schema": schemas[record, _MODE]}}} if record else {}

    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        paths.setdefault(PREFIX + route.path, {})[route.method] = {
            "summary": route.summary,
            "parameters": list(route.parameters),
            **({"requestBody": {"required": True, **content(route.body)}} if route.body else {}),
            "responses": {
                str(route.status): {"description": "Success.", **content(route.answer)},
                "default": {"description": "A refusal, with its cause.", **content(Refused)},
            },
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "ontogap", "version": release},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": shared["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }
