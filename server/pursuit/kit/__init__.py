"""What a ruleset is written against. These names are public; game readers have theirs in `pursuit.kit.sheets`."""

from pursuit.engine.chase import Chase, Command, Event, Item, Participant, Play, Runner
from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice, Roll
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.rules import Cast, Rules
from pursuit.engine.turns import Turn, TurnChase, TurnRules, runner_fields
from pursuit.kit.banners import Look, banner
from pursuit.kit.chances import Chances, Prospect, TooLarge
from pursuit.kit.fields import Schema, flag, labelled, pick, text, whole
from pursuit.kit.presenter import Presenter
from pursuit.kit.shapes import Button, EventData, Json, Standing, Track
from pursuit.kit.solver import Solver
from pursuit.kit.spec import Action, RulesetSpec, Tuning
from pursuit.kit.words import button, told

__all__ = [
    "Action",
    "Button",
    "Cast",
    "Chances",
    "Chase",
    "Code",
    "Command",
    "Dice",
    "Event",
    "EventData",
    "Item",
    "Json",
    "Look",
    "Participant",
    "Play",
    "Presenter",
    "Prospect",
    "Refusal",
    "Roll",
    "Rules",
    "RulesetSpec",
    "Runner",
    "Schema",
    "Solver",
    "Standing",
    "TooLarge",
    "Track",
    "Tuning",
    "Turn",
    "TurnChase",
    "TurnRules",
    "banner",
    "button",
    "flag",
    "labelled",
    "pick",
    "replace",
    "runner_fields",
    "text",
    "told",
    "whole",
]
