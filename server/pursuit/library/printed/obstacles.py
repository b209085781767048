"""One obstacle, from its paragraphs. Each sentence becomes ways, words to read out, or the referee's notes."""

import re
from dataclasses import dataclass, field
from string import capwords

from pursuit.kit.hazards import MAX_CHECK_SKILLS
from pursuit.kit.places.fields import MAX_TEXT
from pursuit.kit.shapes import Json
from pursuit.language import tr, tr_later, tr_n
from pursuit.language.skills import skill_name
from pursuit.library.pasted import Line, split_asides
from pursuit.library.printed import prose, skills
from pursuit.library.printed.ways import Offer, Way, has_check, offer_in

MAX_WAYS = 6
MAX_NOTES = 2000

_LABEL = re.compile(
    rf"^(?:{prose.OVERCOME}\W*$|{prose.READ_OUT}(?:\W*$| ?[:–—] ?| - | (?={skills.CAPITAL}))|(?:\d{{1,2}}|[a-z])[.)] )"
)
_ANY_LABEL = re.compile(r"(?:[\w’']+ ){0,2}[\w’']+ ?:|\w+ [-–—] ")
_DC = re.compile(rf"\b{prose.DC}\W{{0,2}}\d")


_DOUBTS = tr_later(
    {
        "no dc": "“{name}” has no DC in print, so it has been given {dc}, like those near it.",
        "no skill": "“{name}” names no skill, so it is a bare d20.",
        "attack": "“{name}” is an attack on AC {dc}. Its player adds their attack bonus with Boost.",
        "many skills": "“{name}” keeps only its first {most} skills.",
        "strange": "“{name}” names a skill that sheets may not have: {skills}.",
    }
)


@dataclass
class Obstacle:
    name: str
    points: int | None = None
    text: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    ways: list[Way] = field(default_factory=list)
    mentioned: list[Way] = field(default_factory=list)
    """The checks in its prose and its secrets, which are its ways if it lists none. They have no names."""
    background: list[str] = field(default_factory=list)
    """Notes on the whole chase, which say nothing of this obstacle's ways."""
    hushed: bool = False
    """The last paragraph was labelled as the referee's, and a page may have broken it at a full stop."""

    def read(self, line: Line) -> None:
        public, aside = ("", line.text) if line.secret else split_asides(line.text)
        if self.points is None:
            self.notes += prose.varying_points(public)
            self.points, public = prose.split_points(public)
        self.hushed &= not (line.gap or line.bullet or re.match(prose.READ_OUT, public))
        self._read_public(_LABEL.sub("", public, 1), line)
        if aside:
            self._read_secret(aside)
            self.hushed = not line.secret and not aside.startswith(("(", "["))

    def _read_secret(self, aside: str) -> None:
        """Its numbers may be used, but none of its words."""
        self.notes.append(aside)
        points, aside = prose.split_points(aside)
        self.points = self.points or points
        offers = [] if _is_outcome(aside) else map(offer_in, prose.sentences(aside))
        self.mentioned += [Way(way.dc, way.skills) for offer in offers for way in offer.ways if way.dc is not None]

    def _read_public(self, paragraph: str, line: Line) -> None:
        """Whatever follows a rule is more of that rule. Whatever follows a way in a list is about that way."""
        notes: list[str] = []
        subject: list[Way] = []
        remark = bool(self.ways) and (line.bullet or paragraph[:1].islower())
        bold = line.lead and re.match(rf"{re.escape(line.lead)}\W* {skills.CAPITAL}", paragraph)
        outcome, ruled = False, self.hushed or remark or bool(bold or _ANY_LABEL.match(paragraph))
        for at, sentence in enumerate(filter(None, prose.sentences(paragraph))):
            outcome |= _is_outcome(sentence)
            offer = Offer() if outcome else offer_in(sentence)
            if offer.ways and offer.plain:
                self.ways += offer.ways
                notes += filter(None, [*(way.remark for way in offer.ways), offer.rest])
                subject = offer.ways if line.bullet or (not at and len(offer.ways) == 1) else []
                ruled = self.hushed = False
            elif ruled := ruled or outcome or bool(offer.ways or (subject and line.bullet)) or prose.is_rules(sentence):
                self.mentioned += [Way(way.dc, way.skills, remark=way.remark) for way in offer.ways]
                notes.append(sentence)
                for way in subject:
                    way.remark += f" {sentence}"
            else:
                self.text.append(sentence)
        self.hushed |= outcome
        self.notes += [" ".join(notes)] * bool(notes)


def _is_outcome(words: str) -> bool:
    return bool(re.match(prose.OUTCOME, words) or prose.ASIDE.match(words))


def as_json(obstacle: Obstacle, number: int, usual_dc: int, left_out: list[str]) -> tuple[Json, list[str]]:
    """Return an obstacle as a preset holds it, and what the referee should know of it. Adds to `left_out`."""
    ways, told = obstacle.ways or obstacle.mentioned, []
    if not ways:
        ways = [Way(usual_dc, ["athletics", "perception"], tr("Find a way past"))]
        told.append(tr("No check is printed, so it has been given one way, at DC {dc}. Write your own.", dc=usual_dc))
    elif not obstacle.ways:
        told.append(tr("It has no open list of checks, so its ways are those that its notes mention."))
    if ways is not obstacle.mentioned and any(has_check(note) or _DC.search(note) for note in obstacle.notes):
        told.append(tr("Its notes hold a check that is not one of its ways, such as a harder version."))
    if obstacle.points and any(map(prose.varying_points, obstacle.notes)):
        told.append(
            tr("Its points vary. It has been given {points}, and the rest is in its notes.", points=obstacle.points)
        )
    spare = [
        tr("DC {dc} {skills}: {name}", dc=way.dc or "?", skills=_skills(way), name=way.name) for way in ways[MAX_WAYS:]
    ]
    if spare:
        told.append(_too_many_ways(len(ways)))
    text, unread = _fitting(obstacle.text, MAX_TEXT, " ")
    notes, unkept = _fitting([*spare, *unread, *obstacle.notes, *obstacle.background], MAX_NOTES, "\n")
    left_out += unkept
    printed = [note for note in notes.splitlines() if note not in spare and note not in obstacle.background]
    kept, dc = [], next((way.dc for way in ways if way.dc is not None), usual_dc)
    for at, way in enumerate(ways[:MAX_WAYS], 1):
        dc = dc if way.dc is None else way.dc
        name = way.name or _skills(way)[:90] or obstacle.name
        damage = _damage(way, ways[:MAX_WAYS], printed)
        kept.append({"id": f"way-{at}", "name": name, "skills": way.skills[:MAX_CHECK_SKILLS], "dc": dc})
        kept[-1] |= {"failure": {"damage": damage}} if damage else {}
        told += _doubts(way, name, dc)
    if unread:
        told.append(tr("At most {most:,} characters are read out, so the rest are in its notes.", most=MAX_TEXT))
    place = {"id": f"obstacle-{number}", "name": obstacle.name, "text": text, "points": obstacle.points, "notes": notes}
    return {name: value for name, value in place.items() if value} | {"ways": kept}, told


def _too_many_ways(ways: int) -> str:
    return tr_n(
        "It has {n} way. Those after the first {most} are in its notes, to offer as stunts.",
        "It has {n} ways. Those after the first {most} are in its notes, to offer as stunts.",
        ways,
        most=MAX_WAYS,
    )


def _skills(way: Way) -> str:
    return " / ".join(capwords(skill_name(skill)) for skill in way.skills)


def _damage(way: Way, ways: list[Way], notes: list[str]) -> str | int | None:
    """A remark on this way decides, or else one on the obstacle that names no other way's skill or check."""
    for note in [own := way.remark[:MAX_NOTES], *notes]:
        is_others = any(each.remark and each.remark.strip() in note for each in ways) and note is not own
        named = [each for each in ways if any(capwords(skill) in note for skill in each.skills)]
        meant = not (is_others or has_check(note)) and (not named or way in named)
        if meant and (damage := prose.failure_damage(note)):
            return damage
    return None


def _doubts(way: Way, name: str, dc: int) -> list[str]:
    strange = [capwords(skill) for skill in way.skills if not skills.is_known(skill) and skill != skills.ATTACK]
    doubts = {
        "no dc": way.dc is None,
        "no skill": not way.skills,
        "attack": skills.ATTACK in way.skills,
        "many skills": len(way.skills) > MAX_CHECK_SKILLS,
        "strange": strange,
    }
    values = {"name": name, "dc": dc, "most": MAX_CHECK_SKILLS, "skills": ", ".join(strange)}
    return [tr(_DOUBTS[doubt], **values) for doubt, holds in doubts.items() if holds]


def _fitting(parts: list[str], most: int, between: str) -> tuple[str, list[str]]:
    """Return as many whole parts as fit, joined, and the others."""
    size = 0
    for at, part in enumerate(parts):
        size += len(part) + 1
        if size > most + 1:
            return between.join(parts[:at]), parts[at:]
    return between.join(parts), []
