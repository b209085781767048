"""Plays any ruleset from its spec alone: its sample's cast and options, and the buttons that it draws."""

import random
from dataclasses import dataclass

from pursuit.engine.chase import Command
from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice
from pursuit.engine.records import ChaseRecord, TableState
from pursuit.protocol.commands import load_command
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from pursuit.views.audience import Audience
from pursuit.views.narration import narrate
from pursuit.views.snapshot import Snapshot

STUNTS = [
    {"name": "Leap", "success": {"paces": 2, "party": 1}},
    {"name": "Oil", "roll": "advantage", "success": {"remove": 1}, "failure": {"damage": "1d4", "stamina": -1}},
]


def new_table(spec, chance):
    """A table with a chase just begun. Returns its database, its referee's key, and itself."""
    db = in_memory()
    host = Host(db, rate_limit=0, chance=chance)
    key = host.make_table("Friday").referee
    setup = {name: value for name, value in spec.sample["setup"].items() if name != "dice"}
    table = host.table(key)
    table.submit(key, {"id": "start", "action": "start", "setup": setup})
    return db, key, table


def runners_clicks(view):
    """The commands of the runners' buttons. A form is sent with each choice ticked, if that is all that it asks."""
    for row in view["cards"][-1]["rows"]:
        for button in row["buttons"]:
            inputs = button.get("inputs", [])
            if all(each["kind"] == "many" for each in inputs):
                ticked = {each["path"][0]: [choice["value"] for choice in each["choices"]] for each in inputs}
                yield button["command"] | ticked


def clicks(view, chance):
    """Every click that moves play on: the runners', the referee's, and a stunt for someone who may have one."""
    theirs = [button["command"] for button in view["desk"]["buttons"] if "command" in button and "inputs" not in button]
    stunts = [row["id"] for row in view["cards"][-1]["rows"] if row.get("tools")]
    offers = [{"action": "offer", "who": chance.choice(stunts), "stunt": chance.choice(STUNTS)}] if stunts else []
    referees = [command for command in theirs if command["action"] not in ("undo", "end")]
    # Most clicks are the players', or a chase would be little but "act for the rest".
    return [*runners_clicks(view)] * 3 + referees + offers if view["cards"][-1]["live"] else []


@dataclass(frozen=True)
class Position:
    """A chase away from any table, so that one moment can be played several ways."""

    record: ChaseRecord
    events: tuple = ()

    def after(self, body, dice):
        request = load_command({"id": "1", **body}, TableState(record=self.record))
        command = Command(request.action, request.who, request.details)
        chase, events = self.record.rules.apply(self.record.chase, command, dice)
        record = replace(self.record, chase=chase)
        return Position(record, tuple(event | {"seq": 1} for event in narrate(record, events, self.record.chase.round)))

    def seen_by(self, audience):
        return Snapshot(1, TableState(record=self.record), self.events).answer(audience, self.events)

    @property
    def view(self):
        return self.seen_by(Audience.REFEREE)["view"]

    def loaded_dice(self, chance):
        """A face for each die, which it shows however often it is rolled."""
        sides = self.record.rules.dice(self.record.chase.runners, self.record.chase.pursuers)
        return {name: [chance.randint(1, most)] * 8 for name, most in sides.items()}


def positions(spec, seed, most=25):
    """The moments of one chase, played by random clicks."""
    chance = random.Random(seed)
    db, _, table = new_table(spec, chance)
    position = Position(table.now.state.record)
    db.close()
    for _ in range(most):
        if not (choices := clicks(position.view, chance)):
            return
        yield position
        position = position.after(chance.choice(choices), Dice(chance=chance))
