"""Keeps the latest chase and Foundry's sheets in step.

The chase says what each runner has lost. Each sheet carries a ledger of what has been written to it, changed in the
same update as its hit points. What is owed is the difference, so applying it twice changes nothing.
"""

from dataclasses import asdict, dataclass
from itertools import takewhile
from secrets import token_hex

from pursuit import sheets
from pursuit.protocol import Json
from pursuit.protocol.rulesets import RULESETS
from pursuit.rules.chase import Participant, Runner
from pursuit.rules.errors import Code, Refusal
from pursuit.rules.scene import Loss, Scene
from pursuit.tables.actors import mapping_of
from pursuit.tables.keys import Key
from pursuit.tables.shelf import ACCOUNTS
from pursuit.tables.table import Table
from pursuit.views.sheets import owing

_MOST_WORLDS = 20
"""For this many chases back, which is further than anyone undoes."""


@dataclass(frozen=True)
class Account:
    """One participant's sheet, in one chase."""

    chase: str
    started: int
    id: str
    ref: str
    name: str


class Accounts:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._scene = table.now.state.scene
        self._saved = table.shelf.find(ACCOUNTS, "sheets") or {
            "name": "sheets",
            "written": [],
            "seen": {},
            "worlds": {},
        }

    def open(self) -> list[Account]:
        """The latest chase's, and those of any undone chase that has written to a sheet."""
        accounts = [account for fields in self._saved["written"] if not self._closed(account := Account(**fields))]
        if scene := self._scene:
            cast = {one.id: (one.ref, one.name) for one in (*scene.chase.runners, *scene.chase.pursuers)}
            cast = {who: (loss.ref, loss.name) for who, loss in scene.losses.items()} | cast
            accounts += [Account(scene.id, scene.started, who, ref, name) for who, (ref, name) in cast.items() if ref]
        return list({(account.chase, account.id): account for account in accounts}.values())

    def concern(self, world: Json) -> bool:
        """A chase belongs to the first world to show its sheets. A copy of a world has the same ids, and no ledgers."""
        return bool(not self._scene or self._saved["worlds"].get(self._scene.id, world["id"]) == world["id"])

    def reconcile(self, key: Key, world: Json, sent: dict[str, Json], *, lead: bool, apply: bool) -> Json:
        """`sent` is each sheet by its participant's `ref`. Only the leading tab's sheets change the chase."""
        if not self.concern(world):
            return {"owed": [], "writes": []}
        mapping, owed, written = mapping_of(self._table.shelf, world["system"]), [], []
        writes: dict[str, Json] = {}
        chase = self._scene and self._scene.id
        seen = {who: look for who, look in self._saved["seen"].items() if look["stamp"][0] == chase}
        for account in self.open():
            if (sheet := sent.get(account.ref)) is None:
                written += [fields for fields in self._saved["written"] if fields == asdict(account)]
                continue
            loss, done = self._loss(account), sheets.applied(sheet, account.chase)
            if lead:
                self._follow(key, account, sheets.read(world, sheet, account.id, mapping).fields, done, seen)
            dropped = [item.id for item in loss.items]
            steps = sheets.settle(world, sheet, account.id, account.chase, loss.damage, dropped, mapping)
            if steps:
                owed.append(owing(account.name, loss, done))
            if steps and not apply:
                # Gear is never taken from a sheet unasked.
                due = lead and self._table.now.settings["auto_damage"] and loss.damage != done.damage
                only_damage = (account.chase, loss.damage, done.items)
                steps = sheets.settle(world, sheet, account.id, *only_damage, mapping) if due else None
            if steps:
                # Any other account with this sheet must wait for a fresh look at it.
                writes.setdefault(account.ref, {"id": account.id, "ref": account.ref, "steps": steps})
            if steps or account.chase in sheets.chases_in(sheet):
                written.append(asdict(account))
        worlds = dict([*self._saved["worlds"].items(), *([(chase, world["id"])] if chase else [])][-_MOST_WORLDS:])
        if (saved := self._saved | {"written": written, "seen": seen, "worlds": worlds}) != self._saved:
            self._table.shelf.put(ACCOUNTS, saved)
        return {"owed": owed, "writes": list(writes.values())}

    def _closed(self, account: Account) -> bool:
        """A chase that was played out and followed by another is the referee's to square by hand."""
        later = takewhile(lambda scene: scene.started >= account.started, self._table.chases())
        return any(scene.id == account.chase and number > 0 for number, scene in enumerate(later))

    def _loss(self, account: Account) -> Loss:
        losses = self._scene.losses if self._scene and self._scene.id == account.chase else {}
        return losses.get(account.id, Loss(account.name, account.ref))

    def _follow(self, key: Key, account: Account, fields: Json, done: sheets.Applied, seen: Json) -> None:
        """Pass on what has changed on a sheet since the last look, so that a number typed over it otherwise stands."""
        scene = self._table.now.state.running
        cast = [*scene.chase.runners, *scene.chase.pursuers] if scene and scene.id == account.chase else []
        if not scene or not (one := next((one for one in cast if one.id == account.id), None)):
            return
        look = {"stamp": [account.chase, done.damage, sorted(done.items)], "fields": fields}
        before = seen.get(account.id)
        # With a new stamp, the change is our own writing.
        if before and before["stamp"] == look["stamp"] and (changes := _changes(scene, one, before["fields"], fields)):
            try:
                self._table.submit(key, {"id": token_hex(8), "action": "set", "who": one.id, "changes": changes})
            except Refusal as refusal:
                if refusal.code is Code.TOO_FAST:
                    return
                raise
        seen[account.id] = look


def _changes(scene: Scene, one: Participant, before: Json, after: Json) -> Json:
    offer = RULESETS[scene.rules.name]
    used = (*offer.runner_fields, "hp") if isinstance(one, Runner) else offer.pursuer_fields
    changes = {name: value for name, value in after.items() if name in used and value != before.get(name)}
    if "hp" in changes:
        # The chase may have dealt damage that the sheet has yet to be given.
        changes["hp"] = after["hp"] and min(max(one.hp + after["hp"] - before["hp"], 0), max(after["hp"], one.hp))
    if "items" in changes:
        old, new = ({item["id"]: item for item in side["items"]} for side in (before, after))
        dropped = {item.id for item in scene.losses[one.id].items} if one.id in scene.losses else set()
        kept = {item.id: asdict(item) for item in one.items if item.id in new or item.id not in old}
        fresh = {key: item for key, item in new.items() if item != old.get(key) and key not in dropped}
        changes["items"] = list((kept | fresh).values())
    current = asdict(one) | {"items": [asdict(item) for item in one.items]}
    return {name: value for name, value in changes.items() if value != current[name]}
