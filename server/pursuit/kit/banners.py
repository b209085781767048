"""Banners: how the stream announces an event to viewers who know no rules."""

from enum import StrEnum, auto
from typing import TypedDict


class Look(StrEnum):
    """A banner's style and sound, from the one that matters least to the one that matters most."""

    HUSH = auto()
    """A tense wait. It is the only kind that is skipped once something else has happened."""
    RUN = auto()
    PLACE = auto()
    SLIP = auto()
    """A piece of luck, or a narrow escape."""
    HAZARD = auto()
    BARGAIN = auto()
    WOUND = auto()
    STUNT = auto()
    FUMBLE = auto()
    """A stunt that fails."""
    DAWN = auto()
    """A victory."""
    GRAB = auto()
    DOOM = auto()


_WEIGHTS = {look: weight for weight, look in enumerate(Look)}


class Banner(TypedDict):
    look: str
    weight: int
    """Where banners share the screen, the heaviest sets the style. At 0 it may be skipped."""
    major: bool
    """It has the screen to itself, unless very many are waiting."""
    title: str
    detail: str
    """What came of it. It is always shown whole."""
    flavour: str
    """Colour, shown only where there is room."""


def banner(look: Look, title: str, detail: str = "", flavour: str = "") -> Banner:
    """Make an event's `banner`. Leave the runner's name out, since the event's `who` supplies the name and face."""
    weight = _WEIGHTS[look]
    major = weight >= _WEIGHTS[Look.STUNT]
    return {"look": look.value, "weight": weight, "major": major, "title": title, "detail": detail, "flavour": flavour}
