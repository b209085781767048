"""A participant's numbers as they are read off a sheet, each with where it came from."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field

from pursuit.protocol import Json
from pursuit.rules.chase import Participant
from pursuit.rules.dice import toward_zero
from pursuit.sheets.sheet import Sheet

HUMAN_SPEED = 120

LABELS = {
    "speed": "Speed",
    "constitution": "Constitution",
    "hp": "Hit points",
    "save": "Poison save",
    "grapple": "Grapple",
    "slots": "Slots",
    "bonus": "Speed bonus",
    "items": "Items",
}

RANGES = {
    "speed": (0, 1000),
    "constitution": (0, 100),
    "hp": (0, 10_000),
    "save": (0, 100),
    "grapple": (-100, 100),
    "slots": (0, 1000),
    "bonus": (-100, 100),
}

# Half as fast again as a human is "speedy" (+5), and twice as fast is "blazing" (+10).
_SPEED_A_POINT = 12
_BLAZING = 10


def nearest(number: float) -> int:
    """Halves go up, as they do at the table."""
    return math.floor(round(number, 6) + 0.5)


@dataclass
class Reading:
    fields: Json = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    assumed: set[str] = field(default_factory=set)
    blank: set[str] = field(default_factory=set)
    """Assumed with nothing at all to go on."""
    notes: list[str] = field(default_factory=list)

    def give(self, name: str, value: float | None, source: str, *, assumed: bool = False) -> None:
        """Set a field. A number that the sheet should hold, and does not, is assumed to be the usual one."""
        if value is None:
            self.usual(name, "The sheet has no number for this")
            return
        least, most = RANGES[name]
        self.fields[name] = min(max(nearest(value), least), most)
        self.sources[name] = source
        if assumed:
            self.assumed.add(name)
        if not least <= value <= most:
            self.notes.append(f"{LABELS[name]} came to {value:g}, and is held to {self.fields[name]:,}.")

    def assume(self, name: str, value: float | None, why: str) -> None:
        self.give(name, value, why, assumed=True)

    def usual(self, name: str, why: str) -> None:
        value = getattr(Participant, name)
        self.blank.add(name)
        self.assume(name, value, f"{why}, so it is the usual {value}.")

    def speed(self, rate: float | None, human: float, source: str, *, unladen: float | None = None) -> None:
        """Scale a rate by the game's ordinary human. `unladen` is the rate without whatever fills slots."""
        scale = HUMAN_SPEED / human
        if rate is not None and human != HUMAN_SPEED:
            source += f" Scaled so that a human's {human:g} is {HUMAN_SPEED}."
        self.give("speed", None if rate is None else rate * scale, source)
        self.bonus_from(self.fields["speed"] if rate is None or unladen is None else nearest(unladen * scale))

    def assume_speed(self, speed: float, why: str) -> None:
        self.assume("speed", speed, why)
        self.bonus_from(self.fields["speed"])

    def bonus_from(self, speed: int) -> None:
        bonus = min(max(toward_zero(speed - HUMAN_SPEED, _SPEED_A_POINT), -_BLAZING), _BLAZING)
        laden = "" if speed == self.fields["speed"] else " before the load that fills their slots"
        source = f"From a speed of {speed}{laden}: a point for each {_SPEED_A_POINT} over or under {HUMAN_SPEED}."
        self.give("bonus", bonus, source, assumed="speed" in self.assumed)

    def hit_points(self, value: float | None, most: float | None) -> None:
        if value is None and most:
            self.assume("hp", most, "Current hit points are blank, so these are the sheet's maximum.")
        elif not value and most == 0:
            self.usual("hp", "Hit points have not been filled in")
        else:
            self.give("hp", value, "Current hit points on the sheet.")

    def scheme(self, sheet: Sheet, setting: str, schemes: Collection[str], default: str) -> str:
        """The world's way of counting load, which an export does not record."""
        chosen = scheme_of(sheet, setting, schemes, default)
        if sheet.settings.get(setting) != chosen:
            self.notes.append(
                f"The world's {setting} setting is not known to be one of {', '.join(schemes)}, "
                f"so it is assumed to be {default}."
            )
        return chosen


def scheme_of(sheet: Sheet, setting: str, schemes: Collection[str], default: str) -> str:
    chosen = sheet.settings.get(setting)
    return chosen if isinstance(chosen, str) and chosen in schemes else default
