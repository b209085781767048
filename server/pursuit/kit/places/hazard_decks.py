"""A hazard table as a deck: each row that has a check is a place."""

import re

from marshmallow import ValidationError

from pursuit.engine.checks import MAX_GAP, Effects
from pursuit.engine.copying import replace
from pursuit.engine.errors import quoted
from pursuit.engine.hazards import Hazard
from pursuit.kit.hazards import HAZARDS, MAX_CHECK_SKILLS, HazardTableSchema
from pursuit.kit.places.decks import MAX_PLACES, Deck, Place, Way
from pursuit.kit.shapes import Json
from pursuit.language import tr, tr_as, tr_later

SKILLS = {
    "strength": ["athletics"],
    "dexterity": ["acrobatics", "sleight of hand", "stealth"],
    "constitution": [],
    "intelligence": ["arcana", "history", "investigation", "nature", "religion"],
    "wisdom": ["animal handling", "insight", "medicine", "perception", "survival"],
    "charisma": ["deception", "intimidation", "performance", "persuasion"],
}
"""The usual skills, by ability."""

WITH_CHECKS = replace(HAZARDS, suits=lambda table: any(row.get("dc") is not None for row in table["entries"]))
"""The hazard tables that can serve as a deck."""

_ABILITY_OF = {skill: ability for ability, skills in SKILLS.items() for skill in (ability, *skills)}
_ANY = "|".join(_ABILITY_OF)
_NAMED = re.compile(rf"\bD[CR] ?\d+ ({_ANY})\b|\b({_ANY})\)? (?:check|save|saving)", re.IGNORECASE | re.ASCII)
_UNNAMED = ("athletics", "acrobatics", "strength", "dexterity")
_USUAL_LOSS = -2
_BOLDER = 5
"""What the way that gains 3 paces adds to the row's DC."""
WAY_NAMES = tr_later(
    {"through": "Pick your way past", "headlong": "Take it at full tilt", "round": "Go the long way round"}, "story"
)


class HazardDeckSchema(HazardTableSchema):
    """Loads a hazard table as a deck of its first `MAX_PLACES` rows that have a check."""

    def build(self, data: Json) -> Deck:  # type: ignore[override]
        rows = [(number, row, row.dc) for number, row in enumerate(data["entries"], 1) if row.dc is not None]
        if not rows:
            fault = tr_later(
                "{name} has no row with a check, and only those become places; give some rows a check, or choose a deck"
            )
            raise ValidationError(tr(fault, name=quoted(data["name"])))
        places = tuple(_place(*each) for each in rows[:MAX_PLACES])
        return Deck(name=data["name"], places=places, scenery=data.get("scenery"))


def _place(number: int, row: Hazard, dc: int) -> Place:
    failure = Effects(paces=max(_USUAL_LOSS + row.paces, -MAX_GAP), stamina=row.stamina, damage=row.damage)
    names = {way: tr_as("story", name) for way, name in WAY_NAMES.items()}
    plain = Way(id="through", name=names["through"], skills=_skills(row), dc=dc, failure=failure)
    bold = replace(plain, id="headlong", name=names["headlong"], dc=dc + _BOLDER, success=Effects(paces=3))
    slow = Way(id="round", name=names["round"], dc=None, success=Effects(paces=-1))
    # A name that is only the opening of the text would be read out twice.
    opening = row.name.removesuffix("…")
    text = f"…{row.text[len(opening) :].lstrip()}" if opening != row.name and row.text.startswith(opening) else row.text
    return Place(id=f"hazard-row-{number}", name=row.name, text=text, ways=(plain, bold, slow))


def _skills(row: Hazard) -> tuple[str, ...]:
    """The row's skills, or else the one that its words name, and then their abilities, for a runner who lacks them."""
    named = row.skills or [(one or other).lower() for one, other in _NAMED.findall(f"{row.name} {row.text}")[:1]]
    abilities = [_ABILITY_OF.get(skill.removesuffix(" save"), skill) for skill in named]
    return tuple(dict.fromkeys([*named, *abilities]))[:MAX_CHECK_SKILLS] or _UNNAMED
