"""Correcting a roll that a player has bargained over."""

import pytest

from tests.scripts import do, play, refusal, runner, setup

JUMP = {"id": "jump", "name": "Jump", "dc": 20, "failure": {"paces": -1, "damage": 1}}
PLACES = [{"id": f"ditch{number}", "name": "Ditch", "ways": [JUMP]} for number in range(4)]
ITEMS = [{"id": "idol", "name": "Idol", "slots": 2}, {"id": "rope", "name": "Rope"}]
BEN = runner("ben", constitution=25, slots=3, items=ITEMS)
PUSH, ACCEPT, ADVANCE = do("push", "ben"), do("accept", "ben"), do("advance")


def route(*others, **options):
    return setup(BEN, *others, ruleset="route", **{"places": PLACES} | options)


def take(who, face):
    return do("take", who, face, way="jump")


def drop(item):
    return do("drop", "ben", items=[item])


def correct(face, step=2):
    return do("amend", dice={"run:ben": face}, step=step)


def standing(played):
    return played.chase["round"], played.chase["runners"]


@pytest.mark.parametrize("others", [(), ("cy",)], ids=["alone", "with company"])
@pytest.mark.parametrize("bargain", [[PUSH], [ACCEPT], [drop("idol")], [drop("rope"), PUSH], [drop("rope"), ACCEPT]])
def test_a_roll_that_now_passes_stands_and_what_was_paid_comes_back(bargain, others):
    turns = [take(who, 20) for who in others]
    later = [take("ben", 20), *turns]
    played = play(route(*others), take("ben", 18), *turns, *bargain, *later, correct(20))
    assert standing(played) == standing(play(route(*others), take("ben", 20), *turns, *later))
    assert played.answers[-1]["events"][0]["text"] == (
        "The referee corrects Ben's roll: 20, not 18. "
        "The choice that followed is off for Ben, and anything that was spent comes back."
    )


def test_a_correction_that_spared_a_bargain_can_be_undone_and_corrected_again():
    steps = [take("ben", 18), PUSH, correct(20)]
    assert standing(play(route(), *steps, do("undo"))) == standing(play(route(), *steps[:2]))
    assert play(route(), *steps, correct(17))["ben"]["shortfall"] == 3


def test_a_luck_point_can_pass_after_falling_back(rigged):
    rigged["run:ben"] = [20]
    played = play(route(), take("ben", 9), ACCEPT, do("amend", step=2, reroll="run:ben"))
    assert (played["ben"]["gap"], played["ben"]["hp"]) == (4, 6)


@pytest.mark.parametrize("settle", [ACCEPT, ADVANCE])
@pytest.mark.parametrize("draw", [2, 9, 17])
def test_the_dice_with_which_the_bargain_ended_the_round_are_kept(settle, draw):
    start, closing = route("cy", places=PLACES[:1]), settle | {"dice": {"draw": [draw]}}
    played = play(start, take("ben", 18), take("cy", 20), closing, correct(20))
    assert played["ben"]["place"] == played.answers[-2]["view"]["chase"]["runners"][0]["place"] != "ditch0"


@pytest.mark.parametrize("bargain", [[PUSH], [drop("idol")], [drop("rope"), PUSH], [ADVANCE]])
def test_whoever_paid_for_a_smaller_shortfall_chooses_again(bargain):
    played = play(route(), take("ben", 18), *bargain, correct(1))
    assert standing(played) == standing(play(route(), take("ben", 1)))
    assert played.answers[-1]["events"][0]["text"].endswith("That leaves Ben 19 short, and the choice is theirs.")


def test_a_roll_that_is_now_past_all_bargaining_fails_and_the_push_comes_back():
    frail = setup(runner("ben"), ruleset="route", places=PLACES)
    assert standing(play(frail, take("ben", 18), PUSH, correct(1))) == standing(play(frail, take("ben", 1)))


def test_a_push_costs_less_if_the_shortfall_shrinks_and_falling_back_stands():
    assert play(route(), take("ben", 15), PUSH, correct(19))["ben"]["stamina"] == 23
    fell = play(route(), take("ben", 15), ACCEPT, correct(2))
    assert standing(fell) == standing(play(route(), take("ben", 2), ACCEPT))


@pytest.mark.parametrize(
    "steps",
    [[take("ben", 18), PUSH, take("cy", 20), take("cy", 20)], [take("ben", 18), ADVANCE], [take("ben", 20), ADVANCE]],
    ids=["the next round has begun", "acted for with another", "had passed"],
)
def test_where_he_cannot_choose_again_the_correction_is_refused_with_the_reason(steps):
    assert "That leaves Ben 19 short" in refusal(route("cy"), *steps, correct(1)).message


@pytest.mark.parametrize(
    ("choice", "face", "status", "items"),
    [
        (drop("idol"), 15, "escaped", 2),
        (do("fight", "ben"), 15, "escaped", 2),
        (ADVANCE, 15, "escaped", 2),
        (drop("idol"), 9, "cornered", 2),
        (drop("idol"), 11, "escaped", 1),
    ],
)
def test_so_it_is_in_slots(choice, face, status, items):
    played = play(setup(BEN, ruleset="slots", dice={"chase:it": [12]}), do("flee", "ben", 10), choice, correct(face))
    assert (played["ben"]["status"], len(played["ben"]["items"])) == (status, items)


def test_so_it_is_in_a_hunt():
    hunt = setup("thief", ruleset="hunt", pursuers=[BEN], places=PLACES)
    (ben,) = play(hunt, take("ben", 18), PUSH, correct(20)).chase["pursuers"]
    assert (ben["gap"], ben["stamina"]) == (4, 24)


async def test_correct_a_roll_says_which_rounds_it_lists_and_offers_the_others(api):
    def rounds(panel):
        return [button["inputs"][0]["label"][-1] for button in panel["buttons"] if "inputs" in button]

    await api.send(do("start", setup=route(gap=1)))
    await api.send(take("ben", 20))
    assert len((await api.ask("panel", {"name": "amend"}))["notes"]) == 1
    for _ in range(2):
        await api.send(take("ben", 20))
    recent = await api.ask("panel", {"name": "amend"})
    assert (rounds(recent), recent["notes"][1]) == (["3"], "These are the rolls of this round and the last.")
    whole = await api.ask("panel", recent["buttons"][-1]["body"])
    assert (rounds(whole), len(whole["notes"])) == (["3", "2", "1"], 1)
