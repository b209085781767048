"""Gear: what a runner carries, and dropping it."""

from collections.abc import Sequence

from pursuit.engine.carrying import Carrier, CarryingChase
from pursuit.engine.chase import MAX_ITEMS, Item
from pursuit.engine.items import suggested_drop
from pursuit.kit.fields import Schema, many, text
from pursuit.kit.shapes import Button, Choice, Input, Json
from pursuit.kit.spec import Action
from pursuit.kit.words import button, listed, with_form
from pursuit.language import tr, tr_later, tr_n

__all__ = [
    "GEAR_ACTIONS",
    "Carrier",
    "CarryingChase",
    "drop_picker",
    "item_facts",
    "item_names",
    "suggested_drop",
]


class ItemsSchema(Schema):
    items = many(text(), 2 * MAX_ITEMS, least=1, required=True, too_few=tr_later("Tick something to drop."))


class TargetSchema(Schema):
    target = text(required=True)


GEAR_ACTIONS = {"drop": Action(arguments=ItemsSchema, pays=True), "drag": Action(arguments=TargetSchema)}


def drop_picker(label: str, items: Sequence[Item], total: str, need: int = 0) -> Button:
    """A button that opens a form for choosing what to `drop`. `total` labels their slots, which should reach `need`."""
    choices: list[Choice] = [{"value": item.id, "label": item.name, "weight": item.slots} for item in items]
    box: Input = {"path": ["items"], "kind": "many", "label": total, "choices": choices}
    return with_form(button(label, "drop"), [{**box, "need": need} if need else box], tr("Drop these"))


def item_facts(item: Item) -> Json:
    """An item as programs read it."""
    return {"id": item.id, "name": item.name, "slots": item.slots}


def item_names(items: Sequence[Item], most: int = 4) -> str:
    """List up to `most` items, and count the rest."""
    if len(items) <= most:
        return listed([item.name for item in items])
    rest = tr_n("{n} more thing", "{n} more things", len(items) - most + 1)
    return listed([*(item.name for item in items[: most - 1]), rest])
