"""The writes that take one drop off a sheet, and those that give it back.

The module may be cut off after any step, so each function looks at what has been done and asks only for the rest.
A drop enters the ledger after its items have gone, and leaves it before they return. In between, the tags on copies
and stacks say what is outstanding. Coins change in the same update as the ledger.
"""

from dataclasses import dataclass
from hashlib import sha256

from msgspec import structs

from pursuit.engine.chase import Part
from pursuit.engine.copying import replace
from pursuit.kit.sheets import SheetItem
from pursuit.kit.sheets.documents import tidy
from pursuit.language import tr
from pursuit.protocol import Json
from pursuit.protocol.sheet_replies import Keep, Pile, Restore, Writes, no_writes
from pursuit.sheets.writing import ledger
from pursuit.sheets.writing.containers import containers_of, relink
from pursuit.sheets.writing.ledger import Entry, Tag
from pursuit.sheets.writing.live import Copy, LiveSheet
from pursuit.sheets.writing.parts import purse_part, quantity_of, unit_of

_MAX_EARLIER_DROPS = 10


@dataclass(frozen=True)
class Drop:
    """Something that a runner dropped or used up. `key` names it in the ledger."""

    chase: str
    key: str
    parts: tuple[Part, ...]
    used: bool = False


@dataclass(frozen=True)
class Outcome:
    """The two writes for a drop: `steps` moves items, and the other stores `entry` and the actor's new `purse`."""

    steps: Writes
    entry: Entry
    purse: dict[str, float]
    moved: list[tuple[str, str | None]]
    """The name of each thing that moves, with that of whoever it is taken back from."""
    missing: list[str]
    """The names of things that should move and are nowhere to be found."""


def take(sheet: LiveSheet, drop: Drop) -> Outcome:
    """Take no more than the drop's parts say, and no more than the sheet still has."""
    entry = sheet.entry(drop.chase)
    steps, names = _take_items(sheet, drop)
    wanted = [part for part in drop.parts if part.purse and part.id in sheet.game.purse]
    found = [replace(part, quantity=min(part.quantity, int(sheet.actor.amount(part.id)))) for part in wanted]
    coins = [part for part in found if part.quantity]
    if coins and not drop.used and not any(not copy.tag.item for copy in _copies(sheet, drop.chase, drop.key)):
        steps["pile"].append(_pile(sheet, drop, coins))
    amounts = {part.id: part.quantity for part in coins}
    return Outcome(
        steps,
        structs.replace(entry, drops=entry.drops | {drop.key: amounts}, items=entry.items | {drop.key: names}),
        {part.id: sheet.actor.amount(part.id) - part.quantity for part in coins},
        [(name, None) for name in (*names.values(), *(part.label for part in coins))],
        [part.label for part in drop.parts if part.id not in names and part.id not in amounts],
    )


def written_drops(sheet: LiveSheet, chase: str) -> list[str]:
    """Return the keys of the drops that a chase has taken from this sheet, wholly or in part, newest first."""
    tags = [*(copy.tag for copy in sheet.copies), *sheet.stack_tags]
    return list(dict.fromkeys([*sheet.entry(chase).drops, *(tag.drop for tag in tags if tag.chase == chase)]))[::-1]


def is_picked_up(sheet: LiveSheet, chase: str, key: str) -> bool:
    return any(copy.holder_name for copy in _copies(sheet, chase, key))


def earlier_drops(sheet: LiveSheet, chase: str, key: str) -> set[tuple[str, str, str]]:
    """Return the owner, the chase and the key of each drop from which this one's things had been picked up."""
    tags = [*(copy.tag for copy in _copies(sheet, chase, key)), *_stack_tags(sheet, chase, key)]
    return {(each.owner, each.chase, each.drop) for tag in tags for each in tag.earlier}


def give_back(sheet: LiveSheet, chase: str, key: str) -> Outcome:
    """Return a drop to the sheet, from whoever has picked it up or else from the world's items."""
    entry, copies = sheet.entry(chase), _copies(sheet, chase, key)
    # Someone may have used a thing since they picked it up, so theirs is the true one.
    sources = {copy.tag.item: copy for copy in sorted(copies, key=lambda copy: bool(copy.holder_name))}
    pile = sources.pop("", None)
    steps, returned = _return_items(sheet, _stack_tags(sheet, chase, key), sources)
    steps["reclaim"] = [{"holder": copy.holder, "id": copy.item.id} for copy in copies if copy.holder]
    steps["discard"] = [copy.item.id for copy in copies if not copy.holder]
    coins, spent = _coins_to_return(sheet, entry.drops.get(key, {}), pile)

    names = entry.items.get(key, {})
    lost = [name for item, name in names.items() if item not in returned and item not in sheet.items]
    return Outcome(
        steps,
        structs.replace(entry, drops=_without(entry.drops, key), items=_without(entry.items, key)),
        {part.id: sheet.actor.plus(part.id) + part.quantity for part in coins},
        [(name, _holder(sheet, sources.get(item))) for item, name in returned.items()]
        + [(part.label, _holder(sheet, pile)) for part in coins],
        [tidy(name, tr("an item")) for name in lost] + [part.label for part in spent],
    )


def _return_items(sheet: LiveSheet, stacks: list[Tag], sources: dict[str, Copy]) -> tuple[Writes, dict[str, str]]:
    """Return the steps that refill these stacks and restore these copies, and the name of each thing, by id."""
    steps, absent = no_writes(), [copy for item, copy in sources.items() if item not in sheet.items]
    steps["restore"] = [_restore(sheet, copy) for copy in absent]
    steps["items"] = [_recount(sheet, sheet.items[tag.item], tag, taking=False) for tag in stacks]
    whole = [copy.tag for copy in sources.values() if not copy.tag.quantity or copy in absent]
    # Some games take an item off as it is created, so it is put on again afterwards.
    steps["items"] += [{"_id": tag.item} | worn for tag in whole if (worn := _as_worn(sheet, tag))]
    if sheet.game.links and whole:
        steps["items"] += relink(sheet.game.links, sheet.actor, (), whole)
    updates: dict[str, Json] = {}
    for update in steps["items"]:
        updates.setdefault(update["_id"], {}).update(update)
    steps["items"] = list(updates.values())
    names = {copy.tag.item: _label(copy.item, quantity_of(copy.item, sheet.game)) for copy in absent}
    return steps, names | {tag.item: _label(sheet.items[tag.item], tag.quantity) for tag in stacks}


def _coins_to_return(sheet: LiveSheet, taken: dict[str, int], pile: Copy | None) -> tuple[list[Part], list[Part]]:
    """Return the amounts that come back, and those that someone has taken out of the pile."""
    game, back, spent = sheet.game, [], []
    # A ledger may have been edited, so it is never trusted to name a path of its own.
    for path in (path for path in game.purse if path in taken):
        left = min(taken[path], int(pile.item.amount(path))) if pile and game.loot_has_purse else taken[path]
        back.append(purse_part(game, path, left))
        spent.append(purse_part(game, path, taken[path] - left))
    return [part for part in back if part.quantity], [part for part in spent if part.quantity]


def _take_items(sheet: LiveSheet, drop: Drop) -> tuple[Writes, dict[str, str]]:
    """Return the steps that are still needed, and the name of each item that the drop takes, by id."""
    game, containers = sheet.game, containers_of(sheet.game.links, sheet.actor)
    copied = {copy.tag.item: copy.tag for copy in _copies(sheet, drop.chase, drop.key)}
    reduced = {tag.item for tag in _stack_tags(sheet, drop.chase, drop.key)}
    steps, tags = no_writes(), dict(copied)
    names: dict[str, str] = {}
    for part in (part for part in drop.parts if not part.purse):
        item = sheet.items.get(part.id)
        if item is None or part.id in reduced:
            names |= {part.id: part.label} if part.id in copied or item else {}
            continue
        tag = tags[part.id] = copied.get(part.id) or _tag(sheet, drop, part, containers)
        names[part.id] = _label(item, tag.quantity or quantity_of(item, game))
        if part.id not in copied and not (drop.used and tag.quantity):
            steps["keep"].append(_keep(sheet, item, tag, drop))
        if tag.quantity:
            steps["items"].append(_recount(sheet, item, tag, taking=True))
        else:
            steps["delete"].append(part.id)
    # Dragging an item copies it, so the one that was picked up may still lie among the world's.
    steps["discard"] = [_copy_id(tag.earlier[-1]) for tag in tags.values() if tag.earlier and not tag.quantity]
    if game.links and steps["delete"]:
        steps["items"] += relink(game.links, sheet.actor, steps["delete"], ())
    lit = {item.id for item in sheet.actor.items if _is_lit(sheet, item)}
    steps["darken"] = bool(lit) and lit <= set(steps["delete"])
    return steps, names


def _tag(sheet: LiveSheet, drop: Drop, part: Part, containers: dict[str, str]) -> Tag:
    item = sheet.items[part.id]
    tag = Tag(1, drop.chase, drop.key, part.id, earlier=_history(item))
    if 0 < part.quantity < quantity_of(item, sheet.game):
        return structs.replace(tag, quantity=part.quantity, owner=sheet.sent["uuid"])
    inside = containers[part.id] if containers[part.id] in sheet.items else ""
    contents = tuple(each for each, container in containers.items() if container == part.id)
    worn = {path: value for path in sheet.game.worn if (value := item.stored(path)) is not None}
    return structs.replace(tag, inside=inside, held=contents, worn=worn)


def _history(item: SheetItem) -> tuple[Tag, ...]:
    owner, tag = item.at(ledger.OWNER_PATH), ledger.read_tag(item.at(ledger.TAG_PATH))
    if not tag or not isinstance(owner, str):
        return ()
    return (*tag.earlier, structs.replace(tag, owner=owner, earlier=()))[-_MAX_EARLIER_DROPS:]


def _as_worn(sheet: LiveSheet, tag: Tag) -> Json:
    # A tag may have been edited, so it is never trusted to name a path of its own.
    return {f"system.{path}": tag.worn[path] for path in sheet.game.worn if path in tag.worn}


def _keep(sheet: LiveSheet, item: SheetItem, tag: Tag, drop: Drop) -> Keep:
    changes: Json = {f"system.{sheet.game.quantity}": tag.quantity} if tag.quantity else {}
    if (links := sheet.game.links) and item.stored(links.container):
        # What is dropped in its bag lies in the bag's copy, and anything else lies loose.
        bagged = any(part.id == tag.inside for part in drop.parts)
        bag = _copy_id(structs.replace(tag, item=tag.inside))
        changes[f"system.{links.container}"] = bag if bagged else links.loose
    if _is_lit(sheet, item):
        changes[f"system.{sheet.game.lit}"] = False
    return {"item": item.id, "id": _copy_id(tag), "tag": ledger.encode(tag), "changes": changes, "used": drop.used}


def _pile(sheet: LiveSheet, drop: Drop, coins: list[Part]) -> Pile:
    game, tag = sheet.game, Tag(1, drop.chase, drop.key, "")
    changes: Json = {f"system.{part.id}": part.quantity for part in coins} if game.loot_has_purse else {}
    # In English at every table, since `gear_kind` goes by this name once someone has picked the pile up.
    name = ", ".join(f"{part.quantity:,} {unit_of(game, part.id)}" for part in coins)
    return {"id": _copy_id(tag), "tag": ledger.encode(tag), "name": name, "type": game.loot, "changes": changes}


def _restore(sheet: LiveSheet, copy: Copy) -> Restore:
    links, tag, changes = sheet.game.links, copy.tag, Json()
    if links and (tag.inside or copy.item.stored(links.container)):
        changes[f"system.{links.container}"] = tag.inside or links.loose
    if tag.earlier:
        # It is again something that was picked up, which an undo of that earlier drop must find.
        earlier = tag.before(len(tag.earlier))
        changes |= {ledger.OWNER_PATH: earlier.owner, ledger.TAG_PATH: ledger.encode(earlier)}
    return {"id": copy.item.id, "holder": copy.holder, "item": copy.tag.item, "changes": changes}


def _recount(sheet: LiveSheet, item: SheetItem, tag: Tag, *, taking: bool) -> Json:
    """Return the update that takes the tag's quantity from a stack, or puts it back."""
    chases = {*sheet.entries, tag.chase}
    tags = [each for each in sheet.stack_tags if each.item == item.id and each != tag and each.chase in chases]
    tags += [tag] if taking else []
    quantity = max(0, quantity_of(item, sheet.game) + (-tag.quantity if taking else tag.quantity))
    count: Json = {f"system.{sheet.game.quantity}": quantity} if sheet.game.quantity else {}
    return {"_id": item.id, ledger.TAKEN_PATH: ledger.encode(tags) if tags else ""} | count


def _copies(sheet: LiveSheet, chase: str, key: str) -> list[Copy]:
    return [copy for copy in sheet.copies if (copy.tag.chase, copy.tag.drop) == (chase, key)]


def _stack_tags(sheet: LiveSheet, chase: str, key: str) -> list[Tag]:
    return [tag for tag in sheet.stack_tags if (tag.chase, tag.drop) == (chase, key)]


def _copy_id(tag: Tag) -> str:
    return sha256(f"{tag.chase}\n{tag.drop}\n{tag.item}".encode(errors="replace")).hexdigest()[:16]


def _holder(sheet: LiveSheet, copy: Copy | None) -> str | None:
    return (copy.holder_name or None) if copy and copy.holder != sheet.sent["uuid"] else None


def _is_lit(sheet: LiveSheet, item: SheetItem) -> bool:
    return bool(sheet.game.lit and item.get(sheet.game.lit))


def _label(item: SheetItem, quantity: int) -> str:
    return Part(item.id, item.name, quantity).label


def _without(by_drop: Json, key: str) -> Json:
    return {other: value for other, value in by_drop.items() if other != key}
