"""The way that the party has come, as a tree that forks where it split."""

from collections.abc import Sequence

from pursuit.protocol.scene import TrailStep

_SHOWN_UNFORKED = 4
_SHOWN_FORKED = 2


def trail_of(paths: Sequence[Sequence[str]]) -> list[TrailStep]:
    """Merge each part's places, oldest first, into a tree. Long stretches keep only their last few places."""
    if all(len(path) <= 1 for path in paths):
        return []
    return _branches(paths, _SHOWN_UNFORKED if len(paths) == 1 else _SHOWN_FORKED)


def _branches(paths: Sequence[Sequence[str]], shown: int) -> list[TrailStep]:
    firsts = dict.fromkeys(path[0] for path in paths if path)
    return [_stretch([path for path in paths if path and path[0] == first], shown) for first in firsts]


def _stretch(paths: Sequence[Sequence[str]], shown: int) -> TrailStep:
    """The places that these paths share, and what follows the last of them."""
    shared: list[str] = []
    for places in zip(*paths, strict=False):
        if len(set(places)) > 1:
            break
        shared.append(places[0])
    rests = [path[len(shared) :] for path in paths]
    names = shared[-shown:]
    step: TrailStep = {"name": names.pop(), "here": not all(rests), "next": _branches(rests, shown)}
    for name in [*reversed(names), *[""] * (len(shared) > shown)]:
        step = {"name": name, "here": False, "next": [step]}
    return step
