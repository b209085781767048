"""Where a moving token stops."""

from tests.standin.world import Document

Point = tuple[float, float]


def stopping_point(scene: Document, token: Document, x: int, y: int, *, ignore_walls: bool) -> tuple[int, int]:
    """The token's centre travels straight, and halts a pixel short of the first wall or the padded scene's edge."""
    size = scene["grid"]["size"]
    centre = (token["x"] + token["width"] * size / 2, token["y"] + token["height"] * size / 2)
    step = (x - token["x"], y - token["y"])
    barriers = _edges(scene["dimensions"]) + ([] if ignore_walls else scene["walls"])
    hits = [share for start, end in barriers if (share := _crossing(centre, step, start, end)) is not None]
    if not hits:
        return x, y
    share = max(0, min(hits) - 1 / max(map(abs, step)))
    return token["x"] + int(step[0] * share), token["y"] + int(step[1] * share)


def _edges(dimensions: dict[str, int]) -> list[tuple[Point, Point]]:
    right = dimensions["sceneWidth"] + 2 * dimensions["sceneX"]
    bottom = dimensions["sceneHeight"] + 2 * dimensions["sceneY"]
    corners = [(0, 0), (right, 0), (right, bottom), (0, bottom)]
    return [(corners[index - 1], corner) for index, corner in enumerate(corners)]


def _crossing(origin: Point, step: Point, start: Point, end: Point) -> float | None:
    """The share of `step` at which it meets the segment, if it does."""
    wall = (end[0] - start[0], end[1] - start[1])
    offset = (start[0] - origin[0], start[1] - origin[1])
    turn = _cross(step, wall)
    if turn == 0:
        return None
    along_step, along_wall = _cross(offset, wall) / turn, _cross(offset, step) / turn
    return along_step if 0 < along_step <= 1 and 0 <= along_wall <= 1 else None


def _cross(a: Point, b: Point) -> float:
    return a[0] * b[1] - a[1] * b[0]
