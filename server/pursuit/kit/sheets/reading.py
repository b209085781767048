"""A participant's numbers as they are read off a sheet, each with where it came from."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from pursuit.engine.chase import Participant
from pursuit.engine.dice import toward_zero
from pursuit.kit.sheets.documents import Sheet, tidy
from pursuit.kit.sheets.movement import best_mode
from pursuit.language import tr, tr_later
from pursuit.language.skills import skill_id

HUMAN_SPEED = 120

LABELS = tr_later(
    {
        "speed": "Speed",
        "constitution": "Constitution",
        "hp": "Hit points",
        "save": "Poison save",
        "grapple": "Grapple",
        "rerolls": "Rerolls",
        "slots": "Slots",
        "bonus": "Speed bonus",
        "skills": "Skills",
        "items": "Items",
    }
)

RANGES = {
    "speed": (0, 1000),
    "constitution": (0, 100),
    "hp": (0, 10_000),
    "save": (0, 100),
    "grapple": (-100, 100),
    "rerolls": (0, 100),
    "slots": (0, 1000),
    "bonus": (-100, 100),
}

# Half as fast again as a human is "speedy" (+5), and twice as fast is "blazing" (+10).
_SPEED_A_POINT = 12
_BLAZING = 10
_MAX_SKILLS = 100
_MAX_SKILL_BONUS = 100
_MOVES_AT = tr_later(
    {
        "walk": "Walks at {rate:,}.",
        "fly": "Flies at {rate:,}.",
        "swim": "Swims at {rate:,}.",
        "burrow": "Burrows at {rate:,}.",
        "climb": "Climbs at {rate:,}.",
    }
)
_NOT_ON_FOOT = tr_later(
    {
        "fly": "It flies, at speed {speed}. On foot, use {on_foot}.",
        "swim": "It swims, at speed {speed}. On foot, use {on_foot}.",
        "burrow": "It burrows, at speed {speed}. On foot, use {on_foot}.",
        "climb": "It climbs, at speed {speed}. On foot, use {on_foot}.",
    }
)
_FASTER = tr_later(
    {
        "walk": "Where it walks, it is faster: use speed {speed}.",
        "fly": "Where it flies, it is faster: use speed {speed}.",
        "swim": "Where it swims, it is faster: use speed {speed}.",
        "burrow": "Where it burrows, it is faster: use speed {speed}.",
        "climb": "Where it climbs, it is faster: use speed {speed}.",
    }
)


def nearest(number: float) -> int:
    """Return the nearest whole number. Halves go up, as they do at the table."""
    return math.floor(round(number, 6) + 0.5)


@dataclass
class Reading:
    """A participant's fields, a sentence on where each came from, and notes on whatever may be wrong."""

    fields: dict[str, Any] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    assumed: set[str] = field(default_factory=set)
    blank: set[str] = field(default_factory=set)
    """Assumed with nothing at all to go on."""
    typed: set[str] = field(default_factory=set)
    """As the referee typed them, in place of the sheet's."""
    notes: list[str] = field(default_factory=list)
    max_hp: int = 0
    """Their hit points when unhurt, if the sheet says."""
    own: dict[str, tuple[object, str]] = field(default_factory=dict)
    """What `give_own` was given: each value with its source."""
    otherwise: dict[str, Mapping[str, object]] = field(default_factory=dict)
    """For some of `own`: the fields that change under rules that do not declare it."""

    def note(self, sentence: str) -> None:
        """Tell the referee something, once. It may quote the sheet, since it is cut to one short printable line."""
        if (line := tidy(sentence, "")) not in self.notes:
            self.notes.append(line)

    def give(self, name: str, value: float | None, source: str, *, assumed: bool = False) -> None:
        """Set a field. A number that the sheet should hold, and does not, is assumed to be the usual one."""
        if value is None:
            self.usual(name, tr("The sheet has no number for this"))
            return
        least, most = RANGES[name]
        self.fields[name] = min(max(nearest(value), least), most)
        self.sources[name] = source
        if assumed:
            self.assumed.add(name)
        if not least <= value <= most:
            label, held = tr(LABELS[name]), self.fields[name]
            self.notes.append(
                tr("{label} came to {value:,}, and is held to {held:,}.", label=label, value=value, held=held)
            )

    def give_own(self, name: str, value: object, source: str, *, otherwise: Mapping[str, object] | None = None) -> None:
        """Offer a value in the game's own terms to any ruleset that declares a field of this name. None is left out.

        Other rulesets get `otherwise`: fields that have been given, as they are once this value is allowed for.
        """
        if otherwise:
            self.otherwise[name] = otherwise
        if value is not None:
            self.own[name] = (nearest(value) if isinstance(value, float) else value, source)

    def assume(self, name: str, value: float | None, why: str) -> None:
        """Set a field to a stand-in, which the referee is asked to check."""
        self.give(name, value, why, assumed=True)

    def usual(self, name: str, why: str) -> None:
        """Set a field to a participant's default. `why` is a sentence without its full stop."""
        value = getattr(Participant, name)
        self.blank.add(name)
        if name == "hp":
            source = tr("{sentence}, so a player has the usual {value}, and a foe has none.", sentence=why, value=value)
        else:
            source = tr("{sentence}, so it is the usual {value}.", sentence=why, value=value)
        self.assume(name, value, source)

    def speed(self, rate: float | None, human: float, source: str, *, unladen: float | None = None) -> None:
        """Set speed and its bonus from a rate, where `human` is an ordinary one. `unladen` is it with empty slots."""
        scale = HUMAN_SPEED / human
        if rate is not None and human != HUMAN_SPEED:
            source += " " + tr("Scaled so that a human's {rate:,} is {speed}.", rate=human, speed=HUMAN_SPEED)
        self.give("speed", None if rate is None else rate * scale, source)
        self.bonus_from(self.fields["speed"] if rate is None or unladen is None else nearest(unladen * scale))

    def best_speed(self, rates: Mapping[str, float], human: float, source: str, *, lost: float = 0) -> None:
        """Set speed and its bonus from the most useful of the rates, which are by mode, and say which that is.

        `lost` is how much of each rate their load has taken.
        """
        if not rates:
            self.speed(None, human, source)
            return
        mode = best_mode(rates, human)
        moves = tr(_MOVES_AT[mode], rate=rates[mode])
        self.speed(rates[mode], human, f"{moves} {source}", unladen=rates[mode] + lost)
        speeds = {other: nearest(rate * HUMAN_SPEED / human) for other, rate in rates.items()}
        if not self.fields["speed"]:
            self.notes.append(tr("The sheet says that they cannot move, so their speed is 0."))
        elif mode != "walk":
            self.notes.append(tr(_NOT_ON_FOOT[mode], speed=speeds[mode], on_foot=speeds.get("walk", 0)))
        for other in (other for other in speeds if speeds[other] > speeds[mode]):
            self.notes.append(tr(_FASTER[other], speed=speeds[other]))

    def assume_speed(self, speed: float, why: str) -> None:
        """Set speed and its bonus to a stand-in, where a human has 120."""
        self.assume("speed", speed, why)
        self.bonus_from(self.fields["speed"])

    def bonus_from(self, speed: int) -> None:
        """Set the speed bonus from a speed with empty slots."""
        bonus = min(max(toward_zero(speed - HUMAN_SPEED, _SPEED_A_POINT), -_BLAZING), _BLAZING)
        source = tr(
            "From a speed of {speed}: a point for each {step} over or under {human}."
            if speed == self.fields["speed"]
            else "From a speed of {speed} before the load that fills their slots: "
            "a point for each {step} over or under {human}.",
            speed=speed,
            step=_SPEED_A_POINT,
            human=HUMAN_SPEED,
        )
        self.give("bonus", bonus, source, assumed="speed" in self.assumed)

    def skills(self, bonuses: Mapping[str, float | None], source: str) -> None:
        """Set the abilities and skills, as bonuses on a d20 by name. Those that are None are left out."""
        known: dict[str, int] = {}
        for name, bonus in bonuses.items():
            if bonus is not None:
                # A translated sheet may name a skill that the reader has given already, under its id.
                skill = skill_id(tidy(name.lower(), "skill"))
                known.setdefault(skill, min(max(nearest(bonus), -_MAX_SKILL_BONUS), _MAX_SKILL_BONUS))
        if len(known) > _MAX_SKILLS:
            self.notes.append(tr("Only the first {most} skills are read.", most=_MAX_SKILLS))
        self.fields["skills"] = dict(list(known.items())[:_MAX_SKILLS])
        self.sources["skills"] = source if known else tr("The sheet has no abilities or skills, so checks add nothing.")

    def hit_points(self, value: float | None, maximum: float | None, temporary: float = 0) -> None:
        """Set hit points, telling a blank sheet from someone who has none left."""
        self.max_hp = min(max(nearest(maximum or 0), 0), RANGES["hp"][1])
        if temporary:
            self.give(
                "hp",
                (value or 0) + temporary,
                tr("Current hit points on the sheet, with {temporary:,} temporary.", temporary=temporary),
            )
        elif value is None and maximum:
            self.assume("hp", maximum, tr("Current hit points are blank, so these are the sheet's maximum."))
        elif not value and maximum == 0:
            self.usual("hp", tr("Hit points have not been filled in"))
        else:
            self.give("hp", value, tr("Current hit points on the sheet."))

    def fill_gaps(self) -> None:
        """Give the usual value to each number that has none yet, but for rerolls, and put the fields in order."""
        for name in RANGES.keys() - self.fields.keys() - {"rerolls"}:
            self.usual(name, tr("The sheet has no number for this"))
        if "skills" not in self.fields:
            self.skills({}, "")
        self.fields = {name: self.fields[name] for name in LABELS if name in self.fields}

    def for_either_side(self) -> dict[str, Any]:
        """Return the fields less hit points that nothing gave, so that each side gets its own default."""
        return {name: value for name, value in self.fields.items() if name != "hp" or name not in self.blank}

    def scheme(self, sheet: Sheet, setting: str, schemes: Collection[str], default: str) -> str:
        """Return `sheet.option`, with a note if the setting is not known, as in an export."""
        chosen = sheet.option(setting, schemes, default)
        if sheet.settings.get(setting) != chosen:
            self.notes.append(
                tr(
                    "The world's {setting} setting is not known to be one of {choices}, "
                    "so it is assumed to be {default}.",
                    setting=setting,
                    choices=", ".join(schemes),
                    default=default,
                )
            )
        return chosen
