"""Hero points, inspiration and luck, from a sheet into a chase and back."""

import pytest

from pursuit.library.shelf import ACCOUNTS
from tests.scripts import do
from tests.service.tab import Tab
from tests.sheets.actors import COC7, DND5E, MAPPED, MORKBORG, OSE, PF2E, SHADOWDARK

HERO, INSPIRED = "resources.heroPoints.value", "attributes.inspiration"
LEAP = {"id": "leap", "name": "Leap", "dc": 15, "success": {"paces": 0}, "failure": {"paces": 0}}
ROOFS = [{"id": f"roof{number}", "name": "Roof", "ways": [LEAP]} for number in range(9)]
REROLL = (do("take", "ada", 1, way="leap"), do("reroll", "ada", 20))
SPENT, BACK = ["Ada spends 1 reroll."], ["Ada gets back 1 reroll."]

HEROIC = PF2E.but({HERO: 2}, derived={"resources.heroPoints.max": 3, "resources.mythicPoints.max": 0})
MYTHIC = HEROIC.but({"resources.mythicPoints.value": 3}, derived={"resources.mythicPoints.max": 3})
LUCKY = SHADOWDARK.but({"luck.available": True, "luck.remaining": 4})
SHEETS = {
    "hero points": (HEROIC, HERO, 2, 1),
    "mythic points": (MYTHIC, "resources.mythicPoints.value", 3, 2),
    "inspiration": (DND5E.but({INSPIRED: True}), INSPIRED, True, False),
    "luck token": (LUCKY, "luck.available", True, False),
    "pulp mode": (LUCKY.but(settings={"usePulpMode": True}), "luck.remaining", 4, 3),
    "omens": (MORKBORG.but({"omens.value": 2, "omens.max": 2}), "omens.value", 2, 1),
}


async def begun(api, actor, **typed):
    tab = Tab(api, ada=actor)
    draft = await tab.draft()
    draft["setup"]["runners"][0] |= typed
    await tab.start("route", draft, places=ROOFS)
    return tab


async def both(tab, path=HERO):
    """The rerolls in the chase and on the sheet, once all is written."""
    assert await tab.sync(apply=True) == []
    return (await tab.runner())["rerolls"], tab.first[path]


@pytest.mark.parametrize(("actor", "path", "full", "left"), SHEETS.values(), ids=SHEETS)
async def test_a_reroll_comes_off_the_sheet_once_and_an_undo_gives_it_back(api, actor, path, full, left):
    tab = await begun(api, actor)
    assert (await tab.play(*REROLL), tab.first[path]) == (SPENT, full)
    assert await both(tab, path) == await both(tab, path) == (left, left)
    assert (tab.first.system, type(tab.first[path])) == (actor.but({path: left}).system, type(left))
    assert await tab.play(do("undo")) == BACK
    assert await both(tab, path) == (full, full)
    assert tab.first[path] is full


def test_an_export_has_its_rerolls_and_a_game_without_any_has_none():
    assert [actor.read_export().fields["rerolls"] for actor, *_ in SHEETS.values()] == [2, 2, 1, 1, 4, 2]
    assert "rerolls" not in COC7.but({"attribs.lck.value": 60}).read().fields | OSE.read().fields


@pytest.mark.parametrize(("full", "left"), [(3, 2), (True, False)])
async def test_another_system_maps_a_count_or_a_tick(api, full, left):
    actor = MAPPED.but({"fate": full})
    actor.mapping = MAPPED.mapping | {"rerolls": "system.fate"}
    (form,) = (await Tab(api, ada=actor).draft())["buttons"]
    offers = {box["path"][-1]: [each["value"] for each in box.get("choices", ())] for box in form["inputs"]}
    assert ("system.fate" in offers["rerolls"], "system.fate" in offers["hp"]) == (True, full is not True)
    await api.ask("mapping-save", {"system": actor.game, "paths": actor.mapping})
    tab = await begun(api, actor)
    assert await tab.play(*REROLL) == SPENT
    assert await both(tab, "fate") == (left, left)
    assert tab.first["fate"] is left


async def test_the_automatic_setting_writes_rerolls_unasked(api):
    await api.ask("settings", {"auto_damage": True})
    tab = await begun(api, HEROIC)
    assert (await tab.play(*REROLL), tab.first[HERO]) == ([], 1)
    assert (await tab.play(do("undo")), tab.first[HERO]) == ([], 2)


@pytest.mark.parametrize("applied", [False, True])
async def test_an_award_comes_into_the_chase_and_outlasts_a_correction_and_an_undo(api, applied):
    tab = await begun(api, HEROIC.but({HERO: 1}))
    await tab.play(*REROLL)
    await tab.sync(apply=applied)
    await tab.edit({HERO: tab.first[HERO] + 1})
    assert (await tab.runner())["rerolls"] == 1
    await tab.play(do("amend", dice={"run:ada": 20}, step=2))
    assert await both(tab) == (2, 2)
    await tab.play(do("undo"))
    assert await both(tab) == (1, 1)
    await tab.play(do("undo"))
    assert await both(tab) == (2, 2)


@pytest.mark.parametrize("back", [do("undo"), do("amend", dice={"run:ada": 20}, step=2)], ids=["undo", "correction"])
async def test_inspiration_that_was_awarded_again_is_not_given_back_twice(api, back):
    tab = await begun(api, DND5E.but({INSPIRED: True}))
    await tab.play(*REROLL)
    await tab.sync(apply=True)
    await tab.edit({INSPIRED: True})
    assert BACK[0] not in await tab.play(back)
    assert await both(tab, INSPIRED) == (1, True)


async def test_a_reroll_that_the_player_marks_by_hand_counts_once_and_any_other_fall_enters_the_chase(api):
    tab = await begun(api, HEROIC.but({HERO: 3}))
    await tab.play(*REROLL)
    assert await tab.edit({HERO: 2}) == []
    assert await both(tab) == (2, 2)
    assert await tab.play(do("undo")) == BACK
    assert await tab.edit({HERO: 3}) == []
    assert await both(tab) == (3, 3)
    await tab.play(REROLL[1])
    await tab.edit({HERO: 1})
    assert await both(tab) == (1, 1)


async def test_no_more_is_taken_or_given_back_than_the_sheet_had(api):
    tab = await begun(api, DND5E.but({INSPIRED: True}), rerolls=3)
    beyond = "Ada spent 1 reroll more than their sheet has, which stops at none."
    assert await tab.play(*REROLL, *REROLL) == [*SPENT, beyond]
    assert await both(tab, INSPIRED) == (1, False)
    await tab.play(do("undo"))
    assert await both(tab, INSPIRED) == (2, False)
    await tab.play(do("undo"), do("undo"))
    assert await both(tab, INSPIRED) == (3, True)


async def test_a_sheet_with_no_place_for_rerolls_is_owed_none(api):
    tab = await begun(api, OSE, rerolls=1)
    assert (await tab.play(*REROLL), await tab.sync(apply=True), tab.ledgers) == ([], [], {})


async def test_the_next_chase_allows_for_a_reroll_that_is_still_owed_unless_it_is_dismissed(api):
    tab = await begun(api, HEROIC)
    await tab.play(*REROLL, do("end"))
    assert (await tab.draft())["setup"]["runners"][0]["rerolls"] == 1
    assert await tab.sync(dismiss=(await tab.ask())["chases"][0]["id"]) == []
    assert (await tab.draft())["setup"]["runners"][0]["rerolls"] == 2


async def test_a_ledger_from_before_rerolls_is_read_and_added_to(api):
    tab = await begun(api, HEROIC)
    old = '"gone":{"hits":[["attributes.hp.value",2,24]]}'
    tab.ledgers["ada"] = f'{{"version":1,"chases":{{{old}}}}}'
    await tab.play(*REROLL)
    assert await both(tab) == (1, 1)
    assert old in tab.ledgers["ada"]


async def test_a_chase_that_was_dismissed_before_rerolls_stays_dismissed(api, host):
    tab = Tab(api, ada=SHADOWDARK)
    await tab.start()
    assert await tab.play(do("sprint", "ada", 1), do("end")) == ["Ada takes 1 damage."]
    library, chase = host.library(api.id), (await tab.ask())["chases"][0]["id"]
    library.put(ACCOUNTS, library.find(ACCOUNTS, "sheets") | {"dismissed": {chase: "a472d5236e886f6c"}})
    assert await tab.sync() == []
