"""The one way that Pursuit says no."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import TypedDict

from pursuit.language import tr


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
    NAME_TAKEN = auto()
    TOO_LARGE = auto()
    TOO_FAST = auto()
    STORAGE = auto()
    INTERNAL = auto()


class FieldFault(TypedDict):
    """The value that was refused, so that a form can say so beside its box."""

    path: list[str | int]
    """Where it is in the request, or in the setup if it is part of one."""
    problem: str
    """What is wrong, to follow the box's label: `is missing`."""


class Refusal(Exception):
    """Something was asked that cannot be done. Nothing has changed, and the message says what to do.

    The message is for a screen, and so holds no id or field name that a click could bring up. Those go in `field`.
    """

    def __init__(self, code: Code, message: str, field: FieldFault | None = None, *, for_author: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
        self._for_author = for_author

    @property
    def for_author(self) -> str:
        """The message for someone who wrote the JSON themselves, and so wants its own names and ids."""
        if self._for_author or not self.field:
            return self._for_author or self.message
        return f"{self.message} ({' > '.join(map(str, self.field['path']))} {self.field['problem']})"


def not_among(given: object, known: Iterable[str], *path: str | int) -> FieldFault:
    """The fault of a value that is none of those that would do just now."""
    problem = tr("cannot be {given}. Use one of: {known}", given=quoted(given), known=", ".join(known) or tr("none"))
    return {"path": [*path], "problem": problem}


def quoted(value: object) -> str:
    """Echo unchecked input in a message, short and printable."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:58]}…"
