"""Which sheets may still be owed something, and by which chases.

A chase's sheets are listed from the first time that Foundry shows them, until another chase has started and they are
settled or dismissed. The list is stored by field name: add fields with defaults.
"""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from hashlib import sha256
from itertools import takewhile

from msgspec import json

from pursuit.engine.records import ChaseRecord
from pursuit.library.shelf import ACCOUNTS
from pursuit.protocol import Json
from pursuit.sheets.writing.plans import Debt
from pursuit.tables.table import Table
from pursuit.tables.worlds import claim

_RECENT_CHASES = 20
"""Actors that have gone from the world are looked for until this many later chases are on the list."""

_DIGESTED = ("name", "ref", "damage", "items", "used")


@dataclass(frozen=True)
class Account:
    """One participant's sheet, in one chase."""

    chase: str
    started: int
    id: str
    ref: str
    name: str


class SheetDebts:
    """The table's open accounts as they stand now. Make a new one for each request."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._latest = table.now.state.record
        self._saved = table.library.find(ACCOUNTS, "sheets") or {}
        self._dismissed: dict[str, str] = dict(self._saved.get("dismissed", {}))
        self._records: dict[str, ChaseRecord | None] = {}
        accounts = [Account(**fields) for fields in self._saved.get("written", ())] + self._latest_accounts()
        unique = {(account.chase, account.id): account for account in accounts}
        self.accounts = sorted(unique.values(), key=lambda account: account.started)
        """Oldest chase first."""

    def in_world(self, accounts: Iterable[Account], world: Json) -> list[Account]:
        """Return those whose chases belong to this world, which takes any that belong to none yet."""
        return [account for account in accounts if claim(self._table.library, account.chase, world["id"])]

    def record(self, account: Account) -> ChaseRecord | None:
        """Return the account's chase as it stands, or None if it was undone."""
        if account.chase not in self._records:
            later = takewhile(lambda record: record.started >= account.started, self._table.chases())
            self._records[account.chase] = next((record for record in later if record.id == account.chase), None)
        return self._records[account.chase]

    def debts(self, accounts: Iterable[Account]) -> list[Debt]:
        """Return what these accounts, all of one sheet, have lost in each chase that is not dismissed."""
        debts: dict[str, Debt] = {}
        for account in accounts:
            record = self.record(account)
            if self._dismissed.get(account.chase) == _digest(record) and (not record or record.over):
                continue
            # Two tokens of one character share a sheet.
            debt = debts.setdefault(account.chase, Debt(account.chase))
            if record and (loss := record.losses.get(account.id)):
                totals = (debt.damage + loss.damage, debt.dropped + loss.items, debt.used + loss.used)
                debts[account.chase] = Debt(
                    account.chase, *totals, debt.wounds + loss.wounds, debt.rerolls + loss.rerolls
                )
        return list(debts.values())

    def dismiss(self, chase: str) -> None:
        """Stop asking for a chase's debts, unless it is played on or its losses change. Call `save` afterwards."""
        if account := next((account for account in self.accounts if account.chase == chase), None):
            self._dismissed[chase] = _digest(self.record(account))

    def save(self, shown: Collection[Account], owed: Collection[Account]) -> None:
        """Store the list, less what is finished. `shown` had their sheets sent, and `owed` are those not settled."""
        recent = list(dict.fromkeys(account.chase for account in self.accounts))[-_RECENT_CHASES:]
        latest = self._latest and self._latest.id
        kept = [
            account
            for account in self.accounts
            if account.chase == latest or account in owed or (account not in shown and account.chase in recent)
        ]
        chases = {account.chase for account in kept}
        saved = self._saved | {
            "name": "sheets",
            "written": [asdict(account) for account in kept],
            "dismissed": {chase: digest for chase, digest in self._dismissed.items() if chase in chases},
        }
        if saved != self._saved:
            self._table.library.put(ACCOUNTS, saved)

    def _latest_accounts(self) -> list[Account]:
        if not (record := self._latest):
            return []
        self._records[record.id] = record
        cast = {who: (loss.ref, loss.name) for who, loss in record.losses.items()}
        cast |= {one.id: (one.ref, one.name) for one in (*record.chase.runners, *record.chase.pursuers)}
        return [Account(record.id, record.started, who, ref, name) for who, (ref, name) in cast.items() if ref]


def _digest(record: ChaseRecord | None) -> str:
    """It is stored, so it covers a fixed set of fields, and rerolls only where some were spent."""
    losses = record and {
        who: {name: getattr(loss, name) for name in _DIGESTED + ("rerolls",) * bool(loss.rerolls)}
        for who, loss in record.losses.items()
    }
    return sha256(json.encode(losses)).hexdigest()[:16]
