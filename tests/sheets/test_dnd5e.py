"""What fifth edition's system leaves out of its totals, or to the world's settings."""

import pytest

from tests.sheets.actors import DND5E, Actor, item

LIVE = DND5E.but(derived={"skills.ath.total": 4, "abilities.con.save.value": 5, "abilities.str.checkBonus": 0})
BOTH = pytest.mark.parametrize("read", [Actor.read, Actor.read_export])


def rolls(reading):
    return reading.fields["skills"]["athletics"], reading.fields["skills"]["strength"], reading.fields["save"]


@BOTH
@pytest.mark.parametrize(
    ("rules", "immune", "expected", "note"),
    [
        ("modern", [], (0, -3, 14), "Exhaustion 2 takes 4 off their checks and saves. That is counted."),
        ("legacy", [], (4, 1, 10), "Exhaustion 2 gives disadvantage under the 2014 rules, which is not counted."),
        ("modern", ["exhaustion"], (4, 1, 10), None),
    ],
)
def test_exhaustion_counts_under_the_2024_rules_and_is_named(read, rules, immune, expected, note):
    settings = {"rulesVersion": rules, "encumbrance": "none"}
    reading = read(LIVE.but({"attributes.exhaustion": 2, "traits.ci.value": immune}, settings=settings))
    assert (rolls(reading), reading.notes) == (expected, [note] if note else [])
    assert reading.fields["speed"] == (60 if expected[0] == 0 else 100)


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
    assert (reading.fields["speed"], any("If it is metres, use speed 120" in note for note in reading.notes)) == (
        speed,
        noted,
    )


def test_water_is_not_food_in_any_language():
    water = item("Wasser", "consumable", {"type.value": "food", "weight.value": 30}, identifier="water-pint")
    assert DND5E.but(items=[water]).read().fields["items"][-2].keys() == {"id", "name", "slots"}
