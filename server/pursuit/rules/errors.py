"""The one way that Pursuit says no."""

from enum import StrEnum, auto


class Code(StrEnum):
    """Programs branch on these, so a released code keeps its name and meaning."""

    INVALID = auto()
    BAD_DICE = auto()
    OVER_LIMIT = auto()
    BAD_KEY = auto()
    BAD_CODE = auto()
    FORBIDDEN = auto()
    NOT_FOUND = auto()
    WRONG_METHOD = auto()
    NO_CHASE = auto()
    CHASE_RUNNING = auto()
    CHASE_OVER = auto()
    UNKNOWN_PARTICIPANT = auto()
    ALREADY_ACTED = auto()
    NOT_ALLOWED = auto()
    NOTHING_TO_UNDO = auto()
    STALE = auto()
    ID_REUSED = auto()
    TOO_LARGE = auto()
    TOO_FAST = auto()
    STORAGE = auto()


class Refusal(Exception):
    """Something was asked that cannot be done. Nothing has changed, and the message says what to do."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


def quoted(value: object) -> str:
    """Echo unchecked input in a message, short and printable."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:58]}…"
