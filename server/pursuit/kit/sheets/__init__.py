"""What a reader of one Foundry game system is written against. Only the names here are public."""

from pursuit.engine.stamina import score_modifier
from pursuit.kit.sheets.documents import Document, Sheet, SheetItem, as_number, dig, entries_of
from pursuit.kit.sheets.effects import EffectRules
from pursuit.kit.sheets.formulas import evaluate, replace_dice
from pursuit.kit.sheets.load import (
    UNLADEN,
    Burden,
    Kind,
    Load,
    armour_kind,
    bundle,
    by_weight,
    carried,
    coins,
    gear_kind,
    weight_of,
)
from pursuit.kit.sheets.movement import FEET_A_METRE, MODES, rates_in
from pursuit.kit.sheets.reader import ContainerLinks, GameReader, OwnRules, Pool, Rerolls
from pursuit.kit.sheets.reading import HUMAN_SPEED, Reading
from pursuit.kit.sheets.skills import ABILITIES, percentile_bonus

__all__ = [
    "ABILITIES",
    "FEET_A_METRE",
    "HUMAN_SPEED",
    "MODES",
    "UNLADEN",
    "Burden",
    "ContainerLinks",
    "Document",
    "EffectRules",
    "GameReader",
    "Kind",
    "Load",
    "OwnRules",
    "Pool",
    "Reading",
    "Rerolls",
    "Sheet",
    "SheetItem",
    "armour_kind",
    "as_number",
    "bundle",
    "by_weight",
    "carried",
    "coins",
    "dig",
    "entries_of",
    "evaluate",
    "gear_kind",
    "percentile_bonus",
    "rates_in",
    "replace_dice",
    "score_modifier",
    "weight_of",
]
