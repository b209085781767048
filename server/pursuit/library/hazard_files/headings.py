"""What stands over a table: its title, its dice, and what each column holds."""

import re
from collections.abc import Sequence

from pursuit.library.hazard_files.dice import FORMULA, OPEN_END, dice_of
from pursuit.library.hazard_files.rows import Source
from pursuit.library.pasted import Line, is_private

FIGURES = ("weight", "dc", "skills", "paces", "feet", "stamina", "damage", "clear")
OWN = ("name", "text", *FIGURES)
"""The headings that Pursuit writes."""
LOOK_BACK = 6
"""Lines over a table that may be its heading."""

_MAX_HEADING = 60
_HEADINGS = {role: role for role in FIGURES} | {
    "name": "name title",
    "subject": "hazard complication obstacle event encounter trouble mishap entry result outcome événement ereignis "
    "hindernis evento obstáculo",
    "text": "text description desc detail narration flavor flavour effect consequence whathappens whatitdoes readout "
    "readaloud boxedtext beschreibung wirkung effekt texte effet conséquence détail texto descripción efecto",
    "detail": "check save savingthrow test skill failure fail onfailure onafailure onfail onafail penalty cost price",
    "roll": "roll range die dice dieroll diceroll rolled",
    "weight": "weight chance odds frequency probability",
    "dc": "dc difficulty checkdc savedc dd cd sg",
    "paces": "pace",
    "feet": "feet ft feetlost lostfeet ftlost distancelost movementlost",
    "damage": "damage dmg dégât schaden daño",
    "clear": "clear openground",
}
_ROLES = {word + end: role for end in ("s", "") for role, words in _HEADINGS.items() for word in words.split()}


def role_of(heading: str) -> str | None:
    """One of `OWN`, `roll`, `subject` (a name, a text or both) or `detail` (more text). None if it is unknown."""
    if len(heading) > _MAX_HEADING:
        return None
    bare = re.sub(r"\(.*\)|[\W_]", "", FORMULA.sub("", heading).casefold())
    role = _ROLES.get(bare) or _ROLES.get(bare.removeprefix("chase").removeprefix("hazard"))
    return "roll" if FORMULA.search(heading) and bare in ("", "result", "total") else role


def marks_secrets(words: str) -> bool:
    """Whether they are a heading such as `GM notes`, where nothing else says that they are a heading."""
    return len(words.split()) <= 3 and is_private(words)


def roles_of(header: Sequence[str], body: Sequence[Sequence[str]], rolls: int | None) -> list[str | None]:
    """Each column's role, by its heading or else by its cells. `rolls` is the one that looks like rolls.

    A column under an unknown heading may be a secret, so it is read out only if the hazards have no other name.
    """
    cells = [[row[at] for row in body if row[at]] for at in range(len(header))]
    roles = [role_of(heading) for heading in header]
    if rolls is not None and rolls < len(roles) and "roll" not in roles:
        roles[rolls] = "roll"
    spare = []
    for at, role in enumerate(roles):
        if is_private(header[at]) and role != "roll":
            roles[at] = None
        elif role == "skills" and re.search(r"\d", "".join(cells[at])):
            roles[at] = "detail"
        elif role is None and any(map(str.isalpha, "".join(cells[at]))):
            spare.append(at)
    if {"name", "subject"}.isdisjoint(roles) and spare and ("text" not in roles or spare[0] < roles.index("text")):
        roles[spare.pop(0)] = "subject"
    for at in spare:
        if not header[at] and "text" not in roles and len(" ".join(cells[at]).split()) >= 3 * len(cells[at]):
            roles[at] = "text"
    return roles


def titled(source: Source, above: Sequence[Line]) -> Source:
    """Give a table the title and the dice in the lines above it, the nearest first, up to a heading.

    Dice in a sentence count only if the table's numbers fit them.
    """
    for line in reversed([line for line in above if not line.bullet][-LOOK_BACK:]):
        short = line.heading or (len(line.text) <= _MAX_HEADING and not line.text.endswith("."))
        named, title = FORMULA.search(line.text), FORMULA.sub("", line.text.replace(" | ", " "))
        title = " ".join(re.sub(r"\(\W*(?:[Rr]oll)? *\)", "", title).split()).strip(" ,:-–—")
        dice = named and not source.formula and (short or _fits(named[0], source))
        header = not title or role_of(title)
        titles = short and not (source.title or header) and not title[0].islower() and ": " not in title
        source.formula = named[0] if named and dice else source.formula
        source.title = title if titles else source.title
        if short and (titles or header):
            source.headings.append(line)
        if line.heading:
            break
    return source


def _fits(formula: str, source: Source) -> bool:
    ends = {end for row in source.rows for span in row.spans for end in span} - {0, -OPEN_END}
    dice = dice_of(formula, [])
    return bool(dice and ends <= {*dice.ways, OPEN_END} and (not dice.flat or ends & {max(dice.ways), OPEN_END}))
