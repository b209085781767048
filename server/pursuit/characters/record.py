"""One character's record, and what a chase does to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from msgspec import json

from pursuit.engine.chase import Item, Participant
from pursuit.engine.copying import replace
from pursuit.engine.records import ChaseRecord, Loss
from pursuit.protocol import Json
from pursuit.protocol.participants import USUAL_PLAYER, for_next_time


@dataclass(frozen=True)
class Appearance:
    """Someone's part in one chase."""

    started: int
    """The chase's."""
    start: Json | None
    """As its setup gave them, unless they joined late."""
    end: Participant | None
    """As it left them, unless they were taken out."""
    loss: Loss | None
    shown: Sequence[str]
    """The fields that its rules read."""
    world: str | None
    lasting: Sequence[str]
    """Those of them to which the table adds what chases have done, so that a record must not."""

    @property
    def name(self) -> str | None:
        """None for a latecomer who was then taken out."""
        return self.end.name if self.end else (self.start or {}).get("name")

    @property
    def outcome(self) -> str:
        """A digest that changes if the chase is played on, corrected or undone in a way that touches them."""
        end = self.end and [self.end.name, self.end.hp, self.end.max_hp, [item.id for item in self.end.items]]
        # It is stored, so it must not change for someone who has no rerolls.
        if end and self.end and self.end.rerolls:
            end.append(self.end.rerolls)
        return sha256(json.encode(end)).hexdigest()[:16]


@dataclass(frozen=True)
class Character:
    """Someone on the players' side. It is stored by field name: add fields with defaults."""

    fields: Json
    """As a setup gives them, with the hit points, rerolls and items that they have now. The table keeps stamina."""
    left: list[Json] = field(default_factory=list)
    """The items that they have lately left behind or used up."""
    started: int = 0
    """Of the latest chase that this allows for."""
    outcome: str = ""
    """Of their appearance in that chase."""
    world: str | None = None
    """The Foundry world of that chase."""
    has_sheet: bool = False

    def with_fields(self, given: Json) -> "Character":
        """Return them with exactly these fields. Full hit points that are not given are the most that they have had."""
        (fields,) = for_next_time([USUAL_PLAYER | {"hp": Participant.hp} | given])
        fields["max_hp"] = fields.get("max_hp") or max(fields["hp"], self.fields.get("max_hp", 0))
        carried = {item["id"] for item in fields.get("items", ())}
        return replace(self, fields=fields, left=[item for item in self.left if item["id"] not in carried])

    def restored(self, *parts: str) -> "Character":
        """Return them with their `hp` or their `items` given back."""
        whole = {"hp": max(self.fields["hp"], self.fields["max_hp"]), "items": self.fields.get("items", []) + self.left}
        return self.with_fields(self.fields | {part: whole[part] for part in parts})

    def after(self, seen: Appearance) -> "Character":
        """Return them as a chase left them. The fields that its rules do not read stay as they were."""
        if (seen.started, seen.outcome) == (self.started, self.outcome) or seen.started < self.started:
            return self
        start = self._at_the_start(seen)
        lost = [_as_json(item) for item in (*seen.loss.items, *seen.loss.used)] if seen.loss else []
        had = {item["id"]: item for item in (*start.left, *lost, *start.fields.get("items", ()))}
        has_sheet = bool((seen.start or {}).get("ref") or (seen.end and seen.end.ref))
        ended = Character(start.fields, list(had.values()), seen.started, seen.outcome, seen.world, has_sheet)
        return ended.with_fields(start.fields | _at_the_end(start.fields, seen))

    def _at_the_start(self, seen: Appearance) -> "Character":
        if seen.start:
            unread = {name: value for name, value in self.fields.items() if name not in seen.shown}
            return self.with_fields(unread | seen.start)
        if not seen.end:
            return self
        end = _as_json(seen.end)
        joined = {name: end[name] for name in ("id", "name", "image", *seen.shown) if name not in seen.lasting}
        full = max(seen.end.max_hp or 0, self.fields.get("max_hp", 0))
        return self.with_fields(self.fields | joined | {"max_hp": full})


def appearances(
    record: ChaseRecord, given: Sequence[Json], shown: Sequence[str], world: str | None
) -> Iterator[tuple[str, Appearance]]:
    """Yield each id that was on the players' side of a chase, with its part. `given` is that side of the setup."""
    starts, ends = {one["id"]: one for one in given}, {one.id: one for one in record.chase.runners}
    foes = {one.id for one in record.chase.pursuers}
    for who in ends | starts | {who: loss for who, loss in record.losses.items() if who not in foes}:
        loss = record.losses.get(who)
        yield who, Appearance(record.started, starts.get(who), ends.get(who), loss, shown, world, record.rules.lasting)


def _at_the_end(start: Json, seen: Appearance) -> Json:
    if end := seen.end:
        now = {"hp": end.hp, "rerolls": end.rerolls, "items": [_as_json(item) for item in end.items]}
        changed = {"name": end.name} | ({"max_hp": end.max_hp} if seen.start and end.max_hp else {})
    else:
        loss = seen.loss or Loss("", None)
        gone = {item.id for item in (*loss.items, *loss.used)}
        items = [item for item in start.get("items", ()) if item["id"] not in gone]
        rerolls = max(0, start.get("rerolls", 0) - loss.rerolls)
        now, changed = {"hp": max(0, start["hp"] - loss.damage), "rerolls": rerolls, "items": items}, {}
    return changed | {name: value for name, value in now.items() if name in seen.shown}


def _as_json(stored: Participant | Item) -> Json:
    return json.decode(json.encode(stored), type=Json)
