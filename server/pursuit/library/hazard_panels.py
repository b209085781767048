"""The referee's panels for hazard tables: choosing one, bringing one, and looking it over before it is kept."""

from collections.abc import Mapping, Sequence
from typing import cast

from pursuit.engine.errors import quoted
from pursuit.kit.hazards import HazardTableSchema, load_hazards, with_open_ground
from pursuit.kit.shapes import Button, Input, Json
from pursuit.kit.words import call, capitalised, with_form
from pursuit.language import tr, tr_as, tr_n
from pursuit.library.hazard_files.rows import some
from pursuit.library.hazard_tables import as_a_deck, lines
from pursuit.protocol import replies
from pursuit.protocol.library_requests import FORMATS
from pursuit.views.forms import inputs, named_skills
from pursuit.views.panels import panel


def entries_input() -> Input:
    change = tr("Negative to lose, positive to gain.")
    boxes = [
        _box("name", "text", tr("Hazard")),
        _box("text", "lines", tr("Read out")),
        _box("weight", "number", tr("Weight"), blank="1", hint=tr("Faces that bring it up.")),
        _box("dc", "number", tr("Check"), hint=tr("A d20 at or over this avoids the price.")),
        _box("paces", "number", tr("Paces"), hint=change),
        _box("feet", "number", tr("Feet"), hint=tr("For a chase in feet. If blank, 10 for each pace.")),
        _box("stamina", "number", tr("Stamina"), hint=change),
        _box("damage", "number", tr("Damage"), hint=tr("A number, or dice such as 1d6.")),
        _box("clear", "toggle", tr("Open ground"), hint=tr("Nothing can go wrong, even in a gauntlet.")),
        _box(
            "skills", "words", tr("Skills"), hint=tr("The best is added: athletics, dexterity save."), **named_skills()
        ),
    ]
    return _box("entries", "hazards", tr("Hazards"), inputs=boxes)


def scenery_input() -> Input:
    return inputs(HazardTableSchema(), ["scenery"])[0]


def _box(name: str, kind: str, label: str, **more: object) -> Input:
    return cast(Input, {"path": [name], "kind": kind, "label": label, **more})


def choosing_panel(labels: Mapping[str, str]) -> replies.Panel:
    hint = tr("A spreadsheet, a text or Markdown file, or a RollTable's Export Data.")
    file = _box("file", "file", tr("File"), hint=hint)
    add = with_form(call(tr("Add a hazard table from a file"), "hazards-read"), [file], tr_as("button", "Preview"))
    tables = [call(capitalised(label), "hazards-show", name=name) for name, label in labels.items()]
    buttons = [*tables, _paste(tr("Paste a table"), ""), add]
    return panel(tr("Hazard tables"), buttons, tr("Open one to read it or make it your own, or bring another."))


def preview_panel(table: Json, notes: Sequence[str], pasted: str | None) -> replies.Panel:
    """What was understood, in boxes that the referee can correct."""
    loaded = load_hazards(table)
    again = [] if pasted is None else [_paste(tr("Change what was pasted"), pasted)]
    heard = tr("Players will hear each hazard's name and the words under it, exactly as they stand here.")
    read = tr_n("Read {n} hazard.", "Read {n} hazards.", len(loaded.entries))
    told = [" ".join([read, tr("Correct any box, then keep the table.")]), heard, *notes]
    if clear := [quoted(name) for name in dict.fromkeys(each.name for each in loaded.entries if each.clear)]:
        told.append(tr("Open ground, where nothing can go wrong: {names}.", names=some(clear)))
    return panel(
        tr("Check this table"), [*again, _editor(tr("Keep this table"), table, replace=False)], *told, as_a_deck(loaded)
    )


def table_panel(table: Json, *, own: bool) -> replies.Panel:
    name = table["name"]
    buttons = [
        call(tr("Download as {format}", format=each.upper()), "hazards-export", name=name, format=each)
        for each in FORMATS
    ]
    label, edited = (
        (tr("Edit this table"), table) if own else (tr("Edit a copy"), table | {"name": tr("My {name}", name=name)})
    )
    buttons.append({**_editor(label, edited, replace=own), "submit": tr_as("button", "Keep")})
    if own:
        buttons.append(
            with_form(call(tr("Delete this table"), "hazards-remove", name=name), [], tr_as("button", "Delete"))
        )
    loaded = load_hazards(table)
    return panel(capitalised(name), buttons, *lines(loaded), as_a_deck(loaded))


def _paste(label: str, text: str) -> Button:
    hint = tr("From a blog, a PDF, your notes or a spreadsheet, with the line that names its dice.")
    example = tr(
        "d6 Cellar\n1. Barrel. DC 12 Dexterity or take 1d6 damage.\n2-3. Low beam. Lose 1 pace.\n4-6. Nothing happens"
    )
    box = _box("text", "lines", tr_as("hazards", "Table"), hint=hint, blank=example, value=text)
    return with_form(call(label, "hazards-read"), [box], tr_as("button", "Preview"))


def _editor(label: str, table: Json, *, replace: bool) -> Button:
    boxes: list[Input] = [
        entries_input(),
        _box("name", "text", tr_as("hazards", "Name of the table")),
        scenery_input(),
        _box("replace", "toggle", tr("Replace a table of that name")),
    ]
    save = call(
        label,
        "hazards-save",
        name=table["name"],
        entries=with_open_ground(table)["entries"],
        scenery=table.get("scenery"),
        replace=replace,
    )
    return {**save, "inputs": boxes}
