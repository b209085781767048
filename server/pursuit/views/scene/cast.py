"""Where each player's character stands in a scene, and who is in most danger."""

from collections.abc import Sequence

from pursuit.engine.chase import OUT
from pursuit.kit.shapes import Track
from pursuit.kit.words import status_name
from pursuit.language import tr, tr_n
from pursuit.language.formats import distance
from pursuit.protocol.scene import Actor
from pursuit.protocol.view import Row
from pursuit.views.scene.names import tell_apart

PERIL = 0.7
"""The danger at which the pursuer is upon someone: one pace of seven."""
AT_HAND = 0.85
"""The danger of being within reach. Only being held, or about to be, is worse."""
_HELPLESS = 0.92
"""The danger of lying where the pursuer is, as one can on a route, and the most that a failed roll can bring."""
_SHORT = 0.25
_UNCHASED = 0.05
_HIDDEN = 0.8
_GONE = OUT | {"lost"}


def is_hunt(track: Track) -> bool:
    """Whether the card's rows are giving chase, so that a small gap is good for them."""
    return track.get("heroes") == "pursuers"


def is_mirrored(track: Track) -> bool:
    """Whether places count back from a quarry, which stands at the far end."""
    return is_hunt(track) and "others" not in track


def cast_of(rows: Sequence[Row], track: Track, *, live: bool) -> list[Actor]:
    """One actor for each row. In a hunt, an actor's `danger` is the danger that they are to the quarry."""
    hunt, by_id = is_hunt(track), {row["id"]: row for row in rows}
    unchased = {who for part in track.get("parts", ()) if not part["foes"] for who in part["who"]}
    cast: list[Actor] = []
    for index, (row, names) in enumerate(zip(rows, tell_apart(tuple(row["name"] for row in rows)), strict=True)):
        bearer = by_id.get(row.get("carried_by", ""))
        lead = _lead(bearer or row, track)
        danger = _danger(row, track, lead, chased=row["id"] not in unchased) if live and not bearer else 0
        state = "carried" if bearer and row["status"] == "down" else row["status"]
        cast.append(
            {
                "id": row["id"],
                "name": names.name,
                "short": names.short,
                "initials": names.initials,
                "colour": index,
                "state": state,
                "standing": _standing(row, state, track),
                "along": None if lead is None else round(1 - lead if is_mirrored(track) else lead, 3),
                "danger": round(danger, 2),
                "peril": danger >= PERIL and not hunt,
                "tag": "",
            }
        )
    for actor in _foremost(cast):
        actor["tag"] = tr("Closest" if hunt else "Most danger")
    return cast


def _standing(row: Row, state: str, track: Track) -> str:
    if row.get("shortfall"):
        return tr_n("{n} short", "{n} short", row["shortfall"])
    if state == "running" and track["kind"] == "gap" and "feet" in track and "place" in row:
        return distance(round(row["place"] * track["feet"]), short=True)
    return row["standing"] if state in ("running", "engaged") else status_name(state)


def _lead(row: Row, track: Track) -> float | None:
    """The share of the track that lies between the row and the other side."""
    if "place" not in row:
        return None
    if track["kind"] == "target" and row.get("danger"):
        # Its places are points on a die, and would put someone who has yet to roll in the pursuer's hands.
        return 1 - row["danger"]
    if track["kind"] == "gap" and row["status"] in ("held", "caught"):
        return 0
    return 1 if row["status"] == "escaped" else max(0, min(1, row["place"] / track["length"]))


def _danger(row: Row, track: Track, lead: float | None, *, chased: bool) -> float:
    if row["status"] == "held":
        return 1
    if "danger" in row:
        return row["danger"]
    if row["status"] == "down" and "parts" in track and chased and not is_hunt(track):
        return _HELPLESS
    if row["status"] in _GONE or track["kind"] == "road" or lead is None:
        return 0
    if not chased:
        return _UNCHASED
    danger = max(AT_HAND * (1 - lead), _UNCHASED)
    if row.get("shortfall") and not is_hunt(track):
        return min(danger + _SHORT, _HELPLESS)
    return danger * _HIDDEN if row["status"] == "hiding" else danger


def _foremost(cast: Sequence[Actor]) -> list[Actor]:
    """Those with the most danger, or nobody while several are in the chase and all are level."""
    exposed = [actor for actor in cast if actor["danger"]]
    most = max((actor["danger"] for actor in exposed), default=0)
    foremost = [actor for actor in exposed if actor["danger"] == most]
    return [] if len(foremost) == len(exposed) > 1 else foremost
