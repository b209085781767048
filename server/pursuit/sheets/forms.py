"""The forms for adding someone from an export, and for mapping a system that has no reader."""

from pursuit.kit.shapes import Button, Choice, Input, Json
from pursuit.kit.words import call, with_form
from pursuit.language import tr, tr_as
from pursuit.sheets.mapped import MAPPABLE, SCALES, label_of, mapped_paths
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
            label=label_of(name),
            choices=either if name == "rerolls" else counts,
            value=None,
        )
        for name in MAPPABLE
    )
    human = Input(
        path=["paths", "human"],
        kind="number",
        label=tr("An ordinary human's speed"),
        hint=tr("In this game's own units."),
        blank="120",
    )
    scales = [Choice(value=name, label=tr(scale.label)) for name, scale in SCALES.items()]
    scale = Input(path=["paths", "scale"], kind="choice", label=tr("Abilities are"), choices=scales, value="score")
    opener = call(tr("Show Pursuit where this game keeps its numbers"), "mapping-save", system=system, paths=mapping)
    return with_form(opener, [speed, human, scale, *others], tr("Save, and read the sheets again"))


def _choices(values: dict[str, float], mapping: Json) -> list[Choice]:
    return [Choice(value=None, label=tr("Not on the sheet"))] + [
        Choice(value=path, label=path.removeprefix("system.") + (f" = {values[path]:g}" if path in values else ""))
        for path in dict.fromkeys([*values, *mapped_paths(mapping).values()])
    ]


def import_button() -> Button:
    """Return the form that reads an actor's Export Data."""
    systems = [Choice(value=None, label=tr("As the file says"))]
    systems += [Choice(value=system, label=tr(reader.title) or system) for system, reader in READERS.items()]
    sides: list[Choice] = [
        {"value": "runners", "label": tr("A runner")},
        {"value": "pursuers", "label": tr("A pursuer")},
    ]
    inputs: list[Input] = [
        {"path": ["file"], "kind": "file", "label": tr("File"), "hint": tr("An actor's Export Data.")},
        {"path": ["side"], "kind": "choice", "label": tr("Side"), "choices": sides},
        {"path": ["system"], "kind": "choice", "label": tr("Game system"), "choices": systems, "value": None},
    ]
    return with_form(call(tr("Add someone from a Foundry export"), "sheet-read"), inputs, tr_as("button", "Add"))
