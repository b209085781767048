"""The referee's desk: the secrets, and the buttons that nobody else has."""

from collections.abc import Sequence

from pursuit.engine.errors import quoted
from pursuit.engine.records import TableState
from pursuit.engine.stamina import Winded
from pursuit.kit.shapes import Button, EventData, Json
from pursuit.kit.words import button, call, listed, packs, told
from pursuit.language import tr, tr_as, tr_later
from pursuit.protocol.view import Desk
from pursuit.registry import RULESETS
from pursuit.views.cards import portrait, stamped
from pursuit.views.narration import presenter_of

_IN_VIEW = 3
_PANELS = tr_later(
    {
        "amend": "Correct a roll",
        "set": "Change someone",
        "join": "Add someone",
        "recap": "Recap",
        "table": "Table",
        "hazards": "Hazard tables",
    }
)
_DEEDS = tr_later(
    {
        "advance": "act for the rest",
        "amend": "the correction",
        "start": "the start",
        "end": "the ending",
        "set": "a change",
        "join": "add someone",
        "remove": "take someone out",
        "clever": "the clever escape",
        "drag": "drag a friend",
        "drop": "drop gear",
        "finish": "play it out",
        "halt": "halt the pursuer",
        "release": "put a friend down",
        "stay": "stay put",
        "uncharted": "the uncharted way",
    },
    "move to undo",
)
"""By action, where its name is not the word on its button. These names are:"""
tr_later(("fight", "flee", "hide", "lure", "pass", "push", "rescue", "rest", "run", "sleep"), "move to undo")
tr_later(("sprint", "stop", "struggle", "travel"), "move to undo")


def desk(state: TableState, story: Sequence[EventData], seq: int, undoes: Json | None, settings: Json) -> Desk:
    """`undoes` is the command that an undo would take back. All but the most used buttons are marked `rare`."""
    secrets = [event["text"] for event in story if event.get("secret") and "text" in event]
    notes, lead, buttons, tools = [], [], [], []
    if record := state.record:
        presenter = presenter_of(record)
        notes += presenter.records()
        tools += ([] if record.ended else _panels("amend", "set", "join")) + (_panels("recap") if record.over else [])
        if not record.over:
            secrets = presenter.secrets() + secrets
            lead += stamped(presenter.next_step(), expect_seq=seq)
            buttons += stamped(presenter.referee_buttons(), chase=record.id, round=record.chase.round)
            buttons.append(button(tr("End the chase"), "end", chase=record.id))
        elif presenter.sequel({}):
            lead.append(call(tr("Run again"), "again", note=tr("from the fight")))
    if state.winded and not state.running:
        notes += filter(None, [_still_winded(state.winded), _still_raised(state.winded)])
        buttons += stamped(
            [button(tr_as("button", "Rest"), "rest", note=tr("10 minutes")), button(tr_as("button", "Sleep"), "sleep")],
            expect_seq=seq,
        )
    undo = [button(tr("Undo"), "undo", note=summary(undoes, state), expect_seq=seq)] if undoes else []
    buttons = [*lead, *buttons, *undo]
    hidden = settings["overlay_hidden"]
    tools += [
        *_panels("table", "hazards"),
        call(tr("Show the overlay" if hidden else "Hide the overlay"), "settings", overlay_hidden=not hidden),
    ]
    usual = [*lead, *undo, *_panels("amend" if state.running else "recap")]
    in_view = sorted(buttons + tools, key=lambda each: usual.index(each) if each in usual else len(usual))[:_IN_VIEW]
    buttons, tools = (
        [each if each in in_view else each | {"rare": True} for each in some] for some in (buttons, tools)
    )
    shown: Desk = {"secrets": secrets, "notes": notes, "buttons": buttons, "tools": tools}
    if state.running and (version := presenter_of(state.running).map_version()) is not None:
        shown["map"] = f"{state.running.id}:{version:x}"
    if state.record and (fighters := {one.id: one for one in presenter_of(state.record).fighters() if one.ref}):
        shown["fight"] = {"names": packs(fighters.values()), "who": [portrait(one) for one in fighters.values()]}
    return shown


def _panels(*names: str) -> list[Button]:
    return [call(tr(_PANELS[name]), "panel", name=name) for name in names]


def missing_ruleset(name: str) -> str:
    advice = tr("Install it again to play on, or start another chase.")
    return tr("The latest chase uses the ruleset {name}, which is not installed.", name=quoted(name)) + f" {advice}"


def _still_winded(winded: Winded) -> str:
    """Empty if nobody is short of stamina."""
    short = [one for one in winded.values() if one.short_of_stamina]
    names = [
        tr("{name} (stamina {stamina} of {most})", name=one.name, stamina=one.stamina, most=one.constitution)
        for one in short
    ]
    return tr("Still winded: {names}.", names=listed(names)) if names else ""


def _still_raised(winded: Winded) -> str:
    names = [f"{one.name} ({tr(name)} +{rise.amount})" for one in winded.values() for name, rise in one.lasting.items()]
    return tr("Until they rest: {names}.", names=listed(names)) if names else ""


def rises_ended(rested: Winded) -> list[EventData]:
    """Tell what a rest has done to these runners' lasting numbers."""
    return [
        told("rest", one, tr("{name} rests, and is rid of the {burden} from running.", name=one.name, burden=tr(name)))
        for one in rested.values()
        for name in one.lasting
    ]


def summary(command: Json, state: TableState) -> str:
    """A command in two or three words."""
    runner = state.record and state.record.chase.find(command.get("who"))
    action: str = command["action"]
    own = RULESETS[state.record.rules.name].action(action).summary if state.record else ""
    deed = tr(own) or tr_as("move to undo", _DEEDS.get(action, action.replace("_", " ")))
    return tr("{name}: {move}", name=runner.name, move=deed) if runner else deed
