"""Every route, parameter and field in a release's schema is still there, and no request needs more."""

import json
import lzma
from pathlib import Path

import pytest

SCHEMAS = sorted((Path(__file__).parents[2] / "releases").glob("*/schema.json.xz"))


def fields(document, schema, path):
    """The path of each field in the schema, and whether it is required."""
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    for part in (*schema.get("allOf", ()), *schema.get("oneOf", ())):
        yield from fields(document, part, path)
    if "items" in schema:
        yield from fields(document, schema["items"], path)
    for name, inner in schema.get("properties", {}).items():
        yield f"{path}.{name}", name in schema.get("required", ())
        yield from fields(document, inner, f"{path}.{name}")


def names_in(document):
    """Each with whether a request has to give it."""
    names = {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method} {path}"
            names[route] = False
            for each in operation.get("parameters", ()):
                names[f"{route} ?{each['name']}"] = each.get("required", False)
            for part, body in {"request": operation.get("requestBody", {}), **operation["responses"]}.items():
                schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                for name, is_required in fields(document, schema, f"{route} {part}"):
                    names[name] = is_required and part == "request"
    return names


@pytest.mark.slow
def test_nothing_of_a_released_schema_is_gone_or_newly_required(visitor):
    now = names_in(visitor.get("schema/"))
    assert SCHEMAS
    for file in SCHEMAS:
        released = names_in(json.loads(lzma.decompress(file.read_bytes())))
        assert sorted(released.keys() - now.keys()) == []
        # A new field may be required inside another that is new.
        known = {*released, *(f"{route} request" for route in released)}
        required = [name for name in now if now[name] and name.rpartition(".")[0] in known]
        assert [name for name in required if not released.get(name)] == []
