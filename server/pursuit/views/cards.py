"""The public face of a chase: its facts, and one card a round."""

from collections.abc import Sequence
from hashlib import sha256

from pursuit.protocol import Json
from pursuit.rules.chase import Participant, Runner
from pursuit.rules.scene import Scene
from pursuit.views.teller import AnyTeller
from pursuit.views.tellers import teller_of
from pursuit.views.words import listed, percent, roughly

_ROLLING = {"run", "flee"}
"""Whoever may take one of these is about to roll their own die."""
_FATES = {
    "arrived": ("arrived", "arrived"),
    "escaped": ("escaped", "escaped"),
    "caught": ("was caught", "were caught"),
    "down": ("is down", "are down"),
}


def public_view(scene: Scene | None, story: Sequence[Json], seq: int, *, typed_dice: bool) -> Json:
    """`story` holds only public events."""
    if scene is None:
        return {"chase": None, "cards": []}
    chase, teller, over = scene.chase, teller_of(scene), scene.over
    actions = {runner.id: [] if over else scene.rules.actions(chase, runner) for runner in chase.runners}
    pursuers = [_portrait(pursuer) for pursuer in chase.pursuers]
    facts = {
        "id": scene.id,
        "ruleset": scene.rules.name,
        "round": chase.round,
        "over": over,
        "runners": [
            {**_portrait(runner), "status": runner.status, "actions": actions[runner.id], **teller.runner_facts(runner)}
            for runner in chase.runners
        ],
        "pursuers": pursuers,
        **teller.facts(),
    }
    # The last click of a round both closes its card and opens the next, so the view carries the two.
    cards = [_card(scene, round_, story) for round_ in (chase.round - 1, chase.round) if round_]
    waiting = listed([runner.name for runner in chase.runners if actions[runner.id]])
    cards[-1] |= {
        "live": not over,
        "subtitle": outcome(chase.runners) if over else teller.situation(),
        "waiting": waiting and f"Waiting for {waiting}",
        "track": teller.track(),
        "pursuers": pursuers,
        "rows": [_row(scene, teller, runner, actions[runner.id]) for runner in chase.runners],
        "buttons": [] if over else stamped(teller.next_step(), expect_seq=seq),
    }
    if typed_dice:
        sides = scene.rules.dice(chase.runners, ())
        for row in cards[-1]["rows"]:
            if _ROLLING.intersection(actions[row["id"]]):
                die = f"run:{row['id']}"
                label = f"Rolled a real d{sides[die]}? Type it first"
                row["inputs"] = [{"path": ["dice", die], "kind": "faces", "label": label, "min": 1}]
    return {"chase": facts, "cards": cards}


def add_odds(card: Json, odds: Json) -> None:
    for row in card["rows"]:
        if chances := odds.get(row["id"]):
            worded = roughly if chances.get("simulated") else percent
            row["odds"] = worded(chances["escape"])
            for button in row["buttons"]:
                if (chance := chances["actions"].get(button["command"]["action"])) is not None:
                    button["odds"] = worded(chance)


def stamped(buttons: Sequence[Json], **stamp: object) -> list[Json]:
    """Tie buttons to the moment that they were drawn for, so that a late click is refused."""
    return [button | {"command": button["command"] | stamp} for button in buttons]


def outcome(runners: Sequence[Runner]) -> str:
    arrived = any(runner.status == "arrived" for runner in runners)
    sentences = [f"The {'journey' if arrived else 'chase'} is over."]
    for status, verbs in _FATES.items():
        if names := [runner.name for runner in runners if runner.status == status]:
            sentences.append(f"{listed(names)} {verbs[len(names) > 1]}.")
    return " ".join(sentences)


def _portrait(participant: Participant) -> Json:
    return {"id": participant.id, "name": participant.name, "image": participant.image, "ref": participant.ref}


def _card(scene: Scene, round_: int, story: Sequence[Json]) -> Json:
    events = [event for event in story if event["round"] == round_]
    return {
        # Sixteen letters and digits, so that it can be the id of a Foundry chat message.
        "id": sha256(f"{scene.id}:{round_}".encode()).hexdigest()[:16],
        "chase": scene.id,
        "order": [scene.started, round_],
        "live": False,
        "title": next((event["title"] for event in events if event["type"] == "round"), ""),
        "subtitle": "",
        "waiting": "",
        "track": None,
        "pursuers": [],
        "rows": [],
        "story": [event for event in events if "text" in event],
        "buttons": [],
    }


def _row(scene: Scene, teller: AnyTeller, runner: Runner, actions: list[str]) -> Json:
    buttons = [button for action in actions for button in teller.buttons(runner, action)]
    return {
        **_portrait(runner),
        "status": runner.status,
        "waiting": bool(actions),
        **teller.row(runner),
        "buttons": stamped(buttons, who=runner.id, chase=scene.id, round=scene.chase.round),
    }
