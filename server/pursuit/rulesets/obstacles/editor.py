"""The editor's boxes and ready-made stakes for an obstacle."""

from pursuit.kit import Json
from pursuit.kit.places import PlaceEditor
from pursuit.rulesets.obstacles.state import MAX_POINTS, MAX_WAYS

_PLAIN: Json = {"dc": 15, "points": 1, "failure": {}}
_STAKES = {
    "Plain": _PLAIN,
    "Easy": _PLAIN | {"dc": 12},
    "Hard": _PLAIN | {"dc": 18},
    "Risky": _PLAIN | {"dc": 12, "failure": {"damage": "1d6"}},
    "No roll": _PLAIN | {"dc": None},
}


def _describe(way: Json) -> str:
    if way.get("dc", 0) is None:
        return "No roll. 2 points." if way.get("points") == 2 else "No roll. 1 point."
    failure = way.get("failure")
    damage = isinstance(failure, dict) and failure.get("damage")
    return "1 point, or 2 on a critical success." + (f" Failing costs {damage} damage." if damage else "")


EDITOR = PlaceEditor(
    place=[
        {"path": ["points"], "kind": "number", "label": "Points needed", "min": 1, "max": MAX_POINTS, "blank": "usual"},
        {"path": ["notes"], "kind": "lines", "label": "Your notes", "blank": "Players never see these"},
    ],
    outcomes=[
        {
            "label": "With no roll",
            "inputs": [{"path": ["points"], "kind": "number", "label": "Points", "min": 1, "max": 2, "blank": "1"}],
            "rolled": False,
        },
        {
            "label": "On a failure",
            "inputs": [{"path": ["failure", "damage"], "kind": "number", "label": "Damage", "blank": "0"}],
            "rolled": True,
        },
    ],
    stakes=[{"label": label, "check": check} for label, check in _STAKES.items()],
    describe=_describe,
    new_ways=[
        {"id": "force", "name": "Force a way through", "skills": ["athletics", "strength"]} | _PLAIN,
        {"id": "spot", "name": "Spot a way round", "skills": ["perception", "wisdom"]} | _PLAIN,
    ],
    max_ways=MAX_WAYS,
)
