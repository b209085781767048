"""Where a moving token stops, and what it uncovers on the way."""

from tests.standin.world import Document, World

Point = tuple[float, float]
Segment = tuple[Point, Point]


def move(
    world: World,
    token: Document,
    to: tuple[int, int],
    by: str,
    *,
    displace: bool,
    ignore_walls: bool = False,
    ignore_tokens: bool = False,
) -> bool:
    """Move a token as far as it can go, and say whether it arrived. Only the scene's edge stops a displaced one."""
    scene = world.store["Scene"][token["sceneId"]]
    size, barriers = scene["grid"]["size"], _edges(scene["dimensions"])
    if not (displace or ignore_walls):
        barriers += scene["walls"]
    if world.system == "dnd5e" and not (displace or ignore_tokens):
        others = [other for other in world.documents("Token") if other["sceneId"] == token["sceneId"]]
        strangers = [other for other in others if other["disposition"] != token["disposition"]]
        barriers += [side for one in strangers for side in _box(one["x"], one["y"], size, size)]
    x, y = _stopping_point(token, size, to, barriers)
    if scene["tokenVision"] and token["disposition"] == 1:
        shares = [1] if displace else [step / 100 for step in range(101)]
        path = [(token["x"] + (x - token["x"]) * share, token["y"] + (y - token["y"]) * share) for share in shares]
        world.explored |= {(round(across / size), round(down / size)) for across, down in path}
    world.update("Token", token, {"x": x, "y": y}, by)
    return (x, y) == to


def _stopping_point(token: Document, size: int, to: tuple[int, int], barriers: list[Segment]) -> tuple[int, int]:
    """The token's centre travels straight, and halts a pixel short of the first barrier."""
    centre = (token["x"] + token["width"] * size / 2, token["y"] + token["height"] * size / 2)
    step = (to[0] - token["x"], to[1] - token["y"])
    hits = [share for start, end in barriers if (share := _crossing(centre, step, start, end)) is not None]
    if not hits:
        return to
    share = max(0, min(hits) - 1 / max(map(abs, step)))
    return token["x"] + int(step[0] * share), token["y"] + int(step[1] * share)


def _edges(dimensions: dict[str, int]) -> list[Segment]:
    width = dimensions["sceneWidth"] + 2 * dimensions["sceneX"]
    return _box(0, 0, width, dimensions["sceneHeight"] + 2 * dimensions["sceneY"])


def _box(left: int, top: int, width: int, height: int) -> list[Segment]:
    corners = [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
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
