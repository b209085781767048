"""Keeping a referee's own hazard table, and putting one into words."""

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.engine.hazards import Damage, Hazard, HazardTable
from pursuit.kit.checks import amount
from pursuit.kit.hazards import described
from pursuit.kit.places.decks import MAX_PLACES
from pursuit.kit.words import distance, paces, signed
from pursuit.language import tr, tr_later, tr_n
from pursuit.language.skills import skill_name, with_skill_ids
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
        return tr("No row has a check, so this table cannot serve as the deck of a route or a hunt.")
    if checks > MAX_PLACES:
        first = tr_later(
            "Under Where in a route or a hunt, the first {most} of its {rows} rows with a check are places."
        )
        return tr(first, most=MAX_PLACES, rows=checks)
    return tr_n(
        "Under Where in a route or a hunt, it gives {n} place: one for each row that has a check.",
        "Under Where in a route or a hunt, it gives {n} places: one for each row that has a check.",
        checks,
    )


def summary(table: Json) -> str:
    return tr_n("{name}, with {n} hazard", "{name}, with {n} hazards", len(table["entries"]), name=table["name"])


def _effect(entry: Hazard) -> str:
    if entry.clear:
        return tr("open ground")
    effects = [
        entry.paces and paces(entry.paces),
        entry.feet and distance(entry.feet, signed=True),
        entry.stamina and tr("{change} stamina", change=signed(entry.stamina)),
        entry.damage != Damage() and tr("{damage} damage", damage=amount(entry.damage)),
    ]
    effect = ", ".join(each for each in effects if isinstance(each, str)) or tr("no effect")
    if entry.dc is None:
        return effect
    if not entry.skills:
        return tr("dodge {dc} or {effect}", dc=entry.dc, effect=effect)
    skills = ", ".join(map(skill_name, entry.skills))
    return tr("dodge {dc} or {effect}; skills: {skills}", dc=entry.dc, effect=effect, skills=skills)


def keep_hazards(library: Library, table: Json, notes: list[str], *, replace: bool) -> str:
    """Store a checked table, and return what to tell the referee. A different one of its name needs `replace`."""
    if not replace and library.namesake(HAZARDS, table["name"]) not in (None, with_skill_ids(table)):
        taken = tr_later(
            "There is already a hazard table named {name}. Give this one another name, or choose to replace it."
        )
        raise Refusal(Code.NOT_ALLOWED, tr(taken, name=quoted(table["name"])))
    library.put(HAZARDS, table)
    hazards = len(table["entries"])
    added = tr_n("Added {name}, with {n} hazard.", "Added {name}, with {n} hazards.", hazards, name=table["name"])
    return " ".join([added, *notes])
