"""Applies one command to a table's state. Nothing here is stored or sent."""

from collections.abc import Iterator
from random import Random

from pursuit.engine import rulings, stamina
from pursuit.engine.chase import Command, Event, Participant
from pursuit.engine.copying import replace
from pursuit.engine.dice import FAIR, Dice, Faces
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.engine.records import ChaseRecord, TableState, losses_after
from pursuit.engine.rules import AnyRules
from pursuit.kit.shapes import EventData
from pursuit.language import tr
from pursuit.library.setups import Opening
from pursuit.protocol.commands import CommandRequest
from pursuit.protocol.participants import participant_from, sides_of
from pursuit.storage.journal import Step
from pursuit.views import story
from pursuit.views.desk import rises_ended
from pursuit.views.narration import narrate


def start(state: TableState, opening: Opening, faces: Faces, seq: int, *, chance: Random = FAIR) -> Step:
    if state.running:
        raise Refusal(Code.CHASE_RUNNING, tr("A chase is still running. End it before you start another."))
    dice = Dice({**opening.dice, **faces}, chance)
    chase, events = opening.rules.start(opening.players(state.winded), opening.pursuers, dice)
    record = ChaseRecord(id=opening.id, rules=opening.rules, chase=chase, started=seq, languages=opening.languages)
    return _step(seq, dice, narrate(record, events, 1), _with_record(replace(state, record=None), record))


def play(
    state: TableState, request: CommandRequest, seq: int, *, typed: Faces | None = None, chance: Random = FAIR
) -> Step:
    """`typed` has the faces that a player brought, which the card then shows."""
    record, dice = state.record, Dice(request.dice, chance)
    if request.action in stamina.REST_ACTIONS and not state.running:
        return _step(seq, dice, *_rest(state, request))
    if record is None:
        raise Refusal(Code.NO_CHASE, tr("No chase is running. The referee can start one."))
    if record.ended or (record.over and request.action == "end"):
        raise Refusal(Code.CHASE_OVER, tr("This chase is over. The referee can start another, or undo its ending."))
    if request.action == "end":
        after, events = replace(record, ended=True), list[Event]()
    else:
        chase, events = record.rules.apply(record.chase, _command(request, record.rules, state), dice)
        after = replace(record, chase=chase)
    if request.action in stamina.REST_ACTIONS:
        rested = [one.id for one in record.chase.active if request.who in (None, one.id)]
        state = replace(state, winded=stamina.end_rises(state.winded, rested))
    told, ruled = narrate(after, events, record.chase.round), request.action in rulings.ACTIONS
    if not ruled:
        blows = [(event["who"], event["damage"]) for event in told if "damage" in event and "who" in event]
        after = replace(after, losses=losses_after(record, after.chase, blows, stunt=request.action == "attempt"))
    return _step(seq, dice, [*_marked(told, typed)] if typed else told, _with_record(state, after, ruled=ruled))


def _step(seq: int, dice: Dice, told: list[EventData], state: TableState) -> Step:
    return Step(seq, dice.record(), [event | {"seq": seq} for event in told], state)


def _command(request: CommandRequest, rules: AnyRules, state: TableState) -> Command:
    details = dict(request.details)
    if request.action == "join":
        given = ([details.pop(side)] if side in details else [] for side in ("runner", "pursuer"))
        players, others = sides_of(rules.side, *given)
        if players:
            # Nothing else says what a latecomer began with.
            details["runner"] = participant_from(
                rules, {"max_hp": players[0].get("hp", Participant.hp)} | players[0], state.winded
            )
        else:
            details["pursuer"] = participant_from(rules, others[0])
    return Command(request.action, request.who, details)


def _marked(told: list[EventData], typed: Faces) -> Iterator[EventData]:
    """A die's typed faces are used first, so any later roll of it is Pursuit's own."""
    left = {name: len(faces) for name, faces in typed.items()}
    for event in told:
        shown = story.faces_in([event])
        if any(left.get(name, 0) > 0 for name in shown):
            yield (
                event
                | {"typed": True}
                | ({"text": tr("(Typed) {text}", text=event["text"])} if "text" in event else {})
            )
        else:
            yield event
        left = {name: count - len(shown.get(name, ())) for name, count in left.items()}


def _with_record(state: TableState, record: ChaseRecord, *, ruled: bool = False) -> TableState:
    # Only a change is remembered, so that a ruling on a finished chase does not cancel a rest taken since.
    before, winded = {one.id: one for one in state.record.chase.runners} if state.record else {}, state.winded
    if record.rules.tiring:
        had = {who: (one.stamina, one.constitution) for who, one in before.items()}
        tired = [one for one in record.chase.runners if had.get(one.id) != (one.stamina, one.constitution)]
        winded = stamina.remember(winded, tired)
    for name in record.rules.lasting:
        for one in record.chase.runners:
            winded = stamina.remember_change(winded, before.get(one.id, one), one, name, ruled=ruled)
    return TableState(record=record, winded=winded)


def _rest(state: TableState, request: CommandRequest) -> tuple[list[EventData], TableState]:
    if request.who and request.who not in state.winded and not (state.record and state.record.chase.find(request.who)):
        raise Refusal(
            Code.UNKNOWN_PARTICIPANT, tr("Nobody with the id {id} is winded. Check the id.", id=quoted(request.who))
        )
    resting = {who: one for who, one in state.winded.items() if request.who in (None, who)}
    results = [stamina.recover(one, request.action) for one in resting.values() if one.short_of_stamina]
    winded = stamina.end_rises(stamina.remember(state.winded, [rested for rested, _ in results]), resting)
    told = [story.recovered(event) for _, event in results] + rises_ended(resting)
    return told, replace(state, winded=winded)
