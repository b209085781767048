"""The one exit for secrets. Every update, replay, recap and tool takes its events through `visible`."""

from collections.abc import Iterable
from enum import Enum, auto

from pursuit.kit.shapes import EventData


class Audience(Enum):
    PUBLIC = auto()
    """Players and the overlay."""
    REFEREE = auto()
    LEAD = auto()
    """The Foundry tab that writes for everyone. Foundry has no secrets, so it gets the public answer as well."""


def audience_for(*, secrets: bool) -> Audience:
    """The audience of something that the referee asks for with or without the secrets."""
    return Audience.REFEREE if secrets else Audience.PUBLIC


def visible(events: Iterable[EventData], audience: Audience) -> list[EventData]:
    """The events that this audience may hear of."""
    return [event for event in events if audience is not Audience.PUBLIC or not event.get("secret")]
