"""The path that every command takes: validate, authorise, apply, commit, and only then tell."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pursuit.protocol import Json
from pursuit.protocol.commands import Order, load_command
from pursuit.protocol.settings import DEFAULT_SETTINGS
from pursuit.rules.errors import Code, Refusal
from pursuit.rules.scene import Scene
from pursuit.tables import history
from pursuit.tables.amending import amend
from pursuit.tables.journal import Entry, Journal, Mark
from pursuit.tables.keys import Key, Role
from pursuit.tables.play import opening_of, play, start
from pursuit.tables.rights import audience_of, authorise, check_fresh, sender_of
from pursuit.tables.shelf import Shelf
from pursuit.tables.throttle import Throttle
from pursuit.views.moment import Audience, Moment
from pursuit.views.recap import recap
from pursuit.views.words import told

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
        self.shelf = shelf
        self.listeners: list[Listener] = []
        self._journal = journal
        self._throttle = throttle
        self._settings = DEFAULT_SETTINGS | journal.settings()
        seq = journal.last_seq()
        self._mark = journal.mark(seq)
        self.now = self._moment_after(seq)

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

        authorise(sender, order, typed_dice=self._settings["typed_dice"])
        check_fresh(order, self.now.state, self.now.seq)
        if order.action in ("undo", "amend"):
            events = self._go_back(entry, order)
        else:
            events = self._go_on(entry, order, typed=sender.role is Role.PLAYER and any(order.dice.values()))
        self._tell(events)
        return Receipt(self.now, events, audience)

    def configure(self, changes: Json) -> Json:
        """Settings are no part of play: they leave `seq` alone, and an undo leaves them alone."""
        self._journal.save_settings(self._settings | changes)
        self._settings = self._settings | changes
        self.now = replace(self.now, settings=self._settings)
        self._tell([])
        return self._settings

    def show_odds(self, seq: int, odds: Json) -> None:
        """Odds are worked out elsewhere, and are dropped if play has moved on by the time that they arrive."""
        if seq == self.now.seq and odds != self.now.odds:
            self.now = replace(self.now, odds=odds)
            self._tell([])

    def events_since(self, seq: int, until: int | None = None) -> list[Json]:
        return self._journal.events(seq, self.now.seq if until is None else until)

    def story(self) -> list[Json]:
        """The latest chase's events as they now stand, after any undoing and correcting."""
        scene, step = self.now.state.scene, self._mark.step
        return history.whole_story(self._journal, scene, step) if scene and step else []

    def last_runners(self) -> list[Json]:
        """The runners of the latest chase, as its setup gave them."""
        command = (scene := self.now.state.scene) and self._journal.command(scene.started)
        return command["setup"]["runners"] if command else []

    def chases(self) -> Iterator[Scene]:
        """Newest first."""
        return (scene for scene, _ in history.chases(self._journal, self._mark.step))

    def recap(self, chase_id: str | None = None, *, secrets: bool = False) -> Json:
        for scene, last_step in history.chases(self._journal, self._mark.step):
            if chase_id in (None, scene.id):
                return recap(scene, history.whole_story(self._journal, scene, last_step), secrets=secrets)
        raise Refusal(Code.NOT_FOUND, "This table has no such chase to recap. Play one first, or check its id.")

    def _go_on(self, entry: Entry, order: Order, *, typed: bool) -> list[Json]:
        if order.action == "start":
            opening = opening_of(order.details["setup"], self.shelf)
            step, story = start(self.now.state, opening, order.dice, entry.seq), []
        else:
            step, story = play(self.now.state, order, entry.seq, typed=typed), list(self.now.story)
        self._mark = self._journal.append(entry, Mark(self._mark.step, entry.seq), [step])
        story = history.on_the_cards(step.state, story + step.events)
        self.now = Moment(entry.seq, step.state, story, entry.command, self._settings)
        return step.events

    def _go_back(self, entry: Entry, order: Order) -> list[Json]:
        if order.action == "amend":
            parent, steps, events = amend(self._journal, self._mark.step, order)
            onto = Mark(parent, entry.seq)
        elif undone := self._mark.stands:
            onto, steps = self._journal.mark(undone - 1), []
            events = [told("undo", text="The referee takes that back.", step=undone)]
        else:
            raise Refusal(Code.NOTHING_TO_UNDO, "There is nothing left to undo.")
        events = [event | {"seq": entry.seq} for event in events]
        self._mark = self._journal.append(entry, onto, steps, events)
        self.now = self._moment_after(entry.seq)
        return events

    def _tell(self, events: Sequence[Json]) -> None:
        for listener in self.listeners:
            listener(self.now, events)

    def _moment_after(self, seq: int) -> Moment:
        mark = self._journal.mark(seq)
        state, story = history.standing_at(self._journal, mark.step)
        return Moment(seq, state, story, self._journal.command(mark.stands), self._settings)
