"""The card of a hunt. The quarry's numbers stay off it."""

from collections.abc import Iterator, Sequence
from typing import Any

from pursuit.kit import (
    Event,
    EventData,
    Json,
    Look,
    Participant,
    Sequel,
    Standing,
    SummingUp,
    banner,
    replace,
    told,
    tr,
    tr_as,
    tr_later,
    tr_n,
)
from pursuit.kit.checks import MAX_GAP
from pursuit.kit.places import Finale, Place
from pursuit.kit.stunts import StuntSetting
from pursuit.kit.words import arithmetic, listed, packs, sentence, status_name
from pursuit.rulesets.hunt.closing import FIRST_ROUND_TO_LOSE, GAP_AFTER_TRICK
from pursuit.rulesets.hunt.endings import sum_up_hunt
from pursuit.rulesets.hunt.rules import Hunt
from pursuit.rulesets.hunt.state import Foiled, HuntChase, HuntEnded, Led, LostTrail, Seized, Tricked
from pursuit.rulesets.route import way_story
from pursuit.rulesets.route.events import Began
from pursuit.rulesets.route.state import Foe, RouteRunner
from pursuit.rulesets.route.way_cards import WayPresenter

_ENDINGS = tr_later(
    {
        "unfollowed": "Footsteps dwindle somewhere ahead, and nobody is left to follow them.",
        "outlasted": "One more corner, and there is nobody beyond it. The trail has gone cold.",
        "safe": "It is out of your reach.",
        "cornered": "There is nowhere left to run.",
    }
)
_TRICKS = tr_later(
    (
        "A feint, a sidestep, and a hand closes on empty air.",
        "Something comes crashing down across the way, and it was no accident.",
        "The quarry doubles back, right under your arm.",
    )
)


class HuntPresenter(WayPresenter[Hunt, HuntChase]):
    def narrate(self, event: Event) -> Iterator[EventData]:
        match event:
            case Began(gap, quarry):
                ahead = tr_n(
                    "Ahead of you: {foes}, at {n} pace.", "Ahead of you: {foes}, at {n} paces.", gap, foes=packs(quarry)
                )
                notice = banner(Look.RUN, tr("After them"), ahead)
                yield told("began", text=f"{ahead} {tr('After them!')}", gap=gap, banner=notice)
            case Led(way, roll):
                text = tr("The quarry picks a way: {way}", way=sentence(way.name))
                yield told("quarry", text=text, rolls=[roll], name=way.name)
            case LostTrail(hunters):
                yield told("cold", text=tr("Everyone has fallen too far behind, and the trail is lost."), tone="bad")
                for hunter in hunters:
                    yield told("lost", hunter, tone="bad", banner=banner(Look.HAZARD, tr_as("banner", "Left behind")))
            case Tricked():
                yield _tricked(event, self.rules.trick_words)
            case Foiled(hunter, tricks):
                text = tr_n(
                    "{name} sees what is coming, and foils {n} trick.",
                    "{name} sees what is coming, and foils {n} tricks.",
                    tricks,
                    name=hunter.name,
                )
                yield told("foiled", hunter, text, tone="good", banner=banner(Look.SLIP, tr("Foils a trick")))
            case Seized():
                yield from _seized(event)
            case HuntEnded():
                yield from _ended(event)
            case _:
                yield from way_story.narrate(event, self.rules.forward)

    def facts(self) -> Json:
        return {"tricks": self.chase.tricks}

    def foe_badge(self, foe: Any) -> str:
        badges = tr_later({"caught": "Caught", "escaped": "Got away", "engaged": "Fighting"}, "status")
        return tr_as("status", badges.get(foe.status, ""))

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
            return tr_n(
                "Ahead of you, with {n} trick left: {foes}",
                "Ahead of you, with {n} tricks left: {foes}",
                self.chase.tricks,
                foes=packs(foes),
            )
        return tr("Ahead of you: {foes}", foes=packs(foes)) if foes else ""

    def nearing_safety(self, places: int) -> str:
        round_ = self.chase.round
        if places == 1:
            return tr("Round {round}: your last chance", round=round_)
        return tr_n(
            "Round {round}: {n} place left to catch up",
            "Round {round}: {n} places left to catch up",
            places,
            round=round_,
        )

    def out_in_front(self, runner: RouteRunner, friend: RouteRunner | None) -> str:
        return tr("In reach! Paces that you gain now go to {name}.", name=friend.name) if friend else tr("In reach!")

    def peril(self, runner: RouteRunner) -> str:
        gaps = [runner.gap, *(one.gap for one in self.chase.active if one.id != runner.id)]
        if self.chase.round < FIRST_ROUND_TO_LOSE or min(gaps) < MAX_GAP:
            return ""
        return tr("Everyone will be trailing. If the round ends so, the trail is lost.")

    def stunt_setting(self, runner: RouteRunner) -> StuntSetting | None:
        setting, free = super().stunt_setting(runner), self.rules.may_act_freely(runner)
        return setting and replace(setting, pursuers=self.chase.tricks, target=self.chase.slowest, can_be_free=free)

    def summing_up(self) -> SummingUp:
        return sum_up_hunt(self.chase, self.rules.map.places)

    def fugitives(self) -> list[Foe]:
        return [one for one in self.chase.pursuers if one.status != "escaped"]

    def situation(self) -> str:
        return tr("The last round. Close the gap now, or lose them." if self.last_round else "Close the gap to 0.")

    def row(self, runner: RouteRunner) -> Standing:
        """Once the hunt is over, a hunter is shown beside whatever they caught."""
        caught = [one for one in self.chase.pursuers if one.status == "caught"]
        theirs = [one for one in caught if self.chase.captors.get(one.id) == runner.id]
        row = super().row(runner)
        if theirs and runner.in_chase and self.chase.over:
            caught_them = tr_as("said of the hunter", "Caught {quarry}", quarry=packs(theirs))
            row |= {"standing": caught_them, "badge": caught_them, "place": 0}
        return row

    def standing(self, runner: RouteRunner) -> str:
        if runner.status == "running" and runner.gap == MAX_GAP:
            return tr_as("status", "Trailing")
        return tr_as("status", "Lost the trail") if runner.status == "lost" else super().standing(runner)

    def headline(self) -> str:
        quarry, hunters = packs(self.foes) or tr("Nobody"), listed([one.name for one in self.chase.runners])
        return tr(
            "{quarry}, hunted by {hunters}" if hunters else "{quarry}, hunted by nobody", quarry=quarry, hunters=hunters
        )

    def outcome(self) -> str:
        fates = tr_later(
            {"caught": "Caught: {quarry}.", "escaped": "Got away: {quarry}.", "engaged": "Turned to fight: {quarry}."}
        )
        lines = [
            tr(words, quarry=names)
            for fate, words in fates.items()
            if (names := packs([one for one in self.chase.pursuers if one.status == fate]))
        ]
        return " ".join([tr("The hunt is over."), *lines])


def _seized(event: Seized) -> Iterator[EventData]:
    hunter, quarry, grapple = event.hunter, event.quarry, event.grapple
    own = grapple.pursuer if grapple else None
    lunge = tr(
        "{name} lunges: {roll}." if own else "{name} has done it.", name=hunter.name, roll=own and arithmetic(own)
    )
    if quarry.status == "caught":
        result = tr("{name} is caught!", name=quarry.name)
        notice = banner(Look.DAWN, tr("Catches {quarry}", quarry=quarry.name))
        line = told("captured", hunter, f"{lunge} {result}", tone="good", rolls=[own], banner=notice)
    else:
        result = tr("{name} twists away.", name=quarry.name)
        notice = banner(Look.HAZARD, tr("So close"), tr("{name} twists away", name=quarry.name))
        line = told("slipped", hunter, f"{lunge} {result}", tone="bad", rolls=[own], banner=notice)
    yield {**line, "tale": f"{tr('{name} lunges.', name=hunter.name)} {result}"} if own else line
    if grapple:
        roll = arithmetic(grapple.runner)
        text = tr("{quarry}'s grapple against {name}: {roll}.", quarry=quarry.name, name=hunter.name, roll=roll)
        yield told("grapple", quarry, text, rolls=[grapple.runner], secret=True)


def _tricked(event: Tricked, words: str) -> EventData:
    own = [line for line in words.splitlines() if line.strip()]
    trick = sentence(own[event.number]) if event.number < len(own) else tr(_TRICKS[event.number % len(_TRICKS)])
    setback = tr("Nobody is nearer than {gap} paces now.", gap=GAP_AFTER_TRICK)
    text = " ".join([tr("{name} is within reach!", name=event.hunter.name), trick, setback])
    return told("trick", text=text, tone="bad", banner=banner(Look.STUNT, tr("A trick"), setback, trick))


def _ended(event: HuntEnded) -> Iterator[EventData]:
    caught, quarry, place = event.cause == "cornered", packs(event.quarry), event.place
    scene = "" if isinstance(place, Finale) and place.ending else tr(_ENDINGS[event.cause])
    if event.cause in ("safe", "cornered"):
        scene = f"{sentence(place.name)} {place.text or scene}"
        yield way_story.told_arrival(place)
    if caught:
        fate, notice = tr("Caught: {quarry}!", quarry=quarry), banner(Look.DAWN, status_name("cornered"), quarry)
        yield told("captured", text=f"{scene} {fate}", tone="good", banner=notice)
    else:
        yield from way_story.told_ending(place)
        fate = tr_n("{names} got away.", "{names} got away.", len(event.quarry), names=quarry)
        yield told("fled", text=f"{scene} {fate}".strip(), tone="bad")
