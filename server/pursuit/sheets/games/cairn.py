"""Cairn."""

from pursuit.kit import sheets, tr
from pursuit.kit.sheets import Burden, GameReader, Kind, Load, Pool, Reading, Sheet, SheetItem

_HP = Pool("hp.value", "hp.max", masked=True)
_STRENGTH = Pool("abilities.STR.value", "abilities.STR.max")
_ABILITIES = {"strength": "STR", "dexterity": "DEX", "constitution": "STR"} | dict.fromkeys(
    ("intelligence", "wisdom", "charisma"), "WIL"
)


def _describe(sheet: Sheet, reading: Reading) -> None:
    reading.assume_speed(sheets.HUMAN_SPEED, tr("Cairn has no speeds, so it is a human's."))
    strength = _STRENGTH.level(sheet)
    if not strength and not _STRENGTH.ceiling(sheet):
        strength = None
    reading.assume("constitution", strength, tr("Cairn has no Constitution, so Strength stands in."))
    why = tr("There is no Poison save, so it has the odds of a Strength save.")
    reading.assume("save", None if strength is None else 21 - strength, why)
    reading.usual("grapple", tr("Cairn has no attack rolls"))
    scores = {name: sheet.number(f"abilities.{key}.value") for name, key in _ABILITIES.items()}
    bonuses = {name: score - 10 for name, score in scores.items() if score}
    reading.skills(bonuses, tr("Each score less 10, which keeps the odds of a save. Willpower stands for the mind."))
    hp, load = _HP.level(sheet), _load(sheet)
    reading.hit_points(hp, _HP.ceiling(sheet))
    full = sheet.type == "character" and sheets.weight_of(load.burdens) >= load.capacity
    if hp and (full or sheet.number(_HP.path) == 0):
        # At 0 hit points a runner starts down, and Cairn means only that they cannot defend themselves.
        reading.assume("hp", hp, tr("Cairn shows 0 HP under a full load or in a panic. These are the HP underneath."))


def _load(sheet: Sheet) -> Load:
    burdens = []
    fatigue = 0.0
    for item in sheet.items:
        quantity = item.amount("quantity", 1)
        size = quantity * (2 if item.get("bulky") else 0 if item.get("weightless") else 1)
        if item.name == "Fatigue":
            fatigue += size
        else:
            burdens.append(sheets.carried(item, size, quantity, _kind(item)))
    if a_slot := sheet.setting("use-gold-threshold", 0):
        gold = sheet.amount("gold")
        burdens.append(
            Burden(
                "gold", tr("Gold ×{held:,}", held=gold), gold // a_slot, Kind.TREASURE, purse=("gold",), quantity=gold
            )
        )
    source = tr("Inventory slots, less Fatigue, which cannot be dropped.") if fatigue else tr("Inventory slots.")
    return Load(_capacity(sheet) - fatigue, source, burdens)


def _kind(item: SheetItem) -> Kind:
    if item.type == "armor":
        return sheets.armour_kind(item, worn=item.get("equipped"))
    return Kind.ARMS if item.type == "weapon" else sheets.gear_kind(item)


def _capacity(sheet: Sheet) -> float:
    if sheet.type == "character":
        own = sheet.amount("slots") if sheet.switch("character-inventory-limit") else 0
    else:
        own = sheet.amount("slots.value")
    return sheet.fresh("slotsMax") or own or sheet.setting("max-equip-slots", 10)


READER = GameReader(
    title="Cairn",
    creatures=("character", "npc"),
    describe=_describe,
    load=_load,
    hp=_HP,
    after_hp=(_STRENGTH,),
    purse=("gold",),
    quantity="quantity",
    actor=("slots", "slotsMax", "abilities.DEX.value", "abilities.WIL.value"),
    item=("equipped", "bulky", "weightless"),
    settings=("max-equip-slots", "character-inventory-limit", "use-gold-threshold"),
    marks=(("abilities.WIL",),),
)
