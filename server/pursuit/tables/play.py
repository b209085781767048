"""Applies one command to a table's state. Nothing here is stored or sent."""

import secrets
from dataclasses import replace

from pursuit.protocol.commands import Order
from pursuit.protocol.hazards import load_hazards
from pursuit.protocol.participants import pursuer_from, runner_from
from pursuit.protocol.rulesets import RULESETS
from pursuit.rules.chase import Command, Event
from pursuit.rules.dice import Dice
from pursuit.rules.errors import Code, Refusal
from pursuit.rules.scene import Scene, TableState
from pursuit.tables.journal import Step
from pursuit.tables.shelf import HAZARDS, Shelf
from pursuit.views.tellers import tell


def play(state: TableState, order: Order, seq: int, shelf: Shelf) -> Step:
    scene = state.scene
    if order.action == "start":
        if scene and not scene.over:
            raise Refusal(Code.CHASE_RUNNING, "A chase is still running. End it before you start another.")
        dice, round_ = Dice({**order.details["setup"].get("dice", {}), **order.dice}), 1
        scene, events = _start(order, dice, seq, shelf)
    elif scene is None:
        raise Refusal(Code.NO_CHASE, "No chase is running. The referee can start one.")
    elif scene.over:
        raise Refusal(Code.CHASE_OVER, "This chase is over. The referee can start another.")
    else:
        dice, round_ = Dice(order.dice), scene.chase.round
        scene, events = _continue(scene, order, dice)
    told = [event | {"seq": seq} for event in tell(scene, events, round_)]
    return Step(seq, dice.used, told, replace(state, scene=scene))


def _start(order: Order, dice: Dice, seq: int, shelf: Shelf) -> tuple[Scene, list[Event]]:
    setup = order.details["setup"]
    options = dict(setup["options"])
    if isinstance(name := options.get("hazards"), str):
        options["hazards"] = load_hazards(shelf.get(HAZARDS, name))
    rules = RULESETS[setup["ruleset"]].rules(**options)
    runners = [runner_from(fields) for fields in setup["runners"]]
    chase, events = rules.start(runners, [pursuer_from(fields) for fields in setup["pursuers"]], dice)
    return Scene(id=secrets.token_hex(8), rules=rules, chase=chase, started=seq), events


def _continue(scene: Scene, order: Order, dice: Dice) -> tuple[Scene, list[Event]]:
    if order.action == "end":
        return replace(scene, ended=True), []
    chase, events = scene.rules.apply(scene.chase, Command(order.action, order.who, **order.details), dice)
    return replace(scene, chase=chase), events
