"""The path that every command takes: validate, authorise, apply, commit, and only then tell."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from random import Random

from pursuit.engine.copying import replace
from pursuit.engine.dice import FAIR, Faces
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.records import ChaseRecord, TableState
from pursuit.kit.shapes import EventData, Json
from pursuit.language import in_language, tr
from pursuit.language.catalogues import ENGLISH
from pursuit.language.skills import with_skill_ids
from pursuit.library.setups import opening_of
from pursuit.library.shelf import PRESETS, Library
from pursuit.protocol import replies
from pursuit.protocol.commands import CommandRequest, load_command
from pursuit.protocol.settings import DEFAULT_SETTINGS, language_of
from pursuit.protocol.view import Answer, Card
from pursuit.storage.journal import Addition, Entry, Journal, Mark
from pursuit.storage.rows import Row
from pursuit.tables import history
from pursuit.tables.amending import amend
from pursuit.tables.keys import Key, Role
from pursuit.tables.play import play, start
from pursuit.tables.rights import audience_of, authorise, check_fresh, sender_of
from pursuit.tables.throttle import Throttle
from pursuit.views.audience import Audience, audience_for
from pursuit.views.desk import missing_ruleset
from pursuit.views.recap import recap
from pursuit.views.rulings import narrate_undo
from pursuit.views.snapshot import Snapshot

_MAX_COMMANDS_RETOLD = 2000
"""Well past what an amendment can change."""

Listener = Callable[[Snapshot, Sequence[EventData]], None]
_Change = tuple[Addition, list[EventData], Callable[[], tuple[Snapshot, int]]]
"""What a command stores and tells, and a function that gives the table and its size once that is stored."""


@dataclass(frozen=True)
class Receipt:
    snapshot: Snapshot
    events: Sequence[EventData]
    audience: Audience

    def answer(self) -> Answer:
        return self.snapshot.answer(self.audience, self.events)


@dataclass(frozen=True)
class Pending:
    """A command that has been applied, and that nobody knows of yet. Its table may do nothing else meanwhile."""

    rows: Sequence[Row]
    announce: Callable[[], Receipt]
    """Call this once the rows are committed. If they never are, the table is as it was."""


class Table:
    """One group's game. `now` is how it stands, and each listener is called after every change.

    Only one caller may use a table at a time. Nothing here awaits, and the service's `Dispatcher` sees to threads.
    """

    def __init__(
        self, journal: Journal, library: Library, throttle: Throttle | None = None, chance: Random = FAIR
    ) -> None:
        self.id = journal.table_id
        self.library = library
        self.listeners: list[Listener] = []
        self._journal = journal
        self._throttle = throttle
        self._chance = chance
        self._settings = DEFAULT_SETTINGS | journal.settings()
        self._warning: tuple[str, ...] = ()
        seq = journal.last_seq()
        self._mark = journal.mark(seq)
        self.now, self.size = self._stored_after(seq)
        """`size` is that of the state as JSON, which is a guide to how long a command takes."""

    def submit(self, key: Key, body: Json, *, undoable: bool = True) -> Receipt:
        """Validate, authorise, apply and store a command, and then tell the listeners.

        Raises `Refusal` if it cannot be done, and then nothing has changed. A repeated id gets its first receipt.
        An undo passes over a command that is not `undoable`, unless it ended the chase, and takes it back too.
        """
        pending = self.prepare(key, body, undoable=undoable)
        self._journal.db.insert(*pending.rows)
        return pending.announce()

    def prepare(self, key: Key, body: Json, *, undoable: bool = True) -> Pending:
        """Do what `submit` does as far as storing, so that several tables' commands can share a commit."""
        with in_language(self.now.language):
            return self._prepare(key, body, undoable=undoable)

    def _prepare(self, key: Key, body: Json, *, undoable: bool) -> Pending:
        self._check_ruleset(body)
        request = load_command(body, self.now.state)
        sender = sender_of(key, request)
        if self._throttle:
            self._throttle.admit(sender.name)
        audience = audience_of(sender.role)
        # Who a relayed player owns may change between a command and its retry.
        command = with_skill_ids({name: body[name] for name in body if name != "as"})
        entry = Entry(self.now.seq + 1, sender.name, request.id, command)
        if first := self._journal.sent(sender.name, request.id):
            if first.command != entry.command:
                raise Refusal(
                    Code.ID_REUSED, tr("That id was used for a different command. Give each command a new id.")
                )
            events = self._journal.events(first.seq - 1, first.seq)
            return Pending([], partial(Receipt, self._stored_after(first.seq)[0], events, audience))

        authorise(sender, request, self.now.state, self._settings)
        check_fresh(request, self.now.state, self.now.seq)
        if request.action in ("undo", "amend"):
            addition, events, outcome = self._go_back(entry, request)
        else:
            typed = request.dice if sender.role is Role.PLAYER else {}
            addition, events, outcome = self._go_on(entry, request, typed=typed, undoable=undoable)

        def announce() -> Receipt:
            self._journal.stored(addition)
            self._mark = addition.mark
            self.now, self.size = outcome()
            self._notify(events)
            return Receipt(self.now, events, audience)

        return Pending(addition.rows, announce)

    def configure(self, changes: Json) -> Json:
        """Change some settings and return them all. They leave `seq` alone, and an undo leaves them alone."""
        self._journal.save_settings(self._journal.settings() | changes)
        self._settings = self._settings | changes
        before, self.now = self.now, replace(self.now, settings=self._settings)
        if self.now.language.code != before.language.code:
            self.now = replace(self.now, state=self._stored_after(self.now.seq)[0].state)
        self._notify([])
        return self._settings

    def suggest_language(self, code: str) -> None:
        """Take the language of a referee's browser, and metres with it, if nobody has chosen one or played yet."""
        if code != ENGLISH and not self.now.seq and "language" not in (chosen := self._journal.settings()):
            self.configure({"language": code, "metres": True} | chosen)

    def show_odds(self, seq: int, odds: Json) -> None:
        """Show the odds that were worked out for `seq`, unless play has moved on since."""
        if seq == self.now.seq and odds != self.now.odds:
            self.now = replace(self.now, odds=odds)
            self._notify([])

    def warn(self, warning: tuple[str, ...]) -> None:
        """Keep these sentences, marked with `tr_later`, on the referee's desk. With none, the line is taken away."""
        if warning != self._warning:
            self._warning, self.now = warning, replace(self.now, warning=warning)
            self._notify([])

    def events_since(self, seq: int, until: int | None = None) -> list[EventData]:
        """Return the events after `seq` as they were first told, secret ones included."""
        return self._journal.events(seq, self.now.seq if until is None else until)

    def story(self, latest: int | None = None) -> list[EventData]:
        """The latest chase's events as they now stand: all of them, or those of its `latest` commands."""
        record, step = self.now.state.record, self._mark.step
        return list(history.whole_story(self._journal, record, step, latest)) if record and step else []

    def setup_of(self, record: ChaseRecord) -> Json:
        """Return a chase's setup, as it was sent. It is empty if it was lost to damage."""
        setup: Json = (self._journal.command(record.started) or {}).get("setup", {})
        return setup

    def preset_of(self, record: ChaseRecord) -> str:
        """Return the name, as it is shown, of the preset from which a chase was set up, if there was one."""
        setup = self.setup_of(record)
        name: str = setup.get("preset") or setup.get("origin", {}).get("name", "")
        return self.library.labels(PRESETS).get(name, name)

    def started_at(self, record: ChaseRecord) -> datetime:
        """Return when a chase started, in this computer's time zone."""
        # By way of UTC, since a time that was lost is 0, and Windows cannot place a local time so early.
        return datetime.fromtimestamp(self._journal.time_of(record.started), UTC).astimezone()

    def chases(self) -> Iterator[ChaseRecord]:
        """Yield each chase that still stands, newest first, as it ended."""
        return (record for record, _ in history.chases(self._journal, self._mark.step))

    def cards(self, chase_id: str) -> list[Card]:
        """Return the public cards of a chase that still stands, as far back as `_MAX_COMMANDS_RETOLD` reaches."""
        chases = history.chases(self._journal, self._mark.step)
        record, last_step = next(each for each in chases if each[0].id == chase_id)
        state, odds = TableState(record=record), self.now.odds if last_step == self._mark.step else {}
        snapshot = replace(self.now, state=state, story=history.story_at(self._journal, last_step, state), odds=odds)
        return snapshot.all_cards(history.whole_story(self._journal, record, last_step, _MAX_COMMANDS_RETOLD))

    def is_undone(self, chase_id: str) -> bool:
        """Return whether this table started such a chase, and then took its start back."""
        return self._journal.has_chase(chase_id) and all(record.id != chase_id for record in self.chases())

    def recap(self, chase_id: str | None = None, *, secrets: bool = False) -> replies.Recap:
        """Return a chase's recap, by default the latest's. Raises `Refusal` if there is no such chase."""
        with in_language(self.now.language):
            for record, last_step in history.chases(self._journal, self._mark.step):
                if chase_id in (None, record.id):
                    story, audience = (
                        history.whole_story(self._journal, record, last_step),
                        audience_for(secrets=secrets),
                    )
                    return recap(record, self.preset_of(record), story, audience, self.started_at(record))
        raise Refusal(
            Code.NOT_FOUND, tr("This table has no such chase to recap. It may have been undone, or not yet played.")
        )

    def _check_ruleset(self, body: object) -> None:
        name = self.now.missing_ruleset
        if name and isinstance(body, dict) and body.get("action") not in ("start", "undo"):
            raise Refusal(Code.NOT_FOUND, missing_ruleset(name))

    def _go_on(self, entry: Entry, request: CommandRequest, *, typed: Faces, undoable: bool) -> _Change:
        if request.action == "start":
            opening = opening_of(request.details["setup"], self.library, chance=self._chance)
            step, story = start(self.now.state, opening, request.dice, entry.seq, chance=self._chance), []
        else:
            step, story = (
                play(self.now.state, request, entry.seq, typed=typed, chance=self._chance),
                list(self.now.story),
            )
        undo_seq = entry.seq if undoable or not step.state.running else self._mark.undo_seq
        undoes = entry.command if undo_seq == entry.seq else self._journal.command(undo_seq)
        addition = self._journal.prepare(entry, Mark(self._mark.step, undo_seq), [step])

        def outcome() -> tuple[Snapshot, int]:
            shown = history.story_after(self._journal, addition.mark.step, step, story)
            return Snapshot(entry.seq, step.state, shown, undoes, self._settings, self._warning), addition.size

        return addition, step.events, outcome

    def _go_back(self, entry: Entry, request: CommandRequest) -> _Change:
        if request.action == "amend":
            parent, steps, events = amend(self._journal, self._mark.step, request, self._chance)
            onto = Mark(parent, entry.seq)
        elif undone := self._mark.undo_seq:
            onto, steps = self._journal.mark(undone - 1), []
            events = [narrate_undo(self._journal.command(undone) or {}, self.now.state.record, undone)]
        else:
            raise Refusal(Code.NOTHING_TO_UNDO, tr("There is nothing left to undo."))
        events = [event | {"seq": entry.seq} for event in events]
        return self._journal.prepare(entry, onto, steps, events), events, partial(self._stored_after, entry.seq)

    def _notify(self, events: Sequence[EventData]) -> None:
        for listener in self.listeners:
            listener(self.now, events)

    def _stored_after(self, seq: int) -> tuple[Snapshot, int]:
        """Read back the table as a command left it, and the size of its state."""
        mark = self._journal.mark(seq)
        with in_language(language_of(self._settings)):
            loaded, undoes = history.state_at(self._journal, mark.step), self._journal.command(mark.undo_seq)
        story = history.story_at(self._journal, mark.step, loaded.state)
        snapshot = Snapshot(seq, loaded.state, story, undoes, self._settings, self._warning, loaded.missing_ruleset)
        return snapshot, loaded.size
