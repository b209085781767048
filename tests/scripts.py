"""Short ways to write and play a scripted chase."""

from msgspec import convert, to_builtins

from pursuit.cli.run import play_script
from pursuit.protocol.view import Answer
from pursuit.service.codec import decode, encode


def exactly(shape, message):
    """Hold a message to its type. Converting drops unknown fields, so nothing undeclared passes."""
    assert to_builtins(convert(message, shape)) == message
    return message


def runner(who, **fields):
    return {"id": who, "name": who.title(), "speed": 90, **fields}


def setup(*runners, ruleset="paces", pursuers=({"id": "it", "name": "It"},), dice=None, **options):
    """By default, Ada at 3 paces with no modifier, no hazards and no surprise."""
    if ruleset in ("paces", "journey"):
        options, dice = {"gap": 3, "hazards": None, **options}, {"surprise": [6], **(dice or {})}
    cast = [runner(each) if isinstance(each, str) else each for each in runners or ["ada"]]
    return {"ruleset": ruleset, "options": options, "runners": cast, "pursuers": list(pursuers), "dice": dice or {}}


def do(action, who=None, dice=None, **fields):
    """`dice` is a bare number for the runner's own run die."""
    faces = {f"run:{who}": dice} if isinstance(dice, int) else dice or {}
    faces = {name: face if isinstance(face, list) else [face] for name, face in faces.items()}
    return {"action": action, **({"who": who} if who else {}), "dice": faces, **fields}


class Played:
    def __init__(self, start, *steps):
        results = play_script({"setup": start, "steps": list(steps)}).results
        self.answers = [decode(encode(answer)) for _, answer in results]
        self.refusals = [refusal for refusal, _ in results if refusal]
        self.view = self.answers[-1]["view"]
        self.chase = self.view["chase"]
        self.card = self.view["cards"][-1] if self.chase else None
        self.events = [event for answer in self.answers for event in answer["events"]]
        self.story = [event["text"] for event in self.events if "text" in event]
        for answer in self.answers:
            exactly(Answer, answer)

    def __getitem__(self, who):
        return next(each for each in self.chase["runners"] if each["id"] == who)

    def of(self, field):
        return [each.get(field) for each in self.chase["runners"]]


def play(start, *steps):
    played = Played(start, *steps)
    assert not played.refusals
    return played


def refusal(start, *steps):
    """The refusal of the last step, which must have changed nothing."""
    played = Played(start, *steps)
    (refused,) = played.refusals
    assert played.answers[-1]["seq"] == played.answers[-2]["seq"]
    assert played.answers[-1]["view"] == played.answers[-2]["view"]
    return refused
