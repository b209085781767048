"""Turns a public card into its scene. It reads nothing else of the chase, so a scene can give no secret away."""

from collections import Counter
from collections.abc import Sequence

from pursuit.kit.banners import Look, banner
from pursuit.kit.scenery import SCENERIES
from pursuit.kit.shapes import Json, Track
from pursuit.kit.words import listed
from pursuit.language import tr, tr_n
from pursuit.protocol.scene import Actor, Bargain, Lane, Scene
from pursuit.protocol.settings import AUTOMATIC
from pursuit.protocol.view import Card, Row
from pursuit.views.scene.cast import cast_of, is_hunt
from pursuit.views.scene.lanes import MAX_LANES, lanes_of, marks_of, pictured_parts
from pursuit.views.scene.sides import label_of
from pursuit.views.scene.trail import trail_of

_MAX_NAMED = 3


def scene_of(card: Card, settings: Json) -> Scene:
    """Describe the picture of the newest card, in the scenery and silhouette that the table's settings choose."""
    track, live = card["track"], card["live"]
    assert track
    terrain, silhouette = settings["overlay_terrain"], settings["overlay_silhouette"]
    if terrain == AUTOMATIC:
        terrain = track["terrain"] if track.get("terrain") in SCENERIES else "plain"
    hunt, cast = is_hunt(track), cast_of(card["rows"], track, live=live)
    lanes = lanes_of(card, track, cast, None if silhouette == AUTOMATIC else silhouette)
    where = _place(track, lanes)
    return {
        "terrain": terrain,
        "region": tr(SCENERIES[terrain]) if where and terrain != "plain" else "",
        "where": where or tr(SCENERIES[terrain]),
        "hunt": hunt,
        "mood": _mood(card, cast, hunt=hunt),
        "danger": max((actor["danger"] for actor in cast), default=0),
        "summary": track.get("summary") or (_alert(card, cast, hunt=hunt) if live else _tally(card, hunt=hunt)),
        "cast": cast,
        "marks": marks_of(track),
        "lanes": lanes,
        "trail": trail_of(_paths(track, lanes)),
        "bargains": [_bargain(row) for row in card["rows"] if live and row.get("shortfall")],
    }


def _place(track: Track, lanes: Sequence[Lane]) -> str:
    if len(lanes) == MAX_LANES:
        return tr("The party is scattered")
    return track["steps"][-1] if track.get("steps") else " / ".join(lane["name"] for lane in lanes)


def _paths(track: Track, lanes: Sequence[Lane]) -> list[list[str]]:
    shown = {lane["name"] for lane in lanes}
    return [[*part["trail"], part["name"]] for part in pictured_parts(track) if part["name"] in shown]


def _mood(card: Card, cast: Sequence[Actor], *, hunt: bool) -> str:
    if not card["live"]:
        if hunt:
            return "dawn" if any(one["status"] == "caught" for one in card["pursuers"]) else "doom"
        return "dawn" if any(actor["state"] in ("escaped", "arrived") for actor in cast) else "doom"
    if any(actor["peril"] for actor in cast):
        return "peril"
    return "hush" if all(actor["state"] == "hiding" for actor in cast if actor["danger"]) else "chase"


def _alert(card: Card, cast: Sequence[Actor], *, hunt: bool) -> str:
    if hunt:
        quarry = [one for one in card["pursuers"] if one["status"] == "running"]
        return tr("In most danger: {names}", names=label_of(quarry)) if quarry else ""
    names = [actor["short"] for actor in cast if actor["tag"]]
    if len(names) > _MAX_NAMED:
        names[_MAX_NAMED - 1 :] = [tr_n("{n} other", "{n} others", len(names) - _MAX_NAMED + 1)]
    if names:
        return tr("In most danger: {names}", names=listed(names))
    return tr("All in equal danger") if any(actor["danger"] for actor in cast) else ""


def _tally(card: Card, *, hunt: bool) -> str:
    fates = Counter([one["status"] for one in card["pursuers"]] if hunt else [row["status"] for row in card["rows"]])
    tallies = {
        "arrived": tr_n("{n} arrived", "{n} arrived", fates["arrived"]),
        "escaped": tr_n("{n} escaped", "{n} escaped", fates["escaped"]),
        "caught": tr_n("{n} caught", "{n} caught", fates["caught"]),
        "down": tr_n("{n} down", "{n} down", fates["down"]),
        "lost": tr_n("{n} lost", "{n} lost", fates["lost"]),
    }
    return " · ".join(words for fate, words in tallies.items() if fates[fate]) or tr("The chase is over.")


def _bargain(row: Row) -> Bargain:
    """It names the first button for each action, of those that are not folded away."""
    choices: dict[str, str] = {}
    for button in row["buttons"]:
        if not (button.get("rare") or button.get("group")):
            choices.setdefault(button["command"]["action"], button["label"])
    title, question = (
        tr_n("{n} short", "{n} short", row["shortfall"]) + "…",
        tr("The roll fell short. What will they choose?"),
    )
    waiting = banner(Look.BARGAIN, title, " · ".join(choices.values()), question)
    return {"who": row["id"], "banner": waiting}
