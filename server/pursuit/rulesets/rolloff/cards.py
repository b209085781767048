"""The card of a `rolloff`."""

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
    Track,
    banner,
    button,
    told,
    tr,
    tr_as,
    tr_n,
)
from pursuit.kit.words import arithmetic, distance, rolled, shows_metres, status_name
from pursuit.rulesets.rolloff import rules
from pursuit.rulesets.rolloff.rules import Rolloff, RolloffChase, RolloffRunner

_MARKS = 6


class RolloffPresenter(Presenter[Rolloff, RolloffChase, RolloffRunner]):
    def narrate(self, event: Event) -> Iterator[EventData]:
        match event:
            case rules.Sighted(gap, roll):
                where = tr("{foe} is {distance} behind", foe=self.pursuer, distance=distance(gap))
                start = banner(Look.RUN, tr_as("cry", "Run"), where)
                yield told("began", text=f"{where}. {tr('Run!')}", rolls=[roll], gap=gap, banner=start)
            case rules.Closed(roll):
                text = tr("{foe} closes in by {distance}.", foe=self.pursuer, distance=_covered(roll))
                yield told("closed", text=text, rolls=[roll])
            case rules.Gained(runner, roll):
                ahead = tr("{name} is {distance} ahead.", name=runner.name, distance=distance(runner.gap))
                text = f"{rolled(roll)}. {ahead}"
                yield told("pace", runner, text, rolls=[roll], gap=runner.gap, change=roll.total)
            case rules.RunDown(runner):
                yield told("caught", runner, tr("{name} is run down, and caught.", name=runner.name), tone="dire")
            case rules.PlayedOut(fates):
                yield told("summary", text=" ".join(_fate(*fate) for fate in fates))
                for runner, _, _ in fates:
                    fate = banner(Look.DOOM if runner.status == "caught" else Look.DAWN, status_name(runner.status))
                    yield told("fate", runner, banner=fate)

    def runner_facts(self, runner: RolloffRunner) -> Json:
        return {"gap": runner.gap, "speed": runner.speed}

    def situation(self) -> str:
        return tr(
            "{foe} is coming. Get beyond {distance}.", foe=self.pursuer, distance=distance(self.rules.escape_beyond)
        )

    def track(self) -> Track:
        return {
            "kind": "gap",
            "length": _MARKS,
            "feet": self.rules.escape_beyond / _MARKS,
            "goal": tr_as("goal", "Escape"),
            "terrain": self.rules.scenery or "plain",
        }

    def row(self, runner: RolloffRunner) -> Standing:
        standing = distance(runner.gap, short=True) if runner.in_chase else status_name(runner.status)
        place = round(min(runner.gap / self.rules.escape_beyond, 1) * _MARKS, 2)
        return {"standing": standing, "note": "", "badge": standing, "place": place}

    def buttons(self, runner: RolloffRunner, action: str) -> Iterator[Button]:
        note = tr("(d20 + {bonus}) × 0.3 metres" if shows_metres() else "d20 + {bonus} feet", bonus=runner.speed // 10)
        yield button(tr_as("button", "Run"), action, note=note)

    def next_step(self) -> list[Button]:
        finish = button(tr("Play it out"), "finish", hint=tr("Roll all the rest, and tell how it ends."))
        return [*super().next_step(), finish]


def _covered(roll: Roll) -> str:
    """The dice count feet, so their sum is spelt out only beside those."""
    if shows_metres():
        return distance(roll.total)
    return tr_n("{length} foot", "{length} feet", roll.total, length=arithmetic(roll))


def _fate(runner: RolloffRunner, rounds: int, nearest: int) -> str:
    name, gap = runner.name, distance(nearest)
    if runner.status == "caught":
        if not rounds:
            return tr("{name} is caught at once.", name=name)
        return tr_n(
            "{name} is caught after {n} more round.", "{name} is caught after {n} more rounds.", rounds, name=name
        )
    if not rounds:
        return tr("{name} escapes at once, with it once only {distance} behind.", name=name, distance=gap)
    return tr_n(
        "{name} escapes after {n} more round, with it once only {distance} behind.",
        "{name} escapes after {n} more rounds, with it once only {distance} behind.",
        rounds,
        name=name,
        distance=gap,
    )
