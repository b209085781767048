"""A Foundry RollTable, of any version, as hazards that are narrated and have no effect."""

import re
from collections import Counter
from textwrap import shorten

from bs4 import BeautifulSoup

from pursuit.protocol import Json
from pursuit.rules.errors import Code, Refusal
from pursuit.rules.hazards import MOST_ENTRIES, MOST_WEIGHT

_MOST_TEXT = 2000
_MOST_NAME = 80


def read(table: Json) -> tuple[Json, list[str]]:
    results, chances = table["results"], _chances(str(table.get("formula")))
    if len(results) > MOST_ENTRIES:
        raise Refusal(Code.OVER_LIMIT, f"This RollTable is past the limit of {MOST_ENTRIES:,} entries.")
    rows = [_row(number, result, chances) for number, result in enumerate(results, 1)]
    entries = [entry for _, entry in sorted(rows, key=lambda row: row[0]) if entry["weight"]]
    if not entries:
        raise Refusal(Code.INVALID, "This RollTable has no result that its formula can roll. Add some.")
    notes = ["A RollTable holds only words, so its hazards are narrated and cost nothing."]
    if unreachable := len(rows) - len(entries):
        notes.append(f"Left out {unreachable} of its rows, which its formula can never roll.")
    scale = min(1, MOST_WEIGHT / max(entry["weight"] for entry in entries))
    entries = [entry | {"weight": max(1, round(entry["weight"] * scale))} for entry in entries]
    return {"entries": entries} | ({"name": table["name"]} if table.get("name") else {}), notes


def _row(number: int, result: object, chances: Counter[int] | None) -> tuple[int, Json]:
    if not isinstance(result, dict):
        raise Refusal(Code.INVALID, f"Row {number} is not a RollTable result. Export the table again.")
    name, text = _plain(result.get("name")), _plain(result.get("description") or result.get("text"))
    if not name:
        # The opening words serve as the name.
        lead = re.match(rf"(.{{1,{_MOST_NAME}}}?)(?:[:.!] |$)", text)
        name, text = (lead[1], text[lead.end() :]) if lead else ("Trouble", text) if text else ("", "")
    if not name:
        raise Refusal(Code.INVALID, f"Row {number} has no words. Give it some, or delete it.")
    match result.get("range"):
        case [int(low), int(high)] if low <= high:
            weight = sum(ways for total, ways in chances.items() if low <= total <= high) if chances else high - low + 1
        case _:
            raise Refusal(Code.INVALID, f"Row {number} needs a range, from a low number to a high one.")
    return low, {"name": shorten(name, 200, placeholder="…"), "text": text, "weight": weight}


def _chances(formula: str) -> Counter[int] | None:
    """The ways to roll each total, since the middle of a 2d6 table comes up more often than its ends."""
    dice = re.fullmatch(r"([1-6]?)d([1-9]\d{0,2})([-+]\d{1,3})?", formula.lower().replace(" ", ""))
    if not dice or int(dice[1] or 1) ** 2 * int(dice[2]) ** 2 > 10**6:
        return None
    totals = Counter({int(dice[3] or 0): 1})
    for _ in range(int(dice[1] or 1)):
        before, totals = totals, Counter()
        for face in range(1, int(dice[2]) + 1):
            totals.update({total + face: ways for total, ways in before.items()})
    return totals


def _plain(markup: object) -> str:
    """Foundry's HTML, links and inline rolls, as the words that a reader would see."""
    page = BeautifulSoup(f"<p>{markup[: 10 * _MOST_TEXT]}" if isinstance(markup, str) else "", "html.parser")
    for secret in page.find_all("section", class_="secret"):
        secret.extract()
    for block in page.find_all(["p", "br", "div", "li", "td"]):
        block.insert_before(" ")
    text = page.get_text()
    text = re.sub(r"(?:@\w+\[[^\[\]]*\]|\[\[[^\[\]]*\]\])\{([^{}]*)\}", r"\1", text)
    text = re.sub(r"\[\[(?:/\w+ )?([^\[\]]*)\]\]", r"\1", text)
    return shorten(text, _MOST_TEXT, placeholder="…")
