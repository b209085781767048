"""The card of a journey: the road while the party travels, and the `paces` card while it is chased."""

from collections.abc import Iterator

from pursuit.protocol import Json
from pursuit.rules.chase import Event
from pursuit.rules.journey import Checked, Journey, JourneyChase, Paused, Regrouped, SetOut, Travelled
from pursuit.rules.paces.state import PacesRunner
from pursuit.views.paces import PacesTeller
from pursuit.views.words import button, clever_buttons, listed, told

_MARKS = 10


class JourneyTeller(PacesTeller):
    rules: Journey
    chase: JourneyChase

    def tell(self, event: Event) -> Iterator[Json]:
        match event:
            case SetOut():
                yield told("began", text=f"The party sets out, with {self.rules.distance:,} m to go.")
            case Travelled(metres, remaining):
                rest = f": {remaining:,} m to go." if remaining else ", and arrives!"
                yield told("travel", text=f"The party covers {metres:,} m{rest}", tone=None if remaining else "good")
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
                yield from super().tell(event)

    def title(self) -> str:
        since, turn = self.chase.hunted_since, f"Turn {self.chase.turn}"
        return f"{turn}, round {self.chase.round - since + 1}" if since else turn

    def facts(self) -> Json:
        chase = self.chase
        road = {"turn": chase.turn, "travelled": chase.travelled, "distance": self.rules.distance}
        return road | {"hunted": bool(chase.hunted_since)} | (super().facts() if chase.hunted_since else {})

    def situation(self) -> str:
        if self.chase.hunted_since:
            return super().situation()
        return f"{self.chase.travelled:,} m behind you, and {self.rules.distance - self.chase.travelled:,} m to go."

    def track(self) -> Json:
        if self.chase.hunted_since:
            return super().track()
        return {"kind": "road", "length": _MARKS, "goal": f"{self.rules.distance:,} m"}

    def row(self, runner: PacesRunner) -> Json:
        row = super().row(runner)
        if not self.chase.hunted_since:
            del row["place"]
            if runner.status in ("travelling", "arrived"):
                row["place"] = round(self.chase.travelled / self.rules.distance * _MARKS, 2)
        return row

    def next_step(self) -> list[Json]:
        if self.chase.hunted_since:
            return super().next_step()
        return [
            button("Travel", "travel", note=f"{self.rules.stride(self.chase):,} m", hint="Ten minutes on the move."),
            button("Rest", "rest", note="10 minutes", hint="They get back some stamina, but it may find them."),
        ]

    def referee_buttons(self) -> list[Json]:
        if self.chase.hunted_since:
            return super().referee_buttons() + clever_buttons(self.chase.left)
        return [button("Sleep", "sleep", hint="They get back all of their stamina, and there is one check.")]

    def secrets(self) -> list[str]:
        return super().secrets() if self.chase.hunted_since else []
