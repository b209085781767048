"""Nothing on a sheet is made or lost, whoever marks it, picks it up or takes it back."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from pursuit.library.shelf import ACCOUNTS
from tests.scripts import do
from tests.service.tab import Tab
from tests.sheets.actors import COC7, DND5E, PF2E, SHADOWDARK, Actor, item
from tests.sheets.writable import flags_of

HP = "attributes.hp.value"
LEAP = {"id": "leap", "name": "Leap", "dc": 15, "success": {"paces": 0}, "failure": {"paces": 0, "damage": "1d20"}}
ROOFS = [{"id": f"roof{number}", "name": "Roof", "ways": [LEAP]} for number in range(20)]


def hero(*items, hp=14, gp=0):
    return Actor("dnd5e", "character", {HP: hp, "attributes.movement.walk": 30, "currency.gp": gp}, items)


def loot(name, quantity=1, **values):
    return item(name, "loot", {"weight.value": 10}, quantity=quantity, **{"container": None} | values)


async def begun(api, **actors):
    tab = Tab(api, **actors)
    await tab.start("route", places=ROOFS)
    return tab


async def chased(tab, who):
    return next(one for one in (await tab.api.ask())["view"]["chase"]["runners"] if one["id"] == who)


async def hurt(tab, who, points):
    faces = {f"damage:{who}": points}
    await tab.play(do("take", who, faces | {f"run:{who}": 8}, way="leap"))
    return await tab.play(do("accept", who, faces)) if (await chased(tab, who)).get("shortfall") else await tab.sync()


async def drop(tab, who, name):
    ids = [one["id"] for one in (await chased(tab, who))["items"] if name in one["name"]]
    return await tab.play(do("drop", who, items=ids))


@pytest.mark.parametrize("ended", [False, True])
@pytest.mark.parametrize(
    ("wounds", "marks", "left"),
    [
        ([1], [13], 13),
        ([1, 3], [13], 10),
        ([1, 3], [11], 10),
        ([1, 3], [10], 10),
        ([3], [13, 12, 11], 11),
        ([1], [13, 12], 12),
        ([3], [12], 9),
        ([1], [9], 8),
    ],
    ids=["marked", "first", "second", "both", "point by point", "and another", "a smaller wound", "a larger wound"],
)
async def test_damage_that_a_player_marks_by_hand_comes_off_once(api, wounds, marks, left, ended):
    tab = await begun(api, ben=hero())
    for points in wounds:
        await hurt(tab, "ben", points)
    await tab.play(*[do("end")] * ended)
    for level in marks:
        await tab.edit({HP: level})
    assert (await tab.draft())["setup"]["runners"][0]["hp"] == left
    assert (await tab.sync(apply=True), tab.first[HP]) == ([], left)
    assert (await tab.runner())["hp"] == (14 - sum(wounds) if ended else left)


@pytest.mark.parametrize("by_hand", [False, True])
async def test_an_undo_gives_back_a_marked_wound_as_often_as_it_happens(api, by_hand):
    tab = await begun(api, ben=hero())
    for _ in range(3):
        await hurt(tab, "ben", 2)
        assert await tab.edit({HP: 12}) == []
        assert await tab.play(do("undo"), do("undo")) == ["Ben gets back 2 hp."]
        assert await (tab.edit({HP: 14}) if by_hand else tab.sync(apply=True)) == []
        assert (tab.first[HP], (await tab.runner())["hp"]) == (14, 14)


async def test_a_wound_that_is_undone_and_taken_again_can_be_marked_again(api):
    tab = await begun(api, ben=hero())
    for level in (12, 10):
        await hurt(tab, "ben", 2)
        await tab.edit({HP: level})
        await tab.play(*[do("undo")] * (2 if level == 12 else 0))
    assert (await tab.sync(apply=True), tab.first[HP], (await tab.runner())["hp"]) == ([], 12, 12)


async def test_a_blow_that_was_applied_cannot_be_marked_when_an_undo_reopens_its_chase(api):
    tab = await begun(api, ben=hero())
    await hurt(tab, "ben", 2)
    await tab.sync(apply=True)
    await tab.play(do("end"))
    await tab.start()
    await tab.play(do("run", "ben", 12))
    await tab.play(*[do("undo")] * 3)
    assert (await tab.edit({HP: 10}), (await tab.runner())["hp"]) == ([], 10)


async def test_a_wound_from_before_the_card_is_not_taken_for_its_marking(api):
    tab = await begun(api, ben=hero())
    await tab.edit({HP: 12})
    assert await hurt(tab, "ben", 2) == ["Ben takes 2 damage."]
    await tab.edit({HP: 11})
    assert (await tab.sync(apply=True), tab.first[HP]) == ([], 9)


async def test_a_chase_that_release_0_2_0_dismissed_stays_dismissed(api, host):
    tab = await begun(api, ben=hero())
    await hurt(tab, "ben", 2)
    await tab.play(do("end"))
    chase, library = (await api.ask())["view"]["chase"]["id"], host.library(api.id)
    library.put(ACCOUNTS, library.get(ACCOUNTS, "sheets") | {"dismissed": {chase: "8a544ac8f40278ca"}})
    assert await tab.sync() == []


@pytest.mark.parametrize("between", [False, True], ids=["one Apply", "an Apply after each undo"])
@pytest.mark.parametrize("taker", ["ben", "ada"])
@pytest.mark.parametrize(("carried", "dropped"), [("Idol", "Idol"), ("Coins", "500 gp")])
async def test_what_is_dropped_twice_goes_back_to_its_first_owner_alone(api, carried, dropped, taker, between):
    tab = await begun(api, ada=hero(loot("Idol"), gp=500), ben=hero())
    await drop(tab, "ada", carried)
    await tab.sync(apply=True)
    tab.hand(dropped, taker)
    await tab.sync()
    await drop(tab, taker, dropped)
    await tab.sync(apply=True)
    assert [one["name"] for one in tab.items.values()] == [dropped]
    await tab.play(do("undo"))
    await tab.sync(apply=between)
    assert not any("cannot" in line for line in await tab.play(do("undo")))
    assert await tab.sync(apply=True) == []
    assert (list(tab.first.items), tab.first["currency.gp"], tab.actors["ben"].items, tab.items) == (
        ["idol"],
        500,
        {},
        {},
    )
    assert [len((await chased(tab, who))["items"]) for who in ("ada", "ben")] == [2, 0]


async def test_a_correction_takes_back_what_has_since_been_picked_up_and_dropped_again(api):
    tab = await begun(api, ada=hero(loot("Idol", 2)), ben=hero())
    await tab.play(do("take", "ada", 14, way="leap"))
    await drop(tab, "ada", "Idol")
    await tab.sync(apply=True)
    tab.hand("Idol", "ben")
    await tab.sync()
    await drop(tab, "ben", "Idol")
    await tab.sync(apply=True)
    assert await tab.play(do("amend", dice={"run:ada": 20}, step=2)) == ["Ada gets back Idol ×2, from Ben."]
    await tab.sync(apply=True)
    assert (list(tab.first.items), tab.actors["ben"].items, tab.items) == (["idol"], {}, {})


async def test_a_stunt_uses_up_as_much_as_the_referee_says_and_says_how_much(api):
    tab = await begun(api, ada=hero(gp=420))
    panel = await api.ask("stunt", {"who": "ada"})
    boxes = {box["path"][-1]: box for box in panel["inputs"]}
    uses, amount = boxes["item"], boxes["amount"]
    assert ([choice["label"] for choice in uses["choices"]], amount["label"]) == (["Nothing", "420 gp"], "How many")
    bribe = {"name": "Bribe", "dc": None, "success": {}, "item": uses["choices"][1]["value"]}
    refused = await api.send(do("offer", "ada", stunt=bribe | {"amount": 421}))
    assert refused["message"] == "Ada has only 420 gp, and cannot use up 421. Ask for fewer."
    assert (await api.send(do("offer", "ada", stunt=bribe | {"item": None, "amount": 5})))["code"] == "invalid"
    for given, used, left in (({"amount": 50}, "50 gp", 370), ({}, "1 gp", 369), ({"amount": 369}, "369 gp", 0)):
        offered = await api.send(do("offer", "ada", stunt=bribe | given))
        assert offered["view"]["cards"][-1]["rows"][0]["buttons"][0]["note"].endswith(f"Uses up {used}.")
        assert (await api.send(do("attempt", "ada")))["events"][0]["text"].endswith(f"Used up: {used}.")
        assert (await tab.sync(apply=True), tab.first["currency.gp"]) == ([], left)


@pytest.mark.parametrize(
    ("wounds", "pulp", "marked"),
    [
        ([5], False, set()),
        ([6], False, {"criticalWounds"}),
        ([4, 4], False, set()),
        ([4, 5], False, {"unconscious"}),
        ([5, 6], False, {"criticalWounds", "unconscious", "dying"}),
        ([11], False, {"dead"}),
        ([6], True, set()),
        ([5, 6], True, {"dying"}),
    ],
)
async def test_in_call_of_cthulhu_each_blow_can_be_a_major_wound_which_an_undo_clears(api, wounds, pulp, marked):
    def conditions():
        return {name for name, switch in (tab.first["conditions"] or {}).items() if switch["value"] is True}

    tab = await begun(api, ada=COC7.but(settings={"pulpRuleIgnoreMajorWounds": pulp}))
    owed = [await hurt(tab, "ada", points) for points in wounds][-1]
    assert any("Major Wound" in line for line in owed) == ("criticalWounds" in marked)
    await tab.sync(apply=True)
    assert conditions() == marked
    await tab.play(*[do("undo")] * (await tab.seq()))
    await tab.sync(apply=True)
    assert (conditions(), tab.first["attribs.hp.value"]) == (set(), 9)


class Evening:
    """Three players and a referee who do things at random. `unmarked` are the wounds yet to reach each sheet."""

    def __init__(self, tab, table, chance):
        self.tab, self.table, self.chance = tab, table, chance
        self.unmarked = {who: [] for who in tab.actors}
        self.at_first = self.totals()

    @property
    def record(self):
        return self.table.now.state.record

    def totals(self):
        """How much there is of each thing: on sheets, lying where nobody has picked it up, and used up."""
        held = [one for actor in self.tab.actors.values() for one in actor.items.values()]
        tags = {flags_of(one).get("tag") for one in held}
        lying = [one for one in self.tab.items.values() if not one["used"] and flags_of(one)["tag"] not in tags]
        totals = Counter()
        for one in (*held, *lying):
            if one["name"].endswith(" gp"):
                totals["gp"] += int(one["name"].split()[0].replace(",", ""))
            else:
                totals[one["name"]] += one["system"].get("quantity", 1)
        for who, actor in self.tab.actors.items():
            totals["gp"] += actor["currency.gp"] or actor["coins.gp"] or 0
            totals[f"{who}'s hp"] = actor[HP] + (actor["attributes.hp.temp"] or 0)
        for who, loss in self.record.losses.items():
            totals[f"{who}'s hp"] += loss.damage
            for part in (part for used in loss.used for part in used.parts):
                totals[part.name] += part.quantity
        return totals

    async def drop(self, runner):
        if runner.items:
            await self.tab.api.send(do("drop", runner.id, items=[self.chance.choice(runner.items).id]))

    async def fall(self, _):
        runner = self.chance.choice(self.record.chase.waiting)
        dice = {f"run:{runner.id}": 5, f"damage:{runner.id}": self.chance.randint(1, 3)}
        for command in (do("take", runner.id, dice, way="leap"), do("accept", runner.id, dice)):
            await self.tab.api.send(command)
        self.unmarked[runner.id].append(runner.hp - self.record.chase.runner(runner.id).hp)

    async def bribe(self, runner):
        if purse := next((one for one in runner.items if [part.purse for part in one.parts] == [True]), None):
            stunt = {"name": "Bribe", "dc": None, "success": {}, "item": purse.id, "amount": self.chance.randint(1, 9)}
            if "seq" in await self.tab.api.send(do("offer", runner.id, stunt=stunt)):
                await self.tab.api.send(do("attempt", runner.id))

    async def mark(self, _):
        if hurt := [who for who, wounds in self.unmarked.items() if wounds]:
            who = self.chance.choice(hurt)
            self.tab.actors[who].system["attributes"]["hp"]["value"] -= self.unmarked[who].pop(0)

    async def pick_up(self, runner):
        tags = {flags_of(one).get("tag") for actor in self.tab.actors.values() for one in actor.items.values()}
        lying = {
            key: one for key, one in self.tab.items.items() if not one["used"] and flags_of(one)["tag"] not in tags
        }
        if loose := [key for key, one in lying.items() if not one["system"].get("container")]:
            copied = self.tab.drag(self.chance.choice(loose), runner.id)
            for key in copied * self.chance.randint(0, 1):
                del self.tab.items[key]

    async def undo(self, _):
        if self.table.now.undoes["action"] != "start":
            before = self.record.losses
            await self.tab.api.send(do("undo"))
            for who, loss in before.items():
                if loss.damage != getattr(self.record.losses.get(who), "damage", 0):
                    self.unmarked[who] = self.unmarked[who][:-1]

    async def apply(self, _=None):
        """The tab is first closed in the middle of it."""
        for write in (await self.tab.ask(apply=True))["writes"][:1]:
            list(islice(self.tab.moves(write["id"], [write["steps"]]), self.chance.randint(0, 4)))
        assert await self.tab.sync(apply=True) == []
        self.unmarked = {who: [] for who in self.unmarked}
        assert self.totals() == self.at_first
        for runner in self.record.chase.runners:
            sheet = self.tab.live(runner.id).read(runner.id).fields
            assert runner.hp == sheet["hp"]


def renamed(actor, who, paths):
    other = actor.but(paths)
    other.items = {key: one | {"name": f"{who.title()}'s {one['name']}"} for key, one in other.items.items()}
    return other


@pytest.mark.parametrize("seed", [9, 10, 12, 28, 91])
@pytest.mark.parametrize(
    ("actor", "paths"), [(DND5E, {}), (SHADOWDARK, {"coins.sp": 0}), (PF2E, {})], ids=["dnd5e", "shadowdark", "pf2e"]
)
async def test_no_run_of_drops_pick_ups_marks_undos_and_applying_makes_or_loses_anything(api, host, actor, paths, seed):
    cast = {who: renamed(actor, who, paths | {HP: 90, "attributes.hp.max": 90}) for who in ("ada", "ben", "cy")}
    tab, chance = await begun(api, **cast), Random(seed)
    evening = Evening(tab, host.table(host.keyring.find(api.id, api.referee)), chance)
    deeds = {evening.drop: 4, evening.pick_up: 4, evening.apply: 4, evening.undo: 3, evening.fall: 4, evening.mark: 3}
    for deed in chance.choices([*deeds, evening.bribe], [*deeds.values(), 1], k=40):
        await deed(chance.choice(evening.record.chase.runners))
        await tab.sync()
    await evening.apply()

    while (await api.ask())["view"]["chase"]:
        await tab.play(do("undo"))
    assert await tab.sync(apply=True) == []
    for who, before in cast.items():
        assert tab.actors[who].system == before.system
        assert {key: one["system"] for key, one in tab.actors[who].items.items()} == {
            key: one["system"] for key, one in before.items.items()
        }
    assert tab.items == {}
