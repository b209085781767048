import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pursuit import sheets
from pursuit.sheets.ledger import MOST_CHASES
from tests.sheets.actors import CAIRN, DND5E, EVERY, KNAVE2E, MAPPED, OSE, SHADOWDARK, Actor, carried, game_of


def state(actor):
    """Everything but the records, and the order in which a container lists its contents."""
    items = json.loads(json.dumps(actor.items))
    for one in items.values():
        one["system"].get("itemIds", []).sort()
    return actor.system, items, sorted(copy["_id"] for copy, _ in actor.copies.values())


def settled(actor, *owed):
    actor = actor.but()
    actor.settle(*owed)
    assert actor.owed(*owed) is None
    return actor


@pytest.mark.parametrize(
    ("actor", "damage", "expected"),
    [
        (OSE, 2, {"hp.value": 5}),
        (OSE, 30, {"hp.value": 0}),
        (SHADOWDARK, 2, {"attributes.hp.value": 3}),
        (DND5E, 1, {"attributes.hp.temp": 1, "attributes.hp.value": 20}),
        (DND5E, 5, {"attributes.hp.temp": 0, "attributes.hp.value": 17}),
        (DND5E.but({"attributes.hp.temp": None}), 5, {"attributes.hp.temp": None, "attributes.hp.value": 15}),
        (KNAVE2E, 5, {"hitPoints.value": 0, "wounds.value": 9}),
        (CAIRN, 5, {"hp.value": 0, "abilities.STR.value": 10}),
        (CAIRN.but(derived={"hp.value": 0}), 1, {"hp.value": 2, "abilities.STR.value": 12}),
        (MAPPED, 4, {"life.now": 5}),
    ],
)
def test_damage_is_taken_each_games_way_and_given_back(actor, damage, expected):
    hurt = settled(actor, damage)
    assert {path: hurt[path] for path in expected} == expected
    assert hurt.applied().damage == damage
    assert sheets.chases_in(hurt.sent()[1]) == {"c1"}
    healed = settled(hurt, 0)
    assert healed.system == actor.system
    assert sheets.chases_in(healed.sent()[1]) == set()


def test_an_undo_returns_only_what_was_taken_and_keeps_other_changes():
    hurt = settled(settled(OSE, 3), 9).but({"hp.value": 1})
    assert settled(hurt, 7)["hp.value"] == 1
    assert settled(hurt, 3)["hp.value"] == 5
    assert settled(hurt.but({"hp.value": 8}), 0)["hp.value"] == 9


@pytest.mark.parametrize(
    "actor", [Actor("homebrew", "hero", {"life": 5}), OSE.but({"hp.value": None})], ids=["unmapped", "blank"]
)
def test_damage_with_nowhere_to_go_stays_unapplied(actor):
    assert actor.owed(3) is None
    assert actor.applied().damage == 0


@pytest.mark.parametrize("actor", EVERY, ids=game_of)
def test_a_cut_at_any_step_is_finished_or_undone_with_nothing_doubled_or_lost(actor):
    everything = list(carried(actor.read()))
    for owed in ((4, everything), (4, everything[::2]), (4, everything[1::2])):
        done = settled(actor, *owed)
        assert done.applied() == sheets.Applied(4, frozenset(f"zoe:{key}" for key in owed[1]))
        assert not carried(done.read()).keys() & set(owed[1])
        for start, aim in ((actor, owed), (done, (0, ()))):
            for cut in range(start.but().settle(*aim)):
                broken = start.but()
                broken.settle(*aim, cut=cut)
                assert state(settled(broken, *owed)) == state(done)
                assert state(settled(broken, 0, ())) == state(actor)


@pytest.mark.parametrize("actor", [OSE, DND5E, KNAVE2E], ids=game_of)
@given(data=st.data())
@settings(max_examples=40, deadline=None)
def test_any_run_of_drops_undos_and_cuts_loses_nothing(actor, data):
    played, keys = actor.but(), list(carried(actor.read()))
    for _ in range(4):
        dropped = data.draw(st.lists(st.sampled_from(keys), unique=True))
        played.settle(data.draw(st.integers(0, 30)), dropped, cut=data.draw(st.none() | st.integers(0, 8)))
    played = settled(played, 0, ())
    assert (played.system, played.items.keys(), played.copies) == (actor.system, actor.items.keys(), {})


def test_a_drop_is_applied_only_once_the_item_has_gone():
    actor = SHADOWDARK.but()
    actor.settle(2, ["plate"], cut=2)
    assert actor.applied() == sheets.Applied(2, frozenset())


def test_contents_leave_their_container_and_go_back_in():
    lighter = settled(OSE, 0, ["gp"])
    assert lighter.items["sack"]["system"]["itemIds"] == ["rope"]
    assert settled(lighter, 0, []).items["sack"]["system"]["itemIds"] == ["rope", "gp"]
    del lighter.items["sack"]
    assert settled(lighter, 0, []).items["gp"]["system"]["containerId"] == ""


def test_a_dropped_container_is_tipped_out_unless_it_is_magic():
    lighter = settled(DND5E, 0, ["chest", "bag"])
    assert lighter.items["ingot"]["system"]["container"] is None
    assert state(lighter)[2] == ["bag", "chest", "statue"]
    assert settled(lighter, 0, []).items == DND5E.items


def test_coins_come_back_on_top_of_what_was_earned_since():
    poor = settled(SHADOWDARK, 0, ["coins"])
    assert poor["coins"] == {"gp": 0, "sp": 0, "cp": 0}
    richer = poor.but({"coins.gp": 5})
    assert richer.owed(0, ["coins"]) is None
    assert settled(richer, 0, [])["coins"] == {"gp": 235, "sp": 20, "cp": 0}


def test_a_drop_that_is_no_longer_on_the_sheet_is_settled():
    assert settled(OSE, 0, ["lantern"]).applied().items == {"zoe:lantern"}


def test_an_item_that_was_dragged_back_by_hand_is_not_doubled():
    actor = settled(SHADOWDARK, 0, ["plate"])
    ((key, (copy, _)),) = actor.copies.items()
    actor.items[key] = copy
    assert actor.owed(0, ["plate"]) is None
    assert [one["name"] for one in settled(actor, 0, []).items.values()].count("Plate") == 1


def test_chases_are_kept_apart_and_only_the_last_few_are_remembered():
    actor = DND5E.but()
    actor.settle(1, ["ingot"], "c0")
    for number in range(1, MOST_CHASES + 1):
        actor.settle(1, (), f"c{number}")
    assert actor["attributes.hp.value"] == 21 - MOST_CHASES
    assert sheets.chases_in(actor.sent()[1]) == {f"c{number + 1}" for number in range(MOST_CHASES)}
    assert state(actor)[2] == ["ingot"]


@pytest.mark.parametrize("ledger", ["", "{", "[]", '{"version":2,"chases":{}}', "\ud800", "[" * 9999, 7, {"a": 1}])
def test_a_garbled_ledger_counts_as_none(ledger):
    actor = settled(OSE, 0, ["chain"])
    actor.ledger = ledger
    assert actor.applied() == sheets.Applied(0, frozenset())
    assert state(settled(actor, 0, [])) == state(OSE)


def test_an_edited_ledger_cannot_name_other_fields():
    actor = SHADOWDARK.but()
    entry = {"hits": [["level.xp", 5, 0]], "drops": {"zoe:coins": {"level.value": 9}}}
    actor.ledger = json.dumps({"version": 1, "chases": {"c1": entry}})
    assert actor.owed()["actor"] == {}
