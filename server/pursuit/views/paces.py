"""The card of a `paces` chase."""

from collections.abc import Iterable, Iterator
from functools import cache

from pursuit.protocol import Json
from pursuit.rules.chase import Event
from pursuit.rules.paces import chart
from pursuit.rules.paces.moving import column
from pursuit.rules.paces.ruleset import Paces, halts_at_once
from pursuit.rules.paces.state import PacesChase, PacesRunner
from pursuit.views import paces_story
from pursuit.views.grabs import STRUGGLE
from pursuit.views.teller import Teller
from pursuit.views.words import button, count, listed, signed


class PacesTeller(Teller[Paces, PacesChase, PacesRunner]):
    def tell(self, event: Event) -> Iterable[Json]:
        return paces_story.tell(event, self.pursuer, secret_stealth=self.rules.secret_stealth)

    def facts(self) -> Json:
        return {"stance": self.chase.stance}

    def runner_facts(self, runner: PacesRunner) -> Json:
        return {name: getattr(runner, name) for name in ("gap", "stamina", "constitution", "hp", "speed")}

    def situation(self) -> str:
        if self.chase.stance == "holding":
            held = listed([runner.name for runner in self.chase.left if runner.status == "held"])
            return f"{self.pursuer} has hold of {held}." if held else f"{self.pursuer} is not chasing this round."
        if self.chase.stance == "stopped":
            return f"{self.pursuer} has stopped, and is looking about."
        close = any(runner.gap <= 1 for runner in self.chase.left)
        return f"{self.pursuer} is right behind you." if close else f"{self.pursuer} is coming."

    def track(self) -> Json:
        return {"kind": "gap", "length": chart.ESCAPE_GAP, "feet": chart.FEET, "goal": "Escape"}

    def row(self, runner: PacesRunner) -> Json:
        paces = count(runner.gap, "pace") if runner.gap else "In reach"
        where = {"running": paces, "hiding": f"Hiding · {paces}"}.get(runner.status)
        feet = f" · {runner.gap * chart.FEET} ft" if where and runner.gap else ""
        where = where or runner.status.capitalize()
        return {
            "standing": where + feet,
            "note": f"{runner.hp} hp",
            "badge": f"{where}\nStamina {runner.stamina}" if runner.in_chase else where,
            "place": runner.gap,
            "meter": {"label": "Stamina", "value": runner.stamina, "max": runner.constitution},
        }

    def buttons(self, runner: PacesRunner, action: str) -> Iterator[Json]:
        if action == "struggle":
            yield STRUGGLE
        elif action == "hide":
            hint = "Take cover. If it searches while you keep still, you escape unless it finds you."
            yield button("Hide", action, note=f"{chart.stealth_chance(runner.gap)}-in-6", hint=hint)
        elif action == "stay" and runner.status == "hiding":
            yield button(
                "Keep still", action, note="and hope", hint="It searches when it stops, or has nobody to chase."
            )
        elif action == "stay":
            note = f"{signed(-chart.PURSUER_PACES)} paces" if self.chase.stance == "chasing" else "no cost"
            yield button("Stand", action, note=note, hint="Stand in the open, and spend no stamina.")
        else:
            yield self._move_button(runner, action)

    def _move_button(self, runner: PacesRunner, action: str) -> Json:
        pace = column(self.chase, action)
        cost, face = chart.STAMINA[pace], _face_to_succeed(self.chase.speed_modifier(runner), self.rules.naturals)
        roll = f"Roll {face} or more" if face else "No roll is enough"
        hint = {
            "run": f"{roll} to {'hold your lead' if pace == 'run' else 'gain 2 paces or better'}.",
            "sprint": f"{roll} to gain ground." + (" You will meet a hazard." if self.rules.hazards else ""),
            "lure": f"{roll} to draw it off: your friends gain {chart.PURSUER_PACES} paces, and you gain none.",
        }[action]
        note = f"{cost} stamina" if runner.stamina >= cost else "may hurt"
        return button(action.capitalize(), action, note=note, hint=hint)

    def next_step(self) -> list[Json]:
        return [button("Act for the rest", "advance", hint="Hiders keep still, the held struggle, and the rest run.")]

    def referee_buttons(self) -> list[Json]:
        when = "now" if halts_at_once(self.chase) else "next round"
        return [button(f"Halt it {when}", "halt", hint="The pursuer stops for one round, and searches.")]

    def secrets(self) -> list[str]:
        lines = [f"{self.pursuer} will stop next round."] if self.chase.halted else []
        for runner in self.chase.left:
            if runner.status == "hiding":
                risk = f"a search finds them {chart.search_chance(runner.gap)}-in-6"
                lines.append(f"{runner.name} is " + ("well hidden." if runner.unseen else f"badly hidden: {risk}."))
        if self.rules.hazards and self.chase.left:
            runs = ", ".join(f"{runner.name} {runner.countdown}" for runner in self.chase.left)
            lines.append(f"Runs until the next hazard: {runs}.")
        return lines


@cache
def _face_to_succeed(modifier: int, naturals: bool) -> int | None:
    faces = (face for face in range(1, 21) if chart.row(face, modifier, naturals=naturals) >= chart.FIRST_SUCCESS)
    return next(faces, None)
