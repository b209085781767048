"""Keeps a result from the overlay while Foundry's 3D dice are still rolling."""

import asyncio
from collections import deque
from collections.abc import Callable

from pursuit.service.updates import Update

MAX_SECONDS = 9.0
MAX_HELD = 10


class OverlayDelay:
    """Passes updates to `show` in order, each once its dice have landed."""

    def __init__(self, shown: Update, show: Callable[[Update], None]) -> None:
        self.shown = shown
        self._show = show
        self._held: deque[Update] = deque()

    def add(self, update: Update, *, rolling: bool) -> None:
        self._held.append(update)
        seq = update.snapshot.seq
        if update.snapshot.settings["overlay_hidden"] or (len(self._held) == 1 and not rolling):
            self.lift(seq)
            return
        # A stuck animation, or a tab that has gone, must not stall the stream.
        asyncio.get_running_loop().call_later(MAX_SECONDS, self.lift, seq)
        if len(self._held) > MAX_HELD:
            self.lift(self._held[0].snapshot.seq)

    def lift(self, seq: int) -> None:
        """Show every update up to this `seq`."""
        while self._held and self._held[0].snapshot.seq <= seq:
            self.shown = self._held.popleft()
            self._show(self.shown)
