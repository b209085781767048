"""Runners, pursuers and their items."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from marshmallow import ValidationError, fields, validate, validates_schema

from pursuit.engine.chase import MAX_ITEMS, PACK, Item, Part, Participant, Side
from pursuit.engine.rest import Winded
from pursuit.kit.fields import Record, Schema, flag, labelled, many, past_limit, text, whole
from pursuit.protocol import Json

MAX_PARTS = 2000
MAX_SKILLS = 100
MAX_WANTS = 20
PURSUER_DEFAULTS = {"speed": 90}
USUAL_PLAYER = {"speed": 120, "slots": 10}
"""What the forms give one of the party, where a participant's default may suit only a monster."""


class SkillsField(fields.Field[dict[str, int]]):
    """Bonuses by name. Names match in any letter case, so they are kept in lower case."""

    _NAME, _BONUS = text(), whole(-100, 100)

    def __init__(self, **words: str) -> None:
        shape = {"type": "object", "additionalProperties": {"type": "integer", "minimum": -100, "maximum": 100}}
        super().__init__(error_messages={"null": "cannot be null"}, metadata=shape | words)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> dict[str, int]:
        if not isinstance(value, dict):
            example = "acrobatics +2, stealth −1" if isinstance(value, str) else '{"acrobatics": 2}'
            raise ValidationError(f"must give each skill a bonus, as in {example}")
        if len(value) > MAX_SKILLS:
            raise past_limit(f"{MAX_SKILLS} skills")
        skills: dict[Any, Any] = {self._NAME.deserialize(name): self._BONUS.deserialize(value[name]) for name in value}
        return {name.strip().lower(): bonus for name, bonus in skills.items()}


class PartSchema(Record):
    builds = Part

    id = text(required=True)
    name = text(required=True)
    quantity = whole(0, 10**9)
    purse = flag()


class ItemSchema(Record):
    builds = Item

    id = text(required=True)
    name = text(required=True, metadata=labelled("Item"))
    slots = whole(0, 1000, metadata=labelled("Slots", blank="1"))
    kind = text(allow_none=True, metadata=labelled("Kind", blank="kind: food, treasure…"))
    parts = many(PartSchema, MAX_PARTS)


class ParticipantFieldsSchema(Schema):
    """Every field of a participant but its id."""

    name = text(metadata=labelled("Name"))
    image = text(2000, blank=True, allow_none=True)
    ref = text(allow_none=True)
    speed = whole(0, 1000, metadata=labelled("Speed", "Feet a round at a run: 120 unburdened, then 90, 60 and 30."))
    constitution = whole(0, 100, metadata=labelled("Con", "Constitution: the most stamina that they can have."))
    stamina = whole(0, 100, metadata=labelled("Stamina", "Leave it blank for all that they have left.", blank="all"))
    hp = whole(0, 10_000, metadata=labelled("HP", "Hit points. At 0 they are down."))
    max_hp = whole(0, 10_000, allow_none=True, metadata=labelled("Max", "Their hit points when unhurt.", blank="as HP"))
    save = whole(0, 100, metadata=labelled("Save", "Versus Poison: a d20 must reach it when stamina runs out."))
    grapple = whole(-100, 100, metadata=labelled("Grapple", "Added to a d20 in a grab. The melee bonus will do."))
    slots = whole(0, 1000, metadata=labelled("Slots", "How many slots they can fill."))
    items = many(ItemSchema, MAX_ITEMS, metadata=labelled("Items"))
    bonus = whole(-100, 100, metadata=labelled("Bonus", "For speed: 0 as a rule, +5 if speedy, +10 if blazing fast."))
    incapacitated = flag(metadata=labelled("Down", "They cannot run, and must be dragged."))
    skills = SkillsField(**labelled("Skills", "Bonuses on a d20.", blank="acrobatics +5, strength −1"))
    wants = many(
        text(), MAX_WANTS, metadata=labelled("Wants", "Kinds of item that may draw it off, such as food or treasure.")
    )
    waits_at = text(
        allow_none=True,
        metadata=labelled("Waits at", "It lies in wait there, unseen.", blank="Nowhere")
        | {"among": "places", "secret": True},
    )


class ParticipantSchema(ParticipantFieldsSchema):
    id = text(required=True, validate=[validate.NoneOf([PACK], error=f"cannot be '{PACK}'; choose another")])
    name = text(required=True, metadata=labelled("Name"))

    @validates_schema
    def stamina_fits(self, data: Json, **_: Any) -> None:
        most = data.get("constitution", Participant.constitution)
        if data.get("stamina", 0) > most:
            raise ValidationError(f"cannot be more than their constitution, {most}", "stamina")


class ChangesSchema(ParticipantFieldsSchema):
    """What a ruling may change under any rules. `changes_schema` adds a ruleset's own fields."""

    status = text(metadata=labelled("Status"))
    hp_change = whole(-10_000, 10_000)

    @validates_schema
    def not_empty(self, data: Json, **_: Any) -> None:
        if not data:
            raise ValidationError("names nothing to change")


@cache
def changes_schema(editable: type[Schema]) -> type[Schema]:
    """What a ruling may change, given a ruleset's `editable`."""
    if editable is Schema:
        return ChangesSchema
    return type(f"{editable.__name__.removesuffix('Schema')}ChangesSchema", (ChangesSchema, editable), {})


def runner_from(fields: Json, winded: Winded | None = None) -> Participant:
    """Stamina that is not given is what the table remembers, or else full."""
    most = fields.get("constitution", Participant.constitution)
    remembered = (winded or {}).get(fields["id"])
    return Participant(**{"stamina": min(remembered.stamina, most) if remembered else most} | fields)


def sides_of(side: Side, runners: list[Json], pursuers: list[Json]) -> tuple[list[Json], list[Json]]:
    """Turn the protocol's two sides into the players and the rest, each with its own side's defaults."""
    pursuers = [PURSUER_DEFAULTS | fields for fields in pursuers]
    return (runners, pursuers) if side == "runners" else (pursuers, runners)


def for_next_time(cast: list[Json]) -> list[Json]:
    """Return participants without their tokens and stamina, which hold for one session only."""
    return [{name: value for name, value in one.items() if name not in ("ref", "stamina")} for one in cast]
