"""Keeps a result from the overlay while Foundry's 3D dice are still rolling."""

import asyncio
from collections import deque
from collections.abc import Callable

from pursuit.views.moment import Moment

MOST_SECONDS = 9.0


class Curtain:
    def __init__(self, moment: Moment, show: Callable[[bytes], None]) -> None:
        self.shown = moment
        self._show = show
        self._held: deque[tuple[Moment, bytes]] = deque()

    def pass_on(self, moment: Moment, frame: bytes, *, rolling: bool) -> None:
        self._held.append((moment, frame))
        if moment.settings["overlay_hidden"] or (len(self._held) == 1 and not rolling):
            self.lift(moment.seq)
        else:
            # A stuck animation, or a tab that has gone, must not stall the stream.
            asyncio.get_running_loop().call_later(MOST_SECONDS, self.lift, moment.seq)

    def lift(self, seq: int) -> None:
        while self._held and self._held[0][0].seq <= seq:
            self.shown, frame = self._held.popleft()
            self._show(frame)
