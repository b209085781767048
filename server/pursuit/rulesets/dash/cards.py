"""The card of a chase by `dash`. The other side's numbers stay off it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil

from pursuit.kit import (
    Button,
    Event,
    EventData,
    Json,
    Participant,
    Presenter,
    Sequel,
    Standing,
    SummingUp,
    Track,
    button,
    replace,
)
from pursuit.kit.checks import D20
from pursuit.kit.edges import boost_buttons
from pursuit.kit.words import listed, packs, signed
from pursuit.rulesets.dash import editions, endings, state, story
from pursuit.rulesets.dash.guesses import usual_stride
from pursuit.rulesets.dash.rules import Dash
from pursuit.rulesets.dash.state import MAX_EXHAUSTION, DashChase, Foe, Mover, Player, running

_PLACES = 12
_SPARE_FEET = 30
"""How far the track runs past the starting gap, and past the edge of sight."""
_FOE_BADGES = {"caught": "Caught", "escaped": "Got away", "stopped": "Stopped", "down": "Down"}


class DashPresenter(Presenter[Dash, DashChase, Player]):
    def narrate(self, event: Event) -> Iterator[EventData]:
        chase = self.chase
        match event:
            case state.Began():
                yield from story.began(event, packs(self.foes), self.rules.gap, hunt=chase.hunt)
            case state.Complicated():
                yield story.complicated(event)
            case state.Ran():
                yield from story.ran(event)
            case state.Strained():
                yield story.strained(event)
            case state.DroppedOut():
                yield story.dropped_out(event)
            case state.Hid():
                yield from story.hid(event)
            case state.Caught():
                yield story.caught(event)
            case state.Unfollowed():
                yield from story.unfollowed(event, hunt=chase.hunt)
            case state.Measured():
                yield from story.measured(event)

    def runner_facts(self, runner: Player) -> Json:
        return _numbers(runner)

    def foe_facts(self, foe: Foe, *, secrets: bool = False) -> Json:
        return {"status": foe.status} | (_numbers(foe) if secrets else {"feet": foe.feet})

    def foe_badge(self, foe: Foe) -> str:
        further = abs(foe.feet - self._nearest)
        return _FOE_BADGES.get(foe.status, f"+{further} ft" if further else "")

    def situation(self) -> str:
        if self.chase.hunt:
            return f"Draw level. Past {self.rules.sight} ft, the quarry can hide."
        return f"Stay ahead. Past {self.rules.sight} ft, you can hide."

    def track(self) -> Track:
        table = self.rules.hazards
        track: Track = {
            "kind": "course",
            "length": _PLACES,
            "feet": self._feet_a_place,
            "goal": "Out of sight",
            "others": {one.id: self._place(one) for one in self.chase.pursuers},
            "terrain": self.rules.scenery or (table and table.scenery) or "plain",
        }
        return {**track, "heroes": "pursuers"} if self.chase.hunt else track

    @cached_property
    def _feet_a_place(self) -> int:
        return 5 * ceil((max(self.rules.gap, self.rules.sight) + _SPARE_FEET) / (5 * _PLACES))

    @cached_property
    def _stride(self) -> int:
        return max([usual_stride(one) for one in running(self.chase.pursuers)], default=0)

    def _seen_at(self, mover: Mover) -> int:
        """The track travels with the other side, so one who has run is drawn by what they can expect to have gained."""
        if isinstance(mover, Player) and mover.id in self.chase.turns:
            return mover.feet - (self._stride if mover.in_chase and not self.chase.over else mover.ran)
        return mover.feet

    def _place(self, mover: Mover) -> float:
        """The nearest of the other side holds one end of the track."""
        place = (self._seen_at(mover) - self._nearest) / self._feet_a_place + _PLACES * self.chase.hunt
        return round(min(max(place, 0), _PLACES), 2)

    @cached_property
    def _nearest(self) -> int:
        return self.chase.nearest(otherwise=0)

    def row(self, runner: Player) -> Standing:
        lead, live = self.chase.lead_at(runner.feet - runner.ran), runner.in_chase and not self.chase.over
        gap = lead * self.rules.forward
        standing = badge = self._fate(runner)
        if live:
            standing = f"{lead} ft ahead" if lead > 0 else f"{-lead} ft behind" if lead else "Neck and neck"
            badge = f"{gap} ft" if gap > 0 else standing
            if runner.id in self.chase.turns:
                standing, badge = f"{standing}, then ran {runner.ran} ft", f"Ran {runner.ran} ft"
        notes = [f"{runner.hp} hp", runner.exhaustion and self._exhaustion(runner)]
        row: Standing = {
            "standing": standing,
            "note": " · ".join(each for each in notes if each),
            "badge": badge,
            "place": self._place(runner),
            "danger": round(0.85 * max(0.05, 1 - max(0, gap) / (self.rules.sight + _SPARE_FEET)), 2) if live else 0,
        }
        if live:
            most = max(runner.dashes, runner.free_dashes)
            row["meter"] = {"label": "Dashes left", "value": runner.dashes, "max": most}
        if live and runner.id not in self.chase.turns and (risk := self._risk(runner)):
            row["prompt"] = risk
        return row

    def _fate(self, runner: Player) -> str:
        if caught := [one for one in self.chase.pursuers if one.status == "caught" and one.captor == runner.id]:
            return f"Caught {packs(caught)}"
        return "Gave chase" if runner.in_chase else runner.status.capitalize()

    def _exhaustion(self, runner: Player) -> str:
        return f"Exhaustion {runner.exhaustion} ({self._effects(runner, runner.walk)})"

    def _effects(self, runner: Player, old_speed: int) -> str:
        if self.rules.edition == 2024:
            rolls = f"{signed(-2 * runner.exhaustion)} on rolls"
        else:
            rolls = "disadvantage on checks and saves" if runner.exhaustion >= 3 else "disadvantage on checks"
        speed = self.rules.speed(runner)
        return rolls if speed == old_speed else f"speed {speed} ft, {rolls}"

    def _risk(self, runner: Player) -> str:
        """What a Dash past the free ones would risk, once one of their buttons could take one."""
        if runner.dashes > runner.cunning or runner.exhaustion >= MAX_EXHAUSTION:
            return ""
        tired = replace(runner, exhaustion=runner.exhaustion + 1)
        cost = self._effects(tired, self.rules.speed(runner)) if self.rules.speed(tired) else "you must stop"
        opening = "A second Dash" if runner.dashes else "One more Dash"
        return f"{opening} risks exhaustion {tired.exhaustion}: {cost}."

    def buttons(self, runner: Player, action: str) -> Iterator[Button]:
        speed = self.rules.speed(runner)
        if action == "dash":
            hint = "Run at twice your speed. Once your free Dashes are gone, each needs a Constitution roll."
            yield button("Dash", action, note=f"{2 * speed} ft · {self._price(runner, 1)}", hint=hint)
            if runner.cunning:
                note, hint = f"{3 * speed} ft · {self._price(runner, 2)}", "Dash with your bonus action as well."
                yield button("Dash twice", action, note=note, hint=hint, count=2)
        elif action == "move":
            hint = "Keep your action for a shot or a spell, and settle that with the referee."
            yield button("Move", action, note=f"{speed} ft · keep your action", hint=hint)
        elif action == "stop":
            note = "give up" if self.chase.hunt else "turn to fight"
            yield button("Stop", action, note=note, hint="You are out of the chase.")
        elif self.rules.has_checks:
            yield from boost_buttons(runner.boost)

    def _price(self, runner: Player, dashes: int) -> str:
        if dashes <= runner.dashes or runner.exhaustion >= MAX_EXHAUSTION:
            return "free"
        test = editions.extra_dash(self.rules.edition, runner)
        if test.face <= 1:
            return "you cannot fail"
        if test.face > D20:
            return "you will gain exhaustion"
        need = f"you need {test.face} with disadvantage" if test.edge else f"you need {test.face}"
        return f"{need}, twice" if dashes - runner.dashes > 1 else need

    def secrets(self) -> list[str]:
        return [
            f"{one.name}: {one.hp} hp, speed {self.rules.speed(one)} ft, "
            f"free Dashes {one.dashes}, exhaustion {one.exhaustion}."
            for one in running(self.chase.pursuers)
        ]

    def headline(self) -> str:
        if not self.chase.hunt:
            return super().headline()
        hunters = listed([one.name for one in self.chase.runners])
        return f"{packs(self.foes) or 'Nobody'}, hunted by {hunters or 'nobody'}"

    def outcome(self) -> str:
        return endings.outcome(self.chase)

    def summing_up(self) -> SummingUp:
        return endings.summing_up(self.chase)

    def fugitives(self) -> list[Mover]:
        return [one for one in self.chase.quarry if one.status != "escaped"]

    def captors(self) -> dict[str, str]:
        ids = {one.id for one in self.chase.chasers}
        return {one.id: one.captor for one in self.chase.quarry if one.status == "caught" and one.captor in ids}

    def fighters(self) -> Sequence[Participant]:
        """Those of the quarry who are caught or at bay, and whoever is after them."""
        cornered = [one for one in self.chase.quarry if one.status in ("caught", "stopped")]
        return [*cornered, *running(self.chase.chasers)] if cornered else []

    def sequel(self, options: Json) -> Sequel | None:
        players, foes = ([one for one in self.fighters() if one.hp and isinstance(one, side)] for side in (Player, Foe))
        return Sequel(options, players, foes) if players and foes else None


def _numbers(mover: Mover) -> Json:
    return {"feet": mover.feet, "hp": mover.hp, "exhaustion": mover.exhaustion, "dashes": mover.dashes}
