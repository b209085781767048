"""What the worked cases leave out."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scripts import do, play, refusal, runner, setup


def item(name, slots=1):
    return {"id": name.lower(), "name": name, "slots": slots}


ADA = runner("ada", slots=10, items=[item("Gold", 3), item("Rope"), item("Shield", 2), item("Ring", 0)])
BEN = runner("ben", slots=10, items=[item("Anvil", 4)], incapacitated=True)


def flight(*runners, target=15, **options):
    return setup(*(runners or [ADA]), ruleset="slots", dice={"chase:it": [target]}, **options)


def labels(played):
    return [(button["label"], button["note"]) for button in played.card["rows"][0]["buttons"]]


def test_the_bargain_names_the_fewest_items_and_one_click_escapes():
    played = play(flight(), do("flee", "ada", 8))
    assert played.story[-1] == "8 + 4 = 12, needing 15. Ada is cornered, 3 short."
    assert played.card["rows"][0]["prompt"] == "3 short. Drop Gold, take the uncharted way, or turn and fight?"
    assert labels(played) == [
        ("Drop Gold", "and escape"),
        ("Choose what to drop", ""),
        ("Uncharted way", "and escape"),
        ("Fight", "one round"),
    ]
    click = played.card["rows"][0]["buttons"][0]["command"] | {"chase": None}
    after = play(flight(), do("flee", "ada", 8), click)
    assert after["ada"]["status"] == "escaped"
    assert after.view["desk"]["notes"] == ["Left in round 1, where they broke from the fight: Gold (Ada's)."]


@given(st.lists(st.integers(0, 6), max_size=6), st.sampled_from([20, 10, 6]), st.integers(0, 12), st.integers(1, 6))
def test_the_offered_drop_is_enough_and_no_fewer_items_would_be(weights, die, capacity, face):
    items = [item(f"i{number}", slots) for number, slots in enumerate(weights)]
    start, flee = flight(runner("ada", slots=capacity, items=items), target=6, die=die), do("flee", "ada", face)
    played = play(start, flee)
    if played["ada"]["status"] == "cornered":
        divisor = {20: 1, 10: 2, 6: 3}[die]
        subsets = [kept for size in range(len(weights) + 1) for kept in combinations(weights, size)]
        enough = [len(weights) - len(kept) for kept in subsets if face + int((capacity - sum(kept)) / divisor) >= 6]
        offered = played.card["rows"][0]["buttons"][0]["command"].get("items")
        assert (offered and len(offered)) == min(enough, default=None)
        assert not offered or play(start, flee, do("drop", "ada", items=offered))["ada"]["status"] == "escaped"


def test_a_smaller_die_says_how_many_slots_the_shortfall_takes():
    played = play(flight(target=10, die=10), do("flee", "ada", 6))
    assert played.card["rows"][0]["prompt"].startswith("2 short, which is 4 slots. Drop Gold and Rope,")


@pytest.mark.parametrize(("risk", "danger"), [(1, "a trap"), (2, "other monsters"), (3, "no danger")])
def test_only_the_referee_hears_what_the_uncharted_way_holds(risk, danger):
    played = play(flight(), do("uncharted", "ada", {"risk:ada": risk}))
    assert played.view["desk"]["secrets"] == [f"Risk {risk}: Ada's uncharted way holds {danger}."]
    assert played.card["story"][-1]["text"] == "Ada plunges down a way that nobody has mapped."
    assert "rolls" not in played.card["story"][-1]


def test_letting_go_of_a_friend_can_be_the_way_out():
    steps = [do("drag", "ada", target="ben"), do("flee", "ada", 11)]
    assert ("Leave Ben", "and escape") in labels(play(flight(ADA, BEN), *steps))
    assert play(flight(ADA, BEN), *steps, do("release", "ada")).of("status") == ["escaped", "down"]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([do("drop", "ada", items=["anvil"])], "is not carrying that"),
        ([do("flee", "ada", 8), do("drop", "ada", items=["rope", "rope", "rope"])], "frees 1 of the 3 slots"),
        ([do("flee", "ada", 1), do("drop", "ada", items=["gold"])], "everything would not be enough"),
        ([do("drag", "ada", target="cy")], "Cy is not down"),
        ([do("drag", "cy", target="ben"), do("drag", "ada", target="ben")], "nobody else drags"),
        ([do("flee", "ada", 21)], "A d20 has no 21"),
        ([do("sprint", "ada")], "The slots rules have no sprint"),
    ],
)
def test_refusals(steps, words):
    assert words in refusal(flight(ADA, BEN, "cy"), *steps).message


def test_a_clever_escape_for_one_takes_along_whom_they_drag():
    played = play(flight(ADA, BEN, "cy"), do("drag", "ada", target="ben"), do("clever", "ada"))
    assert played.of("status") == ["escaped", "escaped", "running"]


@pytest.mark.parametrize(
    ("ruling", "statuses"),
    [
        (do("set", "ben", changes={"incapacitated": False}), ["running", "running"]),
        (do("set", "ada", changes={"incapacitated": True}), ["down", "down"]),
        (do("set", "ada", changes={"status": "escaped"}), ["escaped", "escaped"]),
        (do("remove", "ben"), ["running"]),
        (do("remove", "it"), ["escaped", "escaped"]),
    ],
)
def test_a_ruling_never_leaves_anyone_dragged_in_error(ruling, statuses):
    played = play(flight(ADA, BEN), do("drag", "ada", target="ben"), ruling)
    assert (played.of("status"), played["ada"]["dragging"]) == (statuses, None)


def test_the_target_follows_the_pursuers():
    wolf = do("join", dice={"chase:wolf": 14}, pursuer={"id": "wolf", "name": "Wolf", "bonus": 5})
    steps = [wolf, do("flee", "ada", 11)]
    assert play(flight(), *steps)["ada"]["shortfall"] == 4
    assert play(flight(), *steps, do("remove", "wolf"))["ada"]["status"] == "escaped"


def test_with_one_roll_only_the_first_of_the_quickest_pursuers_rolls():
    pack = [runner("slow", bonus=1), runner("quick", bonus=3), runner("twin", bonus=3)]
    dice = {"chase:slow": [20], "chase:quick": [8], "chase:twin": [19]}
    start = setup(ruleset="slots", pursuers=pack, dice=dice, one_roll=True)
    played = play(start)
    assert played.chase["target"] == 11
    assert [roll["name"] for event in played.events for roll in event.get("rolls", ())] == ["chase:quick"]
    assert play(start, do("remove", "quick", {"chase:twin": 2})).chase["target"] == 5
