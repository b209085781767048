"""The card of a `rolloff`."""

from collections.abc import Iterator

from pursuit.kit import Button, Event, EventData, Json, Look, Presenter, Standing, Track, banner, button, told
from pursuit.kit.words import arithmetic, count, rolled
from pursuit.rulesets.rolloff import rules
from pursuit.rulesets.rolloff.rules import Rolloff, RolloffChase, RolloffRunner

_MARKS = 6


class RolloffPresenter(Presenter[Rolloff, RolloffChase, RolloffRunner]):
    def narrate(self, event: Event) -> Iterator[EventData]:
        match event:
            case rules.Sighted(gap, distance):
                text, start = (
                    f"{self.pursuer} is {gap} feet behind. Run!",
                    banner(Look.RUN, "Run", f"{self.pursuer} is {gap} feet behind"),
                )
                yield told("began", text=text, rolls=[distance], gap=gap, banner=start)
            case rules.Closed(roll):
                yield told("closed", text=f"{self.pursuer} closes in by {arithmetic(roll)} feet.", rolls=[roll])
            case rules.Gained(runner, roll):
                text = f"{rolled(roll)}. {runner.name} is {runner.gap} feet ahead."
                yield told("pace", runner, text, rolls=[roll], gap=runner.gap, change=roll.total)
            case rules.RunDown(runner):
                yield told("caught", runner, f"{runner.name} is run down, and caught.", tone="dire")
            case rules.PlayedOut(fates):
                yield told("summary", text=" ".join(_fate(*fate) for fate in fates))
                for runner, _, _ in fates:
                    fate = banner(Look.DOOM, "Caught") if runner.status == "caught" else banner(Look.DAWN, "Escaped")
                    yield told("fate", runner, banner=fate)

    def runner_facts(self, runner: RolloffRunner) -> Json:
        return {"gap": runner.gap, "speed": runner.speed}

    def situation(self) -> str:
        return f"{self.pursuer} is coming. Get beyond {self.rules.escape_beyond} feet."

    def track(self) -> Track:
        return {
            "kind": "gap",
            "length": _MARKS,
            "feet": self.rules.escape_beyond / _MARKS,
            "goal": "Escape",
            "terrain": self.rules.scenery or "plain",
        }

    def row(self, runner: RolloffRunner) -> Standing:
        standing = f"{runner.gap} ft" if runner.in_chase else runner.status.capitalize()
        place = round(min(runner.gap / self.rules.escape_beyond, 1) * _MARKS, 2)
        return {"standing": standing, "note": "", "badge": standing, "place": place}

    def buttons(self, runner: RolloffRunner, action: str) -> Iterator[Button]:
        yield button("Run", action, note=f"d20 + {runner.speed // 10} feet")

    def next_step(self) -> list[Button]:
        return [*super().next_step(), button("Play it out", "finish", hint="Roll all the rest, and tell how it ends.")]


def _fate(runner: RolloffRunner, rounds: int, nearest: int) -> str:
    when = f"after {count(rounds, 'more round')}" if rounds else "at once"
    if runner.status == "caught":
        return f"{runner.name} is caught {when}."
    return f"{runner.name} escapes {when}, with it once only {nearest} feet behind."
