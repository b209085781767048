"""`numbers` are speed, Constitution, hit points, save, grapple, slots and bonus."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import convert

from pursuit import sheets
from pursuit.engine.chase import Item
from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import load
from pursuit.kit.sheets import as_number
from pursuit.protocol.sheet_replies import Wants
from pursuit.protocol.sheets import SheetValuesSchema
from pursuit.sheets.numbers import numbers_in
from pursuit.sheets.writing.live import LiveSheet
from pursuit.sheets.writing.plans import Debt, plan
from tests.scripts import exactly
from tests.sheets.actors import (
    BASIC_FANTASY,
    CAIRN,
    COC7,
    DND5E,
    DOLMENWOOD,
    EVERY,
    KNAVE,
    KNAVE2E,
    KNOWN,
    MAPPED,
    MORKBORG,
    OSE,
    PF2E,
    SHADOWDARK,
    WHO,
    Actor,
    carried,
    checked,
    game_of,
    item,
    numbers,
)


@pytest.mark.parametrize(
    ("actor", "expected", "items", "assumed"),
    [
        (OSE, (60, 14, 7, 12, 5, 10, 0), {"chain": 3, "gp": 2, "gear": 0, "sword": 0, "light-gear": 0}, ""),
        (SHADOWDARK, (120, 15, 5, 10, 1, 10, 0), {"plate": 3, "arrows": 2, "gems": 1, "coins": 2}, "speed bonus save"),
        (KNAVE, (120, 13, 4, 13, 2, 13, 0), {"halberd": 3, "torch": 1}, "speed bonus constitution save"),
        (
            KNAVE2E,
            (120, 12, 3, 14, 1, 11, 0),
            {"mail": 2, "coins": 2, "ammo.arrow": 0, "light-gear": 0},
            "constitution save",
        ),
        (CAIRN, (120, 12, 3, 9, 0, 10, 0), {"halberd": 2, "ration": 3}, "speed bonus constitution save grapple"),
        (DOLMENWOOD, (60, 11, 6, 12, 2, 10, 0), {"bark": 2, "torch": 1, "coins": 1}, ""),
        (BASIC_FANTASY, (90, 13, 8, 12, 3, 10, 0), {"chain": 3, "coins": 1, "light-gear": 0}, "slots"),
        (DND5E, (100, 14, 22, 10, 4, 10, -1), {"chest": 1, "ingot": 2, "bag": 1, "coins": 1}, "save"),
        (
            PF2E,
            (120, 14, 22, 8, 7, 10, 0),
            {"hide": 2, "anvil": 1, "goldpieces": 1, "light-food": 0},
            "constitution save",
        ),
        (COC7, (120, 11, 9, 10, 3, 0, 0), {"light-food": 0}, "save slots"),
        (MORKBORG, (120, 8, 4, 13, 1, 8, 0), {"mail": 1, "lard": 2}, "speed bonus constitution save"),
        (MAPPED, (90, 12, 9, 14, 0, 0, -2), {}, "save grapple slots"),
    ],
    ids=map(game_of, EVERY),
)
def test_a_character_is_read(actor, expected, items, assumed):
    reading = actor.read()
    assert (numbers(reading), carried(reading), reading.assumed) == (expected, items, set(assumed.split()))


@pytest.mark.parametrize("actor", [one for one in KNOWN if one not in (SHADOWDARK, PF2E)], ids=game_of)
def test_an_export_reads_as_the_live_actor_does(actor):
    assert actor.read_export().fields == actor.read().fields


@pytest.mark.parametrize(
    ("system", "kind", "paths", "items", "expected"),
    [
        ("ose", "monster", {"movement.base": 180, "thac0.value": 15, "hp.value": 11}, [], (180, 10, 11, 14, 4, 0, 5)),
        ("ose-dev", "monster", {"movement.base": None, "saves.death.value": 8}, [], (120, 10, 6, 8, 0, 0, 0)),
        (
            "shadowdark",
            "NPC",
            {"move": "doubleNear", "abilities.con.mod": 2, "attributes.hp.value": 19},
            [item("Bite", "NPC Attack", {"bonuses.attackBonus": 4})],
            (240, 14, 19, 10, 4, 0, 10),
        ),
        (
            "knave2e",
            "monster",
            {"movement": 30},
            [item("Claw", "monsterAttack", attackBonus=3)],
            (90, 10, 6, 14, 3, 0, -2),
        ),
        ("cairn", "npc", {"slots.value": 4, "hp.value": 2, "abilities.STR.value": 8}, [], (120, 8, 2, 13, 0, 4, 0)),
        (
            "dolmenwood",
            "Creature",
            {"speed": 50, "saves.doom": 10, "attacks": [{"attackBonus": 2}, {"attackBonus": 5}]},
            [],
            (150, 10, 6, 10, 5, 0, 2),
        ),
        (
            "basicfantasyrpg",
            "monster",
            {"move.value": "60'", "hitDice.number": 9, "hitDice.size": "d8", "hitDice.mod": 1, "attackBonus.value": 1},
            [],
            (180, 10, 42, 14, 8, 0, 5),
        ),
        (
            "dnd5e",
            "npc",
            {"attributes.movement.walk": "12", "attributes.movement.units": "m", "details.cr": 9}
            | {"abilities.str.value": 18, "skills.ath.value": 1, "abilities.con.value": 22},
            [],
            (160, 22, 6, 9, 8, 0, 3),
        ),
    ],
)
def test_a_monster_is_read(system, kind, paths, items, expected):
    assert numbers(Actor(system, kind, paths, items).read()) == expected


def gold(coins):
    return item("GP", "item", {"quantity.value": coins}, weight=1, treasure=True)


@pytest.mark.parametrize(
    ("scheme", "coins", "speed", "filled", "bonus"),
    [
        ("disabled", 250, 120, 5, 0),
        ("basic", 799, 60, 5, -5),
        ("basic", 800, 30, 5, -5),
        ("basic", 1601, 0, 10, -5),
        ("detailed", 50, 90, 4, 0),
        ("detailed", 51, 60, 4, 0),
        ("detailed", 251, 30, 5, 0),
        ("detailed", 1051, 0, 10, 0),
        ("complete", 30, 90, 4, 0),
        ("complete", 31, 60, 4, 0),
        ("itembased", 700, 120, 10, 0),
        ("itembased", 701, 90, 11, 0),
        ("itembased", 1300, 30, 16, 0),
        ("itembased", 1301, 0, 17, 0),
    ],
)
def test_ose_counts_load_five_ways(scheme, coins, speed, filled, bonus):
    reading = OSE.but(items=[gold(coins)], settings={"encumbranceOption": scheme}).read()
    assert (reading.fields["speed"], sum(carried(reading).values()), reading.fields["bonus"]) == (speed, filled, bonus)
    assert reading.notes == []


def test_ose_equipped_slots_slow_a_runner_once():
    pike = item("Pike", "weapon", itemslots=2, equipped=True)
    reading = OSE.but(items=[pike], settings={"encumbranceOption": "itembased"}).read()
    assert numbers(reading) == (90, 14, 7, 12, 5, 16, -2)
    assert carried(reading) == {"sack": 1, "gp": 3, "rope": 2}


def test_ose_notes_an_unknown_scheme_and_honours_a_rate_set_by_hand():
    assert "assumed to be detailed" in OSE.read().notes[0]
    assert OSE.but({"config.movementAuto": False}).read().fields["speed"] == 120


@pytest.mark.parametrize(
    ("actor", "derived", "expected"),
    [
        (OSE, {"scores.str.mod": 2, "movement.base": 30}, (30, 14, 7, 12, 5, 10, 0)),
        (SHADOWDARK, {"slots": 15, "roll.melee.bonus.all": 2, "abilities.con.value": 17}, (120, 17, 5, 9, 3, 15, 0)),
        (
            DOLMENWOOD,
            {"final.speed": 30, "final.saves.doom": 10, "final.abilities.strength.mod": 2, "final.attackMelee": 1},
            (90, 11, 6, 10, 4, 10, 2),
        ),
        (
            DND5E,
            {"attributes.movement.walk": 45, "abilities.con.save.value": 8, "skills.ath.total": 7},
            (180, 14, 22, 7, 7, 10, 5),
        ),
    ],
)
def test_what_the_game_works_out_comes_first(actor, derived, expected):
    assert numbers(actor.but(derived=derived).read()) == expected


def test_stale_slots_in_an_export_are_worked_out_again():
    assert SHADOWDARK.but(items=[item("Hauler", "Talent")]).read_export().fields["slots"] == 15
    assert KNAVE2E.but({"wounds.value": 8}).read_export().fields["slots"] == 8


def test_shadowdark_3_adds_up_its_scores():
    paths = {"abilities.con.base": 13, "abilities.con.bonus": 2, "abilities.str.base": 16, "slots": 10}
    actor = Actor("shadowdark", "Player", paths | {"bonuses.hauler": True, "bonuses.meleeAttackBonus": 1})
    assert numbers(actor.read()) == (120, 15, 6, 10, 4, 18, 0)


@pytest.mark.parametrize(("typed", "speed"), [("40", 120), ("120'", 120), ("60' (20')", 60), ("50 ft", 150), (30, 90)])
def test_knave_movement_is_free_text(typed, speed):
    assert KNAVE.but({"movement": typed}).read().fields["speed"] == speed


def test_a_full_load_in_cairn_does_not_start_a_runner_down():
    burdens = [item("Logs", "item", quantity=4), item("Fatigue", "item")]
    reading = CAIRN.but(items=burdens, derived={"hp.value": 0}).read()
    assert (reading.fields["hp"], reading.fields["slots"], sum(carried(reading).values())) == (3, 9, 9)
    assert "full load" in reading.sources["hp"]
    assert carried(CAIRN.but(settings={"use-gold-threshold": 100}).read())["gold"] == 2


@pytest.mark.parametrize(
    ("method", "speed", "slots", "bonus", "items"),
    [
        ("treasure", 90, 10, -2, {"coins": 1}),
        ("slots", 90, 16, -2, {"torch": 2, "coins": 2}),
        ("disabled", 120, 10, 0, {"bark": 2, "torch": 1, "coins": 1}),
    ],
)
def test_dolmenwood_follows_the_worlds_method(method, speed, slots, bonus, items):
    reading = DOLMENWOOD.but(settings={"encumbranceMethod": method}).read()
    assert (numbers(reading), carried(reading)) == ((speed, 11, 6, 12, 2, slots, bonus), items)


@pytest.mark.parametrize(("rule", "gold", "speed"), [("normal", 900, 100), ("variant", 900, 60), ("normal", 9000, 20)])
def test_dnd5e_load_slows_but_leaves_the_bonus(rule, gold, speed):
    reading = DND5E.but({"currency.gp": gold}, settings={"encumbrance": rule}).read_export()
    assert (reading.fields["speed"], reading.fields["bonus"]) == (speed, -1)


def test_light_things_are_offered_together_and_add_up_to_the_load():
    trinkets = [item(f"Trinket {number}", "item", {"weight.value": 3}) for number in range(9)]
    reading = BASIC_FANTASY.but(items=trinkets).read()
    assert carried(reading) == {"chain": 3, "coins": 1, "light-gear": 2}
    assert reading.fields["items"][-1]["name"].startswith("Odds and ends (Spike ×5, Trinket 0, ")


@pytest.mark.parametrize("actor", KNOWN, ids=game_of)
def test_a_blank_sheet_is_all_assumed(actor):
    reading = Actor(actor.game, actor.type, {}).read()
    assert numbers(reading)[:5] == (120, 10, 6, 14, 0)
    assert reading.assumed >= {"speed", "constitution", "hp", "save", "grapple", "bonus"}


def test_no_hit_points_left_is_not_a_blank():
    assert OSE.but({"hp.value": 0}).read().fields["hp"] == 0
    assert OSE.but({"hp.value": 0, "hp.max": 0, "scores.con.value": 0}).read().assumed == {"hp", "constitution"}


def test_numbers_and_lists_are_held_within_a_chases_limits():
    pebbles = [item(f"Pebble {number}", "item", slots=1) for number in range(301)]
    reading = KNAVE.but({"health.value": -3}, items=pebbles).read()
    assert (reading.fields["hp"], reading.fields["slots"], len(carried(reading))) == (0, 10, 300)
    assert reading.notes[0] == "Hit points came to -3, and is held to 0."


def test_item_ids_stay_short_and_distinct_for_a_long_participant_id():
    ids = [one["id"] for one in checked(sheets.read(*OSE.sent(), "x" * 200)).fields["items"]]
    assert len(set(ids)) == len(ids) == 5


@pytest.mark.parametrize(
    ("typed", "number"),
    [(" +2 ", 2), ("−1", -1), ("1,600", 1600), ("40'", 40), (".5 lb", 0.5), ("1,5", None), ("2d6", None), (True, None)],
)
def test_numbers_may_be_text(typed, number):
    assert as_number(typed) == number


ODD = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from([0, 1, 1e-6, "a"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "gp"]), inner),
    max_leaves=3,
)


@pytest.mark.parametrize("actor", EVERY, ids=game_of)
@given(data=st.data())
@settings(max_examples=25, deadline=None)
def test_odd_values_never_raise(actor, data):
    world, sheet = actor.sent()
    wants = sheets.wants(actor.game, actor.mapping)
    spots = [(world["settings"], wants["settings"]), (sheet["values"], wants["actor"])]
    for values, paths in spots + [(one["values"], wants["item"]) for one in sheet["items"]]:
        if paths:
            values |= data.draw(st.dictionaries(st.sampled_from(paths), ODD, max_size=6))
    live = LiveSheet(world, sheet, actor.mapping)
    dropped = convert(checked(live.read(WHO)).fields["items"], tuple[Item, ...])
    plan(plan(live, [Debt("c1", 3, dropped)]).sheet, [Debt("c1")])


def test_an_unknown_system_offers_its_numbers_for_mapping():
    assert not sheets.knows("homebrew")
    assert sheets.wants("homebrew", {"hp": "system.life.now"})["actor"] == ["system", "system.life.now"]
    assert numbers_in(MAPPED.sent()[1]) == {"system.life.now": 9, "system.grit": 12, "system.pace": 90}
    assert len(numbers_in({"values": {"system": {str(number): 1 for number in range(900)}}})) == 500
    assert MAPPED.read().sources["save"] == "The sheet has no number at system.luck, so it is the usual 14."
    assert "Check the mapping's scale" in MAPPED.but({"pace": 30}).read().notes[0]


@pytest.mark.parametrize("actor", EVERY, ids=game_of)
def test_wants_fit_their_schema(actor):
    exactly(Wants, sheets.wants(actor.game, actor.mapping) | {"cast": []})


def test_a_sheet_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="values is past the limit of 200") as refusal:
        load(SheetValuesSchema(), {"type": "npc", "values": dict.fromkeys(map(str, range(201)), 1)}, "sheet")
    assert refusal.value.code is Code.OVER_LIMIT


@pytest.mark.parametrize(
    ("actor", "food"),
    [
        (PF2E, item("Eväät", "consumable", slug="rations")),
        (DND5E, item("Eväät", "loot", identifier="rations")),
        (OSE, item("Eväät", "item") | {"flags": {"babele": {"originalName": "Rations (iron)"}}}),
        *((SHADOWDARK, item(name, "Basic")) for name in ("Rationen", "Vivres", "Raciones", "Rações", "Razioni")),
    ],
)
def test_rations_with_a_translated_name_are_food(actor, food):
    hungry = actor.but()
    hungry.items = {food["_id"]: food}
    assert [one["name"] for one in hungry.read_export().fields["items"] if one.get("kind") == "food"] == [food["name"]]
