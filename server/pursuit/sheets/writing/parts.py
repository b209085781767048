"""Exactly which things on a sheet a chase's item stands for."""

import math

from pursuit.engine.chase import Part
from pursuit.kit.sheets import Burden, GameReader, Sheet, SheetItem, as_number
from pursuit.language import tr_as, tr_later

# The units that the built-in readers' paths end in.
tr_later(("pp", "gp", "ep", "sp", "cp", "coins", "copper", "silver", "gold", "pellucidium"), "after a number")


def parts_of(burden: Burden, game: GameReader, sheet: Sheet) -> list[Part]:
    """Return the items and amounts that a burden consists of now."""
    ids = set(burden.item_ids)
    items = [Part(item.id, item.name, quantity_of(item, game)) for item in sheet.items if item.id in ids]
    amounts = [purse_part(game, path, int(sheet.amount(path))) for path in burden.purse]
    return items + [amount for amount in amounts if amount.quantity]


def quantity_of(item: SheetItem, game: GameReader) -> int:
    """Return the stored count of a stack, or 1 for an item that has none."""
    count = as_number(item.stored(game.quantity)) if game.quantity else None
    return 1 if count is None else max(0, math.ceil(count))


def purse_part(game: GameReader, path: str, amount: int) -> Part:
    return Part(path, tr_as("after a number", unit_of(game, path)), amount, purse=True)


def unit_of(game: GameReader, path: str) -> str:
    """Return the English for an amount in the purse."""
    return game.units.get(path) or path.removesuffix(".value").rpartition(".")[2]
