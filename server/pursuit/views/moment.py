"""The one exit: every snapshot, update and replayed event is filtered here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from pursuit.protocol import Json
from pursuit.protocol.settings import DEFAULT_SETTINGS
from pursuit.rules.scene import TableState
from pursuit.views.cards import add_odds, public_view
from pursuit.views.desk import desk

_OVERLAY = ("hidden", "layout", "theme", "scale", "sample")


class Audience(Enum):
    PUBLIC = auto()
    """Players and the overlay."""
    REFEREE = auto()
    LEAD = auto()
    """The Foundry tab that writes for everyone. Foundry has no secrets, so it gets the public answer as well."""


@dataclass(frozen=True)
class Moment:
    """A table just after one command."""

    seq: int
    state: TableState
    story: Sequence[Json]
    """The events of this round and the last, secret ones included."""
    undoes: Json | None = None
    """The last command that still stands."""
    settings: Json = field(default_factory=DEFAULT_SETTINGS.copy)
    odds: Json = field(default_factory=dict)
    """By runner id: `{"escape": chance, "actions": {action: chance}}`, worked out from what players know."""

    def answer(self, audience: Audience, events: Sequence[Json] = ()) -> Json:
        if audience is Audience.PUBLIC:
            return {"seq": self.seq, "events": _public(events), "view": self._public_view}
        answer = {"seq": self.seq, "events": events, "view": self._referee_view}
        return answer | {"public": self.answer(Audience.PUBLIC, events)} if audience is Audience.LEAD else answer

    @cached_property
    def _public_view(self) -> Json:
        view = public_view(self.state.scene, _public(self.story), self.seq, typed_dice=self.settings["typed_dice"])
        if self.odds and self.settings["show_odds"]:
            add_odds(view["cards"][-1], self.odds)
        return view | {"overlay": {name: self.settings[f"overlay_{name}"] for name in _OVERLAY}}

    @cached_property
    def _referee_view(self) -> Json:
        return self._public_view | {"desk": desk(self.state, self.story, self.seq, self.undoes, self.settings)}


def _public(events: Sequence[Json]) -> list[Json]:
    return [event for event in events if not event.get("secret")]
