"""Dragging a fallen friend, and dropping gear: one's own or theirs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from pursuit.engine.chase import Chase, Event, Item, Play, Runner
from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, not_among
from pursuit.language import tr


@dataclass(frozen=True, kw_only=True)
class Carrier(Runner):
    dragging: str | None = None


CarrierT = TypeVar("CarrierT", bound=Carrier)


@dataclass(frozen=True)
class Dropped(Event):
    runner: Runner
    items: Sequence[Item]


@dataclass(frozen=True)
class Dragged(Event):
    runner: Runner
    friend: Runner
    released: bool


@dataclass(frozen=True, kw_only=True)
class CarryingChase(Chase[CarrierT]):
    def burden(self, runner: CarrierT) -> CarrierT | None:
        """The one whom this runner drags."""
        return self.find(runner.dragging) if runner.dragging else None

    def bearer(self, runner: CarrierT) -> CarrierT | None:
        """The one who drags this runner."""
        return next((other for other in self.runners if other.dragging == runner.id), None)

    def drag(self, runner: CarrierT, friend: CarrierT | None, play: Play) -> CarrierT:
        """Return the runner having taken up a friend or, with None, let theirs fall. It tells of that."""
        play.emit(Dragged(runner, friend or self.runner(runner.dragging), released=friend is None))
        return replace(runner, dragging=friend.id if friend else None)

    def load(self, runner: CarrierT) -> int:
        """The slots that a runner's gear fills, with that of anyone whom they drag."""
        return sum([item.slots for _, item in self._carried(runner)])

    def gear(self, runner: CarrierT) -> list[Item]:
        """What a runner could drop. A friend's things are named as in `Rope (Ben's)`."""
        return _marked(runner, self._carried(runner))

    def chosen(self, runner: CarrierT, ids: Sequence[str]) -> list[tuple[CarrierT, Item]]:
        """The items of a runner's `gear` that have these ids, each with its owner. Refuses any other id."""
        carried = {item.id: (owner, item) for owner, item in self._carried(runner)}
        if missing := [item_id for item_id in ids if item_id not in carried]:
            fault = not_among(missing[0], carried, "items")
            message = tr("{name} is not carrying that. Choose something else.", name=runner.name)
            raise Refusal(Code.NOT_ALLOWED, message, fault)
        return [carried[item_id] for item_id in dict.fromkeys(ids)]

    def drop(self, runner: CarrierT, chosen: Sequence[tuple[CarrierT, Item]], play: Play) -> Self:
        """Take the `chosen` items from their owners, and tell of it."""
        chase, gone = self, {item.id for _, item in chosen}
        for owner in {owner.id: owner for owner, _ in chosen}.values():
            chase = chase.with_runner(replace(owner, items=tuple(item for item in owner.items if item.id not in gone)))
        play.emit(Dropped(runner, _marked(runner, chosen)))
        return chase

    def _carried(self, runner: CarrierT) -> list[tuple[CarrierT, Item]]:
        return [(owner, item) for owner in (runner, self.burden(runner)) if owner for item in owner.items]


def _marked(carrier: Runner, carried: Iterable[tuple[Runner, Item]]) -> list[Item]:
    return [
        item if owner.id == carrier.id else replace(item, name=tr("{item} ({name}'s)", item=item.name, name=owner.name))
        for owner, item in carried
    ]
