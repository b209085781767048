"""Keeping a referee's own hazard table, and putting one into words."""

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.engine.hazards import Damage, Hazard, HazardTable
from pursuit.kit.checks import amount
from pursuit.kit.hazards import described
from pursuit.kit.places.decks import MAX_PLACES
from pursuit.kit.words import count, paces, signed
from pursuit.library.shelf import HAZARDS, Library
from pursuit.protocol import Json


def lines(table: HazardTable) -> list[str]:
    """One for each entry, with the faces that bring it up."""
    told, first = [], 1
    for entry in table.entries:
        last = first + entry.weight - 1
        faces = f"{first}–{last}" if last > first else str(first)
        told.append(f"{faces}. {described(entry, '.')} ({_effect(entry)})")
        first = last + 1
    return told


def as_a_deck(table: HazardTable) -> str:
    """How many of its rows become places, when it serves as a deck."""
    checks = sum(entry.dc is not None for entry in table.entries)
    if not checks:
        return "No row has a check, so this table cannot serve as the deck of a route or a hunt."
    if checks > MAX_PLACES:
        return f"Under Where in a route or a hunt, the first {MAX_PLACES} of its {checks} rows with a check are places."
    return f"Under Where in a route or a hunt, it gives {count(checks, 'place')}: one for each row that has a check."


def summary(table: Json) -> str:
    return f"{table['name']}, with {count(len(table['entries']), 'hazard')}"


def _effect(entry: Hazard) -> str:
    if entry.clear:
        return "open ground"
    effects = [
        entry.paces and paces(entry.paces),
        entry.feet and f"{signed(entry.feet)} feet",
        entry.stamina and f"{signed(entry.stamina)} stamina",
        entry.damage != Damage() and f"{amount(entry.damage)} damage",
    ]
    effect = ", ".join(each for each in effects if isinstance(each, str)) or "no effect"
    if entry.dc is None:
        return effect
    return f"dodge {entry.dc} or {effect}" + (f"; skills: {', '.join(entry.skills)}" if entry.skills else "")


def keep_hazards(library: Library, table: Json, notes: list[str], *, replace: bool) -> str:
    """Store a checked table, and return what to tell the referee. A different one of its name needs `replace`."""
    if not replace and library.find(HAZARDS, table["name"]) not in (None, table):
        advice = "Give this one another name, or choose to replace it."
        raise Refusal(Code.NOT_ALLOWED, f"There is already a hazard table named {quoted(table['name'])}. {advice}")
    library.put(HAZARDS, table)
    return " ".join([f"Added {summary(table)}.", *notes])
