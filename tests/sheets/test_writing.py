import json
from copy import deepcopy
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import convert

from pursuit.engine.chase import Item
from pursuit.engine.items import use_up, used_between
from pursuit.sheets.sync.words import owed_lines
from pursuit.sheets.writing.ledger import MAX_CHASES
from pursuit.sheets.writing.plans import Debt, plan
from tests.sheets.actors import (
    CAIRN,
    COC7,
    DND5E,
    EVERY,
    KNAVE2E,
    MAPPED,
    MORKBORG,
    OSE,
    PF2E,
    SHADOWDARK,
    Actor,
    game_of,
    item,
)
from tests.sheets.writable import MODULE, World


class Zoe(World):
    """A world in which Zoe is in the chase `c1`, with the items that she had when it was made."""

    def __init__(self, actor, **others):
        super().__init__(zoe=actor, **others)
        self.offered = self.carried()

    def carried(self):
        items = convert(self.live("zoe").read("zoe").fields["items"], list[Item])
        return {one.id.removeprefix("zoe:"): one for one in items}

    def plan(self, damage=0, dropped=(), used=(), chase="c1"):
        items = tuple(self.offered.get(key, key) for key in dropped)
        return plan(self.live("zoe"), [Debt(chase, damage, items, tuple(used))])

    def lines(self, *debt, **named):
        return owed_lines("Zoe", self.plan(*debt, **named).changes)

    def settle(self, *debt, cut=None, **named):
        """Returns how many documents were written, which is at most `cut`."""
        moves = self.moves("zoe", self.plan(*debt, **named).writes)
        return sum(1 for _ in islice(moves, None if cut is None else cut + 1))

    def settled(self, *debt, **named):
        """Returns another world, in which the sheet is what the plan foretold and is owed nothing."""
        world, foretold = deepcopy(self), self.plan(*debt, **named).sheet
        world.settle(*debt, **named)
        assert world.plan(*debt, **named).writes == []
        assert world.live("zoe").read("zoe").fields == foretold.read("zoe").fields
        return world

    def set(self, paths=None, items=()):
        self.actors["zoe"] = self.first = self.first.but(paths, items=items)
        return self

    def left(self):
        return sorted(one["name"] for one in self.items.values())

    def state(self):
        """Everything but the records, and the order in which a container lists its contents."""
        items = {key: (one["name"], deepcopy(one["system"])) for key, one in self.first.items.items()}
        for _, system in items.values():
            system.get("itemIds", []).sort()
        return self.first.system, items, self.left()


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
        (
            PF2E.but({"attributes.hp.temp": 1, "attributes.hp.sp.value": 3}),
            6,
            {"attributes.hp.sp.value": 0, "attributes.hp.value": 20},
        ),
        (COC7, 4, {"attribs.hp.value": 5}),
        (MORKBORG, 9, {"hp.value": 0}),
        (MAPPED, 4, {"life.now": 5}),
    ],
)
def test_damage_is_taken_each_games_way_and_given_back(actor, damage, expected):
    hurt = Zoe(actor).settled(damage)
    assert {path: hurt.first[path] for path in expected} == expected
    assert hurt.live("zoe").entry("c1").damage == damage
    assert hurt.lines() == [f"Zoe gets back {damage} hp."]
    healed = hurt.settled(0)
    assert (healed.first.system, healed.live("zoe").entries) == (actor.system, {})


def test_an_undo_returns_only_what_was_taken_and_keeps_other_changes():
    hurt = Zoe(OSE).settled(3).settled(9).set({"hp.value": 1})
    assert hurt.settled(7).first["hp.value"] == 1
    assert hurt.settled(3).first["hp.value"] == 5
    assert hurt.set({"hp.value": 8}).settled(0).first["hp.value"] == 9


@pytest.mark.parametrize(
    "actor", [Actor("homebrew", "hero", {"life": 5}), OSE.but({"hp.value": None})], ids=["unmapped", "blank"]
)
def test_damage_with_nowhere_to_go_stays_unapplied_and_is_said_to(actor):
    assert Zoe(actor).plan(3).writes == []
    assert Zoe(actor).lines(3) == ["Pursuit finds no hit points on Zoe's sheet. Change them by 3 yourself."]


def check_cuts(whole, owed):
    done = whole.settled(*owed)
    for start, aim in ((whole, owed), (done, ())):
        for cut in range(deepcopy(start).settle(*aim)):
            broken = deepcopy(start)
            broken.settle(*aim, cut=cut)
            assert broken.settled(*owed).state() == done.state()
            assert broken.settled().state() == whole.state()
    return done


@pytest.mark.parametrize("actor", EVERY, ids=game_of)
def test_a_cut_at_any_step_is_finished_or_undone_with_nothing_doubled_or_lost(actor):
    whole = Zoe(actor)
    everything = list(whole.offered)
    for dropped in (everything, everything[::2], everything[1::2]):
        assert not check_cuts(whole, (4, dropped)).carried().keys() & set(dropped)


@pytest.mark.parametrize("actor", [OSE, DND5E, KNAVE2E], ids=game_of)
@given(data=st.data())
@settings(max_examples=30)
def test_any_run_of_drops_undos_and_cuts_loses_nothing(actor, data):
    played = Zoe(actor)
    for _ in range(4):
        dropped = data.draw(st.lists(st.sampled_from(list(played.offered)), unique=True))
        played.settle(data.draw(st.integers(0, 30)), dropped, cut=data.draw(st.none() | st.integers(0, 12)))
    played = played.settled()
    assert (played.first.system, played.first.items.keys(), played.items) == (actor.system, actor.items.keys(), {})


def test_a_drop_takes_what_it_held_and_nothing_gained_since():
    rope, chalk, soap = (item(name, "loot", {"weight.value": 1}) for name in ("Rope", "Chalk", "Soap"))
    zoe = Zoe(DND5E.but({"currency.gp": 2}, items=[rope, chalk]))
    zoe.set({"currency.gp": 302}, [soap]).first.items["ingot"]["system"]["quantity"] = 8
    dropped = [key for key, one in zoe.offered.items() if key not in ("chest", "bag")]
    assert zoe.lines(0, dropped) == ["Zoe leaves Ingot ×3, Rope, Chalk and 2 gp."]
    done = check_cuts(zoe, (0, dropped))
    assert (done.first["currency.gp"], done.first.items["ingot"]["system"]["quantity"]) == (300, 5)
    assert done.first.items.keys() == {"dwarf", "fighter", "chest", "ingot", "bag", "statue", "soap"}
    left = {one["name"]: one for one in done.items.values()}
    assert (left["2 gp"]["type"], left["2 gp"]["system"]) == ("container", {"currency": {"gp": 2}})
    assert left["Ingot"]["system"]["quantity"] == 3


def test_a_drop_takes_no_more_than_is_left():
    zoe = Zoe(SHADOWDARK).set({"coins.gp": 30, "coins.sp": 0})
    del zoe.first.items["plate"]
    assert zoe.lines(0, ["coins", "plate"]) == [
        "Zoe leaves 30 gp.",
        "Zoe no longer has 20 sp and Plate, so there is nothing to take.",
    ]
    assert zoe.settled(0, ["coins", "plate"]).settled().state() == zoe.state()


def test_a_drop_that_is_undone_and_made_again_with_more_takes_the_more():
    zoe = Zoe(SHADOWDARK)
    more = Zoe(SHADOWDARK.but({"coins.gp": 300})).offered["coins"]
    done = zoe.settled(0, ["coins"]).set({"coins.gp": 70}).settled(0, [more])
    assert (done.first["coins.gp"], done.left()) == (0, ["300 gp, 20 sp"])


def test_one_weapon_is_dropped_without_the_others():
    arms = [item(name, "weapon", {"weight.value": pounds}) for name, pounds in (("Axe", 7), ("Dagger", 1))]
    assert Zoe(DND5E.but(items=arms)).settled(0, ["dagger"]).left() == ["Dagger"]


def test_a_stunt_takes_one_from_a_stack_and_leaves_nothing_behind():
    zoe = Zoe(SHADOWDARK)
    arrows = zoe.offered["arrows"]
    (rest,) = use_up([arrows], arrows.id)
    one = used_between(arrows, rest)
    assert zoe.lines(used=[one]) == ["Zoe uses up Arrows."]
    done = check_cuts(zoe, (0, [], [one, one]))
    assert (done.first.items["arrows"]["system"]["quantity"], done.left()) == (23, [])
    (copy,) = check_cuts(zoe, (0, [rest], [one])).items.values()
    assert copy["system"]["quantity"] == 24


def test_a_stack_that_is_given_away_does_not_grow_for_its_new_owner():
    zoe = Zoe(SHADOWDARK, ben=SHADOWDARK)
    arrows = zoe.offered["arrows"]
    zoe.settle(used=[used_between(arrows, *use_up([arrows], arrows.id))])
    zoe.actors["ben"].items["arrows"] = zoe.first.items.pop("arrows")
    assert plan(zoe.live("ben"), [Debt("c1")]).writes == []


def test_contents_leave_their_container_and_go_back_in():
    lighter = Zoe(OSE).settled(0, ["gp"])
    assert lighter.first.items["sack"]["system"]["itemIds"] == ["rope"]
    assert lighter.settled().first.items["sack"]["system"]["itemIds"] == ["rope", "gp"]
    del lighter.first.items["sack"]
    assert lighter.settled().first.items["gp"]["system"]["containerId"] == ""


def test_a_dropped_container_is_tipped_out_unless_it_is_magic():
    lighter = Zoe(DND5E).settled(0, ["chest", "bag"])
    assert lighter.first.items["ingot"]["system"]["container"] is None
    assert lighter.left() == ["Bag", "Chest", "Statue"]
    assert lighter.settled().state() == Zoe(DND5E).state()


def test_coins_come_back_on_top_of_what_was_earned_since():
    poor = Zoe(SHADOWDARK).settled(0, ["coins"])
    assert (poor.first["coins"], poor.left()) == ({"gp": 0, "sp": 0, "cp": 0}, ["230 gp, 20 sp"])
    richer = poor.set({"coins.gp": 5})
    assert richer.plan(0, ["coins"]).writes == []
    assert (richer.settled().first["coins"], richer.settled().left()) == ({"gp": 235, "sp": 20, "cp": 0}, [])


def test_coins_that_were_taken_out_of_the_pile_are_not_doubled():
    poor = Zoe(DND5E).settled(0, ["coins"])
    (pile,) = poor.items.values()
    pile["system"]["currency"]["gp"] = 100
    assert poor.lines()[1].startswith("Zoe cannot get back 800 gp")
    assert poor.settled().first["currency.gp"] == 100


@pytest.mark.parametrize("tidied", [False, True], ids=["copy kept", "copy deleted"])
@pytest.mark.parametrize(("holder", "whence"), [("ben", ", from Ben"), ("zoe", "")])
def test_what_someone_picked_up_is_taken_back_and_not_doubled(holder, whence, tidied):
    whole = Zoe(SHADOWDARK, ben=SHADOWDARK)
    zoe = whole.settled(0, ["plate", "coins"])
    for name in zoe.left():
        zoe.hand(name, holder)
    if tidied:
        zoe.items.clear()
    assert zoe.plan(0, ["plate", "coins"]).writes == []
    assert zoe.lines() == [f"Zoe gets back 230 gp, 20 sp and Plate{whence}."]
    for cut in range(deepcopy(zoe).settle() + 1):
        broken = deepcopy(zoe)
        broken.settle(cut=cut)
        assert broken.settled().state() == whole.state()
        assert broken.settled().actors["ben"].items == SHADOWDARK.items


def test_a_copy_that_was_deleted_is_named_as_lost():
    zoe = Zoe(SHADOWDARK).settled(0, ["plate"])
    zoe.items.clear()
    assert zoe.lines() == ["Zoe cannot get back Plate, which Pursuit can no longer find. Put that right by hand."]


def test_a_new_item_with_a_dropped_ones_id_is_left_alone():
    zoe = Zoe(SHADOWDARK).settled(0, ["plate"]).set(items=[SHADOWDARK.items["plate"]])
    assert zoe.plan(0, ["plate"]).writes == []


def test_a_lit_torch_goes_out_unless_another_is_kept():
    torch, lamp = (item(name, "Basic", {"light.active": True, "slots.slots_used": 1}) for name in ("Torch", "Lamp"))
    dark = Zoe(SHADOWDARK.but(items=[torch])).settled(0, ["torch"])
    assert (dark.darkened, [one["system"]["light"] for one in dark.items.values()]) == ({"zoe"}, [{"active": False}])
    assert not Zoe(SHADOWDARK.but(items=[torch])).settled(0, ["plate"]).darkened
    assert not Zoe(SHADOWDARK.but(items=[torch, lamp])).settled(0, ["torch"]).darkened


def test_chases_are_kept_apart_and_only_the_last_few_are_remembered_unless_still_open():
    zoe = Zoe(DND5E)
    zoe.settle(1, ["ingot"], chase="c0")
    held = deepcopy(zoe)
    for number in range(1, MAX_CHASES + 1):
        zoe.settle(1, chase=f"c{number}")
        debts = [Debt("c0", 1, (zoe.offered["ingot"],)), Debt(f"c{number}", 1)]
        list(held.moves("zoe", plan(held.live("zoe"), debts).writes))
    assert zoe.first["attributes.hp.value"] == held.first["attributes.hp.value"] == 21 - MAX_CHASES
    assert zoe.live("zoe").entries.keys() == {f"c{number + 1}" for number in range(MAX_CHASES)}
    assert ("c0" in held.live("zoe").entries, zoe.left()) == (True, ["Ingot"])


@pytest.mark.parametrize("ledger", ["", "{", "[]", '{"version":2,"chases":{}}', "\ud800", "[" * 9999, 7, {"a": 1}])
def test_a_garbled_ledger_counts_as_none(ledger):
    zoe = Zoe(OSE).settled(0, ["chain"])
    zoe.ledgers["zoe"] = ledger
    assert zoe.live("zoe").entries == {}
    assert zoe.settled().state() == Zoe(OSE).state()


def test_an_edited_ledger_cannot_name_other_fields():
    zoe = Zoe(SHADOWDARK)
    entry = {"hits": [["level.xp", 5, 0]], "drops": {"zoe:coins": {"level.value": 9}}}
    zoe.ledgers["zoe"] = json.dumps({"version": 1, "chases": {"c1": entry}})
    assert [write["actor"] for write in zoe.plan().writes] == [{}, {}]


def as_0_1_0_left_it(*, finished):
    """Zoe after 2 damage and dropping her plate and coins, with the records as that release wrote them."""
    zoe = Zoe(SHADOWDARK).set({"attributes.hp.value": 3, "coins.gp": 0, "coins.sp": 0})
    zoe.ledgers["zoe"] = (
        '{"version":1,"chases":{"c1":{"hits":[["attributes.hp.value",2,5]],'
        '"drops":{"zoe:coins":{"coins.gp":230,"coins.sp":20},"zoe:plate":{}}}}}'
    )
    tag = '{"version":1,"chase":"c1","drop":"zoe:plate","item":"plate"}'
    zoe.items["0123456789abcdef"] = zoe.first.items["plate"] | {"flags": {MODULE: {"actor": "zoe", "tag": tag}}}
    if finished:
        del zoe.first.items["plate"]
    return zoe, (2, [Item(id="zoe:plate", name="Plate"), Item(id="zoe:coins", name="Coins ×250")])


def test_what_release_0_1_0_wrote_is_not_repeated_and_can_be_undone():
    done, debt = as_0_1_0_left_it(finished=True)
    assert done.plan(*debt).writes == []
    cut, _ = as_0_1_0_left_it(finished=False)
    assert done.settled().state() == cut.settled().state() == Zoe(SHADOWDARK).state()
    done.items.clear()
    assert "Zoe cannot get back an item, which Pursuit can no longer find. Put that right by hand." in done.lines()


def test_a_drop_that_names_no_parts_is_left_to_the_referee_and_told_once():
    zoe, dropped = Zoe(DND5E), [Item(id="zoe:coins", name="Coins ×900")]
    told = "Pursuit cannot tell what on Zoe's sheet is Coins ×900. Take that off by hand, if it is there."
    assert zoe.lines(0, dropped) == [told]
    assert (zoe.settled(0, dropped).state(), zoe.settled(0, dropped).lines(0, dropped)) == (zoe.state(), [])


def test_what_is_dropped_in_a_magic_bag_is_in_it_for_whoever_picks_it_up():
    zoe = Zoe(DND5E, ben=Actor("dnd5e", "character", {})).settled(0, ["bag", "ingot"])
    inside = {one["name"]: zoe.items.get(one["system"]["container"], {}).get("name") for one in zoe.items.values()}
    assert inside == {"Bag": None, "Statue": "Bag", "Ingot": None}
    zoe.hand("Bag", "ben")
    assert [one["name"] for one in zoe.actors["ben"].items.values()] == ["Bag", "Statue"]
    assert (zoe.settled().state(), zoe.settled().actors["ben"].items) == (Zoe(DND5E).state(), {})


def test_in_pathfinder_an_undo_returns_things_worn_packed_and_chosen_as_they_were():
    held = {"equipped.carryType": "held", "equipped.handsHeld": 2, "apex.selected": True, "bulk.value": 1}
    zoe = Zoe(PF2E.but(items=[item("Axe", "weapon", held, containerId=None)]))
    left = check_cuts(zoe, (0, ["hide", "anvil", "axe"])).items.values()
    assert [one["system"].get("equipped") for one in left] == [{"carryType": "worn"}, None, {"carryType": "worn"}]


def test_a_thing_that_is_picked_up_and_dropped_again_lies_there_once_wherever_that_is_cut():
    zoe = Zoe(SHADOWDARK)
    plate = zoe.offered["plate"]
    zoe.settle(0, [plate])
    zoe.hand("Plate", "zoe")
    both = (0, [plate, next(one for one in zoe.carried().values() if one.name == "Plate")])
    for cut in range(deepcopy(zoe).settle(*both)):
        broken = deepcopy(zoe)
        broken.settle(*both, cut=cut)
        assert broken.settled(*both).left() == ["Plate"]
