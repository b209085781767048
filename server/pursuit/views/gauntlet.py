"""The card of a `gauntlet`."""

from collections.abc import Iterator

from pursuit.protocol import Json
from pursuit.rules.chase import Event
from pursuit.rules.gauntlet import Gauntlet, GauntletChase, GauntletRunner, ObstacleMet, Tackled, dc_of
from pursuit.views.grabs import STRUGGLE
from pursuit.views.teller import Teller
from pursuit.views.words import announced, button, count, needs, rolled, told


class GauntletTeller(Teller[Gauntlet, GauntletChase, GauntletRunner]):
    def tell(self, event: Event) -> Iterator[Json]:
        match event:
            case ObstacleMet(obstacle, pick):
                text = announced(obstacle, f"It takes {dc_of(obstacle)} to get past.")
                yield told("obstacle", text=text, rolls=[pick], name=obstacle.name)
            case Tackled(runner, roll, dc):
                tone, result = "good", "gets past."
                if roll.total < dc:
                    tone = "dire" if runner.failures >= self.rules.failures else "bad"
                    result = f"stumbles: {count(runner.failures, 'failure')}."
                yield told(
                    "run", runner, f"{rolled(roll)}, needing {dc}. {runner.name} {result}", tone=tone, rolls=[roll]
                )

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

    def track(self) -> Json:
        return {"kind": "obstacles", "length": self.rules.rounds, "goal": "Escape", "steps": self.facts()["obstacles"]}

    def row(self, runner: GauntletRunner) -> Json:
        lead = max(0, self.rules.failures - runner.failures)
        standing = count(runner.failures, "failure") if runner.status == "running" else runner.status.capitalize()
        passed = min(self.chase.round - (runner.id not in self.chase.turns), self.rules.rounds)
        place = {"running": passed, "held": min(passed, self.rules.rounds - 1), "escaped": self.rules.rounds}
        return {
            "standing": standing,
            "note": "A failure brings a grab" if runner.status == "running" and lead <= 1 else "",
            "badge": standing,
            "meter": {"label": "Lead", "value": lead, "max": self.rules.failures},
            **({"place": place[runner.status]} if runner.status in place else {}),
        }

    def buttons(self, runner: GauntletRunner, action: str) -> Iterator[Json]:
        face = self.chase.dc - self.chase.speed_modifier(runner)
        yield STRUGGLE if action == "struggle" else button("Run", action, note=needs(face, 20))
