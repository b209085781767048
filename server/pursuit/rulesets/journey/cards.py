"""The card of a journey: the road while the party travels, and the `paces` card while it is chased."""

from collections.abc import Iterator, Sequence

from pursuit.kit import Button, Event, EventData, Json, Look, Participant, Standing, Track, banner, button, told
from pursuit.kit.stunts import StuntSetting
from pursuit.kit.words import listed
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
                start = banner(Look.PLACE, "The long road", f"{self.rules.distance:,} m to go")
                yield told("began", text=f"The party sets out, with {self.rules.distance:,} m to go.", banner=start)
            case Travelled(metres, remaining):
                rest = f": {remaining:,} m to go." if remaining else ", and arrives!"
                line = told("travel", text=f"The party covers {metres:,} m{rest}")
                yield line if remaining else {**line, "tone": "good", "banner": banner(Look.DAWN, "Arrived")}
            case Paused(action):
                yield told(action, text="The party sleeps." if action == "sleep" else "The party stops for breath.")
            case Checked(roll, found):
                text = f"Encounter {roll.total}, needing {self.rules.encounter} or less: "
                yield told(
                    "encounter", text=text + ("it finds them." if found else "not yet."), rolls=[roll], secret=True
                )
            case Regrouped(party):
                yield told(
                    "regrouped", text=f"Back on the road: {listed([runner.name for runner in party])}.", tone="good"
                )
            case _:
                yield from super().narrate(event)

    def title(self) -> str:
        since, turn = self.chase.hunted_since, f"Turn {self.chase.turn}"
        return f"{turn}, round {self.chase.round - since + 1}" if since else turn

    def last_title(self) -> str:
        return f"Turn {self.chase.turn}: the end"

    def facts(self) -> Json:
        chase = self.chase
        road = {"turn": chase.turn, "travelled": chase.travelled, "distance": self.rules.distance}
        return road | {"hunted": bool(chase.hunted_since)} | (super().facts() if chase.hunted_since else {})

    def situation(self) -> str:
        if self.chase.hunted_since:
            return super().situation()
        return f"{self.chase.travelled:,} m behind you, and {self.rules.distance - self.chase.travelled:,} m to go."

    def track(self) -> Track:
        if self.chase.hunted_since:
            return super().track()
        return {"kind": "road", "length": _MARKS, "goal": f"{self.rules.distance:,} m", "terrain": self.terrain}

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
        return [
            button("Travel", "travel", note=f"{self.rules.stride(self.chase):,} m", hint="Ten minutes on the move."),
            button("Rest", "rest", note="10 minutes", hint="They get back some stamina, but it may find them."),
        ]

    def referee_buttons(self) -> list[Button]:
        if self.chase.hunted_since:
            return super().referee_buttons() + self.clever_buttons()
        return [button("Sleep", "sleep", hint="They get back all of their stamina, and there is one check.")]

    def outcome(self) -> str:
        arrived = any(runner.status == "arrived" for runner in self.chase.runners)
        return " ".join(["The journey is over.", *self.fates()]) if arrived else super().outcome()

    def fugitives(self) -> Sequence[Participant]:
        return super().fugitives() if self.chase.hunted_since else []

    def stunt_setting(self, runner: PacesRunner) -> StuntSetting | None:
        return super().stunt_setting(runner) if self.chase.hunted_since else None

    def shows_odds(self) -> bool:
        return bool(self.chase.hunted_since)

    def secrets(self) -> list[str]:
        return super().secrets() if self.chase.hunted_since else []
