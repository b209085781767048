"""Hazard tables: drawing from one, and taking one as an option."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from marshmallow import ValidationError, fields, pre_load, validates_schema

from pursuit.engine.hazards import (
    MAX_ENTRIES,
    MAX_SIDES,
    MAX_WEIGHT,
    Damage,
    Hazard,
    HazardTable,
    damage_die,
    hazard_dice,
)
from pursuit.kit.fields import BoundedList, Record, file_format, flag, labelled, load, many, text, whole
from pursuit.kit.library import Kind, LibraryField
from pursuit.kit.scenery import scenery_field
from pursuit.kit.shapes import Json
from pursuit.language import tr, tr_as, tr_later
from pursuit.language.skills import skill_id

__all__ = [
    "Damage",
    "Hazard",
    "HazardTable",
    "announced",
    "damage_die",
    "hazard_dice",
    "hazards_field",
]

FORMAT = 2
HAZARDS = Kind("hazards", tr_later("hazard table", "thing"))
MAX_FEET = 1000
MAX_CHECK_SKILLS = 10
_MAX_DICE = 20
_MAX_DAMAGE = 1000


class DamageField(fields.Field[Damage]):
    """A number, or dice such as `1d4` or `2d6+1`."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> Damage:
        return read_damage(value)


class WeaponField(fields.Field[str]):
    """The damage that one of the other side does, kept as text so that it goes into forms and presets as it is."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> str:
        read_damage(value, least=1)
        return str(value)


def read_damage(value: object, least: int = 0) -> Damage:
    """Raises `ValidationError` unless it is a number of at least `least`, or dice."""
    with suppress(ValueError):
        damage = Damage.parse(str(value))
        dice = 1 <= damage.count <= _MAX_DICE and 1 <= damage.sides <= MAX_SIDES
        if (dice or (damage.plus >= least and "d" not in str(value).lower())) and abs(damage.plus) <= _MAX_DAMAGE:
            return damage
    problem = tr_later("must be a number from {least} to {most:,}, or dice such as 1d4 (at most {dice})")
    raise ValidationError(tr(problem, least=least, most=_MAX_DAMAGE, dice=f"{_MAX_DICE}d{MAX_SIDES}"))


def damage_field(label: str) -> DamageField:
    return DamageField(metadata=labelled(label) | {"type": ["integer", "string"]})


def skills_field() -> BoundedList:
    """The skills that a check may add. They are kept by id, as a participant's are."""
    return many(text(post_load=skill_id), MAX_CHECK_SKILLS, metadata=labelled("Skills") | {"skills": True})


class HazardSchema(Record):
    builds = Hazard

    name = text(required=True, metadata=labelled("Hazard"))
    text = text(2000, blank=True, metadata=labelled("Read out"))
    weight = whole(1, MAX_WEIGHT, metadata=labelled("Weight"))
    dc = whole(-100, 100, allow_none=True, metadata=labelled("Check"))
    paces = whole(-7, 7, metadata=labelled("Paces"))
    stamina = whole(-100, 100, metadata=labelled("Stamina"))
    damage = damage_field("Damage")
    skills = skills_field()
    feet = whole(-MAX_FEET, MAX_FEET, allow_none=True, metadata=labelled("Feet"))
    clear = flag(metadata={"description": "Open ground, where nothing can go wrong."})

    @validates_schema
    def clear_costs_nothing(self, data: Json, **_: Any) -> None:
        if data.get("clear") and (data.get("dc") is not None or Hazard(**data).has_effect):
            raise ValidationError(tr("is open ground, and so can have no check or price; keep one or the other"))


class HazardTableSchema(Record):
    format = file_format(FORMAT)
    name = text(required=True, metadata=labelled("Name"))
    scenery = scenery_field()
    entries = many(
        HazardSchema, MAX_ENTRIES, least=1, required=True, too_few=tr_later("A table needs a hazard. Add one.")
    )

    @pre_load
    def find_open_ground(self, data: Any, **_: Any) -> Any:
        return with_open_ground(data)

    def build(self, data: Json) -> HazardTable:
        return HazardTable(name=data["name"], entries=data["entries"], scenery=data.get("scenery"))


def with_open_ground(table: Any) -> Any:
    """Return a table's unchecked JSON. If no row is `clear`, and only one has nothing but a name, that one is.

    Among several bare names nothing tells open ground from an obstacle, so there a row has to say.
    """
    match table:
        case {"entries": list(rows)} if all(isinstance(row, dict) and not row.get("clear") for row in rows):
            if len({str(row.get("name")) for row in rows if _is_bare(row)}) == 1:
                return table | {
                    "entries": [row | {"clear": row.get("clear", True)} if _is_bare(row) else row for row in rows]
                }
    return table


def _is_bare(row: Json) -> bool:
    return row.get("dc") is None and not any(map(row.get, ("text", "paces", "feet", "stamina", "damage")))


def hazards_field(**options: Any) -> LibraryField:
    """An option for a hazard table: its name, the table whole, or null for none."""
    return LibraryField(HAZARDS, HazardTableSchema, allow_none=True, **options)


def load_hazards(data: object) -> HazardTable:
    table: HazardTable = load(HazardTableSchema(), data, "hazard table")
    return table


def announced(hazard: Hazard, result: str) -> str:
    """A hazard's name and text, followed by a sentence on what came of it."""
    return " ".join(filter(None, [described(hazard, "." if hazard.clear else "!"), result]))


def described(hazard: Hazard, stop: str) -> str:
    """A hazard's name, ended by `stop`, and its text. A name that is only the text's opening is not said twice."""
    name = hazard.name.rstrip(".! \xa0\u202f").lstrip("¡" * hazard.name.endswith("!"))
    if name.endswith("…") and hazard.text.startswith(name[:-1]):
        return hazard.text
    if not name.endswith(("?", "…")):
        name = tr_as("hazard", "{name}!", name=name) if stop == "!" else name + stop
    return f"{name} {hazard.text}".rstrip()
