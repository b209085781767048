"""What the cards of routes and hunts share: rows, parts of the party, and the referee's map."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeVar
from zlib import crc32

from pursuit.kit import Button, Json, Participant, Sequel, Standing, Track, button, tr, tr_as, tr_later, tr_n
from pursuit.kit.checks import MAX_GAP, fall_warning
from pursuit.kit.gear import item_facts, item_names
from pursuit.kit.places import MappedPlace, OpenWay, PartyPart, Place, Way
from pursuit.kit.stunts import StuntPresenter
from pursuit.kit.words import capitalised, distance, listed, paces, packs, signed, skill_name, status_name
from pursuit.rulesets.route import buttons
from pursuit.rulesets.route.dragging import RouteChaseT
from pursuit.rulesets.route.fighting import ENGAGED, fight_buttons, fights
from pursuit.rulesets.route.helping import hindmost
from pursuit.rulesets.route.resuming import sequel
from pursuit.rulesets.route.state import Foe, RouteRunner, by_place
from pursuit.rulesets.route.ways import WayRules

FEET = 30
MAX_TRAIL = 8
_FACTS = ("gap", "stamina", "constitution", "hp", "rerolls", "speed", "place")
_ON_THE_MAP = tr_later({"hiding": "{name} (hiding)", "held": "{name} (held)", "down": "{name} (down)"})

WayRulesT = TypeVar("WayRulesT", bound=WayRules[Any])


class WayPresenter(StuntPresenter[WayRulesT, RouteChaseT, RouteRunner]):
    @abstractmethod
    def foes_at(self, place: Place) -> Sequence[Foe]:
        """The other side in one place, as far as the players know."""

    @abstractmethod
    def foes_line(self, foes: Sequence[Foe]) -> str:
        """What a part of the party is told of them, as in `Behind you: Ghoul ×6`."""

    @abstractmethod
    def nearing_safety(self, places: int) -> str:
        """A round's title, when the players know that a safe place is so many places on."""

    @abstractmethod
    def out_in_front(self, runner: RouteRunner, friend: RouteRunner | None) -> str:
        """The prompt for one at the best end of the track. `friend` would get their next spare pace."""

    @abstractmethod
    def peril(self, runner: RouteRunner) -> str:
        """A warning, if ending the turn as `runner` now stands could put them out of the chase, or else nothing."""

    def title(self) -> str:
        """It says how far there is to go, wherever that is no secret."""
        rules, round_ = self.rules, self.chase.round
        steps = [rules.to_safety[one.place] for one in self.chase.active if one.place in rules.to_safety]
        if rules.known and steps and round_ + min(steps) <= rules.last_round:
            return self.nearing_safety(min(steps))
        counted = rules.rounds or (rules.laid_open and not rules.to_safety)
        if counted and round_ <= rules.last_round:
            return tr("Round {round} of {last}", round=round_, last=rules.last_round)
        return super().title()

    def referee_buttons(self) -> list[Button]:
        return fight_buttons(self.chase, self.rules.map.places)

    def fights(self) -> Sequence[Sequence[Participant]]:
        return fights(self.chase)

    def fighters(self) -> list[Participant]:
        return [one for fight in self.fights() for one in fight]

    def sequel(self, options: Json) -> Sequel | None:
        return sequel(self.chase, self.fighters(), options)

    def foe_facts(self, foe: Any, *, secrets: bool = False) -> Json:
        return {"status": foe.status} | ({"hp": foe.hp} if secrets and foe.mortal else {})

    def secrets(self) -> list[str]:
        hurt = [foe for foe in self.chase.pursuers if foe.mortal and 0 < foe.hp < (foe.max_hp or 0)]
        return [tr("{name} has {hp} of {most} hp.", name=foe.name, hp=foe.hp, most=foe.max_hp) for foe in hurt]

    @property
    def last_round(self) -> bool:
        return self.chase.round >= self.rules.last_round

    def runner_facts(self, runner: RouteRunner) -> Json:
        facts = {name: getattr(runner, name) for name in _FACTS}
        items = list(map(item_facts, runner.items))
        bargaining = {"shortfall": runner.shortfall} if runner.shortfall else {}
        return facts | {"items": items, "dragging": runner.dragging} | bargaining

    def track(self) -> Track:
        present = [one for one in self.chase.runners if self.chase.over or one.in_chase or one.status == "down"]
        return {
            "kind": "gap",
            "length": MAX_GAP,
            "feet": FEET,
            "goal": tr_as("goal", "Escape" if self.rules.forward > 0 else "Lost"),
            "terrain": self.rules.scenery or self.rules.deck.scenery or "plain",
            "heroes": self.rules.side,
            "parts": [self._part(self.rules.map.places[place], there) for place, there in by_place(present).items()],
        }

    def row(self, runner: RouteRunner) -> Standing:
        bearer, friend = self.chase.bearer(runner), self.chase.burden(runner)
        where = tr("Carried by {name}", name=bearer.name) if bearer else self.standing(runner)
        feet = f" · {distance(runner.gap * FEET, short=True)}" if runner.status == "running" and runner.gap else ""
        notes = [
            tr("{hp} hp", hp=runner.hp),
            runner.rerolls and tr_n("{n} reroll", "{n} rerolls", runner.rerolls),
            friend and tr("carrying {name}", name=friend.name),
            self.idea_note(runner),
        ]
        stamina = tr("Stamina {stamina}", stamina=runner.stamina)
        row: Standing = {
            "standing": where + feet,
            "note": " · ".join(note for note in notes if note),
            "badge": f"{where}\n{stamina}" if runner.in_chase else where,
            "place": MAX_GAP if runner.status == "escaped" else runner.gap,
            "meter": {"label": tr("Stamina"), "value": runner.stamina, "max": runner.constitution},
        }
        if runner.shortfall:
            row |= {"shortfall": runner.shortfall, "prompt": buttons.bargain(self.chase, runner)}
        elif prompt := " ".join(self._prompts(runner)):
            row["prompt"] = prompt
        return {**row, "carried_by": bearer.id} if bearer else row

    def standing(self, runner: RouteRunner) -> str:
        if runner.status == "running":
            return tr_n("{n} pace", "{n} paces", runner.gap) if runner.gap else tr("In reach")
        return status_name("fighting" if runner.status == ENGAGED else runner.status)

    def buttons(self, runner: RouteRunner, action: str) -> Iterable[Button]:
        if action == "attempt":
            return [self.attempt_button(runner)]
        drawn = buttons.buttons(self.rules, self.chase, runner, action)
        warning = self._falling_back(runner) if action == "accept" else ""
        return [{**each, "warning": warning} for each in drawn] if warning else drawn

    def next_step(self) -> list[Button]:
        hint = tr("Each takes their most promising way, and spends stamina to pass if they can. Nobody drops anything.")
        return [button(tr("Act for the rest"), "advance", hint=hint)]

    def records(self) -> list[str]:
        lines = []
        for (owner, place), group in groupby(self.chase.left_behind, lambda left: (left.owner, left.place)):
            runner, names = self.chase.find(owner), item_names([left.item for left in group], most=600)
            words = tr_later(
                "Left behind at {place}: {items} ({name}'s)." if runner else "Left behind at {place}: {items}."
            )
            lines.append(tr(words, place=self.rules.map.places[place].name, items=names, name=runner and runner.name))
        return lines

    def referee_map(self) -> list[MappedPlace]:
        """The prepared places in order, and then those drawn so far."""
        chase, map_ = self.chase, self.rules.map
        prepared = dict.fromkeys(place.id for place in self.rules.places)
        present = by_place([one for one in chase.runners if one.in_chase or one.status == "down"])
        ids = [*prepared, *(one.place for one in chase.trail), *present, *(one.place for one in chase.pursuers)]
        shown = {place: map_.mapped(map_.places[place]) for place in dict.fromkeys(ids)}
        for origin, place in dict.fromkeys((arrival.origin, arrival.place) for arrival in chase.trail):
            shown[place]["reached"] = True
            if origin in shown:
                shown[origin]["left_for"].append(place)
        for place, entry in shown.items():
            entry["kind"] = entry["kind"] if place in prepared else "drawn"
            entry["who"] = listed([_with_status(one) for one in present.get(place, ())])
            entry["foes"] = packs(self.foes_at(map_.places[place]))
            entry["waiting"] = packs(chase.foes_in(place, "waiting"))
        return list(shown.values())

    def map_version(self) -> int:
        chase = self.chase
        cast: list[RouteRunner | Foe] = [*chase.runners, *chase.pursuers]
        everyone = [f"{one.name} {one.place} {one.status}" for one in cast]
        return crc32("\n".join(everyone + [f"{one.origin} {one.place}" for one in chase.trail]).encode())

    def _falling_back(self, runner: RouteRunner) -> str:
        """The warning for one who would accept their failure."""
        way = self.rules.place_of(runner).way(runner.way)
        assert way
        ground = self.rules.forward * (way.failure.paces + self.rules.free_paces(self.chase, runner))
        peril = "" if way.failure.win else self.peril(runner.shifted(ground))
        return fall_warning(way.failure.damage, runner.hp) or peril

    def _prompts(self, runner: RouteRunner) -> Iterator[str]:
        if self.chase.over or runner.status != "running":
            return
        if runner.gap == (MAX_GAP if self.rules.forward > 0 else 0):
            yield self.out_in_front(runner, hindmost(self.chase, runner.place, self.rules.forward))
        if not runner.stamina and "take" in self.rules.actions(self.chase, runner):
            yield tr("No stamina left. Each way may cost 1 damage.")

    def _part(self, place: Place, runners: Sequence[RouteRunner]) -> PartyPart:
        foes, exits = self.foes_at(place), {way.id: self.rules.map.exit(place, way) for way in place.ways}
        branches = list(dict.fromkeys(exits.values()))
        moving = not self.chase.over and any(runner.in_chase for runner in runners)
        ways: list[OpenWay] = [
            {
                "id": way.id,
                "name": way.name,
                "note": self._brief(way),
                "branch": branches.index(exits[way.id]),
                "who": [runner.id for runner in runners if runner.way == way.id],
            }
            for way in (self.rules.open_ways(self.chase, place.id) if moving else ())
        ]
        return {
            "id": place.id,
            "name": place.name,
            "text": place.text,
            "who": [runner.id for runner in runners],
            "foes": [foe.id for foe in foes],
            "behind": "" if self.chase.over else self.foes_line(foes),
            "ways": ways,
            "trail": self._trail(place.id),
            "pictured": self._pictured(place.id),
        }

    def _pictured(self, place: str) -> list[str]:
        """Those who are in a place, or left the chase there. Once the chase has moved on from it, nobody."""
        there = [one for one in self.chase.runners if one.place == place]
        moves = [move for move in self.chase.trail if place in (move.place, move.origin) and move.place != move.origin]
        if not moves:
            return [one.id for one in there]
        if moves[-1].origin == place and not any(one.in_chase for one in there):
            return []
        # A hunt changes the place of every hunter, even of one who has dropped out.
        return [one.id for one in there if self.rules.forward > 0 or one.in_chase or one.id in moves[-1].who]

    def _brief(self, way: Way) -> str:
        """The stakes for onlookers, who have no number of their own."""
        if way.dc is None:
            return f"{tr('No roll')} · {paces(way.success.paces)}"
        dc = way.dc + self.rules.difficulty
        check = f"{capitalised(skill_name(way.skills[0]))} {dc}" if way.skills else tr("Roll {dc}", dc=dc)
        ground = tr(
            "{on_success} or {on_failure}", on_success=signed(way.success.paces), on_failure=paces(way.failure.paces)
        )
        return f"{check} · {ground}"

    def _trail(self, place: str) -> list[str]:
        """The names of the last few places on the way to this one, oldest first."""
        names: list[str] = []
        before = self.chase.round + 2
        for arrival in reversed(self.chase.trail):
            if arrival.place == place and arrival.round < before and arrival.origin and len(names) < MAX_TRAIL:
                place, before = arrival.origin, arrival.round
                names.insert(0, self.rules.map.places[place].name)
        return names


def _with_status(runner: RouteRunner) -> str:
    return runner.name if runner.status == "running" else tr(_ON_THE_MAP[runner.status], name=runner.name)
