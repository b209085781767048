"""Shadowdark, versions 3 and 4 of its system."""

import math

from pursuit.kit import sheets, tr, tr_later
from pursuit.kit.sheets import GameReader, Kind, Load, Pool, Reading, Rerolls, Sheet, SheetItem

_COINS = ("coins.gp", "coins.sp", "coins.cp")
_COINS_A_SLOT = 100
_GEMS_A_SLOT = 10
_LEAST_SLOTS = 10
_NORMAL_DC = 12
_GEAR = ("Armor", "Basic", "Potion", "Scroll", "Wand", "Weapon")
_MOVES = {
    "none": (tr_later("Its move is none, where near is {speed}."), 0),
    "close": (tr_later("Its move is close, where near is {speed}."), 20),
    "near": (tr_later("Its move is near, where near is {speed}."), 120),
    "doubleNear": (tr_later("Its move is double near, where near is {speed}."), 240),
    "tripleNear": (tr_later("Its move is triple near, where near is {speed}."), 360),
}
_FAR = 480
_PULP_MODE = "usePulpMode"


def _score(sheet: Sheet, ability: str) -> float | None:
    """Version 3 splits a score in two."""
    base = sheet.number(f"abilities.{ability}.base")
    return (
        sheet.number(f"abilities.{ability}.value") or (base and base + sheet.plus(f"abilities.{ability}.bonus")) or None
    )


def _modifier(sheet: Sheet, ability: str) -> float | None:
    score = _score(sheet, ability)
    return min(max((score - 10) // 2, -4), 4) if score else sheet.number(f"abilities.{ability}.mod")


def _describe(sheet: Sheet, reading: Reading) -> None:
    con = _modifier(sheet, "con")
    if sheet.type == "Player":
        reading.assume_speed(sheets.HUMAN_SPEED, tr("Every character moves near, whatever they carry."))
        reading.give("constitution", _score(sheet, "con"), tr("Constitution on the sheet."))
        _melee(sheet, reading)
    else:
        _move(sheet, reading)
        reading.assume(
            "constitution", None if con is None else 10 + 2 * con, tr("10 plus twice the Constitution modifier.")
        )
        attacks = [attack.plus("bonuses.attackBonus") for attack in sheet.having("NPC Attack")]
        reading.give("grapple", max(attacks, default=_modifier(sheet, "str")), tr("The best attack, or else Strength."))
    reading.hit_points(sheet.number("attributes.hp.value"), sheet.number("attributes.hp.max"))
    why = tr("There are no saves, so it is a Constitution check at DC {dc}.", dc=_NORMAL_DC)
    checks = {name: _check(sheet, key) for key, name in sheets.ABILITIES.items()}
    reading.assume("save", None if checks["constitution"] is None else _NORMAL_DC - checks["constitution"], why)
    reading.skills(checks, tr("Ability modifiers, with what talents add to checks."))


def _check(sheet: Sheet, ability: str) -> float | None:
    modifier = _modifier(sheet, ability)
    talents = sheet.plus(f"roll.stat.bonus.{ability}") + sheet.plus("roll.stat.bonus.all")
    return None if modifier is None else modifier + talents


def _melee(sheet: Sheet, reading: Reading) -> None:
    strength = _modifier(sheet, "str")
    talents = sheet.number("roll.melee.bonus.all", "bonuses.meleeAttackBonus") or 0
    source = (
        tr("The Strength modifier, and {bonus:+g} from talents.", bonus=talents)
        if talents
        else tr("The Strength modifier.")
    )
    reading.give("grapple", None if strength is None else strength + talents, source)


def _move(sheet: Sheet, reading: Reading) -> None:
    move = sheet.word("move")
    if move in _MOVES:
        words, speed = _MOVES[move]
        reading.speed(speed, sheets.HUMAN_SPEED, tr(words, speed=sheets.HUMAN_SPEED))
        if how := sheet.word("moveNote").strip():
            reading.note(tr("Its speed is for this way of moving: {remark}.", remark=how))
    elif move == "far":
        reading.assume_speed(_FAR, tr("Far is no set distance, so it is four times near."))
    else:
        reading.assume_speed(sheets.HUMAN_SPEED, tr("Its move is not a distance, so it is near."))


def _load(sheet: Sheet) -> Load:
    if sheet.type != "Player":
        return sheets.UNLADEN
    burdens = []
    named = set()
    for item in sheet.having(*_GEAR):
        if item.get("stashed"):
            continue
        quantity = item.amount("quantity", 1)
        free = 0 if item.name in named else item.amount("slots.free_carry")
        named.add(item.name)
        stacks = math.ceil(quantity / (item.amount("slots.per_slot") or 1))
        burdens.append(
            sheets.carried(item, max(0, stacks - free) * item.amount("slots.slots_used", 1), quantity, _kind(item))
        )
    gems = [sheets.carried(gem, 0, kind=Kind.TREASURE) for gem in sheet.having("Gem") if not gem.get("stashed")]
    burdens.append(sheets.bundle("gems", tr("Gems"), gems, math.ceil(len(gems) / _GEMS_A_SLOT), Kind.TREASURE))
    burdens.append(sheets.coins(sheet, _COINS, max(0, math.ceil(sheet.total(_COINS) / _COINS_A_SLOT) - 1)))
    return Load(_capacity(sheet), tr("Gear slots: Strength or 10, and talents such as Hauler."), burdens)


def _kind(item: SheetItem) -> Kind:
    if item.type == "Armor":
        return sheets.armour_kind(item, worn=item.get("equipped"))
    if item.type != "Basic":
        return Kind.ARMS if item.type == "Weapon" else Kind.GEAR
    return Kind.TREASURE if item.get("treasure") else sheets.gear_kind(item)


def _capacity(sheet: Sheet) -> float:
    # Only version 4 works its slots out in place. It is the one with no `base` to its scores.
    if sheet.number("abilities.str.base") is None and (live := sheet.fresh("slots")):
        return live
    hauler = sheet.get("bonuses.hauler") or any(talent.name == "Hauler" for talent in sheet.having("Talent"))
    hauled = max(0, _modifier(sheet, "con") or 0) if hauler else 0
    # In an export from version 4, Hauler is one of the effects that have added to `slots`.
    effects = 0 if sheet.live else sheet.plus("slots") - _LEAST_SLOTS
    return max(_LEAST_SLOTS, _score(sheet, "str") or 0) + (effects or hauled) + sheet.plus("bonuses.gearSlots")


def _variable(sheet: Sheet, name: str) -> float | None:
    ability = name.removeprefix("abilities.").removesuffix(".mod")
    return _modifier(sheet, ability) if ability in sheets.ABILITIES else sheet.number(name)


def _suppresses(item: SheetItem) -> bool:
    unequipped = item.type in ("Armor", "Weapon") and item.get("equipped") is False
    return unequipped or bool(item.get("stashed")) or item.get("identification.identified") is False


READER = GameReader(
    title="Shadowdark",
    creatures=("Player", "NPC"),
    describe=_describe,
    load=_load,
    effects=sheets.EffectRules(
        base=lambda _: {"slots": _LEAST_SLOTS},
        variable=_variable,
        suppresses=_suppresses,
        uncounted=("system.roll.stat.advantage.*",),
        conditions=("flags.shadowdark.situational",),
    ),
    hp=Pool("attributes.hp.value", "attributes.hp.max"),
    rerolls=(
        Rerolls(
            "luck.remaining", source=tr_later("Luck tokens, in pulp mode."), when=lambda sheet: sheet.switch(_PULP_MODE)
        ),
        Rerolls("luck.available", source=tr_later("The luck token on the sheet.")),
    ),
    purse=_COINS,
    loot="Basic",
    lit="light.active",
    quantity="quantity",
    actor=(
        *(f"abilities.{ability}.{part}" for ability in sheets.ABILITIES for part in ("value", "base", "bonus", "mod")),
        *(f"roll.stat.bonus.{ability}" for ability in (*sheets.ABILITIES, "all")),
        *("move", "moveNote"),
        *("slots", "roll.melee.bonus.all", "bonuses.meleeAttackBonus", "bonuses.hauler", "bonuses.gearSlots"),
    ),
    item=(
        *("stashed", "equipped", "treasure"),
        *("slots.per_slot", "slots.slots_used", "slots.free_carry", "bonuses.attackBonus"),
    ),
    settings=(_PULP_MODE,),
    marks=(("attributes.hp", "luck"), ("attributes.hp", "move"), ("attributes.hp", "coins")),
)
