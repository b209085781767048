"""The card of a route."""

from collections.abc import Iterator, Sequence
from typing import Any

from pursuit.kit import Button, Event, EventData, Json, Participant, SummingUp, button, tr, tr_as, tr_later, tr_n
from pursuit.kit.checks import MAX_GAP
from pursuit.kit.grabs import struggle_button
from pursuit.kit.places import Place
from pursuit.kit.stunts import StuntSetting
from pursuit.kit.words import listed, packs, sentence, status_name
from pursuit.rulesets.route import buttons, story, way_story
from pursuit.rulesets.route.endings import sum_up_flight
from pursuit.rulesets.route.rules import Route, stealth_chance
from pursuit.rulesets.route.state import Foe, RouteChase, RouteRunner, by_place
from pursuit.rulesets.route.way_cards import WayPresenter
from pursuit.rulesets.route.wounds import BOWSHOT


class RoutePresenter(WayPresenter[Route, RouteChase]):
    def hides(self, participant: Participant) -> bool:
        return isinstance(participant, Foe) and participant.hidden

    def narrate(self, event: Event) -> Iterator[EventData]:
        yield from story.narrate(event, self.rules.map.places)
        yield from way_story.narrate(event, self.rules.forward)

    def foe_facts(self, foe: Any, *, secrets: bool = False) -> Json:
        placed = not foe.sweeps and (secrets or foe.place in self.chase.reached)
        return super().foe_facts(foe, secrets=secrets) | ({"place": foe.place} if placed else {})

    def foe_badge(self, foe: Any) -> str:
        held = listed([runner.name for runner in self.chase.runners if runner.holder == foe.id])
        if foe.status == "gone":
            return tr_as("status", "Gave up" if foe.hp else "Down")
        return status_name("fighting") if foe.status == "engaged" else held and tr("Has {names}", names=held)

    def fighters(self) -> list[Participant]:
        """Those who turned, the caught, and the pursuers who are with the caught or, if all have run on, any left."""
        caught = [runner for runner in self.chase.runners if runner.status == "caught"]
        foes = [foe for foe in self.chase.pursuers if foe.status in ("chasing", "holding") and not foe.sweeps]
        there = [foe for foe in foes if any(foe.place == runner.place for runner in caught)]
        return [*super().fighters(), *([*caught, *(there or foes)] if caught and foes else ())]

    def captors(self) -> dict[str, str]:
        captives = [runner for runner in self.chase.runners if runner.status in ("held", "caught")]
        return {
            runner.id: captor
            for runner in captives
            if (captor := runner.holder or runner.captor or next((foe.id for foe in self.chase.threats(runner)), None))
        }

    def foes_at(self, place: Place) -> list[Foe]:
        return self.chase.foes_in(place.id, "chasing", "holding")

    def foes_line(self, foes: Sequence[Foe]) -> str:
        if any(foe.shoots for foe in foes):
            return tr("Behind you, and shooting at {range} paces or less: {foes}", range=BOWSHOT, foes=packs(foes))
        return tr("Behind you: {foes}", foes=packs(foes)) if foes else tr("Nothing is behind you")

    def nearing_safety(self, places: int) -> str:
        round_ = self.chase.round
        if places == 1:
            return tr("Round {round}: safety is next", round=round_)
        return tr_n("Round {round}: {n} place to safety", "Round {round}: {n} places to safety", places, round=round_)

    def out_in_front(self, runner: RouteRunner, friend: RouteRunner | None) -> str:
        if friend:
            return tr("Nobody gets away alone. Paces that you gain now go to {name}.", name=friend.name)
        if behind := self.chase.lying_in(runner.place) or self.chase.captives(runner):
            return tr("Nobody gets away alone, and {name} needs help.", name=behind[0].name)
        if not self.rules.laid_open:
            return tr("Far ahead, but not out yet. Keep going.")
        if runner.place in self.rules.short_of_safety:
            return tr("Far ahead, but they will follow you all the way to safety.")
        return tr("If everyone here ends the round this far ahead, you are away.")

    def peril(self, runner: RouteRunner) -> str:
        """How hard a force strikes is secret, so any sweep is warned of."""
        if runner.gap or not (foes := self.chase.foes_in(runner.place, "chasing")):
            return ""
        return tr(
            "It will sweep over you, and you may go down."
            if foes[0].sweeps
            else "They will reach you, and you may be caught."
        )

    def summing_up(self) -> SummingUp:
        return sum_up_flight(self.chase, self.rules.map.places)

    def headline(self) -> str:
        runners = listed([one.name for one in self.chase.runners]) or tr("Nobody")
        if not self.foes:
            return tr("{runners}, chased by nothing", runners=runners)
        return tr("{runners}, chased by {foes}", runners=runners, foes=packs(self.foes))

    def situation(self) -> str:
        if held := [runner.name for runner in self.chase.active if runner.status == "held"]:
            return tr("They have hold of {names}.", names=listed(held))
        if self.last_round:
            return tr("The last round. Come through it, and you are away.")
        return tr("The party is split." if len(by_place(self.chase.active)) > 1 else "Pick a way.")

    def standing(self, runner: RouteRunner) -> str:
        holder = self.chase.foe(runner.holder)
        if holder and runner.status == "held":
            return tr("Held by {foe}", foe=holder.name)
        return super().standing(runner)

    def buttons(self, runner: RouteRunner, action: str) -> Iterator[Button]:
        match action:
            case "struggle":
                yield struggle_button()
            case "hide":
                note = tr("{chance}-in-6 to go unseen. If they find you, they grab.", chance=stealth_chance(runner))
                hint = tr("You escape as the round ends, unless a search finds you.")
                yield button(tr_as("button", "Hide"), action, note=note, hint=hint)
            case "rescue":
                for friend in self.chase.captives(runner):
                    note = tr("Drop back to 1 pace, and grapple for them.")
                    yield button(tr("Rescue {name}", name=friend.name), action, note=note, target=friend.id)
            case "drag":
                for friend in self.chase.draggable(runner):
                    label = tr("Carry {name}", name=friend.name)
                    yield button(label, action, note=_burden_note(runner, friend), target=friend.id)
            case "release":
                friend = self.chase.runner(runner.dragging)
                yield buttons.rare(button(tr("Put {name} down", name=friend.name), action))
            case "drop" if not runner.shortfall:
                yield from self._bait_buttons(runner)
                yield buttons.picker(self.chase, runner)
            case _:
                yield from super().buttons(runner, action)

    def stunt_setting(self, runner: RouteRunner) -> StuntSetting | None:
        return super().stunt_setting(runner) and StuntSetting(
            pursuers=len(foes := self.chase.nearest_foes(runner.place)),
            target=next(iter(foes), None),
            can_be_free=self.rules.may_act_freely(runner),
            has_company=any(other.place == runner.place and other is not runner for other in self.chase.active),
            ways={way.id: way.name for way in self.rules.map.places[runner.place].ways},
        )

    def secrets(self) -> list[str]:
        waiting = dict.fromkeys(foe.place for foe in self.chase.pursuers if foe.status == "waiting")
        lines = [
            tr("Waiting at {place}: {foes}.", place=self._name(at), foes=packs(self.chase.foes_in(at, "waiting")))
            for at in waiting
        ]
        for runner in self.chase.active:
            if runner.status == "hiding":
                risk = tr_later("{name} is badly hidden: a search finds them {chance}-in-6.")
                words = tr_later("{name} is well hidden.") if runner.unseen else risk
                lines.append(tr(words, name=runner.name, chance=MAX_GAP - runner.gap))
        return lines + super().secrets()

    def _name(self, place: str) -> str:
        return self.rules.map.places[place].name

    def attempt_button(self, runner: RouteRunner) -> Button:
        """Where the ways part, it says which of them the stunt takes."""
        drawn, place, way = super().attempt_button(runner), self.rules.place_of(runner), self.rules.stunt_way(runner)
        if (
            way
            and not (runner.offer and runner.offer.free)
            and len({self.rules.map.exit(place, other) for other in place.ways}) > 1
        ):
            drawn["note"] += " " + tr("Then: {way}", way=sentence(way.name))
        return drawn

    def _bait_buttons(self, runner: RouteRunner) -> Iterator[Button]:
        """The least that the runner has of each kind that would tempt a pursuer not already tempted."""
        chase = self.chase
        laid = [left.item for left in chase.left_behind if (left.round, left.place) == (chase.round, runner.place)]
        keen = [
            foe for foe in chase.foes_in(runner.place, "chasing") if not foe.baited and not any(map(foe.covets, laid))
        ]
        largest_first = sorted(chase.gear(runner), key=lambda item: -item.slots)
        for item in {item.kind: item for item in largest_first if any(foe.covets(item) for foe in keen)}.values():
            label = tr("Throw down {item}", item=item.name)
            yield button(label, "drop", note=tr("Free. It may draw some off."), items=[item.id])


def _burden_note(runner: RouteRunner, friend: RouteRunner) -> str:
    weight = sum(item.slots for item in friend.items)
    sentences = [
        tr_as("cost", "Free."),
        friend.gap < runner.gap and tr_n("You drop back to {n} pace.", "You drop back to {n} paces.", friend.gap),
        weight and tr("Their gear costs {penalty} on your rolls, until you drop it.", penalty=weight),
    ]
    return " ".join(each for each in sentences if each)
