"""A player's buttons on a route or in a hunt. One marked `rare` is folded away."""

from collections.abc import Iterator
from typing import Any

from pursuit.kit import Button, Item, button
from pursuit.kit.checks import MAX_GAP, need, need_in_brief, stakes
from pursuit.kit.edges import boost_buttons
from pursuit.kit.gear import drop_picker, item_names, suggested_drop
from pursuit.kit.places import Way
from pursuit.kit.words import count, paces
from pursuit.rulesets.route.state import RouteChase, RouteRunner
from pursuit.rulesets.route.ways import WayRules


def buttons(rules: WayRules[Any], chase: RouteChase, runner: RouteRunner, action: str) -> Iterator[Button]:
    """The buttons for an action that routes and hunts share, and that the rules allow."""
    match action:
        case "take":
            yield from (_way_button(rules, chase, runner, way) for way in rules.ways(chase, runner))
        case "stay":
            loss = rules.staying_costs(chase, runner)
            note = f"{paces(-loss)}, and no stamina spent." if loss else "No cost."
            note = "They will reach you." if loss == MAX_GAP else note
            stay = button("Stay here" if rules.forward > 0 else "Catch your breath", action, note=note)
            yield rare(stay) if rules.ways(chase, runner) else stay
        case "push":
            gain = _outcome(rules, chase, runner, passed=True)
            yield button("Push", action, note=f"Spend {runner.shortfall} of your {runner.stamina} stamina. {gain}")
        case "drop" if runner.shortfall:
            if items := _enough(chase, runner):
                note = _outcome(rules, chase, runner, passed=True)
                if rest := max(0, runner.shortfall - sum(item.slots for item in items)):
                    note = f"Then push the last {rest}."
                yield button(f"Drop {item_names(items)}", action, note=note, items=[item.id for item in items])
            yield rare(picker(chase, runner)) if items else picker(chase, runner)
        case "boost":
            yield from boost_buttons(runner.boost, rolled=runner.has_rolled)
        case "reroll":
            note = f"You need {runner.face + runner.shortfall}. You have {count(runner.rerolls, 'reroll')}."
            yield button("Reroll", action, note=note, hint="The new roll stands, for better or worse.")
        case "accept":
            yield button("Fall back", action, note=_outcome(rules, chase, runner, passed=False))


def bargain(chase: RouteChase, runner: RouteRunner) -> str:
    """As in `3 short. Push (3 stamina), drop Sack of gold, or fall back.`"""
    items, choices = _enough(chase, runner), []
    if runner.stamina >= runner.shortfall:
        choices.append(f"push ({runner.shortfall} stamina)")
    if items:
        rest = runner.shortfall - sum(item.slots for item in items)
        choices.append(f"drop {item_names(items)}" + (f" and push the last {rest}" if rest > 0 else ""))
    elif not choices and runner.shortfall <= runner.stamina + chase.load(runner):
        slots = count(runner.shortfall - runner.stamina, "slot")
        choices.append(f"drop {slots} of gear and push" if runner.stamina else f"drop {slots} of gear")
    choices[:0] = ["reroll"] if runner.rerolls and runner.face else []
    question = ", ".join([*choices, "or fall back"]) if choices else "there is nothing left to pay with"
    return f"{runner.shortfall} short. {question[0].upper()}{question[1:]}."


def picker(chase: RouteChase, runner: RouteRunner) -> Button:
    """The form for choosing what to drop."""
    label = "Choose what to drop" if runner.shortfall else "Drop something"
    drawn = drop_picker(label, chase.gear(runner), "Slots dropped", runner.shortfall)
    return drawn if runner.shortfall else rare(drawn)


def rare(drawn: Button) -> Button:
    return {**drawn, "rare": True}


def _way_button(rules: WayRules[Any], chase: RouteChase, runner: RouteRunner, way: Way) -> Button:
    terms = rules.bonus(chase, runner, way), rules.difficulty, runner.boost
    sentences = [need(way, runner, *terms), _stakes(rules, chase, runner, way)]
    if _parts_from_the_rest(rules, chase, runner, way):
        sentences.append("Parts from the other ways.")
    drawn = button(way.name, "take", note=" ".join(sentences), way=way.id)
    return {**drawn, "need": need_in_brief(way, *terms), "skill": (way.skill_of(runner) or "").capitalize()}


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
    hunting = rules.forward < 0
    win = "you catch your quarry" if hunting else "you get away"
    return stakes(way, free_paces=rules.free_paces(chase, runner), win=win, hunting=hunting)


def _enough(chase: RouteChase, runner: RouteRunner) -> list[Item]:
    """Gear that covers the shortfall or, failing that, the part of it that stamina cannot."""
    items = chase.gear(runner)
    beyond_stamina = runner.shortfall - runner.stamina
    return suggested_drop(items, runner.shortfall) or (
        suggested_drop(items, beyond_stamina) if beyond_stamina > 0 else []
    )
