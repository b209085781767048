"""Mörk Borg."""

import math

from pursuit.kit import sheets, tr, tr_later
from pursuit.kit.sheets import Burden, GameReader, Kind, Load, Pool, Reading, Rerolls, Sheet, SheetItem

_NORMAL_DR = 12
_BASE_CAPACITY = 8
_ENCUMBERED_PENALTY = 2
_AGILITY_PENALTIES: dict[float, int] = {2: 2, 3: 4}
"""By the armour's tier when whole."""
_ABILITIES = ("strength", "agility", "toughness", "presence")
_CARRIED = ("ammo", "armor", "container", "misc", "scroll", "shield", "weapon")


def _describe(sheet: Sheet, reading: Reading) -> None:
    reading.assume_speed(sheets.HUMAN_SPEED, tr("Mörk Borg has no speeds, so it is a human's."))
    reading.hit_points(sheet.number("hp.value"), sheet.number("hp.max"))
    strength, agility, toughness, presence = (sheet.number(f"abilities.{name}.value") for name in _ABILITIES)
    if sheet.type != "character" and not any((strength, agility, toughness, presence)):
        for name in ("constitution", "save", "grapple"):
            reading.usual(name, tr("Only the players roll in Mörk Borg, and this sheet has no abilities"))
        return
    reading.assume("constitution", None if toughness is None else 10 + 2 * toughness, tr("10 plus twice Toughness."))
    why = tr("There are no saves, so it is a Toughness test at DR {dr}.", dr=_NORMAL_DR)
    reading.assume("save", None if toughness is None else _NORMAL_DR - toughness, why)
    load = _load(sheet)
    encumbered = sheet.switch("trackCarryingCapacity", True) and sheets.weight_of(load.burdens) > load.capacity
    penalty = _ENCUMBERED_PENALTY if encumbered else 0
    worn = next((armour.amount("tier.max") for armour in sheet.having("armor") if armour.get("equipped")), 0)
    strength = None if strength is None else strength - penalty
    agility = None if agility is None else agility - penalty - _AGILITY_PENALTIES.get(worn, 0)
    reading.give("grapple", strength, tr("Strength, less 2 for being encumbered.") if encumbered else tr("Strength."))
    skills = {"strength": strength, "dexterity": agility, "constitution": toughness}
    skills |= dict.fromkeys(("intelligence", "wisdom", "charisma"), presence)
    reading.skills(skills, tr("Abilities, less what armour and load add to the DR. Presence stands for the mind."))


def _kind(item: SheetItem) -> Kind:
    if item.type == "armor":
        return sheets.armour_kind(item, worn=item.get("equipped"))
    return (
        sheets.gear_kind(item) if item.type == "misc" else Kind.ARMS if item.type in ("weapon", "shield") else Kind.GEAR
    )


def _burden(item: SheetItem) -> Burden:
    quantity = item.amount("quantity") or 1
    return sheets.carried(item, math.ceil(round(item.amount("carryWeight") * quantity, 6)), quantity, _kind(item))


def _load(sheet: Sheet) -> Load:
    if sheet.type != "character":
        return sheets.UNLADEN
    items = {item.id: item for item in sheet.having(*_CARRIED)}
    holders = {
        held: container
        for container in sheet.having("container")
        for held in container.entries("items")
        if isinstance(held, str) and held in items
    }
    # A container that weighs nothing is a donkey or a wagon.
    elsewhere = {item.id for item in items.values() if item.get("carried") is False}
    elsewhere |= {container.id for container in holders.values() if not container.amount("carryWeight")}
    borne = [_burden(item) for item in items.values() if holders.get(item.id, item).id not in elsewhere]
    # The system deletes a container's contents along with it, so one that holds anything is never dropped.
    full = {container.id for container in holders.values()}
    kept = sheets.weight_of(burden for burden in borne if burden.key in full)
    strength = sheet.number("abilities.strength.value")
    source = tr("Strength + 8 items, less the containers that are in use.") if kept else tr("Strength + 8 items.")
    burdens = [burden for burden in borne if burden.key not in full]
    return Load(_BASE_CAPACITY + (strength or 0) - kept, source, burdens, assumed=strength is None)


READER = GameReader(
    title="Mörk Borg",
    creatures=("character", "creature", "follower"),
    describe=_describe,
    load=_load,
    hp=Pool("hp.value", "hp.max"),
    rerolls=(Rerolls("omens.value", "omens.max", source=tr_later("Omens on the sheet.")),),
    loot="misc",
    quantity="quantity",
    actor=tuple(f"abilities.{name}.value" for name in _ABILITIES),
    item=("carryWeight", "carried", "equipped", "tier.max", "items"),
    settings=("trackCarryingCapacity",),
    marks=(("abilities.toughness", "abilities.presence"),),
)
