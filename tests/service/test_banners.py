"""What banners say of bargains and stunts, and what the service knows of what is on air."""

import pytest

from tests.places import item, place, route, way
from tests.scripts import do, play, runner, setup

DITCHES = [place(f"ditch{number}", way("jump", dc=15)) for number in range(3)]
SACK = {"slots": 5, "items": [item("sack", 3)]}
STUNT = {"name": "Web", "dc": 12, "success": {"paces": 0, "remove": 1}, "failure": {"paces": -1, "party": -1}}


def stunt_banner(start, stunt, face):
    played = play(start, do("offer", "ada", stunt=stunt), do("attempt", "ada", face))
    banner = next(event["banner"] for event in played.events if event["type"] == "stunt")
    return banner["look"], banner["detail"]


@pytest.mark.parametrize("ruleset", ["route", "hunt"])
@pytest.mark.parametrize(
    ("sheet", "choices"),
    [
        ({}, "Push · Fall back"),
        (SACK | {"rerolls": 1}, "Reroll · Push · Drop Sack · Fall back"),
        (SACK | {"stamina": 1}, "Drop Sack · Fall back"),
    ],
)
def test_a_bargain_names_what_this_runner_can_do(ruleset, sheet, choices):
    sides = {"runners": [runner("ada", **sheet)], "pursuers": [runner("it")]}
    if ruleset == "hunt":
        sides = {"runners": sides["pursuers"], "pursuers": sides["runners"]}
    played = play(route(places=DITCHES) | {"ruleset": ruleset} | sides, do("take", "ada", 12, way="jump"))
    assert [each["banner"]["detail"] for each in played.card["scene"]["bargains"]] == [choices]


def test_a_cornered_runners_bargain_loses_a_choice_that_is_used():
    start = setup(runner("ada", slots=9, items=[item("sack", 9)]), ruleset="slots", dice={"chase:it": [18]})
    played = play(start, do("flee", "ada", 10), do("uncharted", "ada"))
    assert [each["view"]["cards"][-1]["scene"]["bargains"][0]["banner"]["detail"] for each in played.answers[1:]] == [
        "Drop Sack · Uncharted way · Fight",
        "Drop Sack · Fight",
    ]


@pytest.mark.parametrize(
    ("start", "earned"),
    [
        (setup("ada", "ben"), "a pursuer stopped"),
        (route("ada", "ben"), "a pursuer stopped"),
        (setup("it", ruleset="hunt", pursuers=[runner("ada"), runner("ben")]), "a trick foiled"),
    ],
    ids=["paces", "route", "hunt"],
)
def test_a_stunt_says_even_what_lands_later_and_a_failure_has_its_own_look(start, earned):
    assert stunt_banner(start, STUNT, 20) == ("stunt", f"It works: {earned}.")
    assert stunt_banner(start, STUNT, 2) == ("fumble", "It fails: −1 pace and −1 pace for the others.")


def test_a_stunt_that_wins_is_no_getaway_for_one_whom_it_fells():
    stunts = [{"name": "Leap", "success": {"win": True, "damage": damage}} for damage in (1, 6)]
    assert [stunt_banner(route("ada", "ben"), stunt, 20)[1] for stunt in stunts] == [
        "It works: 1 damage and a clean getaway.",
        "It works: 6 damage.",
    ]


def test_a_stunt_among_obstacles_says_its_points():
    start, stunt = setup("ada", "ben", ruleset="obstacles"), {"name": "Web", "dc": 12}
    assert stunt_banner(start, stunt, 12) == ("stunt", "A success: +1 point.")
    assert stunt_banner(start, stunt, 11) == ("fumble", "A failure: no points.")


async def test_an_ending_is_on_air_until_the_last_overlay_has_let_it_go(api):
    async def on_air():
        return (await console.next("update"))["view"]["overlay"]["on_air"]

    chase = (await api.start())["view"]["chase"]["id"]
    first, second, console = await api.join(api.overlay), await api.join(api.overlay), await api.join()
    for overlay in (first, second):
        await overlay.send(type="showing", chase=chase)
        await overlay.drain()
    await api.send(do("end"))
    assert await on_air() == "ending"
    await first.send(type="showing", chase=None)
    await first.drain()
    assert (await api.join()).first["view"]["overlay"]["on_air"] == "ending"
    await second.connection.close()
    assert await on_air() == "nothing"

    for socket, shown in [(await api.join(await api.seat("ada")), chase), (first, 7)]:
        await socket.send(type="showing", chase=shown)
        assert (await socket.next("refused"))["error"]["code"] == "invalid"
