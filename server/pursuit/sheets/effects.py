"""Applying an export's Active Effects, as Foundry would on opening the actor."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fnmatch import translate
from typing import Any

from pursuit.engine.copying import replace
from pursuit.kit.sheets import EffectRules, GameReader, Sheet, as_number, dig, entries_of, evaluate
from pursuit.kit.sheets.documents import tidy
from pursuit.language import tr

MAX_CHANGES = 500

_MODES = {1: "multiply", 2: "add", 3: "downgrade", 4: "upgrade", 5: "override"}
"""Foundry numbers its modes up to version 13, and names them from 14."""
_PRIORITIES = {"multiply": 10, "add": 20, "subtract": 20, "downgrade": 30, "upgrade": 40, "override": 50}
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
}
_SWITCHES = {"true": True, "false": False}


@dataclass(frozen=True)
class _Change:
    effect: str
    key: str
    mode: str
    value: object
    priority: float
    conditional: bool


def apply_effects(reader: GameReader, sheet: Sheet) -> tuple[Sheet, list[str]]:
    """Return an export's sheet with its effects laid over it, and notes on those that matter and were not applied."""
    rules = reader.effects
    values = dict(sheet.values) | {f"system.{path}": value for path, value in rules.base(sheet).items()}
    changed = replace(sheet, values=values)
    counted = _matcher([*reader.wants()["actor"], *rules.keys])
    uncounted = _matcher(rules.uncounted)
    effects = list(_active(rules, sheet))
    changes = [one for effect in effects for one in _changes(rules, effect) if counted(one.key) or uncounted(one.key)]
    notes = []
    if changes[MAX_CHANGES:]:
        notes.append(tr("Only the first {most} changes made by effects are counted.", most=MAX_CHANGES))
    for change in sorted(changes[:MAX_CHANGES], key=lambda change: change.priority):
        value = None if change.conditional or uncounted(change.key) else _result(rules, changed, change)
        if value is None:
            notes.append(
                tr("The effect “{effect}” is not counted. It changes {path}.", effect=change.effect, path=change.key)
            )
        else:
            values[change.key] = value
    if conditions := [_name(effect) for effect in effects if effect.get("statuses") and not _listed(effect)]:
        notes.append(tr("Conditions are not counted: {conditions}.", conditions=tidy(", ".join(conditions), "")))
    return changed, list(dict.fromkeys(notes))


def _matcher(patterns: Iterable[str]) -> Callable[[str], object]:
    return re.compile("|".join(map(translate, patterns)) or "(?!)").match


def _name(effect: dict[str, Any]) -> str:
    return tidy(effect.get("name") or effect.get("label"), tr("Unnamed"))


def _objects(value: object) -> list[dict[str, Any]]:
    return [entry for entry in entries_of(value) if isinstance(entry, dict)]


def _active(rules: EffectRules, sheet: Sheet) -> Iterator[dict[str, Any]]:
    """Yield the effects that are on. Older worlds keep a copy of an item's effect on the actor, which rules."""
    own = _objects(sheet.at("effects"))
    copies = {(str(effect.get("origin")).rpartition(".")[2], _name(effect)): effect for effect in own}
    copied = set()
    passed_on = []
    for item in sheet.items:
        for effect in _objects(item.at("effects")):
            if effect.get("transfer", True) and effect.get("type") != "enchantment":
                copy = copies.get((item.id, _name(effect)), effect)
                copied.add(id(copy))
                passed_on += [] if rules.suppresses(item) else [copy]
    for effect in [effect for effect in own if id(effect) not in copied] + passed_on:
        if not effect.get("disabled") and not dig(effect, "duration.expired"):
            yield effect


def _listed(effect: dict[str, Any]) -> list[dict[str, Any]]:
    return _objects(dig(effect, "system.changes") or effect.get("changes"))


def _changes(rules: EffectRules, effect: dict[str, Any]) -> Iterator[_Change]:
    for change in _listed(effect):
        mode = str(change.get("type") or _MODES.get(int(as_number(change.get("mode", 2)) or 0)))
        priority = as_number(change.get("priority"))
        yield _Change(
            _name(effect),
            rules.rename(tidy(change.get("key"), "")),
            mode,
            change.get("value"),
            _PRIORITIES.get(mode, 0) if priority is None else priority,
            any(
                dig(part, path) not in (None, False, "", "{}", {})
                for part in (effect, change)
                for path in rules.conditions
            ),
        )


def _result(rules: EffectRules, sheet: Sheet, change: _Change) -> object:
    """Return the value after the change, or None if it cannot be worked out."""

    def worked_out(formula: object) -> float | None:
        return evaluate(formula, lambda name: rules.variable(sheet, name))

    if (switch := _SWITCHES.get(str(change.value).lower())) is not None:
        return switch
    delta, stored = worked_out(change.value), sheet.at(change.key)
    if change.mode == "override":
        # Some settings are words, such as a size.
        return change.value if delta is None and _is_word(change.value) and _is_word(stored) else delta
    current = 0 if stored in (None, "") else worked_out(stored)
    if delta is None or current is None or change.mode not in _OPERATIONS:
        return None
    return as_number(_OPERATIONS[change.mode](current, delta))


def _is_word(value: object) -> bool:
    return isinstance(value, str) and value.isalpha()
