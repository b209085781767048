"""`numbers` are speed, Constitution, hit points, save, grapple, slots and bonus."""

import pytest

from tests.sheets.actors import PF2E, WORN, Actor, item, numbers


def feat(name, *rules, **values):
    return item(name, "feat", rules=list(rules), slug=name.lower(), **values)


def flat(selector, value, kind="status", **extra):
    return {"key": "FlatModifier", "selector": selector, "value": value, "type": kind} | extra


def test_a_pathfinder_character_is_worked_out_from_their_build():
    reading = PF2E.read_export()
    assert (numbers(reading), reading.notes) == ((120, 14, 22, 8, 7, 10, 0), [])
    expected = {
        "strength": 4,
        "dexterity": 2,
        "charisma": 1,
        "acrobatics": 5,
        "stealth": 2,
        "survival": 3,
        "perception": 5,
    }
    assert reading.fields["skills"].items() >= expected.items()
    assert reading.sources["slots"] == "Ten slots stand for 14 Bulk, and they carry 6."


def test_pathfinder_boosts_past_four_are_halves_and_wait_for_their_level():
    later = {"build.attributes.boosts.5": ["str", "wis"], "build.attributes.boosts.10": ["str"]}
    skills = [PF2E.but(later | {"details.level.value": level}).read_export().fields["skills"] for level in (4, 5, 10)]
    assert [(one["strength"], one["wisdom"], one["athletics"]) for one in skills] == [
        (4, 0, 10),
        (4, 1, 11),
        (5, 1, 17),
    ]


def test_pathfinder_armour_hinders_the_weak():
    plate = item("Hide", "armor", WORN, strength=5, checkPenalty=-3, speedPenalty=-10)
    fields = PF2E.but(items=[plate]).read_export().fields
    assert (fields["speed"], fields["skills"]["stealth"], fields["skills"]["survival"]) == (72, -1, 3)


def test_pathfinder_rules_stack_by_type_and_those_that_do_not_hold_are_named():
    choice = {"key": "ChoiceSet", "flag": "skill", "selection": "stealth"}
    path = "system.skills.{item|flags.pf2e.rulesSelections.skill}.rank"
    items = [
        feat("Fleet", flat("land-speed", 5, "untyped")),
        feat("Tailwind", flat(["speed"], 10), flat("all-speeds", 5)),
        feat("Fury", flat("speed", 20, predicate=["self:effect:rage"])),
        feat("Nimble", flat("acrobatics", 1, "item", predicate=[{"not": "armor:category:heavy"}, "feat:fleet"])),
        feat("Skilled", choice, {"key": "ActiveEffectLike", "mode": "upgrade", "path": path, "value": 1}),
        feat("Hardy", subfeatures={"proficiencies": {"fortitude": {"rank": 3}}}),
        item("Frightened", "condition", {"value.value": 1}, rules=[flat("all", "-@item.badge.value")]),
        item("Cloak", "equipment", WORN | {"traits.value": ["invested"]}, rules=[flat("stealth", 2, "item")]),
    ]
    custom = {"customModifiers.athletics": [{"label": "Oiled", "modifier": 2, "type": "circumstance"}]}
    reading = PF2E.but(custom, items=items).read_export()
    assert numbers(reading)[:5] == (192, 14, 22, 7, 8)
    assert (reading.fields["skills"]["acrobatics"], reading.fields["skills"]["stealth"]) == (5, 4)
    assert reading.notes == ["These hold only sometimes, or could not be counted: Fury."]


def test_a_pathfinder_stat_block_is_read_with_its_adjustment():
    paths = {"abilities.con.mod": 1, "abilities.str.mod": 2, "skills.athletics.base": 6, "saves.fortitude.value": 6}
    wolf = Actor(
        "pf2e", "npc", paths | {"attributes.speed.value": 35, "attributes.hp.value": 24, "details.level.value": 1}
    )
    assert numbers(wolf.read_export()) == (168, 12, 24, 9, 6, 0, 4)
    assert numbers(wolf.but({"attributes.adjustment": "elite"}).read_export())[3:5] == (7, 8)


@pytest.mark.parametrize("speed", ["movement.speeds.land.value", "attributes.speed.total"])
def test_a_live_pathfinder_actor_gives_its_own_totals(speed):
    derived = {"movement.speeds.land.value": None} | {
        speed: 15,
        "abilities.con.mod": 3,
        "saves.fortitude.totalModifier": 10,
        "skills.athletics.totalModifier": 9,
    }
    encumbered = item("Encumbered", "condition", slug="encumbered")
    assert numbers(PF2E.but(derived=derived, items=[encumbered]).read()) == (72, 16, 22, 5, 9, 10, 0)


@pytest.mark.parametrize("read", [Actor.read, Actor.read_export])
def test_automatic_encumbrance_slows_them_and_the_load_counts_once(read):
    slowed = {"movement.speeds.land.value": 15}
    laden = PF2E.but(items=[item("Safe", "equipment", {"bulk.value": 5})], derived=slowed)
    reading = read(laden.but(settings={"automation.encumbrance": True}))
    assert (reading.fields["speed"], reading.fields["bonus"], reading.notes) == (72, 0, [])
    assert read(PF2E.but(settings={"automation.encumbrance": True})).fields["speed"] == 120
