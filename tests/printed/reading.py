"""Short ways to read a printed chase, and to say what it should be."""

from pathlib import Path

from pursuit.library import printed

HERE = Path(__file__).parent


def chase_of(source):
    """Of a file, or of pasted text."""
    (chase,) = printed.read("", source.read_bytes() if isinstance(source, Path) else source.encode())
    return chase


def obstacles_of(source):
    return chase_of(source)["preset"]["options"]["places"]


def briefly(way):
    """As in `18 acrobatics/athletics Hurdle the vats [1d6]`."""
    damage = f" [{way['failure']['damage']}]" if "failure" in way else ""
    return f"{way['dc']} {'/'.join(way['skills'])} {way['name']}{damage}"


def outline(source):
    return [[each["name"], each.get("points"), *map(briefly, each["ways"])] for each in obstacles_of(source)]
