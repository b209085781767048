"""What the referee is told of character sheets."""

from pursuit import sheets
from pursuit.protocol import Json
from pursuit.rules.scene import Loss
from pursuit.sheets.games import GAMES
from pursuit.views.words import call, count, listed


def sources(reading: sheets.Reading) -> Json:
    return {name: {"text": text, "assumed": name in reading.assumed} for name, text in reading.sources.items()}


def owing(name: str, loss: Loss, done: sheets.Applied) -> str:
    damage, dropped = loss.damage - done.damage, {item.id for item in loss.items}
    leaving = [item.name for item in loss.items if item.id not in done.items]
    debts = [
        f"takes {damage} damage" if damage > 0 else f"gets back {-damage} hp" if damage else "",
        f"leaves {listed(leaving)}" if leaving else "",
        f"gets back {count(len(done.items - dropped), 'item')}" if done.items - dropped else "",
    ]
    return f"{name} {'; '.join(filter(None, debts)) or 'has a change that was cut short'}."


def mapping_button(system: str, sheet: Json, mapping: Json) -> Json:
    """The form for a game that has no reader. Each choice shows its value on a sheet that the referee knows."""
    numbers = sheets.numbers_in(sheet)
    paths = dict.fromkeys([*numbers, *(mapping[name] for name in sheets.MAPPABLE if mapping.get(name))])
    choices = [{"value": None, "label": "Not on the sheet"}] + [
        {"value": path, "label": path.removeprefix("system.") + (f" = {numbers[path]:g}" if path in numbers else "")}
        for path in paths
    ]
    inputs: list[Json] = [
        {"path": ["paths", name], "kind": "choice", "label": sheets.LABELS[name], "choices": choices, "value": None}
        for name in sheets.MAPPABLE
    ]
    human = {
        "kind": "number",
        "label": "An ordinary human's speed",
        "hint": "In this game's own units.",
        "blank": "120",
    }
    inputs.insert(1, {"path": ["paths", "human"], **human})
    form = {"inputs": inputs, "submit": "Save, and read the sheets again"}
    return call("Show Pursuit where this game keeps its numbers", "mapping-save", system=system, paths=mapping) | form


def import_button() -> Json:
    systems = [{"value": None, "label": "As the file says"}, *({"value": each, "label": each} for each in GAMES)]
    sides = [{"value": "runners", "label": "A runner"}, {"value": "pursuers", "label": "A pursuer"}]
    inputs = [
        {"path": ["file"], "kind": "file", "label": "File", "hint": "An actor's Export Data."},
        {"path": ["side"], "kind": "choice", "label": "Side", "choices": sides},
        {"path": ["system"], "kind": "choice", "label": "Game system", "choices": systems, "value": None},
    ]
    return call("Add someone from a Foundry export", "sheet-read") | {"inputs": inputs, "submit": "Add"}
