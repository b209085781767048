"""Links and inline rolls, as words: Foundry's, those that dnd5e, pf2e and Shadowdark add, and Obsidian's."""

import re
from collections.abc import Callable
from html import escape, unescape
from string import capwords

from pursuit.kit.sheets import ABILITIES
from pursuit.language import tr, tr_later

_BODY = r"(?:[^\[\]\n]|\[[^\[\]\n]{0,200}+\]){0,500}+"
_ENRICHER = re.compile(
    rf"(?:(?:@|&amp;|&)(?P<tag>[A-Za-z][\w.]{{0,30}})\[(?P<target>{_BODY})\]|\[\[(?P<inline>{_BODY})\]\])"
    r"(?:\{(?P<label>[^{}\n]*+)\})?"
)
_DICE_ROLLER = re.compile(r"`dice: ?([^`|\\\n]{0,40})[^`\n]{0,200}`(?: \(`[^`\n]{0,40}`\))?")
_CHECK = re.compile(r"/?(?:save|check|skill|act(?= .*\bdc=\d)) ")
_SAVE_FOLLOWS = re.compile(r"(?:</\w{1,9}>|&nbsp;|[*_\s]){0,9}sav(?:e|ing)\b", re.IGNORECASE)
_ID = re.compile(r"[A-Za-z0-9]{16}")
_UNNAMED = tr_later(
    {
        "Actor": "a linked creature",
        "Item": "a linked item",
        "JournalEntry": "a linked page",
        "JournalEntryPage": "a linked page",
        "RollTable": "a linked table",
    }
)
_ABILITIES = {short: name.capitalize() for short, name in ABILITIES.items()}
_SKILLS = {
    "acr": ("Acrobatics", "dex"),
    "ani": ("Animal Handling", "wis"),
    "arc": ("Arcana", "int"),
    "ath": ("Athletics", "str"),
    "dec": ("Deception", "cha"),
    "his": ("History", "int"),
    "ins": ("Insight", "wis"),
    "inv": ("Investigation", "int"),
    "itm": ("Intimidation", "cha"),
    "med": ("Medicine", "wis"),
    "nat": ("Nature", "int"),
    "per": ("Persuasion", "cha"),
    "prc": ("Perception", "wis"),
    "prf": ("Performance", "cha"),
    "rel": ("Religion", "int"),
    "slt": ("Sleight of Hand", "dex"),
    "ste": ("Stealth", "dex"),
    "sur": ("Survival", "wis"),
}
_ABILITY_BY_WORD = _ABILITIES | {name.lower(): name for name in _ABILITIES.values()}
_SKILL_BY_WORD = _SKILLS | {skill[0].lower().replace(" ", ""): skill for skill in _SKILLS.values()}
_ACTIONS = {
    "Acrobatics": "balance maneuver-in-flight squeeze tumble-through",
    "Acrobatics or Athletics": "escape",
    "Athletics": "climb disarm force-open grapple high-jump long-jump reposition shove swim trip",
    "Crafting": "craft repair",
    "Deception": "create-a-diversion feint impersonate lie",
    "Diplomacy": "gather-information make-an-impression request",
    "Intimidation": "coerce demoralize",
    "Nature": "command-an-animal",
    "Perception": "seek sense-motive",
    "Performance": "perform",
    "Reflex": "grab-an-edge",
    "Stealth": "avoid-notice conceal-an-object hide sneak",
    "Survival": "cover-tracks sense-direction track",
    "Thievery": "disable-device palm-an-object pick-a-lock steal",
}
"""Pathfinder's actions, by the skill that each rolls unless it names another."""
_SKILL_BY_ACTION = {action: skill for skill, actions in _ACTIONS.items() for action in actions.split()}
_SWITCHES = ("average", "extended", "long", "short", "temp", "temphp", "healing")


def enriched(source: str, name_of: Callable[[str], str]) -> str:
    """Markup with words for its enrichers. A check keeps its DC and skill, with its label after them in brackets.

    Checks and damage are in English at every table, since the readers then look for them.
    """

    def words(found: re.Match[str]) -> str:
        tag, label = (found["tag"] or "").lower(), found["label"]
        if label and tag != "check" and not _CHECK.match(found["inline"] or ""):
            return label
        said = _tagged(tag, found["target"], name_of) if tag else _inline(found["inline"])
        if not label and _SAVE_FOLLOWS.match(found.string, found.end()):
            said = said.removesuffix(" saving throw")
        said = escape(" ".join(unescape(said).split()), quote=False)
        return f"{said} ({label})" if label and not set(label.lower().split()) <= set(said.lower().split()) else said

    return _ENRICHER.sub(words, _DICE_ROLLER.sub(r"\1", source))


def name_in(uuid: str) -> str:
    """Older links, and pf2e's, go by name. Others tell only what kind of thing they lead to."""
    *path, last = uuid.split(".")
    if not _ID.fullmatch(last):
        return last
    return tr(_UNNAMED[path[-1]]) if path and path[-1] in _UNNAMED else tr("a linked document")


def _tagged(tag: str, target: str, name_of: Callable[[str], str]) -> str:
    first, *_ = parts = target.split("|")
    options = {name: value for name, _, value in (part.partition(":") for part in parts)}
    match tag:
        case "reference":
            return re.sub(r"\bapply=\w+|\b\w+=|\"", "", target).strip()
        case "check":
            adjusted = re.fullmatch(
                r"(\d{1,3}) ([-+]?\d{1,2})?", f"{options.get('dc')} {options.get('adjustment', '')}"
            )
            dc = f"DC {sum(map(int, adjusted.groups('0')))}" if adjusted else ""
            skills = [capwords(skill.replace("-", " ")) for skill in options.get("type", first).split(",")]
            return f"{dc} {'basic' * ('basic' in options)} {' or '.join(skills)}"
        case "damage":
            return re.sub(r"[][(),]", " ", first).strip()
        case "template":
            return f"{options.get('distance', '')}-foot {options.get('type', first)}"
        case "coc7.check" | "coc7.sanloss":
            named = re.search(r"\bname:([^,]*)", target)
            return named[1] if named else "Sanity"
        case "compendium" | "uuid" | "embed":
            uuid = re.split(r" (?:\w+=|inline\b)|#", target.removeprefix("uuid="))[0]
            return name_of(f"Compendium.{uuid}" if tag == "compendium" else uuid)
    return name_of(f"{tag.title()}.{target}")


def _inline(source: str) -> str:
    command, _, rest = source.strip().partition(" ")
    options = dict(part.split("=", 1) for part in rest.split() if "=" in part)
    loose = [part for part in rest.split() if "=" not in part]
    long = options.get("format") in ("long", "extended") or "extended" in loose
    match command.lower().removeprefix("/"):
        case "save" | "concentration":
            return _check(options, loose) + " saving throw"
        case "check" | "skill" | "tool" | "request":
            return _check(options, loose) + " check" * long
        case "damage" | "heal" | "healing" as kind:
            parts = [options.get("formula", ""), *loose, options.get("type", "").replace("/", " or ")]
            amount = " ".join(part for part in parts if part and part not in _SWITCHES)
            return amount + (" damage" * long if kind == "damage" else " healing")
        case "act":
            return _action(options, "".join(loose[:1]))
        case "lookup":
            return ""
    formula = rest if command.startswith("/") else source.rpartition("|")[2]
    return re.sub(r"\[[^\[\]]*\]", "", formula.partition("#")[0] or formula.strip("#")).strip()


def _action(options: dict[str, str], action: str) -> str:
    """With a DC, it is worded as a check of its skill."""
    named = options.get("statistic") or options.get("stat") or options.get("skill")
    skill = capwords(named.replace("-", " ")) if named else _SKILL_BY_ACTION.get(action)
    words = capwords(action.replace("-", " "))
    return f"DC {options['dc']} {skill or words}" if options.get("dc", "").isdecimal() else words


def _check(options: dict[str, str], loose: list[str]) -> str:
    given = [*loose, *(options.get(name, "") for name in ("dc", "ability", "skill", "tool"))]
    words = [word for each in given for word in re.split("[/|]", each.lower()) if word and word not in _SWITCHES]
    abilities = [_ABILITY_BY_WORD[word] for word in words if word in _ABILITY_BY_WORD]
    skills = [_SKILL_BY_WORD[word] for word in words if word in _SKILL_BY_WORD]
    tested = [f"{abilities[0] if abilities else _ABILITIES[usual]} ({skill})" for skill, usual in skills] or abilities
    others = [word.title() for word in words if word.isalpha()]
    return " ".join([*(f"DC {word}" for word in words if word.isdecimal()), " or ".join(tested or others)]).strip()
