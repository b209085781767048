"""The card of a `gauntlet`."""

from collections.abc import Iterator

from pursuit.kit import Button, Event, EventData, Json, Look, Presenter, Standing, Tone, Track, banner, button, told
from pursuit.kit.grabs import struggle_button
from pursuit.kit.hazards import announced
from pursuit.kit.words import count, needs, rolled
from pursuit.rulesets.gauntlet import rules
from pursuit.rulesets.gauntlet.rules import Gauntlet, GauntletChase, GauntletRunner, dc_of

_STUMBLES = banner(Look.HAZARD, "Stumbles", "The pursuer gains")


class GauntletPresenter(Presenter[Gauntlet, GauntletChase, GauntletRunner]):
    def narrate(self, event: Event) -> Iterator[EventData]:
        match event:
            case rules.ObstacleMet(obstacle, pick):
                needed = dc_of(obstacle)
                text = announced(obstacle, "" if needed is None else f"It takes {needed} to get past.")
                ahead = banner(Look.PLACE, obstacle.name, flavour=obstacle.text)
                yield told("obstacle", text=text, rolls=[pick], name=obstacle.name, banner=ahead)
            case rules.EffectsUnused(table):
                text = f"Only failures count here, so the paces, stamina and damage in {table.name} are not used."
                yield told("note", text=text, secret=True)
            case rules.RanClear(runner):
                yield told("run", runner, f"{runner.name} runs on over open ground.", tone="good")
            case rules.Tackled(runner, roll, dc):
                tone: Tone = "good"
                result = "gets past."
                if roll.total < dc:
                    tone = "dire" if runner.failures >= self.rules.failures else "bad"
                    result = f"stumbles: {count(runner.failures, 'failure')}."
                text = f"{rolled(roll)}, needing {dc}. {runner.name} {result}"
                line = told("run", runner, text, tone=tone, rolls=[roll])
                yield {**line, "banner": _STUMBLES} if roll.total < dc else line

    def title(self) -> str:
        if self.chase.round > self.rules.rounds:
            return "The last struggle"
        return f"Round {self.chase.round} of {self.rules.rounds}"

    def facts(self) -> Json:
        return {"obstacles": [obstacle.name for obstacle in self.chase.obstacles]}

    def runner_facts(self, runner: GauntletRunner) -> Json:
        return {"failures": runner.failures, "speed": runner.speed}

    def situation(self) -> str:
        return f"{self.pursuer} has someone in its grip." if self.chase.holding else f"{self.pursuer} is coming."

    def track(self) -> Track:
        return {
            "kind": "obstacles",
            "length": self.rules.rounds,
            "goal": "Escape",
            "steps": self.facts()["obstacles"],
            "terrain": self.rules.scenery or (self.rules.hazards and self.rules.hazards.scenery) or "plain",
        }

    def row(self, runner: GauntletRunner) -> Standing:
        lead = max(0, self.rules.failures - runner.failures)
        standing = count(runner.failures, "failure") if runner.status == "running" else runner.status.capitalize()
        passed = min(self.chase.round - (runner.id not in self.chase.turns), self.rules.rounds)
        place = {"running": passed, "held": min(passed, self.rules.rounds - 1), "escaped": self.rules.rounds}
        row: Standing = {
            "standing": standing,
            "note": "A failure brings a grab" if runner.status == "running" and lead <= 1 else "",
            "badge": standing,
            "meter": {"label": "Lead", "value": lead, "max": self.rules.failures},
            "danger": min(0.75 * (runner.failures + 1) / self.rules.failures, 0.9) if runner.in_chase else 0,
        }
        if runner.status in place:
            row["place"] = place[runner.status]
        return row

    def buttons(self, runner: GauntletRunner, action: str) -> Iterator[Button]:
        face = 1 if self.chase.dc is None else self.chase.dc - self.chase.speed_modifier(runner)
        yield struggle_button() if action == "struggle" else button("Run", action, note=needs(face, 20))
