"""The referee's desk: the secrets, and the buttons that nobody else has."""

from collections.abc import Sequence

from pursuit.protocol import Json
from pursuit.rules.scene import TableState
from pursuit.views.cards import stamped
from pursuit.views.tellers import teller_of
from pursuit.views.words import button


def desk(state: TableState, story: Sequence[Json], seq: int) -> Json:
    scene = state.scene
    secrets = [event["text"] for event in story if event.get("secret") and "text" in event]
    buttons = []
    if scene and not scene.over:
        teller = teller_of(scene)
        secrets = teller.secrets() + secrets
        buttons += stamped(teller.next_step(), expect_seq=seq)
        buttons += stamped(teller.referee_buttons(), chase=scene.id, round=scene.chase.round)
        buttons.append(button("End the chase", "end", chase=scene.id))
    return {"secrets": secrets, "buttons": buttons}
