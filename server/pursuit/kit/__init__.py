"""What a ruleset is written against. Only the names in this `__all__`, and in those of its modules, are public."""

from pursuit.engine.chase import (
    PACK,
    Cast,
    Chase,
    Command,
    Event,
    Fell,
    GotAway,
    Item,
    Participant,
    Play,
    RoundOpened,
    Runner,
    numbered,
)
from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice, Roll, toward_zero
from pursuit.engine.errors import Code, Refusal, not_among, quoted
from pursuit.engine.rules import Rules, dice_of
from pursuit.engine.turns import RoundRules, Turn, TurnChase, TurnRules, runner_fields
from pursuit.kit.arguments import CLEVER
from pursuit.kit.banners import Banner, Look, banner
from pursuit.kit.chances import Chances, Prospect, TooLarge, at_least
from pursuit.kit.fields import NO_CHANGE, Bonuses, Record, Schema, flag, labelled, many, pick, text, whole
from pursuit.kit.presenter import Presenter, Sequel, SummingUp
from pursuit.kit.scenery import scenery_field
from pursuit.kit.shapes import Button, EventData, Input, Json, Meter, Standing, Tone, Track
from pursuit.kit.solver import Habit, Solver
from pursuit.kit.spec import Action, Billing, OddsWords, RulesetSpec, Tuning, sample_in
from pursuit.kit.words import button, told
from pursuit.language import tr, tr_as, tr_later, tr_n

__all__ = [
    "CLEVER",
    "NO_CHANGE",
    "PACK",
    "Action",
    "Banner",
    "Billing",
    "Bonuses",
    "Button",
    "Cast",
    "Chances",
    "Chase",
    "Code",
    "Command",
    "Dice",
    "Event",
    "EventData",
    "Fell",
    "GotAway",
    "Habit",
    "Input",
    "Item",
    "Json",
    "Look",
    "Meter",
    "OddsWords",
    "Participant",
    "Play",
    "Presenter",
    "Prospect",
    "Record",
    "Refusal",
    "Roll",
    "RoundOpened",
    "RoundRules",
    "Rules",
    "RulesetSpec",
    "Runner",
    "Schema",
    "Sequel",
    "Solver",
    "Standing",
    "SummingUp",
    "Tone",
    "TooLarge",
    "Track",
    "Tuning",
    "Turn",
    "TurnChase",
    "TurnRules",
    "at_least",
    "banner",
    "button",
    "dice_of",
    "flag",
    "labelled",
    "many",
    "not_among",
    "numbered",
    "pick",
    "quoted",
    "replace",
    "runner_fields",
    "sample_in",
    "scenery_field",
    "text",
    "told",
    "toward_zero",
    "tr",
    "tr_as",
    "tr_later",
    "tr_n",
    "whole",
]
