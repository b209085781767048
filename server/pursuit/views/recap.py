"""A short account of a chase, to keep."""

import re
from collections.abc import Iterable
from datetime import datetime

from pursuit.engine.records import ChaseRecord
from pursuit.kit.shapes import EventData, Standing
from pursuit.protocol import replies
from pursuit.registry import RULESETS
from pursuit.views.audience import Audience, visible
from pursuit.views.narration import presenter_of

_ROUTINE = ("pace", "still", "closed", "stamina", "target")


def recap(record: ChaseRecord, events: Iterable[EventData], audience: Audience, started: datetime) -> replies.Recap:
    """Tell a chase from its events, as sections and as a Markdown file, with what `audience` may know."""
    presenter = presenter_of(record)
    title = presenter.headline()
    ending = [presenter.outcome() if record.over else presenter.situation()]
    ending += [f"{runner.name}: {standing(presenter.row(runner))}" for runner in record.chase.runners]
    rounds: list[replies.Section] = []
    for event in visible(filter(_worth_keeping, events), audience):
        if event["type"] == "round":
            rounds.append({"title": event["title"], "lines": []})
        elif rounds:  # Damage may have taken the first round's opening.
            rounds[-1]["lines"].append(("Secret: " if event.get("secret") else "") + event["text"])
    sections: list[replies.Section] = [
        {"title": "How it ended", "lines": [*ending, *presenter.records(), dateline(record, started)]},
        *(one for one in rounds if one["lines"]),
    ]
    markdown = [f"# {_plain(title)}"]
    for section in sections:
        markdown += [f"## {_plain(section['title'])}", "\n".join(f"- {_plain(line)}" for line in section["lines"])]
    return {
        "chase": record.id,
        "title": title,
        "sections": sections,
        "file": {"name": _file_name(record, started), "text": "\n\n".join(markdown) + "\n"},
    }


def dateline(record: ChaseRecord, started: datetime) -> str:
    """Return a sentence that gives a chase's date and rules."""
    rules = spec.title if (spec := RULESETS.get(record.rules.name)) else record.rules.name
    return f"Played on {started.day} {started:%B %Y} at {started:%H:%M} ({rules})."


def standing(row: Standing) -> str:
    """Return a card's row as one line of text."""
    meter = row.get("meter") and "{label} {value} of {max}".format(**row["meter"])
    return " · ".join(filter(None, [row["standing"], meter, row["note"]]))


def _file_name(record: ChaseRecord, started: datetime) -> str:
    """The chase's place in the table's log tells apart two that were played on one day."""
    foes = re.findall(r"\w+", presenter_of(record).pursuer.lower())
    return "-".join(["recap", f"{started:%Y-%m-%d}", *(word[:20] for word in foes[:4]), str(record.started)]) + ".md"


def _worth_keeping(event: EventData) -> bool:
    if "text" not in event or "round" not in event:
        return event["type"] == "round"
    # The only bad thing that tiring does is damage.
    hurt = event["type"] == "stamina" and event.get("tone") == "bad"
    return event["type"] not in _ROUTINE or event.get("tone") == "dire" or hurt


def _plain(text: str) -> str:
    """Escape whatever Markdown would read as markup, a link, or the start of a block."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)=])(?=\s|[-=]|$)", r"\1\\\2", text)
