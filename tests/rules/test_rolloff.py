from tests.scripts import do, play, runner, setup


def rolloff(*runners, first=1, **options):
    return setup(*runners, ruleset="rolloff", dice={"distance": [1, 2, 3], "run:pursuer": [first]}, **options)


def test_the_pursuer_closes_and_then_the_runner_gains():
    assert play(rolloff(first=11))["ada"]["gap"] == 60 - 20
    played = play(rolloff(runner("ada", speed=125), first=11), do("run", "ada", {"run:ada": 5, "run:pursuer": 1}))
    assert (played["ada"]["gap"], played.chase["round"]) == (40 + 17 - 10, 2)


def test_a_gap_of_0_is_caught_and_escape_is_beyond_the_mark():
    assert play(rolloff(gap=20, first=11))["ada"]["status"] == "caught"
    played = play(rolloff("ada", "ben", "cy", gap=180), do("run", "ada", 1), do("run", "ben", 2))
    assert (played.of("gap"), played.of("status")) == ([180, 181, 170], ["running", "escaped", "running"])


def test_playing_it_out_ends_as_clicking_would_with_one_summary():
    start = rolloff("ada", "ben", gap=40, escape_beyond=60)
    faces = {"run:ada": [20, 20, 20, 20], "run:ben": [1, 1, 1, 1], "run:pursuer": [20, 20, 10, 20]}
    finished = play(start, do("finish", dice=faces))
    clicks = [do("advance", dice={name: each[n : n + 1] for name, each in faces.items()}) for n in range(2)]
    assert finished.of("status") == play(
        start, *clicks, do("advance", dice={"run:ada": 20, "run:pursuer": 10}), do("run", "ada", 20)
    ).of("status")
    (summary,) = [event["text"] for event in finished.answers[-1]["events"] if "text" in event]
    assert summary.endswith("Ben is caught after 2 more rounds.")


def test_a_dead_heat_still_ends():
    played = play(rolloff(), do("finish", dice={"run:ada": [10] * 1001, "run:pursuer": [10] * 1000}))
    assert played.story[-1].startswith("Ada escapes after 1000 more rounds")
