"""Keeping containers and their contents pointing at each other, as either leaves or comes back."""

from collections.abc import Collection, Sequence

from pursuit.kit.sheets import ContainerLinks, Sheet
from pursuit.protocol import Json
from pursuit.sheets.writing.ledger import Tag


def containers_of(links: ContainerLinks | None, sheet: Sheet) -> dict[str, str]:
    """Return each item's container, or "" if it is loose."""
    found = {thing.id: thing.stored(links.container) if links else None for thing in sheet.items}
    return {item: container if isinstance(container, str) else "" for item, container in found.items()}


def relink(links: ContainerLinks, sheet: Sheet, away: Collection[str], returning: Sequence[Tag]) -> list[Json]:
    """Return the item updates for when `away` leave and `returning` come back. A container leaves empty."""
    before = {tag.item: tag.inside for tag in returning} | containers_of(links, sheet)
    after = {item: "" if container in away else container for item, container in before.items() if item not in away}
    for tag in returning:
        # Its container may have been sold since, and a sheet does not show what is in a container that it lacks.
        if after[tag.item] not in after:
            after[tag.item] = ""
        after |= {item: tag.item for item in tag.held if after.get(item) == ""}
    updates: dict[str, Json] = {
        item: {f"system.{links.container}": container or links.loose}
        for item, container in after.items()
        if container != before[item]
    }
    if links.contents:
        for container, contents in _relisted(links.contents, sheet, after, away, returning).items():
            updates.setdefault(container, {})[f"system.{links.contents}"] = contents
    return [{"_id": item} | update for item, update in updates.items()]


def _relisted(
    path: str, sheet: Sheet, after: dict[str, str], away: Collection[str], returning: Sequence[Tag]
) -> dict[str, list[str]]:
    """Return new lists for the containers that these comings and goings touch. Others are left as they are."""
    lists = {
        thing.id: [item for item in listed if isinstance(item, str)]
        for thing in sheet.items
        if thing.id in after and isinstance(listed := thing.stored(path), list)
    }
    touched = {container for container, listed in lists.items() if any(item in away for item in listed)}
    touched |= {tag.item for tag in returning if tag.held}
    touched |= {after.get(tag.item, "") for tag in returning}
    relisted = {}
    for container in sorted(touched & after.keys()):
        inside = [item for item, holder in after.items() if holder == container]
        contents = list(dict.fromkeys([item for item in lists.get(container, ()) if item in inside] + inside))
        if contents != lists.get(container):
            relisted[container] = contents
    return relisted
