"""Fifth edition, up to version 6 of its system."""

from pursuit.kit import sheets, tr, tr_later
from pursuit.kit.sheets import GameReader, Pool, Reading, Rerolls, Sheet, SheetItem
from pursuit.sheets.games.dnd5e import checks, load, speed, values

_SAVE_DC = 15
_MAX_EXHAUSTION = 5
_WORST_BONUS = -100
_MAX_OF_ONE_MEMBER = 100


def _describe(sheet: Sheet, reading: Reading) -> None:
    speed.read(sheet, reading)
    reading.give("constitution", sheet.number("abilities.con.value") or None, tr("Constitution on the sheet."))
    hp = "attributes.hp"
    reading.hit_points(sheet.number(f"{hp}.value"), sheet.number(f"{hp}.max"), sheet.amount(f"{hp}.temp"))
    skills = checks.saves(sheet, reading) | checks.skills(sheet, reading)
    save, athletics, tired = skills["constitution save"], skills["athletics"], checks.exhaustion_penalty(sheet)
    why = tr("There is no Poison save, so it is a Constitution save at DC {dc}.", dc=_SAVE_DC)
    reading.assume("save", None if save is None else _SAVE_DC - save + tired, why)
    reading.give(
        "grapple", None if athletics is None else athletics - tired, tr("Athletics, which this game grapples with.")
    )
    reading.skills(skills, tr("Ability checks, skills and saves, with their bonuses."))
    _give_exhaustion(sheet, reading)
    feature = values.bonus_dash(sheet)
    source = tr("Nothing on the sheet gives a free Dash as a bonus action.")
    if feature:
        source = tr("From {feature}.", feature=feature.name)
    reading.give_own("cunning", bool(feature), source)
    reading.give_own("passive_perception", checks.passive_perception(sheet, skills), tr("Passive Perception."))


def _give_exhaustion(sheet: Sheet, reading: Reading) -> None:
    """Rules that know exhaustion get its level. The rest get skills with its penalty taken off."""
    level, penalty = values.exhaustion(sheet), int(checks.exhaustion_penalty(sheet))
    tired = {name: max(bonus - penalty, _WORST_BONUS) for name, bonus in reading.fields["skills"].items()}
    otherwise = {"skills": tired} if penalty else None
    reading.give_own("exhaustion", min(level, _MAX_EXHAUSTION), tr("Exhaustion on the sheet."), otherwise=otherwise)
    if penalty:
        reading.note(
            tr(
                "Exhaustion {level:,} takes {penalty} off their checks and saves. The start form allows for it.",
                level=level,
                penalty=penalty,
            )
        )
    elif level:
        reading.note(
            tr("Exhaustion {level:,} gives disadvantage under the 2014 rules, which only Dash counts.", level=level)
        )


def _members(sheet: Sheet) -> list[str] | None:
    if sheet.type not in ("group", "encounter"):
        return None
    members = []
    for entry in sheets.entries_of(sheet.stored("members")):
        member = entry if isinstance(entry, str) else sheets.dig(entry, "actor") or sheets.dig(entry, "uuid")
        quantity = sheets.as_number(sheets.dig(entry, "quantity.value"))
        if isinstance(member, str):
            members += [member] * (1 if quantity is None else min(int(quantity), _MAX_OF_ONE_MEMBER))
    return members


def _suppresses(item: SheetItem) -> bool:
    needs_equipping = item.type != "consumable" or item.word("type.value") in ("rod", "trinket", "wand")
    # Before version 3.2, attunement was a number: 1 for required and 2 for attuned.
    unattuned = item.get("attunement") in ("required", 1) and not item.get("attuned")
    return unattuned or (needs_equipping and item.get("equipped") is False)


READER = GameReader(
    title=tr_later("Fifth edition"),
    creatures=("character", "npc", "vehicle"),
    own_rules=sheets.OwnRules(
        ruleset="dash",
        offer=tr_later("Dash plays the fifth edition's own chases."),
        # The setting came with the 2024 rules, in version 4 of the system.
        options=lambda settings: {"edition": 2024 if settings.get("rulesVersion") == "modern" else 2014},
    ),
    describe=_describe,
    load=load.load,
    effects=sheets.EffectRules(
        base=lambda sheet: values.base(sheet) | speed.base(sheet),
        variable=values.variable,
        suppresses=_suppresses,
        rename=values.before_version_6,
        keys=(
            *("system.abilities.*.bonuses.check", "system.abilities.*.bonuses.save", "system.bonuses.abilities.*"),
            *(
                "system.skills.*.bonuses.check",
                "system.skills.*.ability",
                "system.attributes.prof",
                "system.rolls.ability.*.proficiency",
            ),
            *("system.attributes.movement.bonus", "system.attributes.movement.multiplier"),
            *("system.skills.prc.bonuses.passive", "flags.dnd5e.observantFeat"),
            *("system.attributes.encumbrance.*", "flags.dnd5e.ignoreArmorSpeedReduction"),
            *(
                f"flags.dnd5e.{flag}"
                for flag in ("powerfulBuild", "jackOfAllTrades", "remarkableAthlete", "diamondSoul")
            ),
        ),
        uncounted=(
            *("system.skills.*.roll.m*", "system.abilities.*.check.roll.m*", "system.abilities.*.save.roll.m*"),
            *("system.rolls.ability.*.m*", "flags.dnd5e.reliableTalent", "system.attributes.movement.all"),
            *("d20", "check", "save"),
        ),
        conditions=("system.conditions", "conditions"),
    ),
    members=_members,
    before_hp=(Pool("attributes.hp.temp"),),
    hp=Pool("attributes.hp.value", "attributes.hp.effectiveMax"),
    rerolls=(Rerolls("attributes.inspiration", source=tr_later("Inspiration on the sheet.")),),
    purse=load.COINS,
    loot="container",
    loot_has_purse=True,
    links=sheets.ContainerLinks("container", loose=None),
    quantity="quantity",
    worn=("equipped", "attuned"),
    actor=(
        *(
            f"abilities.{ability}.{part}"
            for ability in sheets.ABILITIES
            for part in ("value", "checkBonus", "checkProf.flat", "save.value", "save", "proficient")
        ),
        *(*values.BONUSES, *values.BONUSES.values(), "attributes.exhaustion", "traits.ci.value", "attributes.prof"),
        *(f"skills.{skill}.{part}" for skill in values.SKILLS for part in ("total", "value")),
        *(f"attributes.movement.{layout}{mode}" for layout in ("", "speeds.") for mode in sheets.MODES),
        *("attributes.hp.max", "attributes.movement.units", "attributes.encumbrance.max"),
        *("skills.prc.passive", "details.cr", "traits.size"),
    ),
    stored=("attributes.movement.walk", "attributes.movement.speeds.walk"),
    only_stored=("members",),
    item=("weight", "currency", "levels", "equipped", "type.value", "armor.type", "movement"),
    # The live value is a Set, which JSON cannot carry.
    stored_item=("properties",),
    settings=("encumbrance", "currencyWeight", "metricLengthUnits", "metricWeightUnits", "rulesVersion"),
    marks=(("attributes.hp", "attributes.movement", "currency"), ("members", "currency")),
)
