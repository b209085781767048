"""The path that every command takes: validate, authorise, apply, commit, and only then tell."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from pursuit.protocol import Json
from pursuit.protocol.commands import load_command
from pursuit.rules.errors import Code, Refusal
from pursuit.rules.scene import TableState
from pursuit.tables.journal import Entry, Journal, Step
from pursuit.tables.keys import Key
from pursuit.tables.play import play
from pursuit.tables.rights import audience_of, authorise, check_fresh, sender_of
from pursuit.tables.shelf import Shelf
from pursuit.tables.throttle import Throttle
from pursuit.views.moment import Audience, Moment

Listener = Callable[[Moment, Sequence[Json]], None]


@dataclass(frozen=True)
class Receipt:
    moment: Moment
    events: Sequence[Json]
    audience: Audience

    def answer(self) -> Json:
        return self.moment.answer(self.audience, self.events)


class Table:
    """`submit` never awaits, so commands cannot interleave and no lock is needed."""

    def __init__(self, journal: Journal, shelf: Shelf, throttle: Throttle | None) -> None:
        self._journal = journal
        self._shelf = shelf
        self._throttle = throttle
        seq = journal.last_seq()
        self._step = journal.step_after(seq)
        self.now = self._moment_after(seq)
        self.listeners: list[Listener] = []

    def submit(self, key: Key, body: Json) -> Receipt:
        order = load_command(body)
        sender = sender_of(key, order)
        if self._throttle:
            self._throttle.admit(sender.name)
        audience = audience_of(sender.role)
        # Who a relayed player owns may change between a command and its retry.
        entry = Entry(self.now.seq + 1, sender.name, order.id, {name: body[name] for name in body if name != "as"})
        if first := self._journal.sent(sender.name, order.id):
            if first.command != entry.command:
                raise Refusal(Code.ID_REUSED, "That id was used for a different command. Give each command a new id.")
            return Receipt(self._moment_after(first.seq), self._journal.events(first.seq - 1, first.seq), audience)

        authorise(sender, order)
        check_fresh(order, self.now.state, self.now.seq)
        step = play(self.now.state, order, entry.seq, self._shelf)
        self._step = self._journal.append(entry, self._step, step)

        earlier = [] if order.action == "start" else self.now.story
        self.now = Moment(entry.seq, step.state, _recent(step.state, [*earlier, *step.events]))
        for listener in self.listeners:
            listener(self.now, step.events)
        return Receipt(self.now, step.events, audience)

    def events_since(self, seq: int) -> list[Json]:
        return self._journal.events(seq, self.now.seq)

    def _moment_after(self, seq: int) -> Moment:
        steps = self._journal.back_from(self._journal.step_after(seq))
        last = next(steps, None)
        if last is None:
            return Moment(seq, TableState(), [])
        shown = [last, *takewhile(lambda step: _on_the_cards(step, last.state), steps)]
        return Moment(seq, last.state, _recent(last.state, [event for step in shown[::-1] for event in step.events]))


def _on_the_cards(step: Step, state: TableState) -> bool:
    then, now = step.state.scene, state.scene
    return bool(then and now and then.id == now.id and then.chase.round >= now.chase.round - 1)


def _recent(state: TableState, events: list[Json]) -> list[Json]:
    return [event for event in events if state.scene and event["round"] >= state.scene.chase.round - 1]
