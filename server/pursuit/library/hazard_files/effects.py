"""The check and the price that a row states in English, as figures for the referee to confirm."""

import re

from pursuit.kit.hazards import HazardSchema
from pursuit.protocol import Json

USUAL_DC = 12
"""Offered for a check that gives no number, such as `save vs. breath`."""

_TESTED = (
    r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
    r"|agility|athletics|acrobatics|perception|survival|reflex|fortitude|dodge"
)
_UNIT = r"(?:ft|feet|foot|yards?|met(?:er|re)s?|rounds?|turns?|minutes?|hours?|days?|paces?|stamina|[gsc]p|steps?)\b"
_DC = re.compile(
    r"\b(?:dc|dr|tn|difficulty(?: class)?|target number)(?: of|:| =)? ?(\d{1,2})\b"
    rf"|\b(?:{_TESTED}|check|save)\)?:? \(?(\d{{1,2}})\b(?! ?{_UNIT}|[-–]| damage)"
)
_CHECK = re.compile(
    rf"\bsaving throw|\bsaves? (?:vs|versus|against|or)\b|\b(?:{_TESTED})\)? (?:check|save|test|roll|or)\b"
    rf"|\b(?:test|roll(?: under)?) (?:{_TESTED})\b|\bon a fail"
)
_DICE = r"\d{0,2} ?d\d{1,3}(?: ?[-+] ?\d{1,3}\b(?!d))?"
_HARM = r"(?:points? of )?(?:[a-z]+ ){0,2}?(?:damage|dmg|hp|hit points?)\b"
_SUFFERS = r"\b(?:takes?|taking|suffers?|suffering|loses?|losing|for|or) "
_DAMAGE = re.compile(
    rf"(?P<suffers>{_SUFFERS})?(?:\d{{1,3}} \()?(?<![\w+])(?P<amount>{_DICE}|\d{{1,3}})\)? {_HARM}"
    rf"|(?P<takes>\b(?:takes?|suffers?) )(?P<dice>{_DICE})\b(?! ?{_UNIT})"
)
_HEALS = re.compile(r"\b(?:heals?|healed|(?:re)?gains?|recovers?|restores?|with|has|have)(?: \w+){0,2} $")
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3}
_CHANGE = re.compile(
    r"(?:\b(?P<gain>(?:re)?gains?|recovers?) |\b(?:los(?:es?|ing)|costs?|drops? back|falls? back) |[-−–]|(?P<plus>\+))"
    r"(?P<count>\d{1,2}|a|one|two|three) (?:points? of )?(?P<what>pace|stamina)"
)
_SETBACK = re.compile(
    r"\b(?:prone|difficult terrain|restrained|grappled|stunned|entangled|slowed|stuck|fall behind|lose ground"
    r"|(?:speed|movement) is (?:halved|reduced)|half (?:your |their )?(?:speed|movement)"
    r"|(?:lose|miss) (?:a|one|1|your|their)(?: next)? (?:turn|round|move|action)|lose \d{1,3} (?:feet|ft)"
    r"|or (?:you |be )?(?:fall|trip|slip|stumble|knocked))"
)


def stated(words: str) -> Json:
    """Whichever of a hazard's `dc`, `paces`, `stamina` and `damage` the words give, within their limits.

    Falling, being held up or losing a turn on a failed check is offered as one pace, and exhaustion as one stamina.
    """
    words = " ".join(words.lower().split())
    dc = _DC.search(words)
    checked = bool(dc or _CHECK.search(words))
    price: Json = {}
    if checked and _SETBACK.search(words):
        price["paces"] = -1
    if checked and "exhaustion" in words:
        price["stamina"] = -1
    price |= _changes(words, gains=not checked) | _damage(words, checked=checked)
    faults = HazardSchema().validate(price, partial=True) if price else {}
    price = {name: value for name, value in price.items() if name not in faults}
    if dc:
        return {"dc": int(dc[1] or dc[2])} | price
    return {"dc": USUAL_DC} | price if checked and price else price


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
            amount = (harm["amount"] or harm["dice"]).replace(" ", "")
            return {"damage": int(amount) if amount.isdecimal() else amount}
    return {}
