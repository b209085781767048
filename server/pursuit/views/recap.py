"""An account of a chase, to keep."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from pursuit.engine.records import ChaseRecord
from pursuit.kit.shapes import EventData, Standing
from pursuit.kit.words import sentence
from pursuit.language import tr, tr_as
from pursuit.language.formats import dated
from pursuit.protocol import replies
from pursuit.registry import RULESETS
from pursuit.views.audience import Audience, visible
from pursuit.views.narration import presenter_of

_IN_A_TURN = ("boost", "drop", "stamina", "short", "reroll", "pace")


def recap(
    record: ChaseRecord, name: str, events: Iterable[EventData], audience: Audience, started: datetime
) -> replies.Recap:
    """Tell a chase from its events, as sections and as a Markdown file, with what `audience` may know.

    `name` is that of its preset, if it had one.
    """
    presenter = presenter_of(record)
    title, opening = name or presenter.headline(), [sentence(presenter.headline())] * bool(name)
    ending = [presenter.outcome(), *presenter.summing_up().lines] if record.over else [presenter.situation()]
    rows = [
        tr("{name}: {standing}", name=one.name, standing=standing(presenter.row(one))) for one in record.chase.runners
    ]
    sections: list[replies.Section] = [
        {"title": tr("The chase"), "lines": [*opening, dateline(record, started)]},
        *_rounds(visible(events, audience)),
        {"title": tr("How it ended"), "lines": ending},
        {"title": tr("For the character sheets"), "lines": [*rows, *presenter.records()]},
    ]
    markdown = [f"# {_plain(title)}"]
    for section in sections:
        markdown += [f"## {_plain(section['title'])}", "\n".join(f"- {_plain(line)}" for line in section["lines"])]
    return {
        "chase": record.id,
        "title": title,
        "sections": sections,
        "file": {"name": _file_name(record, name or presenter.pursuer, started), "text": "\n\n".join(markdown) + "\n"},
    }


def dateline(record: ChaseRecord, started: datetime) -> str:
    """Return a sentence that gives a chase's date and rules."""
    rules = tr(spec.title) if (spec := RULESETS.get(record.rules.name)) else record.rules.name
    date, time = dated(started, tr_as("date", "d MMMM y")), dated(started, tr_as("date", "HH:mm"))
    return tr("Played on {date} at {time} ({rules}).", date=date, time=time, rules=rules)


def standing(row: Standing) -> str:
    """Return a card's row as one line of text."""
    meter = row.get("meter") and tr("{label} {value} of {max}", **row["meter"])
    return " · ".join(filter(None, [row["standing"], meter, row["note"]]))


def _file_name(record: ChaseRecord, name: str, started: datetime) -> str:
    """The chase's place in the table's log tells apart two that were played on one day."""
    words = re.findall(r"\w+", name.lower())
    return (
        "-".join(
            [
                tr_as("file name", "recap"),
                f"{started:%Y-%m-%d}",
                *(word[:20] for word in words[:4]),
                str(record.started),
            ]
        )
        + ".md"
    )


def _rounds(events: Iterable[EventData]) -> list[replies.Section]:
    rounds: list[tuple[str, list[EventData]]] = []
    for event in events:
        if event["type"] == "round":
            rounds.append((event["title"], []))
        # Damage may have taken the first round's opening, and a rest belongs to no round.
        elif rounds and "text" in event and "round" in event:
            rounds[-1][1].append(event)
    return [{"title": title, "lines": _paragraphs(told)} for title, told in rounds if told]


def _paragraphs(events: Sequence[EventData]) -> list[str]:
    """A round's lines. Those who took one way share a paragraph, which has all that their turns held."""
    ways = {event["who"]: event["name"] for event in events if "tale" in event and "name" in event}
    paragraphs: dict[str | int, list[str]] = {}
    for number, event in enumerate(events):
        words = event.get("tale", event["text"])
        if event.get("secret"):
            paragraphs[number] = [tr("Secret: {words}", words=words)]
        elif (way := ways.get(event.get("who", ""))) and (event["type"] in _IN_A_TURN or event.get("name") == way):
            paragraphs.setdefault(way, [tr("“{words}”", words=sentence(way))]).append(words)
        else:
            paragraphs[number] = [words]
    return [" ".join(sentences) for sentences in paragraphs.values()]


def _plain(text: str) -> str:
    """Escape whatever Markdown would read as markup, a link, or the start of a block."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)=])(?=\s|[-=]|$)", r"\1\\\2", text)
