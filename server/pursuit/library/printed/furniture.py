"""What a page prints round its text, and a copy takes with it: page numbers, running heads and a buyer's watermark."""

import re

from pursuit.engine.copying import replace
from pursuit.language import tr
from pursuit.library.pasted import Line
from pursuit.library.printed.prose import AC, DC, OBSTACLE, POINTS
from pursuit.library.printed.skills import SKILL, WORD
from pursuit.library.printed.ways import has_check
from pursuit.library.printed.wraps import goes_on

_SURE = re.compile(r"(?i:chapter|kapitel|chapitre|capítulo) \d+\b[^.]{0,60}$|.{0,100}\w@[\w-]+\.\w.{0,60}$")
_HEAD = re.compile(rf"(\d+ )?{WORD}(?:(?: [a-z]{{1,4}})* {WORD}){{1,6}}( \d+)?")
_OURS = re.compile(rf"\b(?:{DC}|{AC}|{POINTS}|{OBSTACLE}|{SKILL})\b")
_WANTS_NUMBER = re.compile(rf"\b(?:{DC}|{POINTS}):?$")
_GIVES_NUMBER = re.compile(rf"\d\d?(?:[;,]|\.?$| (?:{WORD}|{SKILL}|to ))")


def without_furniture(lines: list[Line]) -> tuple[list[Line], list[str], list[str]]:
    """Also returns the lines that were left out, and a note on each number that may have been mistaken."""
    heads = _running_heads(lines)
    out = {at for at, line in enumerate(lines) if heads.get(at) or _is_sure(line)}
    notes: list[str] = []
    body = [at for at in range(len(lines)) if at not in out]
    before = ""
    for place, at in enumerate(body):
        text, after = lines[at].text, "".join(lines[each].text for each in body[place + 1 : place + 2])
        wanted = text.isdecimal() and _WANTS_NUMBER.search(before[-40:])
        rival = _GIVES_NUMBER.match(after)
        if wanted and rival:
            page = after if after.isdecimal() else text
            notes.append(
                tr(
                    "Two numbers follow “{words}”. {page} was taken for a page number, and left out.",
                    words=wanted[0],
                    page=page,
                )
            )
        if text.isdecimal() and (not wanted or (rival and not after.isdecimal())):
            out.add(at)
        else:
            before = text
    kept = [replace(line, gap=True) if at in heads else line for at, line in enumerate(lines) if at not in out]
    return kept, [lines[at].text for at in sorted(out)], notes


def _is_sure(line: Line) -> bool:
    return bool(_SURE.match(line.text)) and not (line.heading or has_check(line.text))


def _running_heads(lines: list[Line]) -> dict[int, bool]:
    """For each title that has a page's number in or by it, whether it cuts a sentence, which no obstacle's does."""
    body = [at for at, line in enumerate(lines) if not (line.text.isdecimal() or _is_sure(line))]
    heads = {}
    for before, at, after in zip(body, body[1:], body[2:], strict=False):
        found = _HEAD.fullmatch(lines[at].text)
        if found and (any(found.groups()) or after - before > 2) and not (lines[at].heading or _OURS.search(found[0])):
            heads[at] = goes_on(lines[before], lines[after])
    return heads
