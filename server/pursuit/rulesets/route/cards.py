"""The card of a route."""

from collections.abc import Iterator, Sequence
from typing import Any

from pursuit.kit import Button, Event, EventData, Json, Participant, SummingUp, button
from pursuit.kit.checks import MAX_GAP
from pursuit.kit.grabs import struggle_button
from pursuit.kit.places import Place
from pursuit.kit.stunts import StuntSetting
from pursuit.kit.words import count, listed, packs, sentence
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
            return "Gave up" if foe.hp else "Down"
        return "Fighting" if foe.status == "engaged" else held and f"Has {held}"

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
            return f"Behind you, and shooting at {BOWSHOT} paces or less: {packs(foes)}"
        return f"Behind you: {packs(foes)}" if foes else "Nothing is behind you"

    def nearing_safety(self, places: int) -> str:
        round_ = self.chase.round
        return f"Round {round_}: safety is next" if places == 1 else f"Round {round_}: {places} places to safety"

    def out_in_front(self, runner: RouteRunner, friend: RouteRunner | None) -> str:
        if friend:
            return f"Nobody gets away alone. Paces that you gain now go to {friend.name}."
        if behind := self.chase.lying_in(runner.place) or self.chase.captives(runner):
            return f"Nobody gets away alone, and {behind[0].name} needs help."
        if not self.rules.laid_open:
            return "Far ahead, but not out yet. Keep going."
        if runner.place in self.rules.short_of_safety:
            return "Far ahead, but they will follow you all the way to safety."
        return "If everyone here ends the round this far ahead, you are away."

    def peril(self, runner: RouteRunner) -> str:
        """How hard a force strikes is secret, so any sweep is warned of."""
        if runner.gap or not (foes := self.chase.foes_in(runner.place, "chasing")):
            return ""
        return (
            "It will sweep over you, and you may go down."
            if foes[0].sweeps
            else "They will reach you, and you may be caught."
        )

    def summing_up(self) -> SummingUp:
        return sum_up_flight(self.chase, self.rules.map.places)

    def headline(self) -> str:
        runners = listed([one.name for one in self.chase.runners])
        return f"{runners or 'Nobody'}, chased by {packs(self.foes) or 'nothing'}"

    def situation(self) -> str:
        if held := [runner.name for runner in self.chase.active if runner.status == "held"]:
            return f"They have hold of {listed(held)}."
        if self.last_round:
            return "The last round. Come through it, and you are away."
        return "The party is split." if len(by_place(self.chase.active)) > 1 else "Pick a way."

    def standing(self, runner: RouteRunner) -> str:
        holder = self.chase.foe(runner.holder)
        return f"Held by {holder.name}" if holder and runner.status == "held" else super().standing(runner)

    def buttons(self, runner: RouteRunner, action: str) -> Iterator[Button]:
        match action:
            case "struggle":
                yield struggle_button()
            case "hide":
                note = f"{stealth_chance(runner)}-in-6 to go unseen. If they find you, they grab."
                yield button("Hide", action, note=note, hint="You escape as the round ends, unless a search finds you.")
            case "rescue":
                for friend in self.chase.captives(runner):
                    note = "Drop back to 1 pace, and grapple for them."
                    yield button(f"Rescue {friend.name}", action, note=note, target=friend.id)
            case "drag":
                for friend in self.chase.draggable(runner):
                    yield button(f"Carry {friend.name}", action, note=_burden_note(runner, friend), target=friend.id)
            case "release":
                yield buttons.rare(button(f"Put {self.chase.runner(runner.dragging).name} down", action))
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
        lines = [f"Waiting at {self._name(at)}: {packs(self.chase.foes_in(at, 'waiting'))}." for at in waiting]
        for runner in self.chase.active:
            if runner.status == "hiding":
                risk = f"badly hidden: a search finds them {MAX_GAP - runner.gap}-in-6"
                lines.append(f"{runner.name} is {'well hidden' if runner.unseen else risk}.")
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
            drawn["note"] += f" Then: {sentence(way.name)}"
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
            yield button(f"Throw down {item.name}", "drop", note="Free. It may draw some off.", items=[item.id])


def _burden_note(runner: RouteRunner, friend: RouteRunner) -> str:
    weight = sum(item.slots for item in friend.items)
    sentences = [
        "Free.",
        friend.gap < runner.gap and f"You drop back to {count(friend.gap, 'pace')}.",
        weight and f"Their gear costs {weight} on your rolls, until you drop it.",
    ]
    return " ".join(each for each in sentences if each)
