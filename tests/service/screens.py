"""A referee who presses every button and sends every form as the pages would, and keeps all that there is to read."""

import json
from copy import deepcopy
from itertools import count

from pursuit.engine.errors import Refusal
from pursuit.service.operations import OPERATIONS
from pursuit.service.service import Service
from pursuit.views.audience import Audience

MARK = "zq"
"""Every id begins with this, and no word does."""

# Whatever is not listed here counts as words for people, so that a new field is swept too.
_FOR_PROGRAMS = {
    *("id", "ref", "image", "who", "chase", "type", "kind", "tone", "status", "actions", "look", "sound", "map"),
    *("command", "operation", "body", "path", "value", "rolls", "known", "counts", "idea_of", "items", "file"),
    *("to", "carried_by", "captors", "fights", "others", "terrain", "silhouette", "foes", "setup", "field", "overlay"),
    *("place", "state", "pictured", "language", "settings", "mood", "names", "heroes"),
}
_SLIPS = {
    "text": ["", "x" * 2001],
    "lines": ["", "x" * 2001],
    "number": ["", 0, 99, -(10**10), "12o"],
    "faces": ["", [1], [999], ["x"]],
    "words": [[], ["x" * 201], list("abcdefghijklmnopqrstuvwxyz")],
    "bonuses": [{}, "climb", {"climb": 999}],
    "toggle": [True, False],
    "file": [{"name": "notes.txt", "base64": ""}],
    "summary": [""],
}


def marked(data, key=""):
    """A copy of a setup in which every id can be recognised."""
    if isinstance(data, dict):
        return {name: marked(value, name) for name, value in data.items()}
    if isinstance(data, list):
        return [marked(each) for each in data]
    return f"{MARK}{data}" if data and key in ("id", "to", "waits_at") else data


def words_in(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from (text for name, value in data.items() if name not in _FOR_PROGRAMS for text in words_in(value))
    elif isinstance(data, list | tuple):
        yield from (text for each in data for text in words_in(each))


def slips(box):
    """What could be put in a box. An empty text stands for an emptied box, which sends nothing."""
    values = [each["value"] for each in box.get("choices", ())]
    if box["path"] in (["language"], ["metres"]):
        return []
    if box["kind"] == "choice":
        return ["" if value is None else value for value in values[:8]]
    if box["kind"] == "many":
        return [[], values[:1], values]
    if "inputs" in box:
        row = {"name": "Rope"} | ({"id": f"{MARK}row"} if box.get("ids") else {})
        return [[], *([each] for each in filled(row, box["inputs"]))]
    return _SLIPS[box["kind"]]


def filled(form, boxes, under=()):
    """Yield a form untouched, and then with each slip in each box."""
    yield form
    for box in boxes:
        for value in slips(box):
            holder = sent = deepcopy(form)
            *outer, last = (*under, *box["path"])
            for key in outer:
                holder = holder[key] if isinstance(key, int) else holder.setdefault(key, {})
            holder[last] = value
            if value == "":
                del holder[last]
            yield sent


class Screens:
    def __init__(self, host):
        self.service, self.key = Service(host), host.make_table("Friday").referee
        self.table, self._ids = host.table(self.key), count()
        self.read = {}
        """Each text, with the first thing that was sent to get it."""
        self.refusals = {}
        self.tried = set()

    async def send(self, operation, body):
        """Call an operation or, with None, send a command. Returns nothing if it is refused."""
        try:
            if operation:
                reply = await OPERATIONS[operation].call(self.service, self.key, body)
            else:
                reply = self.table.submit(self.key, {"id": str(next(self._ids))} | body).answer()
        except Refusal as refusal:
            self.refusals[refusal.message] = refusal
            self.read.setdefault(refusal.message, body)
            return None
        for text in words_in(reply):
            self.read.setdefault(text, body)
        return reply

    async def catalogue(self):
        """The forms of the start dialog and of the editor."""
        return await OPERATIONS["prepare"].call(self.service, self.key, {})

    def buttons(self):
        view = self.table.now.answer(Audience.REFEREE)["view"]
        rows = [row for card in view["cards"][-1:] for row in card["rows"]]
        theirs = [each for row in rows for each in (*row["buttons"], *row.get("tools", ()))]
        return [*theirs, *view["desk"]["buttons"], *view["desk"]["tools"]]

    async def try_out(self, buttons, shared=()):
        """Send each kind of button that is new in every way, and take back whatever works. Tools are always opened."""
        for button in buttons:
            operation, form = button.get("operation"), _form(button)
            boxes = [*button.get("inputs", ()), *shared]
            kind = json.dumps([operation, form.get("action"), sorted(form), [box["label"] for box in boxes]])
            if kind in self.tried and operation not in ("panel", "stunt"):
                continue
            self.tried.add(kind)
            for sent in filled(form, boxes):
                reply = await self.send(operation, sent)
                if reply and "buttons" in reply:
                    await self.try_out(reply["buttons"], reply.get("inputs", ()))
                elif reply and not operation:
                    await self.send(None, {"action": "undo"})

    async def play(self, setup, moves, chance):
        """Play at random, trying out what each move offers. Then press the buttons of a page that fell behind."""
        assert await self.send(None, {"action": "start", "setup": setup}), list(self.refusals)[-1]
        first = self.buttons()
        for _ in range(moves):
            buttons = [each for each in self.buttons() if _form(each).get("action") != "undo"]
            await self.try_out(buttons)
            await self.send("map", {})
            if not (moves_on := [each for each in buttons if _form(each).get("action") not in (None, "end", "engage")]):
                break
            await self.send(None, _form(chance.choice(moves_on)))
        await self.send(None, {"action": "remove", "who": self.table.now.state.record.chase.runners[0].id})
        for button in first:
            if _form(button).get("action") != "undo":
                await self.send(
                    button.get("operation"), _form(button) | ({"round": None} if "command" in button else {})
                )
        await self.send(None, {"action": "end"})
        await self.send("recap", {"secrets": True})
        await self.send("panel", {"name": "recaps"})


def _form(button):
    """What a button sends, less the guard against its being pressed after an undo."""
    return {
        name: value for name, value in button.get("command", button.get("body", {})).items() if name != "expect_seq"
    }
