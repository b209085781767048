"""Finds where a table's history does not hold together, and closes the gaps.

Each step has a whole state, so one that is lost takes nothing after it. Its command stays in the log, marked as lost,
and the steps after it are joined to the step before.
"""

from bisect import bisect_left, insort
from dataclasses import dataclass, field

from msgspec import convert, json
from msgspec.structs import replace

from pursuit.engine.chase import MAX_PURSUERS, MAX_RUNNERS
from pursuit.kit.shapes import EventData
from pursuit.kit.words import told
from pursuit.language import tr
from pursuit.storage.blobs import pack
from pursuit.storage.database import Database
from pursuit.storage.faults import is_damage
from pursuit.storage.journal import LOST, Journal
from pursuit.storage.rows import LogRow, StepRow

_MAX_LOST = 100_000
"""In a row. A `seq` that is further on than this is itself garbled."""


@dataclass
class Gaps:
    """The changes that would make a history hold together. It is false if none are needed."""

    table_id: str
    unreadable: list[StepRow | LogRow] = field(default_factory=list)
    mended: list[StepRow | LogRow] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.unreadable or self.mended)

    def close(self, db: Database) -> None:
        for row in self.unreadable:
            db.delete(type(row), f"table_id = ? AND {row.order} = ?", self.table_id, getattr(row, row.order))
        db.insert(*self.mended, on_conflict="REPLACE")


def find_gaps(db: Database, table_id: str, *, decoding: bool) -> Gaps:
    """Check the links between a table's rows and, if `decoding`, that every step and command can be decoded."""
    gaps, journal = Gaps(table_id), Journal(db, table_id) if decoding else None
    _check_log(db, gaps, journal, _check_steps(db, gaps, journal))
    return gaps


def _check_steps(db: Database, gaps: Gaps, journal: Journal | None) -> dict[int, int]:
    """Return the `seq` of each step that stays, by its id."""
    seqs: dict[int, int] = {}
    openings: dict[int, int] = {}
    in_order: list[tuple[int, int]] = []
    for step in db.scan(StepRow, "table_id = ? ORDER BY id", gaps.table_id):
        if step.seq < 1 or (journal and not _decodes(journal, step)):
            gaps.unreadable.append(step)
            continue
        parent = step.parent
        # Since seq falls at each step, going back always ends.
        if parent is not None and seqs.get(parent, step.seq) >= step.seq:
            earlier = bisect_left(in_order, (step.seq,))
            parent = in_order[earlier - 1][1] if earlier else None
        opening = None if parent is None or step.opening is None else openings[parent]
        if (parent, opening) != (step.parent, step.opening):
            gaps.mended.append(replace(step, parent=parent, opening=opening))
        seqs[step.id], openings[step.id] = step.seq, step.id if opening is None else opening
        insort(in_order, (step.seq, step.id))
    return seqs


def _check_log(db: Database, gaps: Gaps, journal: Journal | None, seqs: dict[int, int]) -> None:
    first_steps = {seq: step for step, seq in reversed(seqs.items())}
    last = LogRow(gaps.table_id, 0, 0.0, LOST, "", b"", None, 0, None)

    def lose(command: bytes = b'{"action":"lost"}') -> None:
        """The next command keeps its own step if that was saved, and otherwise leaves the table where it was."""
        nonlocal last
        seq = last.seq + 1
        lost = replace(last, seq=seq, sender=LOST, command_id=str(seq), command=command)
        if seq in first_steps:
            last = replace(lost, step=first_steps[seq], stands=seq, events=None)
        else:
            line = told("missing", text=tr("This part of the story was lost to a fault in the disk."), seq=seq)
            last = replace(lost, events=pack(json.encode([line])))
        gaps.mended.append(last)

    for row in db.scan(LogRow, "table_id = ? ORDER BY seq", gaps.table_id):
        if not 0 < row.seq - last.seq <= _MAX_LOST or (journal and not _decodes(journal, row)):
            gaps.unreadable.append(row)
            continue
        while last.seq < row.seq - 1:
            lose()
        has_step = seqs.get(row.step, row.seq + 1) <= row.seq if row.step is not None else row.events is not None
        if has_step and 0 <= row.stands <= row.seq:
            last = row
        else:
            lose(row.command)
    seen = [*first_steps, *(row.seq for row in gaps.unreadable)]
    end = max((seq for seq in seen if seq - last.seq <= _MAX_LOST), default=0)
    while last.seq < end:
        lose()


def _decodes(journal: Journal, row: StepRow | LogRow) -> bool:
    try:
        if isinstance(row, LogRow):
            convert(row.events and journal.events(row.seq - 1, row.seq), list[EventData] | None)
            return isinstance(json.decode(row.command)["action"], str)
        step = journal.step(row.id)
        convert(step.dice, dict[str, list[int]])
        convert(step.events, list[EventData])
        loaded = step.load()
    except Exception as error:  # Damaged data can fail in any way at all.
        if not is_damage(error):
            raise
        return False
    chase = loaded.state.record and loaded.state.record.chase
    fits = not chase or (len(chase.runners) <= MAX_RUNNERS and len(chase.pursuers) <= MAX_PURSUERS)
    return fits and (loaded.started is None or 0 < loaded.started <= row.seq)
