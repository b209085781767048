"""A skill's id is its English name in lower case. It is shown in the reader's language, and typed in either."""

from functools import lru_cache
from typing import Any
from unicodedata import combining, normalize

from pursuit.language import current, tr_as, tr_later
from pursuit.language.catalogues import ENGLISH

SKILLS = tr_later(
    (
        *("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
        *("strength save", "dexterity save", "constitution save", "intelligence save", "wisdom save", "charisma save"),
        *("acrobatics", "animal handling", "arcana", "athletics", "deception", "history", "insight", "intimidation"),
        *("investigation", "medicine", "nature", "perception", "performance", "persuasion", "religion"),
        *("sleight of hand", "stealth", "survival"),
        *("crafting", "diplomacy", "occultism", "society", "thievery", "fortitude", "reflex", "will"),
        *("lore", "sailing lore", "attack"),
    ),
    "skill",
)
_LORE = tr_later("{topic} lore", "skill")


def skill_name(skill: str) -> str:
    """As it is written inside a sentence. A referee's own skill is shown as it is kept."""
    if skill in SKILLS:
        return tr_as("skill", skill)
    return tr_as("skill", _LORE, topic=skill.removesuffix(" lore")) if skill.endswith(" lore") else skill


def skill_names() -> dict[str, str]:
    """The names that differ from their ids, for a form to show. `{topic} lore` stands for any other Lore."""
    return {skill: name for skill in (*SKILLS, _LORE) if (name := tr_as("skill", skill)) != skill}


def is_usual(skill: str) -> bool:
    return skill in SKILLS or skill.endswith(" lore")


def skill_id(typed: str) -> str:
    """The skill with this name in English or the reader's language, in any letter case and with or without accents.

    Any other name is a referee's own skill, and is kept in lower case.
    """
    name = typed.strip().lower()
    if name in SKILLS or current().code == ENGLISH:
        return name
    plain = folded(name)
    if skill := plain if plain in SKILLS else next((each for each in SKILLS if folded(skill_name(each)) == plain), ""):
        return skill
    before, _, after = tr_as("skill", _LORE).lower().partition("{topic}")
    topic = name[len(before) : len(name) - len(after)]
    return f"{topic} lore" if topic and plain == folded(before + topic + after) else name


def with_skill_ids(data: Any, key: str = "") -> Any:
    """Return checked JSON with an id for each skill that was typed by name, to mean the same in any language."""
    if current().code == ENGLISH:
        return data
    if isinstance(data, dict):
        named = skill_id if key == "skills" else str
        return {named(name): with_skill_ids(each, name) for name, each in data.items()}
    if isinstance(data, list):
        return [with_skill_ids(each, key) for each in data]
    return skill_id(data) if key == "skills" and isinstance(data, str) else data


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """Without capitals, accents or the difference between apostrophes, and with single spaces."""
    letters = (each for each in normalize("NFKD", name.casefold().replace("’", "'")) if not combining(each))
    return " ".join("".join(letters).split())
