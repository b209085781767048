"""Prints the tables of the built-in decks in docs/balancing.md, and the processor time of a forecast."""

from time import process_time

from pursuit.engine.chase import Participant
from pursuit.kit.fields import load
from pursuit.kit.places.fields import DECKS, DeckSchema
from pursuit.kit.solver import Habit
from pursuit.library.shelf import PARTIES, built_in
from pursuit.odds.forecast import forecast
from pursuit.odds.simulation import Trial, simulate
from pursuit.protocol.participants import ParticipantSchema, participant_from
from pursuit.rulesets.hunt.rules import Hunt
from pursuit.rulesets.route.rules import Route
from tests.benchmarks import ready_made
from tests.benchmarks.parties import PLAYERS

IT = [Participant(id="it", name="It", speed=90)]
NAMES = ("forest", "dungeon", "city", "marsh", "road", "river")


def deck(name):
    return load(DeckSchema(), built_in(DECKS)[name], "deck")


def party(**changes):
    runners = built_in(PARTIES)["sample party"]["runners"]
    return [participant_from(Route, ParticipantSchema().load(each | changes)) for each in runners]


def figures(rules, habit="best", runs=2000, **changes):
    """How often the whole sample party succeeds, and the mean number of rounds."""
    players = party(**changes)
    tally = simulate(Trial(rules, players, IT, Habit(habit)), runs, seed=1)
    return tally.survivors[len(players)] / runs, sum(rounds * times for rounds, times in tally.rounds.items()) / runs


def as_obstacles(name, players):
    """A flight through obstacles drawn from this deck, with the usual options."""
    setup = {"ruleset": "obstacles", "options": {"deck": name}, "pursuers": [{"id": "it", "name": "It"}]}
    return ready_made.trial_of(setup | {"runners": PLAYERS[players]})


if __name__ == "__main__":
    for name in NAMES:
        route, harsh = Route(deck=deck(name)), Route(deck=deck(name), difficulty=3)
        others = [figures(route, "run"), figures(route, "drop"), figures(route, stamina=0), figures(harsh)]
        middle = " | ".join(f"{share:.0%}" for share, _ in others)
        ends = ["{:.0%} | {:.1f}".format(*figures(rules)) for rules in (route, Hunt(deck=deck(name)))]
        print(f"| {name.title()} | {ends[0]} | {middle} | {ends[1]} |")
    for name in NAMES:
        chases = [as_obstacles(name, players) for players in ("Sample", "Fifth edition", "Pathfinder")]
        rows = [ready_made.figures(chase, ready_made.tense(chase)) for chase in chases]
        cells = ["{0.difficulty}", "{0.success:.0%}", "{0.rounds:.1f}", "{0.last_place:.0%}"]
        print(f"| {name.title()} |", *(", ".join(map(cell.format, rows)) + " |" for cell in cells))
    began = process_time()
    runs = forecast(route, party(), IT)[0].runs
    print(f"A forecast played {runs:,} chases in {process_time() - began:.1f} s.")
