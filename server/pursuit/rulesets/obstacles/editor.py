"""The editor's boxes and words for an obstacle. Whatever it is given may be half typed."""

from string import capwords

from pursuit.kit import Json
from pursuit.kit.places import PlaceEditor, Way
from pursuit.rulesets.obstacles.state import MAX_POINTS, MAX_WAYS

_PLAIN: Json = {"dc": Way.dc, "points": 1, "failure": {}}
_STAKES = {"A roll": _PLAIN, "A risky roll": _PLAIN | {"failure": {"damage": "1d6"}}, "No roll": _PLAIN | {"dc": None}}


def _damage(way: Json) -> object:
    return isinstance(failure := way.get("failure"), dict) and failure.get("damage")


def _describe(way: Json) -> str:
    if way.get("dc", Way.dc) is None:
        return "2 points, with no roll." if way.get("points") == 2 else "1 point, with no roll."
    return f"Any failure costs {_damage(way)} damage." if _damage(way) else "A failure costs no damage."


def _way_in_brief(way: Json) -> str:
    dc, skills = way.get("dc", Way.dc), way.get("skills")
    if dc is None:
        return f"{way.get('name', '')} · {_describe(way)}"
    named = ", ".join(capwords(str(skill)) for skill in skills) if isinstance(skills, list) else ""
    return " · ".join([str(way.get("name", "")), f"DC {dc} {named}".strip(), *[_describe(way)] * bool(_damage(way))])


def _outline(place: Json) -> list[str]:
    ways = place["ways"] if isinstance(place.get("ways"), list) else []
    lines = [
        place.get("text") and f"Read out: {place['text']}",
        f"Points needed: {place['points']}" if place.get("points") else "Points needed: the usual for the party's size",
        *(_way_in_brief(way) for way in ways if isinstance(way, dict)),
        place.get("notes") and f"Your notes: {place['notes']}",
    ]
    return [line for line in lines if line]


EDITOR = PlaceEditor(
    place=[
        {"path": ["notes"], "kind": "lines", "label": "Your notes", "blank": "Players never see these"},
        {"path": ["points"], "kind": "number", "label": "Points needed", "min": 1, "max": MAX_POINTS, "blank": "usual"},
    ],
    outcomes=[
        {
            "label": "With no roll",
            "inputs": [{"path": ["points"], "kind": "number", "label": "Points", "min": 1, "max": 2, "blank": "1"}],
            "rolled": False,
            "unrolled": True,
        },
        {
            "label": "On a failure",
            "inputs": [{"path": ["failure", "damage"], "kind": "number", "label": "Damage", "blank": "0"}],
            "rolled": True,
        },
    ],
    stakes=[{"label": label, "check": check} for label, check in _STAKES.items()],
    describe=_describe,
    outline=_outline,
    new_ways=[
        {"id": "force", "name": "Force a way through", "skills": ["athletics", "strength"], "dc": 15},
        {"id": "spot", "name": "Spot a way round", "skills": ["perception", "wisdom"], "dc": 15},
    ],
    max_ways=MAX_WAYS,
    skills="athletics, reflex, farming lore",
    leading=["kind", "scenery"],
    words={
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
    },
)
