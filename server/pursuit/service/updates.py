"""`update` messages, encoded once for each audience."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Raw

from pursuit.kit.shapes import EventData, Json
from pursuit.protocol.replies import Welcome
from pursuit.protocol.view import Answer
from pursuit.service.codec import encode
from pursuit.service.frames import Message
from pursuit.views.audience import Audience, visible
from pursuit.views.snapshot import Snapshot

_GAP = b"\0"
"""Stands where something is to be spliced in. JSON never holds this byte."""


class Update:
    """A table after one change, and the events of that change."""

    def __init__(self, snapshot: Snapshot, events: Sequence[EventData] = ()) -> None:
        self.snapshot = snapshot
        self.events = events
        self._messages: dict[Audience, Message] = {}
        self._cards: tuple[object, Raw] | None = None
        self._outlines: dict[Audience, list[bytes]] = {}

    def message(self, audience: Audience) -> Message:
        """For peers that have had every update before this one."""
        if (message := self._messages.get(audience)) is None:
            answer = self._with_encoded_cards(self.snapshot.answer(audience, self.events))
            message = self._messages[audience] = Message(encode({"type": "update", **answer}))
        return message

    def first(
        self, audience: Audience, welcome: Welcome, missed: Callable[[], Iterator[list[EventData]]]
    ) -> Iterator[bytes]:
        """The JSON of a peer's first update, in pieces, so that a long history is never in memory whole.

        `missed` gives the unfiltered events that the update is to hold, a few at a time.
        """
        head, *tails = self._outline(audience)
        yield head + encode(welcome)
        # The leading tab's update holds the events twice: its own, and then the players'.
        for hearer, between in zip((audience, Audience.PUBLIC), tails[:-1], strict=False):
            yield between
            yield from self._array(hearer, missed())
        yield tails[-1]

    def forget(self) -> None:
        """Free the messages and the views behind them. They are built again if they are wanted."""
        self._messages, self._cards = {}, None
        self.snapshot.forget_views()

    def _with_encoded_cards(self, answer: Answer) -> Json:
        """The cards are most of an update, so audiences that have the same ones share their JSON."""
        cards = answer["view"]["cards"]
        if self._cards is None or self._cards[0] is not cards:
            self._cards = cards, Raw(encode(cards))
        shown: Json = {**answer, "view": {**answer["view"], "cards": self._cards[1]}}
        return shown | {"public": self._with_encoded_cards(answer["public"])} if "public" in answer else shown

    def _outline(self, audience: Audience) -> list[bytes]:
        """The first update, cut where its welcome and its events go. Peers that join together share the pieces."""
        if audience not in self._outlines:
            gap = Raw(_GAP)
            outline: Json = {"type": "update", "welcome": gap, **self.snapshot.answer(audience), "events": gap}
            if "public" in outline:
                outline["public"] = {**outline["public"], "events": gap}
            self._outlines[audience] = encode(outline).split(_GAP)
        return self._outlines[audience]

    def _array(self, audience: Audience, batches: Iterator[list[EventData]]) -> Iterator[bytes]:
        yield b"["
        comma = b""
        for batch in batches:
            if events := visible(batch, audience):
                yield comma + encode(events)[1:-1]
                comma = b","
            else:
                yield b""
        yield b"]"
