"""Words for spending stamina."""

from pursuit.engine.stamina import Tired
from pursuit.kit.banners import Look, banner
from pursuit.kit.shapes import EventData, Json
from pursuit.kit.words import effects, told


def narrate_tired(event: Tired, saved: str) -> EventData:
    """`saved` is what is said of a gassed runner who makes their save."""
    runner, text = event.runner, None
    if event.save:
        result = "1 damage" if event.hurt else saved
        text = f"{runner.name} is gassed. Save {event.save.total}, needing {runner.save}: {result}."
    facts: Json = {"stamina": runner.stamina, "change": event.change, "hp": runner.hp}
    if event.hurt:
        facts["banner"] = banner(Look.WOUND, "Gassed", effects(damage=1))
    return told("stamina", runner, text, tone="bad" if event.hurt else None, rolls=[event.save], **facts)
