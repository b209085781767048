"""The referee's panels for what lasts from week to week: settings and past chases."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from pursuit.engine.records import ChaseRecord
from pursuit.kit.shapes import Input, Json
from pursuit.kit.words import call, with_form
from pursuit.language import tr, tr_as, tr_later
from pursuit.language.catalogues import CODES, name_of
from pursuit.protocol import replies
from pursuit.protocol.settings import SettingsSchema
from pursuit.views.forms import choices, inputs
from pursuit.views.narration import presenter_of
from pursuit.views.panels import panel
from pursuit.views.recap import dateline

_SWITCHES = tr_later(
    {
        "typed_dice": ("Let players type real dice", "Stop typed dice"),
        "player_boosts": ("Let players boost their rolls", "Stop players' boosts"),
        "show_odds": ("Show players the odds", "Stop showing the odds"),
        "auto_damage": ("Write damage and rerolls to Foundry sheets at once", "Ask before writing to sheets"),
    }
)
_SHELVES = tr_later(
    {"preset": ("Preset", "Delete a preset"), "party": ("Party", "Delete a party"), "deck": ("Deck", "Delete a deck")}
)


def table_panel(table: str, settings: Json, shelved: Mapping[str, Sequence[str]]) -> replies.Panel:
    """`shelved` has the names of the table's own things, by the noun for their kind."""
    buttons = [
        call(tr(labels[settings[name]]), "settings") | {"body": {name: not settings[name]}}
        for name, labels in _SWITCHES.items()
    ]
    spoken = inputs(SettingsSchema(), ["language", "metres"], settings)
    # Whoever has lost their way in a strange language looks for their own.
    label = " ".join([tr("Language and distances"), f"({' · '.join(map(name_of, CODES))})"])
    buttons.append(with_form(call(label, "settings"), spoken, tr_as("button", "Save")))
    title: Input = {"path": ["name"], "kind": "text", "label": tr("Name"), "value": table}
    buttons.append(with_form(call(tr("Rename this table"), "rename", name=table), [title], tr("Rename")))
    for noun, names in shelved.items():
        if names:
            label, deleting = map(tr, _SHELVES[noun])
            which: Input = {"path": ["name"], "kind": "choice", "label": label, "choices": choices(names)}
            delete = call(deleting, f"{noun}-remove", name=names[0])
            buttons.append(with_form(delete, [which], tr("Delete")))
    return panel(tr("Table"), buttons)


def recaps_panel(chases: Iterable[tuple[ChaseRecord, str, datetime]]) -> replies.Panel:
    """Offer the recap of each chase, given with its preset's name and the time at which it started."""
    buttons = []
    for record, name, started in chases:
        presenter = presenter_of(record)
        note = " ".join([dateline(record, started), presenter.outcome() if record.over else tr("It is running.")])
        buttons.append(call(name or presenter.headline(), "recap", note=note, chase=record.id))
    return panel(
        tr("Recaps"), buttons, tr("Newest first.") if buttons else tr("No chase has been played at this table yet.")
    )
