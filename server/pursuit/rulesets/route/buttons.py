"""A player's buttons on a route or in a hunt. One marked `rare` is folded away."""

from collections.abc import Iterator
from typing import Any

from pursuit.kit import Button, Item, button, tr, tr_as, tr_later, tr_n
from pursuit.kit.checks import MAX_GAP, need, need_in_brief, stakes
from pursuit.kit.edges import boost_buttons
from pursuit.kit.gear import drop_picker, item_names, suggested_drop
from pursuit.kit.places import Way
from pursuit.kit.words import capitalised, paces, skill_name
from pursuit.rulesets.route.state import RouteChase, RouteRunner
from pursuit.rulesets.route.ways import WayRules

_BARGAINS = tr_later(
    {
        "nothing": ("There is nothing left to pay with.", "Reroll, or fall back."),
        "push": ("Push ({stamina} stamina), or fall back.", "Reroll, push ({stamina} stamina), or fall back."),
        "push or items": (
            "Push ({stamina} stamina), drop {items}, or fall back.",
            "Reroll, push ({stamina} stamina), drop {items}, or fall back.",
        ),
        "items": ("Drop {items}, or fall back.", "Reroll, drop {items}, or fall back."),
        "items and push": (
            "Drop {items} and push the last {rest}, or fall back.",
            "Reroll, drop {items} and push the last {rest}, or fall back.",
        ),
        "slots": ("Drop {slots} of gear, or fall back.", "Reroll, drop {slots} of gear, or fall back."),
        "slots and push": (
            "Drop {slots} of gear and push, or fall back.",
            "Reroll, drop {slots} of gear and push, or fall back.",
        ),
    }
)
"""By what could pay for a shortfall: the choices without a reroll, and with one."""


def buttons(rules: WayRules[Any], chase: RouteChase, runner: RouteRunner, action: str) -> Iterator[Button]:
    """The buttons for an action that routes and hunts share, and that the rules allow."""
    match action:
        case "take":
            yield from (_way_button(rules, chase, runner, way) for way in rules.ways(chase, runner))
        case "stay":
            loss = rules.staying_costs(chase, runner)
            note = tr("{paces}, and no stamina spent.", paces=paces(-loss)) if loss else tr("No cost.")
            note = tr("They will reach you.") if loss == MAX_GAP else note
            stay = button(tr("Stay here" if rules.forward > 0 else "Catch your breath"), action, note=note)
            yield rare(stay) if rules.ways(chase, runner) else stay
        case "push":
            cost = tr("Spend {cost} of your {stamina} stamina.", cost=runner.shortfall, stamina=runner.stamina)
            gain = _outcome(rules, chase, runner, passed=True)
            yield button(tr_as("button", "Push"), action, note=f"{cost} {gain}")
        case "drop" if runner.shortfall:
            if items := _enough(chase, runner):
                note = _outcome(rules, chase, runner, passed=True)
                if rest := max(0, runner.shortfall - sum(item.slots for item in items)):
                    note = tr("Then push the last {rest}.", rest=rest)
                label = tr("Drop {items}", items=item_names(items))
                yield button(label, action, note=note, items=[item.id for item in items])
            yield rare(picker(chase, runner)) if items else picker(chase, runner)
        case "boost":
            yield from boost_buttons(runner.boost, rolled=runner.has_rolled)
        case "reroll":
            needed = tr("You need {face}.", face=runner.face + runner.shortfall)
            left = tr_n("You have {n} reroll.", "You have {n} rerolls.", runner.rerolls)
            hint = tr("The new roll stands, for better or worse.")
            yield button(tr_as("button", "Reroll"), action, note=f"{needed} {left}", hint=hint)
        case "accept":
            yield button(tr_as("button", "Fall back"), action, note=_outcome(rules, chase, runner, passed=False))


def bargain(chase: RouteChase, runner: RouteRunner) -> str:
    """As in `3 short. Push (3 stamina), drop Sack of gold, or fall back.`"""
    short, items = runner.shortfall, _enough(chase, runner)
    rest, beyond_stamina = short - sum(item.slots for item in items), short - runner.stamina
    if beyond_stamina <= 0:
        means = "push or items" if items else "push"
    elif items:
        means = "items and push" if rest > 0 else "items"
    elif beyond_stamina <= chase.load(runner):
        means = "slots and push" if runner.stamina else "slots"
    else:
        means = "nothing"
    choices = _BARGAINS[means][bool(runner.rerolls and runner.face)]
    slots = tr_n("{n} slot", "{n} slots", beyond_stamina)
    choices = tr(choices, stamina=short, items=item_names(items), rest=rest, slots=slots)
    return f"{tr('{short} short.', short=short)} {choices}"


def picker(chase: RouteChase, runner: RouteRunner) -> Button:
    """The form for choosing what to drop."""
    label = tr("Choose what to drop" if runner.shortfall else "Drop something")
    drawn = drop_picker(label, chase.gear(runner), tr("Slots dropped"), runner.shortfall)
    return drawn if runner.shortfall else rare(drawn)


def rare(drawn: Button) -> Button:
    return {**drawn, "rare": True}


def _way_button(rules: WayRules[Any], chase: RouteChase, runner: RouteRunner, way: Way) -> Button:
    terms = rules.bonus(chase, runner, way), rules.difficulty, runner.boost
    sentences = [need(way, runner, *terms), _stakes(rules, chase, runner, way)]
    if _parts_from_the_rest(rules, chase, runner, way):
        sentences.append(tr("Parts from the other ways."))
    drawn = button(way.name, "take", note=" ".join(sentences), way=way.id)
    return {**drawn, "need": need_in_brief(way, *terms), "skill": capitalised(skill_name(way.skill_of(runner) or ""))}


def _parts_from_the_rest(rules: WayRules[Any], chase: RouteChase, runner: RouteRunner, way: Way) -> bool:
    """Whether no more than half of the open ways lead where this one does."""
    place = rules.place_of(runner)
    exits = [rules.map.exit(place, other) for other in rules.ways(chase, runner)]
    return 2 * exits.count(rules.map.exit(place, way)) <= len(exits)


def _outcome(rules: WayRules[Any], chase: RouteChase, runner: RouteRunner, *, passed: bool) -> str:
    """What settling the bargain one way or the other brings."""
    way = rules.place_of(runner).way(runner.way)
    assert way
    certain = Way(id=way.id, name=way.name, dc=None, success=way.success if passed else way.failure)
    return _stakes(rules, chase, runner, certain)


def _stakes(rules: WayRules[Any], chase: RouteChase, runner: RouteRunner, way: Way) -> str:
    return stakes(way, free_paces=rules.free_paces(chase, runner), hunting=rules.forward < 0)


def _enough(chase: RouteChase, runner: RouteRunner) -> list[Item]:
    """Gear that covers the shortfall or, failing that, the part of it that stamina cannot."""
    items = chase.gear(runner)
    beyond_stamina = runner.shortfall - runner.stamina
    return suggested_drop(items, runner.shortfall) or (
        suggested_drop(items, beyond_stamina) if beyond_stamina > 0 else []
    )
