"""Where a `paces` chase stands, and what can happen in it."""

from dataclasses import dataclass

from pursuit.kit import Event, Roll, TurnChase
from pursuit.kit.stunts import StuntRunner


@dataclass(frozen=True, kw_only=True)
class PacesRunner(StuntRunner):
    found: bool = False
    """Found, and has not moved since."""
    unseen: bool = False
    """Secret: a hider's Stealth succeeded."""
    countdown: int = 0
    """Secret: runs until the next hazard."""
    quiet_runs: int = 0
    """Runs since the countdown began, which anyone watching can count."""
    hid_at: int | None = None
    """The gap at which Stealth was last rolled. A lure can change a hider's gap afterwards."""


@dataclass(frozen=True, kw_only=True)
class PacesChase(TurnChase[PacesRunner]):
    stance: str = "chasing"
    halted: bool = False
    """The referee has halted the pursuer for the next round."""
    lurers: tuple[str, ...] = ()
    """Who was placed to lure when the round began."""


@dataclass(frozen=True)
class Began(Event):
    gap: int
    distance: Roll | None
    surprise: Roll | None
    surprised: bool


@dataclass(frozen=True)
class Halted(Event):
    now: bool


@dataclass(frozen=True)
class CountdownSet(Event):
    runner: PacesRunner
    roll: Roll


@dataclass(frozen=True)
class Moved(Event):
    """`paces` is the run table's result and `hazard_paces` the hazard's; `change` is what came of both."""

    runner: PacesRunner
    action: str
    roll: Roll
    paces: int
    hazard_paces: int
    change: int
    failed: bool
    stumbled: bool


@dataclass(frozen=True)
class Shifted(Event):
    """A gap changed, or held, with no run roll. `cause` is `stay`, `lure`, `reach` or `found`."""

    runner: PacesRunner
    change: int
    cause: str


@dataclass(frozen=True)
class KeptStill(Event):
    runner: PacesRunner


@dataclass(frozen=True)
class Overpowered(Event):
    """A held runner's stunt failed."""

    runner: PacesRunner
