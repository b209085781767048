"""Keeps chases and Foundry's sheets in step.

A chase says what each runner has lost, and each sheet records what has been written to it. What is owed is the
difference, so applying it twice changes nothing.
"""

from dataclasses import dataclass

from pursuit.protocol import Json
from pursuit.protocol.sheet_replies import OwedChase, SheetsOwed
from pursuit.sheets.sync.actors import mapping_of
from pursuit.sheets.sync.changes import SheetChanges
from pursuit.sheets.sync.debts import Account, SheetDebts
from pursuit.sheets.sync.hand_marks import HandMarks
from pursuit.sheets.sync.words import owed_chase, owed_lines
from pursuit.sheets.writing.live import LiveSheet
from pursuit.sheets.writing.plans import Debt, Plan, plan, plan_first
from pursuit.tables.keys import Key
from pursuit.tables.table import Table

MAX_WRITES = 40
"""For one sheet in one reply. Each holds the whole ledger, and the module asks again for the rest."""


@dataclass(frozen=True)
class _SentSheet:
    """A sheet from the request, with its open accounts, their debts, and the plan that would settle them."""

    sheet: LiveSheet
    accounts: list[Account]
    debts: list[Debt]
    plan: Plan

    def owed(self) -> list[Account]:
        chases = {change.chase for change in self.plan.changes}
        return [account for account in self.accounts if account.chase in chases]


class SheetSync:
    """One exchange with a Foundry tab, whose request is a `SheetsRequestSchema`."""

    def __init__(self, table: Table, request: Json) -> None:
        self._table = table
        self._request = request
        self._debts = SheetDebts(table)

    def reconcile(self, key: Key) -> SheetsOwed:
        """Take in the sheets' changes, if the tab leads, and return what is owed and the writes to make now."""
        if self._request["dismiss"]:
            self._debts.dismiss(self._request["dismiss"])
        sent = self._sent_sheets()
        if self._request["lead"]:
            self._follow(key, sent)
        shown = {account for each in sent for account in each.accounts}
        self._debts.save(shown, {account for each in sent for account in each.owed()})
        chases = self._owed_by_chase(sent)
        return {
            "owed": [line for chase in chases for line in chase["lines"]],
            "chases": chases,
            "writes": [
                {"id": each.accounts[-1].id, "ref": each.accounts[-1].ref, "steps": steps}
                for each, due in zip(sent, self._plans_due(sent), strict=False)
                for steps in due.writes[:MAX_WRITES]
            ],
        }

    def _sent_sheets(self) -> list[_SentSheet]:
        world, marks, found = self._request["world"], HandMarks(self._table.library), []
        mapping = mapping_of(self._table.library, world["system"])
        for each in self._request["sheets"]:
            refs = {each["ref"], *each["other_refs"]}
            if own := self._debts.in_world((one for one in self._debts.accounts if one.ref in refs), world):
                debts = self._debts.debts(own)
                found.append((marks.allowing_for(LiveSheet(world, each["sheet"], mapping), debts), own, debts))
        marks.save()
        droppers = [(own[-1].name, sheet) for sheet, own, _ in found if any(copy.tag.earlier for copy in sheet.copies)]
        found = [(sheet.with_passed_on(droppers), own, debts) for sheet, own, debts in found]
        return [_SentSheet(sheet, own, debts, plan(sheet, debts)) for sheet, own, debts in found]

    def _follow(self, key: Key, sent: list[_SentSheet]) -> None:
        if not (running := self._table.now.state.running):
            return
        changes = SheetChanges(self._table)
        try:
            for each in sent:
                for account in each.accounts:
                    if account.chase == running.id:
                        changes.follow(key, account.id, each.sheet, each.debts)
        finally:
            # What was entered before a refusal must not be entered again.
            changes.save()

    def _owed_by_chase(self, sent: list[_SentSheet]) -> list[OwedChase]:
        lines: dict[str, list[str]] = {}
        for each in sent:
            for chase, name in {account.chase: account.name for account in each.owed()}.items():
                changes = [change for change in each.plan.changes if change.chase == chase]
                lines.setdefault(chase, []).extend(owed_lines(name, changes))
        accounts = {account.chase: account for account in self._debts.accounts if account.chase in lines}
        latest = self._table.now.state.record
        return [owed_chase(chase, self._debts.record(one), latest, lines[chase]) for chase, one in accounts.items()]

    def _plans_due(self, sent: list[_SentSheet]) -> list[Plan]:
        """Return what to write now, for each sheet or for none."""
        if self._request["apply"]:
            return plan_first([(each.sheet, each.debts) for each in sent]) or [each.plan for each in sent]
        if self._request["lead"] and self._table.now.settings["auto_damage"]:
            # Gear is never taken from a sheet unasked.
            return [plan(each.sheet, each.debts, items=False) for each in sent]
        return []
