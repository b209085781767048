"""The card of a hunt. The quarry's numbers stay off it."""

from collections.abc import Iterator, Sequence
from typing import Any

from pursuit.kit import Event, EventData, Json, Look, Participant, Standing, banner, told
from pursuit.kit.places import Place
from pursuit.kit.words import arithmetic, count, listed, packs, sentence
from pursuit.rulesets.hunt.rules import Hunt
from pursuit.rulesets.hunt.state import HuntChase, HuntEnded, Led, LostTrail, Seized
from pursuit.rulesets.route import way_story
from pursuit.rulesets.route.events import Began
from pursuit.rulesets.route.state import Foe, RouteRunner
from pursuit.rulesets.route.way_cards import WayPresenter

_ENDINGS = {
    "unfollowed": "Nobody is left on the trail. {quarry} got away.",
    "outlasted": "The trail goes cold. {quarry} got away.",
    "safe": "{place}, and out of your reach. {quarry} got away.",
    "cornered": "{place}, and nowhere left to run. Caught: {quarry}!",
}


class HuntPresenter(WayPresenter[Hunt, HuntChase]):
    def narrate(self, event: Event) -> Iterator[EventData]:
        match event:
            case Began(gap, quarry):
                ahead = f"Ahead of you: {packs(quarry)}, at {count(gap, 'pace')}."
                yield told("began", text=f"{ahead} After them!", gap=gap, banner=banner(Look.RUN, "After them", ahead))
            case Led(way, roll):
                yield told("quarry", text=f"The quarry picks a way: {sentence(way.name)}", rolls=[roll], name=way.name)
            case LostTrail(hunter):
                text = f"{hunter.name} has lost the trail."
                yield told("lost", hunter, text, tone="bad", banner=banner(Look.HAZARD, "Left behind"))
            case Seized():
                yield from _seized(event)
            case HuntEnded():
                yield _ended(event)
            case _:
                yield from way_story.narrate(event, self.rules.forward)

    def foe_facts(self, foe: Any, *, secrets: bool = False) -> Json:
        return {"status": foe.status}

    def foe_badge(self, foe: Any) -> str:
        return {"caught": "Caught", "escaped": "Got away"}.get(foe.status, "")

    def fighters(self) -> list[Participant]:
        caught = [one for one in self.chase.pursuers if one.status == "caught"]
        return [*self.chase.active, *caught] if caught else []

    def captors(self) -> dict[str, str]:
        caught = {one.id for one in self.chase.pursuers if one.status == "caught"}
        return {quarry: hunter for quarry, hunter in self.chase.captors.items() if quarry in caught}

    def foes_at(self, place: Place) -> list[Foe]:
        return self.chase.at_large if place.id == self.chase.place else []

    def foes_line(self, foes: Sequence[Foe]) -> str:
        return f"Ahead of you: {packs(foes)}" if foes else ""

    def fugitives(self) -> list[Foe]:
        return [one for one in self.chase.pursuers if one.status != "escaped"]

    def situation(self) -> str:
        return "The last round. Close the gap now, or lose them." if self.last_round else "Close the gap to 0."

    def row(self, runner: RouteRunner) -> Standing:
        """Once the hunt is over, a hunter is shown beside whatever they caught."""
        caught = [one for one in self.chase.pursuers if one.status == "caught"]
        theirs = [one for one in caught if self.chase.captors.get(one.id) == runner.id]
        row = super().row(runner)
        if theirs and runner.in_chase and self.chase.over:
            row |= {"standing": f"Caught {packs(theirs)}", "badge": f"Caught {packs(theirs)}", "place": 0}
        return row

    def standing(self, runner: RouteRunner) -> str:
        return "Lost the trail" if runner.status == "lost" else super().standing(runner)

    def headline(self) -> str:
        return (
            f"{packs(self.foes) or 'Nobody'}, hunted by {listed([one.name for one in self.chase.runners]) or 'nobody'}"
        )

    def outcome(self) -> str:
        fates = {"Caught": "caught", "Got away": "escaped"}
        names = {
            words: packs([one for one in self.chase.pursuers if one.status == fate]) for words, fate in fates.items()
        }
        return " ".join(["The hunt is over.", *(f"{words}: {who}." for words, who in names.items() if who)])


def _seized(event: Seized) -> Iterator[EventData]:
    hunter, quarry, grapple = event.hunter, event.quarry, event.grapple
    own = grapple.pursuer if grapple else None
    lunge = f"{hunter.name} lunges: {arithmetic(own)}." if own else f"{hunter.name} has done it."
    if quarry.status == "caught":
        notice = banner(Look.DAWN, f"Catches {quarry.name}")
        yield told("captured", hunter, f"{lunge} {quarry.name} is caught!", tone="good", rolls=[own], banner=notice)
    else:
        notice = banner(Look.HAZARD, "So close", f"{quarry.name} twists away")
        yield told("slipped", hunter, f"{lunge} {quarry.name} twists away.", tone="bad", rolls=[own], banner=notice)
    if grapple:
        text = f"{quarry.name}'s grapple against {hunter.name}: {arithmetic(grapple.runner)}."
        yield told("grapple", quarry, text, rolls=[grapple.runner], secret=True)


def _ended(event: HuntEnded) -> EventData:
    caught, quarry = event.cause == "cornered", packs(event.quarry)
    text = _ENDINGS[event.cause].format(place=event.place.name, quarry=quarry)
    notice = banner(Look.DAWN, "Cornered", quarry) if caught else banner(Look.DOOM, "Got away", quarry)
    return told("captured" if caught else "fled", text=text, tone="good" if caught else "bad", banner=notice)
