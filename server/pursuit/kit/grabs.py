"""Words for the grab and the struggle."""

from pursuit.engine.dice import Roll
from pursuit.engine.grabs import Contest, Grabbed, Struggled
from pursuit.kit.shapes import EventData
from pursuit.kit.words import arithmetic, button, told

STRUGGLE = button("Struggle", "struggle", note="last chance", hint="Win initiative, then the grapple, or be caught.")


def narrate_grab(event: Grabbed, pursuer: str) -> EventData:
    name, held = event.runner.name, event.grapple.lost
    result = f"{name} is held!" if held else f"{name} twists away, a step ahead."
    text = f"{pursuer} lunges at {name}. Grapple {_against(event.grapple)}. {result}"
    return told("grab", event.runner, text, tone="dire" if held else "good", rolls=_rolls(event.grapple))


def narrate_struggle(event: Struggled, pursuer: str) -> EventData:
    name, caught = event.runner.name, event.runner.status == "caught"
    text = f"{name} struggles. Initiative {_against(event.initiative)}"
    text += f", grapple {_against(event.grapple)}." if event.grapple else f": {pursuer} is quicker."
    text += f" {name} is caught." if caught else f" {name} tears free!"
    rolls = _rolls(event.initiative) + _rolls(event.grapple)
    return told("caught" if caught else "freed", event.runner, text, tone="dire" if caught else "good", rolls=rolls)


def _against(contest: Contest) -> str:
    return f"{arithmetic(contest.runner)} against its {arithmetic(contest.pursuer)}"


def _rolls(contest: Contest | None) -> list[Roll]:
    return [contest.runner, contest.pursuer] if contest else []
