"""Describes a schema's fields for drawing, so that a new ruleset or option needs no JavaScript."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING
from dataclasses import fields as dataclass_fields
from typing import Any

from marshmallow import fields, missing, validate

from pursuit.protocol import Json
from pursuit.protocol.hazards import HazardsField


def defaults_of(cls: type) -> Json:
    return {field.name: field.default for field in dataclass_fields(cls) if field.default is not MISSING}


def describe(name: str, field: fields.Field[Any], values: Mapping[str, Any], hazards: Iterable[str] = ()) -> Json:
    """One input of a form. Its `path` says where the value goes in what the form sends."""
    value = values.get(name) if field.load_default is missing else field.load_default
    drawn: Json = {"path": [name], "label": field.metadata["title"], "kind": "text", "value": value}
    if hint := field.metadata.get("description"):
        drawn["hint"] = hint
    if isinstance(field, HazardsField):
        choices = [{"value": table, "label": table[:1].upper() + table[1:]} for table in hazards]
        return drawn | {"kind": "choice", "choices": [*choices, {"value": None, "label": "None"}]}
    if isinstance(field, fields.Boolean):
        return drawn | {"kind": "toggle"}
    for check in field.validators:
        if isinstance(check, validate.Range):
            return drawn | {"kind": "number", "min": check.min, "max": check.max}
    return drawn
