"""What the referee is told of character sheets."""

from collections.abc import Sequence

from pursuit.engine.records import ChaseRecord
from pursuit.kit.sheets import Reading
from pursuit.kit.words import listed
from pursuit.language import tr, tr_later, tr_n
from pursuit.protocol import replies
from pursuit.protocol.sheet_replies import OwedChase
from pursuit.registry import RULESETS
from pursuit.sheets import fields_under
from pursuit.sheets.writing.plans import Change

_OWED = tr_later(
    {
        "damage": "{name} takes {points} damage.",
        "healed": "{name} gets back {points} hp.",
        "unwritable": "Pursuit finds no hit points on {name}'s sheet. Change them by {points} yourself.",
        "injured": "{name}'s sheet is marked: {things}.",
        "cured": "{name}'s sheet is no longer marked: {things}.",
        "dropped": "{name} leaves {things}.",
        "used": "{name} uses up {things}.",
        "absent": "{name} no longer has {things}, so there is nothing to take.",
        "unmatched": "Pursuit cannot tell what on {name}'s sheet is {things}. Take that off by hand, if it is there.",
        "returned": "{name} gets back {things}.",
        "reclaimed": "{name} gets back {things}, from {holder}.",
        "lost": "{name} cannot get back {things}, which Pursuit can no longer find. Put that right by hand.",
        "unfinished": "{name}'s sheet has a record to tidy. Nothing else on it changes.",
    }
)


def sources(reading: Reading) -> dict[str, replies.Source]:
    found: dict[str, replies.Source] = {}
    under = {ruleset: fields_under(reading, ruleset) for ruleset in RULESETS}
    for name, text in reading.sources.items():
        found[name] = {"text": text, "assumed": name in reading.assumed, "typed": name in reading.typed}
        values = {ruleset: fields.get(name) for ruleset, fields in under.items()}
        if any(value != reading.fields[name] for value in values.values()):
            found[name]["by_rules"] = values
    return found


def owed_lines(name: str, changes: Sequence[Change]) -> list[str]:
    """Return sentences that name everything that these changes would do to one sheet."""
    groups: dict[tuple[str, str | None], list[Change]] = {}
    for change in changes:
        kind = "healed" if change.kind == "damage" and change.points < 0 else change.kind
        groups.setdefault(("reclaimed" if change.holder else kind, change.holder), []).append(change)
    if len(groups) > 1:
        groups.pop(("unfinished", None), None)
    return [_owed_line(name, kind, group) for (kind, _), group in groups.items()]


def _owed_line(name: str, kind: str, group: Sequence[Change]) -> str:
    points = abs(group[0].points)
    match kind:
        case "spent":
            return tr_n("{name} spends {n} reroll.", "{name} spends {n} rerolls.", points, name=name)
        case "regained":
            return tr_n("{name} gets back {n} reroll.", "{name} gets back {n} rerolls.", points, name=name)
        case "overspent":
            return tr_n(
                "{name} spent {n} reroll more than their sheet has, which stops at none.",
                "{name} spent {n} rerolls more than their sheet has, which stops at none.",
                points,
                name=name,
            )
    things = listed([change.name for change in group])
    return tr(_OWED[kind], name=name, holder=group[0].holder, points=points, things=things)


def owed_chase(chase: str, record: ChaseRecord | None, latest: ChaseRecord | None, lines: list[str]) -> OwedChase:
    """Return one chase's part of the list. It has no `record` if it was undone."""
    title = tr("From a chase that was undone")
    if record:
        title = tr("From this chase") if latest and latest.id == chase else tr("From an earlier chase")
    return {"id": chase, "title": title, "lines": lines, "dismissible": not record or record.over}
