"""Describes a schema's fields for drawing, so that a new ruleset or option needs no JavaScript."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING
from dataclasses import fields as dataclass_fields
from typing import Any

from marshmallow import Schema, fields, missing, validate
from msgspec import to_builtins

from pursuit.protocol import Json
from pursuit.protocol.fields import Many
from pursuit.protocol.hazards import HazardsField


def defaults_of(cls: type) -> Json:
    return {field.name: field.default for field in dataclass_fields(cls) if field.default is not MISSING}


def inputs(
    schema: Schema,
    names: Iterable[str] | None = None,
    values: Mapping[str, Any] | None = None,
    *,
    under: str | None = None,
    hazards: Iterable[str] = (),
) -> list[Json]:
    """The inputs for the named fields, or for all that have a label. `under` is the key that holds them when sent."""
    drawn = []
    for name in names or [name for name, field in schema.fields.items() if "title" in field.metadata]:
        field = schema.fields[name]
        value = (values or {}).get(name) if field.load_default is missing else field.load_default
        words = {"label": field.metadata["title"], "hint": field.metadata.get("description", "")}
        base = {"path": [under, name] if under else [name], "value": value, "blank": field.metadata.get("blank", "")}
        drawn.append(base | words | _kind(field, value, hazards))
    return drawn


def choices(values: Iterable[str]) -> list[Json]:
    return [{"value": value, "label": value[:1].upper() + value[1:]} for value in values]


def _kind(field: fields.Field[Any], value: Any, hazards: Iterable[str]) -> Json:
    if isinstance(field, HazardsField):
        return {"kind": "choice", "choices": [*choices(hazards), {"value": None, "label": "None"}]}
    if isinstance(field, fields.Boolean):
        return {"kind": "toggle"}
    if isinstance(field, Many) and isinstance(field.inner, fields.Nested):
        entry = field.inner.schema
        rows = to_builtins(list(value or ()))
        return {"kind": "list", "value": rows, "inputs": inputs(entry), "ids": "id" in entry.fields}
    for check in field.validators:
        if isinstance(check, validate.OneOf):
            pairs = zip(check.choices, check.labels, strict=True)
            return {"kind": "choice", "choices": [{"value": option, "label": label} for option, label in pairs]}
        if isinstance(check, validate.Range):
            return {"kind": "number", "min": check.min, "max": check.max}
    return {"kind": "text"}
