"""Promises that hold in every chase, tried on seeded random ones."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pursuit.engine.chase import Command, Participant
from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice
from pursuit.engine.errors import Refusal
from pursuit.engine.records import ChaseRecord, TableState
from pursuit.kit.hazards import load_hazards
from pursuit.library.shelf import HAZARDS, built_in
from pursuit.rulesets.gauntlet.rules import Gauntlet
from pursuit.rulesets.paces.rules import Paces
from pursuit.rulesets.rolloff.rules import Rolloff
from pursuit.views.audience import Audience
from pursuit.views.narration import narrate
from pursuit.views.snapshot import Snapshot

ROUNDS = 12
seeds = st.integers(0, 2**32)
paces = st.builds(
    Paces,
    gap=st.none() | st.integers(1, 6),
    hazards=st.sampled_from([None, load_hazards(built_in(HAZARDS)["forest"])]),
    naturals=st.booleans(),
    strict_grab=st.booleans(),
)
in_turns = paces | st.builds(Gauntlet, failures=st.integers(1, 3)) | st.builds(Rolloff, escape_beyond=st.just(90))


def begin(rules, chance):
    runners = [
        Participant(
            id=f"r{number}",
            name=f"R{number}",
            speed=chance.choice([0, 30, 60, 90, 90, 120]),
            stamina=chance.randint(0, 10),
            hp=chance.randint(0, 6),
        )
        for number in range(chance.randint(1, 5))
    ]
    return rules.start(runners, [Participant(id="it", name="It", speed=90, grapple=2)], Dice(chance=chance))[0]


def faces_for(rules, chase, chance):
    dice = rules.dice(chase.runners, chase.pursuers)
    return {name: [chance.randint(1, sides) for _ in range(3)] for name, sides in dice.items()}


def choices(rules, chase, chance):
    offers = {runner.id: rules.actions(chase, runner) for runner in chase.runners}
    return [Command(chance.choice(actions), who) for who, actions in offers.items() if actions]


def apply_all(rules, chase, commands, faces):
    for command in commands:
        chase = rules.apply(chase, command, Dice(faces))[0]
    return chase


@given(in_turns, seeds)
def test_the_order_of_clicks_never_matters(rules, seed):
    chance = random.Random(seed)
    chase = begin(rules, chance)
    for _ in range(ROUNDS):
        commands, faces = choices(rules, chase, chance), faces_for(rules, chase, chance)
        after = apply_all(rules, chase, commands, faces)
        assert apply_all(rules, chase, chance.sample(commands, len(commands)), faces) == after
        chase = after


@given(in_turns, seeds)
def test_offered_actions_are_accepted_and_all_others_refused_before_any_roll(rules, seed):
    chance = random.Random(seed)
    chase = begin(rules, chance)
    for _ in range(ROUNDS * 2):
        for runner in chase.runners:
            offered = rules.actions(chase, runner)
            for action in rules.runner_actions:
                dice = Dice(chance=chance)
                if action in offered:
                    assert rules.apply(chase, Command(action, runner.id), dice)[1]
                else:
                    with pytest.raises(Refusal):
                        rules.apply(chase, Command(action, runner.id), dice)
                    assert not dice.used
        if chase.over:
            break
        command = chance.choice(
            [*choices(rules, chase, chance), Command("halt" if isinstance(rules, Paces) else rules.referee_actions[-1])]
        )
        chase = rules.apply(chase, command, Dice(chance=chance))[0]


def what_players_get(rules, chase, command, faces):
    after, events = rules.apply(chase, command, Dice(faces))
    scene = ChaseRecord(id="chase", rules=rules, chase=after, started=1)
    told = narrate(scene, events, chase.round)
    objections = [str(rules.objection(after, r, action)) for r in after.runners for action in rules.runner_actions]
    return after, (Snapshot(1, TableState(record=scene), told).answer(Audience.PUBLIC, told), objections)


def with_other_secrets(chase, chance):
    """Stealth is redrawn. So is each countdown, unless it is about to run out, which everyone is meant to see."""
    twins = [
        replace(runner, unseen=chance.random() < 0.5, countdown=chance.randint(2, 6) if runner.countdown > 1 else 1)
        for runner in chase.runners
    ]
    return replace(chase, runners=tuple(twins))


@given(paces, seeds)
def test_no_secret_changes_what_a_player_sees_until_a_hider_is_found(rules, seed):
    chance = random.Random(seed)
    chase = begin(rules, chance)
    for _ in range(ROUNDS * 3):
        if chase.over:
            break
        hiders = [Command("hide", runner.id) for runner in chase.runners if "hide" in rules.actions(chase, runner)]
        command, faces = chance.choice(choices(rules, chase, chance) + hiders), faces_for(rules, chase, chance)
        redrawn = faces_for(rules, chase, chance)
        other = faces | {name: redrawn[name] for name in faces if name.startswith(("stealth", "search", "countdown"))}
        twin, twin_sees = what_players_get(rules, with_other_secrets(chase, chance), command, other)
        chase, sees = what_players_get(rules, chase, command, faces)
        if [runner.found for runner in twin.runners] == [runner.found for runner in chase.runners]:
            assert twin_sees == sees
