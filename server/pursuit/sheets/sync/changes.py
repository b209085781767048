"""Brings into a running chase whatever people change on its sheets.

A change is the difference between two versions of a sheet, each read as it would be once all that it is owed had been
written. So Pursuit's own writes never count, and a number that the referee typed stands until the sheet's changes.
"""

from collections.abc import Mapping, Sequence
from secrets import token_hex

from msgspec import convert, to_builtins

from pursuit.engine.chase import Item, Participant, Runner
from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.records import ChaseRecord
from pursuit.library.shelf import ACCOUNTS
from pursuit.protocol import Json
from pursuit.registry import RULESETS
from pursuit.sheets import fields_under
from pursuit.sheets.writing.live import LiveSheet
from pursuit.sheets.writing.plans import Debt, plan
from pursuit.tables.keys import Key
from pursuit.tables.table import Table

_MAX_VERSIONS = 10
"""Of one sheet. An undo past more changes than this does not enter the oldest again."""

_LOAD_FIELDS = ("speed", "bonus", "slots", "skills")
"""A game system may work these out from the load, so they change when a drop is written."""


class SheetChanges:
    """The versions of each sheet that the chase has taken in. Make a new one for each request, and `save` it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._saved = table.library.find(ACCOUNTS, "versions") or {}
        self._chase = record.id if (record := table.now.state.record) else None
        ids = {one.id for one in (*record.chase.runners, *record.chase.pursuers)} if record else set()
        seen = self._saved.get("seen", {}) if self._saved.get("chase") == self._chase else {}
        self._seen: dict[str, list[Json]] = {who: versions for who, versions in seen.items() if who in ids}
        self._drafted: dict[str, Json] = dict(self._saved.get("drafted", {}))

    def note_draft(self, sheets: Mapping[str, tuple[LiveSheet, Sequence[Debt]]]) -> None:
        """Keep the sheets that a form was filled from, with their debts, by `ref`, to compare once they are in play."""
        self._drafted = {ref: self._version(sheet, debts) for ref, (sheet, debts) in sheets.items()}

    def follow(self, key: Key, who: str, sheet: LiveSheet, debts: Sequence[Debt]) -> None:
        """Enter what has changed on the sheet of `who`, if they are in a running chase, as a `set` from `key`."""
        record = self._table.now.state.running
        cast = [*record.chase.runners, *record.chase.pursuers] if record else []
        if not record or not (one := next((one for one in cast if one.id == who), None)):
            return
        current = self._version(sheet, debts)
        versions = self._standing(self._seen.get(who) or [self._drafted.pop(one.ref or "", current)])
        self._seen[who] = versions
        last, spec = versions[-1], RULESETS[record.rules.name]
        fields = (*spec.runner_fields, "hp") if isinstance(one, Runner) else spec.pursuer_fields
        own = [debt for debt in debts if debt.chase == record.id]
        changes = {}
        if last["sheet"] != current["sheet"]:
            skipped = _LOAD_FIELDS if last["stamp"] != current["stamp"] else ()
            before, after = (plan(replace(sheet, sent=each["sheet"]), own).sheet for each in (last, current))
            changes = _changes(one, [name for name in fields if name not in skipped], before, after, record)
        if "rerolls" in fields and (left := plan(sheet, debts, items=False).sheet.rerolls) is not None:
            # A correction replays an award as the total that it made, which is wrong if a reroll before it has gone.
            spent = sum(debt.rerolls for debt in own)
            if last.get("spent") not in (None, spent) and left != one.rerolls:
                changes["rerolls"] = left
            current["spent"] = spent if changes.get("rerolls", one.rerolls) == left else None
        if not changes:
            versions[-1] = current | {"seq": last["seq"]}
            return
        try:
            command = {"id": token_hex(8), "action": "set", "who": who, "changes": changes}
            self._table.submit(key, command, undoable=False)
        except Refusal as refusal:
            if refusal.code is not Code.TOO_FAST:
                raise
        else:
            self._seen[who] = [*versions, current | {"seq": self._table.now.seq}][-_MAX_VERSIONS:]

    def save(self) -> None:
        saved = {"name": "versions", "version": 1, "chase": self._chase, "seen": self._seen, "drafted": self._drafted}
        if saved != self._saved:
            self._table.library.put(ACCOUNTS, saved)

    def _version(self, sheet: LiveSheet, debts: Sequence[Debt]) -> Json:
        """Return the sheet as other chases will leave it. `seq` becomes that of the step that takes it in.

        `spent` is added while the chase has as many rerolls as the sheet, and is how many it had spent by then.
        """
        running = self._table.now.state.running
        settled = plan(sheet, [debt for debt in debts if not running or debt.chase != running.id]).sheet
        own = {copy.item.id for copy in settled.copies if running and copy.tag.chase == running.id}
        sent = settled.sent | {"left": [copy for copy in settled.sent["left"] if copy["id"] in own]}
        return {"seq": 0, "stamp": sheet.write_stamp, "sheet": sent}

    def _standing(self, versions: list[Json]) -> list[Json]:
        """Return the versions less those whose steps went with an undo of something earlier."""
        while len(versions) > 1 and any(
            event["type"] == "undo" and event["step"] < versions[-1]["seq"]
            for event in self._table.events_since(versions[-1]["seq"])
        ):
            versions = versions[:-1]
        return list(versions)


def _changes(one: Participant, fields: Sequence[str], before: LiveSheet, after: LiveSheet, record: ChaseRecord) -> Json:
    readings = before.read(one.id), after.read(one.id)
    old, new = (fields_under(reading, record.rules.name) for reading in readings)
    changes = {name: new[name] for name in fields if name in new and name != "hp" and new[name] != old.get(name)}
    for name in changes.keys() & set(record.rules.lasting):
        # A rise on the sheet is the chase's own being written down, perhaps one level at a time.
        if new[name] > old.get(name, 0):
            changes[name] = max(new[name], getattr(one, name))
    if "items" in changes:
        changes["items"] = _merged_items(one.items, *(convert(side["items"], list[Item]) for side in (old, new)))
    changes = {name: to_builtins(value) for name, value in changes.items() if value != getattr(one, name)}
    if "hp" not in fields:
        return changes
    beyond = _overflow(after, record.id) - _overflow(before, record.id)
    if isinstance(one, Runner):
        return changes | _hp_change(one, old["hp"], new["hp"], beyond)
    was, now = (reading.for_either_side().get("hp") for reading in readings)
    # With no maximum, a sheet at 0 reads as blank.
    emptied = was and after.game.hp and after.game.hp.level(after.actor) == 0
    return changes | _foes_hp_change(one, was, 0 if emptied and now is None else now, beyond)


def _hp_change(one: Participant, old: int, new: int, beyond: int) -> Json:
    """`beyond` is how much more of the chase's damage the sheet now has no hit points for."""
    gain = new - old - beyond
    if not gain or (new and new == one.hp):
        return {}
    if gain > 0:
        gain = min(gain, max(0, new - one.hp))
    elif not new:
        gain = min(gain, -one.hp)
    return {"hp_change": gain} if gain else {}


def _foes_hp_change(foe: Participant, old: int | None, new: int | None, beyond: int) -> Json:
    """A foe that was started with no hit points gains some only when an empty sheet is filled in."""
    if foe.sweeps or new is None:
        return {}
    if old is None or foe.max_hp is None:
        return {"hp": new} if new and not old else {}
    change = _hp_change(foe, old, new, beyond)
    healed = foe.hp + change.get("hp_change", 0)
    return change | ({"max_hp": healed} if healed > foe.max_hp else {})


def _overflow(sheet: LiveSheet, chase: str) -> int:
    """Return the points of the chase's damage for which the sheet had no hit points left."""
    paths = {pool.path for pool in (*sheet.game.before_hp, sheet.game.hp) if pool}
    return sum(hit.points for hit in sheet.entry(chase).hits if hit.path not in paths)


def _merged_items(held: Sequence[Item], before: Sequence[Item], after: Sequence[Item]) -> tuple[Item, ...]:
    """Return `held` with the sheet's changes. What the referee added or took out in a form stays so."""
    old, new = ({item.id: item for item in side} for side in (before, after))
    merged = {item.id: item for item in held if item.id in new or item.id not in old}
    for item in after:
        was = old.get(item.id)
        if was is None or item.parts != was.parts or (item != was and item.id in merged):
            merged[item.id] = item
    return tuple(merged.values())
