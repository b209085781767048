"""Turn and fight: the referee's `engage` takes some of either side, or everyone, out of the chase and into a combat."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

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
    many,
    not_among,
    replace,
    text,
    tr,
    tr_as,
    tr_later,
)
from pursuit.kit.hazards import Damage
from pursuit.kit.places import Place
from pursuit.rulesets.route.dragging import RouteChaseT, put
from pursuit.rulesets.route.events import TurnedToFight
from pursuit.rulesets.route.state import Foe, RouteChase, RouteRunner, by_place

ENGAGED = "engaged"
_MAX_FIGHTERS = 150


class FightSchema(Schema):
    fighters = many(
        text(),
        _MAX_FIGHTERS,
        least=1,
        too_few=tr_later("Tick who stops to fight."),
        metadata={"description": "Ids. With none, everyone fights."},
    )


FIGHT = Action(arguments=FightSchema, summary=tr_later("turn and fight"))


def could_fight(chase: RouteChase) -> list[RouteRunner | Foe]:
    """The players who are in the chase, and then the creatures that are with any of them."""
    places = by_place(chase.active)
    foes = [foe for foe in chase.pursuers if foe.status in ("chasing", "holding", "running") and foe.place in places]
    return [*chase.active, *(foe for foe in foes if not foe.sweeps)]


def fights(chase: RouteChase) -> list[list[RouteRunner | Foe]]:
    """Those in each place where someone has turned. The first is whom the rest come to: the quarry, or the hindmost.

    The fallen and the caught are in it once nobody there can still run off with them.
    """
    groups: list[list[RouteRunner | Foe]] = []
    for place, turned in by_place([one for one in chase.runners if one.status == ENGAGED]).items():
        helpless = [one for one in chase.runners if one.place == place and one.status in ("down", "caught")]
        left = helpless if chase.over or place not in by_place(chase.active) else []
        players, foes = [*sorted(turned, key=lambda one: one.gap), *left], chase.foes_in(place, ENGAGED)
        groups.append([*players, *foes] if chase.players_flee else [*foes, *players])
    return groups


def fight_buttons(chase: RouteChase, places: Mapping[str, Place]) -> list[Button]:
    """The referee's: one for everyone, and a form for choosing."""
    able, split = could_fight(chase), len(by_place(chase.active)) > 1
    namesakes, seen = Counter(one.name for one in chase.pursuers if not one.hidden), Counter[str]()
    names = {one.id: one.name for one in chase.runners}
    for foe in (one for one in chase.pursuers if not one.hidden):
        seen[foe.name] += 1
        names[foe.id] = f"{foe.name} {seen[foe.name]}" if namesakes[foe.name] > 1 else foe.name
    box: Input = {
        "path": ["fighters"],
        "kind": "many",
        "label": tr("Who stops to fight"),
        "choices": [{"value": one.id, "label": names[one.id] + f" ({places[one.place].name})" * split} for one in able],
    }
    label = tr_as("button", "Turn and fight")
    some: Button = {**button(tr("Only some"), "engage", fighters=[]), "inputs": [box], "submit": label}
    hint = tr("They leave the chase. In Foundry, their tokens go into a combat.")
    return [{**each, "group": label} for each in (button(tr("Everyone"), "engage", hint=hint), some)]


def turn_and_fight(
    chase: RouteChaseT, command: Command, play: Play, land_blows: Callable[[RouteChaseT, Play], RouteChaseT]
) -> RouteChaseT:
    """This round's blows land first, and may leave nobody to fight. The caller then mends, as after any ruling."""
    able = {one.id: one for one in could_fight(chase)}
    chosen: Sequence[str] = command.arguments.get("fighters", list(able))
    if absent := [who for who in chosen if who not in able]:
        fault = not_among(absent[0], able, "fighters")
        raise Refusal(Code.NOT_ALLOWED, tr("One of those cannot turn and fight just now. Choose again."), fault)
    if not (places := by_place([one for one in chase.runners if one.id in chosen])):
        raise Refusal(Code.NOT_ALLOWED, tr("A fight needs one of the party. Choose who turns to fight."))
    if astray := [able[who].name for who in chosen if able[who].place not in places]:
        reason = tr("{name} is not with anyone who turns. Choose one of the party there too.", name=astray[0])
        raise Refusal(Code.NOT_ALLOWED, reason)
    chase = land_blows(chase, play)
    chase = replace(chase, runners=tuple(map(_without_blows, chase.runners)))
    if all(foe.hidden or foe.status in ("gone", "caught", "escaped") for foe in chase.pursuers):
        return chase
    runners = [replace(one, status=ENGAGED, way=None) for one in chase.runners if one.id in chosen]
    foes = [replace(one, status=ENGAGED) for one in _opponents(chase, runners, chosen)]
    play.emit(TurnedToFight(runners, foes))
    for runner in runners:
        chase = put(chase, runner, play)
    return chase.with_foes(foes)


def _opponents(chase: RouteChase, turning: Sequence[RouteRunner], chosen: Sequence[str]) -> list[Foe]:
    """The chosen, and any holder. Where no pursuer is chosen, one stops, or all do if nobody there runs on."""
    standing = [one for one in could_fight(chase) if isinstance(one, Foe)]
    ids = {*chosen, *(one.holder for one in turning)}
    for place in by_place(turning) if chase.players_flee else ():
        there = sorted(chase.nearest_foes(place), key=lambda foe: foe.status == "holding")
        if all(one.id in ids for one in by_place(chase.active)[place]) and not any(foe.id in chosen for foe in there):
            ids |= {foe.id for foe in there}
        elif not any(foe.id in ids for foe in there):
            ids |= {foe.id for foe in there[:1]}
    return [foe for foe in standing if foe.id in ids]


def _without_blows(runner: RouteRunner) -> RouteRunner:
    """Return them with nothing earned against the other side, which would fall a second time as the round ends."""
    earned, freely = (
        effects and replace(effects, harm=Damage(), remove=0, win=False)
        for effects in (runner.earned, runner.earned_freely)
    )
    return replace(runner, earned=earned, earned_freely=freely)
