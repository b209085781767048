"""The forms for adding someone from an export, and for mapping a system that has no reader."""

from pursuit.kit.shapes import Button, Choice, Input, Json
from pursuit.kit.words import call, with_form
from pursuit.sheets.mapped import MAPPABLE, SCALES, mapped_paths
from pursuit.sheets.numbers import numbers_in, ticks_in
from pursuit.sheets.readers import READERS


def mapping_button(system: str, sheet: Json, mapping: Json) -> Button:
    """Return the form for a game that has no reader. Each choice shows its value on a sheet that the referee knows."""
    numbers = numbers_in(sheet)
    counts, either = (_choices(values, mapping) for values in (numbers, numbers | ticks_in(sheet)))
    speed, *others = (
        Input(
            path=["paths", name],
            kind="choice",
            label=label,
            choices=either if name == "rerolls" else counts,
            value=None,
        )
        for name, label in MAPPABLE.items()
    )
    human = Input(
        path=["paths", "human"],
        kind="number",
        label="An ordinary human's speed",
        hint="In this game's own units.",
        blank="120",
    )
    scales = [Choice(value=name, label=scale.label) for name, scale in SCALES.items()]
    scale = Input(path=["paths", "scale"], kind="choice", label="Abilities are", choices=scales, value="score")
    opener = call("Show Pursuit where this game keeps its numbers", "mapping-save", system=system, paths=mapping)
    return with_form(opener, [speed, human, scale, *others], "Save, and read the sheets again")


def _choices(values: dict[str, float], mapping: Json) -> list[Choice]:
    return [Choice(value=None, label="Not on the sheet")] + [
        Choice(value=path, label=path.removeprefix("system.") + (f" = {values[path]:g}" if path in values else ""))
        for path in dict.fromkeys([*values, *mapped_paths(mapping).values()])
    ]


def import_button() -> Button:
    """Return the form that reads an actor's Export Data."""
    systems = [Choice(value=None, label="As the file says")]
    systems += [Choice(value=system, label=reader.title or system) for system, reader in READERS.items()]
    sides: list[Choice] = [{"value": "runners", "label": "A runner"}, {"value": "pursuers", "label": "A pursuer"}]
    inputs: list[Input] = [
        {"path": ["file"], "kind": "file", "label": "File", "hint": "An actor's Export Data."},
        {"path": ["side"], "kind": "choice", "label": "Side", "choices": sides},
        {"path": ["system"], "kind": "choice", "label": "Game system", "choices": systems, "value": None},
    ]
    return with_form(call("Add someone from a Foundry export", "sheet-read"), inputs, "Add")
