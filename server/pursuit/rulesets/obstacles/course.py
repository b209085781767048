"""The row of obstacles, the two sides' way along it, and how a chase on it ends."""

from dataclasses import dataclass
from functools import cached_property

from pursuit.kit import Code, Fell, Play, Refusal, quoted, replace, tr
from pursuit.kit.hazards import Damage
from pursuit.kit.places import Deck, Place
from pursuit.rulesets.obstacles import state
from pursuit.rulesets.obstacles.state import Ending, Kind, Member, Obstacle, ObstacleChase, ObstacleWay

_FATES = {"flee": ("escaped", "caught"), "hunt": ("running", "lost")}
"""The status of those left standing, after a win and after a loss."""


@dataclass(frozen=True, kw_only=True)
class Course:
    """The options of `obstacles`, and all that follows from them without a player's choice."""

    deck: Deck
    kind: Kind = "flee"
    places: tuple[Obstacle, ...] = ()
    length: int = 6
    lead: int | None = None
    clear: int | None = 3
    rounds: int | None = None
    difficulty: int = 0
    scenery: str | None = None
    ending: str = ""
    """Told if the party wins."""

    def __post_init__(self) -> None:
        if not self.obstacles:
            fault = tr(
                "No place in the deck {deck} has a way with a DC, so it holds no obstacle. Choose another deck.",
                deck=quoted(self.deck.name),
            )
            raise Refusal(Code.INVALID, fault)

    @cached_property
    def obstacles(self) -> dict[str, Obstacle]:
        """Secret: all that can come up, by id."""
        return {each.id: each for each in self.places or map(_as_obstacle, self.deck.places) if each.ways}

    @cached_property
    def _drawable(self) -> Deck:
        return replace(self.deck, places=tuple(self.obstacles.values()))

    @property
    def count(self) -> int:
        return len(self.places) or self.length

    @property
    def last_round(self) -> int | None:
        return (self.rounds or self.count) if self.kind == "clock" else None

    @property
    def first_others(self) -> int | None:
        lead = int(self.kind != "race") if self.lead is None else self.lead
        return None if self.kind == "clock" else -lead if self.kind == "flee" else min(lead, self.count)

    def obstacle(self, chase: ObstacleChase) -> Obstacle:
        """The one that the party faces or, once they are past them all, the last."""
        return self.obstacles[chase.path[min(chase.at, self.count - 1)]]

    def needed(self, chase: ObstacleChase) -> int:
        return self.obstacle(chase).points or max(1, chase.size - 1 - chase.at % 2)

    def arrive(self, chase: ObstacleChase, at: int, play: Play) -> ObstacleChase:
        """Put the party at an obstacle, with no points and no offers. They may have won by getting there."""
        runners = tuple([replace(one, offer=None, way=None) if one.offer or one.way else one for one in chase.runners])
        chase = self.with_any_win(replace(chase, runners=runners, at=at, points=0), play)
        while len(chase.path) <= min(at, self.count - 1):
            place, drawn = (self.places[len(chase.path)], ()) if self.places else self._drawable.draw(chase.drawn, play)
            chase = replace(chase, path=(*chase.path, place.id), drawn=drawn)
        if not chase.over:
            play.emit(state.Reached(self.obstacle(chase), self.needed(chase)))
        return chase

    def score(self, chase: ObstacleChase, gained: int, play: Play) -> ObstacleChase:
        """Add to the party's points, which may overcome the obstacle."""
        if chase.points + gained < self.needed(chase):
            return replace(chase, points=max(0, chase.points + gained))
        play.emit(state.Overcame(self.obstacle(chase)))
        return self.arrive(chase, chase.at + 1, play)

    def with_any_win(self, chase: ObstacleChase, play: Play) -> ObstacleChase:
        if self.kind == "hunt" and chase.others is not None:
            return self.end(chase, "captured", play) if chase.at >= chase.others else chase
        return self.end(chase, "through", play) if chase.at >= self.count else chase

    def close_round(self, chase: ObstacleChase, play: Play) -> ObstacleChase:
        if fallen := [one for one in chase.runners if one.status == "down" and one.id not in chase.turns]:
            play.emit(state.Carried(fallen, lost := min(len(fallen), chase.points)))
            chase = replace(chase, points=chase.points - lost)
        chase = replace(chase, runners=tuple([_lapsed(one, chase.round) for one in chase.runners]))
        if self.kind in ("flee", "race"):
            chase = self._move_others(chase, play)
        if self.kind == "flee":
            chase = _sweep(chase, play)
        ending = self._ending(chase)
        return self.end(chase, ending, play) if ending else chase

    def open_round(self, chase: ObstacleChase, play: Play) -> ObstacleChase:
        return self._move_others(chase, play) if self.kind == "hunt" and chase.others != self.count else chase

    def end(self, chase: ObstacleChase, ending: Ending, play: Play) -> ObstacleChase:
        play.emit(state.Ended(ending))
        return self.with_fates(replace(chase, ending=ending))

    def with_fates(self, chase: ObstacleChase) -> ObstacleChase:
        """Give everyone who is standing the status that the ending calls for."""
        fate = _FATES.get(self.kind, ("arrived", "lost"))[not chase.won]
        runners = [replace(one, status=fate) if one.in_chase else one for one in chase.runners]
        return replace(chase, runners=tuple(runners))

    def _move_others(self, chase: ObstacleChase, play: Play) -> ObstacleChase:
        assert chase.others is not None
        play.emit(state.Moved(chase.at, chase.others + 1))
        return replace(chase, others=chase.others + 1)

    def _ending(self, chase: ObstacleChase) -> Ending | None:
        if not chase.active:
            return "fallen"
        if chase.others is None:
            return "late" if chase.round == self.last_round else None
        ahead = chase.at - chase.others
        away = self.clear is not None and abs(ahead) >= self.clear
        if self.kind == "flee":
            return "overtaken" if ahead <= 0 else "clear" if away else None
        return "beaten" if chase.others >= self.count else "outrun" if away and self.kind == "hunt" else None


def wound(runner: Member, damage: int) -> Member:
    """At 0 hit points they are down."""
    hp = max(0, runner.hp - damage)
    return replace(runner, hp=hp, wounds=runner.wounds + runner.hp - hp, status=runner.status if hp else "down")


def _as_obstacle(place: Place) -> Obstacle:
    ways = tuple(ObstacleWay(**vars(way)) for way in place.ways if way.dc is not None)
    return Obstacle(id=place.id, name=place.name, text=place.text, ways=ways)


def _lapsed(runner: Member, round_: int) -> Member:
    return replace(runner.without_offer(round_), boost=None, way=None)


def _sweep(chase: ObstacleChase, play: Play) -> ObstacleChase:
    """A force that has reached the party hurts each of them, and falls one obstacle behind."""
    force = chase.force
    if not (force and force.sweeps) or chase.others is None or chase.others < chase.at:
        return chase
    for runner in chase.active:
        damage, roll = Damage.parse(force.sweeps).roll(force.id, play)
        play.emit(state.Swept(hurt := wound(runner, damage), force, damage, roll))
        if not hurt.hp:
            play.emit(Fell(hurt))
        chase = chase.with_runner(hurt)
    return replace(chase, others=chase.at - 1)
