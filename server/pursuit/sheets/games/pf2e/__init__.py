"""Pathfinder, second edition. A live actor has its totals; an export's are worked out from its build and its rules."""

from pursuit.kit import tr, tr_later
from pursuit.kit.sheets import (
    ABILITIES,
    MODES,
    ContainerLinks,
    GameReader,
    OwnRules,
    Pool,
    Reading,
    Rerolls,
    Sheet,
    dig,
)
from pursuit.sheets.games.pf2e import load
from pursuit.sheets.games.pf2e.build import Build, path_of
from pursuit.sheets.games.pf2e.statistics import LIKE_LORE, LIVE_LORES, STATISTICS, Statistics, lore_items, lore_name

_HUMAN = 25
_ENCUMBERED_FEET = 10
_AUTOMATIC_ENCUMBRANCE = "automation.encumbrance"
_NOTED_FROM_LEVEL = 4
_ROLLED_AS = {
    "persuasion": "diplomacy",
    "sleight of hand": "thievery",
    "animal handling": "nature",
    "history": "society",
    "investigation": "perception",
    "insight": "perception",
    "constitution": "fortitude",
}
"""What this game rolls for the checks that decks ask for. A bare attribute would leave out the character's level."""


def _describe(sheet: Sheet, reading: Reading) -> None:
    build = Build(sheet)
    statistics = Statistics(build)
    has_condition = "self:condition:encumbered" in build.rules.options
    laden = sheet.type == "character" and load.is_encumbered(sheet)
    # The system then makes the condition up as it runs, and it is never among the actor's items.
    automatic = laden and not has_condition and sheet.switch(_AUTOMATIC_ENCUMBRANCE)
    lost = _ENCUMBERED_FEET if has_condition or automatic else 0
    reading.best_speed(
        statistics.speeds(less=lost * automatic), _HUMAN, tr("That is in feet, after armour and conditions."), lost=lost
    )
    skills = {name: statistics.total(name) for name in STATISTICS} | {"lore": statistics.untrained_lore()}
    skills |= {lore_name(item): statistics.lore(item) for item in lore_items(sheet)}
    con, fortitude = build.attributes["con"], skills["fortitude"]
    reading.assume(
        "constitution", None if con is None else 10 + 2 * con, tr("10 plus twice the Constitution modifier.")
    )
    hp = "attributes.hp"
    reading.hit_points(sheet.number(f"{hp}.value"), sheet.number(f"{hp}.max"), sheet.amount(f"{hp}.temp"))
    dc = _level_dc(build.level)
    why = tr("There is no Poison save, so it is a Fortitude save at DC {dc:,}, which suits their level.", dc=dc)
    reading.assume("save", None if fortitude is None else dc - fortitude, why)
    skills |= {name: skills[skill] for name, skill in _ROLLED_AS.items()}
    reading.give("grapple", skills["athletics"], tr("Athletics, which this game grapples with."))
    attributes = {ABILITIES[key]: modifier for key, modifier in build.attributes.items()}
    reading.skills(attributes | skills, tr("Skills and saves as they are rolled. “Lore” is any that they lack."))
    if sheet.type == "familiar" and not sheet.live:
        reading.note(tr("A familiar's skills and saves come from its master, who is not in this file. Type them in."))
    if sheet.type == "character" and build.level >= _NOTED_FROM_LEVEL:
        reading.note(tr("Trained skills include their level, so a fair DC for them is about {dc:,}.", dc=dc))
    if laden and not lost:
        reading.note(tr("They carry enough Bulk to be encumbered, but lack that condition, so they are not slowed."))
    for sentence in build.rules.notes():
        reading.note(sentence)


def _level_dc(level: float) -> float:
    return 14 + level + max(0, level) // 3


def _members(sheet: Sheet) -> list[str] | None:
    uuids = [dig(member, "uuid") for member in sheet.entries("details.members")]
    return [uuid for uuid in uuids if isinstance(uuid, str)] if sheet.type == "party" else None


READER = GameReader(
    title="Pathfinder 2e",
    creatures=("character", "npc", "familiar", "vehicle"),
    own_rules=OwnRules(ruleset="obstacles", offer=tr_later("Obstacles plays Pathfinder's own chases."), preferred=True),
    describe=_describe,
    load=load.load,
    members=_members,
    before_hp=(Pool("attributes.hp.temp"), Pool("attributes.hp.sp.value", "attributes.hp.sp.max")),
    hp=Pool("attributes.hp.value", "attributes.hp.max"),
    rerolls=(
        Rerolls(
            "resources.mythicPoints.value",
            "resources.mythicPoints.max",
            source=tr_later("Mythic Points, which a mythic character has in place of Hero Points."),
            when=lambda sheet: sheet.amount("resources.mythicPoints.max"),
        ),
        Rerolls("resources.heroPoints.value", "resources.heroPoints.max", source=tr_later("Hero Points on the sheet.")),
    ),
    loot="treasure",
    links=ContainerLinks("containerId", loose=None),
    quantity="quantity",
    worn=("equipped", "apex.selected"),
    settings=(_AUTOMATIC_ENCUMBRANCE,),
    actor=(
        *(f"abilities.{key}.mod" for key in ABILITIES),
        *(f"{path_of(statistic)}.totalModifier" for statistic in STATISTICS),
        *(f"skills.{skill}.modifiers" for skill in LIKE_LORE),
        *(f"movement.speeds.{mode}.value" for mode in ("land", *MODES[1:])),
        *("attributes.speed.total", "attributes.speed.otherSpeeds", "details.members", "details.level.value"),
        *(*LIVE_LORES, "attributes.adjustment"),
    ),
    item=("slug", "equipped", "category", "stackGroup", "price.per", "bulk", "size", "proficient.value", "mod.value"),
    marks=(("details.level", "perception", "saves"), ("details.level", "details.keyability"), ("details.members",)),
)
