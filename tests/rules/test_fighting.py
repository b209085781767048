"""Turn and fight, and the chase that Run again drafts from it."""

import pytest

from tests.places import MARKET, TOWN, hunt, offer, pack, place, route, row, way
from tests.scripts import do, play, refusal, runner

WOLVES = pack("wolf", 3)
EVERYONE = do("engage")
ROAD = [*(place(f"p{number}", way(dc=None, success={})) for number in range(1, 5)), place("home", safe=True)]
SPLIT = [do("take", "ada", 20, way="left"), do("take", "ben", 20, way="right")]


def turn(*fighters):
    return do("engage", fighters=list(fighters))


def change(who, **changes):
    return do("set", who, changes=changes)


def statuses(played):
    return [one["status"] for side in ("runners", "pursuers") for one in played.chase[side]]


def desk(played):
    return {each["label"]: each for each in played.view["desk"]["buttons"]}


def test_everyone_turns_at_once_with_the_fallen_and_an_undo_takes_it_back():
    start, drag = route("ada", "ben", runner("cy", hp=0), pursuers=WOLVES[:1]), do("drag", "ada", target="cy")
    played = play(start, drag, change("ben", gap=1), EVERYONE)
    assert (statuses(played), played["ada"]["dragging"]) == (["engaged", "engaged", "down", "engaged"], None)
    assert (played.chase["over"], played.card["fights"]) == (True, [["ben", "ada", "cy", "wolf1"]])
    assert "Run again" in desk(played)
    undone = play(start, drag, EVERYONE, do("undo"))
    assert undone.chase == play(start, drag).chase | {"id": undone.chase["id"]}
    assert "fights" not in undone.card


def test_one_who_turns_alone_stops_one_pursuer_and_the_rest_run_on():
    played = play(route("ada", "ben", pursuers=WOLVES), do("take", "ben", 20, way="crowd"), turn("ada"))
    assert (statuses(played), played.chase["round"]) == (["engaged", "running", "engaged", "chasing", "chasing"], 2)
    assert (played.card["fights"], row(played, "ada")["buttons"]) == ([["ada", "wolf1"]], [])
    assert "Run again" not in desk(played)
    assert statuses(play(route("ada", "ben"), turn("ada"))) == ["engaged", "escaped", "engaged"]
    assert statuses(play(route(pursuers=WOLVES), turn("ada"))) == ["engaged"] * 4


def test_the_held_fight_their_holder_and_a_holder_that_is_fought_lets_go():
    start, held = route("ada", "ben", pursuers=WOLVES), change("ada", status="held")
    assert play(start, held, turn("ada", "wolf3")).card["fights"] == [["ada", "wolf1", "wolf3"]]
    assert statuses(play(start, held, turn("ben", "wolf1"))) == ["running", "engaged", "engaged", "chasing", "chasing"]


def test_a_bargain_ends_unpaid():
    short = do("take", "ada", 14, way="awnings")
    before, after = (play(route("ada", "ben", pursuers=WOLVES), short, *more)["ada"] for more in ([], [turn("ada")]))
    assert (before["shortfall"], "shortfall" in after) == (1, False)
    assert (after["hp"], after["stamina"]) == (before["hp"], before["stamina"])


def test_a_blow_struck_this_round_lands_once():
    stunt = {"name": "Shoot", "dc": None, "success": {"harm": 3}}
    shot = do("offer", "ada", stunt=stunt), do("attempt", "ada")
    start = route("ada", "ben", "cy", pursuers=pack("wolf", 2, hp=9))
    for steps in ([EVERYONE], [turn("ben", "wolf2"), do("advance")]):
        assert [one["hp"] for one in play(start, *shot, *steps).chase["pursuers"]] == [6, 9]


def test_a_split_party_fights_in_two_places_and_an_ambush_stays_secret():
    start = route("ada", "ben", places=TOWN[1:], pursuers=[*WOLVES[:2], *pack("lurker", 1, waits_at="temple")])
    [box] = desk(play(start, *SPLIT))["Only some"]["inputs"]
    assert [one["label"] for one in box["choices"]] == [
        "Ada (Yard)",
        "Ben (Cellar)",
        "Wolf 1 (Yard)",
        "Wolf 2 (Cellar)",
    ]
    assert play(start, *SPLIT, EVERYONE).card["fights"] == [["ada", "wolf1"], ["ben", "wolf2"]]
    assert "Wolf is not with anyone who turns" in refusal(start, *SPLIT, turn("ada", "wolf2")).message
    assert "cannot turn and fight" in refusal(start, turn("ada", "lurker1")).message
    assert "needs one of the party" in refusal(start, turn("wolf1")).message


def test_a_force_cannot_be_fought_and_keeps_coming():
    played = play(route("ada", "ben", pursuers=pack("flood", 1, sweeps=2)), turn("ada"))
    assert (statuses(played), played.card["fights"]) == (["engaged", "running", "chasing"], [["ada"]])


def test_a_hunter_can_stop_to_fight_while_the_quarry_runs_on():
    assert statuses(play(hunt("ada", "ben"), turn("ada"))) == ["running", "engaged", "running"]
    alone = play(hunt(), turn("ada"))
    assert (statuses(alone), "Run again" in desk(alone)) == (["escaped", "engaged"], False)
    assert play(hunt("ada", "ben"), EVERYONE).card["fights"] == [["thief", "ada", "ben"]]


async def again(api, start, *steps, **body):
    for step in (do("start", setup=start), *steps):
        assert "view" in await api.send(step)
    return await api.ask("again", body)


async def test_the_fighters_run_on_from_where_they_are_with_what_they_have_left(api):
    lurkers = [*pack("rat", 1, waits_at="p2"), *pack("troll", 1, waits_at="p4", speed=60)]
    start = route("ada", "ben", "cy", places=ROAD, pursuers=[*pack("wolf", 2, hp=9), *lurkers], difficulty=2)
    wounds = change("ada", hp=1), change("wolf1", hp=0), change("wolf2", hp_change=-5)
    draft = await again(api, start, do("advance"), change("cy", status="escaped"), EVERYONE, *wounds)
    setup = draft["setup"]
    assert setup["options"] == start["options"] | {"places": ROAD[1:]}
    foes = [(one["id"], one.get("hp"), one.get("waits_at")) for one in setup["pursuers"]]
    assert foes == [("wolf2", 4, None), ("rat1", None, None), ("troll1", None, "p4")]
    assert draft["notes"][-1] == "Defeated, and so left out: Wolf."
    ada, ben = (await api.send(do("start", setup=setup)))["view"]["chase"]["runners"]
    assert (ada["hp"], ada["place"], ben["constitution"] - ben["stamina"]) == (1, "p2", 1)


@pytest.mark.parametrize(
    ("places", "there"),
    [(TOWN, "cellar"), (TOWN, "lane1"), ([MARKET, place("ring", way(to="market"))], "ring")],
    ids=["a dead end", "a drawn place", "a loop"],
)
async def test_where_the_route_does_not_go_on_the_deck_does(api, places, there):
    moves = [change(who, place=there) for who in ("ada", "ben", "it")]
    start = route("ada", runner("ben", hp=0), places=places, difficulty=3) | {"tuned": True}
    setup = (await again(api, start, *moves, change("ada", status="caught")))["setup"]
    assert (list(setup["options"]), [one["id"] for one in setup["pursuers"]]) == (["deck"], ["it"])
    assert [(one["id"], one["hp"] > 0) for one in setup["runners"]] == [("ada", True), ("ben", False)]
    assert "view" in await api.send(do("start", setup=setup))


async def test_a_caught_quarry_breaks_away_with_the_tricks_that_it_has_left(api):
    start = hunt("ada", "ben", places=ROAD, tricks=2, trick_words="Flour.\nA cat.")
    steps = change("ada", gap=0), do("advance"), change("thief", status="caught")
    setup = (await again(api, start, *steps))["setup"]
    assert (setup["options"]["tricks"], setup["options"]["trick_words"]) == (1, "A cat.")
    assert [one["id"] for one in (*setup["runners"], *setup["pursuers"])] == ["thief", "ada", "ben"]


async def test_a_force_still_comes_and_there_is_no_running_from_the_defeated_or_from_no_fight(api):
    assert "has not ended in a fight" in (await api.ask("again", {}))["message"]
    setup = (await again(api, route(pursuers=pack("flood", 1, sweeps="1d6")), EVERYONE))["setup"]
    assert setup["pursuers"][0]["sweeps"] == "1d6"
    assert "all defeated" in (await again(api, route(), EVERYONE, defeated=["it"]))["message"]
    assert "has not ended in a fight" in (await again(api, route(), do("end")))["message"]


def test_a_catch_or_a_removal_that_was_earned_this_round_is_not_lost():
    win, remove = ([offer("ada", success=effects), do("attempt", "ada")] for effects in ({"win": True}, {"remove": 1}))
    caught = play(hunt("ada", "ben"), *win, do("engage"))
    assert caught.card["subtitle"] == "The hunt is over. Caught: Thief."
    fight = play(route("ada", "ben", pursuers=pack("wolf", 3)), *remove, do("engage", fighters=["ben"]))
    assert [foe["status"] for foe in fight.chase["pursuers"]] == ["gone", "engaged", "chasing"]
