"""A world's own chase rules: their offer in the start dialog, and its sheets under them."""

import pytest

from pursuit.kit import replace
from pursuit.kit.sheets import OwnRules
from pursuit.registry import RULESETS
from pursuit.sheets import readers
from pursuit.tables.keys import Role
from tests.scripts import do
from tests.service.tab import PLACES, Tab
from tests.sheets.actors import DND5E, OSE, PF2E

HP, HERO, EXHAUSTION = "attributes.hp.value", "resources.heroPoints.value", "attributes.exhaustion"
MODERN = DND5E.but(settings={"rulesVersion": "modern"})
SPY = {"id": "spy", "name": "Spy"}


def form_of(draft, name):
    return next(form for form in draft["rulesets"] if form["name"] == name)


async def start(tab, ruleset, pursuers, **options):
    setup = (await tab.draft())["setup"] | {"ruleset": ruleset, "pursuers": pursuers, "options": options}
    await tab.play(do("start", setup=setup))


@pytest.mark.parametrize(
    ("actor", "first", "offered"), [(PF2E, "obstacles", "obstacles"), (DND5E, None, "dash"), (OSE, None, None)]
)
async def test_a_worlds_own_rules_are_offered_and_never_replace_those_last_played(api, actor, first, offered):
    tab = Tab(api, ada=actor)
    draft = await tab.draft()
    assert draft["setup"]["ruleset"] == draft["rules_by_side"]["runners"] == (first or next(iter(RULESETS)))
    assert draft.get("offer", {}).get("ruleset") == offered
    await tab.start("slots")
    await tab.play(do("end"))
    later = await tab.draft()
    assert (later["setup"]["ruleset"], later.get("offer")) == ("slots", draft.get("offer"))


@pytest.mark.parametrize(("version", "edition"), [("modern", 2024), ("legacy", 2014), (None, 2014)])
async def test_the_edition_is_the_worlds_in_the_form_in_presets_and_in_the_next_setup(api, version, edition):
    other = {"ruleset": "dash", "options": {"edition": 4038 - edition, "gap": 45}, "pursuers": [SPY]}
    await api.ask("preset-save", {"name": "Docks", "setup": other})
    tab = Tab(api, ada=DND5E.but(settings={"rulesVersion": version} if version else {}))
    draft = await tab.draft()
    form, presets = form_of(draft, "dash"), {one["name"]: one for one in draft["presets"]}
    assert form["settled"] == {"edition": edition}
    assert [box["value"] for box in form["options"] if box["path"] == ["edition"]] == [edition]
    assert presets["Docks"]["options"] == {"edition": edition, "gap": 45}
    assert all("edition" not in one["options"] for one in presets.values() if one["ruleset"] != "dash")
    await start(tab, "dash", [SPY])
    await tab.play(do("end"))
    assert (await tab.draft())["setup"]["options"] == {"kind": "flee", "edition": edition}


@pytest.mark.parametrize(("ruleset", "kind"), [("dash", "hunt"), ("obstacles", "hunt"), ("obstacles", "race")])
async def test_the_dialog_opens_on_the_kind_of_chase_that_was_last_played(api, ruleset, kind):
    last = {"ruleset": ruleset, "options": {"kind": kind}, "runners": [{"id": "ada", "name": "Ada"}], "pursuers": [SPY]}
    for step in (do("start", setup=last), do("end")):
        assert "code" not in await api.send(step)
    setup = (await Tab(api, ada=OSE).draft())["setup"]
    assert (setup["ruleset"], setup["options"], setup["runners"][0]["id"]) == (ruleset, {"kind": kind}, "ada")


@pytest.mark.parametrize("ruleset", ["slots", "uninstalled"])
async def test_any_reader_can_name_its_games_rules(api, monkeypatch, ruleset):
    own = OwnRules(ruleset=ruleset, offer="Ours.", preferred=True)
    monkeypatch.setitem(readers._BY_ID, "ose", replace(readers.READERS["ose"], own_rules=own))
    draft = await Tab(api, ada=OSE).draft()
    assert (draft["setup"]["ruleset"] == ruleset) == ("offer" in draft) == (ruleset in RULESETS)


async def test_a_form_says_which_option_has_the_players_give_chase(api):
    draft = await api.ask("draft", {})
    either = {"runners": {"kind": "flee"}, "pursuers": {"kind": "hunt"}}
    assert [form_of(draft, name)["stances"] for name in ("obstacles", "dash", "hunt")] == [either, either, {}]


async def test_a_preset_with_nobody_on_the_other_side_suits_any_selection_and_is_remembered(api):
    clock = {"ruleset": "obstacles", "options": {"kind": "clock"}, "pursuers": []}
    await api.ask("preset-save", {"name": "Dawn", "setup": clock})
    draft = await api.ask("draft", {"tokens": [SPY | {"ref": "Scene.s.Token.spy", "hostile": True}]})
    assert [one["pursuers"] for one in draft["presets"] if one["name"] == "Dawn"] == [[]]
    await api.send(do("start", setup=clock | {"runners": [{"id": "ada", "name": "Ada"}]}))
    await api.send(do("end"))
    assert (await api.ask("draft", {}))["setup"].items() >= clock.items()


async def test_obstacles_take_hit_points_and_a_hero_point_off_the_sheet_and_an_undo_gives_them_back(api):
    tab = Tab(api, ada=PF2E.but({HERO: 2}))
    await start(tab, "obstacles", [], kind="clock", places=PLACES)
    owed = await tab.play(do("take", "ada", 5, way="leap"), do("reroll", "ada", 12))
    assert sorted(owed) == ["Ada spends 1 reroll.", "Ada takes 2 damage."]
    assert (await tab.sync(apply=True), tab.first[HP], tab.first[HERO]) == ([], 20, 1)
    await tab.play(do("undo"))
    assert (await tab.sync(apply=True), tab.first[HP], tab.first[HERO]) == ([], 22, 2)
    await tab.edit({HERO: 3, HP: 15})
    assert (await tab.runner()).items() >= {"rerolls": 3, "hp": 15}.items()


async def test_a_dash_takes_hit_points_off_both_sides_sheets(api):
    tab = Tab(api, ada=MODERN.but({"attributes.hp.temp": 0}), spy=MODERN.but({"attributes.hp.temp": 0}))
    ada, spy = (await tab.draft())["setup"]["runners"]
    table = {"name": "Glass", "entries": [{"name": "Glass", "text": "Shards.", "damage": 3}]}
    options = {"kind": "hunt", "hazards": table, "sight": 500}
    await tab.play(do("start", setup={"ruleset": "dash", "runners": [ada], "pursuers": [spy], "options": options}))
    assert sorted(await tab.play(do("dash", "ada"))) == ["Ada takes 3 damage.", "Spy takes 3 damage."]
    assert (await tab.sync(apply=True), [actor[HP] for actor in tab.actors.values()]) == ([], [17, 17])
    await tab.play(do("undo"))
    assert (await tab.sync(apply=True), [actor[HP] for actor in tab.actors.values()]) == ([], [20, 20])


async def test_a_dash_counts_a_sheets_exhaustion_once(api):
    tired = MODERN.but({EXHAUSTION: 2}, derived={"attributes.movement.walk": 15, "skills.ath.total": 4})
    tab = Tab(api, ada=tired)
    wall = {"name": "Wall", "text": "High.", "skills": ["athletics"], "dc": 10, "feet": -10}
    await start(tab, "dash", [SPY | {"walk": 5}], gap=100, sight=500, hazards={"name": "Wall", "entries": [wall]})
    await tab.play(do("dash", "ada", 10))
    assert (await tab.runner())["feet"] == 130
    await tab.play(do("dash", "ada", 9))
    assert (await tab.runner())["feet"] == 150


@pytest.mark.parametrize(("ruleset", "athletics", "exhaustion"), [("dash", 4, 1), ("obstacles", 2, None)])
async def test_exhaustion_marked_during_a_chase_counts_once_under_any_rules(api, host, ruleset, athletics, exhaustion):
    tab = Tab(api, ada=MODERN)
    await start(tab, ruleset, [SPY])
    tab.first.derived["attributes.movement.walk"] = 20
    await tab.edit({EXHAUSTION: 1})
    (ada,) = host.table(host.keyring.first(host.home_table(), Role.REFEREE)).now.state.record.chase.runners
    assert (ada.skills["athletics"], vars(ada).get("exhaustion"), vars(ada).get("walk", 25)) == (
        athletics,
        exhaustion,
        25,
    )


async def test_one_who_joins_has_the_numbers_for_the_rules_in_play(api):
    await start(Tab(api, ada=MODERN), "route", [SPY])
    late = Tab(api, ben=MODERN.but({EXHAUSTION: 1}))
    (ben,) = (await late.draft())["setup"]["runners"]
    assert (ben["skills"]["athletics"], "exhaustion" in ben) == (2, False)


async def test_writing_down_a_chases_exhaustion_neither_adds_to_it_nor_takes_from_it(api):
    tab = Tab(api, ada=MODERN)
    await start(tab, "dash", [SPY])
    await tab.play(do("set", "ada", changes={"exhaustion": 2}))
    levels = []
    for marked in (1, 2, 3, 0):
        await tab.edit({EXHAUSTION: marked})
        levels.append((await tab.runner())["exhaustion"])
    assert levels == [2, 2, 3, 0]
