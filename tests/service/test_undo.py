"""`undo` and `amend`."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pursuit.registry import RULESETS
from pursuit.service.codec import encode
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from pursuit.views.audience import Audience
from pursuit.views.narration import narrate
from tests.scripts import do, play, refusal, runner, setup


def amend(step, **faces):
    return do("amend", dice={name.replace("_", ":"): face for name, face in faces.items()}, step=step)


def test_undo_walks_back_out_of_an_ending_and_out_of_the_start():
    steps = [do("run", "ada", 18), do("run", "ada", 20), do("undo")]
    played = play(setup(gap=4), *steps)
    assert (played["ada"]["gap"], played.chase["over"], played.answers[-1]["seq"]) == (5, False, 4)
    assert play(setup(gap=4), *steps, do("undo"))["ada"]["gap"] == 4
    assert play(setup(gap=4), *steps, do("undo"), do("undo")).chase is None
    assert refusal(setup(gap=4), *steps, do("undo"), do("undo"), do("undo")).code == "nothing_to_undo"


def test_undo_skips_what_is_already_undone():
    steps = [do("run", "ada", 18), do("run", "ada", 2), do("undo"), do("halt"), do("undo")]
    assert play(setup(), *steps).view["desk"]["buttons"][-1]["note"] == "Ada: run"
    assert play(setup(), *steps, do("undo"))["ada"]["gap"] == 3


@settings(max_examples=25)
@given(st.sampled_from(sorted(RULESETS)), st.integers(0, 2**32))
def test_every_button_works_and_undo_and_a_restart_restore_everything(ruleset, seed):
    chance, db = random.Random(seed), in_memory()
    host = Host(db, rate_limit=0, chance=chance)
    key = host.make_table("Friday").referee
    table, moments = host.table(key), []
    cast = [
        runner(who, slots=4, items=[{"id": f"{who}{n}", "name": "Sack"} for n in range(5)]) for who in ("ada", "ben")
    ]
    start = {"ruleset": ruleset, "runners": [*cast, runner("cy", incapacitated=True)], "pursuers": [runner("it")]}
    commands = [do("start", setup=start)]
    while commands and len(moments) < 15:
        moments.append(table.now)
        table.submit(key, chance.choice(commands) | {"id": str(table.now.seq)})
        view = table.now.answer(Audience.REFEREE)["view"]
        assert encode(Host(db).table(key).now.answer(Audience.REFEREE)["view"]) == encode(view)
        buttons = [
            *view["desk"]["buttons"],
            *(button for row in view["cards"][-1]["rows"] for button in row["buttons"]),
        ]
        clicks = [button["command"] for button in buttons if "command" in button and "inputs" not in button]
        commands = [command for command in clicks if command["action"] not in ("undo", "end")]
    for before in reversed(moments):
        restarted = Host(db).table(key)
        restarted.submit(key, do("undo", id=str(restarted.now.seq)))
        assert (restarted.now.state, encode(restarted.now.story)) == (before.state, encode(before.story))


async def test_a_command_that_was_undone_is_not_redone_by_a_retry_and_since_still_works(api):
    await api.start()
    first = await api.send(do("run", "ada", 18, id="once"))
    undone = await api.send(do("undo"))
    assert await api.send(do("run", "ada", 18, id="once")) == first
    assert (await api.ask())["view"] == undone["view"]
    assert (await api.join(since=1)).first["events"] == first["events"] + undone["events"]


def test_amend_corrects_one_roll_and_keeps_everyone_elses():
    played = play(setup("ada", "ben", "cy"), do("run", "ada", 7), do("run", "ben"), amend(2, run_ada=17))
    assert (played["ada"]["gap"], played["ben"]) == (3, played.answers[2]["view"]["chase"]["runners"][1])
    assert played.answers[-1]["events"][0]["text"] == "The referee corrects Ada's roll: 17, not 7."
    assert [line["text"] for line in played.card["story"]][1:] == [
        "Rolled 17. Ada holds their lead: 3 paces, about 90 feet. Stamina 9.",
        played.answers[2]["events"][1]["text"],
    ]


def test_amendments_add_up_and_can_be_undone():
    steps = [do("run", "ada", 7), do("run", "ada", 7), amend(3, run_ada=18), amend(2, run_ada=20)]
    assert [play(setup(), *steps, *[do("undo")] * undos)["ada"]["gap"] for undos in range(4)] == [6, 3, 1, 2]


def test_amend_reaches_the_opening_rolls_and_the_remembered_stamina():
    played = play(setup(gap=None, dice={"distance": [2]}), do("run", "ada", 12), amend(1, distance=3))
    assert (played["ada"]["gap"], played.chase["id"]) == (3, played.answers[0]["view"]["chase"]["id"])
    sprint = do("sprint", "ada", {"run:ada": 12, "dodge:ada": 1})
    hazards = {"name": "t", "entries": [{"name": "Mud", "dc": 12, "stamina": -3}]}
    played = play(setup(hazards=hazards), sprint, do("end"), amend(2, dodge_ada=12))
    assert played.view["desk"]["notes"] == ["Still winded: Ada (stamina 8 of 10)."]


@pytest.mark.parametrize(
    ("correction", "words"),
    [
        (amend(2, run_ada=20), "a later move (Ada: run) could not have happened"),
        (amend(2, run_ada=21), "A d20 has no 21"),
        (amend(2, save_ada=3), "Step 2 rolled: run:ada"),
        (amend(2), "Give the face that the die really showed."),
        (amend(9, run_ada=3), "That roll was undone, or is not among"),
    ],
)
def test_an_amendment_that_cannot_stand_says_why_and_changes_nothing(correction, words):
    assert words in refusal(setup(gap=5), do("run", "ada", 12), do("run", "ada", 12), correction).message


@pytest.mark.parametrize(
    ("start", "steps", "face"),
    [
        (setup("ada", "ben", gap=5), [("run", "ada", 7), ("run", "ben", 12), ("run", "ben", 12)], 20),
        (setup("ada", "ben", gap=5), [("run", "ada", 20), ("run", "ben", 12), ("run", "ben", 12)], 12),
        (
            setup("ada", "ben", ruleset="slots", dice={"chase:it": [12]}),
            [("flee", "ada", 17), ("flee", "ben", 2), ("fight", "ben")],
            7,
        ),
    ],
    ids=["would invent a roll", "would lose a roll", "would start a fight"],
)
def test_acting_for_the_rest_is_not_replayed_once_it_means_something_else(start, steps, face):
    refused = refusal(start, *(do(*step) for step in steps), do("advance"), amend(2, run_ada=face))
    assert "a later move (act for the rest) could not have happened" in refused.message


def test_acting_for_the_rest_is_replayed_with_its_dice_for_those_still_there():
    steps = [do("run", "ada", 12), do("run", "ben", 12), do("advance", dice={"run:ada": 2, "run:ben": 18})]
    assert play(setup("ada", "ben", gap=5), *steps, amend(2, run_ada=20)).of("gap") == [7, 6]


def test_correcting_one_face_keeps_the_others_of_that_die():
    held = [do("set", who, changes={"status": "held"}) for who in ("ada", "ben")]
    dice = {"initiative:pursuer": [1, 1], "grapple:pursuer": [3, 4], "grapple:ada": 10, "grapple:ben": 10}
    played = play(setup("ada", "ben"), *held, do("advance", dice=dice), amend(4, grapple_pursuer=19))
    assert played.of("status") == ["caught", "running"]
    assert played.answers[-1]["events"][0]["text"] == "The referee corrects a roll: 19 4, not 3 4."


@pytest.mark.parametrize("earlier_wording", ["", "Lo! "])
async def test_correcting_a_secret_roll_shows_players_nothing_new(api, monkeypatch, earlier_wording):
    def narrate_as_it_was(*arguments):
        return [each | {"text": earlier_wording + each.get("text", "")} for each in narrate(*arguments)]

    await api.start("ada", "ben")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("pursuit.tables.play.narrate", narrate_as_it_was)
        await api.send(do("hide", "ada", {"stealth:ada": 6}))
    overlay = await api.join(api.overlay)
    stealth = (await api.ask("panel", {"name": "amend"}))["buttons"][0]
    answer = await api.send(stealth["command"] | {"dice": {"stealth:ada": [1]}})
    assert answer["view"]["desk"]["secrets"][0] == "Ada is well hidden."
    update = await overlay.next()
    assert update["view"]["cards"][0]["story"] == overlay.first["view"]["cards"][0]["story"]
    assert update["events"] == []


def test_a_die_can_be_rolled_again_and_the_others_are_kept():
    steps = [do("run", "ada", 2), do("run", "ben", 18), do("amend", step=2, reroll="run:ada")]
    faces = set()
    for _ in range(12):
        played = play(setup("ada", "ben", gap=4), *steps)
        rolls = {
            roll["name"]: roll["total"] for event in played.answers[-1]["events"] for roll in event.get("rolls", ())
        }
        assert rolls["run:ben"] == 18
        assert played.answers[-1]["events"][0]["text"] == f"Ada's die is rolled again: {rolls['run:ada']}, not 2."
        faces.add(rolls["run:ada"])
    assert len(faces) > 1
    assert refusal(setup(), do("run", "ada", 2), do("amend", step=2, reroll="save:ada")).code == "bad_dice"
