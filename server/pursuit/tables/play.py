"""Applies one command to a table's state. Nothing here is stored or sent."""

import secrets
from dataclasses import dataclass, replace

from pursuit.protocol import Json
from pursuit.protocol.commands import Order
from pursuit.protocol.fields import load
from pursuit.protocol.hazards import load_hazards
from pursuit.protocol.participants import ParticipantSchema, pursuer_from, runner_from
from pursuit.protocol.rulesets import RULESETS
from pursuit.protocol.setups import SetupSchema, with_preset
from pursuit.rules import rest, rulings
from pursuit.rules.chase import Command, Participant
from pursuit.rules.dice import Dice, Faces
from pursuit.rules.errors import Code, Refusal, quoted
from pursuit.rules.ruleset import AnyRuleset
from pursuit.rules.scene import Scene, TableState, losses_after
from pursuit.tables.journal import Step
from pursuit.tables.shelf import HAZARDS, PRESETS, Shelf
from pursuit.views import story
from pursuit.views.tellers import tell


@dataclass(frozen=True)
class Opening:
    """A setup, with everything that it names looked up."""

    id: str
    rules: AnyRuleset
    runners: list[Json]
    pursuers: list[Participant]
    dice: Faces


def opening_of(setup: object, shelf: Shelf) -> Opening:
    if isinstance(setup, dict) and isinstance(name := setup.get("preset"), str):
        setup = with_preset(setup, shelf.get(PRESETS, name))
    loaded = load(SetupSchema(), setup, "setup")
    options = loaded["options"]
    if isinstance(name := options.get("hazards"), str):
        options["hazards"] = load_hazards(shelf.get(HAZARDS, name))
    rules, pursuers = RULESETS[loaded["ruleset"]].rules(**options), list(map(pursuer_from, loaded["pursuers"]))
    return Opening(secrets.token_hex(8), rules, loaded["runners"], pursuers, loaded.get("dice", {}))


def reopening(scene: Scene, setup: Json) -> Opening:
    """The opening of a chase as it was, whatever has happened on the shelf since. `scene` is from its first step."""
    runners = [ParticipantSchema().load(fields) for fields in setup["runners"]]
    return Opening(scene.id, scene.rules, runners, list(scene.chase.pursuers), {})


def start(state: TableState, opening: Opening, faces: Faces, seq: int) -> Step:
    if state.running:
        raise Refusal(Code.CHASE_RUNNING, "A chase is still running. End it before you start another.")
    dice = Dice({**opening.dice, **faces})
    runners = [runner_from(fields, state.winded) for fields in opening.runners]
    chase, events = opening.rules.start(runners, opening.pursuers, dice)
    scene = Scene(id=opening.id, rules=opening.rules, chase=chase, started=seq)
    return _step(seq, dice, tell(scene, events, 1), _with_scene(replace(state, scene=None), scene))


def play(state: TableState, order: Order, seq: int, *, typed: bool = False) -> Step:
    """`typed` says that a player brought the dice, which the card then shows."""
    scene, dice = state.scene, Dice(order.dice)
    if order.action in rest.ACTIONS and not state.running:
        return _step(seq, dice, *_rest(state, order))
    if scene is None:
        raise Refusal(Code.NO_CHASE, "No chase is running. The referee can start one.")
    if scene.ended or (scene.over and order.action == "end"):
        raise Refusal(Code.CHASE_OVER, "This chase is over. The referee can start another, or undo its ending.")
    if order.action == "end":
        after, told = replace(scene, ended=True), tell(replace(scene, ended=True), [], scene.chase.round)
    else:
        chase, events = scene.rules.apply(scene.chase, _command(order, state), dice)
        losses = scene.losses if order.action in rulings.ACTIONS else losses_after(scene, chase)
        after = replace(scene, chase=chase, losses=losses)
        told = tell(after, events, scene.chase.round)
    return _step(seq, dice, [_marked(event, order.who) for event in told] if typed else told, _with_scene(state, after))


def _step(seq: int, dice: Dice, told: list[Json], state: TableState) -> Step:
    return Step(seq, dice.record(), [event | {"seq": seq} for event in told], state)


def _command(order: Order, state: TableState) -> Command:
    details = dict(order.details)
    if "runner" in details:
        details["runner"] = runner_from(details["runner"], state.winded)
    if "pursuer" in details:
        details["pursuer"] = pursuer_from(details["pursuer"])
    return Command(order.action, order.who, **details)


def _marked(event: Json, who: str | None) -> Json:
    if any(roll["name"] == f"run:{who}" for roll in event.get("rolls", ())):
        return event | {"typed": True, "text": f"(Typed) {event['text']}"}
    return event


def _with_scene(state: TableState, scene: Scene) -> TableState:
    # Only a change is remembered, so that a ruling on a finished chase does not cancel a rest taken since.
    before = {one.id: (one.stamina, one.constitution) for one in state.scene.chase.runners} if state.scene else {}
    tired = [one for one in scene.chase.runners if before.get(one.id) != (one.stamina, one.constitution)]
    return TableState(scene=scene, winded=rest.remember(state.winded, tired) if scene.rules.tiring else state.winded)


def _rest(state: TableState, order: Order) -> tuple[list[Json], TableState]:
    if order.who and order.who not in state.winded and not (state.scene and state.scene.chase.find(order.who)):
        raise Refusal(Code.UNKNOWN_PARTICIPANT, f"Nobody with the id {quoted(order.who)} is winded. Check the id.")
    results = [rest.recover(one, order.action) for one in state.winded.values() if order.who in (None, one.id)]
    winded = rest.remember(state.winded, [rested for rested, _ in results])
    return [story.recovered(event) for _, event in results], replace(state, winded=winded)
