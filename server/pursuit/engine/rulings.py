"""The referee's last word: `set`, `join` and `remove`, in every ruleset and at any moment."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from pursuit.engine.chase import (
    Cast,
    Chase,
    ChaseT,
    Command,
    Event,
    GotAway,
    Participant,
    Play,
    Runner,
    RunnerT,
    Side,
    check_cast,
)
from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, not_among
from pursuit.engine.statuses import status_name
from pursuit.language import tr

ACTIONS = ("set", "join", "remove")


@dataclass(frozen=True)
class Changed(Event):
    """`after` is as the rules left them. `overruled` names the changes that the rules put back."""

    before: Participant
    after: Participant
    reason: str = ""
    overruled: tuple[str, ...] = ()


@dataclass(frozen=True)
class Joined(Event):
    """`count` is the size of the pack, of which `participant` is the first."""

    participant: Participant
    reason: str = ""
    count: int = 1


@dataclass(frozen=True)
class Removed(Event):
    participant: Participant
    reason: str = ""


class Rulings(ABC, Generic[ChaseT, RunnerT]):
    """The part of a ruleset that says who may be in a chase, and what follows when the referee changes that."""

    statuses: ClassVar[tuple[str, ...]]
    pursuer_statuses: ClassVar[tuple[str, ...]] = ()
    side: ClassVar[Side] = "runners"
    """What the protocol calls the players. Either way they are a chase's `runners`, and the rest its `pursuers`."""

    def check_cast(self, runners: Cast, pursuers: Cast) -> None:
        """Refuse too many participants, or two with one id."""
        check_cast(*((runners, pursuers) if self.side == "runners" else (pursuers, runners)))

    def enlist_pursuer(self, chase: ChaseT, participant: Participant) -> Participant:
        """Make a pursuer of someone who joins late."""
        return participant

    def choices(self, chase: ChaseT, who: Participant) -> dict[str, dict[str, str]]:
        """For each field that a ruling can set only to certain values, those values with their labels."""
        statuses = self.statuses if isinstance(who, Runner) else self.pursuer_statuses
        return {"status": {status: status_name(status) for status in statuses}}

    def let_go(self, chase: ChaseT, runners: Iterable[RunnerT], play: Play) -> ChaseT:
        """These runners escape outright."""
        for runner in runners:
            escaped = replace(runner, status="escaped")
            play.emit(GotAway(escaped))
            chase = chase.with_runner(escaped)
        return chase

    def revise(self, before: RunnerT, after: RunnerT, chase: ChaseT) -> RunnerT:
        """What follows when the referee changes a runner's numbers and leaves their status to the rules."""
        if after.hp == 0 and before.hp and after.in_chase:
            return replace(after, status="down")
        if after.hp and not before.hp and after.status == "down":
            return replace(after, status="running")
        return after

    def restate(self, before: RunnerT, after: RunnerT, chase: ChaseT) -> RunnerT:
        """What follows when the referee sets a runner's status, so that it holds."""
        return after

    def revise_pursuer(self, before: Participant, after: Participant, chase: ChaseT) -> Participant:
        """What follows when the referee changes one of the other side."""
        return after

    def after_ruling(self, chase: ChaseT, play: Play) -> ChaseT:
        """Mend whatever a ruling has left inconsistent."""
        return chase if chase.pursuers else self.let_go(chase, chase.active, play)

    @abstractmethod
    def enlist(self, chase: ChaseT, participant: Participant, play: Play) -> RunnerT:
        """Make a runner of someone who joins late."""


def rule(rules: Rulings[Any, Any], chase: Chase[Any], command: Command, play: Play) -> Any:
    """Carry out one of `ACTIONS`, and let the rules mend whatever it leaves inconsistent."""
    return {"set": _set, "join": _join, "remove": _remove}[command.action](rules, chase, command, play)


def _set(rules: Rulings[Any, Any], chase: Chase[Any], command: Command, play: Play) -> Any:
    before, changes = chase.participant(command.who), dict(command.arguments["changes"])
    if "hp_change" in changes:
        changes["hp"] = max(0, changes.get("hp", before.hp) + changes.pop("hp_change"))
    elif "hp" in changes and not isinstance(before, Runner):
        changes["max_hp"] = max(changes["hp"], before.max_hp or 0)
    _check(rules.choices(chase, before), before, changes)
    asked = replace(before, **changes)
    asked = replace(asked, stamina=min(asked.stamina, asked.constitution))
    if isinstance(asked, Runner):
        chase = chase.with_runner((rules.restate if "status" in changes else rules.revise)(before, asked, chase))
    else:
        asked = rules.revise_pursuer(before, asked, chase)
        chase = replace(chase, pursuers=tuple(asked if one is before else one for one in chase.pursuers))
    rules.check_cast(chase.runners, chase.pursuers)
    chase = rules.after_ruling(chase, play)

    after = chase.participant(before.id)
    overruled = tuple(name for name in changes if changes[name] != getattr(before, name) == getattr(after, name))
    events: list[Event] = [Changed(before, after, command.arguments.get("reason", ""), overruled)]
    if isinstance(after, Runner) and vars(before)["status"] != after.status == "escaped":
        events.append(GotAway(after))
    # The ruling is told before whatever it brought about.
    play.events[:0] = [event for event in events if event not in play.events]
    return chase


def _check(choices: Mapping[str, Mapping[str, str]], who: Participant, changes: Mapping[str, Any]) -> None:
    if absent := [name for name in changes if not hasattr(who, name)]:
        message = tr("{name} has no {field} in this chase. Leave it out.", name=who.name, field=absent[0])
        raise Refusal(Code.INVALID, message)
    for name, allowed in choices.items():
        if name in changes and changes[name] not in allowed:
            fault = not_among(changes[name], allowed, "changes", name)
            message = tr("For {name}, choose one of: {choices}.", name=who.name, choices=", ".join(allowed.values()))
            raise Refusal(Code.INVALID, message, fault)
    most = changes.get("constitution", who.constitution)
    if changes.get("stamina", 0) > most:
        message = tr("{name}'s stamina cannot be more than their constitution, {most}.", name=who.name, most=most)
        raise Refusal(Code.INVALID, message)


def _join(rules: Rulings[Any, Any], chase: Chase[Any], command: Command, play: Play) -> Any:
    count = command.arguments.get("count", 1)
    if newcomer := command.arguments.get("runner"):
        if count > 1:
            raise Refusal(Code.INVALID, tr("The players' side cannot be joined by a pack. Add them one at a time."))
        rules.check_cast([*chase.runners, newcomer], chase.pursuers)
        newcomer = rules.enlist(chase, newcomer, play)
        chase = replace(chase, runners=(*chase.runners, newcomer))
    else:
        newcomer = rules.enlist_pursuer(chase, command.arguments["pursuer"])
        others = [replace(newcomer, id=f"{newcomer.id}#{number}", ref=None, items=()) for number in range(2, count + 1)]
        chase = replace(chase, pursuers=(*chase.pursuers, newcomer, *others))
        rules.check_cast(chase.runners, chase.pursuers)
    play.emit(Joined(newcomer, command.arguments.get("reason", ""), count))
    return rules.after_ruling(chase, play)


def _remove(rules: Rulings[Any, Any], chase: Chase[Any], command: Command, play: Play) -> Any:
    gone = chase.participant(command.who)
    play.emit(Removed(gone, command.arguments.get("reason", "")))
    runners = tuple(runner for runner in chase.runners if runner is not gone)
    chase = replace(chase, runners=runners, pursuers=tuple(one for one in chase.pursuers if one is not gone))
    return rules.after_ruling(chase, play)
