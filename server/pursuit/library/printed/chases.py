"""A whole chase: which of a text's sections are its obstacles, and the preset that they make."""

import re
from dataclasses import dataclass, field
from statistics import median_low

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import MAX_CHARACTERS
from pursuit.kit.places.decks import MAX_PLACES
from pursuit.language import tr
from pursuit.library.pasted import Line
from pursuit.library.printed.obstacles import Obstacle, as_json
from pursuit.library.printed.outline import PLAIN, Section, paragraphs_of, sections_of
from pursuit.library.printed.prose import NUMBER
from pursuit.library.printed.ways import has_check
from pursuit.protocol import Json
from pursuit.protocol.editor import PrintedChase

_USUAL_DC = 15
_FRAME = re.compile(
    r"(?:the )?(?:aftermath|conclusion|ending|epilogue|introduction|outcome|reward|treasure|wrap.{1,5}up)s?\W*$"
    r"|(?:after|concluding|ending|if) |.* the chase$",
    re.IGNORECASE,
)
"""The title of a section that comes before or after the obstacles."""
_SMALL_WORDS = (
    *("a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"),
    *("am", "der", "des", "im", "und", "aux", "de", "du", "et", "la", "le", "les", "del", "el", "las", "los"),
)


@dataclass
class Chase:
    name: str = ""
    obstacles: list[Obstacle] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    foes: list[str] = field(default_factory=list)
    options: Json = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def chase_in(lines: list[Line]) -> Chase:
    if not any(has_check(line.text) for line in lines if not line.secret):
        # The whole chase is in a secret section, so its headings are all the names that there are.
        lines = [replace(line, secret=False) if line.heading else line for line in lines]
    settings = [line.text for line in lines if line.front_matter]
    paragraphs, strays, notes = paragraphs_of([line for line in lines if not line.front_matter])
    sections = sections_of(paragraphs)
    read = [(section, obstacle_of(section.name, section.points, section.paragraphs)) for section in sections]
    read = _with_subtitles_joined(read)
    listing = {section.depth for section, obstacle in read if obstacle.ways}
    chase, depth = Chase(left_out=settings, notes=notes), 0
    for section, obstacle in read:
        sure = section.marked or obstacle.points
        like_one = section.title and (not listing or section.depth in listing) and not _FRAME.match(section.name)
        if obstacle.ways or sure or (obstacle.mentioned and like_one):
            if section.depth == PLAIN and not sure and chase.obstacles and depth < PLAIN:
                chase.notes.append(
                    tr("{name}: Its title is unlike the last, so it may be part of that obstacle.", name=obstacle.name)
                )
            chase.obstacles.append(obstacle)
            depth = section.depth
        elif chase.obstacles and section.paragraphs and (section.depth > depth or section.depth == PLAIN):
            chase.obstacles[-1].notes += section.words
        elif not chase.obstacles and not chase.name and section.name:
            chase.name = obstacle.name
            chase.left_out += [line.text for line in section.paragraphs]
        else:
            chase.left_out += section.words
    chase.left_out += strays
    titles = [found[1] for each in settings if (found := re.fullmatch(r"title: [\"']?(.+?)[\"']?", each))]
    chase.name = chase.name or "".join(titles[:1])
    return chase


def obstacle_of(name: str, points: int | None, paragraphs: list[Line]) -> Obstacle:
    if name.isupper():
        name = re.sub(r"\w[\w’']*", _in_title_case, name)
    obstacle = Obstacle(name[:MAX_CHARACTERS], points)
    for paragraph in paragraphs:
        obstacle.read(paragraph)
    return obstacle


def _in_title_case(word: re.Match[str]) -> str:
    if word[0].lower() in _SMALL_WORDS and word.start() and word.end() < len(word.string):
        return word[0].lower()
    return word[0] if re.fullmatch("[IVX]+", word[0]) else word[0].capitalize()


def _with_subtitles_joined(read: list[tuple[Section, Obstacle]]) -> list[tuple[Section, Obstacle]]:
    """Give an obstacle's title the ways that come under a lesser one, such as a line of traits."""
    listing = [section.depth for section, obstacle in read if obstacle.ways]
    joined = read[:1]
    for section, obstacle in read[1:]:
        above, earlier = joined[-1]
        lesser = above.title and section.depth > above.depth and not section.marked
        is_obstacle = above.marked or earlier.points or (above.depth in listing and section.depth == PLAIN)
        if lesser and is_obstacle and obstacle.ways and not earlier.ways:
            if NUMBER.fullmatch(above.name):
                earlier.name = obstacle.name
            else:
                earlier.notes.append(section.name)
            for line in section.paragraphs:
                earlier.read(line)
            earlier.points = earlier.points or section.points
        else:
            joined.append((section, obstacle))
    return joined


def as_preset(chase: Chase, name: str) -> PrintedChase:
    """`name` is for a chase that has no title."""
    if len(chase.obstacles) > MAX_PLACES:
        raise Refusal(
            Code.OVER_LIMIT, tr("This chase is past the limit of {most} obstacles. Paste part of it.", most=MAX_PLACES)
        )
    dcs = [way.dc for each in chase.obstacles for way in each.ways or each.mentioned if way.dc is not None]
    places, notes, left_out = [], list(chase.notes), list(chase.left_out)
    for number, obstacle in enumerate(chase.obstacles, 1):
        told = [] if obstacle.name else [tr("No name is printed for it.")]
        obstacle.name = obstacle.name or tr("Obstacle {number}", number=number)
        place, more = as_json(obstacle, number, median_low(dcs or [_USUAL_DC]), left_out)
        places.append(place)
        notes += [tr("{name}: {note}", name=obstacle.name, note=each) for each in (*told, *more)]
    names = chase.foes or [tr("Something")] * ("rounds" not in chase.options)
    foes = [{"id": f"foe-{at}", "name": foe} for at, foe in enumerate(names, 1)]
    # With no difficulty, the start form would tune the printed DCs to the party.
    options = {"kind": "flee", "difficulty": 0} | chase.options | {"places": places}
    title = (chase.name or name or places[0]["name"])[:MAX_CHARACTERS]
    preset = {"name": title, "ruleset": "obstacles", "options": options, "pursuers": foes}
    return {"preset": preset, "notes": notes, "left_out": left_out}
