"""Runners, pursuers and their items."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from marshmallow import ValidationError, validate, validates_schema

from pursuit.engine.chase import MAX_ITEMS, PACK, Item, Part, Participant, Side
from pursuit.engine.copying import replace
from pursuit.engine.rules import AnyRules
from pursuit.engine.stamina import Winded
from pursuit.kit.fields import (
    NO_CHANGE,
    Bonuses,
    Complaint,
    Deferred,
    Record,
    Schema,
    flag,
    labelled,
    many,
    pick,
    text,
    whole,
)
from pursuit.kit.hazards import WeaponField
from pursuit.kit.scenery import SILHOUETTES
from pursuit.kit.spec import RulesetSpec
from pursuit.language import tr, tr_later
from pursuit.protocol import Json
from pursuit.registry import RULESETS

MAX_PARTS = 2000
MAX_WANTS = 20
PURSUER_DEFAULTS = {"speed": 90}
USUAL_PLAYER = {"speed": 120, "slots": 10}
"""What the forms give one of the party, where a participant's default may suit only a monster."""
_KINDS = {"named": tr_later(("food", "treasure", "armour"))}
"""The kinds of item that sheets give. A box shows them in the table's language, and sends them in English."""
_NUMBER_OR_DICE = {"type": ["integer", "string"]}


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
    kind = text(allow_none=True, metadata=labelled("Kind", blank="kind: food, treasure…") | _KINDS)
    parts = many(PartSchema, MAX_PARTS)


class ParticipantFieldsSchema(Schema):
    """Every field of a participant but its id."""

    name = text(metadata=labelled("Name"))
    image = text(2000, blank=True, allow_none=True)
    ref = text(allow_none=True)
    silhouette = pick(
        SILHOUETTES, allow_none=True, metadata=labelled("Looks", "Its silhouette, if it has no picture.", blank="Usual")
    )
    speed = whole(0, 1000, metadata=labelled("Speed", "Feet a round at a run: 120 unburdened, then 90, 60 and 30."))
    constitution = whole(0, 100, metadata=labelled("Con", "Constitution: the most stamina that they can have."))
    stamina = whole(0, 100, metadata=labelled("Stamina", "Leave it blank for all that they have left.", blank="all"))
    hp = whole(0, 10_000, metadata=labelled("HP", "Hit points. At 0 they are down."))
    max_hp = whole(0, 10_000, allow_none=True, metadata=labelled("Max", "Their hit points when unhurt.", blank="as HP"))
    rerolls = whole(0, 100, metadata=labelled("Rerolls", "Hero points, luck or inspiration."))
    save = whole(0, 100, metadata=labelled("Save", "Versus Poison: a d20 must reach it when stamina runs out."))
    grapple = whole(-100, 100, metadata=labelled("Grapple", "Added to a d20 in a grab. The melee bonus will do."))
    slots = whole(0, 1000, metadata=labelled("Slots", "How many slots they can fill."))
    items = many(ItemSchema, MAX_ITEMS, metadata=labelled("Items"))
    bonus = whole(-100, 100, metadata=labelled("Bonus", "For speed: 0 as a rule, +5 if speedy, +10 if blazing fast."))
    incapacitated = flag(metadata=labelled("Down", "They cannot run, and must be dragged."))
    skills = Bonuses(-100, 100, metadata=labelled("Skills", "Bonuses on a d20.", blank="acrobatics +5, strength −1"))
    wants = many(
        text(),
        MAX_WANTS,
        metadata=labelled("Wants", "Kinds of item that may draw it off, such as food or treasure.") | _KINDS,
    )
    waits_at = text(
        allow_none=True,
        metadata=labelled("Waits at", "It lies in wait there, unseen.", blank="Nowhere")
        | {"among": "places", "secret": True},
    )
    shoots = WeaponField(
        allow_none=True,
        metadata=labelled("Shoots", "The damage of a shot at the nearest, such as 1d6.", blank="no") | _NUMBER_OR_DICE,
    )
    sweeps = WeaponField(
        allow_none=True,
        metadata=labelled("Sweeps", "Damage here makes it a force, such as a flood, which never grabs.", blank="no")
        | _NUMBER_OR_DICE,
    )


class ParticipantSchema(ParticipantFieldsSchema):
    id = text(
        required=True, validate=[validate.NoneOf([PACK], error=Complaint("cannot be '{id}'; choose another", id=PACK))]
    )
    name = text(required=True, metadata=labelled("Name"))

    @validates_schema
    def stamina_fits(self, data: Json, **_: Any) -> None:
        most = data.get("constitution", Participant.constitution)
        if data.get("stamina", 0) > most:
            raise ValidationError(tr("cannot be more than their constitution, {most}", most=most), "stamina")


class ChangesSchema(ParticipantFieldsSchema):
    """What a ruling may change under any rules. `changes_schema` adds a ruleset's own fields."""

    status = text(metadata=labelled("Status"))
    hp_change = whole(-10_000, 10_000)

    @validates_schema
    def not_empty(self, data: Json, **_: Any) -> None:
        if not data:
            raise ValidationError(NO_CHANGE)


def participant_schema(spec: RulesetSpec) -> type[Schema]:
    """A participant under these rules. What other rulesets declare is accepted too, so that a character can travel."""
    return _extended(
        ParticipantSchema, *dict.fromkeys([spec.participant, *(one.participant for one in RULESETS.values())])
    )


def changes_schema(spec: RulesetSpec) -> type[Schema]:
    """What a ruling may change under these rules."""
    return _extended(ChangesSchema, spec.participant, spec.editable)


@cache
def _extended(base: type[Schema], own: type[Schema], *others: type[Schema]) -> type[Schema]:
    """Where two have a field of one name, `own` comes first, and then `base`."""
    parts = [each for each in (own, base, *others) if each is not Schema]
    name = "".join(each.__name__.removesuffix("Schema") for each in reversed(parts))
    return type(f"{name}Schema", tuple(parts), {}) if len(parts) > 1 else base


class AnyParticipant(Deferred):
    """A participant who is in no chase, and so has only to suit one of the installed rulesets."""

    def __init__(self, **options: Any) -> None:
        super().__init__(ParticipantSchema, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> Any:
        schemas = [schema() for schema in dict.fromkeys(map(participant_schema, RULESETS.values()))]
        return next((schema for schema in schemas if not schema.validate(value)), schemas[0]).load(value)


def participant_from(rules: AnyRules, fields: Json, winded: Winded | None = None) -> Participant:
    """Make one from loaded fields, less any that only other rulesets know, and with what the table remembers."""
    known = rules.participant_type.__dataclass_fields__
    own = {name: value for name, value in fields.items() if name in known}
    own["stamina"] = stamina_of(fields, winded or {})
    one = rules.participant_type(**own)
    rises = winded[one.id].lasting if winded and one.id in winded else {}
    raised: Json = {name: rises[name].over(getattr(one, name)) for name in rules.lasting if name in rises}
    return replace(one, **raised)


def stamina_of(fields: Json, winded: Winded) -> int:
    """Stamina that is not given is what the table remembers, or else full."""
    most: int = fields.get("constitution", Participant.constitution)
    kept = winded.get(fields["id"])
    stamina: int = fields.get("stamina", min(kept.stamina, most) if kept and kept.short_of_stamina else most)
    return stamina


def sides_of(side: Side, runners: list[Json], pursuers: list[Json]) -> tuple[list[Json], list[Json]]:
    """Turn the protocol's two sides into the players and the rest, each with its own side's defaults."""
    pursuers = [PURSUER_DEFAULTS | fields for fields in pursuers]
    players, others = (runners, pursuers) if side == "runners" else (pursuers, runners)
    return players, [fields | {"max_hp": fields["hp"]} if "hp" in fields else fields for fields in others]


def for_next_time(cast: list[Json]) -> list[Json]:
    """Return participants without their tokens and stamina, which hold for one session only."""
    return [{name: value for name, value in one.items() if name not in ("ref", "stamina")} for one in cast]
