"""What fifth edition's system leaves out of its totals, or to the world's settings."""

import pytest

from pursuit.kit.sheets import ABILITIES
from pursuit.sheets import fields_under
from tests.sheets.actors import DND5E, Actor, effect, item

LIVE = DND5E.but(derived={"skills.ath.total": 4, "abilities.con.save.value": 5, "abilities.str.checkBonus": 0})
BOTH = pytest.mark.parametrize("read", [Actor.read, Actor.read_export])


def rolls(reading):
    return reading.fields["skills"]["athletics"], reading.fields["skills"]["strength"], reading.fields["save"]


@BOTH
@pytest.mark.parametrize(
    ("rules", "immune", "level", "save", "speed"),
    [("modern", [], 2, 14, 60), ("legacy", [], 2, 10, 100), ("modern", ["exhaustion"], 0, 10, 100)],
)
def test_exhaustion_is_given_apart_from_skills_and_walk(read, rules, immune, level, save, speed):
    settings = {"rulesVersion": rules, "encumbrance": "none"}
    reading = read(LIVE.but({"attributes.exhaustion": 2, "traits.ci.value": immune}, settings=settings))
    assert (rolls(reading), len(reading.notes)) == ((4, 1, save), bool(level))
    assert [reading.fields[name] for name in ("exhaustion", "walk", "speed")] == [level, 25, speed]
    assert fields_under(reading, "dash") == reading.fields
    assert fields_under(reading, "route")["skills"]["athletics"] == reading.fields["grapple"] == 14 - save


@pytest.mark.parametrize(
    ("rules", "level", "live", "units", "load", "walk"),
    [
        ("modern", 0, 35, "ft", "none", 35),
        ("modern", 2, 25, "ft", "none", 35),
        ("modern", 2, 7.5, "m", "none", 35),
        ("modern", 2, 5, "ft", "variant", 15),
        ("modern", 6, 0, "ft", "none", 25),
        ("legacy", 1, 35, "ft", "none", 35),
        ("legacy", 2, 17.5, "ft", "none", 35),
        ("legacy", 4, 5.25, "m", "none", 35),
        ("legacy", 2, 7.5, "ft", "variant", 25),
        ("legacy", 5, 0, "ft", "none", 25),
        (None, 3, 17.5, "ft", "none", 35),
    ],
)
def test_what_exhaustion_took_off_a_live_speed_is_given_back(rules, level, live, units, load, walk):
    derived = {"attributes.movement.walk": live, "attributes.movement.units": units}
    settings = {"encumbrance": load} | ({"rulesVersion": rules} if rules else {})
    fields = DND5E.but({"attributes.exhaustion": level}, derived=derived, settings=settings).read().fields
    assert (fields["walk"], fields["exhaustion"]) == (walk, min(level, 5))


@BOTH
@pytest.mark.parametrize(
    ("feature", "cunning"),
    [
        (item("Raffinierte Aktion", "feat", identifier="cunning-action"), True),
        (item("Cunning Action: Dash", "feat"), True),
        (item("Fokus", "feat", identifier="monks-focus"), True),
        (item("Deathless Agility", "feat", identifier="deathless-agility"), True),
        (item("Roublard", "class", identifier="rogue", levels=2), True),
        (item("Rogue", "class", identifier="rogue", levels=1), False),
        (item("Step of the Wind", "feat", identifier="step-of-the-wind"), False),
        (item("Adrenaline Rush", "feat", identifier="adrenaline-rush"), False),
        (item("Cunning Action for Beginners", "loot"), False),
    ],
)
def test_only_a_bonus_dash_that_costs_nothing_is_cunning(read, feature, cunning):
    assert read(DND5E.but(items=[feature])).fields["cunning"] is cunning


def test_every_save_has_its_proficiency_and_bonuses():
    scores = {f"abilities.{key}.value": 12 for key in ("dex", "int", "wis", "cha")}
    actor = DND5E.but(scores | {"abilities.dex.proficient": 1, "bonuses.abilities.save": "1"})
    skills = actor.read_export(effects=[effect("system.abilities.wis.bonuses.save", "2")]).fields["skills"]
    assert [skills[f"{name} save"] for name in ABILITIES.values()] == [2, 5, 6, 2, 4, 2]
    for path in ("abilities.dex.save.value", "abilities.dex.save"):
        assert actor.but(derived={path: 9}).read().fields["skills"]["dexterity save"] == 9


def test_a_stat_block_has_its_numbers_for_a_dash():
    paths = {"details.cr": 5, "abilities.dex.value": 16, "abilities.dex.proficient": 1, "skills.ste.value": 2}
    paths |= {"abilities.con.value": 12, "attributes.movement.walk": 10.5, "attributes.movement.units": "m"}
    fields = Actor("dnd5e", "npc", paths).read_export().fields
    assert [fields[name] for name in ("walk", "constitution", "exhaustion", "cunning")] == [35, 12, 0, False]
    assert (fields["skills"]["stealth"], fields["skills"]["dexterity save"]) == (9, 6)


@pytest.mark.parametrize("path", ["bonuses.abilities.check", "rolls.ability.check.bonus"])
def test_a_live_bonus_with_dice_is_named_and_its_fixed_part_counts(path):
    reading = LIVE.but({path: "1d4 + 1"}).read()
    assert rolls(reading) == (5, 2, 10)
    assert any("1d4 + 1" in note for note in reading.notes)


def test_jack_of_all_trades_counts_in_plain_ability_checks():
    assert rolls(LIVE.but(derived={"abilities.str.checkProf.flat": 1}).read())[1] == 2
    assert rolls(DND5E.read_export(flags={"dnd5e": {"jackOfAllTrades": True}}))[1] == 2


@BOTH
@pytest.mark.parametrize(
    ("walk", "units", "metric", "speed", "noted"),
    [
        ("9", None, True, 120, False),
        ("9", None, None, 36, True),
        ("30", "ft", True, 120, False),
        ("30", None, None, 120, False),
    ],
)
def test_blank_units_follow_the_world(read, walk, units, metric, speed, noted):
    guard = Actor("dnd5e", "npc", {"attributes.movement.walk": walk, "attributes.movement.units": units})
    reading = read(guard.but(settings={} if metric is None else {"metricLengthUnits": metric}))
    assert (reading.fields["speed"], any("use speed 120, or 30 under Dash" in note for note in reading.notes)) == (
        speed,
        noted,
    )


def test_water_is_not_food_in_any_language():
    water = item("Wasser", "consumable", {"type.value": "food", "weight.value": 30}, identifier="water-pint")
    assert DND5E.but(items=[water]).read().fields["items"][-2].keys() == {"id", "name", "slots"}
