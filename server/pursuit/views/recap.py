"""A short account of a chase, to keep."""

import re
from collections.abc import Sequence

from pursuit.protocol import Json
from pursuit.rules.scene import Scene
from pursuit.views.cards import outcome
from pursuit.views.tellers import teller_of
from pursuit.views.words import listed

_ROUTINE = ("pace", "still", "closed", "stamina", "target")


def recap(scene: Scene, events: Sequence[Json], *, secrets: bool) -> Json:
    teller = teller_of(scene)
    title = title_of(scene)
    ending = [outcome(scene.chase.runners) if scene.over else teller.situation()]
    ending += [f"{runner.name}: {standing(teller.row(runner))}" for runner in scene.chase.runners]
    rounds: list[Json] = []
    for event in events:
        if event["type"] == "round":
            rounds.append({"title": event["title"], "lines": []})
        elif _worth_keeping(event) and (secrets or not event.get("secret")):
            rounds[-1]["lines"].append(("Secret: " if event.get("secret") else "") + event["text"])
    sections = [{"title": "How it ended", "lines": ending + teller.records()}, *(one for one in rounds if one["lines"])]
    markdown = [f"# {_plain(title)}"]
    for section in sections:
        markdown += [f"## {_plain(section['title'])}", "\n".join(f"- {_plain(line)}" for line in section["lines"])]
    return {
        "chase": scene.id,
        "title": title,
        "sections": sections,
        "file": {"name": "recap.md", "text": "\n\n".join(markdown) + "\n"},
    }


def title_of(scene: Scene) -> str:
    runners = listed([runner.name for runner in scene.chase.runners]) or "Nobody"
    return f"{runners}, chased by {teller_of(scene).pursuer}"


def standing(row: Json) -> str:
    """A card's row as one line of text."""
    meter = row.get("meter") and "{label} {value} of {max}".format(**row["meter"])
    return " · ".join(filter(None, [row["standing"], meter, row["note"]]))


def _worth_keeping(event: Json) -> bool:
    return "text" in event and "round" in event and (event["type"] not in _ROUTINE or event.get("tone") == "dire")


def _plain(text: str) -> str:
    """Escape whatever Markdown would read as markup, a link, or the start of a block."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)=])(?=\s|[-=]|$)", r"\1\\\2", text)
