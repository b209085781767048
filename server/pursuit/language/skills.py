"""A skill's id is its English name in lower case. It is shown in the reader's language, and typed in either."""

from pursuit.language import tr_as, tr_later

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


def skill_name(skill: str) -> str:
    """As it is written inside a sentence. A referee's own skill is shown as it is kept."""
    return tr_as("skill", skill)
