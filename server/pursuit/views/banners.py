"""The banners of the events that several rulesets share."""

from pursuit.kit.banners import Look, banner
from pursuit.kit.shapes import EventData

_SLIPPED = banner(Look.SLIP, "Slipped away", "The grab misses")
_BY_TYPE = {
    "caught": banner(Look.DOOM, "Caught"),
    "down": banner(Look.DOOM, "Down"),
    "grab": banner(Look.GRAB, "Grabbed"),
    "found": banner(Look.GRAB, "Found"),
    "escaped": banner(Look.DAWN, "Escaped"),
    "clever": banner(Look.STUNT, "A clever way out"),
    "freed": banner(Look.SLIP, "Torn free"),
    "began": banner(Look.RUN, "Run"),
    "hide": banner(Look.HUSH, "Hiding"),
}


def with_banner(event: EventData) -> EventData:
    """Give a public event the usual banner of its type, unless its ruleset has given it one."""
    usual = _SLIPPED if (event["type"], event.get("tone")) == ("grab", "good") else _BY_TYPE.get(event["type"])
    return {"banner": usual, **event} if usual and not event.get("secret") else event
