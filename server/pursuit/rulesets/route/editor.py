"""The editor's boxes and ready-made stakes for the ways of a route or a hunt."""

from functools import partial

from marshmallow import ValidationError

from pursuit.kit import Input, Json, tr, tr_later
from pursuit.kit.checks import stakes
from pursuit.kit.places import PlaceEditor, WaySchema
from pursuit.rulesets.route.warnings import route_warnings

_PLAIN: Json = {"dc": 12, "success": {"paces": 1}, "failure": {"paces": -2}}
_BOLD: Json = {"dc": 15, "success": {"paces": 3}, "failure": {"paces": -2, "damage": 2}}
_SLOW: Json = _PLAIN | {"dc": None, "success": {"paces": -1}}
_STAKES = {
    tr_later("Plain"): _PLAIN,
    tr_later("Bold"): _BOLD,
    tr_later("Slow"): _SLOW,
    tr_later("Tiring"): _BOLD | {"failure": {"paces": -2, "stamina": -3}},
    tr_later("Helps the others"): _PLAIN | {"dc": 14, "success": {"paces": 1, "party": 1}},
    tr_later("A breather"): _SLOW | {"success": {"paces": -2, "stamina": 5}},
}


def place_editor(*, hunting: bool) -> PlaceEditor:
    return PlaceEditor(
        place=[] if hunting else [{"path": ["cover"], "kind": "toggle", "label": tr_later("Cover to hide in")}],
        safe=tr_later("Safe: the quarry gets away here") if hunting else PlaceEditor.safe,
        outcomes=[
            {"label": tr_later("On a success"), "inputs": _effects("success", hunting), "rolled": False},
            {"label": tr_later("On a failure"), "inputs": _effects("failure", hunting), "rolled": True},
        ],
        stakes=[{"label": label, "check": check} for label, check in _STAKES.items()],
        describe=partial(_describe, hunting=hunting),
        new_ways=[
            {"id": "plain", "name": tr_later("Force a way through"), "skills": ["athletics", "strength"]} | _PLAIN,
            {"id": "bold", "name": tr_later("Leap for it"), "skills": ["acrobatics", "dexterity"]} | _BOLD,
            {"id": "slow", "name": tr_later("Go round")} | _SLOW,
        ],
        forks=True,
        warnings=partial(route_warnings, hunting=hunting),
    )


def _effects(outcome: str, hunting: bool) -> list[Input]:
    numbers = tr_later(
        {
            "paces": "Paces",
            "stamina": "Stamina",
            "damage": "Damage",
            "party": "Others' paces",
            "remove": "Tricks foiled" if hunting else "Pursuers stopped",
            "harm": "Harm to the quarry" if hunting else "Harm to a pursuer",
        }
    )
    boxes: list[Input] = [
        {"path": [outcome, name], "kind": "number", "label": label, "blank": "0"} for name, label in numbers.items()
    ]
    win = tr_later("Catches one outright" if hunting else "Wins outright")
    return [*boxes, {"path": [outcome, "win"], "kind": "toggle", "label": win}]


def _describe(way: Json, *, hunting: bool) -> str:
    effects = {name: way[name] for name in ("success", "failure") if name in way}
    unrolled = {"dc": None} if way.get("dc", _PLAIN["dc"]) is None else {}
    try:
        loaded = WaySchema().load({"id": "way", "name": "Way"} | effects | unrolled)
    except ValidationError:
        return ""
    win = tr("an outright catch" if hunting else "an outright win")
    at_stake = stakes(loaded, win=win, hunting=hunting)
    return f"{tr('No roll.')} {at_stake}" if unrolled else at_stake
