"""Making whole again the paragraphs that a page broke into lines. A list of ways seldom ends with a full stop."""

import re
from statistics import median_high

from pursuit.engine.copying import replace
from pursuit.library.pasted import Line, unwrapped
from pursuit.library.printed.prose import ASIDE, DC, ENDED, LABEL, LEVEL, MARK, NUMBER, OUTCOME, POINTS, split_points
from pursuit.library.printed.skills import CAPITAL, OR, SKILL, WORD
from pursuit.library.printed.ways import before_check, has_check

_NARROWEST = 22
"""Characters. No page breaks a shorter line."""
_NARROWEST_LIST = 36
"""Characters. A shorter bullet was ended by its writer."""
_NEAR = 80
"""Characters on each side of a break that tell what it is."""

_BREAKS = (
    rf"(?:[,;/(]|[a-z]-|\b{DC}|\b(?:{OR}|and|[Aa]n?|[Tt]he|of|und|et|de|la|le))\n",
    rf"\bChase\nPoint|\d\n{POINTS}(?:[.,]| and )|\b{POINTS}:?\n\d+\b",
    rf"(?:\d|,|\b{OR})(?: {WORD})+\n(?:{WORD} ){{0,2}}Lore\b",
    rf"\b{SKILL}\n{DC}\W*+\d*+(?! ?(?:{CAPITAL}|{SKILL}))(?=.)",
    rf"(?:^|\b[a-z]+,? |Overcome:? |[,;.)] ?){DC} ?\d+\n",
    # A harder version's name and level must not be taken for the next obstacle's.
    rf"\n{LEVEL}|(?:^|^[a-z].*|; .*){LEVEL}\n{DC}",
)
_SURE_BREAK = re.compile("|".join(_BREAKS))
_STATEMENT = re.compile(r"(?:[\w’']+ ){1,3}(?:is|are|was|has)\b|(?:s?he|it|they)[’']\w|\w+: ")
_LIST_NUMBER = re.compile(r"(?:\d{1,3}|[a-z])[.)] ")


def paragraphs_in(lines: list[Line]) -> list[Line]:
    """Each has its first line's layout."""
    runs: list[list[Line]] = []
    widest = max((len(line.text) for line in lines), default=0)
    for line in lines:
        if runs and goes_on(runs[-1][-1], line) and not _is_remark(runs[-1][-1], line, widest):
            runs[-1].append(line)
        else:
            runs.append([line])
    broken = [len(line.text) for run in runs for line in run[:-1] if len(line.text) >= _NARROWEST]
    width = median_high(broken) if len(broken) > 1 else 0
    joined: list[list[Line]] = []
    for run in runs:
        if joined and width and _did_not_fit(joined[-1], run, width) and not _is_remark(joined[-1][-1], run[0], 0):
            joined[-1] += run
        else:
            joined.append(run)
    return [replace(run[0], text=unwrapped(line.text for line in run)) for run in joined]


def _may_go_on(before: Line, line: Line) -> bool:
    apart = line.heading or line.bullet or before.heading or before.secret != line.secret or ASIDE.match(line.text)
    return not (apart or _LIST_NUMBER.match(line.text) or ENDED.search(before.text[-_NEAR:]))


def _is_remark(before: Line, line: Line, widest: int) -> bool:
    """Whether an unindented line under a way is its own: it states something, or the way's bullet had room for it."""
    end = before.text[-_NEAR:]
    if line.indent > before.indent or (_SURE_BREAK.search(f"{end}\n") and not end[-1].isdecimal()):
        return False
    if _STATEMENT.match(line.text) and not has_check(line.text):
        return before.bullet or before_check(before.text) == ""
    needed = len(f"- {before.text} {line.text.split()[0]}")
    return before.bullet and needed < max(widest * 0.8, _NARROWEST_LIST)


def goes_on(before: Line, line: Line) -> bool:
    """Whether the words themselves show that `line` is the rest of `before`."""
    end, start = before.text[-_NEAR:], line.text[:_NEAR]
    if not _may_go_on(before, line) or (end[-1].isdecimal() and split_points(start)[0]):
        return False
    if re.fullmatch(f"{OUTCOME}:?", end) or _SURE_BREAK.search(f"{end}\n{start}"):
        return not (line.gap and end.endswith(("A", "-")))
    in_a_list = has_check(end)
    if before_check(start) == "" and has_check(start):
        return False
    if len(end) < _NARROWEST and not (in_a_list or end[0].islower() or before.bullet):
        return False
    opens_small = start.lstrip('(“"')[:1].islower() or (start[0].isdecimal() and re.search(r"\b[a-z]+$", end))
    return bool(opens_small) and not (in_a_list and split_points(start)[1] == "")


def _did_not_fit(run: list[Line], following: list[Line], width: int) -> bool:
    """Whether `following` opens with a capital only because a name had no room on the line before."""
    before, words = run[-1], unwrapped(each.text for each in following)
    if following[0].gap or not _may_go_on(before, following[0]) or len(before.text) + len(words.split()[0]) < width:
        return False
    if MARK.search(before.text[-20:]) or MARK.search(words[:_NEAR]) or NUMBER.match(words) or LABEL.match(words):
        return False
    if not any(re.search(rf"\b{DC}\b", each.text) for each in run[-20:]):
        return True
    # What follows a list of ways is its description, if that has a full stop.
    lead = before_check(words)
    return lead != "" and not re.search(r"[.!?](?: |$)", lead or words)
