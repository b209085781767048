"""Words for the referee's rulings."""

from collections.abc import Iterator, Mapping
from dataclasses import fields

from pursuit.engine.chase import Participant, Runner
from pursuit.engine.records import ChaseRecord
from pursuit.engine.rulings import Changed, Joined, Removed
from pursuit.kit.presenter import AnyPresenter
from pursuit.kit.shapes import EventData, Json
from pursuit.kit.spec import RulesetSpec
from pursuit.kit.words import listed, status_name, told
from pursuit.language import tr, tr_n
from pursuit.language.formats import uncapitalised
from pursuit.language.skills import skill_name
from pursuit.protocol.participants import changes_schema
from pursuit.registry import RULESETS

_SHEET_FIELDS = {field.name for field in fields(Participant)} - {"name", "image", "ref", "silhouette"}


def narrate_ruling(event: Changed | Joined | Removed, presenter: AnyPresenter) -> Iterator[EventData]:
    """The referee's reason, where they gave one, is told in place of the bare fact."""
    match event:
        case Joined(one):
            name = one.name if event.count == 1 else f"{one.name} ×{event.count}"
            yield told(
                "join", one, event.reason or tr("{name} joins the chase.", name=name), secret=presenter.hides(one)
            )
        case Removed(one):
            yield told(
                "remove",
                one,
                event.reason or tr("{name} leaves the chase.", name=one.name),
                secret=presenter.hides(one),
            )
        case Changed():
            yield from _changed(event, presenter)


def narrate_undo(command: Json, record: ChaseRecord | None, step: int) -> EventData:
    """It says whose move was taken back. What the referee did to the other side may be a secret, and is not named."""
    if not record or not (runner := record.chase.find(command.get("who"))):
        rest = command.get("action") == "advance"
        text = tr("The referee takes back the moves made for the rest.") if rest else tr("The referee takes that back.")
        return told("undo", text=text, step=step)
    own = command["action"] in record.rules.runner_actions + record.rules.aside_actions
    text = (
        tr("The referee takes back {name}'s move.", name=runner.name)
        if own
        else tr("The referee takes back a ruling on {name}.", name=runner.name)
    )
    return told("undo", runner, text, step=step)


def _changed(event: Changed, presenter: AnyPresenter) -> Iterator[EventData]:
    spec = RULESETS[presenter.rules.name]
    one, before, after = event.after, vars(event.before), vars(event.after)
    changed = [name for name in after if before[name] != after[name]]
    read = (
        "status",
        *spec.editable().fields,
        # Under any rules, a runner with no hit points is down.
        *(dict.fromkeys([*spec.player_fields, "hp"]) if isinstance(one, Runner) else spec.pursuer_fields),
    )
    labels, nouns = presenter.rules.choices(presenter.chase, one), _nouns(spec)
    labels = {"waits_at": labels.get("place", {})} | labels
    values = {name: _new_value(one, name, nouns[name], labels.get(name, {})) for name in read if name in changed}
    shown, hidden = {name: words for name, words in values.items() if words}, presenter.hides(one)
    felled = not (isinstance(one, Runner) or hidden or one.hp) and {"hp", "status"} <= set(changed)
    if event.reason or isinstance(one, Runner):
        yield told("set", one, event.reason or _change_for(one, shown), secret=hidden)
    else:
        # Of the other side, players are told only what their card shows.
        seen = set() if hidden else presenter.foe_facts(one).keys() - ({"status"} if felled else set())
        if public := {name: words for name, words in shown.items() if name in seen}:
            yield told("set", one, _change_for(one, public))
        if (private := {name: words for name, words in shown.items() if name not in seen}) or not public:
            yield told("set", one, _change_for(one, private), secret=True)
    if felled:
        yield told("gone", one, tr("{name} goes down!", name=one.name), tone="good")
    unread = [nouns[name] for name in changed if name not in read and name in _SHEET_FIELDS]
    if unread and not shown:
        yield told(
            "note",
            one,
            tr("These rules do not use {numbers}, so {name} runs as before.", numbers=listed(unread), name=one.name),
            secret=True,
        )
    if event.overruled:
        text = tr(
            "These rules cannot change {name}'s {numbers} just now.",
            name=one.name,
            numbers=listed([nouns[name] for name in event.overruled]),
        )
        yield told("note", one, text, secret=True)


def _nouns(spec: RulesetSpec) -> dict[str, str]:
    """What a sentence calls each field that a ruling can change: its box's label, unless that is cut short."""
    boxes = changes_schema(spec)().fields
    labels = {name: tr(field.metadata.get("title", name.replace("_", " "))) for name, field in boxes.items()}
    return {name: uncapitalised(label) for name, label in labels.items()} | {
        "constitution": skill_name("constitution"),
        "max_hp": tr("max hp"),
    }


def _change_for(one: Participant, values: Mapping[str, str]) -> str | None:
    return tr("A change for {name}: {changes}.", name=one.name, changes=", ".join(values.values())) if values else None


def _new_value(one: Participant, name: str, noun: str, labels: Mapping[str, str]) -> str:
    value = getattr(one, name)
    if name == "status":
        # A player's escape is announced by an event of its own.
        return (
            ""
            if value == "escaped" and isinstance(one, Runner)
            else uncapitalised(labels.get(value) or status_name(value))
        )
    if name == "items":
        return tr_n("{n} item", "{n} items", len(value))
    return f"{noun} {labels.get(value, value)}" if type(value) in (int, str) else ""
