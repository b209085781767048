"""Putting a referee's own hazard table on the shelf."""

from pursuit.protocol import hazard_files
from pursuit.rules.errors import Code, Refusal, quoted
from pursuit.tables.shelf import HAZARDS, Shelf
from pursuit.views.hazards import summary


def add_hazards(shelf: Shelf, file_name: str, content: bytes, name: str | None, *, replace: bool) -> str:
    """Returns what to tell the referee."""
    table, notes = hazard_files.read(file_name, content, name)
    if not replace and shelf.find(HAZARDS, table["name"]) not in (None, table):
        advice = "Give this one another name, or choose to replace it."
        raise Refusal(Code.NOT_ALLOWED, f"There is already a hazard table named {quoted(table['name'])}. {advice}")
    shelf.put(HAZARDS, table)
    return " ".join([f"Added {summary(table)}.", *notes])
