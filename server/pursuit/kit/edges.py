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
from pursuit.kit.checks import amount
from pursuit.kit.fields import Complaint, Schema, labelled, pick, text
from pursuit.kit.hazards import read_damage
from pursuit.kit.shapes import Button, Choice, EventData, Input, Json
from pursuit.kit.spec import Action
from pursuit.kit.words import button, listed, signed, told, with_form
from pursuit.language import tr, tr_as, tr_later

__all__ = ["EDGE_ACTIONS", "Boost", "Boosted", "boost_buttons", "boost_of"]

MAX_BONUS = 10
_ROLLS = tr_later({"advantage": "Advantage", "disadvantage": "Disadvantage"})


class BonusField(fields.Field[Damage]):
    """A number or dice, which a player may type with its sign, as in `+1d4`."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> Damage:
        try:
            bonus = read_damage(str(value).strip().removeprefix("+").replace("−", "-"), least=-MAX_BONUS)
        except ValidationError:
            bonus = NO_DAMAGE
        if bonus == NO_DAMAGE or abs(bonus.plus) > MAX_BONUS:
            rule = Complaint("must be a number from −{most} to {most} but not 0, or dice such as 1d4", most=MAX_BONUS)
            raise ValidationError(rule)
        return bonus


class BoostSchema(Schema):
    bonus = BonusField(metadata=labelled("Bonus") | {"type": ["integer", "string"]})
    roll = pick(_ROLLS)
    reason = text(blank=True, metadata=labelled("From what"))

    @validates_schema
    def does_something(self, data: Json, **_: Any) -> None:
        if "bonus" not in data and "roll" not in data:
            raise ValidationError(Complaint("is missing"), "bonus")


EDGE_ACTIONS = {
    "boost": Action(arguments=BoostSchema, summary=tr_later("their boost")),
    "reroll": Action(rolls=True, again=True, summary=tr_later("their reroll")),
}

_QUICK: dict[str, Json] = {"+1d4": {"bonus": "1d4"}, "+1d6": {"bonus": "1d6"}, "+2": {"bonus": 2}}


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
    return listed([each for each in (bonus, boost.roll and tr(boost.roll)) if each])


def boost_buttons(waiting: Boost | None, *, rolled: bool = False) -> list[Button]:
    """One group. `waiting` is the boost that another would replace. Once they have `rolled`, only a bonus helps."""
    quick = _QUICK if rolled else _QUICK | {tr("Advantage"): {"roll": "advantage"}}
    hint = tr("Add Guidance, a bard's die or the like. It is free, and everyone is told.")
    own = button(tr_as("boost", "Your own"), "boost", hint=hint)
    buttons = [button(label, "boost", **boost) for label, boost in quick.items()]
    buttons.append(with_form(own, _boxes(rolled=rolled), tr_as("button", "Boost")))
    group = tr("Boost: {bonus}", bonus=boost_words(waiting)) if waiting else tr("Boost")
    return [{**each, "group": group} for each in buttons]


def _boxes(*, rolled: bool) -> list[Input]:
    bonus: Input = {"path": ["bonus"], "kind": "text", "label": tr("Bonus"), "blank": tr("3, or 1d8")}
    reason: Input = {"path": ["reason"], "kind": "text", "label": tr("From what"), "blank": tr_as("spell", "Guidance")}
    if rolled:
        return [bonus, reason]
    edges = [Choice(value=edge, label=tr(label)) for edge, label in _ROLLS.items()]
    choices = [Choice(value=None, label=tr("One d20")), *edges]
    return [
        bonus,
        {"path": ["roll"], "kind": "choice", "label": tr_as("noun", "Roll"), "value": None, "choices": choices},
        reason,
    ]


def tell_boost(event: Boosted) -> EventData:
    name, edge, reason = event.runner.name, boost_words(event.boost), event.boost.reason.strip()
    if event.roll:
        edge = tr("{dice}, which comes to {total}", dice=edge, total=event.added)
    words = tr_later("{name} calls on {source}: {bonus}." if reason else "{name} takes a boost: {bonus}.")
    text, notice = tr(words, name=name, source=reason, bonus=edge), banner(Look.SLIP, reason or tr("Boost"), edge)
    return told("boost", event.runner, text, rolls=[event.roll], banner=notice)
