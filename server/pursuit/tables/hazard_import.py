"""Keeping a referee's own hazard table in the library."""

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.shapes import Json
from pursuit.tables.library import HAZARDS, Library
from pursuit.views.hazard_tables import summary


def keep_hazards(library: Library, table: Json, notes: list[str], *, replace: bool) -> str:
    """Store a checked table, and return what to tell the referee. A different one of its name needs `replace`."""
    if not replace and library.find(HAZARDS, table["name"]) not in (None, table):
        advice = "Give this one another name, or choose to replace it."
        raise Refusal(Code.NOT_ALLOWED, f"There is already a hazard table named {quoted(table['name'])}. {advice}")
    library.put(HAZARDS, table)
    return " ".join([f"Added {summary(table)}.", *notes])
