"""A table's settings."""

from pursuit.protocol import Json
from pursuit.protocol.fields import Schema, flag, labelled, pick, whole
from pursuit.protocol.rulesets import RULESETS

DEFAULT_SETTINGS: Json = {
    "typed_dice": False,
    "show_odds": False,
    "auto_damage": False,
    "overlay_hidden": False,
    "overlay_layout": "lower",
    "overlay_theme": "horror",
    "overlay_scale": 100,
    "overlay_sample": "none",
}


class SettingsSchema(Schema):
    typed_dice = flag(metadata=labelled("Typed dice", "Players may roll a real die and type its face."))
    show_odds = flag(metadata=labelled("Show the odds", "On the players' buttons and on the overlay."))
    auto_damage = flag(metadata=labelled("Automatic damage", "Foundry writes damage to sheets as it happens."))
    overlay_hidden = flag()
    overlay_layout = pick(
        {"lower": "Lower third", "side": "Side column", "full": "Full screen"}, metadata=labelled("Layout")
    )
    overlay_theme = pick({"horror": "Horror", "plain": "Plain"}, metadata=labelled("Theme"))
    overlay_scale = whole(50, 200, metadata=labelled("Scale", "In percent."))
    overlay_sample = pick(
        {"none": "None"} | {name: offer.title for name, offer in RULESETS.items()},
        metadata=labelled("Sample chase", "Shown on stream while no real one runs, for placing the overlay."),
    )
