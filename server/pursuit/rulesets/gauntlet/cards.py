"""The card of a `gauntlet`."""

from collections.abc import Iterator

from pursuit.kit import (
    Button,
    Event,
    EventData,
    Json,
    Look,
    Presenter,
    Roll,
    Standing,
    Tone,
    Track,
    banner,
    button,
    replace,
    told,
    tr,
    tr_as,
    tr_later,
    tr_n,
)
from pursuit.kit.grabs import struggle_button
from pursuit.kit.hazards import Hazard, announced
from pursuit.kit.words import needs, rolled, status_name
from pursuit.rulesets.gauntlet import rules
from pursuit.rulesets.gauntlet.rules import Gauntlet, GauntletChase, GauntletRunner, dc_of


class GauntletPresenter(Presenter[Gauntlet, GauntletChase, GauntletRunner]):
    def narrate(self, event: Event) -> Iterator[EventData]:
        match event:
            case rules.ObstacleMet(obstacle, pick):
                obstacle, needed = _shown(obstacle), dc_of(obstacle)
                text = announced(obstacle, "" if needed is None else tr("It takes {total} to get past.", total=needed))
                ahead = banner(Look.PLACE, obstacle.name, flavour=obstacle.text)
                yield told("obstacle", text=text, rolls=[pick], name=obstacle.name, banner=ahead)
            case rules.EffectsUnused(table):
                text = tr_later("Only failures count here, so the paces, stamina and damage in {table} are not used.")
                yield told("note", text=tr(text, table=table.name), secret=True)
            case rules.RanClear(runner):
                yield told("run", runner, tr("{name} runs on over open ground.", name=runner.name), tone="good")
            case rules.Tackled(runner, roll, dc):
                yield self._tackled(runner, roll, dc)

    def _tackled(self, runner: GauntletRunner, roll: Roll, dc: int) -> EventData:
        name, failures, tried = (
            runner.name,
            runner.failures,
            tr("{roll}, needing {needed}.", roll=rolled(roll), needed=dc),
        )
        if roll.total >= dc:
            return told("run", runner, f"{tried} {tr('{name} gets past.', name=name)}", tone="good", rolls=[roll])
        stumbles = tr_n("{name} stumbles: {n} failure.", "{name} stumbles: {n} failures.", failures, name=name)
        tone: Tone = "dire" if failures >= self.rules.failures else "bad"
        notice = banner(Look.HAZARD, tr("Stumbles"), tr("The pursuer gains"))
        return told("run", runner, f"{tried} {stumbles}", tone=tone, rolls=[roll], banner=notice)

    def title(self) -> str:
        if self.chase.round > self.rules.rounds:
            return tr("The last struggle")
        return tr("Round {round} of {last}", round=self.chase.round, last=self.rules.rounds)

    def facts(self) -> Json:
        return {"obstacles": [_shown(obstacle).name for obstacle in self.chase.obstacles]}

    def runner_facts(self, runner: GauntletRunner) -> Json:
        return {"failures": runner.failures, "speed": runner.speed}

    def situation(self) -> str:
        return tr("{foe} has someone in its grip." if self.chase.holding else "{foe} is coming.", foe=self.pursuer)

    def track(self) -> Track:
        return {
            "kind": "obstacles",
            "length": self.rules.rounds,
            "goal": tr_as("goal", "Escape"),
            "steps": self.facts()["obstacles"],
            "terrain": self.rules.scenery or (self.rules.hazards and self.rules.hazards.scenery) or "plain",
        }

    def row(self, runner: GauntletRunner) -> Standing:
        lead = max(0, self.rules.failures - runner.failures)
        failures = tr_n("{n} failure", "{n} failures", runner.failures)
        standing = failures if runner.status == "running" else status_name(runner.status)
        passed = min(self.chase.round - (runner.id not in self.chase.turns), self.rules.rounds)
        place = {"running": passed, "held": min(passed, self.rules.rounds - 1), "escaped": self.rules.rounds}
        row: Standing = {
            "standing": standing,
            "note": tr("A failure brings a grab") if runner.status == "running" and lead <= 1 else "",
            "badge": standing,
            "meter": {"label": tr_as("head start", "Lead"), "value": lead, "max": self.rules.failures},
            "danger": min(0.75 * (runner.failures + 1) / self.rules.failures, 0.9) if runner.in_chase else 0,
        }
        if runner.status in place:
            row["place"] = place[runner.status]
        return row

    def buttons(self, runner: GauntletRunner, action: str) -> Iterator[Button]:
        face = 1 if self.chase.dc is None else self.chase.dc - self.chase.speed_modifier(runner)
        yield (
            struggle_button() if action == "struggle" else button(tr_as("button", "Run"), action, note=needs(face, 20))
        )


def _shown(obstacle: Hazard) -> Hazard:
    """The rules' own obstacle is kept in English. Any other is as the referee or the table gave it."""
    if obstacle != rules.OPEN_GROUND:
        return obstacle
    return replace(obstacle, name=tr(obstacle.name), text=tr(obstacle.text))
