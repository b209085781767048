"""Fifth edition."""

import math
from dataclasses import replace

from pursuit.sheets.game import Game, Links, Pool
from pursuit.sheets.load import UNLADEN, Burden, Kind, Load, by_weight, carried, coins, count, weight_of
from pursuit.sheets.reading import Reading
from pursuit.sheets.sheet import Document, Sheet, Thing, as_number

_HUMAN = 30
_FEET_A_METRE = 10 / 3
_SAVE_DC = 15
_COINS = tuple(f"currency.{coin}" for coin in ("pp", "gp", "ep", "sp", "cp"))
_COINS_A_POUND = 50
_POUNDS = {"lb": 1, "tn": 2000, "kg": 2.5, "Mg": 2500}
_SIZES = {"tiny": 0.5, "lg": 2, "huge": 4, "grg": 8}
_CRAWL = 5
_KINDS = {
    "weapon": Kind.ARMS,
    "equipment": Kind.ARMS,
    "consumable": Kind.GEAR,
    "tool": Kind.GEAR,
    "loot": Kind.GEAR,
    "container": Kind.GEAR,
    "backpack": Kind.GEAR,
}


def _describe(sheet: Sheet, reading: Reading) -> None:
    _speed(sheet, reading)
    reading.give("constitution", sheet.number("abilities.con.value") or None, "Constitution on the sheet.")
    reading.hit_points(sheet.number("attributes.hp.value"), sheet.number("attributes.hp.max"))
    if temporary := sheet.amount("attributes.hp.temp"):
        source = f"Current hit points on the sheet, with {temporary:g} temporary."
        reading.give("hp", reading.fields["hp"] + temporary, source)
    save = sheet.number("abilities.con.save.value", "abilities.con.save")
    if save is None:
        save = _check(sheet, "con", "abilities.con.proficient")
    why = f"There is no Poison save, so it is a Constitution save at DC {_SAVE_DC}."
    reading.assume("save", None if save is None else _SAVE_DC - save, why)
    athletics = sheet.number("skills.ath.total")
    if athletics is None:
        athletics = _check(sheet, "str", "skills.ath.value")
    reading.give("grapple", athletics, "Athletics, which this game grapples with.")


def _check(sheet: Sheet, ability: str, training: str) -> float | None:
    score = sheet.number(f"abilities.{ability}.value")
    level = sum(one.amount("levels") for one in sheet.having("class")) or sheet.amount("details.cr")
    proficiency = (max(1, level) + 7) // 4
    return (score - 10) // 2 + math.floor(proficiency * sheet.amount(training)) if score else None


def _feet(document: Document, movement: str, rate: float | None) -> float | None:
    return rate * _FEET_A_METRE if rate and document.word(f"{movement}.units") == "m" else rate


def _speed(sheet: Sheet, reading: Reading) -> None:
    base = _feet(sheet, "attributes.movement", as_number(sheet.stored("attributes.movement.walk")))
    if base is None:
        base = next((_feet(race, "movement", race.number("movement.walk")) for race in sheet.having("race")), None)
    lost = _slowed_by(sheet, reading)
    speed = _feet(sheet, "attributes.movement", sheet.fresh("attributes.movement.walk"))
    if speed is not None:
        unladen = base if lost is None else speed + lost
    elif base is not None:
        speed, unladen = min(base, _CRAWL) if lost is None else max(0, base - lost), base
    else:
        unladen = None
    reading.speed(speed, _HUMAN, "Walking speed, after any encumbrance.", unladen=unladen)


def _slowed_by(sheet: Sheet, reading: Reading) -> int | None:
    """The feet that their load costs, or None if it has them at a crawl."""
    if sheet.type != "character":
        return 0
    rule = reading.scheme(sheet, "encumbrance", ("none", "normal", "variant"), "none")
    share = weight_of(_burdens(sheet)) / _most_pounds(sheet)
    if rule != "none" and share > 1:
        return None
    return 10 * ((share > 1 / 3) + (share > 2 / 3)) if rule == "variant" else 0


def _most_pounds(sheet: Sheet) -> float:
    if (live := sheet.amount("attributes.encumbrance.max")) and sheet.live:
        return live * (_POUNDS["kg"] if sheet.switch("metricWeightUnits") else 1)
    return 15 * (sheet.amount("abilities.str.value") or 10) * _SIZES.get(sheet.word("traits.size"), 1)


def _coin_pounds(sheet: Sheet, holder: Document) -> float:
    return count(holder, _COINS) / _COINS_A_POUND if sheet.switch("currencyWeight", True) else 0


def _is_magic_bag(thing: Thing) -> bool:
    properties = thing.stored("properties")
    return isinstance(properties, list) and "weightlessContents" in properties


def _outermost_magic_bag(thing: Thing, things: dict[str, Thing]) -> str | None:
    bag, seen = None, {thing.id}
    while (outer := things.get(thing.word("container"))) and outer.id not in seen:
        bag, thing = outer.id if _is_magic_bag(outer) else bag, outer
        seen.add(outer.id)
    return bag


def _burdens(sheet: Sheet) -> list[Burden]:
    things = {thing.id: thing for thing in sheet.having(*_KINDS)}
    bags = {thing.id: _outermost_magic_bag(thing, things) for thing in things.values()}
    burdens = []
    for thing in things.values():
        if bags[thing.id]:
            continue
        quantity = thing.amount("quantity", 1)
        each = (thing.amount("weight.value") or thing.amount("weight")) * _POUNDS.get(thing.word("weight.units"), 1)
        if _is_magic_bag(thing):
            # What it holds weighs nothing only while it is inside, so it all goes together.
            inside = [held for held, bag in bags.items() if bag == thing.id]
            burdens.append(replace(carried(thing, each), things=(thing.id, *inside)))
        else:
            burdens.append(carried(thing, each * quantity + _coin_pounds(sheet, thing), quantity, _KINDS[thing.type]))
    return [*burdens, coins(sheet, _COINS, _coin_pounds(sheet, sheet))]


def _load(sheet: Sheet) -> Load:
    return by_weight(_burdens(sheet), _most_pounds(sheet), "lb") if sheet.type == "character" else UNLADEN


GAME = Game(
    describe=_describe,
    load=_load,
    before_hp=(Pool("attributes.hp.temp"),),
    hp=Pool("attributes.hp.value", "attributes.hp.effectiveMax"),
    purse=_COINS,
    links=Links("container", loose=None),
    actor=(
        *("abilities.con.value", "abilities.con.save.value", "abilities.con.save", "abilities.con.proficient"),
        *("abilities.str.value", "skills.ath.total", "skills.ath.value", "details.cr", "traits.size"),
        *("attributes.hp.max", "attributes.movement.units", "attributes.encumbrance.max"),
    ),
    stored=("attributes.movement.walk",),
    item=("quantity", "weight", "currency", "levels", "movement.walk", "movement.units"),
    # The live value is a Set, which JSON cannot carry.
    stored_item=("properties",),
    settings=("encumbrance", "currencyWeight", "metricWeightUnits"),
    marks=(("attributes.hp", "attributes.movement", "currency"),),
)
