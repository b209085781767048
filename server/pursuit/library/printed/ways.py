"""The ways past an obstacle that one sentence offers."""

import re
from dataclasses import dataclass, field

from pursuit.kit.hazards import MAX_CHECK_SKILLS
from pursuit.language.formats import capitalised
from pursuit.language.skills import skill_names
from pursuit.library.printed.prose import AC, DC, LEVEL, OVERCOME, depth_of, is_rules
from pursuit.library.printed.skills import ATTACK, CAPITAL, OR, SKILL, WORD, names_in

_SMALL_WORD = rf"(?:{OR}|and|an?|the|to|of|with|at|on|in|by|from|und|um|zu|et|pour|de|la|le|y|para|el)"

_MAX_NAME = 90
_NUMBER = rf"\b{DC}[ :]{{0,2}}(?=\d\d?(?!\d))"
_AND_THEN = rf"(?:,? {OR} (?:an?y? )?| ?/ ?)"
_ONE = rf"(?:{SKILL}|(?!{DC}\b|{AC}\b){WORD}(?! DC))"
_MORE = rf"(?:{_AND_THEN}{_ONE}|, (?:{SKILL}|{_ONE}(?=,| {OR} )))(?!\w| ?\(?{DC} ?\d+\)?(?!\d| {SKILL}))"
_KNOWN = rf"{SKILL}(?:(?:{_AND_THEN}|, ){SKILL}){{0,12}}"
_KIND = r"(?i: (?:skill )?checks?| saves?| saving throws?|-?wurf)"
_HITS = r"(?i:(?:an? )?(?:(?:melee|ranged|spell) )?(?:attack(?: roll)?|strike)s?)"
_CHECK = re.compile(
    rf"\b(?P<before>{_KNOWN}){_KIND}?(?: ?\(?| ?[,:–—-] ?(?!{_NUMBER}\d+ {SKILL})){_NUMBER}(?P<late>\d+)(?:(?<=\d)\))?"
    rf"|\b(?:{AC}|{DC}(?= \d+ {_HITS}\b)) (?P<ac>\d\d?)(?: {_HITS}|(?= to ))"
    rf"|{_NUMBER}(?P<dc>\d+)(?:[:,]? (?:basic |(?:en|de) |d['’])?(?P<after>{_ONE}(?:{_MORE}){{0,12}}){_KIND}?"
    rf"|(?: flat check)?(?= to | ?[(:–—-]|$))"
    rf"|\b{_HITS} (?:(?:against|vs\.?|versus) (?:an? |its )?|\()?{AC} (?:of )?(?P<hit>\d\d?)\b\)?"
    rf"|(?:^|(?<=[,;:] )|(?<= or )|(?<=^Overcome ))(?={CAPITAL})(?P<bare>{_KNOWN}){_KIND}?"
    rf"(?= to | ?[(:–—] ?[^\d\s]| - |, same {DC}| {WORD} [a-z]|$)"
)
_LABEL = re.compile(rf"^\W*{OVERCOME}\b[ :.—–-]*(?![a-z]{{3}})")
_JOINER = rf"(?:[\s,;.:|/()—–-]|\b(?:{OR}|and|an?|either|und|et|y)\b)"
_ONLY_JOINERS = re.compile(rf"{_JOINER}*+", re.IGNORECASE)
_OPENING = re.compile(r"(?:[\s,;.:|)—–-]|(?:or|to|um|pour|para)\b)*+", re.IGNORECASE)
_CLOSING = re.compile(rf"(?:[\s,;.:|(—–-]|\b(?:{OR}|and|an?|with|using)\b){{1,12}}$")
_BRACKETED = re.compile(rf"^[ .]*\((?:(?:{DC} \d+ )?{_KNOWN}{_KIND}?|([^()]*))\)")
"""A purpose in brackets, or a link's label that only says the check again."""
_BREAK = re.compile(r"[;(]|, | [—–-] | (?=(?:if|unless|but|or|and) )")


@dataclass
class Way:
    dc: int | None
    """None if none is printed."""
    skills: list[str]
    name: str = ""
    remark: str = ""
    """What was printed about it, and is not for its button."""


@dataclass
class Offer:
    ways: list[Way] = field(default_factory=list)
    plain: bool = True
    """It is a list of checks. Otherwise it is prose that mentions one, which need not be a way at all."""
    rest: str = ""
    """Its words that are in no way, such as a harder version."""


def has_check(words: str) -> bool:
    return any(not found["bare"] for found in _CHECK.finditer(words))


def before_check(words: str) -> str | None:
    """Return the words before the first check, or None if there is none."""
    found = _CHECK.search(words)
    return words[: found.start()] if found else None


def offer_in(sentence: str) -> Offer:
    for skill, name in skill_names().items():
        # The patterns take any one word for a skill, but know longer names only in English.
        if " " in name:
            sentence = re.sub(rf"({_NUMBER}\d+ )(?i:{re.escape(name)})\b", rf"\g<1>{skill.capitalize()}", sentence)
    checks = list(_CHECK.finditer(sentence))
    if not checks:
        return Offer()
    lead = _LABEL.sub("", sentence[: checks[0].start()])
    checks, end = _in_the_list(checks, sentence)
    ways = list(map(_way, checks))
    starts = [*(found.start() for found in checks[1:]), end]
    gaps = [sentence[found.end() : start] for found, start in zip(checks, starts, strict=True)]
    led, rest = not _is_empty(lead), sentence[end:].lstrip("; ")
    plain = not led or not (is_rules(lead) or re.search(rf"(?:\b{_SMALL_WORD}|,) $", lead) or lead.count(" ") > 12)
    if re.match(rf" {OR} [a-z]", gaps[0]) and is_rules(gaps[0]):
        plain = False  # As in "DC 15 Reflex save or take 2d6 damage".
    if led and plain and _is_empty(gaps[-1]):
        ways = _named(ways[::-1], [lead, *gaps[:-1]][::-1], backward=True)[::-1]
    else:
        ways, rest = _named(ways, gaps), sentence if led else rest
    return Offer(ways, plain, rest)


def _is_empty(words: str) -> bool:
    return bool(_ONLY_JOINERS.fullmatch(words))


def _way(found: re.Match[str]) -> Way:
    if armour := found["hit"] or found["ac"]:
        return Way(int(armour), [ATTACK])
    dc = found["late"] or found["dc"]
    skills = names_in(found["before"] or found["after"] or found["bare"] or "", save=" sav" in found[0].lower())
    return Way(int(dc) if dc else None, skills)


def _in_the_list(checks: list[re.Match[str]], sentence: str) -> tuple[list[re.Match[str]], int]:
    """Return the checks that are not in a way's brackets or in a harder version, and where their list ends."""
    kept, seen = checks[:1], set(_way(checks[0]).skills)
    depth, counted = 0, checks[0].start()
    for found in checks[1:]:
        depth, counted = depth + depth_of(sentence[counted : found.start()]), found.start()
        if depth > 0:
            continue
        gap, way = sentence[kept[-1].end() : found.start()], _way(found)
        if ";" in gap and (re.search(LEVEL, gap.rpartition(";")[2]) or seen.issuperset(way.skills)):
            return kept, kept[-1].end() + gap.rindex(";")
        kept.append(found)
        seen.update(way.skills)
    return kept, len(sentence)


def _named(ways: list[Way], purposes: list[str], *, backward: bool = False) -> list[Way]:
    """Give each way its purpose. One that has none shares the next one's, and with the same DC they are one way."""
    named: list[Way] = []
    sharing = False
    for way, purpose in zip(ways[::-1], purposes[::-1], strict=True):
        if not _is_empty(purpose):
            way.name, way.remark = _label(purpose)
            sharing = False
        elif named and way.dc == named[-1].dc and len(named[-1].skills) < MAX_CHECK_SKILLS:
            first, second = (named[-1], way) if backward else (way, named[-1])
            named[-1].skills = list(dict.fromkeys([*first.skills, *second.skills]))
            sharing = True
            continue
        elif named and (sharing := sharing or backward or bool(re.search(rf"\b{OR}\b|/", purpose))):
            way.name = named[-1].name
        named.append(way)
    return named[::-1]


def _label(purpose: str) -> tuple[str, str]:
    """Return what a way's button says, and the whole of its purpose if that has more to say."""
    whole = _trimmed(_BRACKETED.sub(lambda found: found[1] or "", purpose))
    name = whole
    for found in _BREAK.finditer(whole[:_MAX_NAME]):
        head, tail = whole[: found.start()], whole[found.end() :]
        if found[0] == ";" or is_rules(re.split(r"[;(]|, ", tail)[0]) or (len(whole) > _MAX_NAME and " " in head):
            name = _trimmed(head)
            break
    if is_rules(name):
        name = ""
    elif len(name) > _MAX_NAME:
        name = f"{name[:_MAX_NAME].rsplit(' ', 1)[0]}…"
    return capitalised(name), whole * (name != whole)


def _trimmed(words: str) -> str:
    return _CLOSING.sub("", _OPENING.sub("", words, 1))
