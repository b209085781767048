"""Writes openapi.json and protocol.schema.json beside this file, from the marshmallow schemas."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema, fields

from pursuit import __version__
from pursuit.protocol import Json, commands, replies, requests
from pursuit.protocol.fields import Later
from pursuit.protocol.hazards import HazardsField, HazardTableSchema
from pursuit.protocol.rulesets import RULESETS
from pursuit.protocol.setups import SetupSchema
from pursuit.web import files, routes
from pursuit.web.operations import OPERATIONS

_TO_SERVICE = [requests.HelloSchema, requests.CallSchema, requests.PingSchema, requests.PairSchema]
_FROM_SERVICE = [
    replies.UpdateSchema,
    replies.AckSchema,
    replies.RefusedSchema,
    replies.ResultSchema,
    replies.PongSchema,
    replies.PairedSchema,
]


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _content(schema: object) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


class _Builder:
    def __init__(self) -> None:
        plugin = MarshmallowPlugin()
        self.spec = APISpec("Pursuit", __version__, "3.1.0", [plugin])
        self.converter = cast(Any, plugin.converter)
        self.converter.add_attribute_function(lambda converter, field, **_: self._special(field))
        self.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})

    def _special(self, field: fields.Field[Any]) -> Json:
        if isinstance(field, HazardsField):
            return {"anyOf": [*map(self.converter.field2property, field.shapes), {"type": "null"}]}
        return self.named(field.schema) if isinstance(field, Later) else {}

    def named(self, schema: type[Schema] | Schema) -> Json:
        return _ref(self.converter.resolve_nested_schema(schema)["$ref"].rpartition("/")[2])

    def route(self, route: str, handler: Callable[..., Any], reply: object, body: object = None) -> None:
        method, path = route.split()
        operation: Json = {"summary": handler.__doc__, "responses": {"200": {"description": "Done."}}}
        if reply:
            operation["responses"]["200"] |= _content(reply)
        if body and body is not requests.EmptySchema:
            operation["requestBody"] = {"required": True, **_content(body)}
        if path.startswith(routes.TABLES):
            operation["security"] = [{"key": []}]
            operation["responses"]["4XX"] = {"description": "Refused.", **_content(replies.RefusalSchema)}
        table = [{"name": "table", "in": "path", "required": True, "schema": {"type": "string"}}]
        self.spec.path(path, operations={method.lower(): operation}, parameters=table if "{table}" in path else None)

    def command_shapes(self, *, needs_id: bool, extra: Json | None = None) -> Json:
        """One shape for each group of actions that take the same fields."""
        groups: dict[Any, list[str]] = {}
        for action, schema in commands.COMMANDS.items():
            groups.setdefault(schema, []).append(action)
        shapes = []
        for schema, actions in groups.items():
            shape = self.converter.schema2jsonschema(schema)
            shape["properties"] |= {"action": {"enum": actions}, **(extra or {})}
            shape["required"] = [name for name in shape["required"] if needs_id or name != "id"] + list(extra or {})
            shapes.append(shape)
        return {"oneOf": shapes}


def openapi() -> Json:
    build = _Builder()
    define = build.spec.components.schema
    define("Command", build.command_shapes(needs_id=True))
    step = build.command_shapes(needs_id=False)
    script = {"setup": build.named(SetupSchema), "steps": {"type": "array", "items": step}}
    define("Script", {"type": "object", "properties": script, "required": ["setup"], "additionalProperties": False})
    over_socket = build.command_shapes(needs_id=True, extra={"type": {"const": "command"}})
    define("ClientMessage", {"oneOf": [*map(build.named, _TO_SERVICE), over_socket]})
    define("ServiceMessage", {"oneOf": [*map(build.named, _FROM_SERVICE)]})
    build.named(HazardTableSchema)

    build.route("GET /healthz", routes.health, replies.HealthSchema)
    build.route(f"POST {routes.TABLES}", routes.make_table, replies.TableSchema, requests.NameSchema)
    build.route(f"GET {routes.TABLES}", routes.list_tables, replies.TablesSchema)
    build.route(f"DELETE {routes.TABLE}", routes.delete_table, replies.NoticeSchema)
    build.route(f"GET {routes.TABLE}", routes.look, replies.SnapshotSchema)
    build.route(f"POST {routes.TABLE}/commands", routes.command, replies.AnswerSchema, _ref("Command"))
    for name, operation in OPERATIONS.items():
        build.route(f"{operation.method} {routes.TABLE}/{name}", operation.handler, operation.reply, operation.body)
    build.route("GET /foundry/module.json", files.manifest, {"type": "object"})
    build.route("GET /foundry/module.zip", files.archive, None)

    options = {name: build.named(offer.options) for name, offer in RULESETS.items()}
    document = build.spec.to_dict()
    schemas = document["components"]["schemas"]
    schemas["Setup"]["allOf"] = [
        {
            "if": {"properties": {"ruleset": {"const": name}}, "required": ["ruleset"]},
            "then": {"properties": {"options": ref}},
        }
        for name, ref in options.items()
    ]
    for name, schema in schemas.items():
        # Later releases may add fields to what they send, and a client must not choke on them.
        if hasattr(replies, f"{name}Schema"):
            schema.pop("additionalProperties", None)
    return document


def documents() -> dict[str, str]:
    api = openapi()
    protocol = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Pursuit's messages and files",
        "anyOf": [_ref(name) for name in ("ClientMessage", "ServiceMessage", "Script", "HazardTable")],
        "$defs": api["components"]["schemas"],
    }
    return {
        "openapi.json": json.dumps(api, indent=2) + "\n",
        "protocol.schema.json": json.dumps(protocol, indent=2).replace("#/components/schemas/", "#/$defs/") + "\n",
    }


if __name__ == "__main__":
    for file_name, text in documents().items():
        Path(__file__).with_name(file_name).write_text(text, encoding="utf-8")
