"""Abilities and skills on the scale of a d20, and the kinds of items."""

import pytest

from pursuit.kit.sheets import Kind, SheetItem, gear_kind
from tests.sheets.actors import (
    BASIC_FANTASY,
    CAIRN,
    COC7,
    DND5E,
    DOLMENWOOD,
    KNAVE,
    KNAVE2E,
    MAPPED,
    MORKBORG,
    OSE,
    PF2E,
    SHADOWDARK,
    Actor,
    item,
    kinds,
)

THIEF = [
    item("Move silently (MS)", "ability", roll="1d100", rollType="below", rollTarget=25),
    item("Hide in shadows (HS)", "ability", roll="1d100", rollType="below", rollTarget=15),
    item("Climb sheer surfaces (CS)", "ability", roll="1d100", rollType="below", rollTarget=87),
    item("Hear noise (HN)", "ability", roll="1d6", rollType="below", rollTarget=2),
    item("Scroll use", "ability", roll="1d100", rollType="below", rollTarget=90),
]


@pytest.mark.parametrize(
    ("actor", "skills"),
    [
        (
            OSE.but({"scores.dex.value": 13, "scores.int.value": 5, "scores.cha.value": 0}, items=THIEF),
            {
                "strength": 2,
                "dexterity": 1,
                "constitution": 1,
                "intelligence": -2,
                "stealth": 3,
                "athletics": 7,
                "perception": 2,
            },
        ),
        (
            BASIC_FANTASY.but(items=[item("Hide", "feature", {"formula.value": "d100", "targetNumber.value": "45"})]),
            {"strength": 2, "constitution": 1, "stealth": 3},
        ),
        (
            DOLMENWOOD.but({"skills.listen": 5, "skills.survival": 6, "extraSkills": [{"id": "stealth", "target": 3}]}),
            {"strength": 1, "constitution": 0, "perception": 2, "stealth": 4},
        ),
        (SHADOWDARK.but({"abilities.dex.value": 3}), {"strength": 1, "dexterity": -4, "constitution": 2}),
        (KNAVE.but({"abilities.wis.value": 1}), {"strength": 2, "constitution": 3, "wisdom": 1}),
        (KNAVE2E.but({"abilities.charisma.value": 0}), {"strength": 1, "constitution": 2, "charisma": 0}),
        (
            CAIRN.but({"abilities.DEX.value": 15}),
            {"strength": 2, "dexterity": 5, "constitution": 2, "intelligence": -1, "wisdom": -1, "charisma": -1},
        ),
        (
            DND5E.but({"abilities.dex.value": 16, "skills.ste.value": 2, "skills.acr.value": 0.5}),
            {
                "strength": 1,
                "dexterity": 3,
                "constitution": 2,
                "acrobatics": 4,
                "athletics": 4,
                "sleight of hand": 3,
                "stealth": 9,
                "strength save": 1,
                "dexterity save": 3,
                "constitution save": 5,
            },
        ),
        (MORKBORG, {"strength": 1, "dexterity": 1, "constitution": -1, "intelligence": 2, "wisdom": 2, "charisma": 2}),
        (
            COC7,
            {"strength": 4, "dexterity": 3, "constitution": 2, "athletics": 2, "acrobatics": -2}
            | {"climb": 2, "jump": -6, "dodge": -2, "fighting (brawl)": 3},
        ),
        (Actor("ose", "monster", {"hp.value": 4}), {}),
        (Actor("morkborg", "creature", {"abilities.strength.value": 0}), {}),
    ],
    ids=lambda value: getattr(value, "game", ""),
)
def test_skills_come_from_the_sheet(actor, skills):
    assert actor.read_export().fields["skills"] == actor.read().fields["skills"] == skills


@pytest.mark.parametrize(
    ("actor", "name", "bonus"),
    [
        (DND5E.but(derived={"skills.ste.total": 11}), "stealth", 11),
        (DND5E.but(derived={"abilities.str.checkBonus": 2}), "strength", 3),
        (DOLMENWOOD.but(derived={"final.abilities.dexterity.mod": 2, "final.skills.search": 4}), "perception", 3),
        (SHADOWDARK.but(derived={"roll.stat.bonus.str": 2}), "strength", 3),
        (PF2E.but(derived={"skills.diplomacy.totalModifier": 12}), "persuasion", 12),
        (COC7.but(items=[item("Stealth", "skill", value=80, adjustments={"base": 20})]), "stealth", 6),
    ],
)
def test_a_live_total_comes_first(actor, name, bonus):
    assert actor.read().fields["skills"][name] == bonus


def test_a_thiefs_blank_skill_is_named():
    blank = item("Move silently (MS)", "ability", roll="1d100", rollType="below", rollTarget=None)
    assert "Move silently (MS) has no target on the sheet, so it is not counted." in OSE.but(items=[blank]).read().notes


@pytest.mark.parametrize(
    ("scale", "numbers", "expected"),
    [
        ("percent", (55, 60, 70, 35), (11, 9, 4, -3)),
        ("bonus", (2, 3, 1, -1), (14, 9, 1, -1)),
        (None, (12, 13, 1, 15), (12, 13, 1, 2)),
    ],
)
def test_a_mapping_scales_its_games_numbers(scale, numbers, expected):
    names = ("constitution", "save", "grapple", "dexterity")
    mapping = {name: f"system.{name}" for name in names} | ({"scale": scale} if scale else {})
    fields = Actor("homebrew", "hero", dict(zip(names, numbers, strict=True)), mapping=mapping).read().fields
    assert (fields["constitution"], fields["save"], fields["grapple"], fields["skills"]["dexterity"]) == expected


def test_a_percentage_that_is_mapped_as_a_score_is_noted():
    assert "If it is a percentage" in MAPPED.but({"grit": 55}).read().notes[0]


@pytest.mark.parametrize(
    ("actor", "expected"),
    [
        (
            OSE.but(
                items=[item("Rations, iron", "item"), item("Targe", "armor", weight=100, equipped=True, type="shield")]
            ),
            {"Chain": "armour", "GP ×250": "treasure", "Rations, iron": "food"},
        ),
        (
            OSE.but(items=[item("Rations", "item")], settings={"encumbranceOption": "basic"}),
            {"GP ×250": "treasure", "Rations": "food"},
        ),
        (
            SHADOWDARK.but(items=[item("Mail", "Armor", equipped=True), item("Idol", "Basic", treasure=True)]),
            {"Mail": "armour", "Idol": "treasure", "Gems (Ruby, Opal)": "treasure", "Coins ×250": "treasure"},
        ),
        (
            KNAVE.but(
                items=[
                    item("Gambeson", "armor", slots=1),
                    item("Shield", "armor", slots=1),
                    item("Eggs", "item", slots=1),
                ]
            ),
            {"Gambeson": "armour", "Eggs": "food"},
        ),
        (
            KNAVE2E.but(items=[item("Mail", "armor", slots=1, equipped=True)]),
            {"Mail": "armour", "Coins ×750": "treasure"},
        ),
        (CAIRN.but(items=[item("Mail", "armor", equipped=False)]), {"Ration ×3": "food"}),
        (
            DOLMENWOOD.but(items=[item("Cheese", "Item")]),
            {"Bark": "armour", "Cheese": "food", "Coins ×160": "treasure"},
        ),
        (BASIC_FANTASY, {"Chain": "armour", "Coins ×300": "treasure"}),
        (
            DND5E.but(
                items=[
                    item("Brynja", "equipment", {"type.value": "medium", "weight.value": 20}, equipped=True),
                    item("Lembas", "consumable", {"type.value": "food"}),
                    item("Waterskin", "consumable", {"type.value": "food", "weight.value": 5}),
                ]
            ),
            {"Brynja": "armour", "Lembas": "food", "Ingot ×3": "treasure", "Coins ×900": "treasure"},
        ),
        (PF2E, {"Hide": "armour", "Rations ×2": "food", "Gold Pieces ×2,000": "treasure"}),
        (COC7, {"Sandwiches ×2": "food"}),
        (MORKBORG, {"Mail": "armour", "Lard ×6": "food"}),
    ],
    ids=lambda value: getattr(value, "game", ""),
)
def test_food_treasure_and_worn_armour_are_marked(actor, expected):
    assert kinds(actor.read()) == kinds(actor.read_export()) == expected


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("TRAVEL RATIONS (1 day)", Kind.FOOD),
        ("Sack of gold", Kind.TREASURE),
        ("Rubies", Kind.TREASURE),
        ("Fish hooks", Kind.GEAR),
        ("Treasure map", Kind.GEAR),
        ("Hammer", Kind.GEAR),
        ("Silver mirror", Kind.GEAR),
    ],
)
def test_a_kind_is_told_from_a_name(name, kind):
    assert gear_kind(SheetItem("item", {}, "id", name)) is kind
