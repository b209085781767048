"""A scene's lanes, one for each part of the party, and the marks along them."""

from collections.abc import Sequence
from functools import lru_cache

from pursuit.engine.chase import OUT
from pursuit.kit.shapes import OpenWay, PartyPart, Track
from pursuit.language import Language, current, tr, tr_n
from pursuit.language.formats import distance
from pursuit.protocol.scene import Actor, Lane, Mark, Side, Signpost
from pursuit.protocol.view import Card, PursuerData
from pursuit.views.scene.cast import AT_HAND, is_hunt, is_mirrored
from pursuit.views.scene.sides import figures_of, label_of

MAX_LANES = 3
_MAX_PICTURED = 3
_MAX_MARKS = 14
_TRAILS_BY = 0.25
"""The most of an obstacle course that the pursuer is drawn behind the last runner."""
_HEROES: Side = {
    "label": "",
    "silhouette": "heroes",
    "count": 1,
    "caught": False,
    "pictured": [],
    "along": 0,
    "near": 0.6,
}


def lanes_of(card: Card, track: Track, cast: Sequence[Actor], silhouette: str | None) -> list[Lane]:
    """`silhouette` is the referee's choice, if any. Whoever is in no part is in no lane."""
    whole = _plain_part("", [actor["id"] for actor in cast], [one["id"] for one in card["pursuers"]])
    parts = _at_most(MAX_LANES, pictured_parts(track) or [whole], cast)
    hunt = is_hunt(track)
    lanes: list[Lane] = []
    for part in parts:
        here = [actor for actor in cast if actor["id"] in part["who"]]
        foes = [one for one in card["pursuers"] if one["id"] in part["foes"] or (hunt and not card["live"])]
        foes = [one for one in foes if one.get("status") not in OUT] or foes
        ways = part["ways"] if card["live"] else []
        side = _side(foes, here, track, *figures_of(foes, card["pursuers"], silhouette, hunt=hunt)) if foes else None
        lanes.append(
            {
                "name": part["name"],
                "who": [actor["id"] for actor in here],
                "chaser": _HEROES | {"label": tr("The hunters")} if is_mirrored(track) else None if hunt else side,
                "quarry": side if hunt else None,
                "ways": [_signpost(way, ways[0]) for way in ways],
            }
        )
    return lanes


def pictured_parts(track: Track) -> list[PartyPart]:
    """The parts that have anyone to show, each with those as its `who`."""
    return [{**part, "who": who} for part in track.get("parts", ()) if (who := part.get("pictured", part["who"]))]


def marks_of(track: Track) -> list[Mark]:
    length, steps = track["length"], track.get("steps", ())
    if track["kind"] == "obstacles":
        names = [*steps, *[""] * length]
        states = ["passed"] * (len(steps) - 1) + ["now"] + ["ahead"] * length
        return [_mark((index + 0.5) / length, names[index], states[index]) for index in range(length)]
    return [] if track["kind"] == "target" else _distance_marks(length, track.get("feet"), is_hunt(track), current())


@lru_cache(maxsize=256)
def _distance_marks(length: int, feet: float | None, hunt: bool, _language: Language) -> list[Mark]:
    places = range(1, length, 1 + length // _MAX_MARKS)
    return [
        _mark(1 - place / length if hunt else place / length, distance(round(place * feet), short=True) if feet else "")
        for place in places
    ]


def _mark(along: float, label: str, state: str = "") -> Mark:
    return {"along": round(along, 3), "label": label, "state": state}


def _at_most(most: int, parts: Sequence[PartyPart], cast: Sequence[Actor]) -> Sequence[PartyPart]:
    """Where there are too many parts, the safest share the last lane."""
    if len(parts) <= most:
        return parts
    danger = {actor["id"]: actor["danger"] for actor in cast}
    ranked = sorted(parts, key=lambda part: -max((danger[who] for who in part["who"]), default=0))
    rest = ranked[most - 1 :]
    who, foes = [one for part in rest for one in part["who"]], [one for part in rest for one in part["foes"]]
    return [*ranked[: most - 1], _plain_part(tr_n("{n} other place", "{n} other places", len(rest)), who, foes)]


def _plain_part(name: str, who: list[str], foes: list[str]) -> PartyPart:
    return {"id": "", "name": name, "text": "", "who": who, "foes": foes, "behind": "", "ways": [], "trail": []}


def _signpost(way: OpenWay, first: OpenWay) -> Signpost:
    return {"name": way["name"], "note": way["note"], "apart": way["branch"] != first["branch"], "who": way["who"]}


def _side(foes: Sequence[PursuerData], here: Sequence[Actor], track: Track, silhouette: str, figures: int) -> Side:
    exposed = [actor for actor in here if actor["danger"]]
    fed = not exposed and any(actor["state"] == "caught" for actor in here)
    near = 1 if fed else min(1, max((actor["danger"] for actor in exposed), default=0) / AT_HAND)
    along = float(is_hunt(track))
    if places := [place for one in foes if (place := track.get("others", {}).get(one["id"])) is not None]:
        along = min(max((min if is_hunt(track) else max)(places) / track["length"], 0), 1)
    elif track["kind"] == "obstacles" and exposed:
        along = max(0, min(actor["along"] or 0 for actor in exposed) - (1 - near) * _TRAILS_BY)
    return {
        "label": label_of(foes),
        "silhouette": silhouette,
        "count": figures,
        "caught": all(one.get("status") == "caught" for one in foes),
        "pictured": [one["id"] for one in foes if one["image"]][:_MAX_PICTURED],
        "along": round(along, 3),
        "near": round(near, 2),
    }
