"""The referee's panels for what lasts from week to week: settings, hazard tables and past chases."""

from collections.abc import Iterable, Mapping, Sequence

from pursuit.protocol import Json
from pursuit.protocol.forms import choices, inputs
from pursuit.protocol.hazard_files import FORMATS
from pursuit.protocol.settings import SettingsSchema
from pursuit.rules.scene import Scene
from pursuit.views.cards import outcome
from pursuit.views.panels import panel
from pursuit.views.recap import title_of
from pursuit.views.words import call

_SWITCHES = {
    "typed_dice": ("Let players type real dice", "Stop typed dice"),
    "show_odds": ("Show players the odds", "Stop showing the odds"),
    "auto_damage": ("Write damage to Foundry sheets at once", "Ask before writing damage to sheets"),
}


def table_panel(table: str, settings: Json, shelved: Mapping[str, Sequence[str]]) -> Json:
    """`shelved` has the names of the table's own things, by the noun for their kind."""
    buttons = [
        call(labels[settings[name]], "settings") | {"body": {name: not settings[name]}}
        for name, labels in _SWITCHES.items()
    ]
    title = {"path": ["name"], "kind": "text", "label": "Name", "value": table}
    buttons.append(call("Rename this table", "rename", name=table) | {"inputs": [title], "submit": "Rename"})
    for noun, names in shelved.items():
        if names:
            which = {"path": ["name"], "kind": "choice", "label": noun.capitalize(), "choices": choices(names)}
            delete = call(f"Delete a {noun}", f"{noun}-remove", name=names[0])
            buttons.append(delete | {"inputs": [which], "submit": "Delete"})
    return panel("Table", buttons)


def hazards_panel(names: Sequence[str]) -> Json:
    upload = [
        {"path": ["file"], "kind": "file", "label": "File", "hint": "CSV, JSON, or a RollTable's Export Data."},
        {"path": ["name"], "kind": "text", "label": "Name", "blank": "as in the file"},
        {"path": ["replace"], "kind": "toggle", "label": "Replace a table of that name"},
    ]
    add = call("Add a hazard table", "hazards-add") | {"inputs": upload, "submit": "Add"}
    tables = [call(each["label"], "hazards-show", name=each["value"]) for each in choices(names)]
    return panel("Hazard tables", [*tables, add], "Open one to read it, or to download it and make it your own.")


def hazard_panel(name: str, lines: Sequence[str], *, own: bool) -> Json:
    buttons = [call(f"Download as {each.upper()}", "hazards-export", name=name, format=each) for each in FORMATS]
    if own:
        buttons.append(call("Delete this table", "hazards-remove", name=name) | {"inputs": [], "submit": "Delete"})
    return panel(name[:1].upper() + name[1:], buttons, *lines)


def stream_panel(settings: Json) -> Json:
    names = [f"overlay_{name}" for name in ("layout", "theme", "scale", "sample")]
    return panel("Stream", [call("Save", "settings") | {"inputs": inputs(SettingsSchema(), names, settings)}])


def recaps_panel(scenes: Iterable[Scene]) -> Json:
    buttons = [
        call(title_of(scene), "recap", note=outcome(scene.chase.runners) if scene.over else "Running", chase=scene.id)
        for scene in scenes
    ]
    return panel("Recaps", buttons, "Newest first." if buttons else "No chase has been played at this table yet.")
