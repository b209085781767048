"""Numbers, lists and rolls in the reader's language, and the builders of told events and buttons."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, cast

from pursuit.engine.chase import Participant
from pursuit.engine.dice import Roll
from pursuit.engine.statuses import status_name
from pursuit.kit.shapes import Button, EventData, Input, RollData, Tone
from pursuit.language import current, tr, tr_n
from pursuit.language.formats import capitalised, distance, either, listed, percentage
from pursuit.language.skills import skill_name

__all__ = [
    "arithmetic",
    "capitalised",
    "distance",
    "effects",
    "either",
    "listed",
    "needs",
    "paces",
    "packs",
    "rolled",
    "sentence",
    "shows_metres",
    "signed",
    "skill_name",
    "status_name",
    "tone_of",
]

_NUMBERED = re.compile(r"(?<=\S) [#(]?\d+\)?$")


def shows_metres() -> bool:
    return current().metres


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def effects(*, damage: int = 0, paces: int = 0, stamina: int = 0) -> str:
    """List what a runner gained and lost, as in `2 damage · −1 pace`. With no effects it is empty."""
    listing = [
        damage and tr("{damage} damage", damage=damage),
        paces and _paces(paces),
        stamina and tr("{change} stamina", change=signed(stamina)),
    ]
    return " · ".join(each for each in listing if each)


def percent(chance: float) -> str:
    """Never rounds a risk away."""
    if 1e-9 < chance < 0.01 or 0.99 < chance < 1 - 1e-9:
        return f"<{percentage(0.01)}" if chance < 0.5 else f">{percentage(0.99)}"
    return percentage(chance)


def roughly(chance: float) -> str:
    """A simulated chance, which can never show that something is certain."""
    return f"~{percentage(min(max(chance, 0.01), 0.99))}"


def arithmetic(roll: Roll) -> str:
    """`11 + 3 = 14`, or the bare face when there is nothing to add."""
    terms = " + ".join(map(str, roll.faces))
    if roll.modifier:
        terms += f" {'+' if roll.modifier > 0 else '−'} {abs(roll.modifier)}"
    total = str(roll.total).replace("-", "−")
    return total if terms == total else f"{terms} = {total}"


def rolled(roll: Roll) -> str:
    """A roll as a sentence of its own."""
    return arithmetic(roll) if roll.modifier or len(roll.faces) > 1 else tr("Rolled {total}", total=roll.total)


def needs(face: int, sides: int) -> str:
    if face > sides:
        return tr("no roll is enough")
    return tr("cannot fail") if face <= 1 else tr("needs {face}+", face=face)


def unnumbered(name: str) -> str:
    return _NUMBERED.sub("", name)


def pack(pursuers: Sequence[Participant]) -> str:
    """The pursuers as one singular subject, fit to begin a sentence."""
    names = {unnumbered(pursuer.name) for pursuer in pursuers}
    if not pursuers:
        return tr("The pursuer")
    if len(pursuers) == 1:
        return pursuers[0].name
    return tr("{name} pack", name=names.pop()) if len(names) == 1 else tr("The pack")


def packs(participants: Iterable[Participant]) -> str:
    """Names, with those that differ only by a closing number counted together, as in `Ghoul ×6 and Ghast`."""
    groups: dict[str, list[str]] = {}
    for one in participants:
        groups.setdefault(unnumbered(one.name), []).append(one.name)
    return listed([f"{kind} ×{len(names)}" if len(names) > 1 else names[0] for kind, names in groups.items()])


def told(
    kind: str,
    who: Participant | None = None,
    text: str | None = None,
    *,
    tone: Tone | None = None,
    rolls: Iterable[Roll | None] = (),
    secret: bool = False,
    **facts: Any,
) -> EventData:
    """An event as it is sent. One with no text is for programs, and no card shows it."""
    shown = [_as_sent(roll) for roll in rolls if roll]
    extras = {"who": who and who.id, "text": text, "tone": tone, "rolls": shown, "secret": secret}
    return cast(EventData, {"type": kind, **{name: value for name, value in extras.items() if value}, **facts})


def _as_sent(roll: Roll) -> RollData:
    sent = RollData(name=roll.name, sides=roll.sides, faces=roll.faces, modifier=roll.modifier, total=roll.total)
    return {**sent, "dropped": True} if roll.dropped else sent


def button(label: str, action: str, *, note: str = "", hint: str = "", **command: Any) -> Button:
    return {"label": label, "note": note, "hint": hint, "command": {"action": action, **command}}


def call(label: str, operation: str, *, note: str = "", **body: Any) -> Button:
    """A button for one of the referee's operations."""
    return {"label": label, "note": note, "operation": operation, "body": body}


def with_form(opener: Button, inputs: list[Input], submit: str) -> Button:
    """A button that opens a form. `submit` labels the button that sends it."""
    return {**opener, "inputs": inputs, "submit": submit}


def paces(number: int) -> str:
    """As in `+3 paces` and `−1 pace`."""
    return tr_n("{change} pace", "{change} paces", number, change=signed(number))


_paces = paces


def sentence(words: str) -> str:
    """End what a user typed with a full stop, unless it ends itself."""
    words = words.strip()
    return words if words.rstrip("”“’‘»«\"') \xa0").endswith((".", "!", "?", "…")) else f"{words}."


def tone_of(gained: int) -> Tone | None:
    """`good` for a gain, `bad` for a loss, and none for neither."""
    return "good" if gained > 0 else "bad" if gained else None
