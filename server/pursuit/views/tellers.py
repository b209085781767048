"""Finds a scene's teller, and has it tell a command's events."""

from collections.abc import Iterable

from pursuit.protocol import Json
from pursuit.rules.chase import Event, RoundOpened
from pursuit.rules.scene import Scene
from pursuit.views import story
from pursuit.views.gauntlet import GauntletTeller
from pursuit.views.journey import JourneyTeller
from pursuit.views.paces import PacesTeller
from pursuit.views.rolloff import RolloffTeller
from pursuit.views.slots import SlotsTeller
from pursuit.views.teller import AnyTeller
from pursuit.views.words import told

_TELLERS: dict[str, type[AnyTeller]] = {
    "paces": PacesTeller,
    "slots": SlotsTeller,
    "journey": JourneyTeller,
    "gauntlet": GauntletTeller,
    "rolloff": RolloffTeller,
}


def teller_of(scene: Scene) -> AnyTeller:
    return _TELLERS[scene.rules.name](scene.rules, scene.chase)


def tell(scene: Scene, events: Iterable[Event], round_: int) -> list[Json]:
    """`scene` is as the events left it, and `round_` is the round in which they began."""
    teller, lines = teller_of(scene), []
    for event in events:
        if isinstance(event, RoundOpened):
            round_ = event.round
            lines.append(told("round", round=round_, title=teller.title()))
        else:
            shared = story.tell(event, teller.pursuer)
            lines += [line | {"round": round_} for line in ([shared] if shared else teller.tell(event))]
    if scene.over:
        lines.append(told("over", text="The referee calls off the chase." if scene.ended else None, round=round_))
    return lines
