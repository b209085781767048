"""The card of a hunt. The quarry's numbers stay off it."""

from collections.abc import Iterator, Sequence
from typing import Any

from pursuit.kit import Event, EventData, Json, Look, Participant, Sequel, Standing, SummingUp, banner, replace, told
from pursuit.kit.checks import MAX_GAP
from pursuit.kit.places import Finale, Place
from pursuit.kit.stunts import StuntSetting
from pursuit.kit.words import arithmetic, count, listed, packs, sentence
from pursuit.rulesets.hunt.closing import FIRST_ROUND_TO_LOSE, GAP_AFTER_TRICK
from pursuit.rulesets.hunt.endings import sum_up_hunt
from pursuit.rulesets.hunt.rules import Hunt
from pursuit.rulesets.hunt.state import Foiled, HuntChase, HuntEnded, Led, LostTrail, Seized, Tricked
from pursuit.rulesets.route import way_story
from pursuit.rulesets.route.events import Began
from pursuit.rulesets.route.state import Foe, RouteRunner
from pursuit.rulesets.route.way_cards import WayPresenter

_ENDINGS = {
    "unfollowed": "Footsteps dwindle somewhere ahead, and nobody is left to follow them.",
    "outlasted": "One more corner, and there is nobody beyond it. The trail has gone cold.",
    "safe": "It is out of your reach.",
    "cornered": "There is nowhere left to run.",
}
_TRICKS = (
    "A feint, a sidestep, and a hand closes on empty air.",
    "Something comes crashing down across the way, and it was no accident.",
    "The quarry doubles back, right under your arm.",
)


class HuntPresenter(WayPresenter[Hunt, HuntChase]):
    def narrate(self, event: Event) -> Iterator[EventData]:
        match event:
            case Began(gap, quarry):
                ahead = f"Ahead of you: {packs(quarry)}, at {count(gap, 'pace')}."
                yield told("began", text=f"{ahead} After them!", gap=gap, banner=banner(Look.RUN, "After them", ahead))
            case Led(way, roll):
                yield told("quarry", text=f"The quarry picks a way: {sentence(way.name)}", rolls=[roll], name=way.name)
            case LostTrail(hunters):
                yield told("cold", text="Everyone has fallen too far behind, and the trail is lost.", tone="bad")
                yield from (
                    told("lost", hunter, tone="bad", banner=banner(Look.HAZARD, "Left behind")) for hunter in hunters
                )
            case Tricked():
                yield _tricked(event, self.rules.trick_words)
            case Foiled(hunter, tricks):
                text = f"{hunter.name} sees what is coming, and foils {count(tricks, 'trick')}."
                yield told("foiled", hunter, text, tone="good", banner=banner(Look.SLIP, "Foils a trick"))
            case Seized():
                yield from _seized(event)
            case HuntEnded():
                yield from _ended(event)
            case _:
                yield from way_story.narrate(event, self.rules.forward)

    def facts(self) -> Json:
        return {"tricks": self.chase.tricks}

    def foe_badge(self, foe: Any) -> str:
        return {"caught": "Caught", "escaped": "Got away", "engaged": "Fighting"}.get(foe.status, "")

    def fighters(self) -> list[Participant]:
        caught = [one for one in self.chase.pursuers if one.status == "caught"]
        at_bay = self.chase.over and any(one.status == "engaged" for one in self.chase.pursuers)
        return [*super().fighters(), *([*self.chase.active, *caught] if caught or at_bay else ())]

    def sequel(self, options: Json) -> Sequel | None:
        """The quarry has only the tricks that it has not used."""
        words = [line for line in self.rules.trick_words.splitlines() if line.strip()][self.chase.tricks_used :]
        return super().sequel(options | {"tricks": self.chase.tricks, "trick_words": "\n".join(words)})

    def captors(self) -> dict[str, str]:
        caught = {one.id for one in self.chase.pursuers if one.status == "caught"}
        return {quarry: hunter for quarry, hunter in self.chase.captors.items() if quarry in caught}

    def foes_at(self, place: Place) -> list[Foe]:
        return self.chase.at_large if place.id == self.chase.place else []

    def foes_line(self, foes: Sequence[Foe]) -> str:
        if foes and self.chase.tricks:
            return f"Ahead of you, with {count(self.chase.tricks, 'trick')} left: {packs(foes)}"
        return f"Ahead of you: {packs(foes)}" if foes else ""

    def nearing_safety(self, places: int) -> str:
        round_ = self.chase.round
        return (
            f"Round {round_}: your last chance" if places == 1 else f"Round {round_}: {places} places left to catch up"
        )

    def out_in_front(self, runner: RouteRunner, friend: RouteRunner | None) -> str:
        return f"In reach! Paces that you gain now go to {friend.name}." if friend else "In reach!"

    def peril(self, runner: RouteRunner) -> str:
        gaps = [runner.gap, *(one.gap for one in self.chase.active if one.id != runner.id)]
        if self.chase.round < FIRST_ROUND_TO_LOSE or min(gaps) < MAX_GAP:
            return ""
        return "Everyone will be trailing. If the round ends so, the trail is lost."

    def stunt_setting(self, runner: RouteRunner) -> StuntSetting | None:
        setting, free = super().stunt_setting(runner), self.rules.may_act_freely(runner)
        return setting and replace(setting, pursuers=self.chase.tricks, target=self.chase.slowest, can_be_free=free)

    def summing_up(self) -> SummingUp:
        return sum_up_hunt(self.chase, self.rules.map.places)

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
        if runner.status == "running" and runner.gap == MAX_GAP:
            return "Trailing"
        return "Lost the trail" if runner.status == "lost" else super().standing(runner)

    def headline(self) -> str:
        return (
            f"{packs(self.foes) or 'Nobody'}, hunted by {listed([one.name for one in self.chase.runners]) or 'nobody'}"
        )

    def outcome(self) -> str:
        fates = {"Caught": "caught", "Got away": "escaped", "Turned to fight": "engaged"}
        names = {
            words: packs([one for one in self.chase.pursuers if one.status == fate]) for words, fate in fates.items()
        }
        return " ".join(["The hunt is over.", *(f"{words}: {who}." for words, who in names.items() if who)])


def _seized(event: Seized) -> Iterator[EventData]:
    hunter, quarry, grapple = event.hunter, event.quarry, event.grapple
    own = grapple.pursuer if grapple else None
    lunge = f"{hunter.name} lunges: {arithmetic(own)}." if own else f"{hunter.name} has done it."
    if quarry.status == "caught":
        result, notice = f"{quarry.name} is caught!", banner(Look.DAWN, f"Catches {quarry.name}")
        line = told("captured", hunter, f"{lunge} {result}", tone="good", rolls=[own], banner=notice)
    else:
        result, notice = f"{quarry.name} twists away.", banner(Look.HAZARD, "So close", f"{quarry.name} twists away")
        line = told("slipped", hunter, f"{lunge} {result}", tone="bad", rolls=[own], banner=notice)
    yield {**line, "tale": f"{hunter.name} lunges. {result}"} if own else line
    if grapple:
        text = f"{quarry.name}'s grapple against {hunter.name}: {arithmetic(grapple.runner)}."
        yield told("grapple", quarry, text, rolls=[grapple.runner], secret=True)


def _tricked(event: Tricked, words: str) -> EventData:
    own = [line for line in words.splitlines() if line.strip()]
    trick = sentence(own[event.number]) if event.number < len(own) else _TRICKS[event.number % len(_TRICKS)]
    setback = f"Nobody is nearer than {GAP_AFTER_TRICK} paces now."
    text = f"{event.hunter.name} is within reach! {trick} {setback}"
    return told("trick", text=text, tone="bad", banner=banner(Look.STUNT, "A trick", setback, trick))


def _ended(event: HuntEnded) -> Iterator[EventData]:
    caught, quarry, place = event.cause == "cornered", packs(event.quarry), event.place
    scene = "" if isinstance(place, Finale) and place.ending else _ENDINGS[event.cause]
    if event.cause in ("safe", "cornered"):
        scene = f"{sentence(place.name)} {place.text or scene}"
        yield way_story.told_arrival(place)
    if caught:
        yield told(
            "captured", text=f"{scene} Caught: {quarry}!", tone="good", banner=banner(Look.DAWN, "Cornered", quarry)
        )
    else:
        yield from way_story.told_ending(place)
        yield told("fled", text=f"{scene} {quarry} got away.".strip(), tone="bad")
