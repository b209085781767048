"""The editor's boxes and words for an obstacle. Whatever it is given may be half typed."""

from string import capwords

from pursuit.kit import Json, tr, tr_later
from pursuit.kit.places import PlaceEditor, Way
from pursuit.kit.words import capitalised, skill_name
from pursuit.rulesets.obstacles.state import MAX_POINTS, MAX_WAYS

_PLAIN: Json = {"dc": Way.dc, "points": 1, "failure": {}}
_STAKES = {
    tr_later("A roll"): _PLAIN,
    tr_later("A risky roll"): _PLAIN | {"failure": {"damage": "1d6"}},
    tr_later("No roll"): _PLAIN | {"dc": None},
}


def _damage(way: Json) -> object:
    return isinstance(failure := way.get("failure"), dict) and failure.get("damage")


def _describe(way: Json) -> str:
    if way.get("dc", Way.dc) is None:
        return tr("2 points, with no roll." if way.get("points") == 2 else "1 point, with no roll.")
    damage = _damage(way)
    return tr("Any failure costs {damage} damage." if damage else "A failure costs no damage.", damage=damage)


def _skill(typed: str) -> str:
    shown = skill_name(typed.lower())
    return capwords(typed) if shown == typed.lower() else capitalised(shown)


def _way_in_brief(way: Json) -> str:
    dc, skills = way.get("dc", Way.dc), way.get("skills")
    if dc is None:
        return f"{way.get('name', '')} · {_describe(way)}"
    named = ", ".join(_skill(str(skill)) for skill in skills) if isinstance(skills, list) else ""
    check = f"{tr('DC {dc}', dc=dc)} {named}".strip()
    return " · ".join([str(way.get("name", "")), check, *[_describe(way)] * bool(_damage(way))])


def _outline(place: Json) -> list[str]:
    ways = place["ways"] if isinstance(place.get("ways"), list) else []
    lines = [
        place.get("text") and tr("Read out: {text}", text=place["text"]),
        tr("Points needed: {points}", points=place["points"])
        if place.get("points")
        else tr("Points needed: the usual for the party's size"),
        *(_way_in_brief(way) for way in ways if isinstance(way, dict)),
        place.get("notes") and tr("Your notes: {notes}", notes=place["notes"]),
    ]
    return [line for line in lines if line]


EDITOR = PlaceEditor(
    place=[
        {
            "path": ["notes"],
            "kind": "lines",
            "label": tr_later("Your notes"),
            "blank": tr_later("Players never see these"),
        },
        {
            "path": ["points"],
            "kind": "number",
            "label": tr_later("Points needed"),
            "min": 1,
            "max": MAX_POINTS,
            "blank": tr_later("usual"),
        },
    ],
    outcomes=[
        {
            "label": tr_later("With no roll"),
            "inputs": [
                {"path": ["points"], "kind": "number", "label": tr_later("Points"), "min": 1, "max": 2, "blank": "1"}
            ],
            "rolled": False,
            "unrolled": True,
        },
        {
            "label": tr_later("On a failure"),
            "inputs": [{"path": ["failure", "damage"], "kind": "number", "label": tr_later("Damage"), "blank": "0"}],
            "rolled": True,
        },
    ],
    stakes=[{"label": label, "check": check} for label, check in _STAKES.items()],
    describe=_describe,
    outline=_outline,
    new_ways=[
        {"id": "force", "name": tr_later("Force a way through"), "skills": ["athletics", "strength"], "dc": 15},
        {"id": "spot", "name": tr_later("Spot a way round"), "skills": ["perception", "wisdom"], "dc": 15},
    ],
    max_ways=MAX_WAYS,
    skills=tr_later("athletics, reflex, farming lore"),
    leading=["kind", "scenery"],
    words=tr_later(
        {
            "title": "Obstacles",
            "count": "{count} obstacles",
            "one": "1 obstacle",
            "new": "New obstacle",
            "name": "Name of the obstacle",
            "none": "You have written none, so every obstacle is drawn from the deck.",
            "add": "Add an obstacle",
            "insert": "Insert an obstacle after",
            "up": "Move this obstacle up",
            "down": "Move this obstacle down",
            "delete": "Delete this obstacle",
            "faulty": "This obstacle {problem}.",
            "unfinished": "This obstacle is not finished.",
            "no_way": "It needs a way",
        }
    ),
)
