"""The card of a journey: the road while the party travels, and the `paces` card while it is chased."""

from collections.abc import Iterator, Sequence

from pursuit.kit import (
    Button,
    Event,
    EventData,
    Json,
    Look,
    Participant,
    Standing,
    Track,
    banner,
    button,
    told,
    tr,
    tr_as,
)
from pursuit.kit.stunts import StuntSetting
from pursuit.kit.words import listed, status_name
from pursuit.rulesets.journey.rules import Checked, Journey, JourneyChase, Paused, Regrouped, SetOut, Travelled
from pursuit.rulesets.paces.cards import PacesPresenter
from pursuit.rulesets.paces.state import PacesRunner

_MARKS = 10


class JourneyPresenter(PacesPresenter):
    rules: Journey
    chase: JourneyChase

    def narrate(self, event: Event) -> Iterator[EventData]:
        match event:
            case SetOut():
                metres = self.rules.distance
                start = banner(Look.PLACE, tr("The long road"), tr("{metres:,} m to go", metres=metres))
                yield told(
                    "began", text=tr("The party sets out, with {metres:,} m to go.", metres=metres), banner=start
                )
            case Travelled(metres, 0):
                text = tr("The party covers {metres:,} m, and arrives!", metres=metres)
                yield told("travel", text=text, tone="good", banner=banner(Look.DAWN, status_name("arrived")))
            case Travelled(metres, left):
                yield told(
                    "travel", text=tr("The party covers {metres:,} m: {left:,} m to go.", metres=metres, left=left)
                )
            case Paused(action):
                yield told(action, text=tr("The party sleeps." if action == "sleep" else "The party stops for breath."))
            case Checked(roll, found):
                text = tr(
                    "Encounter {face}, needing {most} or less: it finds them."
                    if found
                    else "Encounter {face}, needing {most} or less: not yet.",
                    face=roll.total,
                    most=self.rules.encounter,
                )
                yield told("encounter", text=text, rolls=[roll], secret=True)
            case Regrouped(party):
                names = listed([runner.name for runner in party])
                yield told("regrouped", text=tr("Back on the road: {names}.", names=names), tone="good")
            case _:
                yield from super().narrate(event)

    def title(self) -> str:
        if since := self.chase.hunted_since:
            return tr("Turn {turn}, round {round}", turn=self.chase.turn, round=self.chase.round - since + 1)
        return tr("Turn {turn}", turn=self.chase.turn)

    def last_title(self) -> str:
        return tr("Turn {turn}: the end", turn=self.chase.turn)

    def facts(self) -> Json:
        chase = self.chase
        road = {"turn": chase.turn, "travelled": chase.travelled, "distance": self.rules.distance}
        return road | {"hunted": bool(chase.hunted_since)} | (super().facts() if chase.hunted_since else {})

    def situation(self) -> str:
        if self.chase.hunted_since:
            return super().situation()
        metres = self.chase.travelled
        return tr("{metres:,} m behind you, and {left:,} m to go.", metres=metres, left=self.rules.distance - metres)

    def track(self) -> Track:
        if self.chase.hunted_since:
            return super().track()
        goal = tr("{metres:,} m", metres=self.rules.distance)
        return {"kind": "road", "length": _MARKS, "goal": goal, "terrain": self.terrain}

    def row(self, runner: PacesRunner) -> Standing:
        row = super().row(runner)
        if not self.chase.hunted_since:
            del row["place"]
            if runner.status in ("travelling", "arrived"):
                row["place"] = round(self.chase.travelled / self.rules.distance * _MARKS, 2)
        return row

    def next_step(self) -> list[Button]:
        if self.chase.hunted_since:
            return super().next_step()
        stride = tr("{metres:,} m", metres=self.rules.stride(self.chase))
        risk = tr("They get back some stamina, but it may find them.")
        return [
            button(tr_as("button", "Travel"), "travel", note=stride, hint=tr("Ten minutes on the move.")),
            button(tr_as("button", "Rest"), "rest", note=tr("10 minutes"), hint=risk),
        ]

    def referee_buttons(self) -> list[Button]:
        if self.chase.hunted_since:
            return super().referee_buttons() + self.clever_buttons()
        hint = tr("They get back all of their stamina, and there is one check.")
        return [button(tr_as("button", "Sleep"), "sleep", hint=hint)]

    def outcome(self) -> str:
        arrived = any(runner.status == "arrived" for runner in self.chase.runners)
        return " ".join([tr("The journey is over."), *self.fates()]) if arrived else super().outcome()

    def fugitives(self) -> Sequence[Participant]:
        return super().fugitives() if self.chase.hunted_since else []

    def stunt_setting(self, runner: PacesRunner) -> StuntSetting | None:
        return super().stunt_setting(runner) if self.chase.hunted_since else None

    def shows_odds(self) -> bool:
        return bool(self.chase.hunted_since)

    def secrets(self) -> list[str]:
        return super().secrets() if self.chase.hunted_since else []
