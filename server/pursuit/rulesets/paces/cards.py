"""The card of a `paces` chase."""

from collections.abc import Iterable
from functools import cache

from pursuit.kit import Button, Event, EventData, Json, Standing, Track, button, tr, tr_as, tr_later, tr_n
from pursuit.kit.grabs import struggle_button
from pursuit.kit.stunts import StuntPresenter
from pursuit.kit.words import distance, listed, paces, status_name
from pursuit.rulesets.paces import chart, story
from pursuit.rulesets.paces.moving import column
from pursuit.rulesets.paces.rules import Paces, halts_at_once
from pursuit.rulesets.paces.state import PacesChase, PacesRunner

_MOVES = tr_later({"run": "Run", "sprint": "Sprint", "lure": "Lure"}, "button")
_HINTS = tr_later(
    {
        "run": ("Roll {face} or more to hold your lead.", "No roll is enough to hold your lead."),
        "unchased": ("Roll {face} or more to gain 2 paces or better.", "No roll is enough to gain 2 paces or better."),
        "sprint": ("Roll {face} or more to gain ground.", "No roll is enough to gain ground."),
        "lure": (
            "Roll {face} or more to draw it off: your friends gain {gain} paces, and you gain none.",
            "No roll is enough to draw it off: your friends gain {gain} paces, and you gain none.",
        ),
    }
)


class PacesPresenter(StuntPresenter[Paces, PacesChase, PacesRunner]):
    def narrate(self, event: Event) -> Iterable[EventData]:
        return story.narrate(event, self.pursuer)

    @property
    def terrain(self) -> str:
        return self.rules.scenery or (self.rules.hazards and self.rules.hazards.scenery) or "plain"

    def facts(self) -> Json:
        return {"stance": self.chase.stance}

    def runner_facts(self, runner: PacesRunner) -> Json:
        return {
            "gap": runner.gap,
            "stamina": runner.stamina,
            "constitution": runner.constitution,
            "hp": runner.hp,
            "speed": runner.speed,
        }

    def situation(self) -> str:
        active = self.chase.active
        held = listed([runner.name for runner in active if runner.status == "held"])
        if self.chase.stance == "holding":
            words = tr_later("{pursuer} has hold of {names}." if held else "{pursuer} is not chasing this round.")
        elif self.chase.stance == "stopped":
            words = tr_later("{pursuer} has stopped, and is looking about.")
        else:
            close = any(runner.gap <= 1 for runner in active)
            words = tr_later("{pursuer} is right behind you." if close else "{pursuer} is coming.")
        return tr(words, pursuer=self.pursuer, names=held)

    def track(self) -> Track:
        return {
            "kind": "gap",
            "length": chart.ESCAPE_GAP,
            "feet": chart.FEET,
            "goal": tr_as("goal", "Escape"),
            "terrain": self.terrain,
        }

    def row(self, runner: PacesRunner) -> Standing:
        gap = tr_n("{n} pace", "{n} paces", runner.gap) if runner.gap else tr("In reach")
        status, stamina = status_name(runner.status), tr("Stamina {stamina}", stamina=runner.stamina)
        where = {"running": gap, "hiding": f"{status} · {gap}"}.get(runner.status)
        feet = f" · {distance(runner.gap * chart.FEET, short=True)}" if where and runner.gap else ""
        where = where or status
        return {
            "standing": where + feet,
            "note": " · ".join(filter(None, [tr("{hp} hp", hp=runner.hp), self.idea_note(runner)])),
            "badge": f"{where}\n{stamina}" if runner.in_chase else where,
            "place": runner.gap,
            "meter": {"label": tr("Stamina"), "value": runner.stamina, "max": runner.constitution},
        }

    def buttons(self, runner: PacesRunner, action: str) -> Iterable[Button]:
        if action == "attempt":
            return [self.attempt_button(runner)]
        if action == "struggle":
            return [struggle_button()]
        if action == "hide":
            return [_hide_button(runner.gap)]
        if action == "stay":
            return [_stay_button(runner, chased=self.chase.stance == "chasing")]
        pace, modifier = column(self.chase, action), self.chase.speed_modifier(runner)
        gassed = runner.stamina < chart.STAMINA[pace]
        face = _face_needed(modifier, self.rules.naturals)
        return [_move_button(action, pace, face, gassed=gassed, hazards=bool(self.rules.hazards))]

    def next_step(self) -> list[Button]:
        hint = tr("Hiders keep still, the held struggle, and the rest run.")
        return [button(tr("Act for the rest"), "advance", hint=hint)]

    def referee_buttons(self) -> list[Button]:
        label = tr("Halt it now" if halts_at_once(self.chase) else "Halt it next round")
        return [button(label, "halt", hint=tr("The pursuer stops for one round, and searches."))]

    def secrets(self) -> list[str]:
        lines = [tr("{pursuer} will stop next round.", pursuer=self.pursuer)] if self.chase.halted else []
        for runner in self.chase.active:
            if runner.status == "hiding":
                risk = tr_later("{name} is badly hidden: a search finds them {chance}-in-6.")
                words = tr_later("{name} is well hidden.") if runner.unseen else risk
                lines.append(tr(words, name=runner.name, chance=chart.search_chance(runner.gap)))
        if self.rules.hazards and self.chase.active:
            runs = ", ".join(f"{runner.name} {runner.countdown}" for runner in self.chase.active)
            lines.append(tr("Runs until the next hazard: {runs}.", runs=runs))
        return lines


def _hide_button(gap: int) -> Button:
    note = tr("{chance}-in-6", chance=chart.stealth_chance(gap))
    hint = tr("Take cover. If it searches while you keep still, you escape unless it finds you.")
    return button(tr_as("button", "Hide"), "hide", note=note, hint=hint)


def _stay_button(runner: PacesRunner, *, chased: bool) -> Button:
    if runner.status == "hiding":
        hint = tr("It searches when it stops, or has nobody to chase.")
        return button(tr("Keep still"), "stay", note=tr("and hope"), hint=hint)
    note = paces(-chart.PURSUER_PACES) if chased else tr("no cost")
    return button(tr_as("button", "Stand"), "stay", note=note, hint=tr("Stand in the open, and spend no stamina."))


@cache
def _face_needed(modifier: int, naturals: bool) -> int | None:
    faces = (face for face in range(1, 21) if chart.row(face, modifier, naturals=naturals) >= chart.FIRST_SUCCESS)
    return next(faces, None)


def _move_button(action: str, pace: str, face: int | None, *, gassed: bool, hazards: bool) -> Button:
    possible, impossible = _HINTS["lure" if action == "lure" else pace]
    hint = tr(possible if face else impossible, face=face, gain=chart.PURSUER_PACES)
    if action == "sprint" and hazards:
        hint += " " + tr("You will meet a hazard.")
    note = tr("may hurt") if gassed else tr("{stamina} stamina", stamina=chart.STAMINA[pace])
    return button(tr_as("button", _MOVES[action]), action, note=note, hint=hint)
