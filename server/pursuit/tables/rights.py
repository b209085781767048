"""Who is asking, and whether they may."""

from dataclasses import dataclass

from pursuit.protocol.commands import Order
from pursuit.protocol.rulesets import RULESETS
from pursuit.rules.errors import Code, Refusal
from pursuit.rules.scene import TableState
from pursuit.tables.keys import Key, Role
from pursuit.views.moment import Audience

_RUNNER_ACTIONS = {action for offer in RULESETS.values() for action in offer.rules.runner_actions}


@dataclass(frozen=True)
class Sender:
    name: str
    """Command ids and rate limits are counted against this."""
    role: Role
    who: list[str]


def audience_of(role: Role) -> Audience:
    return Audience.REFEREE if role is Role.REFEREE else Audience.PUBLIC


def sender_of(key: Key, order: Order) -> Sender:
    if order.relay is None:
        return Sender(key.id, key.role, key.who)
    if key.role is not Role.REFEREE:
        raise Refusal(Code.FORBIDDEN, "Only the referee's key can relay a player. Leave out `as`.")
    return Sender(f"{key.id}/{order.relay.user}", Role.PLAYER, order.relay.who)


def authorise(sender: Sender, order: Order, *, typed_dice: bool) -> None:
    if sender.role is Role.REFEREE:
        return
    if sender.role is Role.OVERLAY:
        raise Refusal(Code.FORBIDDEN, "The overlay's key only watches. Ask the referee for a player's key.")
    if order.action not in _RUNNER_ACTIONS:
        raise Refusal(Code.FORBIDDEN, f"Only the referee can {order.action}. Ask them to.")
    if order.who not in sender.who:
        raise Refusal(Code.FORBIDDEN, "That runner is not yours. Use your own runner's buttons.")
    if order.dice and not typed_dice:
        raise Refusal(Code.FORBIDDEN, "The referee has not allowed typed dice. Let Pursuit roll, or ask them to.")
    if any(name != f"run:{order.who}" or len(faces) > 1 for name, faces in order.dice.items()):
        raise Refusal(Code.FORBIDDEN, "You can type one number, for your own running die. Pursuit rolls the rest.")


def check_fresh(order: Order, state: TableState, seq: int) -> None:
    """Refuse a button that was drawn for a moment that has passed."""
    scene = state.scene
    if order.chase is not None and (scene is None or scene.id != order.chase):
        raise Refusal(Code.STALE, "That button belongs to an earlier chase. Nothing was rolled; use the newest card.")
    if order.round is not None and scene and scene.chase.round != order.round:
        now = f"it is now round {scene.chase.round}"
        raise Refusal(Code.STALE, f"That button was for round {order.round}, and {now}. Use the newest card.")
    if order.expect_seq is not None and order.expect_seq != seq:
        raise Refusal(Code.STALE, "Something else happened first, so nothing was done. Look again, and click again.")
