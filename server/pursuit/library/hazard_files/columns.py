"""What the columns of a spreadsheet or a Markdown table hold, whatever their headings."""

import re
from collections.abc import Sequence

from pursuit.library.hazard_files.dice import FORMULA, spans_of
from pursuit.library.hazard_files.private import is_private

FIGURES = ("weight", "dc", "paces", "stamina", "damage", "clear")
OWN = ("name", "text", *FIGURES)
"""The headings that Pursuit writes."""

_MAX_HEADING = 60
_HEADINGS = {
    "name": "name title",
    "subject": "hazard complication obstacle event encounter trouble mishap entry result outcome",
    "text": "text description desc detail narration flavor flavour effect consequence whathappens whatitdoes readout "
    "readaloud boxedtext beschreibung wirkung effekt texte effet conséquence détail texto descripción efecto",
    "detail": "check save savingthrow test skill failure fail onfailure onafailure onfail onafail penalty cost price",
    "roll": "roll range die dice dieroll diceroll rolled",
    "weight": "weight chance odds frequency probability",
    "dc": "dc difficulty checkdc savedc",
    "paces": "pace",
    "stamina": "stamina",
    "damage": "damage dmg",
    "clear": "clear openground",
}
_ROLES = {word + plural: role for role, words in _HEADINGS.items() for word in words.split() for plural in ("", "s")}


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
    """Each column's role, by its heading or else by its cells. `body`'s rows are as wide as `header`.

    A column under an unknown heading may be a secret, so it is read out only if the hazards have no other name.
    """
    private = [is_private(heading) for heading in header]
    roles = [role_of(heading) for heading in header]
    cells = [[row[index] for row in body if row[index]] for index in range(len(header))]
    if "roll" not in roles and roles[0] in (None, "subject") and len(header) > 1 and are_rolls(cells[0]):
        roles[0] = "roll"
    roles = [None if hidden and role != "roll" else role for role, hidden in zip(roles, private, strict=True)]
    spare = [
        index
        for index, role in enumerate(roles)
        if role is None and not private[index] and cells[index] and not are_rolls(cells[index])
    ]
    if {"name", "subject"}.isdisjoint(roles) and spare and ("text" not in roles or spare[0] < roles.index("text")):
        roles[spare.pop(0)] = "subject"
    for index in spare:
        wordy = sum(len(cell.split()) for cell in cells[index]) >= 3 * len(cells[index])
        if wordy and not header[index] and "text" not in roles:
            roles[index] = "text"
    return roles


def are_rolls(cells: Sequence[str]) -> bool:
    """Most are, since a total or a footnote may follow."""
    return 2 * sum(bool(spans_of(cell)) for cell in cells) > len(cells)
