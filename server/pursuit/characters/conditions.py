"""What earlier chases have left on each character, for the start form."""

from collections.abc import Mapping, Sequence

from pursuit.engine.stamina import Rise, Weary, Winded
from pursuit.kit.shapes import Json
from pursuit.kit.words import call, listed
from pursuit.language import tr
from pursuit.protocol.replies import Condition, Lack


def conditions(winded: Winded, characters: Mapping[str, tuple[Json, Sequence[Json]]]) -> dict[str, Condition]:
    """Return a condition by id. `characters` has each one's fields as they are, and the items that they left."""
    found = {who: _weariness(one) for who, one in winded.items()}
    for who, (fields, left) in characters.items():
        lacks = []
        if fields["hp"] < fields["max_hp"]:
            hurt = tr("{hp}/{most} hp", hp=fields["hp"], most=fields["max_hp"])
            lacks.append(_lack(who, "hp", hurt, tr("Restore hit points")))
        if left:
            gear = tr("Left behind: {items}", items=listed([item["name"] for item in left]))
            lacks.append(_lack(who, "items", gear, tr("Restore gear")))
        if lacks:
            found.setdefault(who, {})["lacks"] = lacks
    return found


def _weariness(one: Weary) -> Condition:
    winded = tr("Stamina {stamina}/{most}", stamina=one.stamina, most=one.constitution)
    found: Condition = {"winded": winded, "stamina": one.stamina} if one.short_of_stamina else {}
    if one.lasting:
        found["lasting"] = {name: _starting_level(name, rise) for name, rise in one.lasting.items()}
    return found


def _starting_level(name: str, rise: Rise) -> str:
    """`Rise.over` in words that hold whatever is typed in the box."""
    start = tr(
        "Until they rest, they start at {condition} {level}, unless their own number is higher.",
        condition=tr(name),
        level=rise.level,
    )
    lower = tr("If that is less than {level}, they start that much lower.", level=rise.base)
    return f"{start} {lower}" if rise.base else start


def _lack(who: str, field: str, text: str, label: str) -> Lack:
    return {"field": field, "text": text, "restore": call(label, "character-restore", who=who, field=field)}
