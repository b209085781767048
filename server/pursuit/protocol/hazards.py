"""Hazard tables as JSON."""

import re
from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError, fields, post_load

from pursuit.protocol import Json
from pursuit.protocol.fields import Many, Schema, file_format, load, nested, text, whole
from pursuit.rules.hazards import MOST_ENTRIES, MOST_SIDES, MOST_WEIGHT, Damage, Hazard, HazardTable

FORMAT = 1
_MOST_DICE = 20
_MOST_DAMAGE = 1000
_DICE = re.compile(r"(?P<count>\d{1,4})?d(?P<sides>\d{1,4})(?P<plus>[+-]\d{1,3})?", re.ASCII)


class DamageField(fields.Field[Damage]):
    """A number, or dice such as `1d4` or `2d6+1`."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> Damage:
        if type(value) is int and 0 <= value <= _MOST_DAMAGE:
            return Damage(plus=value)
        if isinstance(value, str) and (dice := _DICE.fullmatch(value.lower().replace(" ", ""))):
            damage = Damage(int(dice["count"] or 1), int(dice["sides"]), int(dice["plus"] or 0))
            if 1 <= damage.count <= _MOST_DICE and 1 <= damage.sides <= MOST_SIDES:
                return damage
        raise ValidationError(
            f"must be a number from 0 to {_MOST_DAMAGE:,}, or dice such as 1d4 (at most {_MOST_DICE}d{MOST_SIDES})"
        )


class HazardSchema(Schema):
    name = text(required=True)
    text = text(2000, blank=True)
    weight = whole(1, MOST_WEIGHT)
    dc = whole(-100, 100, allow_none=True)
    paces = whole(-7, 7)
    stamina = whole(-100, 100)
    damage = DamageField(metadata={"type": ["integer", "string"]})

    @post_load
    def build(self, data: Json, **_: Any) -> Hazard:
        return Hazard(**data)


class HazardTableSchema(Schema):
    format = file_format(FORMAT)
    name = text(required=True)
    entries = Many(nested(HazardSchema), MOST_ENTRIES, least=1, required=True)

    @post_load
    def build(self, data: Json, **_: Any) -> HazardTable:
        return HazardTable(name=data["name"], entries=tuple(data["entries"]))


class HazardsField(fields.Field[str | HazardTable]):
    """A table's name, which the table of play looks up, or a whole table."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_none=True, **options)
        self.shapes: tuple[fields.Field[Any], ...] = (text(), nested(HazardTableSchema))

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> str | HazardTable:
        if not isinstance(value, str | dict):
            raise ValidationError("must be a hazard table, a table's name, or null for none")
        loaded: str | HazardTable = self.shapes[isinstance(value, dict)].deserialize(value)
        return loaded


def load_hazards(data: object) -> HazardTable:
    table: HazardTable = load(HazardTableSchema(), data, "hazard table")
    return table
