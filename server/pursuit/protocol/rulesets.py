"""The rulesets on offer: each one's options, and the fields that it asks of a participant."""

from dataclasses import dataclass

from pursuit.protocol.fields import Schema, flag, labelled, whole
from pursuit.protocol.hazards import HazardsField
from pursuit.rules.paces.ruleset import Paces
from pursuit.rules.ruleset import AnyRuleset


class PacesOptionsSchema(Schema):
    gap = whole(
        1, 6, allow_none=True, metadata=labelled("Starting gap", "In paces of 30 feet. Leave it blank to roll.")
    )
    hazards = HazardsField(load_default="forest", metadata=labelled("Hazards"))
    secret_stealth = flag(metadata=labelled("Secret Stealth", "Hiders never learn how well they hid."))
    naturals = flag(metadata=labelled("Naturals", "Only a natural 1 or 20 brings the worst or the best result."))
    strict_grab = flag(metadata=labelled("Strict grab", "Any failure at 1 pace brings a grab, even in a sprint."))


@dataclass(frozen=True)
class Offer:
    rules: type[AnyRuleset]
    title: str
    options: type[Schema]
    runner_fields: tuple[str, ...]
    pursuer_fields: tuple[str, ...]


RULESETS = {
    offer.rules.name: offer
    for offer in [
        Offer(
            Paces,
            "Paces: a slasher chase",
            PacesOptionsSchema,
            ("speed", "constitution", "stamina", "hp", "save", "grapple"),
            ("speed", "grapple"),
        ),
    ]
}
