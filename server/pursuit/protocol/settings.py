"""A table's settings."""

from pursuit.kit.fields import Schema, flag, labelled, pick, whole
from pursuit.kit.scenery import SCENERIES, SILHOUETTES
from pursuit.language import Language
from pursuit.language.catalogues import CODES, ENGLISH, name_of
from pursuit.protocol import Json
from pursuit.registry import RULESETS

AUTOMATIC = "automatic"
NO_SAMPLE = "none"
SCALES = {"lower": (50, 75, 100, 125), "side": (50, 75, 100, 125), "full": (100,)}
"""The percentages that each layout has room for, smallest first."""

DEFAULT_SETTINGS: Json = {
    "language": ENGLISH,
    "metres": False,
    "typed_dice": False,
    "player_boosts": True,
    "show_odds": False,
    "auto_damage": False,
    "overlay_hidden": False,
    "overlay_layout": "lower",
    "overlay_theme": "horror",
    "overlay_scale": 100,
    "overlay_sample": NO_SAMPLE,
    "overlay_sound": False,
    "overlay_terrain": AUTOMATIC,
    "overlay_silhouette": AUTOMATIC,
}


def language_of(settings: Json) -> Language:
    return Language(settings["language"], settings["metres"])


class SettingsSchema(Schema):
    language = pick({code: name_of(code) for code in CODES}, metadata=labelled("Language"))
    metres = flag(metadata=labelled("Distances in metres"))
    typed_dice = flag(metadata=labelled("Typed dice", "Players may roll a real die and type its face."))
    player_boosts = flag(metadata=labelled("Boosts", "Players may add a bonus or advantage to their own rolls."))
    show_odds = flag(metadata=labelled("Show the odds", "On the players' buttons and on the overlay."))
    auto_damage = flag(metadata=labelled("Automatic damage", "Foundry writes damage to sheets as it happens."))
    overlay_hidden = flag()
    overlay_layout = pick(
        {"lower": "Lower third", "side": "Side column", "full": "Full screen"}, metadata=labelled("Layout")
    )
    overlay_theme = pick({"horror": "Horror", "plain": "Plain"}, metadata=labelled("Theme"))
    overlay_scale = whole(50, 200, metadata=labelled("Scale"))
    overlay_sample = pick(
        {NO_SAMPLE: "None"} | {name: spec.title for name, spec in RULESETS.items()},
        metadata=labelled("Sample chase", "Shown on stream while no real one runs, for placing the overlay."),
    )
    overlay_sound = flag(
        metadata=labelled("Sound", "A heartbeat that follows the danger, and a sting for each banner.")
    )
    overlay_terrain = pick(
        {AUTOMATIC: "Follow the chase"} | SCENERIES,
        metadata=labelled("Scenery", "Players see it too."),
    )
    overlay_silhouette = pick(
        {AUTOMATIC: "Follow the chase"} | SILHOUETTES,
        metadata=labelled("Silhouette", "For a pursuer with no portrait."),
    )
