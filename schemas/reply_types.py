"""Turns the replies' Python types into JSON Schema, and that into JavaScript types."""

import json
from collections.abc import Iterable
from typing import Any

import msgspec

from pursuit.kit.shapes import Json

_REF = "#/components/schemas/"
_SIMPLE = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean", "null": "null"}


def published_name(reply: type) -> str:
    """`EventData` is published as `Event`. The suffix only keeps it apart from the engine's class."""
    return reply.__name__.removesuffix("Data")


def components(replies: Iterable[Any]) -> dict[str, Json]:
    """The schemas of these types and of all that they hold, by their Python names."""
    _, schemas = msgspec.json.schema_components(list(replies), ref_template=_REF + "{name}")
    return {name: {key: value for key, value in shape.items() if key != "title"} for name, shape in schemas.items()}


def published(schemas: dict[str, Json]) -> dict[str, Json]:
    text = json.dumps(schemas)
    for name in schemas:
        text = text.replace(f'"{_REF}{name}"', f'"{_REF}{name.removesuffix("Data")}"')
    return {name.removesuffix("Data"): shape for name, shape in json.loads(text).items()}


def as_jsdoc(schemas: dict[str, Json]) -> str:
    blocks = ["// Written by `python schemas/generate.py`, from the service's own types. Do not edit."]
    for name, shape in sorted(schemas.items()):
        if "properties" not in shape:
            blocks.append(f"/** @typedef {{{_type(shape)}}} {name} */")
            continue
        lines = [f" * @typedef {{object}} {name}"]
        for field, value in shape["properties"].items():
            lines.append(f" * @property {{{_type(value)}}} {field if field in shape['required'] else f'[{field}]'}")
        blocks.append("\n".join(["/**", *lines, " */"]))
    return "\n\n".join([*blocks, "export {};\n"])


def _type(shape: Json) -> str:
    if "$ref" in shape:
        return str(shape["$ref"]).removeprefix(_REF)
    if "anyOf" in shape:
        return " | ".join(map(_type, shape["anyOf"]))
    if "enum" in shape:
        return " | ".join(map(json.dumps, shape["enum"]))
    if shape.get("type") == "array":
        return f"Array<{_type(shape.get('items') or {})}>"
    if shape.get("type") == "object":
        return f"Record<string, {_type(shape.get('additionalProperties') or {})}>"
    return _SIMPLE.get(shape.get("type", ""), "any")
