"""Small pieces of English, and the builders of told events and buttons."""

from collections.abc import Iterable, Sequence
from typing import Any

from pursuit.protocol import Json
from pursuit.rules.chase import Participant
from pursuit.rules.dice import Roll
from pursuit.rules.hazards import Hazard


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def percent(chance: float) -> str:
    """Never rounds a risk away."""
    if 1e-9 < chance < 0.01 or 0.99 < chance < 1 - 1e-9:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def roughly(chance: float) -> str:
    """A simulated chance, which can never show that something is certain."""
    return f"~{min(max(chance, 0.01), 0.99):.0%}"


def arithmetic(roll: Roll) -> str:
    """`11 + 3 = 14`, or the bare face when there is nothing to add."""
    terms = " + ".join(map(str, roll.faces))
    if roll.modifier:
        terms += f" {'+' if roll.modifier > 0 else '−'} {abs(roll.modifier)}"
    total = str(roll.total).replace("-", "−")
    return total if terms == total else f"{terms} = {total}"


def rolled(roll: Roll) -> str:
    """A roll as a sentence of its own."""
    return arithmetic(roll) if roll.modifier or len(roll.faces) > 1 else f"Rolled {roll.total}"


def needs(face: int, sides: int) -> str:
    return "cannot fail" if face <= 1 else "no roll is enough" if face > sides else f"needs {face}+"


def announced(hazard: Hazard, result: str) -> str:
    return " ".join(filter(None, [f"{hazard.name.rstrip('.!')}!", hazard.text, result]))


def pack(pursuers: Sequence[Participant]) -> str:
    """The pursuers as one singular subject, fit to begin a sentence."""
    names = {pursuer.name for pursuer in pursuers}
    if not pursuers:
        return "The pursuer"
    if len(pursuers) == 1:
        return names.pop()
    return f"{names.pop()} pack" if len(names) == 1 else "The pack"


def told(
    kind: str,
    who: Participant | None = None,
    text: str | None = None,
    *,
    tone: str | None = None,
    rolls: Iterable[Roll | None] = (),
    secret: bool = False,
    **facts: Any,
) -> Json:
    """An event as it is sent. One with no text is for programs, and no card shows it."""
    shown = [
        {"name": roll.name, "sides": roll.sides, "faces": roll.faces, "modifier": roll.modifier, "total": roll.total}
        for roll in rolls
        if roll
    ]
    extras = {"who": who and who.id, "text": text, "tone": tone, "rolls": shown, "secret": secret}
    return {"type": kind, **{name: value for name, value in extras.items() if value}, **facts}


def button(label: str, action: str, *, note: str = "", hint: str = "", **command: Any) -> Json:
    return {"label": label, "note": note, "hint": hint, "command": {"action": action, **command}}


def call(label: str, operation: str, *, note: str = "", **body: Any) -> Json:
    """A button for one of the referee's operations."""
    return {"label": label, "note": note, "operation": operation, "body": body}


def clever_buttons(runners: Sequence[Participant]) -> list[Json]:
    hint = "A cut rope bridge, or foes who do not follow."
    alone = [button("Clever escape", "clever", note=one.name, hint=hint, who=one.id) for one in runners]
    return [button("Clever escape", "clever", note="everyone", hint=hint), *(alone if len(alone) > 1 else [])]
