"""Puts a command's events into words."""

from collections.abc import Iterable

from pursuit.engine.chase import Event, RoundOpened
from pursuit.engine.grabs import Hid, Searched
from pursuit.engine.records import ChaseRecord
from pursuit.engine.rulings import Changed, Joined, Removed
from pursuit.kit.presenter import AnyPresenter
from pursuit.kit.shapes import EventData
from pursuit.kit.words import told
from pursuit.language import tr
from pursuit.registry import RULESETS
from pursuit.views import story, stunt_story
from pursuit.views.audience import Audience, visible
from pursuit.views.banners import with_banner
from pursuit.views.rulings import narrate_ruling


def presenter_of(record: ChaseRecord) -> AnyPresenter:
    presenter = RULESETS[record.rules.name].presenter(record.rules, record.chase)
    presenter.called_off = record.ended
    return presenter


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
        over = told("over", text=tr("The referee calls off the chase.") if record.ended else None, round=round_)
        lines.append({**over, "banner": last} if (last := presenter.summing_up().banner) else over)
    return _with_climax(lines)


def _with_climax(events: list[EventData]) -> list[EventData]:
    """Mark the public line with the heaviest major banner, or else a dire one: the first, on a tie.

    The banner of an event with no words counts for the line before it, which tells of several at once.
    """
    line, climax, most = None, None, 0
    for event in visible(events, Audience.PUBLIC):
        line, notice = event if "text" in event else line, event.get("banner")
        weight = notice["weight"] if notice and notice["major"] else int(event.get("tone") == "dire")
        if weight > most:
            climax, most = line, weight
    if climax:
        climax["climax"] = True
    return events


def _in_words(event: Event, presenter: AnyPresenter) -> Iterable[EventData]:
    if isinstance(event, Changed | Joined | Removed):
        return narrate_ruling(event, presenter)
    if isinstance(event, Hid | Searched):
        return story.hiding(event, presenter.pursuer)
    if shared := story.narrate(event, presenter.pursuer):
        return [shared]
    return [*stunt_story.narrate(event, presenter.rules.forward)] or presenter.narrate(event)
