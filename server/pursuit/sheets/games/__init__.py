"""One small reader for each game system, by its Foundry id."""

from pursuit.sheets.game import Game
from pursuit.sheets.games import basic_fantasy, cairn, dnd5e, dolmenwood, knave, knave2e, ose, shadowdark

GAMES: dict[str, Game] = {
    "ose": ose.GAME,
    "shadowdark": shadowdark.GAME,
    "knave": knave.GAME,
    "knave2e": knave2e.GAME,
    "cairn": cairn.GAME,
    "dolmenwood": dolmenwood.GAME,
    "basicfantasyrpg": basic_fantasy.GAME,
    "dnd5e": dnd5e.GAME,
}

_ALIASES = {"ose-dev": "ose"}


def known(system: str) -> Game | None:
    return GAMES.get(_ALIASES.get(system, system))
