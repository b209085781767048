"""The parties of level 3 that the built-in chases are measured with."""

from pursuit.kit.sheets import ABILITIES
from pursuit.library.shelf import PARTIES, built_in

PATHFINDER_SKILLS = {
    "strength": ["athletics"],
    "dexterity": ["acrobatics", "stealth", "thievery"],
    "intelligence": ["arcana", "crafting", "lore", "occultism", "society"],
    "wisdom": ["medicine", "nature", "religion", "survival"],
    "charisma": ["deception", "diplomacy", "intimidation", "performance"],
}
TRAINED, EXPERT = 5, 7


def pathfinder(name, *, modifiers, hp, perception, saves, expert, trained):
    """As the pf2e reader gives one, with the hero point that a session starts with."""
    skills = dict(zip(ABILITIES.values(), modifiers, strict=True))
    ranks = dict.fromkeys(trained.split(), TRAINED) | dict.fromkeys(expert.split(), EXPERT)
    for ability, its in PATHFINDER_SKILLS.items():
        skills |= {skill: skills[ability] + ranks.get(skill, 0) for skill in its}
    skills |= dict(zip(("fortitude", "reflex", "will"), saves, strict=True)) | {"perception": perception}
    skills |= {
        "persuasion": skills["diplomacy"],
        "sleight of hand": skills["thievery"],
        "animal handling": skills["nature"],
    }
    return {"id": name.lower(), "name": name, "hp": hp, "rerolls": 1, "skills": skills}


def character(name, *, feet, scores, hp, con_save, trained, gear, rerolls=0):
    """As the dnd5e reader gives one. Untrained skills are left out, since every way also names their ability."""
    abilities = dict(zip(ABILITIES.values(), scores, strict=True))
    skills = {ability: (score - 10) // 2 for ability, score in abilities.items()}
    skills |= {"constitution save": con_save} | trained
    return {
        "id": name.lower(),
        "name": name,
        "speed": feet * 4,
        "constitution": abilities["constitution"],
        "hp": hp,
        "save": 15 - con_save,
        "grapple": skills.get("athletics", skills["strength"]),
        "rerolls": rerolls,
        "slots": 10,
        "skills": skills,
        "items": [{"id": f"{name}:{item}", "name": item, "slots": slots} for item, slots in gear.items()],
    }


FIFTH_EDITION = [
    character(
        "Fighter",
        feet=30,
        scores=(16, 13, 15, 9, 12, 11),
        hp=28,
        con_save=4,
        trained={"athletics": 5, "intimidation": 2, "perception": 3, "survival": 3},
        gear={"Chain mail": 2, "Shield and longsword": 1, "Explorer's pack": 2},
    ),
    character(
        "Rogue",
        feet=30,
        scores=(8, 17, 13, 12, 10, 15),
        hp=21,
        con_save=1,
        trained={"acrobatics": 5, "deception": 4, "perception": 2, "persuasion": 4, "sleight of hand": 7, "stealth": 7}
        | {"dexterity save": 5},
        gear={"Leather armour": 1, "Burglar's pack": 4},
        rerolls=1,
    ),
    character(
        "Cleric",
        feet=25,
        scores=(13, 8, 16, 10, 16, 12),
        hp=30,
        con_save=3,
        trained={"insight": 5, "medicine": 5, "persuasion": 3, "religion": 2, "wisdom save": 5},
        gear={"Scale mail": 2, "Shield and mace": 1, "Priest's pack": 1},
    ),
    character(
        "Wizard",
        feet=30,
        scores=(8, 14, 14, 17, 12, 10),
        hp=20,
        con_save=2,
        trained={"arcana": 5, "history": 5, "insight": 3, "investigation": 5, "wisdom save": 3},
        gear={"Scholar's pack": 1, "Staff and spellbook": 1},
    ),
]
RANGER = character(
    "Ranger",
    feet=30,
    scores=(12, 16, 14, 10, 14, 8),
    hp=28,
    con_save=2,
    trained={"animal handling": 4, "nature": 2, "stealth": 5, "survival": 4, "dexterity save": 5},
    gear={},
)
BARD = character(
    "Bard",
    feet=30,
    scores=(8, 14, 13, 10, 12, 17),
    hp=21,
    con_save=1,
    trained={"deception": 5, "history": 2, "performance": 7, "persuasion": 7, "dexterity save": 4},
    gear={},
)
PATHFINDER = [
    pathfinder(
        "Fighter",
        modifiers=(4, 2, 2, 0, 1, 0),
        hp=44,
        perception=8,
        saves=(9, 9, 8),
        expert="athletics",
        trained="acrobatics intimidation survival",
    ),
    pathfinder(
        "Rogue",
        modifiers=(0, 4, 1, 1, 1, 2),
        hp=35,
        perception=8,
        saves=(6, 11, 8),
        expert="stealth thievery",
        trained="acrobatics athletics crafting deception diplomacy intimidation performance society",
    ),
    pathfinder(
        "Cleric",
        modifiers=(1, 1, 2, 0, 4, 1),
        hp=38,
        perception=9,
        saves=(9, 6, 11),
        expert="medicine",
        trained="diplomacy nature religion",
    ),
    pathfinder(
        "Wizard",
        modifiers=(0, 2, 2, 4, 1, 0),
        hp=32,
        perception=6,
        saves=(7, 7, 8),
        expert="arcana",
        trained="crafting nature occultism religion society stealth",
    ),
]
PLAYERS = {
    "Sample": built_in(PARTIES)["sample party"]["runners"],
    "Fifth edition": FIFTH_EDITION,
    "Pathfinder": PATHFINDER,
    "Two": [FIFTH_EDITION[0], FIFTH_EDITION[3]],
    "Six": [*FIFTH_EDITION, RANGER, BARD],
}
