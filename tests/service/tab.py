"""A Foundry tab's part in keeping sheets and chases in step, with no browser."""

from tests.scripts import do
from tests.sheets.writable import World

WAY = {"id": "leap", "name": "Leap", "dc": 20, "failure": {"damage": 2}}
PLACES = [{"id": f"roof{number}", "name": "Roof", "text": "Tiles.", "ways": [WAY]} for number in range(4)]


class Tab(World):
    """A Foundry tab with linked characters, whose tokens are in the scene `scene`."""

    def __init__(self, api, **actors):
        super().__init__(**actors)
        self.api, self.scene = api, "one"

    async def draft(self):
        tokens = [
            {"id": who, "actor": who, "ref": f"Scene.{self.scene}.Token.{who}", "name": who.title()}
            | {"player_owned": True, "sheet": self.sheet(who)}
            for who in self.actors
        ]
        return await self.api.ask("draft", {"world": self.facts(), "tokens": tokens})

    async def start(self, ruleset="paces", draft=None, **options):
        setup = (draft or await self.draft())["setup"] | {"ruleset": ruleset}
        players, foes = setup["runners"], [{"id": "it", "name": "It", "speed": 120}]
        setup |= {"runners": foes, "pursuers": players} if ruleset == "hunt" else {"pursuers": foes}
        setup["options"] = {"paces": {"hazards": None, "gap": 3}, "slots": {}}.get(
            ruleset, {"places": PLACES}
        ) | options
        assert "seq" in await self.api.send(do("start", setup=setup))
        await self.api.ask("actors-save", {"actors": [{"actor": one["id"], "participant": one} for one in players]})
        await self.sync()

    async def ask(self, *, lead=True, **request):
        refs = {}
        for one in (await self.api.ask("sheet-wants", {"system": self.first.game}))["cast"]:
            refs.setdefault(one["id"], []).append(one["ref"])
        sheets = [{"ref": ref, "other_refs": rest, "sheet": self.sheet(who)} for who, (ref, *rest) in refs.items()]
        return await self.api.ask("sheets", {"world": self.facts(), "sheets": sheets, "lead": lead} | request)

    async def sync(self, **request):
        """Makes the writes that are due, and returns the lines that are then owed."""
        while (reply := await self.ask(**request))["writes"]:
            for write in reply["writes"]:
                list(self.moves(write["id"], [write["steps"]]))
        return reply["owed"]

    async def play(self, *commands):
        for command in commands:
            reply = await self.api.send(command)
            assert "seq" in reply, reply
        return await self.sync()

    async def edit(self, paths=None, items=()):
        changed = self.first.but(paths, items=items)
        self.first.system, self.first.items = changed.system, changed.items
        return await self.sync()

    async def runner(self):
        return (await self.api.ask())["view"]["chase"]["runners"][0]

    async def seq(self):
        return (await self.api.ask())["seq"]
