"""Foundry's character sheets: reading one as a participant. `writing` and `sync` do the rest.

`world` and `sheet` are the JSON that `pursuit.protocol.sheets` describes. `mapping` gives a path for each field,
and is used only for a system that has no reader.
"""

from collections.abc import Mapping

from marshmallow import ValidationError

from pursuit.kit.sheets import GameReader, OwnRules, Reading, Sheet
from pursuit.language import tr
from pursuit.protocol import Json
from pursuit.registry import RULESETS
from pursuit.sheets.effects import apply_effects
from pursuit.sheets.load import read_load
from pursuit.sheets.mapped import mapped_game, mapped_paths
from pursuit.sheets.readers import find_reader


def knows(system: str) -> bool:
    return find_reader(system) is not None


def game_for(system: str, mapping: Mapping[str, str] | None = None) -> GameReader:
    """Return the system's reader, or else one that follows the referee's mapping."""
    return find_reader(system) or mapped_game(mapping)


def own_rules(system: str) -> OwnRules | None:
    """Return the rules of the game's own chases, if its reader names any that are installed."""
    rules = game_for(system).own_rules
    return rules if rules and rules.ruleset in RULESETS else None


def wants(system: str, mapping: Mapping[str, str] | None = None) -> Json:
    """What the module should send of each actor, of its items, and of the world's settings."""
    if game := find_reader(system):
        return game.wants()
    return {"actor": list(dict.fromkeys(["system", *mapped_paths(mapping).values()])), "item": [], "settings": []}


def read(world: Json, sheet: Json, who: str, mapping: Mapping[str, str] | None = None) -> Reading:
    """Return the fields of the participant `who`, however odd the sheet. An export's effects are applied first."""
    reader, actor, reading = game_for(world["system"], mapping), Sheet.of(sheet, world.get("settings")), Reading()
    if reader.creatures and actor.type not in reader.creatures:
        types = ", ".join(reader.creatures)
        reading.note(
            tr(
                "Check these numbers. The type “{type}” is not a creature in this game, which has: {types}.",
                type=actor.type,
                types=types,
            )
        )
    if not actor.live:
        actor, notes = apply_effects(reader, actor)
        reading.notes += notes
    reader.describe(actor, reading)
    if rerolls := reader.rerolls_of(actor):
        reading.give("rerolls", (rerolls.level(actor) or 0) // 1, tr(rerolls.source))
    read_load(reading, reader.load(actor), who)
    reading.fill_gaps()
    _add_own_values(reading)
    return reading


def fields_under(reading: Reading, ruleset: str) -> Json:
    """Return a reading's fields for these rules. A value that is allowed for in others is left out, to count once."""
    fields = dict(reading.fields)
    for name, allowed_for in reading.otherwise.items():
        if name not in RULESETS[ruleset].participant().fields:
            fields.pop(name, None)
            fields |= allowed_for
    return fields


def _add_own_values(reading: Reading) -> None:
    """Make a field of each of the game's own values that an installed ruleset declares, if it is within range."""
    for name, (value, source) in reading.own.items():
        declared = (spec.participant().fields.get(name) for spec in RULESETS.values())
        if field := next(filter(None, declared), None):
            try:
                reading.fields[name], reading.sources[name] = field.deserialize(value), source
            except ValidationError:
                reading.note(
                    tr(
                        "The sheet gives {value} for {field}, which cannot be used. Type it in yourself.",
                        value=value,
                        field=name,
                    )
                )


def members(world: Json, sheet: Json) -> list[str] | None:
    """Return the ids or UUIDs of a group's actors, one for each creature, or None if the actor is no group."""
    return game_for(world["system"]).members(Sheet.of(sheet))
