"""Playing stored commands again after one roll has changed.

Each is played with the dice that it had. A choice made in a bargain holds only for the shortfall that the player saw:
it is left out if the bargain is no longer needed, or if it pays for one that has grown. Where turns depend on each
other, a new bargain would hold up the later ones, so its failure stands.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from pursuit.engine.chase import Runner
from pursuit.engine.copying import replace
from pursuit.engine.dice import Faces
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.records import ChaseRecord, TableState
from pursuit.kit.shapes import Json
from pursuit.kit.spec import RulesetSpec
from pursuit.kit.words import listed
from pursuit.language import Language, in_language, tr, tr_later
from pursuit.library.retelling import retold
from pursuit.library.setups import reopening
from pursuit.protocol.commands import CommandRequest, load_command
from pursuit.storage.journal import Journal, Step, StoredStep
from pursuit.tables.play import play, start
from pursuit.views.desk import summary
from pursuit.views.story import faces_in


@dataclass(frozen=True)
class _Moment:
    """What a replay compares, of a running chase just before a command."""

    round: int
    to_act: list[str]
    """Those who have yet to finish their turn, though they may have to wait for someone."""
    short: dict[str, int]
    """The shortfall of each runner who is bargaining."""


@dataclass(frozen=True)
class _Move:
    """A stored command. `bargainer` is the runner for whom it chose in a bargain, if that is all that it did."""

    step: StoredStep
    body: Json
    before: _Moment | None
    bargainer: str | None


@dataclass(frozen=True)
class Replay:
    steps: list[Step]
    remarks: list[str]
    """Sentences on the choices that were left out."""


def replay(
    journal: Journal, spec: RulesetSpec, state: TableState, stored: Sequence[StoredStep], faces: Faces, chance: Random
) -> Replay:
    """Play `stored` again from `state`, the first with `faces`. Raises `Refusal` if a later one cannot stand."""
    first, moves = stored[0], [_move(journal, spec, before, step) for before, step in pairwise(stored)]
    steps = [again(state, first, journal.command(first.seq) or {}, _spares(state, first, moves) | dict(faces), chance)]
    spared: dict[str, None] = {}
    asked_again: set[str] = set()
    stood: list[str] = []
    for number, move in enumerate(moves, 1):
        for runner in _newly_short(steps[-1].state.running, move) if spec.rules.order_matters else ():
            steps[-1] = _accepted(steps[-1], runner.id, chance)
            stood.append(tr("{name}'s roll now fails, and stands, since play has gone on.", name=runner.name))
        state, action = steps[-1].state, move.body["action"]
        now = move.before and _moment(state.running)
        if (who := move.bargainer) and move.before and state.record:
            short = now.short.get(who, 0) if now else 0
            if not short:
                spared[state.record.chase.runner(who).name] = None
                continue
            if short > move.before.short[who] and (action == "advance" or spec.action(action).pays):
                asked_again.add(who)
                continue
        try:
            _check_meaning(move, state.running, now)
            dice = _spares(state, move.step, moves[number:]) | dict(move.step.dice)
            steps.append(again(state, move.step, move.body, dice, chance))
        except Refusal as refusal:
            cause = " ".join(_choosing(state.running, asked_again)) or refusal.message
            fact = tr("With that roll, a later move ({move}) could not have happened.", move=summary(move.body, state))
            advice = tr("Nothing has changed. Undo back past that move, then correct the roll.")
            raise Refusal(Code.NOT_ALLOWED, f"{fact} {cause} {advice}") from refusal
    off = tr_later("The choice that followed is off for {names}, and anything that was spent comes back.")
    remarks = [tr(off, names=listed(list(spared)))] if spared else []
    return Replay(steps, remarks + stood + _choosing(steps[-1].state.running, asked_again))


def again(state: TableState, old: StoredStep, body: Json, faces: Faces, chance: Random) -> Step:
    """Play one stored command from another state, or with other dice."""
    with in_language(Language()):  # A stored command has its skills' ids.
        request = load_command(body, state)
    if request.action == "start" and (record := old.load().state.record):
        return start(state, reopening(retold(record), request.details["setup"]), faces, old.seq, chance=chance)
    typed = request.dice if any("typed" in event for event in old.events) else {}
    return play(state, replace(request, dice=faces), old.seq, typed=typed, chance=chance)


def _newly_short(record: ChaseRecord | None, move: _Move) -> list[Runner]:
    """Those who are bargaining, and were not when the move was first made."""
    before = move.before.short if move.before else {}
    runners = record.chase.runners if record else ()
    return [one for one in runners if record and one.id not in before and record.rules.short_by(record.chase, one)]


def _accepted(step: Step, who: str, chance: Random) -> Step:
    """Return the step with this runner's failure accepted as part of it."""
    request = CommandRequest(id="", action="accept", who=who, dice=_unrolled(step))
    after = play(step.state, request, step.seq, chance=chance)
    return replace(step, dice={**after.dice, **step.dice}, events=[*step.events, *after.events], state=after.state)


def _unrolled(step: Step) -> Faces:
    """The dice that a step was given and has not rolled."""
    rolled = faces_in(step.events)
    return {name: faces for name, faces in step.dice.items() if name not in rolled}


def _moment(record: ChaseRecord | None) -> _Moment | None:
    if not record:
        return None
    rules, chase = record.rules, record.chase
    short = {one.id: lack for one in chase.runners if (lack := rules.short_by(chase, one))}
    return _Moment(chase.round, [one.id for one in chase.runners if not rules.sits_out(chase, one)], short)


def _move(journal: Journal, spec: RulesetSpec, before: StoredStep, step: StoredStep) -> _Move:
    body, who = journal.command(step.seq) or {}, None
    # Most commands are a runner's roll, which no bargain comes before, and a state is slow to decode.
    action = spec.action(body["action"])
    moment = None if action.rolls and not action.again else _moment(before.load().state.running)
    if moment:
        if body["action"] in spec.rules.runner_actions:
            who = body["who"]
        elif body["action"] == "advance" and len(moment.to_act) == 1:
            who = moment.to_act[0]
    return _Move(step, body, moment, who if moment and who in moment.short else None)


def _spares(state: TableState, step: StoredStep, later: Sequence[_Move]) -> dict[str, Sequence[int]]:
    """Return the dice of the round's later bargains. If one of those is left out, this step may end the round."""
    spares: dict[str, Sequence[int]] = {}
    for move in later:
        if any(event["type"] == "round" for event in step.events):
            break
        step = move.step
        spares = dict(step.dice) | spares if move.bargainer else spares
    if not spares or not (record := state.running):
        return {}
    sides = record.rules.dice(record.chase.runners, record.chase.pursuers)
    return {name: faces for name, faces in spares.items() if faces and max(faces) <= sides.get(name, 0)}


def _check_meaning(move: _Move, record: ChaseRecord | None, now: _Moment | None) -> None:
    """The referee's "act for the rest" is always legal. It must not invent rolls, lose them, or spend more."""
    action, then = move.body["action"], move.before
    if not (record and now and then) or action not in record.rules.referee_actions:
        return
    if then.round != now.round:
        raise Refusal(
            Code.STALE, tr("It was for round {then}, and would fall in round {now}.", then=then.round, now=now.round)
        )
    if action != "advance":
        return
    if bool(then.to_act) != bool(now.to_act):
        raise Refusal(Code.STALE, tr("It would no longer be acting for the same people."))
    if deeper := {who for who, short in now.short.items() if short > then.short.get(who, 0)}:
        raise Refusal(Code.STALE, " ".join(_choosing(record, deeper)))


def _choosing(record: ChaseRecord | None, who: set[str]) -> list[str]:
    """Return a sentence for each of these runners who is still bargaining."""
    return [
        tr("That leaves {name} {short} short, and the choice is theirs.", name=one.name, short=short)
        for one in (record.chase.runners if record else ())
        if record and one.id in who and (short := record.rules.short_by(record.chase, one))
    ]
