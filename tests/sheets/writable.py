"""Just enough of a Foundry world to send its actors' sheets and to write to them, one document at a time."""

import json
from copy import deepcopy

from pursuit import sheets
from pursuit.kit.fields import load
from pursuit.kit.sheets import dig
from pursuit.protocol.sheet_replies import Writes
from pursuit.protocol.sheets import SheetValuesSchema
from pursuit.sheets.writing.ledger import ITEM_PATHS
from pursuit.sheets.writing.live import LiveSheet
from tests.scripts import exactly
from tests.sheets.actors import put

STEPS = ("keep", "pile", "restore", "items", "actor", "darken", "delete", "reclaim", "discard")
MODULE = "pursuit-relay"


class World:
    """Copies of `Actor`s by id, and the world's own `items`. An actor's id is also its UUID."""

    def __init__(self, **actors):
        self.actors = {who: actor.but() for who, actor in actors.items()}
        self.items, self.ledgers, self.darkened = {}, {}, set()
        self.first = next(iter(self.actors.values()))

    def facts(self):
        return self.first.sent()[0] | {"id": "world"}

    def sheet(self, who):
        """What the module would send."""
        actor, paths = self.actors[who], [*sheets.wants(self.first.game, self.first.mapping)["item"], *ITEM_PATHS]

        def item_of(key, one):
            values = {path: dig(one | {"_source": one}, path) for path in paths}
            sent = {path: value for path, value in values.items() if value is not None}
            return {"id": key, "name": one["name"], "type": one["type"], "values": sent}

        places = {None: self.items} | {holder: each.items for holder, each in self.actors.items()}
        left = [
            item_of(key, one) | {"tag": flags_of(one)["tag"], "holder": holder, "holder_name": (holder or "").title()}
            for holder, items in places.items()
            for key, one in items.items()
            if flags_of(one).get("actor") == who
        ]
        items = [item_of(key, one) for key, one in actor.items.items()]
        sheet = actor.sent()[1] | {"uuid": who, "items": items, "left": left, "ledger": self.ledgers.get(who)}
        return json.loads(json.dumps(sheet))

    def live(self, who):
        return LiveSheet(self.facts(), load(SheetValuesSchema(), self.sheet(who), "sheet"), self.first.mapping)

    def moves(self, who, writes):
        """Makes the writes, and yields before each document that they change."""
        for write in writes:
            exactly(Writes, write)
            for step in STEPS:
                for one in {"actor": [write], "darken": [write] * write["darken"]}.get(step, write[step]):
                    yield
                    getattr(self, f"_{step}")(who, one)

    def hand(self, name, to):
        """Drags one of the world's items to an actor, with what is in it. That leaves it in the world too."""
        (key,) = [key for key, one in self.items.items() if one["name"] == name]
        self.drag(key, to)

    def drag(self, key, to):
        """Returns the ids of the world's items that were copied."""
        self.actors[to].items[key] = self._created(self.items[key])
        inside = [each for each, one in self.items.items() if one["system"].get("container") == key]
        return [key, *(copied for each in inside for copied in self.drag(each, to))]

    def _created(self, item, *, in_world=False):
        """Pathfinder takes an item off as it is created, and out of its container too if it has no actor."""
        item = deepcopy(item)
        if self.first.game == "pf2e":
            item["system"].get("apex", {}).pop("selected", None)
            if "equipped" in item["system"]:
                item["system"]["equipped"] = {"carryType": "worn"}
            if in_world:
                item["system"]["containerId"] = None
        return item

    def _keep(self, who, step, source=None):
        assert step["id"] not in self.items
        assert len(step["id"]) == 16
        assert step["id"].isalnum()
        one = changed(source or self.actors[who].items[step["item"]], step["changes"])
        put(one, f"flags.{MODULE}", flags_of(one) | {"actor": who, "tag": step["tag"]})
        self.items[step["id"]] = self._created(one, in_world=True) | {"used": step.get("used")}

    def _pile(self, who, step):
        self._keep(who, step, {"name": step["name"], "type": step["type"], "system": {}})

    def _restore(self, who, step):
        assert step["item"] not in self.actors[who].items
        place = self.actors[step["holder"]].items if step["holder"] else self.items
        one = deepcopy(place[step["id"]])
        del flags_of(one)["actor"], flags_of(one)["tag"]
        self.actors[who].items[step["item"]] = self._created(changed(one, step["changes"]))

    def _items(self, who, update):
        items = self.actors[who].items
        items[update["_id"]] = changed(items[update["_id"]], update)

    def _actor(self, who, write):
        for path, value in write["actor"].items():
            put({"system": self.actors[who].system}, path, value)
        self.ledgers[who] = write["ledger"]

    def _darken(self, who, _):
        self.darkened.add(who)

    def _delete(self, who, key):
        del self.actors[who].items[key]

    def _reclaim(self, _, step):
        del self.actors[step["holder"]].items[step["id"]]

    def _discard(self, _, key):
        self.items.pop(key, None)


def flags_of(item):
    return item.get("flags", {}).get(MODULE, {})


def changed(item, changes):
    item = deepcopy(item)
    for path, value in changes.items():
        put(item, path, value)
    return item
