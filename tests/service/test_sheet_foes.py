"""The other side's hit points, from their sheets into a chase and back."""

import json
import re

import pytest

from tests.scripts import do
from tests.service.tab import PLACES, Tab
from tests.sheets.actors import OSE, Actor

HP = "hp.value"
GHOUL = Actor("ose", "monster", {HP: 7341, "hp.max": 7341, "movement.base": 90})
UNROLLED = GHOUL.but({HP: 0, "hp.max": 0})
SIDES = {"route": ("runners", "pursuers"), "hunt": ("pursuers", "runners")}


class Hunted(Tab):
    """Ada is a linked character, and the rest are unlinked tokens of one actor."""

    def __init__(self, api, **foes):
        super().__init__(api, ada=OSE, **foes)

    def tokens(self):
        return [
            {"id": who, "ref": f"Scene.one.Token.{who}", "sheet": self.sheet(who), "player_owned": who == "ada"}
            | ({"actor": "ada", "name": "Ada"} if who == "ada" else {"actor": "ghoul", "name": "Ghoul"})
            for who in self.actors
        ]

    async def draft(self):
        return await self.api.ask("draft", {"world": self.facts(), "tokens": self.tokens()})

    async def begin(self, ruleset="route", change=dict):
        setup = (await self.draft())["setup"]
        party, self.side = SIDES[ruleset]
        foes = [change(one) for one in setup["pursuers"]]
        setup = {"ruleset": ruleset, "options": {"places": PLACES}, party: setup["runners"], self.side: foes}
        await self.play(do("start", setup=setup))
        await self.api.ask("actors-save", {"actors": [{"actor": "ghoul", "participant": one} for one in foes]})
        return self

    async def harm(self, points):
        stunt = {"name": "Shoot", "dc": None, "success": {"harm": points}}
        return await self.play(do("offer", "ada", stunt=stunt), do("attempt", "ada"))

    async def write(self, who, paths):
        self.actors[who] = self.actors[who].but(paths)
        return await self.sync()

    async def foes(self):
        return [(one.get("hp"), one["status"]) for one in (await self.api.ask())["view"]["chase"][self.side]]


def at(hp):
    return GHOUL.but({HP: hp, "hp.max": 9})


@pytest.mark.parametrize(("ruleset", "well", "fate"), [("route", "chasing", "gone"), ("hunt", "running", "caught")])
async def test_harm_reaches_one_tokens_sheet_and_a_sheets_change_reaches_its_foe(api, ruleset, well, fate):
    tab = await Hunted(api, one=at(9), two=at(5)).begin(ruleset)
    assert await tab.harm(4) == ["Ghoul takes 4 damage."]
    assert (await tab.sync(apply=True), await tab.sync(apply=True)) == ([], [])
    assert (tab.actors["one"][HP], tab.actors["two"][HP], await tab.foes()) == (5, 5, [(5, well), (5, well)])
    await tab.write("two", {HP: 0})
    assert await tab.foes() == [(5, well), (0, fate)]
    await tab.write("two", {HP: 8})
    assert await tab.play(do("undo")) == ["Ghoul gets back 4 hp."]
    await tab.sync(apply=True)
    assert (tab.actors["one"][HP], await tab.foes()) == (9, [(9, well), (8, well)])


async def test_a_last_blow_takes_only_what_is_left_and_counts_once_if_it_is_marked_by_hand(api):
    tab = await Hunted(api, one=at(3)).begin()
    assert await tab.harm(10) == ["Ghoul takes 3 damage."]
    assert await tab.write("one", {HP: 0}) == []
    assert await tab.play(do("undo")) == ["Ghoul gets back 3 hp."]
    await tab.sync(apply=True)
    assert (tab.actors["one"][HP], await tab.foes()) == (3, [(3, "chasing")])


@pytest.mark.parametrize("ruleset", SIDES)
async def test_only_the_referee_learns_a_foes_hit_points(api, ruleset):
    tab = await Hunted(api, one=GHOUL, two=GHOUL).begin(ruleset)
    sockets = [await api.join(key) for key in (await api.seat("ada"), api.overlay)]
    sockets.append(await api.join(foundry_tab="leader"))
    await tab.harm(11)
    await tab.sync(apply=True)
    await tab.write("one", {HP: 7300})
    await tab.write("two", {HP: 7399})
    await tab.play(do("undo"), do("end"))
    for socket in sockets:
        await socket.drain()
    public = [json.loads(message).get("public", {}) for message in sockets[-1].transcript]
    player, overlay, referee = ("".join(socket.transcript) for socket in sockets)
    texts = [player, overlay, json.dumps(public), json.dumps(await api.ask("recap", {})), referee]
    assert any(public)
    assert [bool(re.search(r"\b7,?3\d\d\b", text)) for text in texts] == [False, False, False, False, True]


async def test_a_foe_with_an_empty_sheet_has_no_hit_points_until_it_is_filled_in(api):
    tab = await Hunted(api, one=UNROLLED).begin()
    assert (await tab.harm(50), await tab.foes()) == ([], [(None, "chasing")])
    await tab.write("one", {"hp.max": 9})
    assert await tab.foes() == [(None, "chasing")]
    await tab.write("one", {HP: 9})
    assert await tab.foes() == [(9, "chasing")]


async def test_hit_points_that_are_typed_for_an_empty_sheet_are_remembered_until_the_box_is_emptied(api):
    tab = await Hunted(api, one=UNROLLED).begin(change=lambda foe: foe | {"hp": 6})
    await tab.play(do("end"))
    assert (await tab.draft())["setup"]["pursuers"][0]["hp"] == 6
    await tab.begin(change=without_hp)
    assert "hp" not in (await tab.draft())["setup"]["pursuers"][0]


async def test_a_sheet_with_no_maximum_is_still_followed_down_to_0(api):
    tab = await Hunted(api, one=UNROLLED.but({HP: 4}), two=at(9)).begin()
    await tab.write("one", {HP: 0})
    assert await tab.foes() == [(0, "gone"), (9, "chasing")]


def without_hp(foe):
    return {name: value for name, value in foe.items() if name != "hp"}


@pytest.mark.parametrize("change", [without_hp, lambda foe: foe | {"sweeps": 2}], ids=["given none", "a force"])
async def test_a_foe_that_cannot_be_harmed_neither_owes_nor_follows_its_sheet(api, change):
    tab = await Hunted(api, one=at(9)).begin(change=change)
    before = await tab.foes()
    assert await tab.harm(50) == []
    seq = await tab.seq()
    await tab.write("one", {HP: 0})
    assert (await tab.foes(), await tab.seq()) == (before, seq)


async def test_tokens_keep_their_own_hit_points_under_a_preset(api):
    setup = {"ruleset": "route", "pursuers": [{"id": "ogre", "name": "Ogre", "speed": 60, "hp": 30}]}
    await api.ask("preset-save", {"name": "Ogres", "setup": setup})
    presets = (await Hunted(api, one=at(5), two=UNROLLED).draft())["presets"]
    (ogres,) = [one["pursuers"] for one in presets if one["name"] == "Ogres"]
    assert [(one["speed"], one["hp"]) for one in ogres] == [(60, 5), (60, 30)]


async def test_a_token_that_is_added_brings_its_sheets_hit_points_or_none(api):
    tab = await Hunted(api, one=at(9)).begin()
    tab.actors |= {"two": at(5), "three": UNROLLED}
    panel = await api.ask("panel", {"name": "join", "world": tab.facts(), "tokens": tab.tokens()[2:]})
    for offer in [one for one in panel["buttons"] if one["label"] == "Ghoul, as a pursuer"]:
        await tab.play(offer["command"])
    await tab.write("two", {HP: 2})
    assert await tab.foes() == [(9, "chasing"), (2, "chasing"), (None, "chasing")]
