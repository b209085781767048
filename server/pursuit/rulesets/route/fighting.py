"""Turn and fight: the referee's `engage` takes some of either side, or everyone, out of the chase and into a combat."""

from collections.abc import Sequence

from pursuit.kit import (
    Action,
    Button,
    Code,
    Command,
    Input,
    Play,
    Refusal,
    Schema,
    button,
    labelled,
    many,
    quoted,
    replace,
    text,
)
from pursuit.rulesets.route.dragging import RouteChaseT, put
from pursuit.rulesets.route.events import TurnedToFight
from pursuit.rulesets.route.state import Foe, RouteChase, RouteRunner

ENGAGED = "engaged"
_MAX_FIGHTERS = 150


class FightSchema(Schema):
    fighters = many(
        text(), _MAX_FIGHTERS, least=1, metadata=labelled("The choice of fighters", "Ids. With none, everyone fights.")
    )


FIGHT = Action(arguments=FightSchema, summary="turn and fight")


def could_fight(chase: RouteChase) -> list[RouteRunner | Foe]:
    """The players who are in the chase, and then the creatures that are in sight and still in it."""
    foes = [foe for foe in chase.pursuers if foe.status in ("chasing", "holding", "running") and not foe.sweeps]
    return [*chase.active, *foes]


def fight_buttons(chase: RouteChase) -> list[Button]:
    """The referee's: one for everyone, and a form for choosing."""
    box: Input = {
        "path": ["fighters"],
        "kind": "many",
        "label": "Who stops to fight",
        "choices": [{"value": one.id, "label": one.name} for one in could_fight(chase)],
    }
    some: Button = {**button("Only some", "engage", fighters=[]), "inputs": [box], "submit": "Turn and fight"}
    hint = "They leave the chase. In Foundry, their tokens go into a combat."
    return [{**each, "group": "Turn and fight"} for each in (button("Everyone", "engage", hint=hint), some)]


def turn_and_fight(chase: RouteChaseT, command: Command, play: Play) -> RouteChaseT:
    """The caller mends what that leaves, as after any ruling."""
    able = {one.id: one for one in could_fight(chase)}
    chosen: Sequence[str] = command.arguments.get("fighters", list(able))
    if absent := [who for who in chosen if who not in able]:
        raise Refusal(Code.NOT_ALLOWED, f"{quoted(absent[0])} cannot turn and fight. Use any of: {', '.join(able)}.")
    runners = [replace(one, status=ENGAGED, way=None) for one in chase.runners if one.id in chosen]
    foes = [replace(one, status=ENGAGED) for one in chase.pursuers if one.id in chosen]
    if not runners:
        raise Refusal(Code.NOT_ALLOWED, "A fight needs one of the party. Choose who turns to fight.")
    play.emit(TurnedToFight(runners, foes))
    for runner in runners:
        chase = put(chase, runner, play)
    return chase.with_foes(foes)
