"""What the start form's gallery shows."""

from typing import TypedDict


class Poster(TypedDict):
    """How the gallery shows the preset that has this `name`."""

    name: str
    pitch: str
    kind: str
    length: str
    game: str
    """The game whose chase rules it follows, or nothing."""
    own: bool
    """It is not one of the ready-made chases."""
    terrain: str
    silhouette: str | None
    """The other side's, if there is one."""
    count: int
    hunt: bool


class Ground(TypedDict):
    value: str
    label: str
    terrain: str


class Grounds(TypedDict):
    """Where a chase can be improvised."""

    option: str
    """The one that takes a choice's value."""
    choices: list[Ground]
