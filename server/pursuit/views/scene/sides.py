"""How the other side is drawn and named: its silhouette, how many of it, and its label."""

from collections.abc import Sequence

from pursuit.kit.words import listed, unnumbered
from pursuit.language import tr_n
from pursuit.protocol.view import PursuerData

_MAX_LABEL = 26


def _silhouette_of(said: str | None, count: int, *, hunt: bool) -> str:
    """Name the picture for `count` creatures whose own `silhouette` is `said`.

    A horde is one creature that is a whole crowd. Several are drawn as fiends, which can be counted.
    """
    if said is None:
        return "fugitive" if hunt else "fiend" if count > 1 else "shadow"
    return "fiend" if said == "horde" and count > 1 else said


def figures_of(
    foes: Sequence[PursuerData], everyone: Sequence[PursuerData], chosen: str | None, *, hunt: bool
) -> tuple[str, int]:
    """The silhouette of the first of `foes`, and how many of them share it.

    It is chosen from `everyone` in the chase, so the last of a pack keeps its looks. `chosen` overrules their own.
    """
    all_said = [chosen or one.get("silhouette") for one in everyone]
    names = [
        _silhouette_of(said, all_said.count(said) if said else len(everyone), hunt=hunt)
        for said in (chosen or one.get("silhouette") for one in foes)
    ]
    return names[0], names.count(names[0])


def label_of(foes: Sequence[PursuerData]) -> str:
    """Name one or more of the referee's creatures in a few words."""
    name, kinds = foes[0]["name"], {unnumbered(one["name"]) for one in foes}
    if len(foes) == 1:
        return name
    if len(kinds) == 1:
        return f"{kinds.pop()} ×{len(foes)}"
    if len(foes) == 2 and len(both := listed([name, foes[1]["name"]])) <= _MAX_LABEL:
        return both
    return tr_n("{name} and {n} other", "{name} and {n} others", len(foes) - 1, name=name)
