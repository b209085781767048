"""What a player and the referee are shown on a route."""

import pytest

from tests.places import FORK, MARKET, TOWN, item, notes, pack, place, route, row, take, way
from tests.scripts import do, play, runner

IDEA = "I have a better idea"


def test_a_player_sees_the_place_once_and_each_way_with_their_own_number():
    played = play(route(runner("ada", speed=120, skills={"Acrobatics": 1}), pursuers=pack("ghoul", 6)))
    (part,) = played.card["track"]["parts"]
    assert (part["name"], part["text"], part["behind"]) == ("Market", "Fish, and shouting.", "Behind you: Ghoul ×6")
    assert not any("shouting" in event["text"] for event in played.card["story"])
    assert notes(played) == {
        "Crowd": "You need 9. +1 pace, or −2.",
        "Take the awnings": "Acrobatics, you need 11. +3 paces, or −2 and 2 damage.",
        "Fountain": "No roll. −1 pace.",
        "Hide": "2-in-6 to go unseen. If they find you, they grab.",
        IDEA: "",
    }
    assert list(notes(played, rare=True)) == ["Stay here"]


def test_a_closed_card_keeps_its_place():
    played = play(route(), take("ada", "fountain"))
    assert "Market. Fish, and shouting." in [event["text"] for event in played.view["cards"][0]["story"]]


@pytest.mark.parametrize(
    ("stamina", "items", "prompt", "labels"),
    [
        (10, [item("gold", 3)], "3 short. Push (3 stamina), drop Gold, or fall back.", ["Push", "Drop Gold"]),
        (10, [], "3 short. Push (3 stamina), or fall back.", ["Push"]),
        (3, [item("rope")], "3 short. Drop Rope and push the last 2, or fall back.", ["Drop Rope"]),
        (
            3,
            [item("plate", 3, "armour")],
            "3 short. Drop 1 slot of gear and push, or fall back.",
            ["Choose what to drop"],
        ),
    ],
)
def test_the_bargain_offers_only_what_can_be_done(stamina, items, prompt, labels):
    played = play(route(runner("ada", stamina=stamina, items=items)), take("ada", "awnings", 12))
    assert row(played, "ada")["prompt"] == prompt
    assert list(notes(played)) == [*labels, "Fall back"]
    assert notes(played)["Fall back"] == "−2 paces and 2 damage."


def test_a_way_that_hurts_gives_stamina_pace_and_hazard_events():
    played = play(route("ada", "ben"), take("ada", "awnings", 12), do("accept", "ada"))
    events = {event["type"]: event for answer in played.answers[1:] for event in answer["events"]}
    assert (events["stamina"]["change"], events["pace"]["change"], events["pace"]["gap"]) == (-1, -2, 1)
    assert (events["hazard"]["who"], events["hazard"]["name"], events["hazard"]["damage"]) == (
        "ada",
        "Take the awnings",
        2,
    )


def test_rare_actions_show_when_they_apply():
    ada = runner("ada", items=[item("ham", 2, "food"), item("bun", 1, "food"), item("gold", 1, "treasure")])
    start = route(ada, runner("ben", hp=0, items=[item("anvil", 4)]), pursuers=pack("wolf", 2, wants=["Food"]))
    offered = notes(play(start))
    assert offered["Carry Ben"] == "Free. Their gear costs 4 on your rolls, until you drop it."
    assert list(offered)[2:6] == ["Fountain", "Carry Ben", "Hide", "Throw down Bun"]

    played = play(start, do("drag", "ada", target="ben"), do("drop", "ada", items=["bun"]))
    assert notes(played)["Crowd"] == "You need 16. +1 pace, or −2."
    assert not [label for label in notes(played) if label.startswith(("Throw", "Carry"))]
    assert "Put Ben down" in notes(played, rare=True)
    assert (row(played, "ben")["standing"], row(played, "ben")["carried_by"]) == ("Carried by Ada", "ada")


def test_at_a_dead_end_staying_is_not_folded_away():
    assert list(notes(play(route(places=[place("cellar")])))) == ["Stay here", IDEA]


def test_a_split_party_is_shown_in_parts():
    start = route("ada", "ben", places=[FORK, *TOWN[2:]], pursuers=pack("ghoul", 3))
    assert all(note.endswith("Parts from the other ways.") for label, note in notes(play(start)).items() if note)
    played = play(start, take("ada", "left", 20), take("ben", "right", 20))
    assert [(part["name"], part["who"], part["behind"], part["trail"]) for part in played.card["track"]["parts"]] == [
        ("Yard", ["ada"], "Behind you: Ghoul ×2", ["Fork"]),
        ("Cellar", ["ben"], "Behind you: Ghoul", ["Fork"]),
    ]
    assert "The party splits. Ghoul ×2 follow Ada. Ghoul follows Ben." in played.story


def test_the_stakes_count_not_being_chased():
    start = route("ada", "ben", places=[place("fork", way("left", to="market"), way("right")), *TOWN[2:], MARKET])
    played = play(start, take("ada", "right", 20), take("ben", "left", 20))
    assert notes(played, "ben")["Crowd"] == "You need 12. +3 paces, or no change."


def test_the_referee_is_told_of_an_ambush():
    played = play(route(pursuers=[*pack("ghoul", 2), *pack("skeleton", 3, waits_at="yard")]))
    assert "Waiting at Yard: Skeleton ×3." in played.view["desk"]["secrets"]


def test_a_stunt_at_a_fork_says_which_way_it_takes():
    stunt = {"name": "Web", "success": {"remove": 1}, "way": "right"}
    played = play(route(places=[FORK, *TOWN[2:]]), do("offer", "ada", stunt=stunt))
    assert notes(played)["Web"] == "You need 12. A pursuer stopped, or −2 paces. Then: Right."
