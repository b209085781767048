"""Rate limits."""

from functools import partial
from time import monotonic

from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr


class Throttle:
    """Lets each name through `burst` times at once, and `per_second` times a second after that.

    `message` is marked with `tr_later`. Its `{most}`, if it has one, is `per_second`.
    """

    def __init__(self, per_second: int, burst: int, message: str) -> None:
        self._interval = 1 / per_second
        self._slack = (burst - 1) * self._interval
        self._worded = partial(tr, message, most=per_second)
        self._rested_at: dict[str, float] = {}

    def admit(self, name: str = "") -> None:
        """Count one request, or raise `Refusal` if it is too soon. Any thread may call this."""
        now = monotonic()
        if name not in self._rested_at:
            self._rested_at = {other: at for other, at in self._rested_at.copy().items() if at > now}
        rested_at = max(self._rested_at.get(name, now), now)
        if rested_at - now > self._slack:
            raise Refusal(Code.TOO_FAST, self._worded())
        self._rested_at[name] = rested_at + self._interval
