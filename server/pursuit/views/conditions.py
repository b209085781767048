"""What earlier chases have left on each character, for the start form."""

from collections.abc import Mapping

from pursuit.engine.chase import Participant
from pursuit.engine.rest import Winded
from pursuit.kit.shapes import Json
from pursuit.kit.words import listed
from pursuit.protocol.replies import Condition
from pursuit.views.desk import still_winded


def conditions(winded: Winded, losses: Mapping[str, tuple[Json, Json]]) -> dict[str, Condition]:
    """Return a condition by id. `losses` has each character's fields as they are, and those that were lost."""
    found: dict[str, Condition] = {
        who: {"winded": still_winded({who: one}), "stamina": one.stamina} for who, one in winded.items()
    }
    for who, (fields, unharmed) in losses.items():
        if unharmed:
            found.setdefault(who, {}).update({"lost": _lost(fields, unharmed), "restore": unharmed})
    return found


def _lost(fields: Json, unharmed: Json) -> str:
    sentences = []
    if "hp" in unharmed:
        sentences.append(f"Still wounded: {fields.get('hp', Participant.hp)} of {unharmed['hp']} hp.")
    if "items" in unharmed:
        carried = {item["id"] for item in fields["items"]}
        gone = [item["name"] for item in unharmed["items"] if item["id"] not in carried]
        sentences.append(f"Left behind: {listed(gone)}.")
    return " ".join(sentences)
