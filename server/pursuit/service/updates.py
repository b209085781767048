"""`update` messages, encoded once for each audience."""

import zlib
from collections.abc import Sequence

from msgspec import Raw
from websockets.frames import Opcode

from pursuit.kit.shapes import EventData, Json
from pursuit.protocol.replies import Welcome
from pursuit.protocol.view import Answer
from pursuit.service.codec import encode
from pursuit.service.peers import Message
from pursuit.views.audience import Audience
from pursuit.views.snapshot import Snapshot


class Update:
    """A table after one change, and the events of that change."""

    def __init__(self, snapshot: Snapshot, events: Sequence[EventData] = ()) -> None:
        self.snapshot = snapshot
        self.events = events
        self._messages: dict[tuple[Audience, bool], Message] = {}
        self._cards: tuple[object, Raw] | None = None

    def message(self, audience: Audience, *, compress: bool) -> Message:
        """For peers that have had every update before this one."""
        if (message := self._messages.get((audience, compress))) is None:
            message = _compressed(self.message(audience, compress=False)) if compress else self._encoded(audience)
            self._messages[audience, compress] = message
        return message

    def first(self, audience: Audience, welcome: Welcome, *, compress: bool) -> Message:
        """For one peer, which has had no update yet."""
        message = self._encoded(audience, welcome=welcome)
        return _compressed(message) if compress else message

    def forget(self) -> None:
        """Free the messages and the views behind them. They are built again if they are wanted."""
        self._messages, self._cards = {}, None
        self.snapshot.forget_views()

    def _encoded(self, audience: Audience, **more: object) -> Message:
        answer = self._with_encoded_cards(self.snapshot.answer(audience, self.events))
        return Message(encode({"type": "update", **more, **answer}))

    def _with_encoded_cards(self, answer: Answer) -> Json:
        """The cards are most of an update, so audiences that have the same ones share their JSON."""
        cards = answer["view"]["cards"]
        if self._cards is None or self._cards[0] is not cards:
            self._cards = cards, Raw(encode(cards))
        shown: Json = {**answer, "view": {**answer["view"], "cards": self._cards[1]}}
        return shown | {"public": self._with_encoded_cards(answer["public"])} if "public" in answer else shown


def _compressed(message: Message) -> Message:
    return Message(zlib.compress(message.data, level=3), Opcode.BINARY)
