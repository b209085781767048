"""The editor's boxes and ready-made stakes for the ways of a route or a hunt."""

from functools import partial

from marshmallow import ValidationError

from pursuit.kit import Input, Json
from pursuit.kit.checks import stakes
from pursuit.kit.places import PlaceEditor, WaySchema
from pursuit.rulesets.route.warnings import route_warnings

_PLAIN: Json = {"dc": 12, "success": {"paces": 1}, "failure": {"paces": -2}}
_BOLD: Json = {"dc": 15, "success": {"paces": 3}, "failure": {"paces": -2, "damage": 2}}
_SLOW: Json = _PLAIN | {"dc": None, "success": {"paces": -1}}
_STAKES = {
    "Plain": _PLAIN,
    "Bold": _BOLD,
    "Slow": _SLOW,
    "Tiring": _BOLD | {"failure": {"paces": -2, "stamina": -3}},
    "Helps the others": _PLAIN | {"dc": 14, "success": {"paces": 1, "party": 1}},
    "A breather": _SLOW | {"success": {"paces": -2, "stamina": 5}},
}
_EFFECTS: list[Input] = [
    {"path": ["paces"], "kind": "number", "label": "Paces", "blank": "0"},
    {"path": ["stamina"], "kind": "number", "label": "Stamina", "blank": "0"},
    {"path": ["damage"], "kind": "number", "label": "Damage", "blank": "0"},
    {"path": ["party"], "kind": "number", "label": "Others' paces", "blank": "0"},
    {"path": ["remove"], "kind": "number", "label": "Pursuers stopped", "blank": "0"},
    {"path": ["win"], "kind": "toggle", "label": "Wins outright"},
]


def place_editor(*, hunting: bool) -> PlaceEditor:
    return PlaceEditor(
        place=[{"path": ["cover"], "kind": "toggle", "label": "Cover to hide in"}],
        outcomes=[
            {"label": "On a success", "inputs": _effects("success"), "rolled": False},
            {"label": "On a failure", "inputs": _effects("failure"), "rolled": True},
        ],
        stakes=[{"label": label, "check": check} for label, check in _STAKES.items()],
        describe=_describe,
        new_ways=[
            {"id": "plain", "name": "Push through", "skills": ["athletics", "strength"]} | _PLAIN,
            {"id": "bold", "name": "Leap for it", "skills": ["acrobatics", "dexterity"]} | _BOLD,
            {"id": "slow", "name": "Go round"} | _SLOW,
        ],
        forks=True,
        warnings=partial(route_warnings, hunting=hunting),
    )


def _effects(outcome: str) -> list[Input]:
    return [{**box, "path": [outcome, *box["path"]]} for box in _EFFECTS]


def _describe(way: Json) -> str:
    effects = {name: way[name] for name in ("success", "failure") if name in way}
    unrolled = {"dc": None} if way.get("dc", _PLAIN["dc"]) is None else {}
    try:
        loaded = WaySchema().load({"id": "way", "name": "Way"} | effects | unrolled)
    except ValidationError:
        return ""
    return "No roll. " * bool(unrolled) + stakes(loaded, win="an outright win")
