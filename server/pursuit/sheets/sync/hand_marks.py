"""Keeps watch on a table's sheets for damage that is marked by hand, so that it does not come off twice."""

from collections.abc import Sequence

from msgspec import convert, to_builtins

from pursuit.library.shelf import ACCOUNTS, Library
from pursuit.protocol import Json
from pursuit.sheets.writing.live import LiveSheet
from pursuit.sheets.writing.marks import Watch, allow_for_marks
from pursuit.sheets.writing.plans import Debt

_MAX_SHEETS = 500


class HandMarks:
    """Make a new one for each request, and `save` it."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._saved: dict[str, Json] = (library.find(ACCOUNTS, "marks") or {}).get("sheets", {})
        self._sheets = dict(self._saved)

    def allowing_for(self, sheet: LiveSheet, debts: Sequence[Debt]) -> LiveSheet:
        """Return the sheet with a ledger that counts whatever has been marked on it of these debts."""
        key = f"{sheet.world['id']} {sheet.sent['uuid']}"
        watch = convert(self._sheets.pop(key, {}), Watch)
        sheet = allow_for_marks(sheet, debts, watch)
        self._sheets[key] = to_builtins(watch)
        return sheet

    def save(self) -> None:
        if self._sheets != self._saved:
            sheets = dict([*self._sheets.items()][-_MAX_SHEETS:])
            self._library.put(ACCOUNTS, {"name": "marks", "version": 1, "sheets": sheets})
