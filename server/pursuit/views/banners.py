"""The banners of the events that several rulesets share."""

from pursuit.kit.banners import Look, banner
from pursuit.kit.shapes import EventData
from pursuit.language import tr, tr_as, tr_later

_LOOKS = {
    "caught": Look.DOOM,
    "down": Look.DOOM,
    "grab": Look.GRAB,
    "found": Look.GRAB,
    "escaped": Look.DAWN,
    "clever": Look.STUNT,
    "freed": Look.SLIP,
    "began": Look.RUN,
    "hide": Look.HUSH,
}
_TITLES = tr_later(
    {
        "caught": "Caught",
        "down": "Down",
        "grab": "Grabbed",
        "found": "Found",
        "escaped": "Escaped",
        "clever": "A clever way out",
        "freed": "Torn free",
        "began": "Run",
        "hide": "Hiding",
    },
    "banner",
)


def with_banner(event: EventData) -> EventData:
    """Give a public event the usual banner of its type, unless its ruleset has given it one."""
    kind = event["type"]
    if kind not in _LOOKS or event.get("secret"):
        return event
    if (kind, event.get("tone")) == ("grab", "good"):
        return {"banner": banner(Look.SLIP, tr("Slipped away"), tr("The grab misses")), **event}
    return {"banner": banner(_LOOKS[kind], tr_as("banner", _TITLES[kind])), **event}
