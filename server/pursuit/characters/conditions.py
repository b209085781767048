"""What earlier chases have left on each character, for the start form."""

from collections.abc import Mapping, Sequence

from pursuit.engine.stamina import Rise, Weary, Winded
from pursuit.kit.shapes import Json
from pursuit.kit.words import call, listed
from pursuit.protocol.replies import Condition, Lack


def conditions(winded: Winded, characters: Mapping[str, tuple[Json, Sequence[Json]]]) -> dict[str, Condition]:
    """Return a condition by id. `characters` has each one's fields as they are, and the items that they left."""
    found = {who: _weariness(one) for who, one in winded.items()}
    for who, (fields, left) in characters.items():
        lacks = []
        if fields["hp"] < fields["max_hp"]:
            lacks.append(_lack(who, "hp", f"{fields['hp']}/{fields['max_hp']} hp", "Restore hit points"))
        if left:
            lacks.append(_lack(who, "items", f"Left behind: {listed([item['name'] for item in left])}", "Restore gear"))
        if lacks:
            found.setdefault(who, {})["lacks"] = lacks
    return found


def _weariness(one: Weary) -> Condition:
    winded = f"Stamina {one.stamina}/{one.constitution}"
    found: Condition = {"winded": winded, "stamina": one.stamina} if one.short_of_stamina else {}
    if one.lasting:
        found["lasting"] = {name: _starting_level(name, rise) for name, rise in one.lasting.items()}
    return found


def _starting_level(name: str, rise: Rise) -> str:
    """`Rise.over` in words that hold whatever is typed in the box."""
    start = f"Until they rest, they start at {name} {rise.level}, unless their own number is higher."
    return f"{start} If that is less than {rise.base}, they start that much lower." if rise.base else start


def _lack(who: str, field: str, text: str, label: str) -> Lack:
    return {"field": field, "text": text, "restore": call(label, "character-restore", who=who, field=field)}
