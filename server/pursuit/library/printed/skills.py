"""The skills that a printed chase names, and what a character's sheet calls them."""

import re

from pursuit.kit.sheets import ABILITIES
from pursuit.language.skills import skill_id

# A sheet's skills have English names, whatever the language of the book. Here: German, French and Spanish.
_TRANSLATED = {
    "acrobatics": "akrobatik, acrobaties, acrobacias",
    "arcana": "arkane künste, arcanes, arcanos",
    "athletics": "athletik, athlétisme, atletismo",
    "crafting": "handwerkskunst, handwerk, artisanat, artesanía",
    "deception": "täuschung, duperie, engaño",
    "diplomacy": "diplomatie, diplomacia",
    "intimidation": "einschüchtern, einschüchterung, intimidación",
    "medicine": "heilkunde, médecine, medicina",
    "nature": "naturkunde, naturaleza",
    "occultism": "okkultismus, occultisme, ocultismo",
    "performance": "darbietung, représentation, interpretación",
    "religion": "religionskunde, religión",
    "society": "gesellschaftskunde, société, sociedad",
    "stealth": "heimlichkeit, discrétion, sigilo",
    "survival": "überlebenskunst, survie, supervivencia",
    "thievery": "diebeskunst, vol, larcin, latrocinio",
    "perception": "wahrnehmung, percepción",
    "fortitude": "fort, zähigkeit, vigueur, fortaleza",
    "reflex": "ref, reflexes, réflexes, reflejos",
    "will": "willen, volonté, voluntad",
}
_OTHERS = ("animal handling", "history", "insight", "investigation", "persuasion", "sleight of hand", "lore")
_KNOWN = {name: name for name in (*_TRANSLATED, *ABILITIES.values(), *_OTHERS)} | {
    other: name for name, others in _TRANSLATED.items() for other in others.split(", ")
}
ATTACK = "attack"

CAPITAL = "[A-ZÀ-ÖØ-Þ]"
WORD = rf"{CAPITAL}[\w'’-]{{0,30}}+"
OR = r"(?:or|oder|ou|o|u)"
_NAMES = rf"(?i:{'|'.join(sorted(_KNOWN, key=len, reverse=True))})"
_LORE = r"(?:Lore|Kenntnis(?:se)?|Connaissances?|Saber)"
_TOPIC = rf"(?!DC\b|Overcome\b){WORD}"
SKILL = (
    rf"(?:{_LORE}(?: ?\({CAPITAL}[^()]{{1,40}}\)|: {WORD})"
    rf"|(?:{_TOPIC} (?:of (?:the )?)?){{1,3}}[Ll]ore|(?!{OR}\b|any\b|an?\b)[a-z]{{3,20}} [Ll]ore"
    rf"|(?i:{'|'.join(ABILITIES.values())}) \({_NAMES}(?: {OR} {_NAMES})?\)|{_NAMES})(?![\w'’])"
)
"""One that we know, or any Lore."""


def names_in(words: str, *, save: bool = False) -> list[str]:
    """Return the skills in a list such as `Farming or Milling Lore, or Strength (Athletics)`, as sheets name them."""
    names: list[str] = []
    for found in reversed(re.findall(rf"{SKILL}|{WORD}", words)):
        if topic := re.fullmatch(rf"{_LORE}(?: ?\(|: )(.+?)\)?", found):
            names.append(f"{topic[1].lower()} lore")
        elif "(" in found:
            names += reversed(names_in(found.partition("(")[2]))
        elif (name := found.lower()) in _KNOWN or (name := skill_id(name)) in _KNOWN:
            names.append(f"{name} save" if save and name in ABILITIES.values() else _KNOWN[name])
        else:
            shares_lore = names and names[-1].endswith(" lore") and not name.endswith(" lore")
            names.append(f"{name} lore" if shares_lore else ATTACK if name == "strike" else name)
    return list(dict.fromkeys(reversed(names)))


def is_known(name: str) -> bool:
    return name.removesuffix(" save") in _KNOWN or name.endswith(" lore")
