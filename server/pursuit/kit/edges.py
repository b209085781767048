"""A character's own edge: a boost to one roll, and a reroll."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from pursuit.engine.chase import Command, Event, Runner
from pursuit.engine.checks import NO_DAMAGE, Boost
from pursuit.engine.dice import Roll
from pursuit.engine.hazards import Damage
from pursuit.kit.banners import Look, banner
from pursuit.kit.checks import EDGES, amount
from pursuit.kit.fields import Schema, labelled, pick, text
from pursuit.kit.hazards import read_damage
from pursuit.kit.shapes import Button, Choice, EventData, Input, Json
from pursuit.kit.spec import Action
from pursuit.kit.words import button, listed, signed, told, with_form

__all__ = ["EDGE_ACTIONS", "Boost", "Boosted", "boost_buttons", "boost_of"]

MAX_BONUS = 10


class BonusField(fields.Field[Damage]):
    """A number or dice, which a player may type with its sign, as in `+1d4`."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> Damage:
        try:
            bonus = read_damage(str(value).strip().removeprefix("+").replace("−", "-"), least=-MAX_BONUS)
        except ValidationError:
            bonus = NO_DAMAGE
        if bonus == NO_DAMAGE or abs(bonus.plus) > MAX_BONUS:
            raise ValidationError(f"must be a number from −{MAX_BONUS} to {MAX_BONUS} but not 0, or dice such as 1d4")
        return bonus


class BoostSchema(Schema):
    bonus = BonusField(metadata=labelled("Bonus") | {"type": ["integer", "string"]})
    roll = pick({edge: edge.capitalize() for edge in EDGES})
    reason = text(blank=True, metadata=labelled("From what"))

    @validates_schema
    def does_something(self, data: Json, **_: Any) -> None:
        if "bonus" not in data and "roll" not in data:
            raise ValidationError("is missing", "bonus")


EDGE_ACTIONS = {
    "boost": Action(arguments=BoostSchema, summary="their boost"),
    "reroll": Action(rolls=True, again=True, summary="their reroll"),
}

_QUICK: dict[str, Json] = {"+1d4": {"bonus": "1d4"}, "+1d6": {"bonus": "1d6"}, "+2": {"bonus": 2}}
_BONUS: Input = {"path": ["bonus"], "kind": "text", "label": "Bonus", "blank": "3, or 1d8"}
_REASON: Input = {"path": ["reason"], "kind": "text", "label": "From what", "blank": "Guidance"}
_ROLL: Input = {
    "path": ["roll"],
    "kind": "choice",
    "label": "Roll",
    "value": None,
    "choices": [Choice(value=edge, label=(edge or "one d20").capitalize()) for edge in (None, *EDGES)],
}


@dataclass(frozen=True)
class Boosted(Event):
    """A boost that waits for a roll or, with `added`, one that came after it and has been added."""

    runner: Runner
    boost: Boost
    added: int | None = None
    roll: Roll | None = None


def boost_of(command: Command) -> Boost:
    """The boost that a `boost` command describes."""
    return Boost(**command.arguments)


def boost_words(boost: Boost) -> str:
    """As in `+1d4 and advantage`."""
    bonus = f"+{amount(boost.bonus)}" if boost.bonus.count else boost.bonus.plus and signed(boost.bonus.plus)
    return listed([each for each in (bonus, boost.roll) if each])


def boost_buttons(waiting: Boost | None, *, rolled: bool = False) -> list[Button]:
    """One group. `waiting` is the boost that another would replace. Once they have `rolled`, only a bonus helps."""
    quick = _QUICK if rolled else _QUICK | {"Advantage": {"roll": "advantage"}}
    own = button("Your own", "boost", hint="Add Guidance, a bard's die or the like. It is free, and everyone is told.")
    buttons = [button(label, "boost", **boost) for label, boost in quick.items()]
    buttons.append(with_form(own, [_BONUS, _REASON] if rolled else [_BONUS, _ROLL, _REASON], "Boost"))
    group = f"Boost: {boost_words(waiting)}" if waiting else "Boost"
    return [{**each, "group": group} for each in buttons]


def tell_boost(event: Boosted) -> EventData:
    name, edge, reason = event.runner.name, boost_words(event.boost), event.boost.reason.strip()
    if event.roll:
        edge = f"{edge}, which comes to {event.added}"
    text = f"{name} calls on {reason}: {edge}." if reason else f"{name} takes a boost: {edge}."
    return told("boost", event.runner, text, rolls=[event.roll], banner=banner(Look.SLIP, reason or "Boost", edge))
