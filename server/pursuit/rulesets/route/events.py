"""What can happen in a chase through places. Each `runner` is as the event left them."""

from collections.abc import Sequence
from dataclasses import dataclass

from pursuit.kit import Event, Item, Roll
from pursuit.kit.checks import CheckRoll, Toll
from pursuit.kit.grabs import Contest
from pursuit.kit.places import Finale, Place, Way
from pursuit.rulesets.route.state import Foe, RouteRunner


@dataclass(frozen=True)
class Began(Event):
    gap: int
    foes: Sequence[Foe]


@dataclass(frozen=True)
class Reached(Event):
    """A round opens with these runners in a place. `apart` says that others are elsewhere."""

    place: Place
    runners: Sequence[RouteRunner]
    apart: bool


@dataclass(frozen=True)
class FellShort(Event):
    runner: RouteRunner
    way: Way
    roll: CheckRoll


@dataclass(frozen=True)
class Crossed(Event):
    """`action` settled the way: `take`, `push`, `drop`, `boost`, `reroll` or `accept`. Only a `take` has a `roll`."""

    runner: RouteRunner
    way: Way
    action: str
    roll: CheckRoll | None
    passed: bool
    toll: Toll


@dataclass(frozen=True)
class Rerolled(Event):
    """`needed` is the face that succeeds."""

    runner: RouteRunner
    roll: Roll
    needed: int


@dataclass(frozen=True)
class StillShort(Event):
    """A boost or a reroll was not enough."""

    runner: RouteRunner


@dataclass(frozen=True)
class Hauled(Event):
    """A friend was given some of the helper's spare paces. `change` is that of their gap."""

    helper: RouteRunner
    friend: RouteRunner
    change: int
    turn: int
    """It counts up from one to the next, so that the words can vary."""


@dataclass(frozen=True)
class Struck(Event):
    """A runner's `harm` fell on one of the other side. It `stopped` them if they are now at 0 hp."""

    runner: RouteRunner
    foe: Foe
    damage: int
    stopped: bool


@dataclass(frozen=True)
class Shot(Event):
    """`damage` is None after a miss."""

    runner: RouteRunner
    foe: Foe
    aim: Roll
    damage: int | None = None
    damage_roll: Roll | None = None


@dataclass(frozen=True)
class Swept(Event):
    runner: RouteRunner
    foe: Foe
    damage: int
    damage_roll: Roll | None


@dataclass(frozen=True)
class TurnedToFight(Event):
    runners: Sequence[RouteRunner]
    foes: Sequence[Foe]


@dataclass(frozen=True)
class Shifted(Event):
    """No check was made. `cause` is `stay`, `rescue`, `drag`, `fallen`, `found`, `reach`, `ambush` or `trick`."""

    runner: RouteRunner
    change: int
    cause: str


@dataclass(frozen=True)
class Lunged(Event):
    runner: RouteRunner
    foe: Foe
    grapple: Contest


@dataclass(frozen=True)
class Struggled(Event):
    runner: RouteRunner
    foe: Foe
    initiative: Contest
    grapple: Contest | None


@dataclass(frozen=True)
class TriedRescue(Event):
    runner: RouteRunner
    friend: RouteRunner
    foe: Foe
    grapple: Contest


@dataclass(frozen=True)
class LetGo(Event):
    """Their holder has gone."""

    runner: RouteRunner


@dataclass(frozen=True)
class Caught(Event):
    """`cause` is `held`, `fallen` or `cornered`."""

    runner: RouteRunner
    cause: str


@dataclass(frozen=True)
class Tempted(Event):
    """Pursuers in one place rolled against what was dropped there."""

    items: Sequence[Item]
    rolls: Sequence[Roll]
    gone: Sequence[Foe]


@dataclass(frozen=True)
class Split(Event):
    """The party divided. Each part has its runners, and the pursuers that follow them."""

    parts: Sequence[tuple[Sequence[RouteRunner], Sequence[Foe]]]


@dataclass(frozen=True)
class Ambushed(Event):
    place: Place
    foes: Sequence[Foe]
    runners: Sequence[RouteRunner]


@dataclass(frozen=True)
class FinaleEnded(Event):
    finale: Finale


@dataclass(frozen=True)
class GotClear(Event):
    """Several escape at once. `cause` is `outran`, `outlasted`, `safe` or `unfollowed`."""

    runners: Sequence[RouteRunner]
    cause: str
