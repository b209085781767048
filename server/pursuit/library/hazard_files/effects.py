"""The check and the price that a row states, as figures for the referee to confirm."""

import re

from pursuit.kit.hazards import MAX_CHECK_SKILLS, HazardSchema
from pursuit.kit.places.hazard_decks import SKILLS
from pursuit.kit.sheets import ABILITIES
from pursuit.language.skills import skill_names
from pursuit.protocol import Json

USUAL_DC = 12
"""Offered for a check that gives no number, such as `save vs. breath`."""

_OTHERS = "agility", "crafting", "diplomacy", "dodge", "fortitude", "occultism", "reflex", "society", "thievery"
_TESTED = "|".join([*SKILLS, *ABILITIES, *(skill for skills in SKILLS.values() for skill in skills), *_OTHERS])
_SKILL = rf"{_TESTED}|will(?= save| or | to |[,.]|$)|[a-z]+ lore"
_ROLLED = r"checks?|saves?|saving throws?|tests?|rolls?(?: under)?|skill"
_NAMED = rf"(?:{_SKILL})\b\)?(?: (?:{_ROLLED})\b)?"
_SKILL_RUN = re.compile(
    rf"\b(?:(?:{_ROLLED}):? )?{_NAMED}(?:(?:,? or (?:an? )?(?:dc ?\d{{1,2}} )?|, | ?/ ?| \(){_NAMED}){{0,20}}"
)
_UNIT = r"(?:ft|yards?|rounds?|turns?|minutes?|hours?|days?|paces?|stamina|[gsc]p|steps?)\b"
_DC = re.compile(
    r"\b(?:dc|dr|tn|dd|cd|sg|difficulty(?: class)?|target number)(?: of|:| =)? ?(\d{1,2})\b"
    rf"|\b(?:{_TESTED}|check|save)\)?:? \(?(\d{{1,2}})\b(?! ?{_UNIT}|[-–]| damage)"
)
_CHECK = re.compile(
    rf"\bsaving throw|\bsaves? (?:vs|versus|against|or)\b|\b(?:{_TESTED})\)? (?:check|save|test|roll|or)\b"
    rf"|\b(?:test|roll(?: under)?) (?:{_TESTED})\b|\bon a fail"
)
_DICE = r"\d{0,2} ?d\d{1,3}(?: ?[-+] ?\d{1,3}\b(?!d))?"
_TYPE = "acid|bludgeoning|cold|electricity|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing"
_HARM = r"(?:points? (?:of|de) )?(?:[a-z]+ ){0,2}?(?:damage|dmg|hp|hit points?|dégâts?|\w*schaden|da[ñn]o)\b"
_LOSES = r"los(?:es?|ing)|pi?erd(?:es?|ez|s)?|verlier\w+(?: du)?"
_DAMAGE = re.compile(
    rf"(?P<suffers>\b(?:tak\w+|suffer\w*|{_LOSES}|for|or|subi\w+|erleide\w+|sufres?) )?(?:\d{{1,3}} \()?(?<![\w+])"
    rf"(?P<amount>{_DICE}|\d{{1,3}})\)? (?:{_HARM}|(?:points? of )?(?:{_TYPE}|thunder)(?=[^\w ]| (?:and|on|plus) |$))"
    rf"|(?P<takes>\b(?:takes?|suffers?) )(?P<dice>{_DICE})\b(?! ?{_UNIT})|\bor (?P<bare>{_DICE})(?=[.,;)]|$)"
)
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "five": 5, "ten": 10, "fifteen": 15, "twenty": 20, "thirty": 30}
_MEASURE = re.compile(
    rf"(?<![\w.])(?P<count>\d{{1,4}}(?:[.,]\d\d?)?|(?<!-)(?:{'|'.join(_COUNTS)})(?:[- ]five)?(?=[- ]))[- ]?"
    r"(?:extra |more |points? of |(?P<fewer>fewer |less ))?(?:(?P<metres>m|m[eè]t(?:re|er|ro)[sn]?)"
    r"|feet|(?<!a )foot|ft|pieds|pies|fuß|['’]|(?P<own>pace|stamina)s?)(?![\w'’])"
)
_COSTS = rf"\b(?:{_LOSES}|costs?(?: you| them)?|back|behind(?: by)?|(?:reduced|slowed|drops) by) (?:an extra )?"
_CHANGE = re.compile(rf"(?:(\b(?:(?:re)?gains?|recovers?) |\+)|{_COSTS}|[-−–])(\d{{1,2}}) (pace|stamina)")
_FEET = r"(?<![\w*×])(?<![x*×] )(\d{1,3}) ft\b\.?"
_TERRAIN = r"(?:(?:difficult|rough) (?:terrain|ground)|terrain difficile|terreno dif[ií]cil|schwierige\w gelände)"
_FEET_LOST = re.compile(
    rf"{_FEET}(?:(?: \w+)? (?:of )?{_TERRAIN}| (?:behind|back|less)\b)"
    rf"|(?:{_TERRAIN}(?: for)? \(?|\bfail\w*: |{_COSTS}|(?<!\w)[-−–]){_FEET}"
)
_FEET_GAINED = re.compile(rf"(?:\bgains? (?:an extra )?|\bincreases by |\+){_FEET}|{_FEET} (?:further|farther)\b")
_WORDS = r"(?:(?!\b(?:you|or|dc|fail\w*|los\w+|tak\w+|suffer\w*)\b)[^.;:]){0,60}?"
_NO_PRICE = re.compile(
    r"(?:(?<=[.;:,)] )|(?<=\band )|(?<=\bbut ))(?:on (?:a )?success|(?:success|pass) ?[:=–—-]|if you (?:succeed|pass),)"
    r"(?:(?!fail|otherwise)[^.;])*|\b\d(?:(?! or | and |dc)[^.;:,(]){0,40} on a success"
    rf"|(?:\byour (?:pursuer|quarry|foe|enem|opponent){_WORDS}|n['’]t |\bnot )(?:los|tak|suffer|gain)e?s? \d[^.;,]*"
    rf"|\b(?:heal(?:s|ed)?|(?:re)?gains?|recovers?|restores?|with|has|have|ac) {_WORDS}\d\)? (?:hp|hit points?)"
    rf"|\bheal(?:s|ed)? {_WORDS}damage|\bdeal(?:ing)? {_WORDS}damage to (?:it|the (?!runner|character|creature|target))"
)
"""What a success brings, what befalls somebody or something else, and hit points that nobody loses."""
_FOREIGN_SAVE = re.compile("rettungswurf|sauvegarde|salvación")
_SETBACK = re.compile(
    rf"\b(?:prone|{_TERRAIN}|restrained|grappled|stunned|entangled|slowed|stuck|fall behind|lose ground"
    r"|(?:speed|movement) is (?:halved|reduced)|half (?:your |their )?(?:speed|movement)"
    r"|(?:lose|miss) (?:a|one|1|your|their)(?: next)? (?:turn|round|move|action)"
    r"|or (?:you |be )?(?:fall|trip|slip|stumble|knocked))"
)


def stated(words: str, given: Json | None = None) -> Json:
    """Whichever of a hazard's check, skills and prices the words give, within their limits, but for those `given`."""
    words, given = in_figures(words), given or {}
    dc = _DC.search(words)
    checked = bool(dc or _CHECK.search(words)) or given.get("dc") is not None
    found = _prices(_NO_PRICE.sub("…", words), checked=checked)
    faults = HazardSchema().validate(found, partial=True) if found else {}
    found = {name: value for name, value in found.items() if name not in faults}
    if dc or (checked and found):
        found = {"dc": int(dc[1] or dc[2]) if dc else USUAL_DC} | found
    if (found | given).get("dc") is not None and (skills := _skills(words, dc) or _translated_skill(words, dc)):
        found["skills"] = skills
    return {} if given.get("clear") else {name: value for name, value in found.items() if name not in given}


def in_figures(words: str) -> str:
    """In lower case, with `ten feet` and `3 m` as `10 ft`, and `1W6` as `1d6`."""

    def figure(found: re.Match[str]) -> str:
        count = sum(_COUNTS.get(part) or float(part) for part in re.split("[- ]", found["count"].replace(",", ".")))
        return f"{count / 0.3 if found['metres'] else count:.0f} {found['own'] or 'ft'}{' less' * bool(found['fewer'])}"

    return _MEASURE.sub(figure, re.sub(r"(?<![a-z])w(?=\d)", "d", " ".join(words.lower().split())))


def skills_in(cell: str, *, whole: bool = False) -> list[str]:
    """Those in the first run of them, as in `Strength (Athletics) or Acrobatics`: the skills, and then the abilities.

    With `whole`, the cell holds nothing else. One name in lower case is then the referee's own, and is not read.
    """
    run = _SKILL_RUN.fullmatch(cell.lower()) if whole else _SKILL_RUN.search(cell.lower())
    if not run or (whole and cell.islower() and not re.search(r" or |\(|saving", cell)):
        return []
    saving, names = run[0].startswith("sav"), list[str]()
    for word in reversed(re.findall(rf"\b(?:{_SKILL})\b|\bsav|\bcheck", run[0])):
        ability = ABILITIES.get(word[:3], "") if word in ABILITIES or word in SKILLS else ""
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


def _translated_skill(words: str, dc: re.Match[str] | None) -> list[str]:
    """The skill that stands beside the DC under its name in the table's language, as in `Athletik SG 13`."""
    if not dc:
        return []
    before = words[: dc.start()].removesuffix(" gegen ").rstrip(" (),:")
    after = re.sub(r"^\W*(?:de |d['’]|en |auf )?", "", words[dc.end() :])
    names = {name.lower(): skill for skill, name in skill_names().items()}
    beside = [name for name in names if re.search(rf"\b{re.escape(name)}§|§{re.escape(name)}\b", f"{before}§{after}")]
    skills = [names[max(beside, key=len)]] if beside else []
    return [f"{each} save" if each in SKILLS and _FOREIGN_SAVE.search(before[-40:]) else each for each in skills]


def _prices(words: str, *, checked: bool) -> Json:
    """Passing a check avoids every effect, so a row with one has no gain. Any setback is offered as one pace."""
    lost = _FEET_LOST.search(words)
    found: Json = {"paces": -1} if checked and (lost or _SETBACK.search(words)) else {}
    found |= {"stamina": -1} if checked and "exhaustion" in words else {}
    for gain, count, what in reversed(_CHANGE.findall(words)):
        if not (gain and checked):
            found["paces" if what == "pace" else what] = int(count) * (1 if gain else -1)
    if feet := lost or (not checked and _FEET_GAINED.search(words)):
        found["feet"] = int(next(filter(None, feet.groups()))) * (-1 if lost else 1)
    if harms := [harm for harm in _DAMAGE.finditer(words) if checked or harm["suffers"] or harm["takes"]]:
        amount = (harms[0]["amount"] or harms[0]["dice"] or harms[0]["bare"]).replace(" ", "")
        found["damage"] = int(amount) if amount.isdecimal() else amount
    return found
