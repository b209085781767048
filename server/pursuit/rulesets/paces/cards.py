"""The card of a `paces` chase."""

from collections.abc import Iterable
from functools import cache

from pursuit.kit import Button, Event, EventData, Json, Standing, Track, button
from pursuit.kit.grabs import struggle_button
from pursuit.kit.stunts import StuntPresenter
from pursuit.kit.words import count, listed, signed
from pursuit.rulesets.paces import chart, story
from pursuit.rulesets.paces.moving import column
from pursuit.rulesets.paces.rules import Paces, halts_at_once
from pursuit.rulesets.paces.state import PacesChase, PacesRunner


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
        if self.chase.stance == "holding":
            held = listed([runner.name for runner in self.chase.active if runner.status == "held"])
            return f"{self.pursuer} has hold of {held}." if held else f"{self.pursuer} is not chasing this round."
        if self.chase.stance == "stopped":
            return f"{self.pursuer} has stopped, and is looking about."
        close = any(runner.gap <= 1 for runner in self.chase.active)
        return f"{self.pursuer} is right behind you." if close else f"{self.pursuer} is coming."

    def track(self) -> Track:
        return {
            "kind": "gap",
            "length": chart.ESCAPE_GAP,
            "feet": chart.FEET,
            "goal": "Escape",
            "terrain": self.terrain,
        }

    def row(self, runner: PacesRunner) -> Standing:
        paces = count(runner.gap, "pace") if runner.gap else "In reach"
        where = {"running": paces, "hiding": f"Hiding · {paces}"}.get(runner.status)
        feet = f" · {runner.gap * chart.FEET} ft" if where and runner.gap else ""
        where = where or runner.status.capitalize()
        return {
            "standing": where + feet,
            "note": " · ".join(filter(None, [f"{runner.hp} hp", self.idea_note(runner)])),
            "badge": f"{where}\nStamina {runner.stamina}" if runner.in_chase else where,
            "place": runner.gap,
            "meter": {"label": "Stamina", "value": runner.stamina, "max": runner.constitution},
        }

    def buttons(self, runner: PacesRunner, action: str) -> Iterable[Button]:
        if action == "attempt":
            return [self.attempt_button(runner)]
        if action == "struggle":
            return [struggle_button()]
        if action == "hide":
            return [_hide_button(runner.gap)]
        if action == "stay":
            return [_KEEP_STILL if runner.status == "hiding" else _stand_button(self.chase.stance == "chasing")]
        pace, modifier = column(self.chase, action), self.chase.speed_modifier(runner)
        gassed = runner.stamina < chart.STAMINA[pace]
        return [_move_button(action, pace, modifier, self.rules.naturals, gassed, bool(self.rules.hazards))]

    def next_step(self) -> list[Button]:
        return [button("Act for the rest", "advance", hint="Hiders keep still, the held struggle, and the rest run.")]

    def referee_buttons(self) -> list[Button]:
        when = "now" if halts_at_once(self.chase) else "next round"
        return [button(f"Halt it {when}", "halt", hint="The pursuer stops for one round, and searches.")]

    def secrets(self) -> list[str]:
        lines = [f"{self.pursuer} will stop next round."] if self.chase.halted else []
        for runner in self.chase.active:
            if runner.status == "hiding":
                risk = f"a search finds them {chart.search_chance(runner.gap)}-in-6"
                lines.append(f"{runner.name} is " + ("well hidden." if runner.unseen else f"badly hidden: {risk}."))
        if self.rules.hazards and self.chase.active:
            runs = ", ".join(f"{runner.name} {runner.countdown}" for runner in self.chase.active)
            lines.append(f"Runs until the next hazard: {runs}.")
        return lines


# Every update draws these for every runner, and there are few of them.
_KEEP_STILL = button("Keep still", "stay", note="and hope", hint="It searches when it stops, or has nobody to chase.")


@cache
def _hide_button(gap: int) -> Button:
    hint = "Take cover. If it searches while you keep still, you escape unless it finds you."
    return button("Hide", "hide", note=f"{chart.stealth_chance(gap)}-in-6", hint=hint)


@cache
def _stand_button(chased: bool) -> Button:
    note = f"{signed(-chart.PURSUER_PACES)} paces" if chased else "no cost"
    return button("Stand", "stay", note=note, hint="Stand in the open, and spend no stamina.")


@cache
def _move_button(action: str, pace: str, modifier: int, naturals: bool, gassed: bool, hazards: bool) -> Button:
    faces = [face for face in range(1, 21) if chart.row(face, modifier, naturals=naturals) >= chart.FIRST_SUCCESS]
    roll = f"Roll {faces[0]} or more" if faces else "No roll is enough"
    hint = {
        "run": f"{roll} to {'hold your lead' if pace == 'run' else 'gain 2 paces or better'}.",
        "sprint": f"{roll} to gain ground." + (" You will meet a hazard." if hazards else ""),
        "lure": f"{roll} to draw it off: your friends gain {chart.PURSUER_PACES} paces, and you gain none.",
    }[action]
    note = "may hurt" if gassed else f"{chart.STAMINA[pace]} stamina"
    return button(action.capitalize(), action, note=note, hint=hint)
