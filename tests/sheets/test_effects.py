"""An export's stored bonuses and Active Effects."""

import pytest

from pursuit.kit.sheets import evaluate
from pursuit.sheets.effects import MAX_CHANGES
from tests.sheets.actors import (
    BASIC_FANTASY,
    CAIRN,
    COC7,
    DND5E,
    DOLMENWOOD,
    KNAVE,
    KNAVE2E,
    MORKBORG,
    OSE,
    SHADOWDARK,
    effect,
    item,
)

WALK = "system.attributes.movement.walk"
FIGHTER = DND5E.but(settings={"encumbrance": "none"})


def bearing(*effects, kind="equipment", **values):
    return FIGHTER.but(items=[item("Boots", kind, **values) | {"effects": list(effects)}])


@pytest.mark.parametrize(
    ("actor", "key", "value", "field", "expected"),
    [
        (OSE, "saves.death.value", "-2", "save", 10),
        (OSE, "movement.base", "60", "speed", 90),
        (BASIC_FANTASY, "move.value", "10", "speed", 120),
        (SHADOWDARK, "abilities.con.value", "2", "constitution", 17),
        (SHADOWDARK, "slots", "max(@abilities.con.mod, 0)", "slots", 15),
        (SHADOWDARK.but({"level.value": 5}), "roll.melee.bonus.all", "1+floor(@level.value/2)", "grapple", 4),
        (KNAVE, "abilities.con.value", "1", "slots", 14),
        (KNAVE2E, "movement", "10", "speed", 150),
        (CAIRN, "abilities.STR.value", "-3", "constitution", 9),
        (DOLMENWOOD, "adjustments.saves.doom", "-1", "save", 11),
        (DND5E, "bonuses.abilities.save", "+@abilities.str.mod", "save", 9),
        (DND5E, "attributes.movement.bonus", "5", "speed", 120),
        (MORKBORG, "abilities.toughness.value", "2", "constitution", 12),
        (COC7, "attribs.mov.value", "2", "speed", 150),
        (COC7, "skills.Fighting (Brawl).system.value", "10", "grapple", 5),
        (COC7, "skills.i>>skill>>fighting-brawl.system.value", "-15", "grapple", 0),
    ],
)
def test_an_effect_counts_in_every_system(actor, key, value, field, expected):
    assert actor.read_export().fields[field] != expected
    assert actor.read_export(effects=[effect(f"system.{key}", value)]).fields[field] == expected


@pytest.mark.parametrize(
    ("effects", "feet"),
    [
        ([effect(WALK, "10"), effect(WALK, "2", 1)], 60),
        ([effect(WALK, "40", 4), effect(WALK, "20", 4)], 40),
        ([effect(WALK, "15", 3)], 15),
        ([effect(WALK, "0", 5), effect(WALK, "10")], 0),
        ([effect(WALK, "10", disabled=True), effect(WALK, "10", duration={"expired": True})], 25),
        ([effect("system.attributes.movement.fly", "@attributes.movement.speed * 2", 4)], 50),
        ([{"changes": [{"key": WALK, "mode": 1, "value": "2", "priority": 30}]}, effect(WALK, "5")], 60),
        (
            [
                {
                    "system": {
                        "changes": [{"key": "system.attributes.movement.speeds.walk", "type": "subtract", "value": 5}]
                    }
                }
            ],
            20,
        ),
    ],
)
def test_changes_follow_foundrys_modes_and_order(effects, feet):
    assert FIGHTER.read_export(effects=effects).fields["speed"] == 4 * feet


@pytest.mark.parametrize(
    ("actor", "feet"),
    [
        (bearing(effect(WALK, "10"), equipped=True), 35),
        (bearing(effect(WALK, "10"), equipped=False), 25),
        (bearing(effect(WALK, "10"), attunement="required", attuned=False), 25),
        (bearing(effect(WALK, "10"), attunement="required", attuned=True), 35),
        (bearing(effect(WALK, "10", transfer=False), kind="spell"), 25),
    ],
)
def test_an_items_effect_counts_only_while_it_is_in_use(actor, feet):
    assert actor.read_export().fields["speed"] == 4 * feet


def test_an_older_worlds_copy_of_an_items_effect_counts_once():
    copy = effect(WALK, "10", origin="Actor.abc.Item.boots", transfer=False)
    assert bearing(effect(WALK, "10")).read_export(effects=[copy]).fields["speed"] == 140
    assert bearing(effect(WALK, "10")).read_export(effects=[copy | {"disabled": True}]).fields["speed"] == 100


def test_a_class_scale_is_followed():
    scale = {"configuration": {"identifier": "fleet", "scale": {"2": {"value": 10}, "6": {"value": 15}}}}
    monk = item("Fighter", "class", levels=5, identifier="monk", advancement=[scale])
    assert FIGHTER.but(items=[monk]).read_export(effects=[effect(WALK, "@scale.monk.fleet")]).fields["speed"] == 140


@pytest.mark.parametrize(
    "odd",
    [
        effect(WALK, "1d6"),
        effect(WALK, "@flags.homebrew.pace"),
        effect(WALK, "10", 0),
        effect(WALK, "10", system={"conditions": '{"k": "statuses.raging"}'}),
        effect("system.skills.ste.roll.mode", "1"),
    ],
)
def test_what_cannot_be_applied_is_named(odd):
    reading = FIGHTER.read_export(effects=[odd, effect("system.attributes.ac.bonus", "1d4")])
    assert reading.fields == FIGHTER.read_export().fields
    assert reading.notes == [f"The effect “Charm” is not counted. It changes {odd['changes'][0]['key']}."]


def test_conditions_and_dice_in_bonuses_are_named():
    blessed = FIGHTER.but({"bonuses.abilities.save": "1 + 1d4", "skills.ath.bonuses.check": "@luck"})
    reading = blessed.read_export(effects=[{"name": "Grappled", "statuses": ["grappled"]}])
    assert reading.fields["save"] == 9
    assert reading.notes == [
        "Conditions are not counted: Grappled.",
        "The dice in the bonus “1 + 1d4” are not counted. It is at system.bonuses.abilities.save.",
        "The bonus “@luck” is not counted. It is at system.skills.ath.bonuses.check.",
    ]


def test_dnd5e_6_keeps_its_bonuses_and_speeds_elsewhere():
    paths = {"rolls.ability.save.bonus": "1", "abilities.con.save.roll.bonus": "@prof", "skills.ath.roll.bonus": "2"}
    paths |= {"attributes.movement.speeds.walk": "40", "attributes.movement.multiplier": 2}
    plate = item("Plate", "equipment", strength=15, equipped=True)
    reading = FIGHTER.but(paths, items=[plate]).read_export(
        effects=[effect("system.abilities.str.check.roll.bonus", "1")]
    )
    assert (reading.fields["speed"], reading.fields["save"], reading.fields["grapple"]) == (240, 6, 7)


def test_dnd5e_flags_count():
    flags = {"dnd5e": {"jackOfAllTrades": True}}
    reading = FIGHTER.but({"abilities.dex.value": 10}).read_export(
        flags=flags, effects=[effect("flags.dnd5e.powerfulBuild", "true", 5)]
    )
    assert reading.fields["skills"]["stealth"] == 1
    assert "360 lb" in reading.sources["slots"]


def test_changes_past_the_limit_are_left_out_with_a_note():
    reading = FIGHTER.read_export(effects=[effect(WALK, "0.1")] * (MAX_CHANGES + 100))
    assert (reading.fields["speed"], reading.notes) == (
        300,
        ["Only the first 500 changes made by effects are counted."],
    )


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("+1 + -@a.b-c * 2", -5),
        ("ceil(@a.b-c / 2) + ternary(gte(@a.b-c, 3), 10, 0)", 12),
        ("@missing", None),
        ("2d6", None),
        ("1 / 0", None),
        ("9**9**9", None),
        ("__import__('os')", None),
        ("max()", None),
        ("(" * 99 + "1" + ")" * 99, 1),
        ("1+" * 200 + "1", None),
    ],
)
def test_formulas_are_arithmetic_and_nothing_more(formula, value):
    assert evaluate(formula, {"a.b-c": 3}.get) == value
