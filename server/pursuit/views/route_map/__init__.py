"""The referee's map of a route: boxes and arrows, ready to draw. All of it is secret."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from textwrap import wrap

from pursuit.kit.places import Map
from pursuit.kit.places.decks import Place
from pursuit.kit.shapes import MappedPlace
from pursuit.kit.words import listed
from pursuit.language import tr, tr_as, tr_later
from pursuit.protocol.maps import MapArrow, MapBox, MapLabel, RouteMap
from pursuit.views.route_map.layout import Edge, lay_out

# route-map.css sets its type to fit these.
BOX_WIDTH = 132
NAME_HEIGHT = 38
LINE_HEIGHT = 15
LABEL_PADDING = 4
LINE_CHARACTERS = 18
MAX_LINES = 3
COLUMN_GAP = 10
BACK_OFFSET = 12
"""A way back up the map runs this far to the right of a way down."""
ROW_GAP = 20
MARGIN = 4

_NOTES = tr_later({"safe": "Safe", "dead_end": "Dead end", "drawn": "Drawn from the deck"})


def route_map(places: Sequence[MappedPlace]) -> RouteMap:
    """Lay out these places. Their names have no bearing on where they go."""
    boxes, arrows = _graph(places)
    layout = lay_out(len(boxes), tuple(arrows))
    left_out = [edge for edge in arrows if edge not in layout.bends]
    for start, box in enumerate(boxes):
        _fit(box, [boxes[b]["name"] for a, b in left_out if a == start])

    heights = [0] * len({row for _, row in layout.cells})
    for box, (_, row) in zip(boxes, layout.cells, strict=True):
        heights[row] = max(heights[row], box["height"])
    tops = list(accumulate((height + ROW_GAP for height in heights), initial=MARGIN))
    pitch = BOX_WIDTH + COLUMN_GAP
    extents = [(column * pitch, BOX_WIDTH // 2) for column, _ in layout.cells]
    extents += [(column * pitch, ROW_GAP) for bends in layout.bends.values() for column in bends]
    left = min((x - half for x, half in extents), default=0) - MARGIN
    for box, (column, row) in zip(boxes, layout.cells, strict=True):
        box["x"], box["y"] = round(column * pitch - left - BOX_WIDTH / 2), tops[row]

    for (a, b), bends in layout.bends.items():
        upper, lower = sorted((a, b), key=lambda node: layout.cells[node][1])
        rows = range(layout.cells[upper][1], layout.cells[lower][1])
        xs = [round(column * pitch - left) for column in bends]
        points = _points(boxes[upper], boxes[lower], xs, [tops[row + 1] for row in rows])
        arrows[a, b]["points"] = points if upper == a else [[x + BACK_OFFSET, y] for x, y in reversed(points)]
    return {
        "width": round(max((x + half for x, half in extents), default=0) - left + MARGIN),
        "height": max(tops[-1] - ROW_GAP + MARGIN, 0),
        "places": boxes,
        "ways": [arrows[edge] for edge in layout.bends],
        "warnings": [],
    }


def _graph(places: Sequence[MappedPlace]) -> tuple[list[MapBox], dict[Edge, MapArrow]]:
    """A box for each place and then for each that is yet to be drawn, and the arrows between them, by their indexes."""
    boxes = [_box(place) for place in places]
    index = {place["id"]: number for number, place in enumerate(places)}
    arrows: dict[Edge, MapArrow] = {}
    for start, place in enumerate(places):
        names: dict[str | None, list[str]] = {}
        for way in place["ways"]:
            names.setdefault(way["to"], []).append(way["name"])
        drawn = [to for to in place["left_for"] if places[index[to]]["kind"] == "drawn"]
        for to in [*(to for to in names if to in index), *drawn]:
            name = " / ".join(names.get(to, ()))
            arrows[start, index[to]] = {
                "name": name,
                "points": [],
                "kind": "taken" if to in place["left_for"] else "way",
            }
        if None in names and not place.get("finale") and (place["who"] or not (drawn or place["kind"] == "drawn")):
            arrows[start, len(boxes)] = {"name": " / ".join(names[None]), "points": [], "kind": "deck"}
            boxes.append(_deck_box())
    return boxes, arrows


def _box(place: MappedPlace) -> MapBox:
    notes = [
        tr("Finale") if place.get("finale") else tr(_NOTES.get(place["kind"], "")),
        place["cover"] and tr_as("a place to hide", "Cover"),
    ]
    return {
        "id": place["id"],
        "name": place["name"],
        "kind": place["kind"],
        "note": " · ".join(note for note in notes if note),
        "reached": place["reached"],
        "labels": list(_labels(place)),
        "ways": place["ways"],
        "x": 0,
        "y": 0,
        "width": BOX_WIDTH,
        "height": NAME_HEIGHT,
    }


def _deck_box() -> MapBox:
    return {**_box(Map(()).mapped(Place(id="", name=tr("A drawn place")))), "id": None, "kind": "deck", "note": ""}


def _labels(place: MappedPlace) -> Iterator[MapLabel]:
    for kind in ("who", "foes"):
        if text := place[kind]:
            yield {"kind": kind, "text": text, "lines": min(len(wrap(text, LINE_CHARACTERS)), MAX_LINES)}
    if place["waiting"]:
        # Always two lines, so that the map keeps still while a pursuer's name is typed.
        yield {"kind": "waiting", "text": tr("Ambush: {foes}", foes=place["waiting"]), "lines": 2}


def _fit(box: MapBox, unjoined: Sequence[str]) -> None:
    """Name the places to which no arrow is drawn, and make room for all the labels."""
    if unjoined:
        box["labels"].append({"kind": "ways", "text": tr("Also to {places}", places=listed(unjoined)), "lines": 2})
    box["height"] += sum(label["lines"] * LINE_HEIGHT + LABEL_PADDING for label in box["labels"])


def _points(upper: MapBox, lower: MapBox, bends: Sequence[int], tops: Sequence[int]) -> list[list[int]]:
    """A line that goes straight down through each row, and sideways only between rows, whose `tops` it comes to."""
    start, end = (box["x"] + BOX_WIDTH // 2 for box in (upper, lower))
    xs = [start, *bends, end]
    xs[0], xs[-1] = _toward(start, xs[1]), _toward(end, xs[-2])
    points = [[xs[0], upper["y"] + upper["height"]]]
    for before, after, top in zip(xs, xs[1:], tops, strict=False):
        points += [[before, top - ROW_GAP], [after, top]]
    return points


def _toward(middle: int, other: int) -> int:
    """Where a line meets a box: toward its other end, so that arrowheads do not pile up."""
    reach = BOX_WIDTH // 3
    return middle + max(-reach, min((other - middle) // 3, reach))
