"""Routes and hunts at a table: secrets, typed dice, corrections and stamina."""

import json
from itertools import count

import pytest

from pursuit.cli.run import play_script
from pursuit.kit.places.fields import DECKS
from pursuit.odds.standing import odds_of
from tests import scripts
from tests.places import DECK, FORK, MARKET, TOWN, hunt, item, pack, place, route, way
from tests.scripts import do, runner
from tests.service.api import Api

GHOULS, SKELETONS = pack("ghoul", 2), pack("skeleton", 2, waits_at="yard", speed=200, grapple=9)


def start(setup):
    return do("start", setup=setup)


async def heard(api, setup, *steps):
    """Everything that a player's socket is sent, less the ids that differ from chase to chase."""
    async with Api(api.client, api.host_key) as table:
        socket = await table.join(await table.seat("ada"))
        answers = [await table.send(step) for step in (start(setup), *steps)]
        await socket.drain()
    text = "\n".join(socket.transcript[1:])
    for answer in answers:
        for unique in (answer["view"]["chase"]["id"], *(card["id"] for card in answer["view"]["cards"])):
            text = text.replace(unique, "")
    return text


async def test_players_learn_nothing_of_an_ambush_or_of_places_ahead(api):
    elsewhere = [MARKET, FORK, place("yard", way(), name="Crypt"), place("cellar", way(dc=30), name="Well")]
    step = do("take", "ada", 12, way="crowd")
    plain = route("ada", places=TOWN, pursuers=GHOULS)
    deadly = route("ada", places=elsewhere, pursuers=GHOULS + SKELETONS, deck=DECK | {"places": DECK["places"][:2]})
    assert await heard(api, plain, step) == await heard(api, deadly, step)


async def test_rulings_on_a_waiting_pursuer_stay_secret(api):
    text = await heard(
        api,
        route(pursuers=GHOULS + SKELETONS),
        do("set", "skeleton1", changes={"place": "cellar"}, reason="It shuffles off."),
        do("remove", "skeleton2"),
        do("join", pursuer={"id": "lich", "name": "Lich", "waits_at": "temple"}),
        do("set", "ghoul1", changes={"place": "cellar"}),
    )
    assert [word for word in ("skeleton", "shuffles", "lich", "cellar", "temple", "yard") if word in text.lower()] == []


async def test_an_ambush_that_is_called_off_stays_secret_whatever_follows(api):
    gone = [do("set", who, changes={"status": "gone"}) for who in ("skeleton1", "skeleton2")]
    later = [do("set", "skeleton1", changes={"speed": 10}), do("remove", "skeleton2"), do("advance"), do("end")]
    assert "skeleton" not in (await heard(api, route(pursuers=GHOULS + SKELETONS), *gone, *later)).lower()


@pytest.mark.parametrize("ruling", [do("remove", "ghoul1"), do("set", "ghoul1", changes={"status": "gone"})])
async def test_losing_the_last_chaser_ends_the_chase_with_an_ambush_or_without(api, ruling):
    plain, ambushed = [await heard(api, route(pursuers=GHOULS[:1] + waiting), ruling) for waiting in ([], SKELETONS)]
    assert plain == ambushed
    assert '"over":true' in ambushed


@pytest.mark.parametrize("name", ["set", "amend"])
async def test_with_secrets_hidden_a_tool_shows_no_ambush_and_no_place_ahead(api, name):
    await api.send(start(route(pursuers=GHOULS + SKELETONS)))
    await api.send(do("take", "ada", 12, way="crowd"))
    hidden = json.dumps(await api.ask("panel", {"name": name, "secrets": False})).lower()
    assert [word for word in ("ada", "skeleton", "yard", "cellar", "temple") if word in hidden] == ["ada"]
    assert "Skeleton" in json.dumps(await api.ask("panel", {"name": "set"}))


async def test_a_refusal_names_no_waiting_pursuer(api):
    await api.send(start(route("ada", runner("ben", hp=0), pursuers=GHOULS + SKELETONS)))
    ada = await api.seat("ada")
    real, unreal = [await api.send(do("drag", "ada", target=who), ada) for who in ("skeleton1", "skeleton9")]
    assert json.dumps(real).replace("skeleton1", "skeleton9") == json.dumps(unreal)


async def test_the_quarry_keeps_its_numbers(api):
    def chase(grapple, face):
        dice = {"run:ada": 20, "grapple:ada": 5, "grapple:thief": face, "quarry": 1}
        return hunt(quarry=[runner("thief", grapple=grapple, hp=face)], gap=1), do("take", "ada", dice, way="crowd")

    assert await heard(api, *chase(0, 17)) == await heard(api, *chase(6, 3))


def odds(setup, *steps):
    record = play_script({"setup": setup, "steps": list(steps)}).state.record
    return odds_of(record.rules, record.chase, patience=1)


@pytest.fixture
def _few_runs(monkeypatch):
    monkeypatch.setattr("pursuit.odds.standing.HURRIED_ROUNDS", 2000)
    monkeypatch.setattr("pursuit.odds.standing.GRACE", 600)


@pytest.mark.usefixtures("_few_runs")
def test_the_odds_count_no_secret():
    deadly = [MARKET, place("yard", way(dc=40, failure={"damage": 99}))]
    plain = odds(route(pursuers=GHOULS))
    assert plain == odds(
        route(places=deadly, pursuers=GHOULS + SKELETONS, deck={"name": "x", "places": [FORK | {"ways": [way(dc=40)]}]})
    )
    assert list(plain["ada"].actions) == ["hide", "take:crowd", "take:awnings", "take:fountain"]
    hid = [odds(route("ada", "ben"), do("hide", "ada", {"stealth:ada": face})) for face in (1, 6)]
    assert hid[0] == hid[1]
    assert odds(hunt(quarry=[runner("thief", grapple=20)])) == odds(hunt())


@pytest.mark.usefixtures("_few_runs")
def test_odds_that_take_far_too_long_are_left_out_for_the_last_runners(monkeypatch):
    ticks = count(step=400)
    monkeypatch.setattr("pursuit.odds.standing.monotonic", lambda: next(ticks))
    assert list(odds(route("ada", "ben", "cleo"))) == ["ada", "cleo"]


@pytest.mark.usefixtures("_few_runs")
def test_the_odds_follow_the_position():
    assert odds(route(runner("ada", stamina=0), gap=1))["ada"].escape < odds(route(gap=6))["ada"].escape - 0.3
    forked = odds(hunt(places=[FORK, *TOWN[2:]], dice={"quarry": [2]}))
    assert list(forked["ada"].actions) == ["take:right"]


async def test_a_forecast_speaks_of_each_runner_or_of_the_hunt(api):
    lines = (await api.ask("forecast", {"setup": route("ada", "ben", places=[], deck="city")}))["lines"]
    assert sorted(line.split()[0] for line in lines) == ["Ada", "Ben"]
    (line,) = (await api.ask("forecast", {"setup": hunt("ada", "ben", places=[], deck="city")}))["lines"]
    assert line.startswith("The hunters ")
    refused = await api.ask("forecast", {"setup": route(pursuers=SKELETONS)})
    assert "At least one must give chase" in refused["message"]


@pytest.mark.parametrize("setup", [route("ada", "ben"), hunt("ada", "ben")], ids=["route", "hunt"])
async def test_a_player_types_real_dice_and_both_of_them_for_advantage(api, setup):
    await api.send(start(setup))
    await api.ask("settings", {"typed_dice": True})
    ada, ben = await api.seat("ada"), await api.seat("ben")
    assert (await api.send(do("take", "ada", {"run:ada": [3, 14]}, way="crowd"), ada))["code"] == "forbidden"
    await api.send(do("offer", "ben", stunt={"name": "Leap", "roll": "advantage"}))
    leap = await api.send(do("attempt", "ben", {"run:ben": [3, 14]}), ben)
    assert leap["events"][0]["text"].startswith("(Typed) Ben: “Leap.” Rolled 14 (of 3 and 14), needing 12. It works")
    short = await api.send(do("take", "ada", 9, way="crowd"), ada)
    assert short["events"][-1]["text"] == "(Typed) Ada: Crowd. Rolled 9, needing 12: 3 short."


@pytest.mark.parametrize(("make", "side", "gap"), [(route, "runners", 4), (hunt, "pursuers", 4)])
async def test_the_opening_draw_and_a_roll_can_be_corrected_and_undone(api, make, side, gap):
    await api.send(start(make("ada", "ben", places=[], dice={"draw": [1]})))
    await api.send(do("take", "ada", 1, way="on"))
    await api.send(do("amend", step=1, dice={"draw": 3}))
    corrected = (await api.send(do("amend", step=2, dice={"run:ada": 12})))["view"]["chase"][side][0]
    assert (corrected["place"], corrected["gap"], corrected["speed"]) == ("lane3", gap, 90)
    for _ in range(3):
        undone = (await api.send(do("undo")))["view"]["chase"][side][0]
    assert (undone["place"], undone["stamina"], "take" in undone["actions"]) == ("lane1", 10, True)


async def test_stamina_is_carried_from_a_hunt_to_a_route_and_back(api):
    for step in (start(hunt()), do("take", "ada", 9, way="crowd"), do("push", "ada"), do("end")):
        await api.send(step)
    assert (await api.send(start(route())))["view"]["chase"]["runners"][0]["stamina"] == 6
    for step in (do("take", "ada", 12, way="crowd"), do("end")):
        await api.send(step)
    assert (await api.send(start(hunt())))["view"]["chase"]["pursuers"][0]["stamina"] == 5


async def test_the_recap_tells_places_stunts_and_what_was_left(api):
    await api.send(start(route(runner("ada", items=[item("idol")]), pursuers=GHOULS + SKELETONS)))
    stunt = {"name": "I turn to mist", "dc": None, "success": {"win": True}}
    for step in (do("drop", "ada", items=["idol"]), do("offer", "ada", stunt=stunt), do("attempt", "ada")):
        await api.send(step)
    recap = await api.ask("recap", {})
    assert recap["title"] == "Ada, chased by Ghoul ×2"
    for line in ("Market. Fish, and shouting.", "Ada: “I turn to mist.” It works!", "Left behind at Market: Idol"):
        assert line in recap["file"]["text"]
    assert "Skeleton" not in recap["file"]["text"]


def test_a_deck_can_come_from_the_tables_library(host):
    table = host.table(host.make_table("Friday").referee)
    table.library.put(DECKS, DECK | {"name": "Old Town"})
    played = play_script({"setup": route(places=[], deck="old town", dice={"draw": [2]})}, table.library)
    assert played.state.record.chase.runners[0].place == "lane2"


async def test_a_setup_is_tuned_and_told_what_to_expect(api):
    forms = (await api.ask("draft", {}))["rulesets"]
    assert [form["name"] for form in forms if form["tuning"]] == ["route", "hunt", "obstacles", "dash"]
    tuned = await api.ask("tune", {"setup": hunt("ada", "ben", places=[], deck="city"), "level": "deadly"})
    assert list(tuned["options"]) == ["difficulty"]
    assert tuned["text"].startswith(("Tuned to Deadly", "The hunters ", "This chase is too large"))
    assert "seq" in await api.send(start(hunt(places=[], deck="city", **tuned["options"])))
    refusals = [
        await api.ask("tune", {"setup": setup, "level": level})
        for setup, level in [(scripts.setup(), "easy"), (route(), "cosy"), (route(runner("ada", hp=0)), "easy")]
    ]
    assert [each["message"] for each in refusals] == [
        "The paces rules cannot be tuned. Choose one of: route, hunt, obstacles, dash.",
        "In the request, level must be one of: easy, tense, deadly.",
        "Nobody in this party can run, so there is nothing to tune.",
    ]


async def test_chosen_tokens_give_chase_in_a_ready_made_route_and_its_ambush_stays(api):
    tokens = [{"id": f"t{n}", "ref": f"Scene.s.Token.t{n}", "name": "Wight", "targeted": True} for n in range(5)]
    draft = await api.ask("draft", {"tokens": tokens})
    crypt = next(preset for preset in draft["presets"] if preset["name"] == "The Crypt of Saint Orm")
    assert draft["setup"]["ruleset"] == "route"
    assert [(one["name"], one.get("waits_at")) for one in crypt["pursuers"]] == [("Wight", None)] * 5 + [
        ("Bone monk", "choir")
    ] * 2
