"""Ways of moving, and movement as people type it: `30' Fly 80' (15')`, or `30' (10') / 180' (60') flying`."""

import re
from collections.abc import Mapping

from pursuit.kit.sheets.documents import as_number

MODES = ("walk", "fly", "swim", "burrow", "climb")
FEET_A_METRE = 10 / 3
"""As games convert it: a square is 5 ft or 1.5 m."""

_MAX_CHARACTERS = 200
_LABEL = re.compile(
    r"(?<![a-z])(?:(?P<walk>walk|land|ground|run)|(?P<fly>fly|flies|flight|glid|hover)|(?P<swim>swim|water|underwater)"
    r"|(?P<burrow>burrow|dig|tunnel)|(?P<climb>climb)|(?P<sometimes>unarmou?red|form|web|charg))"
)
_RATE = re.compile(r"(?P<rate>\d+(?:\.\d+)?)(?P<metres> ?m(?:et(?:re|er)s?)?\b)?")
_TOKEN = re.compile(f"{_RATE.pattern}|{_LABEL.pattern}")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_THOUSANDS = re.compile(r"(?<=\b\d),(?=\d{3}\b)")


def rates_in(movement: object) -> dict[str, float]:
    """Return the rates in a number or a text, by mode. It is empty if there are none.

    The first rate with no label is `walk`. Rates in metres become feet. A bare number in brackets, and a rate that
    holds only sometimes (unarmoured, in webs), are left out.
    """
    if not isinstance(movement, str):
        number = as_number(movement)
        return {} if number is None else {"walk": number}
    text = _THOUSANDS.sub("", movement[:_MAX_CHARACTERS].lower())
    while _BRACKETS.search(text):
        text = _BRACKETS.sub(_unbracketed, text)
    rates: dict[str, float] = {}
    for clause in re.split(r"[/,;|\n]", text):
        for mode, rate in _labelled(clause):
            rates.setdefault(mode, rate)
    return {mode: rate for mode, rate in rates.items() if mode in MODES}


def best_mode(rates: Mapping[str, float], human: float) -> str:
    """Return the mode in which a creature with these rates, of which there is at least one, would chase.

    That is the faster of walking and flying, unless both are under half a human's rate: a shark is met in water.
    """
    modes = [mode for mode in MODES if mode in rates]
    overland = [mode for mode in modes if mode in ("walk", "fly") and rates[mode] >= human / 2]
    return max(overland or modes, key=lambda mode: rates[mode])


def _unbracketed(match: re.Match[str]) -> str:
    if not _LABEL.search(match[1]):
        return " "
    return f",{match[1]}," if _RATE.search(match[1]) else f" {match[1]} "


def _labelled(clause: str) -> list[tuple[str, float]]:
    """Labels follow their rates in a clause that starts with a rate and ends with a label. Otherwise they lead."""
    tokens = list(_TOKEN.finditer(clause))
    trailing = bool(tokens and tokens[0]["rate"] and not tokens[-1]["rate"])
    found, mode = [], "walk"
    for token in reversed(tokens) if trailing else tokens:
        if not token["rate"]:
            mode = token.lastgroup or "walk"
        elif (rate := as_number(token["rate"])) is not None:
            found.append((mode, rate * FEET_A_METRE if token["metres"] else rate))
            mode = "walk"
    return found[::-1] if trailing else found
