"""An actor's sheet as the Foundry module sends it, and what it would be after a write."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Self

from pursuit import sheets
from pursuit.engine.copying import replace
from pursuit.kit.sheets import GameReader, Reading, Sheet, SheetItem
from pursuit.kit.sheets.documents import STORED, tidy
from pursuit.kit.sheets.reading import RANGES
from pursuit.language import tr
from pursuit.protocol import Json
from pursuit.protocol.sheet_replies import Keep, Pile, Writes
from pursuit.sheets.load import item_id, offered
from pursuit.sheets.writing import ledger
from pursuit.sheets.writing.ledger import Entry, Ledger, Tag
from pursuit.sheets.writing.parts import parts_of


@dataclass(frozen=True)
class Copy:
    """A copy of something that the actor dropped: in the world's items, or on the actor `holder` who picked it up."""

    tag: Tag
    item: SheetItem
    holder: str | None
    holder_name: str
    """Who has it, or else who picked it up and dropped it again. It is empty if nobody has touched it."""


@dataclass(frozen=True)
class LiveSheet:
    """`world` and `sent` are the JSON that `pursuit.protocol.sheets` describes. Neither is ever changed."""

    world: Json
    sent: Json
    mapping: Mapping[str, str] | None = None

    @cached_property
    def game(self) -> GameReader:
        return sheets.game_for(self.world["system"], self.mapping)

    @cached_property
    def actor(self) -> Sheet:
        return Sheet.of(self.sent, self.world.get("settings"))

    @cached_property
    def items(self) -> dict[str, SheetItem]:
        return {item.id: item for item in self.actor.items}

    @property
    def rerolls(self) -> int | None:
        """None if the sheet has no place for them."""
        pool = self.game.rerolls_of(self.actor)
        return min(max(int(pool.level(self.actor) or 0), 0), RANGES["rerolls"][1]) if pool else None

    @cached_property
    def ledger(self) -> Ledger:
        return ledger.read_ledger(self.sent["ledger"], [(copy.tag, copy.item.name) for copy in self.copies])

    @property
    def entries(self) -> dict[str, Entry]:
        return self.ledger.chases

    def entry(self, chase: str) -> Entry:
        return self.entries.get(chase, Entry())

    @cached_property
    def copies(self) -> list[Copy]:
        someone = tr("Someone")
        return [
            Copy(tag, _item_of(copy), copy["holder"], tidy(copy["holder_name"], someone if copy["holder"] else ""))
            for copy in self.sent["left"]
            if (tag := ledger.read_tag(copy["tag"]))
        ]

    @cached_property
    def stack_tags(self) -> list[Tag]:
        """What has been taken from the stacks that are still on the sheet."""
        tags = [(item, tag) for item in self.actor.items for tag in ledger.read_tags(item.at(ledger.TAKEN_PATH))]
        return [tag for item, tag in tags if (tag.item, tag.owner) == (item.id, self.sent["uuid"])]

    @property
    def write_stamp(self) -> str:
        """A digest that changes with every step of a write that could change the actor's load."""
        copies = [(copy.item.id, copy.holder, copy.tag.item in self.items) for copy in self.copies]
        return sha256(ledger.encode([self.entries, copies, self.stack_tags]).encode()).hexdigest()[:16]

    def read(self, who: str) -> Reading:
        """Read the participant `who`, giving each item the `parts` that dropping it would take from this sheet."""
        reading = sheets.read(self.world, self.sent, who, self.mapping)
        burdens = {item_id(who, burden): burden for burden in offered(self.game.load(self.actor))}
        for item in reading.fields["items"]:
            item["parts"] = [dict(vars(part)) for part in parts_of(burdens[item["id"]], self.game, self.actor)]
        return reading

    def with_ledger(self, text: str | None) -> Self:
        return replace(self, sent=self.sent | {"ledger": text})

    def with_passed_on(self, droppers: Iterable[tuple[str, "LiveSheet"]]) -> Self:
        """Count among its copies whatever it dropped that these actors, given with their names, dropped again."""
        passed = [
            copy | {"tag": ledger.encode(tag.before(drops)), "holder_name": copy["holder_name"] or name}
            for name, dropper in droppers
            for copy in dropper.sent["left"]
            if (tag := ledger.read_tag(copy["tag"])) and not tag.quantity
            for drops, earlier in enumerate(tag.earlier, 1)
            if earlier.owner == self.sent["uuid"]
        ]
        return replace(self, sent=self.sent | {"left": [*self.sent["left"], *passed]}) if passed else self

    def after(self, write: Writes) -> Self:
        """Return the sheet that the module would send after this write, but with nothing derived afresh."""
        items = {item["id"]: item for item in self.sent["items"]}
        copies, uuid = list(self.sent["left"]), self.sent["uuid"]
        made: list[tuple[Keep | Pile, Json]] = [(keep, items[keep["item"]]) for keep in write["keep"]]
        made += [(step, {"name": step["name"], "type": step["type"], "values": {}}) for step in write["pile"]]
        for step, source in made:
            place = {"id": step["id"], "tag": step["tag"], "holder": None, "holder_name": ""}
            copies.append(_changed(source, step["changes"]) | place)
        by_place = {(copy["holder"], copy["id"]): copy for copy in copies}
        for back in write["restore"]:
            changes = {ledger.OWNER_PATH: None, ledger.TAG_PATH: None} | back["changes"]
            copy = _changed(by_place[back["holder"], back["id"]], changes) | {"id": back["item"]}
            items[back["item"]] = {name: copy[name] for name in ("id", "name", "type", "values")}
            if changes[ledger.OWNER_PATH] == uuid:
                copies.append(copy | {"tag": changes[ledger.TAG_PATH], "holder": uuid})
        for update in write["items"]:
            changes = {path: value for path, value in update.items() if path != "_id"}
            items[update["_id"]] = _changed(items[update["_id"]], changes)
        removed: set[tuple[str | None, str]] = {(None, id_) for id_ in write["discard"]}
        removed |= {(each["holder"], each["id"]) for each in write["reclaim"]}
        deleted = {*write["delete"], *(id_ for holder, id_ in removed if holder == uuid)}
        sent = _changed(self.sent, write["actor"]) | {
            "items": [item for item in items.values() if item["id"] not in deleted],
            "left": [copy for copy in copies if (copy["holder"], copy["id"]) not in removed],
            "ledger": write["ledger"],
        }
        return replace(self, sent=sent)


def _item_of(copy: Json) -> SheetItem:
    return SheetItem(copy["type"], copy["values"], copy["id"], tidy(copy["name"], tr("Something")))


def _changed(document: Json, changes: Json) -> Json:
    values = document["values"]
    stored = {STORED + path: value for path, value in changes.items() if STORED + path in values}
    return document | {"values": values | changes | stored}
