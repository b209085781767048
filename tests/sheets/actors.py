"""Small actors for each game system, and just enough of Foundry to send them."""

import json
from copy import deepcopy

from pursuit import sheets
from pursuit.kit.fields import load
from pursuit.kit.sheets import dig
from pursuit.protocol.participants import participant_schema
from pursuit.protocol.sheets import SheetValuesSchema, WorldSchema
from pursuit.registry import RULESETS
from pursuit.sheets.exports import from_export

WHO = "zoe"


def put(document, path, value):
    *steps, last = path.split(".")
    for step in steps:
        document = document.setdefault(step, {})
    document[last] = value


def tree(paths):
    document = {}
    for path, value in paths.items():
        put(document, path, value)
    return document


def item(name, kind, paths=None, **values):
    return {"_id": name.lower().replace(" ", ""), "name": name, "type": kind, "system": tree((paths or {}) | values)}


class Actor:
    """`derived` is what the game system would lay over the stored values."""

    def __init__(self, system, kind, paths, items=(), *, mapping=None):
        self.game, self.type, self.mapping = system, kind, mapping
        self.system = tree(paths)
        self.items = {one["_id"]: deepcopy(one) for one in items}
        self.derived, self.settings = {}, {}

    def but(self, paths=None, *, items=(), derived=None, settings=None):
        other = deepcopy(self)
        for path, value in (paths or {}).items():
            put(other.system, path, value)
        other.items |= {one["_id"]: deepcopy(one) for one in items}
        other.derived |= derived or {}
        other.settings |= settings or {}
        return other

    def __getitem__(self, path):
        return dig(self.system, path)

    def sent(self):
        """The world and the sheet, with only what was asked for."""
        wants = sheets.wants(self.game, self.mapping)

        def values(stored, derived, paths):
            document = {"system": deepcopy(stored), "_source": {"system": stored}}
            for path, value in derived.items():
                put(document["system"], path, value)
            return {path: value for path in paths if (value := dig(document, path)) is not None}

        world = {"system": self.game, "settings": {n: v for n, v in self.settings.items() if n in wants["settings"]}}
        sheet = {
            "type": self.type,
            "values": values(self.system, self.derived, wants["actor"]),
            "items": [
                {
                    "id": key,
                    "name": one["name"],
                    "type": one["type"],
                    "values": values(one["system"], {}, wants["item"]),
                }
                for key, one in self.items.items()
            ],
        }
        return load(WorldSchema(), world, "world"), load(SheetValuesSchema(), json.loads(json.dumps(sheet)), "sheet")

    def export(self, **extra):
        document = {"name": "Zoë", "type": self.type, "system": self.system, "items": list(self.items.values())}
        return json.dumps(document | extra).encode()

    def read(self):
        return checked(sheets.read(*self.sent(), WHO, self.mapping))

    def read_export(self, **extra):
        export = from_export(self.export(**extra), self.game, self.settings)
        return checked(sheets.read(export.world, export.sheet, WHO, self.mapping))


def checked(reading):
    load(participant_schema(RULESETS["route"])(), {"id": WHO, "name": "Zoë"} | reading.fields, "participant")
    assert reading.sources.keys() == reading.fields.keys() >= reading.assumed
    assert all(source.endswith(".") for source in reading.sources.values())
    return reading


def numbers(reading):
    return tuple(reading.fields[name] for name in ("speed", "constitution", "hp", "save", "grapple", "slots", "bonus"))


def carried(reading):
    return {one["id"].removeprefix(f"{WHO}:"): one["slots"] for one in reading.fields["items"]}


def effect(key, value, mode=2, **extra):
    return {"name": "Charm", "changes": [{"key": key, "mode": mode, "value": value}]} | extra


def kinds(reading):
    return {one["name"]: one["kind"] for one in reading.fields["items"] if "kind" in one}


def choices(*selected):
    return {
        str(number): {"value": ["str", "dex", "con", "int"], "selected": key} for number, key in enumerate(selected)
    }


OSE = Actor(
    "ose",
    "character",
    {"scores.con.value": 14, "scores.str.value": 16, "hp.value": 7, "hp.max": 9, "saves.death.value": 12}
    | {"thac0.value": 17, "thac0.bba": 2, "thac0.mod.melee": 1, "movement.base": 120, "encumbrance.max": 1600},
    [
        item("Chain", "armor", weight=400, equipped=True, type="heavy", containerId=""),
        item("Sword", "weapon", weight=60, equipped=True, containerId=""),
        item("Sack", "container", weight=10, itemIds=["gp", "rope"], containerId=""),
        item("GP", "item", {"quantity.value": 250}, weight=1, treasure=True, containerId="sack"),
        item("Rope", "item", {"quantity.value": 2}, weight=50, itemslots=1, containerId="sack"),
        item("Listen", "ability"),
    ],
)

SHADOWDARK = Actor(
    "shadowdark",
    "Player",
    {"abilities.con.value": 15, "abilities.str.value": 13, "attributes.hp.value": 5, "attributes.hp.max": 8}
    | {"slots": 10, "coins.gp": 230, "coins.sp": 20, "coins.cp": 0},
    [
        item("Plate", "Armor", {"slots.slots_used": 3, "slots.per_slot": 1}, quantity=1),
        item("Arrows", "Basic", {"slots.slots_used": 1, "slots.per_slot": 20}, quantity=25),
        item("Backpack", "Basic", {"slots.slots_used": 1, "slots.free_carry": 1}, quantity=1),
        item("Anvil", "Basic", {"slots.slots_used": 5}, quantity=1, stashed=True),
        item("Ruby", "Gem"),
        item("Opal", "Gem"),
        item("Grit", "Talent"),
    ],
)

KNAVE = Actor(
    "knave",
    "character",
    {"abilities.con.value": 3, "abilities.str.value": 2, "health.value": 4, "health.max": 8, "movement": ""}
    | {"inventorySlots.value": 0},
    [item("Halberd", "weaponMelee", slots="3", quantity=1), item("Torch", "light", slots=1, quantity=4)],
)

KNAVE2E = Actor(
    "knave2e",
    "character",
    {"abilities.constitution.value": 2, "abilities.strength.value": 1, "hitPoints.value": 3, "hitPoints.max": 6}
    | {"wounds.value": 11, "wounds.max": 12, "slots.max": 11, "movement": 40}
    | {"coins": 750, "ammo.arrow": 4, "ammo.bullet": 0},
    [item("Mail", "armor", slots=1, quantity=2), item("Candle", "lightSource", slots=0.1, quantity=3)],
)

CAIRN = Actor(
    "cairn",
    "character",
    {"abilities.STR.value": 12, "abilities.STR.max": 13, "abilities.WIL.value": 9, "hp.value": 3, "hp.max": 5}
    | {"gold": 250},
    [item("Halberd", "weapon", bulky=True), item("Ration", "item", quantity=3), item("Chalk", "item", weightless=True)],
)

DOLMENWOOD = Actor(
    "dolmenwood",
    "Adventurer",
    {"abilities.constitution.score": 11, "abilities.strength.score": 13, "hp.value": 6, "hp.max": 6, "speed": 40}
    | {"saves.doom": 12, "attack": 1, "coins.gold": 150, "coins.silver": 10},
    [
        item("Bark", "Armor", weightCoins=300, weightSlots=4, equipped=True, bulk="light"),
        item("Torch", "Item", weightCoins=40, weightSlots=1, stackSize=3, quantity=4, containerId=""),
        item("Mule", "Container", ignoreEncumbrance=True),
        item("Tent", "Item", weightCoins=900, weightSlots=2, containerId="mule"),
    ],
)

BASIC_FANTASY = Actor(
    "basicfantasyrpg",
    "character",
    {"abilities.con.value": "13", "abilities.str.value": 16, "hitPoints.value": 8, "hitPoints.max": 8}
    | {"saves.death.value": 12, "move.value": "30", "attackBonus.value": 1, "money.gp.value": 300},
    [item("Chain", "armor", {"weight.value": "40"}), item("Spike", "item", {"weight.value": 1, "quantity.value": 5})],
)

DND5E = Actor(
    "dnd5e",
    "character",
    {"abilities.con.value": 14, "abilities.con.proficient": 1, "abilities.str.value": 12, "skills.ath.value": 1}
    | {"attributes.hp.value": 20, "attributes.hp.temp": 2, "attributes.movement.walk": None, "currency.gp": 900},
    [
        item("Dwarf", "race", {"movement.walk": 25}),
        item("Fighter", "class", levels=5),
        item("Chest", "container", {"weight.value": 18}, container=None),
        item("Ingot", "loot", {"weight.value": 12}, quantity=3, container="chest"),
        item("Bag", "container", {"weight.value": 18}, properties=["weightlessContents"], container=None),
        item("Statue", "loot", {"weight.value": 400}, container="bag"),
    ],
)

WORN = {"equipped.carryType": "worn", "equipped.inSlot": True}

PF2E = Actor(
    "pf2e",
    "character",
    {"attributes.hp.value": 22, "attributes.hp.temp": 0, "details.level.value": 1, "details.keyability.value": "str"}
    | {"build.attributes.boosts.1": ["str", "dex", "con", "cha"], "skills.acrobatics.rank": 1},
    [
        item("Human", "ancestry", speed=25, boosts=choices("str", "con")),
        item("Trapper", "background", {"trainedSkills.value": ["survival"]}, boosts=choices("str", "dex")),
        item(
            "Brawler",
            "class",
            {"keyAbility.value": ["str"], "savingThrows.fortitude": 2, "trainedSkills.value": ["athletics"]},
            perception=2,
        ),
        item("Hide", "armor", WORN | {"bulk.value": 2}, strength=2, checkPenalty=-2, speedPenalty=-5, containerId=None),
        item("Pack", "backpack", WORN | {"bulk.value": 0, "bulk.ignored": 2}, containerId=None),
        item("Rations", "consumable", {"bulk.value": 0.1}, quantity=2, containerId="pack"),
        item("Anvil", "equipment", {"bulk.value": 3.8}, quantity=1, containerId="pack"),
        item("Gold Pieces", "treasure", {"bulk.value": 1}, quantity=2000, category="coin", containerId=None),
        item("Log", "equipment", {"bulk.value": 9, "equipped.carryType": "dropped"}, containerId=None),
    ],
).but(
    derived={"abilities.str.mod": 4, "abilities.con.mod": 2, "movement.speeds.land.value": 25}
    | {"saves.fortitude.totalModifier": 7, "skills.athletics.totalModifier": 7}
)

COC7 = Actor(
    "CoC7",
    "character",
    {f"characteristics.{key}.value": score for key, score in {"str": 70, "dex": 65, "con": 58, "siz": 60}.items()}
    | {"attribs.hp.value": 9, "attribs.hp.max": 11, "attribs.mov.value": 8, "infos.age": "42"},
    [
        item("Climb", "skill", adjustments={"base": 20, "personal": 40}),
        item("Jump", "skill", adjustments={"base": 20}),
        item("Dodge", "skill", base="1/2*@DEX", value=-1, adjustments={"experience": 8}),
        item("Fighting (Brawl)", "skill", value=65),
        item("Sandwiches", "item", quantity=2),
    ],
)

MORKBORG = Actor(
    "morkborg",
    "character",
    {f"abilities.{key}.value": n for key, n in {"strength": 1, "agility": 3, "toughness": -1, "presence": 2}.items()}
    | {"hp.value": 4, "hp.max": 6},
    [
        item("Mail", "armor", {"tier.max": 2}, carryWeight=1, equipped=True),
        item("Sack", "container", carryWeight=1, items=["lard"]),
        item("Lard", "misc", carryWeight=0.2, quantity=6),
        item("Donkey", "container", carryWeight=0, items=["anvil"]),
        item("Anvil", "misc", carryWeight=5),
        item("Ladder", "misc", carryWeight=1, carried=False),
    ],
)

MAPPED = Actor(
    "homebrew",
    "hero",
    {"life.now": 9, "grit": "12", "pace": 90},
    mapping={"hp": "system.life.now", "constitution": "system.grit", "speed": "system.pace", "save": "system.luck"},
)

KNOWN = [OSE, SHADOWDARK, KNAVE, KNAVE2E, CAIRN, DOLMENWOOD, BASIC_FANTASY, DND5E, PF2E, COC7, MORKBORG]
EVERY = [*KNOWN, MAPPED]


def game_of(actor):
    return actor.game
