"""How a table's state is stored, so that what a command has not changed takes almost no room.

A state is JSON. Any large value in it, such as a runner's items, is stored once as a *part*, and its digest stands in
its place between two zero bytes. What is left is compressed against a *base*: an earlier state of the same chase.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from msgspec import Raw, convert, json

from pursuit.engine.chase import Participant
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.records import ChaseRecord, Loss, TableState
from pursuit.engine.rules import AnyRules
from pursuit.engine.stamina import Winded
from pursuit.kit.shapes import Json
from pursuit.language import tr, tr_later
from pursuit.registry import RULESETS
from pursuit.storage.blobs import MAX_BYTES, Damaged, pack, unpack
from pursuit.storage.database import Database
from pursuit.storage.rows import ChaseRow, PartRow

_PART_BYTES = 1000
"""A shorter value costs less where it is."""
_SCALARS = (int, str, type(None))
_OF_THE_WEARY = ("id", "name", "constitution", "stamina", "lasting")
_MARK = b"\0"
_MAX_DEPTH = 3
"""The pursuers may be a part, and so may one of them, and so may that one's items."""


@dataclass(frozen=True)
class LoadedState:
    state: TableState
    size: int = 0
    """Of its JSON, with every part in place."""
    started: int | None = None
    """The `seq` at which its chase started, if it has one."""
    missing_ruleset: str | None = None
    """The chase's ruleset, if that is not installed. The state then has no chase."""


class EncodedState(NamedTuple):
    base: bytes
    blob: bytes
    size: int
    new_parts: dict[bytes, bytes]
    """Compressed, by digest. They must be stored along with the blob."""


_Fragment = tuple[object, Raw, int]
"""A value, the text that stands for it, and the size of the part that the text names."""


class StateEncoder:
    """Encodes one table's states in turn. If one is then not stored, use a new encoder for the next."""

    def __init__(self) -> None:
        self._chase: str | None = None
        self._base = self._base_digest = b""
        self._earlier: dict[Hashable, _Fragment] = {}
        self._current: dict[Hashable, _Fragment] = {}
        """By their place in the state."""
        self._new_parts: dict[bytes, bytes] = {}
        self._part_bytes = 0

    def encode(self, state: TableState) -> EncodedState:
        """Raises `Refusal` if the state is too large to be read back."""
        self._earlier, self._current, self._new_parts, self._part_bytes = self._current, {}, {}, 0
        record = state.record
        winded = {who: {name: getattr(one, name) for name in _OF_THE_WEARY} for who, one in state.winded.items()}
        text = json.encode({"scene": record and self._record(record), "winded": winded})
        if (size := len(text) + self._part_bytes) > MAX_BYTES:
            raise Refusal(
                Code.OVER_LIMIT,
                tr("That is past the limit of {most} MB a chase. Leave some out.", most=MAX_BYTES // 10**6),
            )
        chase = record.id if record else None
        if not self._base or chase != self._chase:
            self._chase, self._base, self._base_digest = chase, text, self._add_part(text)
        return EncodedState(self._base_digest, pack(text, self._base), size, self._new_parts)

    def _record(self, record: ChaseRecord) -> Json:
        chase = record.chase
        fields: Json = {
            name: value if isinstance(value, _SCALARS) else self._fragment(name, value, value)
            for name, value in vars(chase).items()
            if name not in ("runners", "pursuers")
        }
        fields["runners"] = [self._owner(("runner", one.id), one) for one in chase.runners]
        # Most commands change a runner, and few change any pursuer.
        pursuers = [self._owner(("pursuer", one.id), one) for one in chase.pursuers]
        fields["pursuers"] = self._fragment("pursuers", chase.pursuers, pursuers)
        losses = {who: self._owner(("loss", who), loss) for who, loss in record.losses.items()}
        stored = vars(record) | {"chase": fields, "losses": losses}
        del stored["rules"]  # They never change, so the journal stores them once.
        return stored

    def _owner(self, place: Hashable, owner: Participant | Loss) -> Raw:
        """Items seldom change when their owner does, so they are a fragment of their own."""
        items = owner.items and self._fragment((place, "items"), owner.items, owner.items)
        return self._fragment(place, owner, vars(owner) | {"items": items} if owner.items else owner)

    def _fragment(self, place: Hashable, value: object, shown: object) -> Raw:
        """Return the text that stands for `value`, which is written as `shown`."""
        fragment = self._earlier.get(place)
        # States are immutable, so a value that is the same object as last time has the same JSON.
        if fragment is None or fragment[0] is not value:
            text = json.encode(shown)
            if len(text) < _PART_BYTES:
                fragment = value, Raw(text), 0
            else:
                fragment = value, Raw(_MARK + self._add_part(text).hex().encode() + _MARK), len(text)
        self._current[place] = fragment
        self._part_bytes += fragment[2]
        return fragment[1]

    def _add_part(self, text: bytes) -> bytes:
        digest = sha256(text).digest()[:16]
        self._new_parts[digest] = pack(text)
        return digest


class StateReader:
    """Reads one table's stored states. Raises `Damaged` or msgspec's `DecodeError` for one that is not sound."""

    def __init__(self, db: Database, table_id: str) -> None:
        self._db = db
        self._table = table_id
        self._last_rules: tuple[str, AnyRules | str] | None = None

    def load(self, base: bytes | None, blob: bytes) -> LoadedState:
        text = self._expanded(unpack(blob, self._part(base) if base else b""), _MAX_DEPTH, MAX_BYTES)
        stored = json.decode(text, type=_Stored)
        if not (scene := stored.scene):
            return LoadedState(TableState(winded=stored.winded), len(text))
        if isinstance(rules := self._rules(scene.id), str):
            return LoadedState(TableState(winded=stored.winded), len(text), scene.started, missing_ruleset=rules)
        fields: Json = vars(scene) | {"rules": rules, "chase": convert(scene.chase, rules.chase_type)}
        record = ChaseRecord(**fields)
        return LoadedState(TableState(record=record, winded=stored.winded), len(text), scene.started)

    def _rules(self, chase_id: str) -> AnyRules | str:
        """The chase's rules, or their name if they are not installed."""
        if not self._last_rules or self._last_rules[0] != chase_id:
            if not (rows := self._db.select(ChaseRow, "table_id = ? AND id = ?", self._table, chase_id)):
                raise Damaged(tr_later("a chase's rules are missing"))
            spec = RULESETS.get(rows[0].ruleset)
            self._last_rules = chase_id, json.decode(rows[0].options, type=spec.rules) if spec else rows[0].ruleset
        return self._last_rules[1]

    def _expanded(self, text: bytes, depth: int, room: int) -> bytes:
        pieces = text.split(_MARK)
        room -= len(text)
        for index in range(1, len(pieces), 2):
            if not depth or room < 0:
                raise Damaged(tr_later("a state is too large"))
            try:
                digest = bytes.fromhex(pieces[index].decode())
            except ValueError as error:
                raise Damaged(tr_later("a state is garbled")) from error
            pieces[index] = self._expanded(self._part(digest), depth - 1, room)
            room -= len(pieces[index])
        return b"".join(pieces)

    def _part(self, digest: bytes) -> bytes:
        for row in self._db.select(PartRow, "table_id = ? AND digest = ?", self._table, digest):
            return unpack(row.body)
        raise Damaged(tr_later("a part of a state is missing"))


@dataclass(frozen=True, kw_only=True)
class _StoredRecord(ChaseRecord):
    """A record without its rules, which say how to read its chase."""

    rules: Any = None
    chase: Any


@dataclass(frozen=True)
class _Stored:
    scene: _StoredRecord | None
    winded: Winded
