"""`numbers` are speed, Constitution, hit points, save, grapple, slots and bonus."""

import json
from importlib.resources import files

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


def lore(name, rank=1, printed=0):
    return item(name, "lore", {"proficient.value": rank, "mod.value": printed})


def picked(reading, *names):
    return [reading.fields["skills"][name] for name in names]


def test_saves_have_their_ranks_and_a_resilient_rune():
    ranks = {"savingThrows.fortitude": 2, "savingThrows.reflex": 1, "savingThrows.will": 1, "keyAbility.value": ["str"]}
    mail = item("Hide", "armor", WORN | {"runes.resilient": 1, "equipped.invested": True}, strength=5, checkPenalty=-2)
    resolve = feat(
        "Resolve", {"key": "ActiveEffectLike", "mode": "upgrade", "path": "system.saves.will.rank", "value": 3}
    )
    reading = PF2E.but(items=[item("Brawler", "class", ranks), mail, resolve]).read_export()
    assert picked(reading, "fortitude", "reflex", "will", "thievery", "arcana") == [8, 6, 8, 0, 0]


@pytest.mark.parametrize("read", [Actor.read, Actor.read_export])
@pytest.mark.parametrize(
    ("name", "skill"),
    [
        *((name, "farming lore") for name in ("Farming", "Farming Lore", "Lore: Farming", "LORE (Farming)")),
        ("Folklore", "folklore lore"),
        ("Nature", "nature lore"),
        ("Sailing (Rivers) Lore", "sailing (rivers) lore"),
    ],
)
def test_a_lore_is_known_however_it_is_named(read, name, skill):
    clever = PF2E.but({"build.attributes.boosts.1": ["int"]}, items=[lore(name, 2)], derived={"abilities.int.mod": 1})
    assert picked(read(clever), skill, "lore") == [6, 1]


@pytest.mark.parametrize(
    "value",
    [
        "@actor.level + clamp(-2, floor((@actor.level - 7) / 2), 0)",
        {
            "field": "actor|level",
            "brackets": [{"end": 4, "value": 1}, {"start": 5, "end": 6, "value": 4}, {"start": 7, "value": 7}],
        },
    ],
)
@pytest.mark.parametrize(("level", "untrained"), [(3, 1), (5, 4), (7, 7)])
def test_improvising_helps_only_what_is_untrained(value, level, untrained):
    items = [feat("Improviser", flat("skill-check", value, "proficiency")), lore("Farming")]
    reading = PF2E.but({"details.level.value": level}, items=items).read_export()
    assert picked(reading, "arcana", "lore", "stealth", "will") == [untrained, untrained, untrained + 2, 0]
    assert picked(reading, "farming lore", "survival") == [level + 2] * 2


def modifier(slug, kind, value, **extra):
    return {"slug": slug, "type": kind, "modifier": value, "enabled": True, "ignored": False} | extra


def of_intelligence(*modifiers):
    return {f"skills.{skill}.modifiers": list(modifiers) for skill in ("arcana", "crafting", "occultism", "society")}


def test_a_live_character_has_their_lores_totals_and_what_would_count_for_any_other():
    shared = [
        modifier("int", "ability", 4),
        modifier("proficiency", "proficiency", 9),
        modifier("improviser", "proficiency", 7, enabled=False),
        modifier("frightened", "status", -1),
        modifier("only-by-night", "circumstance", 2, enabled=False, ignored=True),
    ]
    derived = of_intelligence(*shared) | {"skills.crafting.modifiers": [*shared, modifier("goggles", "item", 1)]}
    derived |= {"abilities.int.mod": 4, "skills.lore-farming": {"label": "Lore: Farming", "totalModifier": 15}}
    derived |= {"saves.reflex.totalModifier": 11, "saves.will.totalModifier": 12, "perception.totalModifier": 13}
    reading = PF2E.but(items=[lore("Lore: Farming")], derived=derived).read()
    assert picked(reading, "farming lore", "lore", "reflex", "will", "perception") == [15, 10, 11, 12, 13]


def test_a_stat_block_has_its_saves_and_lores():
    paths = {"abilities.int.mod": -1, "abilities.dex.mod": 3, "saves.reflex.value": 9, "attributes.adjustment": "elite"}
    paths |= {"attributes.hp.value": 20}
    spy = Actor("pf2e", "npc", paths, [lore("Underworld Lore", 0, 7), lore("Stealth", 0, 8)])
    reading = spy.read_export()
    assert picked(reading, "reflex", "underworld lore", "stealth", "thievery", "lore") == [11, 9, 10, 5, 1]
    assert "stealth lore" not in reading.fields["skills"]
    afraid = of_intelligence(modifier("base", "untyped", 1), modifier("frightened", "status", -2))
    assert picked(spy.but(derived=afraid).read(), "lore") == [-1]


def test_a_familiar_has_its_live_totals_and_its_export_says_what_it_lacks():
    totals = {"skills.arcana": 8, "skills.society": 5, "skills.stealth": 8, "saves.will": 11}
    cat = Actor("pf2e", "familiar", {"attributes.hp.value": 25})
    live = cat.but(derived={f"{path}.totalModifier": total for path, total in totals.items()}).read()
    assert picked(live, "stealth", "will", "lore") == [8, 11, 5]
    assert "its master, who is not in this file" in cat.read_export().notes[0]


def test_every_way_in_the_decks_asks_for_something_that_includes_a_characters_level():
    improviser = feat("Improviser", flat("skill-check", "@actor.level", "proficiency"))
    skills = PF2E.but({"details.level.value": 15}, items=[improviser]).read_export().fields["skills"]
    decks = [json.loads(file.read_bytes()) for file in files("pursuit").joinpath("data/decks").iterdir()]
    asked = {
        tuple(way["skills"]) for deck in decks for place in deck["places"] for way in place["ways"] if "skills" in way
    }
    assert len(asked) > 15
    assert {names for names in asked if names and max(skills[name] for name in names) < 15} <= {("wisdom",)}
