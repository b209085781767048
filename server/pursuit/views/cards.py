"""The public face of a chase: its facts, and one card a round."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import cast

from pursuit.engine.chase import Command, Participant, Runner
from pursuit.engine.records import ChaseRecord
from pursuit.kit.presenter import AnyPresenter
from pursuit.kit.shapes import Button, EventData, Input, Json
from pursuit.kit.words import call, listed, percent, roughly
from pursuit.language import current, tr, tr_later
from pursuit.protocol.view import Card, ChaseData, Figure, PursuerData, Row
from pursuit.registry import RULESETS
from pursuit.views.narration import presenter_of
from pursuit.views.scene.cast import is_hunt
from pursuit.views.story import faces_in

_REAL_DICE = tr_later(("Rolled a real d{sides}? Type it first", "Rolled real d{sides}s? Type them first, as in 7 14"))


def chase_facts(record: ChaseRecord) -> ChaseData:
    """The chase as programs read it, with nothing that the players may not know."""
    chase, presenter, over = record.chase, presenter_of(record), record.over
    players = [
        {
            **portrait(runner),
            "status": runner.status,
            "actions": [] if over else record.rules.actions(chase, runner),
            **presenter.runner_facts(runner),
        }
        for runner in chase.runners
    ]
    facts = {"id": record.id, "ruleset": record.rules.name, "round": chase.round, "over": over}
    sides = {record.rules.side: players, **_other_side(presenter, presenter.foes, secrets=False)}
    # A ruleset adds what facts it likes.
    return cast(ChaseData, facts | sides | presenter.facts())


def with_secrets(facts: ChaseData, record: ChaseRecord) -> ChaseData:
    """`facts` as the referee reads them, with the whole of the other side."""
    return cast(ChaseData, {**facts, **_other_side(presenter_of(record), record.chase.pursuers, secrets=True)})


def _other_side(presenter: AnyPresenter, foes: Sequence[Participant], *, secrets: bool) -> Json:
    listing = [{**portrait(foe), **presenter.foe_facts(foe, secrets=secrets)} for foe in foes]
    if presenter.rules.side == "runners":
        return {"pursuers": listing}
    return {"runners": [foe | {"actions": []} for foe in listing]}


def cards(record: ChaseRecord, facts: ChaseData, story: Sequence[EventData], seq: int) -> list[Card]:
    """The last round's card and this one's, since one click can close the first and open the second.

    `facts` are from `chase_facts`, and `story` holds only public events.
    """
    chase, presenter, over = record.chase, presenter_of(record), facts["over"]
    shown = [closed_card(record, round_, story) for round_ in (chase.round - 1, chase.round) if round_]
    actions = {runner["id"]: runner["actions"] for runner in facts[record.rules.side]}
    waiting = listed([runner.name for runner in chase.runners if actions[runner.id]])
    # The round may have opened in another language.
    title = presenter.title() if len(record.languages) > 1 else shown[-1]["title"]
    shown[-1] |= {
        "live": not over,
        "title": presenter.last_title() if over else title,
        "subtitle": presenter.outcome() if over else presenter.situation(),
        "waiting": waiting and tr("Waiting for {waiting}", waiting=waiting),
        "track": presenter.track(),
        "pursuers": [_foe(presenter, foe) for foe in presenter.foes],
        # The track's parts show this round's places.
        "story": [event for event in shown[-1]["story"] if event["type"] != "place"],
        "rows": [_row(record, presenter, runner, actions[runner.id]) for runner in chase.runners],
        "buttons": [] if over else stamped(presenter.next_step(), expect_seq=seq),
    }
    if over and (lines := presenter.summing_up().lines):
        shown[-1]["summary"] = list(lines)
    if captors := presenter.captors():
        shown[-1]["captors"] = captors
    if fights := presenter.fights():
        shown[-1]["fights"] = [[one.id for one in fight] for fight in fights]
    return shown


def add_dice_boxes(card: Card, record: ChaseRecord) -> None:
    """Give a box for each of their own dice to each runner who has a button that rolls."""
    spec, sides = RULESETS[record.rules.name], record.rules.dice(record.chase.runners, ())
    rolled = faces_in(card["story"])
    for row in card["rows"]:
        if not any(spec.action(button["command"]["action"]).rolls for button in row["buttons"]):
            continue
        for die, most in record.rules.own_dice(record.chase, record.chase.runner(row["id"])).items():
            labels = spec.dice_labels.get(die.partition(":")[0], _REAL_DICE)
            one, several = (tr(label, sides=sides[die]) for label in labels)
            box: Input = {"path": ["dice", die], "kind": "faces", "label": several, "rolled": len(rolled.get(die, ()))}
            # With no `min`, a phone's keyboard keeps its space bar.
            row.setdefault("inputs", []).append(box if most > 1 else {**box, "label": one, "min": 1})


def keep_boosts_for_the_referee(card: Card) -> None:
    """Move each runner's control for a boost to the referee's tools."""
    for row in card["rows"]:
        if boosts := [button for button in row["buttons"] if button["command"]["action"] == "boost"]:
            row["buttons"] = [button for button in row["buttons"] if button not in boosts]
            row["tools"] = [*row.get("tools", ()), *boosts]


def add_odds(card: Card, odds: Json) -> None:
    note = tr_later("{chance} to escape")
    if card["track"] and is_hunt(card["track"]):
        note = tr_later("{chance} to catch them all" if len(card["pursuers"]) > 1 else "{chance} to catch the quarry")
    for row in card["rows"]:
        if chances := odds.get(row["id"]):
            worded = roughly if chances.get("simulated") else percent
            if card["track"] and card["track"].get("together"):
                card["odds"] = tr("The party's chance: {chance}", chance=worded(chances["escape"]))
            else:
                row["odds"] = worded(chances["escape"])
                row["odds_note"] = tr(note, chance=row["odds"])
            for button in row["buttons"]:
                move = Command(button["command"]["action"], arguments=button["command"])
                if (chance := chances["actions"].get(move.odds_key)) is not None:
                    button["odds"] = worded(chance)


def stamped(buttons: Sequence[Button], **stamp: object) -> list[Button]:
    """Tie buttons to the moment that they were drawn for, so that a late click is refused."""
    return [button | {"command": button["command"] | stamp} for button in buttons]


def portrait(participant: Participant) -> Figure:
    return {"id": participant.id, "name": participant.name, "image": participant.image, "ref": participant.ref}


def _foe(presenter: AnyPresenter, foe: Participant) -> PursuerData:
    drawn = {"badge": presenter.foe_badge(foe), "silhouette": foe.silhouette}
    given = {key: value for key, value in drawn.items() if value}
    return cast(PursuerData, {**portrait(foe), **presenter.foe_facts(foe), **given})


def closed_card(record: ChaseRecord, round_: int, story: Sequence[EventData]) -> Card:
    events = [event for event in story if event["round"] == round_]
    return {
        "id": _card_id(record.id, round_),
        "chase": record.id,
        "order": [record.started, round_],
        "language": current().code,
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


def _row(record: ChaseRecord, presenter: AnyPresenter, runner: Runner, actions: list[str]) -> Row:
    buttons = [button for action in actions for button in presenter.buttons(runner, action)]
    buttons += presenter.aside_buttons(runner) if actions else []
    shared: Json = {
        "status": runner.status,
        "waiting": bool(actions),
        "buttons": buttons and stamped(buttons, who=runner.id, chase=record.id, round=record.chase.round),
    }
    if actions and presenter.stunt_setting(runner):
        shared["tools"] = [call(tr("Stunt"), "stunt", who=runner.id)]
    standing = presenter.row(runner)
    if record.over:
        standing.pop("prompt", None)
    return cast(Row, {**portrait(runner), **standing, **shared})


@lru_cache(maxsize=1024)
def _card_id(chase_id: str, round_: int) -> str:
    """Sixteen letters and digits, so that it can be the id of a Foundry chat message."""
    return sha256(f"{chase_id}:{round_}".encode()).hexdigest()[:16]
