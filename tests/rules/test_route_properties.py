"""Seeded random routes and hunts, with stunts and rulings, played by pressing the buttons that the card shows."""

import random
from contextlib import suppress

import pytest
from msgspec import convert, to_builtins

from pursuit.engine.chase import Command, Item, Participant
from pursuit.engine.checks import Effects
from pursuit.engine.dice import Dice
from pursuit.engine.errors import Refusal
from pursuit.engine.hazards import Damage
from pursuit.engine.records import ChaseRecord, TableState
from pursuit.engine.stunts import Stunt
from pursuit.kit.places.decks import Deck, Finale, Place, Way
from pursuit.protocol.commands import load_command
from pursuit.rulesets.hunt.rules import Hunt
from pursuit.rulesets.route.rules import Route
from pursuit.views.audience import Audience
from pursuit.views.narration import narrate
from pursuit.views.snapshot import Snapshot

PREPARED = ["p0", "p1", "p2", "p3"]


def effects(chance):
    rarely = {"stamina": -3, "damage": Damage(1, 4), "win": True, "party": chance.choice([-2, 2]), "remove": 1}
    rarely |= {"harm": Damage(1, 6)}
    return Effects(paces=chance.randint(-3, 2), **{name: v for name, v in rarely.items() if chance.random() < 0.1})


def check(chance):
    dc, roll = chance.choice([None, 8, 12, 16]), chance.choice([None, None, "advantage"])
    return {"name": "Try", "dc": dc, "roll": roll, "success": effects(chance), "failure": effects(chance)}


def place(chance, place_id, least_ways, leads):
    ways = [Way(id=f"w{n}", **check(chance), **chance.choice(leads)) for n in range(chance.randint(least_ways, 3))]
    safe = not least_ways and chance.random() < 0.15
    return Place(id=place_id, name=place_id, ways=tuple(ways), cover=chance.random() < 0.4, safe=safe)


def someone(chance, who, **fields):
    items = tuple(Item(id=f"{who}-{n}", name="Thing", slots=n, kind="food") for n in range(chance.randint(0, 3)))
    numbers = {"speed": chance.choice([0, 60, 90, 90, 120]), "stamina": chance.randint(0, 10)}
    numbers |= {"rerolls": chance.randint(0, 1), "max_hp": chance.choice([None, 6])}
    return Participant(id=who, name=who, items=items, hp=chance.randint(0, 6), wants=("food",), **numbers, **fields)


def begin(kind, chance):
    drawn = [{}, {}, {"apart": True}]
    finale = Finale(**vars(place(chance, "last", 1, drawn)), ending="The gate falls.")
    deck = Deck(name="deck", places=tuple(place(chance, f"d{n}", 1, drawn) for n in range(3)), finales=(finale,))
    leads = [*drawn, *({"to": to} for to in PREPARED[1:])]
    places = tuple(place(chance, at, at == "p0", leads) for at in PREPARED)
    rules = kind(deck=deck, places=places, gap=3, rounds=chance.choice([None, 3]), known=chance.random() < 0.5)
    foes = [someone(chance, f"f{n}", waits_at=chance.choice([None, *PREPARED]) if n else None) for n in range(3)]
    foes = chance.choice([foes, [*foes, someone(chance, "bow", shoots="1d4")], [someone(chance, "flood", sweeps="2")]])
    return rules, rules.start([someone(chance, f"r{n}") for n in range(4)], foes, Dice(chance=chance))[0]


def interference(rules, chase, chance):
    """A command of the referee's, which may well be refused."""
    one, newcomer = chance.choice([*chase.runners, *chase.pursuers]), someone(chance, f"n{chance.random()}")
    choices = {name: list(values) for name, values in rules.choices(chase, one).items()}
    name, values = chance.choice([*choices.items(), ("gap", range(8)), ("hp", range(3)), ("items", [()])])
    return chance.choice(
        [
            *[Command("set", one.id, {"changes": {name: chance.choice(values)}})] * 4,
            *[Command("offer", one.id, {"stunt": Stunt(**check(chance), free=chance.random() < 0.3)})] * 4,
            Command("engage", None, {"fighters": [chase.runners[0].id, one.id]}),
            Command("join", None, {chance.choice(["runner", "pursuer"]): newcomer}),
            Command("remove", one.id),
            Command("advance"),
        ]
    )


def shown(rules, chase, events):
    record = ChaseRecord(id="chase", rules=rules, chase=chase, started=1)
    told = narrate(record, events, chase.round)
    return Snapshot(1, TableState(record=record), told).answer(Audience.LEAD, told)["public"]["view"]["cards"][-1]


def check_consistent(rules, chase):
    assert convert(to_builtins(chase), rules.chase_type) == chase
    assert chase.over or chase.waiting
    for one in chase.runners:
        assert 0 <= one.stamina <= one.constitution
        assert 0 <= one.gap <= 7
        if friend := chase.burden(one):
            assert (friend.status, friend.place, one.in_chase) == ("down", one.place, True)
        if one.status == "held":
            assert chase.foe(one.holder) in chase.foes_in(one.place, "holding")
        if one.shortfall:
            assert one in chase.waiting


@pytest.mark.parametrize("kind", [Route, Hunt])
def test_every_button_works_and_no_ruling_breaks_a_chase(kind):
    for seed in range(80):
        chance = random.Random(seed)
        (rules, chase), events = begin(kind, chance), []
        for _ in range(40):
            check_consistent(rules, chase)
            card, dice = shown(rules, chase, events), Dice(chance=chance)
            commands = [one["command"] for row in card["rows"] for one in row["buttons"] if "inputs" not in one]
            assert bool(commands) != chase.over
            if commands and chance.random() < 0.7:
                state = TableState(record=ChaseRecord(id="chase", rules=rules, chase=chase, started=1))
                request = load_command({"id": "1"} | chance.choice(commands), state)
                chase, events = rules.apply(chase, Command(request.action, request.who, request.details), dice)
            elif chase.runners:
                with suppress(Refusal):
                    chase, events = rules.apply(chase, interference(rules, chase, chance), dice)
                    continue
                assert not dice.used
