"""The referee's Stunt tool: ready-made outcomes, each one click from being offered."""

from dataclasses import dataclass
from typing import Any

from pursuit.engine.chase import Participant
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.items import usable
from pursuit.engine.records import ChaseRecord
from pursuit.engine.stunts import OfferRunner, Stunt, why_not_offer
from pursuit.kit.checks import stakes
from pursuit.kit.places.hazard_decks import SKILLS
from pursuit.kit.presenter import StuntSetting
from pursuit.kit.shapes import Button, Choice, Input, Json
from pursuit.kit.stunts import OfferSchema, StuntSchema
from pursuit.kit.words import button, paces, signed
from pursuit.language import tr, tr_as, tr_later
from pursuit.language.formats import capitalised
from pursuit.language.skills import skill_name
from pursuit.protocol import replies
from pursuit.views.cards import stamped
from pursuit.views.forms import inputs
from pursuit.views.narration import presenter_of

_DCS = range(5, 31)
_SAVES = ("fortitude", "reflex", "will")
_ABILITY_OF = {skill: ability for ability, skills in SKILLS.items() for skill in skills} | {
    "crafting": "intelligence",
    "diplomacy": "charisma",
    "occultism": "intelligence",
    "society": "intelligence",
    "thievery": "dexterity",
}


@dataclass(frozen=True)
class _Outcome:
    label: str
    dc: int
    success: Json


_GAIN = _Outcome(tr_later("Gain ground"), 12, {"paces": 2})
_HOLD_UP = _Outcome(tr_later("Hold them up"), 15, {"paces": 2, "party": 2})
_HELP = _Outcome(tr_later("Help the others"), 10, {"party": 2})
_TAKE_OUT = _Outcome(tr_later("Take one out"), 14, {"remove": 1})
_TAKE_OUT_THE_LAST = _Outcome(tr_later("Take it out"), 19, {"remove": 1})
"""Stopping a lone pursuer ends the chase for everyone, so it is harder than getting away alone."""
_GET_AWAY = _Outcome(tr_later("Get away"), 17, {"win": True})
_FOIL = _Outcome(tr_later("Foil a trick"), 12, {"paces": 1, "remove": 1})
_BRING_DOWN = _Outcome(tr_later("Bring one down"), 17, {"win": True})
_ATTACK: Json = {"dc": 10, "success": {"harm": "1d8"}, "failure": {"paces": -1}}


def stunt_panel(record: ChaseRecord, who: str) -> replies.Panel:
    """Raises `Refusal` if this runner cannot be offered a stunt just now."""
    chase: Any = record.chase
    runner = chase.runner(who)
    if record.over or not (setting := presenter_of(record).stunt_setting(runner)):
        reason = isinstance(runner, OfferRunner) and why_not_offer(chase, runner)
        raise Refusal(Code.NOT_ALLOWED, reason or tr("{name} cannot try a stunt just now.", name=runner.name))
    # Reopening the tool after an offer is how the referee changes their mind, so the words are kept.
    idea = runner.idea.text if runner.idea else runner.offer.words if runner.offer else ""
    hunting, others = record.rules.forward < 0, len(chase.waiting) > 1
    buttons = [*setting.offers] or [_offer(outcome, hunting) for outcome in _outcomes(setting, hunting)]
    buttons += [_attack(setting.target)] if setting.target else []
    return {
        "title": tr("A stunt for {name}", name=runner.name),
        "notes": [],
        "inputs": [*_inputs(runner, idea, setting), *(inputs(OfferSchema(), ["everyone"]) if others else ())],
        "buttons": stamped(buttons, who=runner.id, chase=record.id, round=chase.round),
    }


def _outcomes(setting: StuntSetting, hunting: bool) -> list[_Outcome]:
    helping = [_HELP] if setting.has_company else []
    if hunting:
        return [_GAIN, _HOLD_UP, _BRING_DOWN, *helping, *([_FOIL] if setting.pursuers else [])]
    removing = [] if not setting.pursuers else [_TAKE_OUT if setting.pursuers > 1 else _TAKE_OUT_THE_LAST]
    return [_GAIN, _HOLD_UP, *removing, *helping, _GET_AWAY]


def _offer(outcome: _Outcome, hunting: bool) -> Button:
    fields = {"name": tr(outcome.label), "dc": outcome.dc, "success": outcome.success}
    stunt: Stunt = StuntSchema().load(fields)
    at_stake = stakes(stunt, win=tr("they catch one" if hunting else "they get away"), hunting=hunting)
    return button(
        tr(outcome.label), "offer", note=tr("DC {dc}. {stakes}", dc=outcome.dc, stakes=at_stake), stunt=fields
    )


def _attack(target: Participant) -> Button:
    hint = tr(
        "DC {dc}. A hit on {foe}, or {paces}.",
        dc=_ATTACK["dc"],
        foe=target.name,
        paces=paces(_ATTACK["failure"]["paces"]),
    )
    if target.max_hp is None:
        hint += " " + tr("It has no hit points to lose until you give it some, in Change someone.")
    damage: Input = {"path": ["stunt", "success", "harm"], "kind": "text", "label": tr("Damage"), "hint": hint}
    return {**button(tr("Attack"), "offer", stunt={"name": tr("Attack"), **_ATTACK}), "inputs": [damage]}


def _inputs(runner: OfferRunner, idea: str, setting: StuntSetting) -> list[Input]:
    things = usable(runner.items)
    has_stacks = any(part.quantity > 1 for part in things.values())
    boxes: list[Input] = [
        {
            "path": ["stunt", "words"],
            "kind": "text",
            "label": tr("In their words"),
            "value": idea,
            "blank": tr("I spike the door"),
            "idea_of": runner.id,
        },
        _select("skills", tr("Skill")) | {"choices": [{"label": tr("None"), "value": None}, *_skill_choices(runner)]},
        _select(
            "dc", tr("DC"), (tr("As the button says"), "usual"), (tr("No roll"), None), *((str(dc), dc) for dc in _DCS)
        ),
        _select(
            "roll",
            tr_as("noun", "Roll"),
            (tr("One d20"), None),
            (tr("Advantage"), "advantage"),
            (tr("Disadvantage"), "disadvantage"),
        ),
        _select("item", tr("Uses up"), (tr("Nothing"), None), *((part.label, item) for item, part in things.items())),
        *(inputs(StuntSchema(), ["amount"], under="stunt") if has_stacks else ()),
        _select("way", tr("Leaves by"), *((name, way) for way, name in setting.ways.items())),
        *(inputs(StuntSchema(), ["free"], under="stunt") if setting.can_be_free else ()),
    ]
    return [box for box in boxes if box["kind"] != "choice" or len(box["choices"]) > 1]


def _skill_choices(runner: Participant) -> list[Choice]:
    """A sheet has a number for every skill, so those at which they beat the bare ability come first, best first."""
    own, abilities, saves, others = list[str](), list[str](), list[str](), list[str]()
    for name, bonus in sorted(runner.skills.items()):
        if name in SKILLS:
            abilities.append(name)
        elif name.endswith(" save") or name in _SAVES:
            saves.append(name)
        else:
            bare = runner.skills.get(_ABILITY_OF.get(name, ""))
            (own if bare is None or bonus > bare else others).append(name)
    own.sort(key=lambda name: -runner.skills[name])
    groups = {
        tr("{name}'s own skills", name=runner.name): own,
        tr("Abilities"): abilities,
        tr("Saves"): saves,
        tr("Other skills"): others,
    }
    return [
        {"label": f"{capitalised(skill_name(name))} {signed(runner.skills[name])}", "value": [name], "group": group}
        for group, names in groups.items()
        for name in names
    ]


def _select(field: str, label: str, *options: tuple[str, object]) -> Input:
    """The first option leaves each button's stunt as it is."""
    choices = [Choice(label=words, value=value) for words, value in options]
    first = choices[0]["value"] if choices else None
    return {"path": ["stunt", field], "kind": "choice", "label": label, "choices": choices, "value": first}
