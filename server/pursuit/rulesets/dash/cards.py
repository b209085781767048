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
    tr,
    tr_as,
    tr_later,
)
from pursuit.kit.checks import D20
from pursuit.kit.edges import boost_buttons
from pursuit.kit.words import distance, listed, packs, signed, status_name
from pursuit.rulesets.dash import editions, endings, state, story
from pursuit.rulesets.dash.guesses import usual_stride
from pursuit.rulesets.dash.rules import Dash
from pursuit.rulesets.dash.state import MAX_EXHAUSTION, DashChase, Foe, Mover, Player, running

_PLACES = 12
_SPARE_FEET = 30
"""How far the track runs past the starting gap, and past the edge of sight."""
_LEADS = tr_later(
    {
        1: ("{lead} ahead", "{lead} ahead, then ran {distance}"),
        0: ("Neck and neck", "Neck and neck, then ran {distance}"),
        -1: ("{lead} behind", "{lead} behind, then ran {distance}"),
    }
)
"""By the sign of the lead: before the runner's turn, and after it."""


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
        if foe.status != "running":
            return tr_as("status", "Got away") if foe.status == "escaped" else status_name(foe.status)
        further = abs(foe.feet - self._nearest)
        return distance(further, short=True, signed=True) if further else ""

    def situation(self) -> str:
        if self.chase.hunt:
            return tr("Draw level. Past {distance}, the quarry can hide.", distance=_ft(self.rules.sight))
        return tr("Stay ahead. Past {distance}, you can hide.", distance=_ft(self.rules.sight))

    def track(self) -> Track:
        table = self.rules.hazards
        track: Track = {
            "kind": "course",
            "length": _PLACES,
            "feet": self._feet_a_place,
            "goal": tr_as("goal", "Out of sight"),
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
            acted, ran = runner.id in self.chase.turns, _ft(runner.ran)
            standing = tr(_LEADS[(lead > 0) - (lead < 0)][acted], lead=_ft(abs(lead)), distance=ran)
            badge = tr("Ran {distance}", distance=ran) if acted else _ft(gap) if gap > 0 else standing
        notes = [tr("{hp} hp", hp=runner.hp), runner.exhaustion and self._exhaustion(runner)]
        row: Standing = {
            "standing": standing,
            "note": " · ".join(each for each in notes if each),
            "badge": badge,
            "place": self._place(runner),
            "danger": round(0.85 * max(0.05, 1 - max(0, gap) / (self.rules.sight + _SPARE_FEET)), 2) if live else 0,
        }
        if live:
            most = max(runner.dashes, runner.free_dashes)
            row["meter"] = {"label": tr("Dashes left"), "value": runner.dashes, "max": most}
        if live and runner.id not in self.chase.turns and (risk := self._risk(runner)):
            row["prompt"] = risk
        return row

    def _fate(self, runner: Player) -> str:
        if caught := [one for one in self.chase.pursuers if one.status == "caught" and one.captor == runner.id]:
            return tr_as("has caught", "Caught {names}", names=packs(caught))
        return tr_as("status", "Gave chase") if runner.in_chase else status_name(runner.status)

    def _exhaustion(self, runner: Player) -> str:
        return f"{tr('Exhaustion {level}', level=runner.exhaustion)} ({self._effects(runner, runner.walk)})"

    def _effects(self, runner: Player, old_speed: int) -> str:
        if self.rules.edition == 2024:
            rolls = tr("{penalty} on rolls", penalty=signed(-2 * runner.exhaustion))
        else:
            rolls = tr("disadvantage on checks and saves" if runner.exhaustion >= 3 else "disadvantage on checks")
        speed = self.rules.speed(runner)
        return rolls if speed == old_speed else f"{tr('speed {distance}', distance=_ft(speed))}, {rolls}"

    def _risk(self, runner: Player) -> str:
        """What a Dash past the free ones would risk, once one of their buttons could take one."""
        if runner.dashes > runner.cunning or runner.exhaustion >= MAX_EXHAUSTION:
            return ""
        tired = replace(runner, exhaustion=runner.exhaustion + 1)
        cost = self._effects(tired, self.rules.speed(runner)) if self.rules.speed(tired) else tr("you must stop")
        if runner.dashes:
            return tr("A second Dash risks exhaustion {level}: {effects}.", level=tired.exhaustion, effects=cost)
        return tr("One more Dash risks exhaustion {level}: {effects}.", level=tired.exhaustion, effects=cost)

    def buttons(self, runner: Player, action: str) -> Iterator[Button]:
        speed = self.rules.speed(runner)
        if action == "dash":
            hint = tr("Run at twice your speed. Once your free Dashes are gone, each needs a Constitution roll.")
            yield button(
                tr_as("button", "Dash"), action, note=f"{_ft(2 * speed)} · {self._price(runner, 1)}", hint=hint
            )
            if runner.cunning:
                note, hint = f"{_ft(3 * speed)} · {self._price(runner, 2)}", tr("Dash with your bonus action as well.")
                yield button(tr_as("button", "Dash twice"), action, note=note, hint=hint, count=2)
        elif action == "move":
            hint = tr("Keep your action for a shot or a spell, and settle that with the referee.")
            yield button(tr_as("button", "Move"), action, note=f"{_ft(speed)} · {tr('keep your action')}", hint=hint)
        elif action == "stop":
            note = tr("give up" if self.chase.hunt else "turn to fight")
            yield button(tr_as("button", "Stop"), action, note=note, hint=tr("You are out of the chase."))
        elif self.rules.has_checks:
            yield from boost_buttons(runner.boost)

    def _price(self, runner: Player, dashes: int) -> str:
        if dashes <= runner.dashes or runner.exhaustion >= MAX_EXHAUSTION:
            return tr_as("costs nothing", "free")
        test = editions.extra_dash(self.rules.edition, runner)
        if test.face <= 1:
            return tr("you cannot fail")
        if test.face > D20:
            return tr("you will gain exhaustion")
        if dashes - runner.dashes > 1:
            return tr(
                "you need {face} with disadvantage, twice" if test.edge else "you need {face}, twice", face=test.face
            )
        return tr("you need {face} with disadvantage" if test.edge else "you need {face}", face=test.face)

    def secrets(self) -> list[str]:
        line = tr_later("{name}: {hp} hp, speed {speed}, free Dashes {dashes}, exhaustion {level}.")
        return [
            tr(
                line,
                name=one.name,
                hp=one.hp,
                speed=_ft(self.rules.speed(one)),
                dashes=one.dashes,
                level=one.exhaustion,
            )
            for one in running(self.chase.pursuers)
        ]

    def headline(self) -> str:
        if not self.chase.hunt:
            return super().headline()
        hunters = listed([one.name for one in self.chase.runners])
        return tr("{foes}, hunted by {party}", foes=packs(self.foes) or tr("Nobody"), party=hunters or tr("nobody"))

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


def _ft(feet: int) -> str:
    return distance(feet, short=True)


def _numbers(mover: Mover) -> Json:
    return {"feet": mover.feet, "hp": mover.hp, "exhaustion": mover.exhaustion, "dashes": mover.dashes}
