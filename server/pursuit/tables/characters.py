"""A table's characters, as its parties and its recent chases have left them. Nothing here is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from msgspec import json

from pursuit.engine.chase import Item, Participant
from pursuit.protocol import Json
from pursuit.registry import RULESETS
from pursuit.tables.library import PARTIES, built_in
from pursuit.tables.table import Table
from pursuit.views.draft import for_next_time

MAX_CHASES = 30
"""Someone who is in no party is forgotten once they have missed this many chases."""


@dataclass(frozen=True)
class Character:
    """Someone on the players' side."""

    fields: Json
    """As a setup gives them, with the hit points and items that they have left."""
    unharmed: Json = field(default_factory=dict)
    """Their `hp` and `items` before the chases that took some. Only those that differ are here."""


def characters_of(table: Table) -> dict[str, Character]:
    """Return the table's characters by id, beginning with those of its latest chase."""
    parties = [table.library.get(PARTIES, name) for name in table.library.own_names(PARTIES)]
    known = {one["id"]: Character(one) for party in parties for one in party["runners"]}
    for record in reversed(list(islice(table.chases(), MAX_CHASES))):
        if (spec := RULESETS.get(record.rules.name)) is None:
            continue
        shown = spec.runner_fields
        given = {one["id"]: one for one in table.setup_of(record).get(spec.rules.side, ())}
        played = {}
        for one in record.chase.runners:
            before = known.get(one.id) or _sample(one)
            played[one.id] = _after_chase(before, given.get(one.id) or _on_joining(one, shown), one, shown)
        known = played | {who: character for who, character in known.items() if who not in played}
    return known


def names_of(table: Table, who: Sequence[str]) -> list[str]:
    """Return the names of those ids that the table knows."""
    record = table.now.state.record
    names = {one.id: one.name for one in record.chase.runners} if record else {}
    if not names.keys() >= set(who):
        names = known_names(table)
    return [names[one] for one in who if one in names]


def known_names(table: Table) -> dict[str, str]:
    """Return names by id, for the table's characters and the sample party."""
    characters = [*sample_runners(), *(character.fields for character in characters_of(table).values())]
    return {one["id"]: one["name"] for one in characters}


def sample_runners() -> list[Json]:
    return [one for party in built_in(PARTIES).values() for one in party["runners"]]


def _sample(one: Participant) -> Character:
    """Someone who has been renamed is no longer the sample, and has none of its gear."""
    return Character(next((each for each in sample_runners() if (each["id"], each["name"]) == (one.id, one.name)), {}))


def _on_joining(one: Participant, shown: Sequence[str]) -> Json:
    return {name: value for name, value in _as_json(one).items() if name in ("id", "name", "image", *shown)}


def _as_json(stored: Participant | Item) -> Json:
    return json.decode(json.encode(stored), type=Json)


def _after_chase(before: Character, start: Json, end: Participant, shown: Sequence[str]) -> Character:
    """`shown` are the fields that the chase's rules read. The others stay as they were before it."""
    fields = {name: value for name, value in before.fields.items() if name not in shown} | start
    # Losses add up from chase to chase, until the referee starts someone with other numbers.
    unharmed = {name: value for name, value in before.unharmed.items() if fields.get(name) == before.fields[name]}
    left: Json = {"name": end.name}
    if "hp" in shown and end.hp != (hp := fields.get("hp", Participant.hp)):
        left["hp"] = end.hp
        unharmed.setdefault("hp", hp)
        if end.hp >= unharmed["hp"]:
            del unharmed["hp"]
    carried, items = {item.id for item in end.items}, fields.get("items", [])
    if "items" in shown and carried != {item["id"] for item in items}:
        left["items"] = [_as_json(item) for item in end.items]
        gone = [item for item in unharmed.pop("items", items) if item["id"] not in carried]
        if gone:
            order = {item["id"]: number for number, item in enumerate(before.unharmed.get("items", items))}
            unharmed["items"] = sorted([*left["items"], *gone], key=lambda item: order.get(item["id"], len(order)))
    (kept,) = for_next_time([fields | left])
    return Character(kept, unharmed)
