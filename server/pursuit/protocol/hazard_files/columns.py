"""What the columns of a spreadsheet or a Markdown table hold, whatever their headings."""

import re
from collections.abc import Sequence

from pursuit.protocol.hazard_files.dice import FORMULA, spans_of

FIGURES = ("weight", "dc", "paces", "stamina", "damage")
OWN = ("name", "text", *FIGURES)
"""The headings that Pursuit writes."""

_MAX_HEADING = 60
_HEADINGS = {
    "name": "name title",
    "subject": "hazard complication obstacle event encounter trouble mishap entry result outcome",
    "text": "text description desc detail narration flavor flavour effect consequence whathappens",
    "detail": "check save savingthrow test skill failure fail onfailure onafailure onfail onafail penalty cost price",
    "roll": "roll range die dice dieroll diceroll rolled",
    "weight": "weight chance odds frequency probability",
    "dc": "dc difficulty checkdc savedc",
    "paces": "pace",
    "stamina": "stamina",
    "damage": "damage dmg",
}
_ROLES = {word + plural: role for role, words in _HEADINGS.items() for word in words.split() for plural in ("", "s")}
_PRIVATE = re.compile(r"\b(?:notes?|secrets?|gm|dm|referee|comments?|source)\b", re.IGNORECASE)


def role_of(heading: str) -> str | None:
    """One of `OWN`, `roll`, `subject` (a name, a text or both) or `detail` (more text). None if it is unknown."""
    if len(heading) > _MAX_HEADING:
        return None
    bare = re.sub(r"\(.*\)|[\W_]", "", FORMULA.sub("", heading).casefold())
    role = _ROLES.get(bare) or _ROLES.get(bare.removeprefix("chase").removeprefix("hazard"))
    if FORMULA.search(heading) and (bare in ("", "result", "total") or role == "roll"):
        return "roll"
    return role


def roles_of(header: Sequence[str], body: Sequence[Sequence[str]]) -> list[str | None]:
    """Each column's role, by its heading or else by its cells. `body`'s rows are as wide as `header`."""
    roles = [role_of(heading) for heading in header]
    cells = [[row[index] for row in body if row[index]] for index in range(len(header))]
    if "roll" not in roles and roles[0] in (None, "subject") and len(header) > 1 and are_rolls(cells[0]):
        roles[0] = "roll"
    spare = [
        index
        for index, role in enumerate(roles)
        if role is None and not _PRIVATE.search(header[index]) and cells[index] and not are_rolls(cells[index])
    ]
    wordy = [index for index in spare if sum(len(cell.split()) for cell in cells[index]) >= 3 * len(cells[index])]
    if {"name", "subject"}.isdisjoint(roles):
        if spare and ("text" not in roles or spare[0] < roles.index("text")):
            roles[spare[0]] = "subject"
        # Unknown headings side by side may be several tables, such as Forest and City. Blank ones are not.
        wordy = [index for index in wordy if roles[index] is None and not header[index]]
    if wordy and "text" not in roles:
        roles[wordy[0]] = "text"
    return roles


def are_rolls(cells: Sequence[str]) -> bool:
    """Most are, since a total or a footnote may follow."""
    return 2 * sum(bool(spans_of(cell)) for cell in cells) > len(cells)
