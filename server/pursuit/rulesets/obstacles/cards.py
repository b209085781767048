"""The card of `obstacles`. It tells nothing of an obstacle that the party has not reached."""

from collections.abc import Iterable, Sequence
from typing import Any
from zlib import crc32

from pursuit.kit import (
    Button,
    Event,
    EventData,
    Json,
    Participant,
    Standing,
    SummingUp,
    Track,
    button,
    replace,
    tr,
    tr_as,
    tr_later,
    tr_n,
)
from pursuit.kit.places import Map, MappedPlace, OpenWay, PartyPart, Place
from pursuit.kit.stunts import OfferPresenter, StuntSetting
from pursuit.kit.words import listed, packs, status_name
from pursuit.rulesets.obstacles import buttons, endings, story
from pursuit.rulesets.obstacles.rules import Obstacles
from pursuit.rulesets.obstacles.state import Member, ObstacleChase, ObstacleWay

FEET = 30
"""Between obstacles, for the tokens."""
_GOALS = tr_later({"flee": "Escape", "hunt": "The way out", "race": "Finish", "clock": "In time"}, "goal")
_SIDES = tr_later({"flee": "Behind you: {foes}", "hunt": "Ahead of you: {foes}", "race": "Against you: {foes}"})
_HEADLINES = tr_later(
    {
        "flee": "{party}, chased by {foes}",
        "hunt": "{foes}, hunted by {party}",
        "race": "{party}, in a race with {foes}",
        "clock": "{party}, against the clock",
    }
)
_TURNS = tr_later({2: "+2 points", 1: "+1 point", 0: "No points", -1: "−1 point"})
_FATES = tr_later({"running": "Caught up", "lost": "Too late", "arrived": "Made it"}, "status")
_FOE_BADGES = tr_later({"caught": "Caught", "escaped": "Got away"}, "status")


class ObstaclePresenter(OfferPresenter[Obstacles, ObstacleChase, Member]):
    def narrate(self, event: Event) -> Iterable[EventData]:
        return story.narrate(event, self.rules, packs(self.foes))

    def facts(self) -> Json:
        chase = self.chase
        return {
            "at": chase.at,
            "points": chase.points,
            "needed": None if chase.over else self.rules.needed(chase),
            "others": chase.others,
            "outcome": chase.ending and ("won" if chase.won else "lost"),
            "obstacles": self._reached(),
        }

    def runner_facts(self, runner: Member) -> Json:
        return {"hp": runner.hp, "rerolls": runner.rerolls}

    def foe_facts(self, foe: Any, *, secrets: bool = False) -> Json:
        fate = ("caught" if self.chase.won else "escaped") if self.chase.over else "running"
        return {"status": fate} if self.rules.kind == "hunt" else {}

    def foe_badge(self, foe: Any) -> str:
        badge = _FOE_BADGES.get(self.foe_facts(foe).get("status", ""))
        return tr_as("status", badge) if badge else ""

    def title(self) -> str:
        last = self.rules.last_round
        return tr("Round {round} of {last}", round=self.chase.round, last=last) if last else super().title()

    def headline(self) -> str:
        party = listed([runner.name for runner in self.chase.runners]) or tr("Nobody")
        return tr(_HEADLINES[self.rules.kind], party=party, foes=packs(self.foes) or tr("nobody"))

    def situation(self) -> str:
        where = tr("Obstacle {number} of {last}.", number=self.chase.at + 1, last=self.rules.count)
        if decider := self.chase.decider:
            return f"{where} {tr('{name} is deciding whether to roll again.', name=decider.name)}"
        return " ".join(filter(None, [where, self._standing(), self._warning()]))

    def outcome(self) -> str:
        return f"{endings.words_of(self.rules, self.chase.ending).title}."

    def summing_up(self) -> SummingUp:
        return endings.sum_up(self.rules, self.chase)

    def track(self) -> Track:
        rules, chase = self.rules, self.chase
        track: Track = {
            "kind": "obstacles",
            "length": rules.count,
            "feet": FEET,
            "goal": self._goal(),
            "steps": self._reached() + [self._goal()] * (chase.at == rules.count),
            "terrain": rules.scenery or (not rules.places and rules.deck.scenery) or "plain",
            "heroes": "pursuers" if rules.kind == "hunt" else "runners",
            "others": {} if chase.others is None else {foe.id: chase.others for foe in self.foes},
            "together": True,
            "summary": self.outcome() if chase.over or self.called_off else self._standing(),
        }
        if chase.over:
            return track
        needed = rules.needed(chase)
        meter = tr_n("{points} of {n} point", "{points} of {n} points", needed, points=chase.points)
        return track | {
            "parts": [self._part()],
            "meter": {"label": tr("Points"), "value": chase.points, "max": needed, "text": meter},
        }

    def row(self, runner: Member) -> Standing:
        chase, standing = self.chase, self._runner_standing(runner)
        rerolls = runner.rerolls and tr_n("{n} reroll", "{n} rerolls", runner.rerolls)
        notes = [tr("{hp} hp", hp=runner.hp), rerolls, self.idea_note(runner)]
        row: Standing = {
            "standing": standing,
            "note": " · ".join(note for note in notes if note),
            "badge": standing,
            "place": chase.at,
            "danger": self._danger(),
        }
        if runner.deciding:
            row["prompt"] = tr("{name} fails. Roll again, or keep it?", name=runner.name)
        return row

    def buttons(self, runner: Member, action: str) -> Iterable[Button]:
        if action == "attempt":
            return [self.offer_button(runner, buttons.stunt_terms(runner), tr("Your stunt. It takes your turn."))]
        return buttons.players_buttons(self.rules, self.chase, runner, action)

    def next_step(self) -> list[Button]:
        hint = tr("Each takes their easiest way, and nobody rolls again.")
        return [button(tr("Act for the rest"), "advance", hint=hint)]

    def referee_buttons(self) -> list[Button]:
        return buttons.adjusting(self.rules, self.chase)

    def stunt_setting(self, runner: Member) -> StuntSetting | None:
        setting = super().stunt_setting(runner)
        return setting and replace(setting, offers=buttons.stunt_offers(self.rules, self.chase))

    def fugitives(self) -> Sequence[Participant]:
        return []

    def fighters(self) -> Sequence[Participant]:
        standing = [runner for runner in self.chase.runners if runner.status != "down"]
        return [*standing, *self.foes] if self.chase.ending in ("overtaken", "captured") else []

    def captors(self) -> dict[str, str]:
        return {}

    def secrets(self) -> list[str]:
        obstacle = self.rules.obstacle(self.chase)
        return [tr("{place}: {notes}", place=obstacle.name, notes=obstacle.notes)] if obstacle.notes else []

    def referee_map(self) -> list[MappedPlace]:
        """The prepared obstacles, or those drawn so far."""
        rules, chase = self.rules, self.chase
        known = rules.places or [rules.obstacles[each] for each in chase.path]
        # A small deck comes round again, and each place on a map needs an id of its own.
        row: list[Place] = [
            replace(each, id=str(at), safe=False, ways=tuple(replace(way, to=None, apart=False) for way in each.ways))
            for at, each in enumerate(known)
        ]
        row += [Place(id=str(len(row)), name=self._goal(), safe=True)] * (len(row) == rules.count)
        shown = list(map(Map(row).mapped, row))
        for at, place in enumerate(shown):
            place["reached"], place["left_for"] = at <= chase.at, [str(at + 1)] * (at < chase.at)
            place["who"] = tr("The party") if at == chase.at else ""
            place["foes"] = packs(self.foes) if at == chase.others else ""
        return shown

    def map_version(self) -> int:
        return crc32(f"{self.chase.at} {self.chase.others} {self.chase.path} {packs(self.foes)}".encode())

    def _goal(self) -> str:
        return tr_as("goal", _GOALS[self.rules.kind])

    def _reached(self) -> list[str]:
        return [self.rules.obstacles[each].name for each in self.chase.path[: self.chase.at + 1]]

    def _standing(self) -> str:
        chase = self.chase
        if chase.others is not None:
            return story.standing(self.rules, chase.at, chase.others)
        if left := (self.rules.last_round or 0) - chase.round:
            return tr_n("You have {n} more round after this.", "You have {n} more rounds after this.", left)
        return tr("This is the last round.")

    def _pressed(self) -> bool:
        """Whether the chase is lost, or a force strikes, if the round ends with the party where it is."""
        chase, rules = self.chase, self.rules
        if chase.others is None:
            return chase.round == rules.last_round
        if rules.kind == "hunt":
            return chase.others >= min(rules.count, chase.at + (rules.clear or rules.count))
        return chase.others + 1 >= (chase.at if rules.kind == "flee" else rules.count)

    def _warning(self) -> str:
        if self.rules.kind == "clock" or not self._pressed():
            return ""
        if self.rules.kind != "flee":
            return tr("Gain ground now, or lose.")
        if damage := self.chase.force and self.chase.force.sweeps:
            return tr("Get through now, or each take {damage} damage.", damage=damage)
        return tr("Get through now, or be caught.")

    def _danger(self) -> float:
        """From 0 to 1. In a hunt it is the danger to the quarry."""
        chase, rules = self.chase, self.rules
        if chase.others is None:
            return 0.85 * chase.round / (rules.last_round or 1)
        if rules.kind == "race":
            return 0.85 if self._pressed() else 0.6 if chase.others > chase.at else 0.3
        return 0.8 if self._pressed() and rules.kind == "flee" else 0.65 / max(1, abs(chase.at - chase.others))

    def _runner_standing(self, runner: Member) -> str:
        if not runner.in_chase or self.chase.over:
            return tr_as("status", _FATES[runner.status]) if runner.status in _FATES else status_name(runner.status)
        if self.called_off:
            return status_name("stopped")
        if turn := self.chase.turns.get(runner.id):
            return tr_as("let their turn go", "Passed") if turn.action == "pass" else tr(_TURNS[turn.total or 0])
        return tr_as("status", "Deciding" if runner.deciding else "To act")

    def _part(self) -> PartyPart:
        obstacle, runners = self.rules.obstacle(self.chase), self.chase.runners
        side = _SIDES.get(self.rules.kind, "")
        ways: list[OpenWay] = [
            {
                "id": way.id,
                "name": way.name,
                "note": self._brief(way),
                "branch": 0,
                "who": [runner.id for runner in runners if runner.way == way.id],
            }
            for way in obstacle.ways
        ]
        return {
            "id": obstacle.id,
            "name": obstacle.name,
            "text": obstacle.text,
            "who": [runner.id for runner in runners],
            "foes": [foe.id for foe in self.foes if side],
            "behind": side and tr(side, foes=packs(self.foes)),
            "ways": ways,
            "trail": [],
        }

    def _brief(self, way: ObstacleWay) -> str:
        """For onlookers, who have no number of their own."""
        if way.dc is None:
            return tr_n("No roll · {n} point", "No roll · {n} points", way.points)
        # A way may list its skill under several games' names.
        known = [skill for skill in way.skills if any(skill in one.skills for one in self.chase.runners)]
        skill = next(iter(known or way.skills), None)
        return f"{buttons.skill_title(skill) if skill else tr_as('noun', 'Roll')} {way.dc + self.rules.difficulty}"
