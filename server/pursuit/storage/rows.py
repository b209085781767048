"""The rows of the database.

Each is stored twice, in its SQL table and in a spare one, and so on different pages of the file. Each copy ends with a
checksum. So damage to any one page is noticed, and costs nothing.
"""

from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta, Struct, ValidationError, convert
from msgspec.structs import astuple

from pursuit.protocol.requests import MAX_PORTRAIT_BYTES
from pursuit.storage.blobs import checksum

_Name = Annotated[str, Meta(max_length=2000)]


class Row(Struct, array_like=True, frozen=True):
    """A subclass's fields are its SQL table's columns, in order."""

    sql_table: ClassVar[str]
    order: ClassVar[str] = "rowid"
    """The column that orders one table's rows, and tells them apart."""
    shared: ClassVar[bool] = False
    """Two with the same key are the same row, so storing one again is no fault."""


class HostRow(Row, frozen=True):
    sql_table = "host"
    key: _Name


class TableRow(Row, frozen=True):
    sql_table = "tables"
    id: _Name
    name: _Name
    created: float
    settings: bytes | None


class DeletedRow(Row, frozen=True):
    """A table that was deleted. Its other rows may be swept away, and no backup may bring it back unasked."""

    sql_table = "deleted"
    id: _Name


class KeyRow(Row, frozen=True):
    sql_table = "keys"
    id: _Name
    table_id: _Name
    secret: _Name
    digest: bytes
    role: Annotated[str, Meta(pattern="^(referee|player|overlay)$")]
    who: bytes
    made: float


class ShelfRow(Row, frozen=True):
    sql_table = "shelf"
    table_id: _Name
    kind: _Name
    handle: _Name
    name: _Name
    body: bytes


class PortraitRow(Row, frozen=True):
    sql_table = "portraits"
    table_id: _Name
    name: _Name
    png: Annotated[bytes, Meta(max_length=MAX_PORTRAIT_BYTES)]


class ChaseRow(Row, frozen=True):
    """A chase's options never change and may hold a whole deck, so they are not in each of its states."""

    sql_table = "chases"
    table_id: _Name
    id: _Name
    ruleset: _Name
    options: bytes


class PartRow(Row, frozen=True):
    """A large value that many states share, compressed."""

    sql_table = "parts"
    shared = True
    table_id: _Name
    digest: bytes
    body: bytes


class StepRow(Row, frozen=True):
    """What one command did to the state that its `parent` left. A step's id is greater than its parent's."""

    sql_table = "steps"
    order = "id"
    id: Annotated[int, Meta(gt=0, lt=2**53)]
    table_id: _Name
    parent: int | None
    opening: int | None
    """The earlier step that opened this one's round, or None if this one opened a round."""
    seq: int
    dice: bytes
    events: bytes
    base: bytes | None
    """The digest of the part against which the state is compressed."""
    state: bytes


class LogRow(Row, frozen=True):
    """An accepted command, with the step at which it left the table and the `seq` of the last that then stood."""

    sql_table = "log"
    order = "seq"
    table_id: _Name
    seq: int
    at: float
    sender: _Name
    command_id: _Name
    command: bytes
    step: int | None
    stands: int
    """The `undo_seq` of its `Mark`."""
    events: bytes | None
    """Only if they are not simply its step's, as after an undo or an amendment."""


RowT = TypeVar("RowT", bound=Row)

CONTENTS: tuple[type[Row], ...] = (LogRow, StepRow, PartRow, ChaseRow, ShelfRow, PortraitRow)
"""All that belongs to a table, but its keys."""
KEYS_AND_CONTENTS: tuple[type[Row], ...] = (KeyRow, *CONTENTS)


def copies_of(kind: type[Row]) -> tuple[str, str]:
    """Return the names of the two SQL tables that hold this kind of row."""
    return kind.sql_table, f"spare_{kind.sql_table}"


def to_sql(row: Row) -> tuple[object, ...]:
    values = astuple(row)
    return *values, checksum(row.sql_table, *values)


def from_sql(kind: type[RowT], stored: tuple[object, ...]) -> RowT | None:
    """Reverse `to_sql`. Returns None if the row is not as it was written."""
    *values, expected = stored
    try:
        return convert(values, kind, builtin_types=[bytes]) if checksum(kind.sql_table, *values) == expected else None
    except ValidationError:
        return None
