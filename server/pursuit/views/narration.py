"""Puts a command's events into words."""

from collections.abc import Iterable

from pursuit.engine.chase import Event, RoundOpened
from pursuit.engine.grabs import Hid, Searched
from pursuit.engine.records import ChaseRecord
from pursuit.engine.rulings import Changed, Joined, Removed
from pursuit.kit.presenter import AnyPresenter
from pursuit.kit.shapes import EventData
from pursuit.kit.words import told
from pursuit.registry import RULESETS
from pursuit.views import story, stunt_story
from pursuit.views.banners import with_banner
from pursuit.views.rulings import narrate_ruling


def presenter_of(record: ChaseRecord) -> AnyPresenter:
    return RULESETS[record.rules.name].presenter(record.rules, record.chase)


def narrate(record: ChaseRecord, events: Iterable[Event], round_: int) -> list[EventData]:
    """The events as they are sent. `record` is as the events left it, and `round_` is the round in which they began."""
    presenter, lines = presenter_of(record), []
    for event in events:
        if isinstance(event, RoundOpened):
            round_ = event.round
            lines.append(told("round", round=round_, title=presenter.title()))
        else:
            lines += [with_banner(line) | {"round": round_} for line in _in_words(event, presenter)]
    if record.over:
        over = told("over", text="The referee calls off the chase." if record.ended else None, round=round_)
        lines.append({**over, "banner": last} if (last := presenter.summing_up().banner) else over)
    return _with_climax(lines)


def _with_climax(lines: list[EventData]) -> list[EventData]:
    """Mark the public line that matters most, if any has a major banner or a dire tone: the last, on a tie."""

    def weight(line: EventData) -> int:
        notice = line.get("banner")
        return notice["weight"] if notice and notice["major"] else int(line.get("tone") == "dire")

    told_aloud = [line for line in reversed(lines) if "text" in line and not line.get("secret")]
    if (climax := max(told_aloud, key=weight, default=None)) and weight(climax):
        climax["climax"] = True
    return lines


def _in_words(event: Event, presenter: AnyPresenter) -> Iterable[EventData]:
    if isinstance(event, Changed | Joined | Removed):
        return narrate_ruling(event, presenter)
    if isinstance(event, Hid | Searched):
        return story.hiding(event, presenter.pursuer)
    if shared := story.narrate(event, presenter.pursuer):
        return [shared]
    return [*stunt_story.narrate(event, presenter.rules.forward)] or presenter.narrate(event)
