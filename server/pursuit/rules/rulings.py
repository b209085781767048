"""The referee's last word: `set`, `join` and `remove`, in every ruleset and at any moment."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from pursuit.rules.chase import Chase, Command, Event, Participant, Play, Runner, check_cast
from pursuit.rules.errors import Code, Refusal

if TYPE_CHECKING:
    from pursuit.rules.ruleset import AnyRuleset

ACTIONS = ("set", "join", "remove")


@dataclass(frozen=True)
class Changed(Event):
    before: Participant
    after: Participant


@dataclass(frozen=True)
class Joined(Event):
    participant: Participant


@dataclass(frozen=True)
class Removed(Event):
    participant: Participant


def rule(rules: "AnyRuleset", chase: Chase[Any], command: Command, play: Play) -> Any:
    match command.action:
        case "set":
            chase = _set(rules, chase, chase.participant(command.who), command.changes, play)
        case "join":
            chase = _join(rules, chase, command, play)
        case _:
            gone = chase.participant(command.who)
            play.tell(Removed(gone))
            runners = tuple(runner for runner in chase.runners if runner is not gone)
            chase = replace(chase, runners=runners, pursuers=tuple(one for one in chase.pursuers if one is not gone))
    return rules.after_ruling(chase, play)


def _set(
    rules: "AnyRuleset", chase: Chase[Any], before: Participant, changes: Mapping[str, Any], play: Play
) -> Chase[Any]:
    _check(rules, before, changes)
    after = replace(before, **changes)
    after = replace(after, stamina=min(after.stamina, after.constitution))
    if isinstance(after, Runner):
        after = after if "status" in changes else rules.revise(before, after, chase)
        chase = chase.with_runner(after)
    else:
        chase = replace(chase, pursuers=tuple(after if one is before else one for one in chase.pursuers))
    check_cast(chase.runners, chase.pursuers)
    play.tell(Changed(before, after))
    return chase


def _check(rules: "AnyRuleset", who: Participant, changes: Mapping[str, Any]) -> None:
    if absent := [name for name in changes if not hasattr(who, name)]:
        raise Refusal(Code.INVALID, f"{who.name} has no {absent[0]} in this chase. Leave it out.")
    if "status" in changes and changes["status"] not in rules.statuses:
        raise Refusal(Code.INVALID, f"The status must be one of: {', '.join(rules.statuses)}.")
    if "gap" in changes and changes["gap"] not in rules.gaps:
        raise Refusal(Code.INVALID, f"The gap must be from {rules.gaps[0]} to {rules.gaps[-1]}.")
    most = changes.get("constitution", who.constitution)
    if changes.get("stamina", 0) > most:
        raise Refusal(Code.INVALID, f"{who.name}'s stamina cannot be more than their constitution, {most}.")


def _join(rules: "AnyRuleset", chase: Chase[Any], command: Command, play: Play) -> Chase[Any]:
    if command.runner:
        check_cast([*chase.runners, command.runner], chase.pursuers)
        runner = rules.enlist(chase, command.runner, play)
        play.tell(Joined(runner))
        return replace(chase, runners=(*chase.runners, runner))
    assert command.pursuer
    check_cast(chase.runners, [*chase.pursuers, command.pursuer])
    play.tell(Joined(command.pursuer))
    return replace(chase, pursuers=(*chase.pursuers, command.pursuer))
