"""The overlay's settings: as it is told them, and as the console's Stream tab offers them."""

from pursuit.kit.shapes import Json
from pursuit.kit.words import call
from pursuit.language import tr, tr_as, tr_later
from pursuit.language.formats import percentage
from pursuit.protocol.replies import Panel
from pursuit.protocol.settings import NO_SAMPLE, SCALES, SettingsSchema
from pursuit.protocol.view import OnAir, Overlay
from pursuit.views.forms import inputs
from pursuit.views.panels import panel

_NOTICES = tr_later(
    {
        "hidden": "Off air: the overlay is hidden.",
        "chase": "On air: the chase.",
        "ending": "On air: the chase's ending.",
        "sample": "On air: a sample chase.",
        "nothing": "The overlay is blank between chases.",
    }
)
_FIELDS = [f"overlay_{name}" for name in ("layout", "scale", "theme", "terrain", "silhouette", "sound", "sample")]


def overlay_view(settings: Json, *, live: bool, ending: bool = False) -> Overlay:
    """`live` says whether a chase is running, and `ending` whether an overlay still shows one that is over."""
    on_air = _on_air(settings, live=live, ending=ending)
    return {
        "hidden": settings["overlay_hidden"],
        "layout": settings["overlay_layout"],
        "theme": settings["overlay_theme"],
        "scale": _scale(settings),
        "sample": settings["overlay_sample"],
        "metres": settings["metres"],
        "sound": settings["overlay_sound"],
        "terrain": settings["overlay_terrain"],
        "silhouette": settings["overlay_silhouette"],
        "on_air": on_air,
        "notice": tr(_NOTICES[on_air]),
    }


def stream_panel(settings: Json) -> Panel:
    """Scale is offered only in the sizes that the layout has room for, and not at all if there is only one."""
    scale, fields = _scale(settings), inputs(SettingsSchema(), _FIELDS, settings)
    sizes, index = sorted({scale, *SCALES[settings["overlay_layout"]]}), _FIELDS.index("overlay_scale")
    if len(sizes) > 1:
        fields[index] |= {
            "kind": "choice",
            "value": scale,
            "choices": [{"value": n, "label": percentage(n / 100)} for n in sizes],
        }
    else:
        del fields[index]
    return panel(tr("Stream"), [call(tr_as("button", "Save"), "settings") | {"inputs": fields}])


def _on_air(settings: Json, *, live: bool, ending: bool) -> OnAir:
    if settings["overlay_hidden"]:
        return "hidden"
    if live:
        return "chase"
    if ending:
        return "ending"
    return "nothing" if settings["overlay_sample"] == NO_SAMPLE else "sample"


def _scale(settings: Json) -> int:
    """The scale that takes effect: the one chosen, kept within what the layout has room for."""
    offered = SCALES[settings["overlay_layout"]]
    return max(offered[0], min(int(settings["overlay_scale"]), offered[-1]))
