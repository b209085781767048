"""The check and the price that a row states in English, as figures for the referee to confirm."""

import re

from pursuit.kit.hazards import MAX_CHECK_SKILLS, HazardSchema
from pursuit.kit.places.hazard_decks import SKILLS
from pursuit.protocol import Json

USUAL_DC = 12
"""Offered for a check that gives no number, such as `save vs. breath`."""

_ABILITY = {ability[:3]: ability for ability in SKILLS}
_OTHERS = "agility", "crafting", "diplomacy", "dodge", "fortitude", "occultism", "reflex", "society", "thievery"
_TESTED = "|".join([*SKILLS, *_ABILITY, *(skill for skills in SKILLS.values() for skill in skills), *_OTHERS])
_SKILL = rf"{_TESTED}|will(?= save| or | to |[,.]|$)|[a-z]+ lore"
_ROLLED = r"checks?|saves?|saving throws?|tests?|rolls?(?: under)?|skill"
_NAMED = rf"(?:{_SKILL})\b\)?(?: (?:{_ROLLED})\b)?"
_SKILL_RUN = re.compile(
    rf"\b(?:(?:{_ROLLED}):? )?{_NAMED}(?:(?:,? or (?:an? )?(?:dc ?\d{{1,2}} )?|, | ?/ ?| \(){_NAMED}){{0,20}}"
)
_UNIT = r"(?:ft|feet|foot|yards?|met(?:er|re)s?|rounds?|turns?|minutes?|hours?|days?|paces?|stamina|[gsc]p|steps?)\b"
_DC = re.compile(
    r"\b(?:dc|dr|tn|dd|cd|sg|difficulty(?: class)?|target number)(?: of|:| =)? ?(\d{1,2})\b"
    rf"|\b(?:{_TESTED}|check|save)\)?:? \(?(\d{{1,2}})\b(?! ?{_UNIT}|[-–]| damage)"
)
_CHECK = re.compile(
    rf"\bsaving throw|\bsaves? (?:vs|versus|against|or)\b|\b(?:{_TESTED})\)? (?:check|save|test|roll|or)\b"
    rf"|\b(?:test|roll(?: under)?) (?:{_TESTED})\b|\bon a fail"
)
_DICE = r"\d{0,2} ?d\d{1,3}(?: ?[-+] ?\d{1,3}\b(?!d))?"
_TYPES = (
    "acid|bludgeoning|cold|electricity|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
)
_TYPED = rf"(?:{_TYPES})(?=[^\w ]| (?:and|on|plus) |$)"
_HARM = rf"(?:points? of )?(?:(?:[a-z]+ ){{0,2}}?(?:damage|dmg|hp|hit points?)\b|{_TYPED})"
_SUFFERS = r"\b(?:takes?|taking|suffers?|suffering|loses?|losing|for|or) "
_DAMAGE = re.compile(
    rf"(?P<suffers>{_SUFFERS})?(?:\d{{1,3}} \()?(?<![\w+])(?P<amount>{_DICE}|\d{{1,3}})\)? {_HARM}"
    rf"|(?P<takes>\b(?:takes?|suffers?) )(?P<dice>{_DICE})\b(?! ?{_UNIT})|\bor (?P<bare>{_DICE})(?=[.,;)]|$)"
)
_HEALS = re.compile(r"\b(?:heals?|healed|(?:re)?gains?|recovers?|restores?|with|has|have)(?: \w+){0,2} $")
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3}
_CHANGE = re.compile(
    r"(?:\b(?P<gain>(?:re)?gains?|recovers?) |\b(?:los(?:es?|ing)|costs?|drops? back|falls? back) |[-−–]|(?P<plus>\+))"
    r"(?P<count>\d{1,2}|a|one|two|three) (?:points? of )?(?P<what>pace|stamina)"
)
_FEET = r"(?<![\w*×])(?<![x*×] )(\d{1,3})[- ]?(?:extra |more )?(?:feet|foot|ft\b\.?|['’])"
_FEET_LOST = re.compile(
    rf"{_FEET}(?: \w+)? (?:of )?difficult terrain|{_FEET} (?:behind|back)\b|(?:difficult terrain(?: for)? \(?"
    rf"|\b(?:los(?:es?|ing)|costs?(?: you| them)?|back|behind(?: by)?|(?:reduced|slowed|drops) by) (?:an extra )?"
    rf"|(?<!\w)[-−–]){_FEET}"
)
_FEET_GAINED = re.compile(rf"(?:\bgains? (?:an extra )?|\bincreases by |\+){_FEET}|{_FEET} (?:further|farther)\b")
_SETBACK = re.compile(
    r"\b(?:prone|difficult terrain|restrained|grappled|stunned|entangled|slowed|stuck|fall behind|lose ground"
    r"|(?:speed|movement) is (?:halved|reduced)|half (?:your |their )?(?:speed|movement)"
    r"|(?:lose|miss) (?:a|one|1|your|their)(?: next)? (?:turn|round|move|action)"
    r"|or (?:you |be )?(?:fall|trip|slip|stumble|knocked))"
)


def stated(words: str, given: Json | None = None) -> Json:
    """Whichever of a hazard's check, skills and prices the words give, within their limits, and that are not `given`.

    Falling, being held up or losing a turn on a failed check is offered as one pace, and exhaustion as one stamina.
    """
    words, given = " ".join(words.lower().split()), given or {}
    dc = _DC.search(words)
    checked = bool(dc or _CHECK.search(words)) or given.get("dc") is not None
    found: Json = {}
    if checked and (_SETBACK.search(words) or _FEET_LOST.search(words)):
        found["paces"] = -1
    if checked and "exhaustion" in words:
        found["stamina"] = -1
    found |= _changes(words, gains=not checked) | _feet(words, gains=not checked) | _damage(words, checked=checked)
    faults = HazardSchema().validate(found, partial=True) if found else {}
    found = {name: value for name, value in found.items() if name not in faults}
    if dc or (checked and found):
        found = {"dc": int(dc[1] or dc[2]) if dc else USUAL_DC} | found
    if (found | given).get("dc") is not None and (skills := _skills(words, dc)):
        found["skills"] = skills
    return {} if given.get("clear") else {name: value for name, value in found.items() if name not in given}


def skills_in(cell: str, *, whole: bool = False) -> list[str]:
    """Those in the first run of them, as in `Strength (Athletics) or Acrobatics`: the skills, and then the abilities.

    With `whole`, the cell holds nothing else. One name in lower case is then the referee's own, and is not read.
    """
    run = _SKILL_RUN.fullmatch(cell.lower()) if whole else _SKILL_RUN.search(cell.lower())
    if not run or (whole and cell.islower() and not re.search(r" or |\(|saving", cell)):
        return []
    saving, names = run[0].startswith("sav"), list[str]()
    for word in reversed(re.findall(rf"\b(?:{_SKILL})\b|\bsav|\bcheck", run[0])):
        ability = _ABILITY.get(word[:3], "") if word in _ABILITY or word in SKILLS else ""
        if word in ("sav", "check"):
            saving = word == "sav"
        else:
            names.insert(0, f"{ability} save" if ability and saving else ability or word)
    return sorted(dict.fromkeys(names), key=lambda name: name in SKILLS)[:MAX_CHECK_SKILLS]


def _skills(words: str, dc: re.Match[str] | None) -> list[str]:
    """From the run of them that touches the DC, or else the first that is called a check. Another DC ends it."""
    runs = list(_SKILL_RUN.finditer(words))
    touching = [run for run in runs if dc and run.start() <= dc.end() + 2 and dc.start() <= run.end() + 2]
    called = [run for run in runs if _CHECK.match(words, run.start()) or re.search(rf"\b(?:{_ROLLED})", run[0])]
    same = (dc[1] or dc[2]) if dc else ""
    return next((skills_in(re.split(rf"dc ?(?!{same}\b)\d", run[0])[0]) for run in touching[::-1] + called), [])


def _feet(words: str, *, gains: bool) -> Json:
    if lost := _FEET_LOST.search(words):
        return {"feet": -int(next(filter(None, lost.groups())))}
    gained = _FEET_GAINED.search(words)
    return {"feet": int(next(filter(None, gained.groups())))} if gained and gains else {}


def _changes(words: str, *, gains: bool) -> Json:
    """Passing a check avoids every effect, so a reward for passing one has no place in a hazard."""
    changes: Json = {}
    for change in _CHANGE.finditer(words):
        count, gain = _COUNTS.get(change["count"]) or int(change["count"]), change["gain"] or change["plus"]
        if gains or not gain:
            changes.setdefault("paces" if change["what"] == "pace" else "stamina", count if gain else -count)
    return changes


def _damage(words: str, *, checked: bool) -> Json:
    for harm in _DAMAGE.finditer(words):
        heals = _HEALS.search(words[max(0, harm.start() - 30) : harm.start()])
        if (checked or harm["suffers"] or harm["takes"]) and not heals:
            amount = (harm["amount"] or harm["dice"] or harm["bare"]).replace(" ", "")
            return {"damage": int(amount) if amount.isdecimal() else amount}
    return {}
