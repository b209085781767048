"""Who is asking, and whether they may."""

from dataclasses import dataclass

from pursuit.engine.errors import Code, Refusal
from pursuit.engine.records import TableState
from pursuit.language import tr, tr_later
from pursuit.protocol import Json
from pursuit.protocol.commands import CommandRequest
from pursuit.tables.keys import Key, Role
from pursuit.views.audience import Audience


@dataclass(frozen=True)
class Sender:
    name: str
    """Command ids and rate limits are counted against this."""
    role: Role
    who: list[str]


def audience_of(role: Role) -> Audience:
    return Audience.REFEREE if role is Role.REFEREE else Audience.PUBLIC


def sender_of(key: Key, request: CommandRequest) -> Sender:
    if request.relay is None:
        return Sender(key.id, key.role, key.who)
    if key.role is not Role.REFEREE:
        raise Refusal(Code.FORBIDDEN, tr("Only the referee's key can relay a player. Leave out `as`."))
    return Sender(f"{key.id}/{request.relay.user}", Role.PLAYER, request.relay.who)


def authorise(sender: Sender, request: CommandRequest, state: TableState, settings: Json) -> None:
    if sender.role is Role.REFEREE:
        return
    if sender.role is Role.OVERLAY:
        raise Refusal(Code.FORBIDDEN, tr("The overlay's key only watches. Ask the referee for a player's key."))
    if not request.for_players:
        raise Refusal(Code.FORBIDDEN, tr("Only the referee can do that. Ask them to."))
    if request.who not in sender.who:
        raise Refusal(Code.FORBIDDEN, tr("That runner is not yours. Use your own runner's buttons."))
    if request.action == "boost" and not settings["player_boosts"]:
        raise Refusal(Code.FORBIDDEN, tr("At this table the referee gives the boosts. Ask them for one."))
    if request.dice and not settings["typed_dice"]:
        raise Refusal(Code.FORBIDDEN, tr("The referee has not allowed typed dice. Let Pursuit roll, or ask them to."))
    own = _own_dice(state, request.who) if request.dice else {}
    if any(name not in own or len(faces) > own[name] for name, faces in request.dice.items()):
        raise Refusal(Code.FORBIDDEN, tr("You can type one number for each roll of your own. Pursuit rolls the rest."))


def _own_dice(state: TableState, who: str | None) -> dict[str, int]:
    if (record := state.running) and (runner := record.chase.find(who)):
        return record.rules.own_dice(record.chase, runner)
    return {f"run:{who}": 1}


def check_fresh(request: CommandRequest, state: TableState, seq: int) -> None:
    """Refuse a button that was drawn for a moment that has passed."""
    record = state.record
    if request.chase is not None and (record is None or record.id != request.chase):
        raise Refusal(
            Code.STALE, tr("That button belongs to an earlier chase. Nothing was rolled; use the newest card.")
        )
    if request.round is not None and record and record.chase.round != request.round:
        stale = tr_later("That button was for round {then}, and it is now round {now}. Use the newest card.")
        raise Refusal(Code.STALE, tr(stale, then=request.round, now=record.chase.round))
    if request.expect_seq is not None and request.expect_seq != seq:
        raise Refusal(
            Code.STALE, tr("Something else happened first, so nothing was done. Look again, and click again.")
        )
