"""What every installed ruleset must do, tried on seeded random chases."""

import random
from contextlib import closing, suppress
from itertools import combinations

import pytest

from pursuit.engine.dice import Dice
from pursuit.engine.errors import Refusal
from pursuit.protocol.view import Answer
from pursuit.registry import RULESETS
from pursuit.service.codec import decode, encode
from pursuit.tables.host import Host
from pursuit.views.audience import Audience
from tests.conformance.example import example_spec
from tests.conformance.playing import clicks, new_table, positions, runners_clicks
from tests.scripts import exactly, play

SEEDS = range(6)


@pytest.fixture(params=[*RULESETS, "the manual's example"])
def spec(request, monkeypatch):
    spec = RULESETS.get(request.param) or example_spec()
    monkeypatch.setitem(RULESETS, spec.name, spec)
    return spec


def moments(spec):
    found = [position for seed in SEEDS for position in positions(spec, seed)]
    assert len(found) >= 2 * len(SEEDS)
    return found


def test_the_sample_plays_to_its_end(spec):
    assert play(spec.sample["setup"], *spec.sample["steps"]).chase["over"]


def test_whatever_is_offered_is_accepted_and_all_else_is_refused_before_any_roll(spec):
    chance, refused = random.Random(0), 0
    for position in moments(spec):
        view = position.view
        offered = list(runners_clicks(view))
        for command in clicks(view, chance)[2 * len(offered) :]:
            assert position.after(command, Dice(chance=chance)).events, command
        for row in view["cards"][-1]["rows"]:
            drawn = {button["command"]["action"] for button in row["buttons"]}
            for action in set(spec.rules.runner_actions) - drawn:
                examples = [command for command in offered if command["action"] == action] or [{"action": action}]
                dice = Dice(chance=chance)
                with pytest.raises(Refusal):
                    position.after(examples[0] | {"who": row["id"]}, dice)
                assert not dice.used
                refused += 1
    assert refused


def test_the_order_of_two_players_clicks_never_matters(spec):
    if spec.rules.order_matters:
        pytest.skip("These rules say that it does.")
    chance, compared = random.Random(0), 0
    for position in moments(spec):
        faces = position.loaded_dice(chance)
        pairs = [pair for pair in combinations(runners_clicks(position.view), 2) if pair[0]["who"] != pair[1]["who"]]
        for pair in chance.sample(pairs, min(len(pairs), 3)):
            ends = []
            # Two may want the same thing, such as to drag one friend, and then the second is refused.
            with suppress(Refusal):
                for first, second in (pair, pair[::-1]):
                    end = position.after(first, Dice(faces, random.Random(0))).after(
                        second, Dice(faces, random.Random(0))
                    )
                    ends.append((end.record.chase.runners, end.record.chase.pursuers, end.record.chase.round))
                assert ends[0] == ends[1], pair
                compared += 1
    assert compared


def test_a_secret_roll_shows_only_through_a_public_event(spec):
    """Twin chases differ in their secret dice. While players hear the same story, they must see the same view."""
    for seed in range(4 * len(SEEDS)):
        chance = random.Random(seed)
        position = twin = next(positions(spec, seed))
        for _ in range(25):
            if not (choices := clicks(position.view, chance)):
                break
            command, faces, others = chance.choice(choices), position.loaded_dice(chance), position.loaded_dice(chance)
            position = position.after(command, Dice(faces, random.Random(0)))
            secret = {
                roll["name"] for event in position.events if event.get("secret") for roll in event.get("rolls", ())
            }
            twin = twin.after(command, Dice(faces | {name: others[name] for name in secret}, random.Random(0)))
            seen, twin_sees = position.seen_by(Audience.PUBLIC), twin.seen_by(Audience.PUBLIC)
            assert not [name for name in secret if name.encode() in encode(seen)]
            if seen["events"] != twin_sees["events"]:
                break
            assert seen == twin_sees


@pytest.mark.parametrize("seed", range(3))
def test_a_restart_and_an_undo_restore_everything(spec, seed):
    chance = random.Random(seed)
    db, key, table = new_table(spec, chance)
    with closing(db):
        history = []
        while len(history) < 15 and (choices := clicks(table.now.answer(Audience.REFEREE)["view"], chance)):
            history.append(table.now)
            answer = table.submit(key, chance.choice(choices) | {"id": str(table.now.seq)}).answer()
            exactly(Answer, decode(encode(answer)))
            assert encode(Host(db).table(key).now.answer(Audience.REFEREE)["view"]) == encode(answer["view"])
        assert history
        for before in reversed(history):
            restarted = Host(db).table(key)
            restarted.submit(key, {"action": "undo", "id": str(restarted.now.seq)})
            assert (restarted.now.state, encode(restarted.now.story)) == (before.state, encode(before.story))
