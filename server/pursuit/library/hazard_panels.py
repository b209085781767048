"""The referee's panels for hazard tables: choosing one, bringing one, and looking it over before it is kept."""

from collections.abc import Sequence

from pursuit.engine.errors import quoted
from pursuit.kit.hazards import HazardTableSchema, load_hazards, with_open_ground
from pursuit.kit.shapes import Button, Input, Json
from pursuit.kit.words import call, count, with_form
from pursuit.library.hazard_files.rows import some
from pursuit.library.hazard_tables import as_a_deck, lines
from pursuit.protocol import replies
from pursuit.protocol.library_requests import FORMATS
from pursuit.views.forms import choices, inputs
from pursuit.views.panels import panel

_ENTRY: list[Input] = [
    {"path": ["name"], "kind": "text", "label": "Hazard"},
    {"path": ["text"], "kind": "lines", "label": "Read out"},
    {"path": ["weight"], "kind": "number", "label": "Weight", "blank": "1", "hint": "Faces that bring it up."},
    {"path": ["dc"], "kind": "number", "label": "Check", "hint": "A d20 at or over this avoids the price."},
    {"path": ["paces"], "kind": "number", "label": "Paces", "hint": "Negative to lose, positive to gain."},
    {"path": ["feet"], "kind": "number", "label": "Feet", "hint": "For a chase in feet. If blank, 10 for each pace."},
    {"path": ["stamina"], "kind": "number", "label": "Stamina", "hint": "Negative to lose, positive to gain."},
    {"path": ["damage"], "kind": "number", "label": "Damage", "hint": "A number, or dice such as 1d6."},
    {"path": ["clear"], "kind": "toggle", "label": "Open ground", "hint": "Nothing can go wrong, even in a gauntlet."},
    {"path": ["skills"], "kind": "words", "label": "Skills", "hint": "The best is added: athletics, dexterity save."},
]
ENTRIES: Input = {"path": ["entries"], "kind": "hazards", "label": "Hazards", "inputs": _ENTRY}
(SCENERY,) = inputs(HazardTableSchema(), ["scenery"])


def choosing_panel(names: Sequence[str]) -> replies.Panel:
    hint = "A spreadsheet, a text or Markdown file, or a RollTable's Export Data."
    file: Input = {"path": ["file"], "kind": "file", "label": "File", "hint": hint}
    add = with_form(call("Add a hazard table from a file", "hazards-read"), [file], "Preview")
    tables = [call(each["label"], "hazards-show", name=each["value"]) for each in choices(names)]
    buttons = [*tables, _paste("Paste a table", ""), add]
    return panel("Hazard tables", buttons, "Open one to read it or make it your own, or bring another.")


def preview_panel(table: Json, notes: Sequence[str], pasted: str | None) -> replies.Panel:
    """What was understood, in boxes that the referee can correct."""
    loaded = load_hazards(table)
    again = [] if pasted is None else [_paste("Change what was pasted", pasted)]
    heard = "Players will hear each hazard's name and the words under it, exactly as they stand here."
    told = [f"Read {count(len(loaded.entries), 'hazard')}. Correct any box, then keep the table.", heard, *notes]
    if clear := [quoted(name) for name in dict.fromkeys(each.name for each in loaded.entries if each.clear)]:
        told.append(f"Open ground, where nothing can go wrong: {some(clear)}.")
    return panel(
        "Check this table", [*again, _editor("Keep this table", table, replace=False)], *told, as_a_deck(loaded)
    )


def table_panel(table: Json, *, own: bool) -> replies.Panel:
    name = table["name"]
    buttons = [call(f"Download as {each.upper()}", "hazards-export", name=name, format=each) for each in FORMATS]
    label, edited = ("Edit this table", table) if own else ("Edit a copy", table | {"name": f"My {name}"})
    buttons.append({**_editor(label, edited, replace=own), "submit": "Keep"})
    if own:
        buttons.append(with_form(call("Delete this table", "hazards-remove", name=name), [], "Delete"))
    loaded = load_hazards(table)
    return panel(name[:1].upper() + name[1:], buttons, *lines(loaded), as_a_deck(loaded))


def _paste(label: str, text: str) -> Button:
    hint = "From a blog, a PDF, your notes or a spreadsheet, with the line that names its dice."
    example = (
        "d6 Cellar\n1. Barrel. DC 12 Dexterity or take 1d6 damage.\n2-3. Low beam. Lose 1 pace.\n4-6. Nothing happens"
    )
    box: Input = {"path": ["text"], "kind": "lines", "label": "Table", "hint": hint, "blank": example, "value": text}
    return with_form(call(label, "hazards-read"), [box], "Preview")


def _editor(label: str, table: Json, *, replace: bool) -> Button:
    boxes: list[Input] = [
        ENTRIES,
        {"path": ["name"], "kind": "text", "label": "Name of the table"},
        SCENERY,
        {"path": ["replace"], "kind": "toggle", "label": "Replace a table of that name"},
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
