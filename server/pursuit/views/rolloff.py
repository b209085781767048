"""The card of a `rolloff`."""

from collections.abc import Iterator

from pursuit.protocol import Json
from pursuit.rules.chase import Event
from pursuit.rules.rolloff import Closed, Gained, PlayedOut, Rolloff, RolloffChase, RolloffRunner, RunDown, Sighted
from pursuit.views.teller import Teller
from pursuit.views.words import arithmetic, button, count, rolled, told

_MARKS = 6


class RolloffTeller(Teller[Rolloff, RolloffChase, RolloffRunner]):
    def tell(self, event: Event) -> Iterator[Json]:
        match event:
            case Sighted(gap, distance):
                yield told("began", text=f"{self.pursuer} is {gap} feet behind. Run!", rolls=[distance], gap=gap)
            case Closed(roll):
                yield told("closed", text=f"{self.pursuer} closes in by {arithmetic(roll)} feet.", rolls=[roll])
            case Gained(runner, roll):
                text = f"{rolled(roll)}. {runner.name} is {runner.gap} feet ahead."
                yield told("pace", runner, text, rolls=[roll], gap=runner.gap, change=roll.total)
            case RunDown(runner):
                yield told("caught", runner, f"{runner.name} is run down, and caught.", tone="dire")
            case PlayedOut(fates):
                yield told("summary", text=" ".join(_fate(*fate) for fate in fates))

    def runner_facts(self, runner: RolloffRunner) -> Json:
        return {"gap": runner.gap, "speed": runner.speed}

    def situation(self) -> str:
        return f"{self.pursuer} is coming. Get beyond {self.rules.escape_beyond} feet."

    def track(self) -> Json:
        return {"kind": "gap", "length": _MARKS, "feet": self.rules.escape_beyond / _MARKS, "goal": "Escape"}

    def row(self, runner: RolloffRunner) -> Json:
        standing = f"{runner.gap} ft" if runner.in_chase else runner.status.capitalize()
        place = round(min(runner.gap / self.rules.escape_beyond, 1) * _MARKS, 2)
        return {"standing": standing, "note": "", "badge": standing, "place": place}

    def buttons(self, runner: RolloffRunner, action: str) -> Iterator[Json]:
        yield button("Run", action, note=f"d20 + {runner.speed // 10} feet")

    def next_step(self) -> list[Json]:
        return [*super().next_step(), button("Play it out", "finish", hint="Roll all the rest, and tell how it ends.")]


def _fate(runner: RolloffRunner, rounds: int, nearest: int) -> str:
    when = f"after {count(rounds, 'more round')}" if rounds else "at once"
    if runner.status == "caught":
        return f"{runner.name} is caught {when}."
    return f"{runner.name} escapes {when}, with it once only {nearest} feet behind."
