"""`obstacles`, beyond its worked cases: what each player is shown, secrets, rulings and corrections."""

import pytest

from pursuit.cli.run import play_script
from pursuit.service.codec import encode
from pursuit.views.audience import Audience
from pursuit.views.snapshot import Snapshot
from tests.scripts import do, play, refusal, runner, setup

CLIMB = {"id": "climb", "name": "Climb", "skills": ["athletics"], "dc": 15}
HISS = {"id": "hiss", "name": "Hiss", "skills": ["farming lore"], "dc": 15, "failure": {"damage": "1d4"}}
NAMES = ["Wall", "Geese", "Chain", "Ferry"]
PLACES = [
    {"id": name.lower(), "name": name, "text": f"{name} in the way.", "points": 2, "ways": [CLIMB, HISS]}
    for name in NAMES
]
ADA = runner("ada", skills={"athletics": 7, "lore": 1})
HERO = runner("ben", rerolls=1)


def chase(*runners, **options):
    return setup(*(runners or (ADA, "ben", "cy")), ruleset="obstacles", **{"places": PLACES} | options)


def take(who, face, way="climb", **fields):
    return do("take", who, face, way=way, **fields)


def notes(played, who):
    row = next(row for row in played.card["rows"] if row["id"] == who)
    return {button["label"]: button["note"] for button in row["buttons"]}


def where(played):
    return [played.chase[name] for name in ("round", "at", "points", "others", "outcome")]


def public(start, *steps):
    played = play_script({"setup": start, "steps": list(steps)})
    assert not any(refused for refused, _ in played.results)
    return encode(Snapshot(1, played.state, played.story).answer(Audience.PUBLIC, played.story)).decode()


def test_a_player_sees_the_obstacle_the_points_and_their_own_numbers():
    played = play(chase(), take("cy", 15))
    track = played.card["track"]
    assert (track["parts"][0]["name"], track["meter"]["text"]) == ("Wall", "1 of 2 points")
    assert played.card["subtitle"] == "Obstacle 1 of 4. You are 1 obstacle ahead. Get through now, or be caught."
    assert notes(played, "ada")["Climb"] == "Athletics +7. You need 8, or 18 for 2 points."
    assert notes(played, "ada")["Hiss"] == (
        "Lore +1, untrained. You need 14, or 20 for 2 points. Failing costs 1d4 damage."
    )
    assert notes(played, "ben")["Climb"] == "No Athletics, so +0. You need 15, or 20 for 2 points."


@pytest.mark.parametrize("dc", [-12, -8, 1, 2, 9, 10, 11, 20, 21, 29, 30])
def test_the_faces_on_a_button_are_those_that_earn_the_points(dc):
    start = chase("ada", "ben", places=[{"id": "a", "name": "A", "points": 9, "ways": [CLIMB | {"dc": dc}]}])
    note = notes(play(start), "ada")["Climb"].partition("+0. ")[2]
    earned = [play(start, take("ada", face)).chase["points"] for face in range(1, 21)]
    one, two = (next((face for face, got in enumerate(earned, 1) if got >= least), None) for least in (1, 2))
    shown = [
        int(word) for word in note.replace("2 points", "").replace(",", "").replace(".", "").split() if word.isdigit()
    ]
    assert shown == list(dict.fromkeys(face for face in (None if one == 1 else one, two) if face))
    assert ("cannot fail" in note, "No roll is enough" in note) == (one == 1, one is None)


def test_an_untrained_lore_adds_its_real_modifier_and_a_trained_one_its_own():
    assert play(chase(), take("ada", 14, "hiss")).chase["points"] == 1
    farmer = runner("ada", skills={"lore": 1, "farming lore": 5})
    assert play(chase(farmer, "ben"), take("ada", 10, "hiss")).chase["points"] == 1


@pytest.mark.parametrize("printed", ["Sailor’s Lore", "Sailors Lore", "sailor s lore"])
def test_a_lore_is_trained_however_it_is_punctuated(printed):
    places = [{"id": "a", "name": "A", "ways": [CLIMB | {"skills": [printed]}]}]
    played = play(chase(runner("ada", skills={"lore": 1, "sailor's lore": 8}), places=places))
    assert notes(played, "ada")["Climb"].startswith("Sailor's Lore +8.")


def test_the_desks_buttons_stay_where_they_are_while_someone_decides():
    before, deciding = (play(chase(HERO, ADA), take(who, 9)).view["desk"]["buttons"] for who in ("ada", "ben"))
    assert [each["label"] for each in before] == [each["label"] for each in deciding]


def test_a_point_given_while_someone_decides_leaves_them_their_choice():
    played = play(chase(HERO, ADA), take("ben", 9), do("adjust", points_change=1))
    assert (played.chase["points"], sorted(played["ben"]["actions"])) == (1, ["accept", "reroll"])


@pytest.mark.parametrize(
    ("kind", "change", "at", "outcome"),
    [("flee", {"points_change": 2}, 1, None), ("flee", {"at": 2}, 2, None), ("hunt", {"others": 0}, 0, "won")],
)
def test_a_roll_stands_if_a_change_leaves_its_obstacle_behind(kind, change, at, outcome):
    played = play(chase(HERO, ADA, kind=kind), take("ben", 9), do("adjust", **change))
    assert (played.chase["at"], played.chase["outcome"]) == (at, outcome)
    assert (played["ben"]["actions"], played["ben"]["rerolls"]) == ([], 1)


def test_a_fifth_edition_character_uses_their_own_name_for_a_printed_save():
    places = [{"id": "a", "name": "A", "ways": [CLIMB | {"skills": ["reflex"]}]}]
    played = play(chase(runner("ada", skills={"dexterity save": 5}), places=places))
    assert notes(played, "ada")["Climb"].startswith("Dexterity save +5. You need 10")


@pytest.mark.parametrize("click", [take("ben", 20, place="wall"), do("pass", "ben", place="wall")])
def test_a_click_for_an_obstacle_that_was_overcome_costs_no_turn_and_says_why(click):
    refused = refusal(chase(), take("ada", 18), click)
    assert refused.message == "The party has moved on from Wall to Geese, so that click does not count as a turn."


def test_nothing_tells_of_an_obstacle_that_is_not_reached():
    places = [PLACES[0] | {"notes": "The reeve did it."}, *PLACES[1:]]
    seen = public(chase(places=places), take("ada", 10)).lower()
    assert not [word for word in ("reeve", "geese", "chain", "ferry") if word in seen]
    assert "Wall: The reeve did it." in play(chase(places=places)).view["desk"]["secrets"]
    guesses = [refusal(chase(), take("ada", 9, place=place)).message for place in ("geese", "nowhere")]
    assert guesses[0] == guesses[1]


def test_a_deck_gives_only_its_ways_with_a_dc_and_no_place_twice():
    played = play(chase("ada", places=[], deck="city", length=8, clear=None), *[do("adjust", points=9)] * 7)
    assert len(set(played.chase["obstacles"])) == 8
    assert all("You need" in note for label, note in notes(played, "ada").items() if note and label != "Pass")


def test_a_deck_with_no_checks_is_refused():
    deck = {"name": "Calm", "places": [{"id": "a", "name": "A", "ways": [{"id": "w", "name": "Walk", "dc": None}]}]}
    assert "holds no obstacle" in refusal(chase(), do("end"), do("start", setup=chase(places=[], deck=deck))).message


def test_only_a_chase_against_the_clock_may_have_nobody_on_the_other_side():
    played = play(chase(kind="clock", rounds=1) | {"pursuers": []})
    assert (played.card["title"], played.chase["others"]) == ("Round 1 of 1", None)
    assert "someone on each side" in refusal(chase(), do("end"), do("start", setup=chase() | {"pursuers": []})).message


def test_running_out_of_time_is_a_loss_for_everyone():
    played = play(chase("ada", "ben", kind="clock", rounds=1), take("ada", 15), take("ben", 9))
    assert (played.chase["outcome"], played.of("status"), played.card["subtitle"]) == (
        "lost",
        ["lost"] * 2,
        "Out of time.",
    )


def test_the_chases_own_ending_is_told_only_on_a_win():
    start = chase("ada", ending="The bell rings.")
    assert play(start, do("adjust", at=4)).card["summary"][0] == "The bell rings."
    lost = public(start, take("ada", 2))
    assert "bell" not in lost
    assert "A critical failure, with no point to lose." in lost


def test_the_events_for_programs():
    played = play(chase(), take("ada", 18), do("take", "ben", {"run:ben": 2, "damage:ben": 3}, way="hiss"))
    assert [event["name"] for event in played.events if event["type"] == "hazard"] == ["Wall", "Geese"]
    paces = [(event["who"], event["change"], event["hp"]) for event in played.events if event["type"] == "pace"]
    assert paces == [("ada", 2, 6), ("ben", -1, 3)]


def test_both_sides_stand_on_the_row_of_obstacles():
    scene = play(chase(kind="hunt"), take("ada", 18)).card["scene"]
    assert [(mark["label"], mark["state"]) for mark in scene["marks"]] == [
        ("Wall", "passed"),
        ("Geese", "now"),
        ("", "ahead"),
        ("", "ahead"),
    ]
    (lane,) = scene["lanes"]
    assert ({actor["along"] for actor in scene["cast"]}, lane["chaser"], lane["quarry"]["along"]) == ({0.25}, None, 0.5)


@pytest.mark.parametrize(
    ("kind", "changes", "result"),
    [
        ("flee", {"points_change": 1}, [1, 0, 1, -1, None]),
        ("flee", {"points": 2}, [1, 1, 0, -1, None]),
        ("flee", {"at": 2, "points": 1, "others": 1}, [1, 2, 1, 1, None]),
        ("flee", {"others": 0}, [1, 0, 0, 0, None]),
        ("flee", {"at": 4}, [1, 4, 0, -1, "won"]),
        ("hunt", {"others": 0}, [1, 0, 0, 0, "won"]),
        ("race", {"others": 3}, [1, 0, 0, 3, None]),
    ],
)
def test_the_referee_sets_the_places_and_the_points(kind, changes, result):
    assert where(play(chase(kind=kind), do("adjust", **changes))) == result


@pytest.mark.parametrize(("kind", "changes"), [("flee", {"at": 5}), ("clock", {"others": 1}), ("flee", {})])
def test_an_impossible_ruling_is_refused(kind, changes):
    assert refusal(chase(kind=kind), do("adjust", **changes)).code == "invalid"


def test_a_party_that_is_sent_back_meets_the_same_obstacles_again():
    start, on = chase(places=[], deck="city"), do("adjust", at=3)
    played = play(start, on, do("adjust", at=1), on)
    assert played.answers[1]["view"]["chase"]["obstacles"] == played.chase["obstacles"]


def test_a_roll_stands_if_whoever_was_deciding_goes_down():
    steps = take("ada", 10), take("ben", 2), do("set", "ben", changes={"hp": 0})
    played = play(chase(ADA, HERO, "cy"), *steps)
    assert (played.chase["points"], played["cy"]["actions"]) == (0, ["take", "pass", "boost"])


def test_a_ruling_after_the_end_does_not_reopen_the_chase():
    played = play(chase(ADA, runner("ben", hp=0)), do("adjust", at=4), do("set", "ben", changes={"hp": 3}))
    assert (played.chase["outcome"], played.of("status")) == ("won", ["escaped"] * 2)


def test_taking_out_the_last_pursuer_wins():
    assert play(chase(), do("remove", "it")).chase["outcome"] == "won"


def test_a_latecomer_acts_and_does_not_change_the_usual_points():
    start = chase(places=[place | {"points": None} for place in PLACES])
    played = play(start, do("join", runner=runner("dov")))
    assert (played.chase["needed"], played["dov"]["actions"][0]) == (2, "take")


def test_a_stunt_uses_up_its_item_and_takes_no_difficulty():
    ada = runner("ada", items=[{"id": "oil", "name": "Oil"}])
    offer = do("offer", "ada", stunt={"name": "Oil the hinge", "dc": 10, "item": "oil"})
    played = play(chase(ada, "ben", difficulty=5), offer, do("attempt", "ada", 10))
    assert (played.chase["points"], played.story[-1].endswith("Used up: Oil.")) == (1, True)


def correct(who, face, step=2):
    return do("amend", dice={f"run:{who}": face}, step=step)


@pytest.mark.parametrize("choice", [do("reroll", "ben", 3), do("accept", "ben")])
def test_a_corrected_roll_that_passes_gives_the_hero_point_back(choice):
    played = play(chase(HERO, ADA, "cy"), take("ben", 9), choice, take("cy", 9), correct("ben", 15))
    assert (played.chase["points"], played["ben"]["rerolls"]) == (1, 1)


def test_a_correction_keeps_the_rolls_that_were_made_for_the_rest():
    start = chase(HERO, ADA, "cy", lead=2)
    rest = do("advance", dice={"run:ada": 8, "run:cy": 15})
    assert where(play(start, take("ben", 9), rest, correct("ben", 15))) == where(play(start, take("ben", 15), rest))


def test_a_corrected_roll_that_fails_is_the_players_choice_until_play_has_gone_on():
    start, hiss = chase(HERO, ADA, "cy", lead=2), take("ben", 15, "hiss")
    assert play(start, hiss, correct("ben", 9))["ben"]["actions"] == ["reroll", "accept"]
    played = play(start, hiss, take("cy", 9), take("ada", 2), correct("ben", 9))
    assert (where(played), played["ben"]["rerolls"]) == ([2, 0, 0, -1, None], 1)
    assert "Ben's roll now fails, and stands" in played.answers[-1]["events"][0]["text"]
    again = play(start, hiss, take("cy", 9), take("ada", 2), correct("ben", 9), correct("cy", 8, 3))
    assert again["ben"]["hp"] == again.answers[-2]["view"]["chase"]["runners"][0]["hp"] < 6
    again = play(start, hiss, take("cy", 9), take("ada", 2), correct("ben", 9), correct("ben", 8))
    assert again["ben"]["hp"] == again.answers[-2]["view"]["chase"]["runners"][0]["hp"] < 6


def test_a_correction_that_would_move_a_later_click_to_another_obstacle_is_refused():
    steps = take("ada", 9, place="wall"), take("ben", 9, place="wall"), correct("ada", 19)
    assert "moved on from Wall" in refusal(chase(), *steps).message
