"""Rule elements, which this system has in place of Active Effects. Only an export's are sent."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pursuit.kit import tr
from pursuit.kit.sheets import Sheet, SheetItem, dig, entries_of, evaluate

PHYSICAL = ("weapon", "shield", "armor", "ammo", "consumable", "equipment", "treasure", "backpack", "book")

_MAX_RULES = 1000
_MAX_DEPTH = 8
_MAX_CHARACTERS = 200
_CHOICE = re.compile(r"\{item\|flags\.\w+\.rulesSelections\.(\w+)\}")
_OPTION_PREFIXES = {"condition": ("self:condition",), "effect": ("self:effect",), "feat": ("feat", "feature")}
_CONNECTIVES: dict[str, Callable[[Iterable[bool]], bool]] = {
    "and": all,
    "or": any,
    "nand": lambda truths: not all(truths),
    "nor": lambda truths: not any(truths),
    "not": lambda truths: not any(truths),
}


@dataclass(frozen=True)
class Rule:
    item: SheetItem
    data: dict[str, Any]
    targets: tuple[str, ...]
    """Its selectors or its path, with the player's choices filled in."""


class Rules:
    """An actor's custom modifiers and the rules of its items in use, and a record of those that are not counted."""

    def __init__(self, sheet: Sheet, level: float) -> None:
        self.armour = next((item for item in sheet.having("armor") if is_equipped(item)), None)
        self.options = _options(sheet, self.armour)
        self._level = level
        rules = list(islice(_rules(sheet), _MAX_RULES + 1))
        self._rules, self._too_many = rules[:_MAX_RULES], len(rules) > _MAX_RULES
        self._uncounted: dict[str, None] = {}
        self._values: dict[int, float | None] = {}

    def values(self, key: str, targets: Collection[str]) -> Iterator[tuple[Rule, float]]:
        """Yield each rule of this kind that applies to one of the targets, with its value."""
        for rule in self.find(key, targets):
            if id(rule) not in self._values:
                holds = _holds({"and": rule.data.get("predicate")}, self.options, _MAX_DEPTH)
                self._values[id(rule)] = self._value(rule) if holds else None
            if (value := self._values[id(rule)]) is None:
                self.skip(rule)
            else:
                yield rule, value

    def find(self, key: str, targets: Collection[str] | None = None) -> list[Rule]:
        """Return the rules of this kind, whether or not they hold, for one of the targets if any are given."""
        rules = [rule for rule in self._rules if rule.data.get("key") == key]
        return rules if targets is None else [rule for rule in rules if any(one in targets for one in rule.targets)]

    def adjusted(self, path: str, value: float) -> float:
        """Return a value after the rules that change it by its path."""
        for rule, by in self.values("ActiveEffectLike", [f"system.{path}"]):
            results = {
                "add": value + by,
                "subtract": value - by,
                "upgrade": max(value, by),
                "downgrade": min(value, by),
                "override": by,
            }
            if str(rule.data.get("mode")) not in results:
                self.skip(rule)
            value = results.get(str(rule.data.get("mode")), value)
        return value

    def modifier(self, selectors: Collection[str], *given: tuple[str, float]) -> float:
        """Return the sum of the modifiers, with any that are `given` as a type and a value.

        Of each type, only the best bonus and the worst penalty count.
        """
        found = [(str(rule.data.get("type", "untyped")), by) for rule, by in self.values("FlatModifier", selectors)]
        for rule in self.find("AdjustModifier", selectors):
            self.skip(rule)
        typed: dict[tuple[str, bool], float] = {}
        for number, (kind, value) in enumerate([*found, *given]):
            stack = (str(number) if kind == "untyped" else kind, value < 0)
            typed[stack] = max(value, typed.get(stack, 0), key=abs)
        return sum(typed.values())

    def skip(self, rule: Rule) -> None:
        self._uncounted[rule.item.name] = None

    def notes(self) -> list[str]:
        """Return sentences on the rules that have been asked for and not counted."""
        notes = (
            [tr("Only the first {most:,} rules on its items are counted.", most=_MAX_RULES)] if self._too_many else []
        )
        if self._uncounted:
            notes.append(
                tr("These hold only sometimes, or could not be counted: {names}.", names=", ".join(self._uncounted))
            )
        return notes

    def _value(self, rule: Rule) -> float | None:
        level, item = self._level, rule.item
        variables = {
            "actor.level": level,
            "actor.system.details.level.value": level,
            "item.level": item.number("level.value"),
            "item.badge.value": item.number("badge.value", "value.value"),
            "item.value": item.number("value.value"),
        }
        value = rule.data.get("value")
        if isinstance(value, dict) and value.get("field") in (None, "", "actor|level"):
            value = next((dig(step, "value") for step in entries_of(value.get("brackets")) if _spans(step, level)), 0)
        return evaluate(value, variables.get)


def is_equipped(item: SheetItem) -> bool:
    """Return whether a physical item is held or worn in the way that it is meant to be."""
    carry, usage = item.word("equipped.carryType"), item.word("usage.value")
    if item.word("containerId") or carry in ("dropped", "stowed"):
        return False
    if item.type == "armor" or (usage.startswith("worn") and usage != "worn"):
        return carry == "worn" and bool(item.get("equipped.inSlot"))
    return carry == "held" if usage.startswith("held") or item.type in ("weapon", "shield") else True


def _in_use(item: SheetItem) -> bool:
    if item.type not in PHYSICAL:
        return not item.get("expired")
    return is_equipped(item) and ("invested" not in item.entries("traits.value") or bool(item.get("equipped.invested")))


def _rules(sheet: Sheet) -> Iterator[Rule]:
    custom = sheet.get("customModifiers")
    for selector, modifiers in custom.items() if isinstance(custom, dict) else ():
        for modifier in entries_of(modifiers):
            if isinstance(modifier, dict) and not modifier.get("ignored"):
                owner = SheetItem("modifier", {}, selector, str(modifier.get("label"))[:_MAX_CHARACTERS])
                yield Rule(owner, modifier | {"key": "FlatModifier", "value": modifier.get("modifier")}, (selector,))
    for item in filter(_in_use, sheet.items):
        rules = [rule for rule in item.entries("rules") if isinstance(rule, dict) and not rule.get("ignored")]
        choices = {str(rule.get("flag")): str(rule["selection"]) for rule in rules if "selection" in rule}
        for rule in rules:
            named = rule.get("selector") or rule.get("selectors") or rule.get("path")
            targets = [target for target in entries_of(named)[:20] or [named] if isinstance(target, str)]
            yield Rule(item, rule, tuple(_chosen(target, choices) for target in targets))


def _chosen(target: str, choices: dict[str, str]) -> str:
    return _CHOICE.sub(lambda match: choices.get(match[1], "")[:_MAX_CHARACTERS], target[:_MAX_CHARACTERS])


def _options(sheet: Sheet, armour: SheetItem | None) -> set[str]:
    """Return the facts that predicates most often ask about. Any other is taken to be false."""
    options = {
        f"{prefix}:{item.word('slug').removeprefix('effect-')}"
        for item in sheet.items
        for prefix in _OPTION_PREFIXES.get(item.type, (item.type,))
    }
    return options | ({"armor:equipped", f"armor:category:{armour.word('category')}"} if armour else set())


def _holds(statement: object, options: set[str], depth: int) -> bool:
    if not isinstance(statement, dict) or not depth:
        return isinstance(statement, str) and statement in options
    return all(
        connective in _CONNECTIVES
        and _CONNECTIVES[connective](_holds(part, options, depth - 1) for part in _operands(operands))
        for connective, operands in statement.items()
    )


def _operands(operands: object) -> list[object]:
    return operands if isinstance(operands, list) else [operands] if operands else []


def _spans(bracket: object, level: float) -> bool:
    return (evaluate(dig(bracket, "start")) or 0) <= level <= (evaluate(dig(bracket, "end")) or level)
